"""`hard` with its networks and tables, against the rules themselves."""

import random
import subprocess
import sys
from importlib.resources import files

import pytest

from rules import Match, catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.draughts import searcher
from rules.computer.draughts.bitboards import moves_for
from rules.computer.mills.endings import MOST_STONES, best_moves, exact_value
from rules.computer.review import appraiser_for
from rules.computer.search import WIN
from rules.games.mills.engine import Stones
from rules.games.pegs.katzen_und_maeuse import MICE
from tests.benchmarks.opponents_special import cornered, won_endings
from tests.rules.boards import begin

QUICK = ["dame", "englische-dame", "italienische-dame", "checkers"]
MUEHLE = catalogue["muehle"].build(2, {})


def context(nodes, level="hard", seed=0):
    return SearchContext(level, Budget(nodes=nodes), random.Random(seed))


def random_positions(rules, games):
    for seed in range(games):
        state, rng = rules.start(), random.Random(seed)
        while not rules.result(state):
            yield state
            state = rules.apply(state, rng.choice(rules.legal(state)))


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in QUICK), ("dame", {"king_lands": "behind"})]
)
def test_the_quick_search_has_the_captures_and_king_steps_of_the_rules(game, options):
    rules = catalogue[game].build(2, options)
    for state in random_positions(rules, 25):
        seat, (own, other), kings = state.seat, state.sides[:: 1 - 2 * state.seat], state.kings
        moves, afters = (
            moves_for(rules.engine, seat),
            [rules.apply(state, move) for move in rules.legal(state)],
        )
        jumpers = rules.engine.jumpers(seat, own, other, kings)
        assert moves.jumping_kings(own & kings, own | other, other) == jumpers & kings
        if jumpers:
            expected = {(after.sides[seat], after.sides[1 - seat], after.kings) for after in afters}
            assert set(moves.captures(jumpers, own, other, kings)) == expected
        else:
            steps = (after.sides[seat] ^ own for after in afters)
            assert sorted(moves.king_steps(own & kings, own | other)) == sorted(s for s in steps if s & kings)


@pytest.mark.slow
@pytest.mark.parametrize("game", QUICK)
def test_the_quick_search_finds_the_wins_that_plain_minimax_finds(game):
    rules, found = catalogue[game].build(2, {}), 0

    def wins(state, seat, moves):
        if (result := rules.result(state)) or not moves:
            return bool(result) and seat in result.winners
        each = (wins(rules.apply(state, move), seat, moves - 1) for move in rules.legal(state))
        return any(each) if state.seat == seat else all(each)

    for state in random_positions(rules, 30):
        if (
            state.sides[1 - state.seat].bit_count() <= 2
            and len(rules.legal(state)) > 1
            and wins(state, state.seat, 3)
        ):
            search, found = searcher(rules, state, context(20_000)), found + 1
            assert wins(rules.apply(state, search.best_move(state)), state.seat, 2), state
            assert search.verdict().code in ("wins", "wins-in")
    assert found > 5


@pytest.mark.parametrize("count", range(3, MOST_STONES + 1))
def test_each_value_of_the_tables_follows_from_its_best_move(count):
    def after(state, move):
        following = MUEHLE.apply(state, move)
        value = -WIN if MUEHLE.result(following) else exact_value(MUEHLE, following)
        return value and (-value - 1 if value < 0 else 1 - value)

    rng, kinds = random.Random(count), set()
    for _ in range(250):
        points = [1 << point for point in rng.sample(range(24), count + 3)]
        state = Stones(rng.randrange(2), (sum(points[:3]), sum(points[3:])), (0, 0))
        kinds.add(value := exact_value(MUEHLE, state))
        assert value == max(after(state, move) for move in MUEHLE.legal(state)), state
    assert 0 in kinds
    assert len(kinds) > 2


def test_the_tables_keep_to_the_options_and_to_the_length_of_the_game():
    state = next(won_endings(MUEHLE, random.Random(1)))
    assert exact_value(MUEHLE, state._replace(seen=((0, (0, 0)),) * 98)) is None
    assert exact_value(catalogue["muehle"].build(2, {"flying": "off"}), state) is None
    five = begin("muehle", "W:Wa1,d1,g1,a4,a7:Bb2,d3,f6", all_in_mills="take")
    assert exact_value(five.rules, five.state) is None
    assert exact_value(MUEHLE, five.state) is not None


def test_a_won_ending_is_won_in_the_moves_that_were_promised_even_with_no_budget():
    positions = won_endings(MUEHLE, random.Random(2))
    for state in (next(positions) for _ in range(7)):
        for _ in range(WIN - exact_value(MUEHLE, state)):
            move = (
                best_moves(MUEHLE, state)[0]
                if state.seat
                else advise("mills", MUEHLE, state, context(0)).move
            )
            state = MUEHLE.apply(state, move)
        assert list(MUEHLE.result(state).winners) == [0]


def test_the_review_knows_exactly_when_a_won_ending_is_let_go():
    positions = won_endings(MUEHLE, random.Random(3))
    state, slip = next(
        (state, move)
        for state in positions
        for move in MUEHLE.legal(state)
        if exact_value(MUEHLE, MUEHLE.apply(state, move)) == 0
    )
    appraisal = appraiser_for("mills", MUEHLE).appraise(state, slip, context(100))
    assert (appraisal.exact, appraisal.before, appraisal.chances[0]) == (True, 1, 0.5)


def test_the_mice_shut_in_cats_that_have_gone_into_a_corner():
    rules = catalogue["katzen-und-maeuse"].build(2, {})
    state, number = cornered(rules, random.Random(0)), 0
    while not (result := rules.result(state)):
        level, number = "hard" if state.seat == MICE else "medium", number + 1
        state = rules.apply(state, advise("pegs", rules, state, context(400, level, number)).move)
    assert result.reason.code == "cats-shut-in"


@pytest.mark.parametrize("level", ["even", "easy", "medium", "hard"])
@pytest.mark.parametrize(
    "game",
    [
        entry.id
        for entry in catalogue.values()
        if entry.family in ("draughts", "mills", "crossing", "enclosing") and 2 in entry.players
    ]
    + ["gobang"],
)
def test_no_level_opens_the_same_way_every_time(game, level):
    def opening(seed):
        match = Match(game, ["Anna", "Ben"])
        for number in range(2):
            thinking = context(60 if "halma" in game else 500, level, f"{seed} {number}")
            match.play(match.rules.write(advise(match.entry.family, match.rules, match.state, thinking).move))
        return match.moves

    first = opening(0)
    assert any(opening(seed) != first for seed in range(1, 12))


def test_learned_data_is_small_and_only_read_for_its_game():
    assert (
        sum(len(file.read_bytes()) for file in files("rules.computer.learned").iterdir() if file.is_file())
        < 4e6
    )
    script = """
from rules import Match
from rules.computer import learned
read = learned.read
learned.read = lambda name: print(name) or read(name)
for game, level in (("checkers", "medium"), ("dame", "hard"), ("muehle", "hard"), ("dame", "hard")):
    Match(game, ["A", "B"]).suggest(level, nodes=50)
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == ["dame", "muehle"]
