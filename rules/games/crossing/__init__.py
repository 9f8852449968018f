"""The crossing games, on the draughts board and on the Halma board."""

from collections.abc import Sequence

from rules.entry import Entry
from rules.games.crossing import courses
from rules.options import Option, choice

_BLOCKED_CAMP = Option("blocked_camp", "late", ("late", "at-once"), former="at-once")


def _entry(
    id: str, course: courses.Course, players: Sequence[int], *options: Option, age: int, minutes: int
) -> Entry:
    if course.home_blocks_nobody and max(players) > 1:
        options += (_BLOCKED_CAMP,)
    return Entry(
        id,
        "crossing",
        "game:Crossing",
        {"course": course},
        players=players,
        age=age,
        minutes=minutes,
        options=options,
    )


ENTRIES = (
    _entry("halma", courses.HALMA, [2, 4], age=8, minutes=30),
    _entry("halma-solo", courses.SOLO, [1], age=10, minutes=15),
    _entry("schnell-halma", courses.QUICK, [2, 4], age=8, minutes=15),
    _entry("treff-halma", courses.TARGET, [1, 2, 3, 4], age=8, minutes=35),
    _entry("schachhalma", courses.CHESSBOARD, [2], age=8, minutes=10),
    _entry("eckdame", courses.CORNER, [2], age=10, minutes=10),
    _entry("halma-dame", courses.HALMA_DRAUGHTS, [2], choice("hop", "all", "opponents"), age=10, minutes=10),
    _entry("zoellner-und-schmuggler", courses.SMUGGLERS, [2], age=10, minutes=20),
    _entry("pyramidenschieben", courses.PYRAMID, [2], age=8, minutes=10),
)
