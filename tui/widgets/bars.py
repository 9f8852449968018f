"""The lines at the top and the bottom of every screen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style

from tui.actions import Action, Press
from tui.paint.canvas import fit, width_of, wrap
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label, spread

_STEERING = (Action.RIGHT, Action.NEXT)  # dropped first, since players try these keys anyway
_KEPT, _WIDE = (Action.UNDO, Action.HINT), 70
_rendered: LRUCache[object, Strip] = LRUCache(1024)


class Bar(Label):
    """Most lines of a bar have been shown before, to this guest or another, and are rendered only once."""

    DEFAULT_CSS = "Bar { text-wrap: nowrap; }"

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.text_selection:
            return super().render_lines(crop)
        lines, strips, offset = self.shown.plain.split("\n"), [], 0
        look = (type(self), self.app.theme, self.styles.background, self.outer_size.width, crop.column_span)
        for y in range(crop.bottom):
            line = lines[y] if y < len(lines) else ""
            end = offset + len(line)
            spans = [
                (a - offset, b - offset, style) for a, b, style in self.shown.spans if a < end and b > offset
            ]
            key, offset = (look, y, line, *spans), end + 1
            if y >= crop.y:
                if (strip := _rendered.get(key)) is None:
                    strip = _rendered[key] = super().render_lines(Region(crop.x, y, crop.width, 1))[0]
                strips.append(strip)
        return strips


def news_bar(news: str, cap: str, width: int) -> Content:
    """A line of news, with the key that leads to it if that fits."""
    cap = cap if width_of(news) + len(cap) + 4 <= width or width >= 60 else ""
    line = spread(Content(f" {fit(news, width - len(cap) - 3)}"), Content(f"{cap} "), width)
    return line.stylize("bold reverse $gold")


class TitleBar(Bar):
    _title: object = None

    _has_news = False

    def show_news(self, news: str, cap: str, width: int) -> None:
        self._has_news, self._title = True, None
        self.show(news_bar(news, cap, width))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Not on the click: by the time that the button is released, an old line has been cleared."""
        if self._has_news and event.button == 1:
            event.stop()
            self.post_message(Pressed(Action.NEXT_GAME))

    def show_title(self, title: str, aside: str, width: int, *, is_warning: bool = False) -> None:
        """If both do not fit, the aside is shortened; if the aside is a warning, the title is."""
        if self._title == (title, aside, width, is_warning):
            return
        self._title = (title, aside, width, is_warning)
        self._has_news = False
        title = fit(title, width - width_of(aside) - 2 if is_warning else width)
        aside = fit(aside, width - width_of(title) - 2)
        right = Content.styled(aside, "bold $warning" if is_warning else "$muted")
        self.show(spread(Content.styled(title, "bold $gold"), right, width))


class Prompt(Bar):
    """Two lines of words above the keys."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (action := event.style.meta.get("action")):
            event.stop()
            self.post_message(Pressed(Action(action)))


def pressable(words: Content, action: Action) -> Content:
    """Makes a click on these words in a `Prompt` perform the action."""
    return words.stylize(Style.from_meta({"action": action.value}))


def lines_of(text: str, width: int, style: str = "") -> list[Content]:
    return [Content.styled(line, style) for line in wrap(text, width)] if text else []


class Key(NamedTuple):
    """`press` is what a click on it does."""

    cap: str
    label: str
    short_label: str
    press: Press


@lru_cache(maxsize=256)
def _key_line(keys: tuple[tuple[str, str], ...], gap: int, hovered: int | None) -> Content:
    entries = []
    for at, (cap, label) in enumerate(keys):
        entry = Content.assemble((cap, "bold $gold"), " ", (label, "underline" if at == hovered else ""))
        entries.append(entry.stylize(Style.from_meta({"key": at})))
    return Content(" " * gap).join(entries)


class KeyBar(Bar):
    """Textual's `Footer` builds a widget for each key anew, which takes longer than ten moves of the cursor.

    If the keys do not fit, their labels are shortened first. Then keys are dropped from the right, except
    for the last two. In a window of the usual width, Undo and Hint are dropped last.
    """

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._offered: tuple[Sequence[Key], int] = ((), 0)
        self.keys: list[Key] = []
        self._gap = 3
        self._hovered: int | None = None

    def show_keys(self, keys: Sequence[Key], width: int) -> None:
        if (keys, width) == self._offered:
            return
        self._offered, shown = (keys, width), list(keys)

        def needed(gap: int) -> int:
            return sum(width_of(key.cap) + 1 + width_of(key.label) + gap for key in shown) - gap

        for at, key in reversed(list(enumerate(shown))):
            if needed(2) > width:
                shown[at] = key._replace(label=key.short_label)
        kept = _KEPT if width >= _WIDE else ()
        at_table = any(key.press in kept for key in shown)
        while len(shown) > 1 and needed(2) > width:
            spare = [at for at, key in enumerate(shown[:-2]) if at and key.press not in kept]
            spare = [at for at, key in enumerate(shown) if at_table and key.press in _STEERING] or spare
            del shown[spare[-1] if spare else max(0, len(shown) - 3)]
        self.keys, self._gap = shown, 3 if needed(3) <= width else 2
        self._paint()

    def _paint(self) -> None:
        shown = tuple((key.cap, key.label) for key in self.keys)
        self.show(_key_line(shown, self._gap, self._hovered))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hovered = event.style.meta.get("key")
        self._paint()

    def on_leave(self) -> None:
        self._hovered = None
        self._paint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        if event.button == 1 and (at := event.style.meta.get("key")) is not None:
            self.post_message(Pressed(self.keys[at].press))
