import re
from pathlib import Path
from types import SimpleNamespace

from rules import catalogue
from tests.matrix import SAMPLED, left_out, view


def test_each_test_that_is_named_exists():
    for file, tests in SAMPLED.items():
        source = (Path(__file__).parent / file).read_text(encoding="utf-8")
        assert set(tests) <= set(re.findall(r"def (test_\w+)", source)), file


def test_a_sample_takes_one_game_of_each_view_and_all_cases_of_other_tests():
    def case(test, game):
        name, callspec = f"{test}[{game}]", SimpleNamespace(params={"game": game})
        return SimpleNamespace(nodeid=f"tests/tui/test_fit.py::{name}", name=name, callspec=callspec)

    sampled = [case("test_names_keep_the_columns_straight", game) for game in catalogue]
    others = left_out(sampled)
    taken = [view(each.callspec.params) for each in sampled if each not in others]
    assert len(taken) == len(set(taken)) > 15
    assert set(taken) == {view({"game": game}) for game in catalogue}
    assert left_out([case("test_another", game) for game in catalogue]) == []
