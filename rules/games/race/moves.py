"""A race's moves, and their texts. docs/race-and-table.md lists the forms."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.game import Steps
from rules.games.race.plans import Path

THROW, GO, ENTER, BLOCK = "throw", "go", "enter", "block"

_FIELD = r"([a-z][0-9]{1,2})"
_TYPED = re.compile(rf"{_FIELD}(?:/([0-9]))?(?:[-x]?{_FIELD})??(?:[-x]?{_FIELD}(\+?))?")


class Move(NamedTuple):
    """`piece` is an index into the state's pieces, and `number` its number among those on its field."""

    word: str
    path: Path = ()
    piece: int = 0
    number: int = 1
    turn: str = ""  # where the golden hat reverses
    along: bool = False  # a partner's hat is taken along
    face: int = 0


PASS = Move("pass")


def field_of(step: str) -> str:
    """A step is a field, with `/2` for the second piece on it or `+` for taking a hat along."""
    return step.partition("/")[0].rstrip("+")


def step_for(field: str, number: int) -> str:
    return f"{field}/{number}" if number != 1 else field


def steps_of(move: Move) -> Steps:
    if move.word not in (GO, ENTER):
        return move.path
    source, target = step_for(move.path[0], move.number), move.path[-1] + ("+" if move.along else "")
    return (source, move.turn, target) if move.turn else (source, target)


def text_of(move: Move) -> str:
    if move.word == GO:
        return "-".join(steps_of(move))
    if move.word == ENTER:
        return "@" + move.path[-1]
    return str(move.face) if move.word == THROW else " ".join((move.word, *move.path))


def readings_of(typed: str, home_for: Callable[[str], str]) -> list[Steps]:
    """The steps that a typed move may mean, the likeliest first. The `@` may be left out."""
    found = _TYPED.fullmatch(typed.removeprefix("@"))
    if found is None:
        return []
    source, number, turn, target, along = found.groups("")
    first = step_for(source, int(number or 1))
    if target:
        return [] if typed[0] == "@" else [tuple(filter(None, (first, turn, target + along)))]
    entering = (home_for(source), source)
    return [entering] if typed[0] == "@" else [(first,), entering]
