"""Each rule of `Permissions` that a whole game seldom meets, with the refusal that it gives."""

from types import SimpleNamespace

import pytest

from rules import Match
from rules.notes import RefusalError
from tui.model.seats import FREE_SEAT, Seat, Terms, computer
from tui.model.trail import Trail
from tui.table.permissions import Permissions
from tui.table.seating import Seating

ANNA, BEN, OMA = Seat("Anna", user="anna"), Seat("Ben", user="ben"), Seat("Oma", user="anna")
THROWS = ["result 2 2 3", "result 2 2 4", "result 2 2 5", "result 3 3 2", "result 3 3 4"]


def permissions(
    game="chicago", seats=(ANNA, BEN, OMA), moves=(), dice="sheet", kept=False, names=None, **stored
):
    """Anna has opened the table. `names` collects each name that the room is asked about."""
    match = Match(game, [seat.name for seat in seats])
    for move in moves:
        match.play(move)
    seating = Seating(match, seats, Terms(dice, "anna", shared=True, kept=kept), Trail())
    check = None if names is None else lambda user, name, kept: names.append((user, name, kept))
    storage = SimpleNamespace(game=stored.get("stored"), evening=lambda: stored.get("evening"))
    return Permissions(seating, storage, check)


def refusal(check, *arguments):
    """Its code and details, or None if it is allowed."""
    try:
        check(*arguments)
    except RefusalError as error:
        return error.note.code, dict(error.note.details)
    return None


@pytest.mark.parametrize(
    ("seats", "moves", "user", "code"),
    [
        ([ANNA, BEN], [], "ben", None),
        ([ANNA, BEN], [], "clara", "draw-between-people"),
        ([ANNA, BEN], ["resign 0"], "ben", "game-over"),
        ([ANNA, computer("easy")], [], "anna", "draw-between-people"),
        ([ANNA, Seat("Ben")], [], "anna", "draw-between-people"),
        ([ANNA], [], "anna", "draw-between-people"),
    ],
)
def test_a_draw_is_between_people_who_sit_at_a_running_game(seats, moves, user, code):
    table = permissions(seats=seats, moves=moves, dice="program")
    assert refusal(table.check_draw, user) == (code and (code, {}))


def test_only_those_who_type_into_a_sheet_correct_it():
    refused = ("not-your-sheet", {})
    users = ("anna", "ben", "clara")
    assert [refusal(permissions().check_may_correct, user) for user in users] == [None, None, refused]
    with_programs_dice = permissions(dice="program")
    assert [refusal(with_programs_dice.check_may_correct, user) for user in users] == [refused] * 3


@pytest.mark.parametrize(
    ("index", "moves", "count", "is_allowed"),
    [
        (1, ["result 1 1 2"], 1, True),
        (4, [], 1, True),
        (2, ["result 1 1 2"], 1, False),
        (3, [], 2, False),
        (1, ["result 1 1 2"], 2, False),
        (1, ["result 1 1 2", "result 1 1 3"], 1, False),
    ],
)
def test_a_guests_correction_touches_no_entry_of_another(index, moves, count, is_allowed):
    found = refusal(permissions(moves=THROWS).check_correction, "ben", index, moves, count)
    assert found == (None if is_allowed else ("only-own", {"name": "Anna"}))


@pytest.mark.parametrize(
    ("kept", "user", "seat", "name", "expected"),
    [
        (False, "ben", 1, "Bernd", None),
        (False, "ben", 0, "Bernd", ("not-your-seat", {})),
        (False, "clara", 1, "Bernd", ("not-your-seat", {})),
        (False, "ben", 1, "cpu:easy", ("name-of-computer", {"name": "cpu:easy"})),
        (True, "ben", 1, "Bernd", ("keeper-renames", {"name": "Anna"})),
        (True, "anna", 2, "Omi", None),
    ],
)
def test_a_user_renames_only_their_own_seat_and_a_keepers_guest_none(kept, user, seat, name, expected):
    assert refusal(permissions(kept=kept).check_rename, user, seat, name) == expected


@pytest.mark.parametrize("kept", [False, True])
def test_the_room_is_asked_about_each_new_name_however_it_comes(kept):
    table = permissions(kept=kept, names=(asked := []))
    table.check_rename("anna", 2, "Omi")
    table.check_rename("anna", 2, "OMA")
    assert table.approved_join("anna", "Dora") == "join Dora"
    assert table.approved_join("anna", "Ben") == "join Ben"
    assert table.approved_entry("anna", "join Emil") == "join Emil"
    assert table.approved_entry("anna", "result 2 2 3") == "result 2 2 3"
    assert table.seat_to_ask_for("fritz", "Fritz") == 3
    assert asked == [
        ("anna", "Omi", kept),
        ("anna", "Dora", kept),
        ("anna", "Emil", kept),
        ("fritz", "Fritz", kept),
    ]


def test_the_computer_joins_no_game_that_it_cannot_play():
    assert refusal(permissions("zettel").approved_join, "anna", "cpu") == ("no-computer", {"game": "zettel"})


def test_a_watcher_may_ask_only_for_a_column_that_the_keeper_still_fills():
    assert permissions().seat_to_ask_for("oma", "Oma") == 2
    assert permissions().seat_to_ask_for("clara", "Ben") is None
    assert permissions(moves=["leave 2"]).seat_to_ask_for("oma", "Oma") is None


def test_who_takes_part_and_whom_they_speak_for():
    table = permissions(seats=[BEN, Seat("Clara", user="clara")])
    assert [table.takes_part(user) for user in ("anna", "ben", "dora")] == [True, True, False]
    assert [list(table.may_speak_for(user)) for user in ("anna", "ben", "dora")] == [[0, 1], [0], []]
    waiting = permissions(seats=[ANNA, Seat("Ben")], dice="program")
    assert list(waiting.may_speak_for("anna")) == [0, 1]
    assert list(waiting.may_speak_for("anna", resigning=True)) == [0]


def test_nobody_moves_in_a_finished_game():
    table = permissions("dame", [ANNA, BEN], ["resign 0"], dice="program")
    assert refusal(table.check_move, "ben", 1, None) == ("game-over", {})


@pytest.mark.parametrize(
    ("closed", "running", "moves", "is_settled"),
    [
        (False, True, ["resign 0"], False),
        (False, False, [], False),
        (False, False, ["resign 0"], True),
        (True, False, [], True),
    ],
)
def test_only_the_keeper_changes_a_settled_evening_but_a_slow_game_goes_on(
    closed, running, moves, is_settled
):
    evening = SimpleNamespace(closed=closed, running=running)
    table = permissions(seats=[ANNA, BEN], moves=moves, kept=True, evening=evening)
    assert refusal(table.check_may_correct, "anna") is None
    assert refusal(table.check_may_correct, "ben") == (
        ("evening-settled", {"name": "Anna"}) if is_settled else None
    )


def test_nobody_joins_a_stechen():
    table = permissions(stored=SimpleNamespace(settles=1))
    assert refusal(table.approved_join, "anna", "Dora") == ("stechen-closed", {})


def test_a_game_may_end_while_a_seat_is_free_if_that_seat_does_not_win():
    table = permissions("macao", [ANNA, FREE_SEAT], ["result 5"])
    match = Match("macao", ["Anna", FREE_SEAT.name])
    match.play("result 5")
    assert refusal(table.check_move, "anna", 1, match.read("result 3")) is None
    assert refusal(table.check_move, "anna", 1, match.read("result 9")) == ("seat-still-free", {})
