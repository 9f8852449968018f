"""At 80x24 none of our words is cut off, overwritten or invisible, and no name bends a column."""

import re

import pytest
from rich.cells import cell_len

from rules import catalogue
from tests.tui.driver import playing, running
from tests.tui.headless import NAMES, full_table, lines_of, mid_game, painted, random_moves, sit_down
from tui.actions import Action
from tui.history.summary import facts_of
from tui.paint.canvas import Canvas, fit_name, width_of
from tui.paint.terminal_style import TerminalStyle
from tui.screens.routes import SetUp, ShowHistory
from tui.text.words import LANGUAGES

LONG_NAMES = [f"{name} von und zu Knobelsdorf"[:24] for name in NAMES]
WIDE_NAMES = ["李明", "山田太郎", "김", "さくら", "王小二" * 4, "林", "陈大", "张三丰"]
MARKED_NAMES = [
    "Zoe\u0308",
    "Nguye\u0302\u0303n",
    "Jo\u0308rg",
    "Ame\u0301lie",
    "A\u030ake",
    "Rene\u0301",
    "U\u0308",
    "O\u0308z",
]
every_game = pytest.mark.parametrize("game", catalogue)
both_languages = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def faults(monkeypatch):
    """Collects each text that runs off its canvas, or is written over other letters."""
    found, write = set(), Canvas.text

    def text(canvas, x, y, text, *colours, **flags):
        if re.search(r"\w\w", text):
            start, ink = x + width_of(text) - width_of(text.lstrip()), width_of(text.strip())
            cells = [canvas.at(column, y) for column in range(start, start + ink)]
            if None in cells:
                found.add(f"cut off: {text}")
            elif (under := "".join(cell[0] for cell in cells)) != text and re.search(r"\w", under):
                found.add(f"{text} over {under}")
        return write(canvas, x, y, text, *colours, **flags)

    monkeypatch.setattr(Canvas, "text", text)
    return found


def shortened(lines):
    """A long capture drops its middle, and a long sum its beginning: only a word's end counts."""
    return {line.strip() for line in lines if re.search(r"[^\s(x]…", line)}


def moments(game, names, count, dice="program", language="en"):
    """A game after more and more of its moves, each time also with a move half made."""
    moves = random_moves(game)
    for played in sorted({len(moves) * step // count for step in range(count + 1)}):
        bare = sit_down(game, moves[:played], names, dice, language)
        yield bare
        bare.press(Action.CHOOSE)
        yield bare


@both_languages
@every_game
def test_a_full_table_shows_all_its_words(game, language, faults):
    for dice in ["program", "sheet"] if catalogue[game].family == "dice" else ["program"]:
        for bare in moments(game, NAMES, 5 if dice == "program" else 2, dice, language):
            faults |= shortened(lines_of(painted(bare)))
    assert not faults


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in catalogue if catalogue[game].family == "dice"])
def test_the_large_pictures_of_the_dice_games_cut_off_no_word(game, faults):
    for bare in moments(game, NAMES, 4, language="de"):
        painted(bare, width=120, height=40)
    assert not faults


@pytest.mark.slow
@both_languages
@every_game
def test_the_longest_names_give_way_to_the_task(game, language, faults):
    for bare in moments(game, LONG_NAMES, 2, language=language):
        assert not lines_of(painted(bare))[-1].rstrip().endswith("…")
    assert not faults


@both_languages
@every_game
def test_a_table_of_computers_shows_all_its_words(game, language, faults):
    bare = sit_down(game, mid_game(game), ["Anna", *["cpu:medium"] * 7], language=language)
    assert not faults | shortened(lines_of(painted(bare)))


@both_languages
@pytest.mark.parametrize(
    ("game", "actions"),
    [
        ("dame", ["menu", "palette", "rules", "settings", "resign", "draw", "rename", "export", "quit"]),
        ("stumme-jule", ["menu", "spoke", "edit", "export"]),
    ],
)
async def test_dialogs_show_all_their_words(language, game, actions):
    async with playing(game, ",".join(full_table(game)), moves=mid_game(game), language=language) as player:
        for action in actions:
            player.page.perform(Action(action))
            await player.wait_idle()
            assert player.dialogs
            assert not shortened(player.lines)
            await player.press("escape")


@pytest.mark.slow
@both_languages
async def test_the_evening_and_the_history_show_all_their_words(language):
    async with playing("macao", ",".join(NAMES), moves=random_moves("macao"), language=language) as player:
        for keys in (["g"], ["end"], ["home"], ["tab"]):
            await player.press(*keys)
            assert not shortened(player.lines)
        await player.go(ShowHistory())
        await player.press("tab")
        assert not shortened(player.lines)


@pytest.mark.parametrize(("width", "shown"), [(10, "Computer 3"), (9, "Comp. 3"), (6, "Comp.3"), (4, "C. 3")])
def test_a_numbered_name_keeps_its_number(width, shown):
    assert fit_name("Computer 3", width) == shown


async def test_a_crowded_footer_shortens_its_labels_before_it_drops_any():
    async with playing("chicago", moves=["resign 0"], language="de", size=(120, 24)) as anna:
        keys = [key.cap for key in anna.page.key_bar.keys]
        assert "g Nächstes Spiel" in anna.lines[-1]
        await anna.resize(84, 24)
        assert "g Weiter" in anna.lines[-1]
        assert [key.cap for key in anna.page.key_bar.keys] == keys


