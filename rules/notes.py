"""What the rules have to say: codes and numbers, never sentences. The app words them."""

from collections.abc import Mapping
from typing import Any


class Note:
    """A code with its details, such as `Note("scored", seat=1, count=164)`.

    Details named `seat`, `..._seat` or `seats` are shown as names, and `count` picks the plural.
    """

    __slots__ = ("code", "details")

    def __init__(self, code: str, /, **details: Any) -> None:
        self.code = code
        self.details: Mapping[str, Any] = details

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Note) and (self.code, self.details) == (other.code, other.details)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in self.details.items())
        return f"{self.code} ({details})" if details else self.code


class RefusalError(ValueError):
    """Input that was not accepted. `code` is stable, and `details` says what it was about."""

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    @property
    def note(self) -> Note:
        return Note(self.code, **self.details)

    def __str__(self) -> str:
        return repr(self.note)


class IllegalMove(RefusalError):
    """A move that cannot be read or is not allowed now. The match is as it was."""


class SetupError(RefusalError):
    """A game, players, options or a position with which no match can start."""


class RecordError(RefusalError):
    """A game record that cannot be read; `line` counts from 1, and is 0 for the record as a whole."""

    def __init__(self, code: str, line: int = 0, /, **details: Any) -> None:
        super().__init__(code, **details)
        self.line = line
        # For a refused move: whose code it is, and the names behind any seats in the details.
        self.game: str | None = None
        self.players: list[str] = []
        self.remark: Note | None = None  # a sentence more, such as which game was assumed

    def __str__(self) -> str:
        return f"line {self.line}: {self.note}" if self.line else repr(self.note)


def excerpt(text: object) -> str:
    """Refused input, short enough to be quoted in one line."""
    shown = str(text)
    return shown if len(shown) <= 30 else shown[:27] + "..."
