import hashlib
import math
from collections import Counter

import pytest

from rules import Match
from rules.games.tabletop.heap import GRIPS, HEIGHT, WIDTH, Heap, Touch, risk
from rules.games.tabletop.mikado import ALL_STICKS
from tests.rules.boards import refusal

HEAP = Heap(48213)


def mikado(*moves, **options):
    match = Match("mikado", ["A", "B"], options, seed=1)
    for move in ("heap 48213", *moves):
        match.play(move)
    return match


def first(kind):
    return next(number for number, stick in HEAP.sticks.items() if stick.kind == kind)


def test_a_number_fixes_its_heap_for_good():
    """Stored games rest on this: the digest must never be updated."""
    heaps = [[tuple(stick) for stick in Heap(number).sticks.values()] for number in (0, 48213, 99999)]
    assert hashlib.sha256(repr(heaps).encode()).hexdigest()[:16] == "ec74d0a01bb49203"


@pytest.mark.parametrize("number", range(10))
def test_a_heap_holds_the_31_sticks_on_the_table(number):
    sticks = Heap(number).sticks.values()
    assert Counter(s.kind for s in sticks) == {
        "mikado": 1,
        "mandarin": 3,
        "bonze": 3,
        "samurai": 12,
        "kuli": 12,
    }
    for _, *ends in sticks:
        assert math.dist(*ends) == pytest.approx(410, abs=5)
        assert all(abs(x) < WIDTH / 2 and abs(y) < HEIGHT / 2 for x, y in ends)


def test_what_lies_on_what_agrees_with_line_equations():
    def crosses(one, other):
        p, q, r, s = (complex(*point) for point in (*one[1:], *other[1:]))
        r, s = (r - p) / (q - p), (s - p) / (q - p)  # now the first runs from 0 to 1
        return r.imag * s.imag < 0 and 0 < r.real + (s.real - r.real) * r.imag / (r.imag - s.imag) < 1

    for number, stick in HEAP.sticks.items():
        crossing = [n for n, other in HEAP.sticks.items() if n != number and crosses(stick, other)]
        touch = HEAP.touch(number, ALL_STICKS)
        assert list(touch.above) == [n for n in crossing if n > number]
        assert list(touch.below) == [n for n in crossing if n < number]


@pytest.mark.parametrize(
    ("touch", "best"),
    [
        (Touch((), (), (1,), True, False), "lift"),
        (Touch((9,), (), (), True, True), "slide"),
        (Touch((), (1, 2), (), True, True), "press"),
    ],
)
def test_each_grip_suits_its_stick(touch, best):
    assert min(GRIPS[:3], key=lambda grip: risk(grip, touch)) == best
    assert (risk("flick", touch) < risk(best, touch)) == bool(touch.below)


def test_a_clean_stick_counts_and_a_moved_one_ends_the_turn():
    match = mikado(f"lift {first('bonze')}", "clean", f"slide {first('mikado')}", "moved")
    assert (match.scores, match.turn, match.chance) == ([5, 0], 1, True)


def test_one_rethrow_before_touching_a_stick():
    assert refusal(mikado("rethrow", "heap 7"), "rethrow") == "no-rethrow"
    assert refusal(mikado("lift 31", "clean"), "rethrow") == "no-rethrow"
    assert "rethrow" in mikado("rethrow", "heap 48213", "lift 1", "moved", "heap 7").legal()


def test_flicking_needs_a_helper_won_in_this_turn():
    assert refusal(mikado(f"lift {first('kuli')}", "clean"), "flick 30") == "flick-needs-helper"
    for helper in ("mikado", "mandarin"):
        assert any("flick" in move for move in mikado(f"lift {first(helper)}", "clean").legal())


def test_the_last_stick_is_safe_and_an_empty_table_ends_the_turn():
    match = mikado(
        *(move for stick in range(31, 1, -1) for move in (f"lift {stick}", "clean")), "press 1", rounds=1
    )
    assert refusal(match, "moved") == "lies-alone"
    assert match.roll() == "clean"
    for move in ("heap 48213", "lift 1", "moved"):
        match.play(move)
    assert (match.scores, match.winners) == ([20 + 30 + 15 + 36 + 24, 0], [0])


def test_only_timing_waits_for_a_hand():
    for timing in ("on", "off"):
        match = mikado("lift 1", timing=timing)
        assert match.rules.is_automatic(match.state) == (timing == "off")


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_computer_begins_with_one_of_the_safer_moves(level):
    match = mikado("rethrow", "heap 48213")
    risks = {
        match.rules.write(move): match.rules.risk(match.state, move)
        for move in match.rules.legal(match.state)
    }
    assert risks[match.suggest(level, nodes=60)] <= sorted(risks.values())[len(risks) // 5]
