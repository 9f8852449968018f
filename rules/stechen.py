"""How players who tie throw it out."""

from rules.games import find_entry
from rules.games.dice import STECHEN
from rules.games.dice.turns import FixedRounds, Scored
from rules.options import Options


def stechen(game: str, options: Options) -> tuple[str, dict[str, str]]:
    """The game and options of a Stechen: one round of the same game if that is fair, or one throw each.

    >>> stechen("paerchen", {"rounds": "10"})
    ('paerchen', {'rounds': '1'})
    >>> stechen("toto", {})
    ('stechen', {})
    """
    entry = find_entry(game)
    settled = entry.for_new_game(entry.resolve_options(options))
    rules = entry.build(entry.players[-1], {})
    if isinstance(rules, Scored) and rules.has_equal_seats:
        if settled.get("rounds", "0") != "0" and not settled.get("rows"):
            return entry.id, settled | {"rounds": "1"}
        if {"target", "finish_round"} <= settled.keys():
            return entry.id, settled | {"target": "1", "finish_round": "on"}
        if isinstance(rules, FixedRounds) and rules.rounds == 1:
            return entry.id, settled
    return STECHEN.id, {}
