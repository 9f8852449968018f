"""Which of two copies is the later."""

import pytest

from tui.store import versions
from tui.store.versions import read_stamps, write_stamps

FIELDS = {"counts": ["counts"], "money": ["stake", "dues"]}


@pytest.fixture(autouse=True)
def now_is_100(monkeypatch):
    monkeypatch.setattr(versions, "now", lambda: 100)


def row(stamps, counts=1, stake=0, dues=0):
    return {"counts": counts, "stake": stake, "dues": dues, "stamps": write_stamps(stamps)}


def merged(ours, theirs):
    return ours | versions.later_fields(ours, theirs, FIELDS)


@pytest.mark.parametrize(
    ("version", "after", "expected"),
    [
        ({}, 0, {"me": 100}),
        ({"you": 50}, 0, {"you": 50, "me": 100}),
        ({"you": 500}, 0, {"you": 500, "me": 501}),
        ({"me": 100}, 0, {"me": 101}),
        ({"you": 500}, 700, {"you": 500, "me": 701}),
    ],
)
def test_a_change_is_later_than_all_before_it_even_if_the_clock_is_behind(version, after, expected):
    assert read_stamps(versions.advanced(write_stamps(version), "me", after)) == expected


@pytest.mark.parametrize(
    ("one", "other", "covers", "joined"),
    [
        ({"a": 2}, {"a": 2}, True, {"a": 2}),
        ({"a": 2, "b": 1}, {"a": 1}, True, {"a": 2, "b": 1}),
        ({"a": 1}, {"a": 2}, False, {"a": 2}),
        ({"a": 9}, {"b": 0}, False, {"a": 9, "b": 0}),
    ],
)
def test_a_version_covers_another_if_it_knows_each_of_its_changes(one, other, covers, joined):
    assert (versions.covers(one, other), versions.joined(one, other)) == (covers, joined)


@pytest.mark.parametrize(("deleted_at", "expected"), [(6, False), (7, True), (8, True)])
def test_a_game_that_was_changed_after_its_deletion_is_back(deleted_at, expected):
    game = {"version": write_stamps({"a": 3, "b": 7})}
    assert versions.is_deleted(game, {"stamp": deleted_at}) == expected


def test_only_a_field_that_changes_gets_a_new_stamp():
    changes = versions.stamped(row({"counts": 5, "money": 500}), FIELDS, {"counts": 1, "dues": 20})
    assert changes == {"counts": 1, "dues": 20, "stamps": write_stamps({"counts": 5, "money": 501})}


def test_each_field_comes_from_the_copy_that_changed_it_last():
    ours = row({"counts": 9, "money": 2}, counts=0, stake=50, dues=10)
    theirs = row({"counts": 3, "money": 4}, counts=1, stake=20)
    expected = row({"counts": 9, "money": 4}, counts=0, stake=20)
    assert merged(ours, theirs) == merged(theirs, ours) == expected


@pytest.mark.parametrize("stamps", [{}, {"money": 4}])
def test_between_equal_stamps_both_sides_choose_the_same(stamps):
    ours, theirs = row(stamps, stake=50), row(stamps, stake=20)
    assert merged(ours, theirs) == merged(theirs, ours) == ours


def test_a_field_that_was_never_changed_beats_a_records_and_loses_to_any_change():
    untouched = row({}, stake=20)
    for other, winner in ((row({"money": -1}, stake=50), untouched), (changed := row({"money": 1}), changed)):
        assert merged(untouched, other) == merged(other, untouched) == winner
