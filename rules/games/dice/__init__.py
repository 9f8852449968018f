"""The Knobel games: dice and a score sheet."""

from collections.abc import Callable

from rules.entry import Entry
from rules.game import AnyGame
from rules.games.dice.chicago import Chicago
from rules.games.dice.stumme_jule import StummeJule
from rules.games.dice.toto import Toto
from rules.options import Option, Options, choice, number, switch

_FINISH_ROUND = switch("finish_round")


def _entry(id: str, rules: Callable[[int, Options], AnyGame], minutes: int, *options: Option) -> Entry:
    return Entry(id, "dice", rules, players=range(1, 9), age=6, minutes=minutes, options=options)


ENTRIES = (
    _entry("chicago", Chicago, 10, number("target", 1000, (500, 1000, 2000, 5000), 100_000), _FINISH_ROUND),
    _entry("toto", Toto, 10, _FINISH_ROUND),
    _entry("stumme-jule", StummeJule, 10, choice("turn", "one-throw", "until-hit")),
)
