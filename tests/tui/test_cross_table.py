from collections import Counter
from itertools import combinations, permutations

import pytest

from tui.model.seats import Terms, read_seats
from tui.model.tournament import Tournament
from tui.scoring.cross_table import CrossTable
from tui.scoring.pairing import bye_in, pairings


@pytest.mark.parametrize("count", range(3, 17))
def test_everybody_meets_everybody_with_sides_balanced(count):
    once, rounds = pairings(count, 1), count - 1 + count % 2
    assert sorted(tuple(sorted(each.sides)) for each in once) == list(combinations(range(count), 2))
    for round in range(1, rounds + 1):
        playing = [side for each in once if each.round == round for side in each.sides]
        assert len(playing) == len(set(playing)) == count - count % 2
    byes = [bye_in(round, count, 1) for round in range(1, rounds + 1)]
    assert Counter(byes) == (Counter(range(count)) if count % 2 else {None: rounds})
    for player in range(count):
        sides = "".join(str(each.sides.index(player)) for each in once if player in each.sides)
        assert abs(sides.count("0") - sides.count("1")) == 1 - count % 2
        assert "000" not in sides
        assert "111" not in sides
    assert sorted(each.sides for each in pairings(count, 2)) == list(permutations(range(count), 2))


def test_the_order_of_pairings_stays_as_stored_tournaments_know_it():
    assert [each.sides for each in pairings(4, 1)] == [(0, 1), (2, 3), (1, 2), (3, 0), (2, 0), (1, 3)]
    assert [each.sides for each in pairings(5, 1)][:4] == [(0, 3), (2, 1), (1, 4), (3, 2)]


def standing(verdicts, withdrawn=()):
    """Of A, B, C and D, who play A-B, C-D, B-C, D-A, C-A and B-D."""
    tournament = Tournament(1, "uid", "dame", {}, Terms(), tuple(read_seats("ABCD")), 1, 0, True)
    return CrossTable(tournament._replace(verdicts=dict(enumerate(verdicts)), withdrawn=set(withdrawn)), {})


def figures(table):
    return [("ABCD"[line.player], line.place, line.points, line.sonneborn_berger) for line in table.lines]


def test_sonneborn_berger_breaks_a_tie():
    table = standing(["0-1", "1/2-1/2", "0-1", "0-1", "0-1", "1-0"])
    assert figures(table) == [
        ("B", 1, 2, 2 + 0.5),
        ("A", 2, 2, 0.5 + 1.5),
        ("C", 3, 1.5, 0.25 + 2),
        ("D", 4, 0.5, 0.75),
    ]
    assert (table.is_over, table.winners) == (True, [1])


def test_those_level_in_both_figures_share_a_place():
    assert standing(["1/2-1/2"] * 6).winners == [0, 1, 2, 3]
    assert standing(["-/-"] * 6).winners == []


def test_who_withdraws_keeps_their_results_and_forfeits_the_rest():
    table = standing(["1-0"], withdrawn=[0, 3])
    assert [each.verdict for each in table.fixtures] == ["1-0", "+/-", None, "-/-", "+/-", "+/-"]
    assert figures(table) == [("C", 1, 2, 1), ("A", 2, 1, 1), ("B", 3, 1, 0), ("D", 4, 0, 0)]
    assert (table.round, table.rounds, table.winners) == (2, 3, [])
