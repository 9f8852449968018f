"""A game's options. Their values are text, as they stand in a record."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.notes import SetupError, excerpt
from rules.players import is_text

MOST_ROUNDS = 1000
LONGEST_TEXT = 24

Options = Mapping[str, str]


@dataclass(frozen=True)
class Option:
    """One of `choices`, or a whole number within `span`; then `choices` are the usual values.

    With `most_parts` it is the players' own text, or a list of so many texts between commas.
    A default never changes. Where another value makes the better game, the set-up starts with `recommended`.
    Where the rule was another before the option came, records and stored games that lack it mean `former`.
    """

    name: str
    default: str
    choices: tuple[str, ...]
    span: tuple[int, int] | None = None
    recommended: str | None = None
    former: str | None = None
    most_parts: int = 0

    def recommending(self, value: str) -> "Option":
        return replace(self, recommended=self.read(value))

    def read(self, value: object) -> str:
        """The value as a record spells it. `True` and `False` stand for `on` and `off`."""
        if self.most_parts:
            return self._read_text(value)
        text = ("on" if value else "off") if isinstance(value, bool) else str(value).strip().lower()
        if text in self.choices:
            return text
        if self.span is None:
            raise SetupError(
                "option-value", option=self.name, value=excerpt(value), choices=", ".join(self.choices)
            )
        least, most = self.span
        if text.isdecimal() and len(text) < 10 and least <= int(text) <= most:
            return str(int(text))
        raise SetupError("option-number", option=self.name, value=excerpt(value), least=least, most=most)

    def _read_text(self, value: object) -> str:
        typed = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        if not all(map(is_text, typed)):
            raise SetupError("option-control", option=self.name)
        parts = parts_of(typed) if self.most_parts > 1 else [typed.strip()]
        if len(parts) > self.most_parts:
            raise SetupError("option-parts", most=self.most_parts, count=len(parts))
        for part in parts:
            if len(part) > LONGEST_TEXT:
                raise SetupError("option-long", value=excerpt(part), most=LONGEST_TEXT)
        return ",".join(parts)


# For other people's games: no automatic draw and no ruling of the box ends them. No set-up offers it.
ENDINGS = Option("endings", "box", ("box", "open"))
OPEN_ENDINGS = {ENDINGS.name: "open"}


def parts_of(value: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split("[,;]", value) if part.strip()]


def text(name: str, most_parts: int = 1) -> Option:
    return Option(name, "", ("",), most_parts=most_parts)


def choice(name: str, default: str, *others: str) -> Option:
    return Option(name, default, (default, *others))


def switch(name: str, default: str = "off") -> Option:
    return Option(name, default, ("off", "on"))


def number(name: str, default: int, usual: tuple[int, ...], most: int, least: int = 1) -> Option:
    return Option(name, str(default), tuple(map(str, usual)), (least, most))
