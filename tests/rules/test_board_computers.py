"""The computer on the draughts board and the Halma board. Budgets are in positions, so play is repeatable."""

import random
from itertools import permutations

import pytest

from rules.computer import Budget, SearchContext, advise
from rules.computer.crossing.homing import assign
from rules.computer.search import WIN, Search
from rules.games.crossing.game import Crowd
from tests.rules.boards import begin

LEVELS = ["easy", "medium", "hard"]


def play_out(match, levels, nodes):
    while not match.over and len(match.plies) < 600:
        if match.chance:
            match.roll()
        else:
            match.play(match.suggest(levels[match.turn], nodes=nodes))
    return match


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("halma", 2),
        ("halma-solo", 1),
        ("schnell-halma", 4),
        ("treff-halma", 3),
        ("schachhalma", 2),
        ("eckdame", 2),
    ],
)
def test_a_crossing_ends_with_a_full_camp(game, players, level):
    match = play_out(begin(game, players=players), [level] * players, nodes=12)
    assert match.result.reason.code in ("arrived", "arrived-among-rivals", "crossed-in")


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["halma-dame", "pyramidenschieben"])
def test_a_crossing_without_a_way_back_does_not_jam(game, level):
    opening = begin(game).legal()[LEVELS.index(level)]
    match = play_out(begin(game, moves=opening), [level] * 2, nodes=30)
    assert match.result.reason.code == "arrived", opening


@pytest.mark.parametrize("level", LEVELS)
def test_of_two_closed_ranks_one_gives_way(level):
    white, black = "b2,d2,f2,h2,a3,c3,e3,g3,b4,d4,f4,h4", "a5,c5,e5,g5,b6,d6,f6,h6,a7,c7,e7,g7"
    match = play_out(begin("zoellner-und-schmuggler", f"W:W{white}:B{black}"), [level] * 2, nodes=100)
    assert match.result.reason.code in ("arrived", "arrived-among-rivals")


@pytest.mark.parametrize("level", LEVELS)
def test_a_marked_peg_that_came_last_is_brought_through_the_camp(level):
    match = begin("treff-halma", players=1)
    rules = match.rules
    own = rules.lanes[0].target ^ rules.grid.board("l15 h8")
    state = Crowd(0, (own,), rules.grid.board("h8"), (8,), (8,), (0,))
    while not rules.result(state) and state.moves < 100:
        context = SearchContext(level, Budget(nodes=12), random.Random(state.moves))
        state = rules.apply(state, advise("crossing", rules, state, context).move)
    assert state.marked == rules.grid.board("p16")
    assert rules.result(state)


@pytest.mark.parametrize("level", LEVELS)
def test_no_piece_goes_where_it_leaves_a_target_field_out_of_reach(level):
    match = begin("halma-dame", "W:Wb8,d8,f8,h8,c7,e7,g7,c5:Bg3")
    assert match.suggest(level, nodes=50) == "c5-b6"


def test_the_assignment_is_the_cheapest():
    rng = random.Random(1)
    for _ in range(100):
        rows = rng.randint(1, 5)
        costs = [[rng.randrange(9) for _ in range(5)] for _ in range(rows)]

        def total(columns, costs=costs):
            return sum(row[column] for row, column in zip(costs, columns, strict=True))

        assert total(assign(costs)) == min(map(total, permutations(range(5), rows)))


@pytest.mark.parametrize("level", LEVELS)
def test_gobang_takes_a_five_and_blocks_a_four(level):
    four = "@e5 @d5 @f5 @a1 @g5 @a3 @h5"
    assert begin("gobang", moves=four).suggest(level, nodes=200) == "@i5"
    assert begin("gobang", moves=four + " @a5").suggest(level, nodes=200) == "@i5"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_gobang_blocks_an_open_three(level):
    assert begin("gobang", moves="@e5 @a1 @f5 @a3 @g5").suggest(level, nodes=300) in ("@d5", "@h5")


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_two_rivals_block_an_open_four_between_them(level):
    match = begin("gobang", moves="@e5 @a1 @p1 @f5 @a3 @p3 @g5 @a9 @p9 @h5", players=3)
    for _ in range(2):
        match.play(match.suggest(level, nodes=300))
    assert set(match.moves[-2:]) == {"@d5", "@i5"}


@pytest.mark.parametrize("level", LEVELS)
def test_gobang_slides_into_a_five(level):
    match = begin("gobang", moves="@a1 @a16 @b1 @c16 @c1 @e16 @d1 @g16 @f2 @i16", pegs=5)
    assert match.suggest(level, nodes=100) == "f2-e1"


def test_tippy_captures_and_rescues():
    assert begin("tippy", moves="@h9 @h8 @g8 @a1 @i8 @a3").suggest("medium", nodes=300) == "@h7"
    assert begin("tippy", moves="@h9 @h8 @g8 @a1 @i8").suggest("medium", nodes=300) == "@h7"


def test_rakado_stays_out_of_reach():
    match = begin("rakado", moves="2 1 6 a1-a7 5")
    assert match.suggest("medium", nodes=300) != "a7-a12"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["dame", "checkers", "tuerkische-dame", "gobang", "schachhalma"])
def test_hard_beats_easy(game):
    assert play_out(begin(game), ["easy", "hard"], nodes=600).winners == [1]


def test_the_search_agrees_with_plain_minimax():
    rng = random.Random(2)
    match = begin("wolf-und-schafe", moves="@e4")
    rules = match.rules

    def evaluate(state):
        return hash(state) % 101 - 50

    def minimax(state, depth, ply):
        if result := rules.result(state):
            return WIN - ply if state.seat in result.winners else ply - WIN
        if not depth:
            return evaluate(state)
        return max(-minimax(rules.apply(state, move), depth - 1, ply + 1) for move in rules.legal(state))

    while not match.over:
        move = Search(rules, SearchContext("medium", Budget(), rng), evaluate).best_move(match.state)
        assert -minimax(rules.apply(match.state, move), 3, 1) == minimax(match.state, 4, 0)
        match.play(rng.choice(match.legal()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "position", "nodes"),
    [
        ("checkers", "W:WKa1,Kc1,Ke1:BKb8", 3000),
        ("checkers", "B:WKa1,Kh8,Kd4:BKg1", 3000),
        ("checkers", "W:WKa1,Kh8:BKh2", 3000),
        ("muehle", "W:Wa1,d1,g1,b2,d2,f4,c4:Ba7,d7,c5,e5", 3000),
        ("muehle", "W:Wa1,d2,g4,c4,d6,f2,e3:Bg7,b6,c3", 3000),
        ("muehle", "W:Wb2,d2,f4,e4,d6,c5,b6,a4:Ba1,e3,g7,d1,c3", 3000),
    ],
)
def test_hard_finishes_a_won_ending_against_hard(game, position, nodes):
    assert play_out(begin(game, position), ["hard", "hard"], nodes).winners == [0]


@pytest.mark.parametrize("position", ["W:Wb2,d2,f2,h2,Kf6:BKa7", "W:Wa1,c1,e1,g1,b2,d2,f2:BKb8"])
def test_a_lone_king_is_hunted_down_without_crowning_every_man(position):
    match = play_out(begin("checkers", position), ["hard", "hard"], nodes=1000)
    assert match.winners == [0]
    assert (match.state.kings & match.state.sides[0]).bit_count() <= 3
