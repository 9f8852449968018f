"""At 80x24 none of our words is cut off, overwritten or invisible, and no name bends a column."""

import re

import pytest
from rich.cells import cell_len

from rules import catalogue
from tests.tui.headless import NAMES, lines_of, mid_game, painted, random_moves, sit_down, visiting
from tui.actions import Press
from tui.paint.canvas import Canvas, fit_name, width_of
from tui.screens.history import History
from tui.screens.preview import facts_of
from tui.screens.setup import Setup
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


def shortened(session):
    """A long capture drops its middle, and a long sum its beginning: only a word's end counts."""
    return {line.strip() for line in lines_of(painted(session)) if re.search(r"[^\s(x]…", line)}


def moments(session, game, names, count, dice="program"):
    """Sits at a game after more and more of its moves, each time also with a move half made."""
    moves = random_moves(game)
    for played in sorted({len(moves) * step // count for step in range(count + 1)}):
        page = sit_down(session, game, moves[:played], names, dice)
        yield
        page.take_key("enter", None)
        page.complaint = ""
        yield


@both_languages
@every_game
def test_a_full_table_shows_all_its_words(game, language, faults):
    with visiting(language=language) as session:
        for dice in ["program", *["sheet"] * (catalogue[game].family == "dice")]:
            for _ in moments(session, game, NAMES, 5 if dice == "program" else 2, dice):
                faults |= shortened(session)
    assert not faults


@pytest.mark.parametrize("game", [game for game in catalogue if catalogue[game].family == "dice"])
def test_the_large_pictures_of_the_dice_games_cut_off_no_word(game, faults):
    with visiting(language="de") as session:
        for _ in moments(session, game, NAMES, 4):
            painted(session, 120, 40)
    assert not faults


@both_languages
@every_game
def test_the_longest_names_give_way_to_the_task(game, language, faults):
    with visiting(language=language) as session:
        for _ in moments(session, game, LONG_NAMES, 2):
            assert not lines_of(painted(session))[-2].rstrip().endswith("…")
    assert not faults


@both_languages
@every_game
async def test_a_table_of_computers_shows_all_its_words(game, language, faults):
    """Nothing is awaited, so they never move."""
    with visiting(language=language) as session:
        sit_down(session, game, mid_game(game), ["Anna", *["cpu:medium"] * 7])
        faults |= shortened(session)
    assert not faults


@both_languages
def test_dialogs_the_evening_and_the_history_show_all_their_words(language, faults):
    with visiting(language=language) as session:
        for game, actions in (
            ("dame", ["menu", "rules", "settings", "resign", "draw", "rename", "export", "quit"]),
            ("stumme-jule", ["menu", "spoke", "edit", "totals", "export"]),
        ):
            for action in actions:
                sit_down(session, game, mid_game(game)).take_press(Press(action))
                faults |= shortened(session)
        sit_down(session, "macao", random_moves("macao")).take_press(Press("evening"))
        for _ in catalogue:
            faults |= shortened(session)
            session.page.take_press(Press("down"))
        session.show(History(session))
        session.page.take_press(Press("next"))
        faults |= shortened(session)
    assert not faults


@pytest.mark.parametrize(("width", "shown"), [(10, "Computer 3"), (9, "Comp. 3"), (6, "Comp.3"), (4, "C. 3")])
def test_a_numbered_name_keeps_its_number(width, shown):
    assert fit_name("Computer 3", width) == shown


def test_a_crowded_footer_shortens_its_labels_before_it_drops_any():
    with visiting(language="de") as session:
        sit_down(session, "dame", random_moves("dame")[:4])
        assert "u Rückgängig" in lines_of(painted(session))[-1]
        assert "u Zurück  t Tipp" in lines_of(painted(session, 66))[-1]


def test_news_that_is_too_long_ends_with_a_whole_sentence():
    with visiting(language="de") as session:
        page = sit_down(session, "scheiterhaufen", random_moves("scheiterhaufen", 400), LONG_NAMES)
        dropped = 0
        for shown in range(1, len(page.table.match.plies), 7):
            page.player.looking_at = shown
            told = lines_of(painted(session))[-3].strip()
            whole = page.player.game_words.notes("event", page.player.latest_events())
            dropped += told != whole and told.endswith(".") and whole.startswith(told)
        assert dropped


@both_languages
def test_the_picker_shows_every_title_blurb_and_preview(language, faults):
    with visiting(language=language) as session:
        session.go_home()
        for game in catalogue:
            faults |= shortened(session)
            text = " ".join(" ".join(lines_of(painted(session))).split())
            titles = " ".join(" ".join(line[2:26] for line in lines_of(painted(session))).split())
            assert session.words.title(game) in titles
            assert session.words.for_game(game)("blurb") in text and facts_of(game, session.words) in text
            session.page.take_key("down", None)
    assert not faults


@both_languages
@every_game
def test_the_set_up_shows_every_choice(game, language, faults):
    entry = catalogue[game]
    with visiting(language=language) as session:
        session.go_home()
        session.show(Setup(session, game, session.page, max(entry.players)))
        for _ in range(3):
            faults |= shortened(session)
            for _, press in painted(session).links:
                if press.action == "step" and press.value[1] == -1 and press.value[0] >= max(entry.players):
                    session.page.take_press(Press("step", (press.value[0], 1)))
    assert not faults


@pytest.mark.parametrize("names", [WIDE_NAMES, MARKED_NAMES], ids=["wide", "marked"])
@every_game
def test_names_keep_the_columns_straight(game, names):
    """Each screen is the one for plain names of the same widths, but for those names' own cells."""
    plain = [chr(0x3B1 + seat) * cell_len(name) for seat, name in enumerate(names)]
    with visiting() as session:
        sit_down(session, game, mid_game(game), names)
        canvas = painted(session)
        assert {cell_len(line) for line in lines_of(canvas)} == {80}
        sit_down(session, game, mid_game(game), plain)
        for row, expected in zip(canvas.rows[1:21], painted(session).rows[1:21], strict=True):
            if not any("α" <= cell[0] <= "θ" for cell in expected):
                assert [cell[0] for cell in row] == [cell[0] for cell in expected]
            assert [cell[2] for cell in row] == [cell[2] for cell in expected]


LOOKS = {
    "truecolour": {},
    "light": {"theme": "light"},
    "256": {"depth": "256"},
    "16": {"depth": "16"},
    "16 light": {"depth": "16", "theme": "light"},
    "console": {"depth": "console"},
    "ascii": {"ascii_only": True},
    "ascii 16": {"ascii_only": True, "depth": "16"},
}


@every_game
def test_no_sign_has_the_colour_of_its_ground(game):
    invisible = set()
    for name, terminal in LOOKS.items():
        with visiting(**terminal) as session:
            sit_down(session, game, mid_game(game))
            for glyph, *paint in {cell for row in painted(session).rows for cell in row}:
                style = session.terminal.style(*paint)
                if style.color == style.bgcolor and glyph.strip() and not "▀" <= glyph <= "▟":
                    invisible.add((name, glyph, paint[0].rgb, paint[1].rgb))
                assert glyph.isascii() or not terminal.get("ascii_only")
    assert not invisible


@every_game
def test_the_linux_console_gets_the_signs_of_its_font_and_keeps_umlauts(game):
    with visiting(language="de", depth="console") as session:
        sit_down(session, game, mid_game(game), [f"Jö{seat}" for seat in range(8)])
        shown = "".join(lines_of(painted(session)))
    assert shown.encode("cp437", "replace").decode("cp437") == shown
    assert "Jo0" not in shown and "Menü" in shown
