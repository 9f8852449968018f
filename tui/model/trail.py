"""How a game came about: whose hand made its moves, who has changed them since, and with what aids."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

MOST_CORRECTIONS = 500
_MOST_TEXTS = 8

CorrectionKind = Literal["replaced", "inserted", "deleted", "undone"]
Aid = Literal[
    "hint",  # a player had a hint or a review while the game ran
    "undo",  # a move was taken back, and not redone
    "reopened",  # its end was taken back, or corrected to another result
    "played-on",  # it began with the moves of another game or of a file
    "set-up",  # it began from a position
    "stand-in",  # the computer made a move for a person
]


class Correction(NamedTuple):
    """`user` has put the moves `new` in the place of `old`, which began at the index `at`."""

    kind: CorrectionKind
    user: str
    at: int
    seat: int | None
    old: Sequence[str]
    new: Sequence[str]


class Trail:
    """`hands` has only the moves that their seat's own user did not make. None is the computer."""

    def __init__(self, stored: str = "") -> None:
        self.hands: dict[int, str | None] = {}
        self.corrections: list[Correction] = []
        self.noted: set[Aid] = set()  # the aids that nothing else in the game shows
        with suppress(ValueError, TypeError):  # damage here must not cost the game
            hands, corrections, *noted = json.loads(stored or "[[], []]")
            self.noted = {aid for aid in get_args(Aid) if aid in noted}
            self.hands = {int(at): hand for at, hand in hands if isinstance(hand, str | None)}
            self.corrections = [each for row in corrections if _is_sound(each := Correction(*row))]

    def text(self, moves: int) -> str:
        """As it is stored for a game of so many moves. Later ones were taken back, and may be redone."""
        hands = [pair for pair in self.hands.items() if pair[0] < moves]
        parts = [hands, self.corrections, *sorted(self.noted)]
        return json.dumps(parts, separators=(",", ":")) if any(parts) else ""

    def aids(self, position: str | None) -> set[Aid]:
        """All of a game that began from this position, or with None from the usual start."""
        aids = set(self.noted)
        if position is not None:
            aids.add("set-up")
        if None in self.hands.values():
            aids.add("stand-in")
        return aids

    def by_computer(self, index: int) -> bool:
        return self.hands.get(index, "") is None

    def was_corrected(self, index: int) -> bool:
        latest = next((each for each in reversed(self.corrections) if each.at == index), None)
        return latest is not None and latest.kind != "deleted"

    def add(self, correction: Correction) -> None:
        """The earlier ones move along with their entries."""
        kind, _, at, _, old, new = correction
        shift = 0 if kind == "undone" else len(new) - len(old)
        self.corrections = [
            each._replace(at=each.at + shift) if each.at >= at + len(old) else each
            for each in self.corrections[1 - MOST_CORRECTIONS :]
        ]
        self.corrections.append(correction._replace(old=old[:_MOST_TEXTS], new=new[:_MOST_TEXTS]))


def _is_sound(each: Correction) -> bool:
    return (
        each.kind in get_args(CorrectionKind)
        and isinstance(each.at, int)
        and isinstance(each.seat, int | None)
        and all(isinstance(text, str) for text in (each.user, *each.old, *each.new))
    )
