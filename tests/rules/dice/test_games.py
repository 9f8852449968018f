"""The dice games against the rulebook's own examples and rulings."""

import pytest

from rules import IllegalMove, Match, catalogue
from rules.chance import all_throws
from rules.game import Game
from rules.notes import Note, SetupError
from tests.rules.dice.playing import DICE_GAMES, column, play_out, played, sheet_of


def test_the_box_has_32_dice_games_and_two_tricks():
    assert len(DICE_GAMES) == 34
    assert [entry.id for entry in DICE_GAMES if entry.players == (1,)] == ["wuerfelzauber", "wuerfelturm"]


@pytest.mark.parametrize(
    ("game", "options", "moves", "score"),
    [
        ("macao", {}, "4, 4, 4", 12),
        ("macao", {}, "1, 2, 4, again, 5", 12),
        ("macao", {}, "1, 2, 4, again, 6", 0),
        ("macao", {}, "1, 1, 1, again, 1", 4),
        ("schaukel", {}, "1, 1, 6, 1, 6, 1, 6", -14),
        ("boese-drei", {}, "6, again, 5, again, 3", 0),
        ("boese-drei", {}, "6, again, " * 20 + "1, stop", 121),
        ("filzlaus", {}, "2, " * 9 + "1", 10),
        ("filzlaus", {}, "2, " * 10, 11),
        ("filzlaus", {}, "result 0", 11),
        ("xanthippe", {}, "1 1, 6 6, 3 4", 3),
        ("schnelle-100", {}, "1 1", 2),
        ("schnelle-100", {}, "6 6", 36),
        ("schnelle-100", {}, "6 5", 11),
        ("haendchen", {}, "5 5, 5 1, miss, 6 6", 30),
        ("haendchen", {"dice": 3}, "5 5 5", 125),
        ("grad-oder-ungrad", {}, "4 6, 1 3, 2 5", 24 + 0 + 7),
        ("grad-oder-ungrad", {"parity": "odd", "mixed": "matching"}, "1 3, 2 5, 2 2", 4 + 5 + 0),
        ("gerneklein", {}, "5 4 2", 4),
        ("gerneklein", {"deduct": "minus"}, "5 4 2", -3),
        ("paerchen", {}, "1 2 6 5", -8),
        ("kuhschwanz", {}, "6, 6, miss, 1", 14),
        ("niedrige-hausnummer", {}, "result 1 1 2", 112),
        (
            "hohe-hausnummer",
            {"rounds": 2},
            "result 643, 1 1 1, place 1 middle, 2 2, place 2 front, 6",
            643 + 216,
        ),
        ("wuerfelturm", {}, "3 5, guess 10", 0),
    ],
)
def test_what_one_player_scores(game, options, moves, score):
    assert played(game, 1, moves, **options).scores == [score]


@pytest.mark.parametrize(
    ("game", "players", "options", "moves", "scores", "winners", "losers"),
    [
        ("macao", 2, {}, "result 0, 6, 6, 6", [0, 0], [], []),
        ("boese-drei", 2, {}, "3, result 0", [0, 0], [], []),
        ("filzlaus", 2, {}, "result 0, result 0", [11, 11], [], []),
        ("filzlaus", 3, {}, "result 0, result 10, result 10", [11, 10, 10], [1, 2], []),
        ("schaukel", 2, {}, "result -14, result −3", [-14, -3], [1], []),
        ("nackter-spatz", 3, {"rounds": 1}, "1, 6, 2", [1, 1, 6], [2], []),
        ("elf-hoch", 2, {"rounds": 1}, "6 6, 5 6", [-15, 15], [1], []),
        ("elf-hoch", 2, {"rounds": 1}, "5 6, 1 1", [0, -19], [0], []),
        ("kuhschwanz", 2, {"finish_round": "on"}, "1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6", [0, 0], [0, 1], []),
        ("schnelle-100", 2, {"finish_round": "on"}, "6 6, 6 6, 6 6, 6 6, 6 6, 1 2", [108, 75], [0], []),
        ("nacktfrosch", 2, {}, "1 2 3 4, 4 3 2 1", [1, 0], [0], []),
        ("todessprung", 2, {}, "call 7, 3 4", [1, 0], [0], []),
        ("koenig-pasch", 2, {}, "6 6, 1 1, 1 1, 3 4", [6, 1], [0], [0]),
        ("koenig-pasch", 2, {}, "1 2, 4 4, 4 4, 3 4", [4, 4], [1], [1]),
        ("piefke", 2, {}, "1 2 3, 3 1 2", [0, 0], [0, 1], []),
        ("piefke", 2, {"compare": "dice", "rounds": 1}, "1 3 5, 4 3 2", [0, 3], [0], [1]),
        ("puenktchen", 2, {}, "1 1, 6 6, " * 20, [10, 0], [], [0]),
        ("puenktchen", 2, {}, "1 1, " * 40, [0, 0], [0, 1], []),
    ],
)
def test_how_a_game_ends(game, players, options, moves, scores, winners, losers):
    match = played(game, players, moves, **options)
    assert (match.over, match.scores, match.winners, match.losers) == (True, scores, winners, losers)


def test_a_player_without_matches_is_skipped_until_given_one():
    match = played("scheiterhaufen", 2, "3, miss, " * 6)
    assert (match.scores, match.turn) == ([0, 6], 1)
    before, last = match.plies[-2:]
    assert Note("no-match", seats=(0,), count=1) in match.rules.events(before.state, last.move, last.state)
    match.play("2")
    assert (match.scores, match.turn) == ([1, 5], 0)


def test_a_round_whose_setter_is_out_is_dropped():
    match = played("piefke", 3, "1 2 3, 3 2 1, 6 6 6")
    assert (match.scores, match.turn) == ([0, 0, 24], 2)


