"""One test for each private name of Textual that `tui/shell` uses, and that no other package uses any."""

import ast
import re
from collections import deque
from pathlib import Path

import pytest
from textual._parser import Parser
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.strip import Strip
from textual.widgets import DataTable

import tui
from tests.tui.driver import running
from tui.shell import internals
from tui.shell.output import Output

SOURCE = Path(tui.__file__).parent
TUPLE_METHODS = {"_replace", "_asdict", "_fields", "_exit"}  # and `os._exit`


def private_names(path):
    """What a file imports, calls or overrides under a name with one underscore, and does not define."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    own = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - own - TUPLE_METHODS
    names |= {
        part for node in nodes if isinstance(node, ast.ImportFrom) for part in (node.module or "").split(".")
    }
    return {name for name in names if name.startswith("_") and not name.startswith("__")}


def test_private_names_of_our_libraries_stay_in_the_shell():
    outside = [path for path in SOURCE.rglob("*.py") if path.parent.name != "shell"]
    ours = "".join(path.read_text(encoding="utf-8") for path in outside)
    assert "_compositor" in private_names(SOURCE / "shell" / "frames.py")
    for path in outside:
        foreign = {
            name
            for name in private_names(path)
            if f"def {name}(" not in ours and not re.search(rf"self.{name}(: .*)? =", ours)
        }
        assert not foreign, path


@pytest.mark.parametrize(
    "name",
    [
        "_update_mouse_over",
        "_fatal_error",
        "_set_pointer_shape",
        "_check_resize",
        "_replace_screen",
        "_shutdown",
    ],
)
def test_the_app_has_the_method(name):
    assert callable(getattr(App, name))


async def test_the_app_and_its_screen_have_the_attributes():
    async with running() as anna:
        await anna.press("down")
        app, screen = anna.app, anna.page
        assert (app._filters, app._exception, app._closed, app._pending_message) == ([], None, False, None)
        assert (app._next_callbacks, type(app.animator._animations)) == ([], dict)
        assert screen in app._registry
        assert app._driver.is_headless
        flags = (screen._layout_required, screen._scroll_required, screen._repaint_required)
        assert list(map(type, (*flags, screen._dirty_widgets, screen._callbacks))) == [bool] * 3 + [set, list]
        assert callable(screen._on_timer_update)
        assert isinstance(screen._compositor._dirty_regions, set)
        assert (type(screen._message_queue.values), screen._refresh_styles_required) == (deque, False)


def as_textual_renders(app):
    output = Output(app.session.terminal)
    output.resize(*app.size)
    update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    output.lay((0, y, Strip.join(strips)) for y, strips in enumerate(update.strips))
    return output.rows


@pytest.mark.slow
@pytest.mark.parametrize("light", [False, True])
async def test_our_frames_show_what_textuals_own_would(light):
    """But for the closed entry line, which Textual would draw: so it is open here."""
    async with running() as anna:
        anna.app.session.change_setting("theme", "light" if light else "dark")
        for keys in (["down"], ["?", "down"], ["escape", *"halma", "enter"], ["enter", "right", *"/安c3"]):
            await anna.press(*keys)
            assert anna.app.output.rows == as_textual_renders(anna.app), keys


async def test_a_change_of_screen_is_rendered_once(monkeypatch):
    async with running() as anna:
        frames, show = [], anna.app.show_patches
        monkeypatch.setattr(anna.app, "show_patches", lambda patches: show(frames.append(1) or patches))
        await anna.type("dame\n\n")
        assert "choose a piece" in anna.text
        assert len(frames) <= 2  # the driver asks for one more


async def test_a_closed_screen_lets_go_of_what_it_held():
    async with running() as anna:
        widgets = anna.page.walk_children()
        assert all(vars(widget) for widget in widgets)
        await anna.type("dame\n\n")
        await anna.until(lambda: not any(vars(widget) for widget in widgets))


async def test_two_apps_with_one_theme_parse_its_styles_once(monkeypatch):
    async with running():
        pass
    monkeypatch.setattr(Stylesheet, "_parse_rules", None)
    async with running() as anna:
        assert "Type to search" in anna.text


def test_the_parser_tells_when_it_waits_and_can_be_started_anew():
    parser = XTermParser()
    list(parser.feed("\x1b["))
    assert parser._timeout_time is not None
    Parser.__init__(parser)
    assert [event.key for event in parser.feed("a")] == ["a"]


def test_the_caches_that_would_keep_closed_apps_are_emptied():
    caches = (
        StylesCache.get_inner_outer,
        XTermParser._parse_extended_key,
        DataTable._get_styles_to_render_cell,
    )
    list(XTermParser().feed("\x1b[97u"))
    internals.forget_closed_apps()
    assert [cache.cache_info().currsize for cache in caches] == [0, 0, 0]
