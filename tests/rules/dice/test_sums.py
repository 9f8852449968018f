"""The sums of Fünfzehn, against Python's own reading of them."""

import ast
import operator
import re
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import IllegalMove
from rules.chance import write_faces
from rules.games.dice.sums import LONGEST_SUM, read_sum
from tests.rules.dice.playing import played

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)
SOLVABLE = "125 134 135 136 144 145 233 236 255 256 334 336 356 366 455 456 555"
OPERATIONS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def python_value(node):
    if isinstance(node, ast.Constant):
        return Fraction(node.value)
    if isinstance(node, ast.UnaryOp):
        return -python_value(node.operand)
    return OPERATIONS[type(node.op)](python_value(node.left), python_value(node.right))


def check_against_python(text):
    try:
        expected = python_value(ast.parse(text, mode="eval").body)
    except ZeroDivisionError:
        expected = None
    assert read_sum(text).value == expected


sums = st.recursive(
    st.sampled_from("123456"),
    lambda part: (
        st.builds("{}{}{}".format, part, st.sampled_from("+-*/"), part)
        | st.builds("({}{})".format, st.sampled_from(["", "-"]), part)
    ),
    max_leaves=6,
).filter(lambda text: len(text) <= LONGEST_SUM)


@SEEDED
@given(sums)
def test_a_sum_has_the_value_that_python_gives_it(text):
    check_against_python(text)


@pytest.mark.slow
@SEEDED
@given(st.text("123456+-*/()x: ", max_size=9) | st.text(max_size=80))
def test_any_text_is_a_sum_or_is_refused(text):
    try:
        read = read_sum(text)
    except IllegalMove as refusal:
        assert refusal.code == "sum-unreadable"
    else:
        check_against_python(re.sub(r"\b0+(?=\d)", "", read.text))  # Python takes no leading zeros


def test_the_solver_solves_exactly_the_solvable_throws():
    solved = []
    for faces in combinations_with_replacement(range(1, 7), 3):
        match = played("fuenfzehn", 1, write_faces(faces))
        match.play(match.suggest("hard"))
        if match.scores == [1]:
            assert python_value(ast.parse(match.moves[-1].removeprefix("sum "), mode="eval").body) == 15
            solved.append("".join(map(str, faces)))
    assert solved == SOLVABLE.split()


@pytest.mark.parametrize(
    "typed", ["sum 6/2*5", "SUM 6 : 2 X 5", "6÷2×5", "sum6/2·5 = 15", "sum 6 / 2 * 5=15"]
)
def test_a_sum_may_be_spelt_as_at_school(typed):
    assert played("fuenfzehn", 1, f"6 2 5, {typed}").moves[-1] == "sum 6/2*5"


@pytest.mark.parametrize(
    ("typed", "code", "value"),
    [
        ("5/3+3", "sum-wrong", "14/3"),
        ("5/(3-3)", "sum-zero", None),
        ("5*3", "sum-faces", None),
        ("53-3", "sum-faces", None),
        ("5**3**3", "sum-unreadable", None),
        ("5 3+3", "sum-unreadable", None),
        ("5*٣+3", "sum-unreadable", None),
        ("5*3²", "sum-unreadable", None),
        ("__import__('os')", "sum-unreadable", None),
        ("(" * 90 + "5" + ")" * 90, "sum-unreadable", None),
        ("9" * 1_000_000, "unreadable", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_sum_is_refused_and_may_be_tried_again(typed, code, value):
    match = played("fuenfzehn", 1, "5 3 3")
    with pytest.raises(IllegalMove) as refusal:
        match.play("sum " + typed)
    assert (refusal.value.code, refusal.value.details.get("value")) == (code, value)
    assert match.legal() == ["pass"]