@pytest.mark.parametrize(
    ("game", "possible", "impossible"),
    [
        ("macao", [0, 3, 12], [1, 2, 13, -1]),
        ("schaukel", [-14, 0, 21], [-15, 22]),
        ("boese-drei", [0, 1, 3, 250], [-1, "x", 10**30]),
        ("xanthippe", [1, 99], [0, -2, "1.5"]),
        ("filzlaus", [0, 1, 10], [11]),
        ("hohe-hausnummer", [111, 666], [110, 667, 1111, "-111", ""]),
    ],
)
def test_a_result_that_no_throws_could_give_is_refused(game, possible, impossible):
    for value in possible:
        assert played(game, 1, f"result {value}").moves == [f"result {value}"]
    for value in impossible:
        with pytest.raises(IllegalMove) as refusal:
            played(game, 1, f"result {value}")
        assert refusal.value.code == "impossible-result"


@pytest.mark.parametrize(
    ("game", "moves", "code"),
    [
        ("macao", "4, result 9", "dice-due"),
        ("macao", "miss", "dice-due"),
        ("todessprung", "call 30", "call-range"),
        ("todessprung", "call 1", "call-range"),
        ("hohe-hausnummer", "6 1 3, place 5 front", "not-thrown"),
        ("hohe-hausnummer", "6 1 3, place 6 front, 2 4, place 4 front", "place-taken"),
    ],
)
def test_a_refusal_names_its_cause(game, moves, code):
    with pytest.raises(IllegalMove) as refusal:
        played(game, 2, moves)
    assert refusal.value.code == code


def test_the_lowest_call_is_an_option():
    option = catalogue["todessprung"].options["lowest_call"]
    assert (option.default, option.recommended) == ("2", "13")
    match = played("todessprung", 2, "", lowest_call=13)
    assert match.legal() == [f"call {number}" for number in range(13, 30)]
    assert match.rules.task(match.state) == Note("call", least=13, most=29)
    with pytest.raises(IllegalMove) as refusal:
        match.play("call 12")
    assert refusal.value.note == Note("call-range", least=13, most=29)
    assert Match.from_record(match.record()).legal() == match.legal()


@pytest.mark.parametrize("lowest", [1, 30])
def test_the_lowest_call_is_itself_a_call(lowest):
    with pytest.raises(SetupError) as refusal:
        played("todessprung", 2, "", lowest_call=lowest)
    assert refusal.value.code == "option-number"


def test_a_record_that_names_no_lowest_call_allows_2():
    match = Match.from_record("game: todessprung\nplayers: Anna, Ben\n\ncall 2\n1 1\n")
    assert (match.winners, match.scores) == ([0], [1, 0])


def test_the_tower_hides_its_lower_die():
    match = played("wuerfelturm", 1, "3 5")
    assert [die.face for die in match.state.dice] == [5]
    assert (
        match.rules.events(match.after(0).state, match.plies[0].move, match.state)[0].details["faces"] == "5"
    )


def test_a_cell_tells_how_its_figure_came_about():
    cell = column(played("himmel-und-hoelle", 1, "5 3"), 0)[0]
    assert (cell.value, cell.working) == (86, Note("faces-terms", faces="5 3", terms="52 + 34"))


ADDING_UP = """chicago macao nackter-spatz filzlaus schaukel boese-drei stumme-jule xanthippe
    himmel-und-hoelle elf-hoch schnelle-100 haendchen grad-oder-ungrad doppeltes-lottchen gerneklein
    hohe-hausnummer niedrige-hausnummer fuenfzehn piefke paerchen die-21-eins"""


@pytest.mark.parametrize("game", ADDING_UP.split())
def test_every_column_adds_up_to_its_total(game):
    for seed in range(5):
        match = play_out(Match(game, ["Anna", "Ben", "Clara"], seed=seed), seed)
        assert [
            sum(cell.value or 0 for cell in column(match, seat) if cell) for seat in range(3)
        ] == match.scores


@pytest.mark.parametrize("entry", DICE_GAMES, ids=lambda entry: entry.id)
def test_the_sheet_follows_undo_and_stays_within_its_form(entry):
    match = play_out(Match(entry.id, ["Anna", "Ben", "Clara"][: entry.players[-1]], seed=3))
    sheet = sheet_of(match)
    assert sheet.form.goes_on or sheet.rows == len(sheet.form.rows)
    for _ in range(len(match.plies) // 2):
        match.undo()
    sheet.follow(match.plies)
    assert sheet.table(len(match.players)) == sheet_of(match).table(len(match.players))


@pytest.mark.parametrize(
    ("game", "moves", "ahead", "need"),
    [
        ("gerneklein", "6 6 6", (0,), Note("at-most", count=18, rival_seat=0)),
        ("himmel-und-hoelle", "1 1, 6 6", (1,), Note("to-catch", count=122, rival_seat=1)),
        ("macao", "result 0", (), None),
        ("xanthippe", "result 9, result 4", (1,), Note("at-most", count=4, rival_seat=1)),
        ("kuhschwanz", "6, 2, miss", (0,), Note("faces-wanted", faces="1 2 3 4 5")),
    ],
)
def test_who_leads_and_what_the_player_needs(game, moves, ahead, need):
    match = played(game, 3, moves)
    assert (match.rules.ahead(match.state), match.rules.need(match.state)) == (ahead, need)


def test_a_drawn_throw_is_the_listed_outcome_of_that_number():
    game = catalogue["chicago"].build(1, {})
    drawn = [game.draw(game.start(), 5 * 216 + ticket) for ticket in range(216)]
    assert [move.values for move in drawn] == all_throws(3)
    assert drawn == [Game.draw(game, game.start(), ticket) for ticket in range(216)]
