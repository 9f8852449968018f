"""The panels read a game's past once, and then only what changes."""

import gc
import random
import weakref

import pytest

from rules import Match
from rules.sheet import Place, Sheet
from tests.tui.bare_view import BareView
from tui.table.indexes import build_index, rows_of, sheet_of

SHUFFLES = {
    "toto": ["miss"],
    "stumme-jule": ["spoke 0"],
    "malefiz": ["1"],  # the opening throws never settle who starts
    "streichhoelzer": None,
    "halma-solo": None,
}


class CountedPlies(list):
    reads = 0

    def __getitem__(self, index):
        found = super().__getitem__(index)
        self.reads += len(found) if isinstance(index, slice) else 1
        return found

    def __iter__(self):
        self.reads += len(self)
        return super().__iter__()


def there_and_back(match):
    there = match.legal()[0]
    if match.game == "streichhoelzer":
        word, *places = there.split()
        return [there, {"take": "lay", "lay": "take"}.get(word, word) + " " + " ".join(reversed(places))]
    return [there, "-".join(reversed(there.split("-")))]


def long_match(game, moves):
    match = Match(game, ["Anna", "Ben"] if SHUFFLES[game] else ["Anna"])
    shuffle = SHUFFLES[game] or there_and_back(match)
    for move in shuffle * (moves // len(shuffle)):
        match.play(move)
    return match


@pytest.mark.parametrize("game", SHUFFLES)
def test_once_it_is_warmed_up_a_long_game_is_not_read_again(game):
    match = long_match(game, 2000)
    match._plies = plies = CountedPlies(match.plies)
    build_index(match)
    plies.reads = 0
    bare = BareView(match, "sheet" if match.rules.has_dice else "program")
    for looking_at in (None, 1, 1000, None):
        bare.player.looking_at = looking_at
        bare.paint()
        bare.sentences()
    assert bare.enter(plies[-2].text) is None
    bare.paint()
    assert plies.reads < 1500


@pytest.mark.parametrize(("game", "seats"), [("muehle", 2), ("pachisi", 2), ("pachisi", 3), ("memory", 2)])
def test_the_list_of_moves_follows_undo(game, seats):
    match, rng = Match(game, list("ABC"[:seats]), seed=1), random.Random(game)
    for _ in range(40):
        for _ in range(rng.randrange(min(4, len(match.plies) + 1))):
            match.undo()
        for _ in range(rng.randrange(7)):
            if not match.over:
                match.roll() if match.chance else match.play(rng.choice(match.legal()))
        assert rows_of(match) == rows_of(Match.from_record(match.record()))
    assert rows_of(match)


@pytest.mark.parametrize("game", ["chicago", "stumme-jule", "macao", "toto"])
def test_looking_back_shows_the_sheet_as_it_was(game):
    match, rng = Match(game, ["Anna", "Ben"], seed=1), random.Random(game)
    while not match.over and len(match.plies) < 60:
        match.roll() if match.chance else match.play(rng.choice(match.legal()))

    def seen(sheet):
        behind = [sheet.move_behind(Place(row, seat)) for row in range(sheet.rows) for seat in (0, 1)]
        return sheet.table(2), sheet.latest, sheet.last_row, behind

    for moves in range(len(match.plies) + 1):
        then = Sheet(match.rules, match.after(0).state)
        then.follow(match.plies[:moves])
        assert seen(sheet_of(match).after(moves)) == seen(then)


@pytest.mark.parametrize("game", ["toto", "malefiz"])
def test_an_index_does_not_keep_its_match_alive(game):
    match = long_match(game, 10)
    build_index(match)
    left = weakref.ref(match)
    del match
    gc.collect()
    assert left() is None
