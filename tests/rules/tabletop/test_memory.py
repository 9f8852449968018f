from random import Random

import pytest

from rules import IllegalMove, Match
from rules.computer.tabletop import remembered


def memory(*moves, players="AB", pairs=6, seed=1):
    match = Match("memory", list(players), {"pairs": pairs}, seed=seed)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize(("pairs", "corner"), [(36, "l6"), (18, "i4"), (12, "f4"), (6, "d3")])
def test_layouts(pairs, corner):
    legal = memory(pairs=pairs).legal()
    assert (len(legal), max(legal)) == (2 * pairs, f"flip {corner}")


def test_a_picture_is_drawn_evenly_from_the_unseen_cards():
    match = memory("a1", "card 1", "b1", "card 1", "c1", "card 2", "d1")
    assert [(move.number, weight) for move, weight in match.rules.outcomes(match.state)] == [
        (2, 1),
        *((picture, 2) for picture in (3, 4, 5, 6)),
    ]


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["card 1"], "no-picture-due"),
        (["flip e1"], "no-such-field"),
        (["a1", "b1"], "picture-due"),
        (["a1", "card 7"], "no-such-picture"),
        (["a1", "card 1", "a1"], "card-is-up"),
        (["a1", "card 1", "b1", "card 1", "b1"], "card-gone"),
        (["a1", "card 1", "b1", "card 1", "c1", "card 1"], "picture-used-up"),
    ],
)
def test_refusals(moves, code):
    with pytest.raises(IllegalMove) as refused:
        memory(*moves)
    assert refused.value.code == code


def test_a_lone_player_clears_the_table_in_so_many_turns():
    match = memory("a1", "card 1", "c1", "card 2", players="A")
    for picture, cards in enumerate(["a1 b1", "c1 d1", "a2 b2", "c2 d2", "a3 b3", "c3 d3"], 1):
        for card in cards.split():
            match.play(card)
            if match.chance:
                match.play(f"card {picture}")
    assert (match.winners, match.scores, match.result.reason.details) == ([0], [6], {"count": 7})


def test_the_computer_remembers_more_at_higher_levels_and_recent_cards_better():
    recalled = {level: [0, 0] for level in ("easy", "medium", "hard")}
    for seed in range(10):
        match = memory(pairs=36, seed=seed)
        for move in Random(seed).sample(match.legal(), 40):
            match.play(move)
            match.roll()
        for level, counts in recalled.items():
            for at in remembered(match.state, level):
                counts[1 if match.state.cards[at].shown > 20 else 0] += 1
    assert all(old < recent for old, recent in recalled.values())
    assert sum(recalled["easy"]) < sum(recalled["medium"]) < sum(recalled["hard"])


def test_the_computer_takes_the_twin_that_it_has_just_seen():
    assert memory("a1", "card 1", "b1", "card 2", "c1", "card 2").suggest("hard", nodes=1) == "flip b1"
