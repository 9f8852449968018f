from datetime import date, timedelta

import pytest

from rules import catalogue
from tests.tui.driver import new_host, playing, running
from tui.learning.puzzle import puzzles_for
from tui.learning.shelf import puzzle_of_the_day
from tui.model.seats import Terms, read_seats
from tui.setup.picks import WELL_KNOWN


def listed(player):
    return "\n".join(line[:26] for line in player.lines[5:-3])


async def test_search_finds_either_language_and_esc_clears_it():
    async with running() as anna:
        await anna.type("stumme")
        assert "Silent Jule" in listed(anna)
        assert "1 game" in anna.lines[0]
        await anna.type("qq")
        assert "Free Sheet: Stummeqq" in anna.text
        await anna.press("escape")
        assert f"{len(catalogue)} games" in anna.lines[0]


async def test_filters_for_players_and_age():
    async with running() as anna:
        await anna.press("tab", "tab", "6")
        assert "Three Men's Morris" in listed(anna)
        assert "Nine Men's Morris" not in listed(anna)
        await anna.press("shift+tab", "left")
        assert "Players 8" in anna.text
        assert "Morris" not in listed(anna)
        await anna.type("chicago\n\n")
        assert len(anna.match.players) == 8


async def test_everything_typed_in_one_go_arrives():
    async with running() as anna:
        await anna.type("dame\n\n/c3-d4\n")
        assert (anna.match.game, anna.match.moves[0]) == ("dame", "c3-d4")


async def test_the_set_up_takes_names_dice_and_options_and_remembers_the_players():
    async with running() as anna:
        await anna.type("chicago\n")
        await anna.press("right", "down", *"Oma", "down", "left", *"Jürgen", "down", *["right"] * 3)
        await anna.press("down", "right", "down", *"750", "down", "right", "enter")
        assert anna.match.players == ["Oma", "Jürgen", "cpu:hard"]
        assert anna.match.options == {"target": "750", "finish_round": "on"}
        assert anna.page.table.terms.dice == "sheet"
        await anna.type("m\nmühle\n\n")
        assert anna.match.players == ["Oma", "Jürgen"]


async def test_a_refused_set_up_keeps_what_was_typed():
    async with running() as anna:
        await anna.press("enter", *"Oma", "down", "left", *"oma", "enter")
        assert "Two players are called oma." in anna.text
        await anna.type("s Enkel\n")
        assert anna.match.players == ["Oma", "omas Enkel"]


async def test_unfinished_games_are_on_top_and_unbegun_ones_are_not_kept():
    host = new_host()
    async with playing("dame", host=host, moves=["c3-d4"]), playing("toto", host=host):
        pass
    async with running(host=host) as anna:
        assert "Keep score" in anna.lines[6] and "Continue" in anna.lines[7]
        assert "Toto ·" not in anna.text
        await anna.press("enter")
        assert anna.match.moves == ["c3-d4"]
    host.close()


async def test_settings_show_at_once_and_are_kept():
    host = new_host()
    async with running(host=host) as anna:
        await anna.press("escape")
        await anna.choose_in_menu("Settings")
        await anna.press("right", "down", "right")
        assert "Sprache" in anna.text
    async with running(host=host) as anna:
        assert "Mühle" in listed(anna)
        assert anna.app.session.terminal.light
    host.close()


@pytest.mark.slow
async def test_every_game_has_a_preview_and_the_pilots_mouse_works(monkeypatch):
    monkeypatch.setattr("tui.widgets.rest.REST_SECONDS", 0.001)
    async with running() as anna:
        for _ in (*catalogue, "keep score"):
            await anna.previewed()
            assert any(line[27:].strip() for line in anna.lines[1:-3])
            await anna.press("down")
        await anna.pilot.click(offset=(50, 10))
        await anna.sees("new game")


async def test_typing_on_a_seat_names_it():
    async with running() as anna:
        await anna.press(*"chicago", "enter", "down", *"Anna", "down", *"Klaus", "enter")
        assert anna.match.players == ["Anna", "Klaus"]


async def test_a_name_can_be_edited_anywhere():
    async with running() as anna:
        await anna.press("enter", *"Oma Kthe", *["left"] * 3, "ä", "ctrl+left", "ctrl+u", "enter")
        assert anna.match.players[0] == "Käthe"


async def test_with_real_dice_seats_are_people_and_with_the_programs_the_computer_is_back():
    async with running() as anna:
        await anna.press(*"chicago", "enter", "right", *["down"] * 4, "right")
        assert "Computer" not in anna.text
        await anna.press("left")
        assert anna.text.count("Computer, even") == 2
        await anna.press("right", "enter")
        assert anna.match.players == ["Player 1", "Player 2", "Player 3"]


