"""Known positions, games and move counts, for every game in the catalogue that has some."""

import json
from pathlib import Path

import pytest

from rules import IllegalMove, Match, catalogue

VECTORS = Path(__file__).parent.parent / "vectors"


def cases(key):
    for path in sorted(VECTORS.glob("*.jsonl")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            case = json.loads(line)
            if key in case and case["game"] in catalogue:
                yield pytest.param(case, id=f"{path.stem}:{number}:{case['game']}")


def begin(case):
    names = [f"P{seat}" for seat in range(case["players"])]
    return Match(case["game"], names, case["options"], position=case.get("position"))


@pytest.mark.parametrize("case", list(cases("expect")))
def test_known_case(case):
    match, turns = begin(case), ""
    for move in case["moves"]:
        turns += str(match.turn)
        match.play(move)
    assert turns == case.get("turns", turns)
    expect = dict(case["expect"])
    if "legal" in expect:
        assert sorted(match.legal()) == sorted(expect.pop("legal"))
    for move in expect.pop("allows", ()):
        assert move in match.legal()
    for move in expect.pop("refuses", ()):
        with pytest.raises(IllegalMove):
            match.play(move)
    assert {name: getattr(match, name) for name in expect} == expect


def count(game, state, depth, counts):
    if game.result(state) is None:
        moves = game.legal(state)
        counts[depth] += len(moves)
        if depth + 1 < len(counts):
            for move in moves:
                count(game, game.apply(state, move), depth + 1, counts)


@pytest.mark.slow
@pytest.mark.parametrize("case", list(cases("counts")))
def test_move_counts(case):
    match, counts = begin(case), [0] * len(case["counts"])
    count(match.rules, match.state, 0, counts)
    assert counts == case["counts"]
