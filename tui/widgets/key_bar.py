"""The footer: as many of a screen's keys as fit on one line."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.style import Style

from tui.actions import Action, Press
from tui.paint.canvas import width_of
from tui.widgets.bars import Bar
from tui.widgets.pressed import Pressed

_STEERING = (Action.RIGHT, Action.NEXT)  # dropped first, since players try these keys anyway
_WAYS_OUT = (Action.BACK, Action.MENU, Action.OVERFLOW)
_COMMON = (Action.UNDO, Action.HINT)
_WIDE = 70  # columns


class Key(NamedTuple):
    """`press` is what a click on it does. An `urgent` key is dropped last. A `button` is for a finger."""

    cap: str
    label: str
    short_label: str
    press: Press
    urgent: bool = False
    is_button: bool = False

    @property
    def text(self) -> str:
        return f" {self.label} " if self.is_button else f"{self.cap} {self.label}".lstrip()


def _width(keys: Sequence[Key], gap: int) -> int:
    return sum(width_of(key.text) + gap for key in keys) - gap


def _least_gap(keys: Sequence[Key]) -> int:
    return 1 if keys and keys[0].is_button else 2


@lru_cache(maxsize=256)
def fitted(keys: tuple[Key, ...], width: int) -> tuple[Key, ...]:
    """Labels are shortened first, and then keys are dropped, both from the right."""
    shown, gap = list(keys), _least_gap(keys)
    for at, key in reversed(list(enumerate(shown))):
        if _width(shown, gap) > width:
            shown[at] = key._replace(label=key.short_label)
    while len(shown) > 1 and _width(shown, gap) > width:
        del shown[min(reversed(range(len(shown))), key=lambda at: _importance(shown, at, width))]
    return tuple(shown)


def _importance(keys: Sequence[Key], at: int, width: int) -> int:
    key, is_wide = keys[at], width >= _WIDE
    if key.press in _WAYS_OUT:
        return 5
    if key.urgent:
        return 4
    if key.press in _STEERING and is_wide and any(each.press in _COMMON for each in keys):
        return 0
    if at == 0 or (is_wide and at >= len(keys) - 2):
        return 3
    return 2 if is_wide and key.press in _COMMON else 1


@lru_cache(maxsize=256)
def _key_line(keys: tuple[Key, ...], gap: int, hovered: int | None) -> Content:
    entries = []
    for at, key in enumerate(keys):
        if key.is_button:
            entry = Content.styled(key.text, "bold $gold on $raised")
        else:
            cap = key.text.removesuffix(key.label)
            entry = Content.assemble(
                (cap.rstrip(), "bold $gold"),
                " " if cap else "",
                (key.label, "underline" if at == hovered else ""),
            )
        entries.append(entry.stylize(Style.from_meta({"key": at})))
    return Content(" " * gap).join(entries)


class KeyBar(Bar):
    """Textual's `Footer` builds a widget for each key anew, which takes as long as ten cursor steps."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.keys: tuple[Key, ...] = ()
        self._gap = 0
        self._hovered: int | None = None

    def show_keys(self, keys: tuple[Key, ...], width: int) -> None:
        """They must have been `fitted`."""
        gap = _least_gap(keys)
        if _width(keys, gap + 1) <= width:
            gap += 1
        if (keys, gap) != (self.keys, self._gap):
            self.keys, self._gap = keys, gap
            self._paint()

    def _paint(self) -> None:
        self.show(_key_line(self.keys, self._gap, self._hovered))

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