@pytest.mark.slow
async def test_dice_and_house_rules_are_remembered_for_each_game_and_start_as_recommended():
    host = new_host()
    async with running(host=host) as anna:
        await anna.press(*"chicago", "enter", *["down"] * 3, "right", "down", *"750", "enter")
    for game, dice, options in [
        ("chicago", "sheet", {"target": "750", "finish_round": "off"}),
        ("todessprung", "program", {"lowest_call": "13"}),
        ("memory", "program", {"pairs": "12"}),
    ]:
        async with running(host=host) as anna:
            await anna.type(f"{game}\n\n")
            assert anna.page.table.terms.dice == dice
            assert options.items() <= anna.match.options.items()
    host.close()


async def test_the_picker_reaches_every_unfinished_game():
    host = new_host()
    for number in range(60):
        host.release(host.new_table("dame", read_seats([f"P{number}", "Ben"]), Terms(), moves=["c3-d4"]))
    async with running(host=host) as anna:
        assert "57 more" in listed(anna)
        await anna.press(*["down"] * 3, "enter", *["down"] * 50)
        assert "7 more" in listed(anna)
        await anna.press("enter", *["down"] * 6, "enter")
        assert anna.match.players == ["P0", "Ben"]
    host.close()


async def test_a_game_that_never_began_is_not_listed_on_the_way_back():
    async with playing("dame") as anna:
        await anna.press("m", "enter")
        assert "Continue" not in anna.text


async def test_back_from_the_set_up_the_search_is_still_there():
    async with running() as anna:
        await anna.press(*"toto", "enter", "escape")
        assert "1 game" in anna.lines[0]


async def test_a_name_typed_on_the_wrong_row_costs_nothing_and_a_digit_counts_the_players():
    async with running() as anna:
        await anna.press(*"chicago", "enter", "3", "down", *"Anna", "end", "up", "up", *"Oma Quirin")
        assert "Nothing can be typed in this row" in anna.text
        await anna.click_text("Anna")
        await anna.press(*"Berta", "enter")
        assert anna.match.players == ["Berta", "cpu:even", "cpu:even"]


def titles(player):
    return [row.text for row in player.page.listing.rows]


async def test_the_first_page_is_short_and_a_games_relatives_are_one_key_away():
    async with running(language="de") as anna:
        assert [text for text in titles(anna) if "Dame" in text] == ["Dame"]
        assert "Rätsel des Tages" in anna.text and "Wolf und Schafe" in anna.text
        await anna.press("down", "right")
        assert {"Dame", "Türkische Dame"} <= set(titles(anna))
        assert "Mühle" not in titles(anna)
        await anna.press("down", "left")
        assert "▸ Dame" in anna.text
        await anna.press("end", "enter")
        assert sum(row.value is not None for row in anna.page.listing.rows) == len(catalogue)


def test_every_family_can_be_reached_from_the_first_page():
    assert {catalogue[game].family for game in WELL_KNOWN} == {e.family for e in catalogue.values()} - {
        "sheet"
    }


async def test_what_was_played_last_is_on_top():
    host = new_host()
    for game in ("tippy", "tuerkische-dame", "tippy"):
        table = host.new_table(game, read_seats(["Anna", "Ben"]), Terms(), moves=["resign 0"])
        host.release(table)
    async with running(host=host) as anna:
        assert titles(anna)[2:5] == ["Played last", "Tippy", "Turkish Draughts"]
        await anna.press("enter", "enter")
        assert anna.match.game == "tippy"
    host.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "screen", "game"),
    [
        ("puzzle gobang", "PuzzleScreen", "gobang"),
        ("rätsel", "PuzzleScreen", "muehle"),
        ("halma lesson", "LessonScreen", "halma"),
    ],
)
async def test_the_search_finds_puzzles_and_lessons(typed, screen, game):
    async with running() as anna:
        await anna.type(typed)
        for _ in range(2):
            await anna.press("enter")
            assert (type(anna.page).__name__, anna.page.game) == (screen, game)
            await anna.press("escape")


@pytest.mark.parametrize(("typed", "heading"), [("turnier", "Tournaments"), ("ratings", "Ratings")])
async def test_the_search_finds_tournaments_and_ratings(typed, heading):
    async with running() as anna:
        await anna.type(f"{typed}\n")
        assert anna.lines[0].split()[0] == heading


async def test_the_puzzle_of_the_day_opens_and_changes_daily():
    days = [puzzle_of_the_day(date(2027, 1, 1) + timedelta(later)) for later in range(100)]
    assert len({(game, number % len(puzzles_for(game))) for game, number in days}) == 100
    async with running() as anna:
        await anna.press("home", "enter")
        game, number = puzzle_of_the_day(date.today())
        assert anna.page.exercise.puzzle == puzzles_for(game)[number % len(puzzles_for(game))]


async def test_a_slip_of_the_finger_still_finds_the_game():
    async with running() as anna:
        await anna.type("schok")
        assert "▸ Schocken" in anna.text
        assert "Free Sheet: Schok" in anna.text
