"""All that a dice table and its sheet say has wording, in both languages."""

import random

import pytest

from rules import Match
from rules.computer import Budget, SearchContext, advise
from tests.rules.dice.playing import DICE_GAMES
from tests.rules.test_contract import option_sets
from tui.text.words import LANGUAGES, Words


def notes_of(match, rng):
    game = match.rules
    yield from (("label", label) for label in game.form().rows)
    while not match.over and len(match.plies) < 150:
        before = match.state
        yield "need", game.need(before)
        if match.chance:
            match.roll()
        else:
            yield "hint", advise("dice", game, before, SearchContext("hard", Budget(nodes=1), rng)).reason
            match.play(rng.choice(match.legal()))
        move, after = match.plies[-1].move, match.state
        yield from (("working", cell.working) for _, cell in game.written(before, move, after))
        yield from (("label", total.label) for total in game.totals(after))
        yield from (("event", note) for note in game.events(before, move, after))
        yield from (("working", game.working(after)), ("label", game.throw_count(after)))
    yield "ended", match.result and match.result.reason


@pytest.mark.slow
@pytest.mark.parametrize("entry", DICE_GAMES, ids=lambda entry: entry.id)
def test_the_sheet_and_the_tray_have_wording(entry):
    for seed, options in enumerate(option_sets(entry) * 3):
        seats = min(entry.players[-1], entry.players[0] + seed % 4)
        match = Match(entry.id, ["Anna", "Ben", "Clara", "Dora", "Emil"][:seats], options, seed)
        speakers = [
            Words(language, ascii_only=True).for_game(entry.id, match.players) for language in LANGUAGES
        ]
        for kind, note in notes_of(match, random.Random(seed)):
            for speaker in speakers if note else ():
                said = speaker(f"{kind}.{note.code}", **{"seat": 0, "winning": "Anna wins", **note.details})
                assert said
                assert "?" not in said, "a character without an ASCII form"
