"""Where a king has too many captures to list, the board asks the rules again at each field."""

import random

from rules import Match
from tests.tui.bare_view import BareView
from tui.actions import PickField

POSITION = "W:WKg8:Be6,d8,c5,e2,g7,b7,c7,f3,d4,f5,b2"


def test_any_of_very_many_captures_can_be_picked_field_by_field():
    match = Match("tuerkische-dame", ["Anna", "Ben"], position=POSITION)
    rules, state, bare = match.rules, match.state, BareView(match)
    assert rules.is_crowded(state)
    for move in random.Random(1).sample(rules.legal(state), 10):
        for field in rules.steps(state, move):
            assert bare.press(PickField(field)) is None
        assert match.moves == [rules.write(move)]
        bare.return_to([])
