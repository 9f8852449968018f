"""The title bar and the prompt of every screen."""

from textual import events
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style

from tui.actions import Action
from tui.paint.canvas import fit, width_of, wrap
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label, spread

_rendered: LRUCache[object, Strip] = LRUCache(512)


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