def test_news_that_is_too_long_ends_with_a_whole_sentence():
    bare = sit_down("scheiterhaufen", random_moves("scheiterhaufen", 400), LONG_NAMES, language="de")
    dropped = 0
    for shown in range(1, len(bare.match.plies), 7):
        bare.player.looking_at = shown
        told = lines_of(painted(bare))[-2].strip()
        whole = bare.player.game_words.notes("event", bare.player.latest_events())
        dropped += told != whole and told.endswith(".") and whole.startswith(told)
    assert dropped


@both_languages
async def test_the_picker_shows_every_title_blurb_and_preview(language, faults, monkeypatch):
    monkeypatch.setattr("tui.widgets.rest.REST_SECONDS", 0.001)
    async with running(language=language) as player:
        words = player.app.session.words
        await player.press("end", "enter")  # all games
        for game in catalogue:
            await player.previewed()
            faults |= shortened(player.lines)
            text = " ".join(player.text.split())
            assert words.title(game) in " ".join(" ".join(line[2:26] for line in player.lines).split())
            assert words.for_game(game)("blurb") in text and facts_of(game, words) in text
            await player.press("down")
    assert not faults


@both_languages
@pytest.mark.parametrize("game", [game for game, entry in catalogue.items() if entry.options])
async def test_the_set_up_shows_every_choice(game, language):
    async with running(SetUp(game, max(catalogue[game].players)), language=language) as player:
        form = player.page.form
        for _ in range(3):
            assert not shortened(player.lines)
            for row in form.rows[1 + max(catalogue[game].players) :]:
                if row.choice.shown:
                    player.page.form.scroll_to_widget(row, animate=False, immediate=True)
                    await player.sees((row.field and row.field.value) or row.choice.value)
                    assert not shortened(player.lines)
                row.action_step(1)
            await player.wait_idle()


@pytest.mark.parametrize("names", [WIDE_NAMES, MARKED_NAMES], ids=["wide", "marked"])
@every_game
def test_names_keep_the_columns_straight(game, names):
    """Each screen is the one for plain names of the same widths, but for those names' own cells."""
    plain = [chr(0x3B1 + seat) * cell_len(name) for seat, name in enumerate(names)]
    canvas, other = (painted(sit_down(game, mid_game(game), each)) for each in (names, plain))
    assert {cell_len(line) for line in lines_of(canvas)} == {80}
    for row, expected in zip(canvas.rows[1:21], other.rows[1:21], strict=True):
        if not any("α" <= cell[0] <= "θ" for cell in expected):
            assert [cell[0] for cell in row] == [cell[0] for cell in expected]
        assert [cell[2] for cell in row] == [cell[2] for cell in expected]


LOOKS = {
    "truecolour": {},
    "light": {"light": True},
    "256": {"depth": "256"},
    "16": {"depth": "16"},
    "16 light": {"depth": "16", "light": True},
    "console": {"depth": "console"},
    "ascii": {"ascii_only": True},
    "ascii 16": {"ascii_only": True, "depth": "16"},
}


@pytest.mark.slow
@every_game
def test_no_sign_has_the_colour_of_its_ground(game):
    invisible = set()
    for name, look in LOOKS.items():
        terminal = TerminalStyle(**look)
        bare = sit_down(game, mid_game(game), ascii_only=terminal.ascii_only)
        for glyph, *paint in {cell for row in painted(bare, terminal).rows for cell in row}:
            style = terminal.style(*paint)
            if style.color == style.bgcolor and glyph.strip() and not "▀" <= glyph <= "▟":
                invisible.add((name, glyph, paint[0].rgb, paint[1].rgb))
            assert glyph.isascii() or not look.get("ascii_only")
    assert not invisible


@pytest.mark.slow
@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
async def test_every_screen_can_be_read_in_every_look(look):
    profile = {name: value for name, value in look.items() if name != "light"}
    async with playing("macao", moves=["3", "resign 0"], language="de", **profile) as anna:
        anna.app.session.change_setting("theme", "light" if look.get("light") else "dark")
        ways = ["e", "enter", "escape", "escape", "?", "escape", "/", "x", "escape", "g", "tab", "m", "enter"]
        for key in [*ways, "tab", "escape", "enter", "down", "ctrl+p", "enter", "escape", "enter", "tab"]:
            await anna.press(key)
            for glyph, pen in {cell for row in anna.app.output.rows for cell in row}:
                as_ground = re.sub("^3", "4", re.sub("^9", "10", pen.ink or ""))
                assert as_ground != pen.ground or not glyph.strip() or "▀" <= glyph <= "▟", anna.text
                assert glyph.isascii() or not look.get("ascii_only")


@every_game
def test_the_linux_console_gets_the_signs_of_its_font_and_keeps_umlauts(game):
    bare = sit_down(game, mid_game(game), [f"Jö{seat}" for seat in range(8)], language="de")
    shown = "".join(lines_of(painted(bare, TerminalStyle("console"))))
    assert shown.encode("cp437", "replace").decode("cp437") == shown
    assert "Jo0" not in shown
