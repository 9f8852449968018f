"""What stock widgets bring: editing, pasting, the palette, hover, double clicks, selecting and scrollbars."""

import pytest
from textual import events

from tests.tui.driver import key_event, mouse_event, playing, running
from tui.actions import RenameSeat


def ground(player, text):
    x, y = player.place_of(text)
    return player.app.output.rows[y][x][1].ground


@pytest.mark.parametrize(
    ("game", "pasted", "moves"),
    [
        ("schaukel", "-3\n", ["result -3"]),
        ("macao", "5\r\n7\r\n", ["result 5", "result 7"]),
        ("chicago", "1-6-4", ["result 1 6 4"]),
    ],
)
async def test_a_paste_means_what_typing_it_means(game, pasted, moves):
    async with playing(game, "Anna,Ben,Clara", dice="sheet") as table:
        await table.paste(pasted)
        assert table.match.moves == moves


@pytest.mark.parametrize(
    ("game", "pasted"), [("chicago", "Anna 164"), ("chicago", "1" * 401), ("dame", "\n")]
)
async def test_a_paste_that_would_be_commands_is_refused(game, pasted):
    async with playing(game, dice="sheet" if game == "chicago" else "program") as table:
        await table.paste(pasted)
        assert (table.match.moves, table.dialogs) == ([], [])
        assert "not pasted" in table.text


async def test_a_field_takes_one_pasted_line():
    async with playing("dame") as anna:
        await anna.press("/")
        await anna.paste("c3-d4\nresign 1\n")
        assert "Only one line" in anna.text
        await anna.paste("x" * 201)
        assert "too long" in anna.text
        await anna.paste("c3-d4\n")
        assert anna.match.moves == ["c3-d4"]


async def test_a_typed_move_can_be_edited_by_words():
    async with playing("dame") as anna:
        await anna.press(*"/oops c3-d4", "home", "ctrl+right", "ctrl+w", "enter")
        assert anna.match.moves == ["c3-d4"]


async def test_the_palette_finds_games_in_either_language_and_the_actions_of_its_screen():
    async with playing("dame", moves=["c3-d4"]) as anna:
        await anna.press("ctrl+p", *"take", "enter")
        assert anna.match.moves == []
        await anna.press("ctrl+p", *"stumme", "enter", "enter")
        assert anna.match.game == "stumme-jule"


async def test_a_row_under_the_mouse_lights_up_and_a_double_click_opens_it():
    async with running() as anna:
        await anna.press("down", "right")
        place, plain = anna.place_of("French"), ground(anna, "French")
        await anna.send(mouse_event(events.MouseMove, *place, button=0))
        assert ground(anna, "Italian") == plain != ground(anna, "French")
        await anna.send(*(mouse_event(kind, *place) for kind in [events.MouseDown, events.MouseUp] * 2))
        assert anna.lines[0].split()[:2] == ["French", "Draughts"]


async def test_text_is_selected_by_dragging_and_ctrl_c_then_does_not_quit():
    async with playing("chicago") as anna:
        await anna.press("?")
        x, y = anna.place_of("Be the first")
        await anna.send(mouse_event(events.MouseDown, x, y), mouse_event(events.MouseMove, x + 11, y))
        await anna.send(mouse_event(events.MouseUp, x + 11, y), key_event("ctrl+c"))
        assert anna.app.clipboard.startswith("Be the firs")
        assert not anna.app._exit


async def test_a_click_on_a_scrollbar_turns_the_page():
    async with running() as anna:
        await anna.press("end", "enter")
        await anna.click(25, 19)
        await anna.until(lambda: "Nine Men's" not in anna.text)


async def test_an_export_is_shown_whole_and_tells_its_full_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [f"{letter * 22}{letter.upper()}" for letter in "abcdefgh"]
    async with playing("chicago", ",".join(names), folder=type(tmp_path)()) as anna:
        await anna.press("ctrl+p", *"export", "enter", "enter")
        shown = "".join(anna.text.replace("│", "").split())
        assert ",".join(names) in shown
        assert str(tmp_path.resolve() / "chicago-1.txt") in shown


async def test_the_menus_row_for_the_palette_keeps_its_word():
    async with playing("dame", moves=["c3-d4"]) as anna:
        await anna.press("m", "ctrl+p", *"take", "enter")
        assert anna.match.moves == []


async def test_a_click_on_a_name_renames_that_player():
    async with playing("chicago", "Anna,Ben,Clara", dice="sheet") as table:
        await table.click_on(RenameSeat(1))
        await table.type("\nOma\n")
        assert table.match.players == ["Anna", "Oma", "Clara"]


async def test_a_phone_gets_whole_sentences():
    async with playing("chicago", dice="sheet", language="de", size=(44, 30)) as anna:
        assert "…" not in "".join(anna.lines[-5:])
        assert anna.page.view.task() in " ".join(" ".join(anna.lines[-3:-1]).split())


@pytest.mark.parametrize(
    ("typed", "old", "new", "corrected"),
    [
        ("Muller", "uller", "üller ", "Müller "),
        (
            "Hans-Joachim Muller-Ludenscheidt",
            "uller-Ludenscheidt",
            "üller-Lüdenscheidt",
            "Hans-Joachim Müller-Lüde",
        ),
        ("Hans-Joachim Muller-Ludenscheit", "t", "dt", "Hans-Joachim Muller-Lude"),
    ],
)
async def test_a_correction_replaces_only_what_the_field_had_room_for(typed, old, new, corrected):
    async with playing("dame") as player:
        await player.type("/")
        field = player.app.focused
        field.max_length = 24
        await player.type(typed)
        field.correct(old, new)
        assert field.value == corrected
