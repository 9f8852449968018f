from random import Random

import pytest

from rules import IllegalMove, Match

SOLUTIONS = dict(enumerate([5, 8, 1, 2, 8, 2, 111, 1, 2, 1, 1, 24], 1))


def puzzle(number, *moves):
    match = Match("streichhoelzer", ["A"], {"puzzle": number})
    for move in moves:
        match.play(move)
    return match


def takes(places):
    return [f"take {place}" for place in places.split()]


def said(match):
    events = match.rules.events(match.after(len(match.plies) - 1).state, match.plies[-1].move, match.state)
    return events[-1].code, dict(events[-1].details)


@pytest.mark.slow
@pytest.mark.parametrize("number", SOLUTIONS)
def test_every_known_answer_is_found_and_accepted(number):
    game = puzzle(number).rules
    assert len(game.solutions) == SOLUTIONS[number]
    for figure in game.solutions[:8]:
        laid = [f"lay {place}" for place in game.named(figure & ~game.first)]
        assert puzzle(number, *takes(" ".join(game.named(game.first & ~figure))), *laid).winners == [0]


@pytest.mark.parametrize("number", SOLUTIONS)
def test_hints_lead_out_of_any_muddle(number):
    match, rng = puzzle(number), Random(number)
    for _ in range(9):
        match.play(rng.choice(match.legal()))
    for _ in range(20):
        if not match.over:
            match.play(match.suggest(nodes=1))
    assert match.winners == [0]


def test_an_overlap_is_a_square_too():
    match = puzzle(1, *takes("c1d1 d1d2 a3a4 a4b4 b1b2 a2b2 c3c4 c3d3"))
    assert (match.over, said(match)) == (False, ("wrong-square-count", {"count": 3, "wanted": 2}))


def test_no_match_may_be_loose():
    assert said(puzzle(11, *takes("a1a2 a2a3 a1b1"))) == ("loose-matches", {"count": 2})


def test_the_count_is_exact_and_a_match_can_be_put_back():
    match = puzzle(11, *takes("a1b1 b1c1 a2a3 a3b3"))
    assert not match.over
    match.play("lay b1a1")
    assert (match.over, match.moves[-1]) == (True, "lay a1b1")


@pytest.mark.parametrize(
    ("number", "moves", "code"),
    [
        (11, ["take c3d3"], "no-match-there"),
        (11, ["take a1c1"], "no-such-place"),
        (11, ["take a1b1", "lay c3d3"], "only-put-back"),
        (5, ["lay a1b1"], "hand-empty"),
        (5, ["move b2c2 b2b3"], "match-there"),
        (5, ["move b2c2"], "unreadable"),
        (5, ["move b2c2 a1up"], "no-such-place"),
    ],
)
def test_refusals(number, moves, code):
    with pytest.raises(IllegalMove) as refused:
        puzzle(number, *moves)
    assert refused.value.code == code
