"""When Textual renders, and how much. Like `internals.py`, it rests on private names.

Textual's own way suits one user: it renders on a timer, and all widgets near a change. A room of a hundred
guests cannot afford that.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from textual.app import App
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.paint.canvas import CanvasCell
from tui.widgets.canvas_widget import CanvasWidget

Patch = tuple[int, int, Strip | list[CanvasCell]]  # where it begins, and what it shows


class FramedApp(App[None]):
    """While `holds_frames` is set, changes only pile up."""

    holds_frames = False

    def show_patches(self, patches: Iterator[Patch]) -> None:
        """Later patches cover earlier ones."""
        raise NotImplementedError

    def show_frame(self) -> None:
        screen = self.screen
        screen._compositor.update_widgets(screen._dirty_widgets)
        screen._dirty_widgets.clear()
        self.show_patches(_changed_rows(self.screen_stack[::-1]))
        self._update_mouse_over(screen)

    def lay_out_now(self) -> bool:
        """Lays the screen out without waiting for the next frame. False if there was nothing to do."""
        screen = self.screen
        if (
            screen._layout_required
            or screen._scroll_required
            or screen._repaint_required
            or screen._callbacks
        ):
            screen._on_timer_update()
            return True
        return False


def _changed_rows(screens: list[Screen[Any]]) -> Iterator[Patch]:
    """The rows of each widget in which something has changed, from the back to the front."""
    laid: list[tuple[Region, set[int]]] = []
    for widget, region, seen, rows in reversed(_layers(screens)):
        for under, covered in laid:
            if under.x < seen.right and seen.x < under.right:
                rows |= covered.intersection(seen.line_range)
        if not (rows and widget.visible):
            continue
        laid.append((seen, rows))
        if isinstance(widget, CanvasWidget) and widget.fills(region) and seen == region:
            yield from ((seen.x, y, widget.canvas.rows[y - seen.y]) for y in rows)
            continue
        top = min(rows)
        lines = widget.render_lines(
            Region(seen.x - region.x, top - region.y, seen.width, max(rows) + 1 - top)
        )
        yield from ((seen.x, y, strip) for y, strip in enumerate(lines, top) if y in rows)


def _layers(screens: list[Screen[Any]]) -> list[tuple[Widget, Region, Region, set[int]]]:
    """From the front: each widget, its region, the part that is seen, and its rows that show a change.

    `screens` go from the top down. A dialog has no ground of its own.
    """
    dirty, layers = screens[0]._compositor._dirty_regions, []
    spans: dict[tuple[int, int], set[int]] = defaultdict(set)
    while dirty:
        changed = dirty.pop()
        spans[changed.column_span].update(changed.line_range)
    for screen in screens:
        for widget, (region, clip) in screen._compositor.visible_widgets.items():
            seen, rows = region.intersection(clip), set[int]()
            if not seen.width or (widget is screen and screen.is_modal):
                continue
            for (left, right), open_rows in spans.items():
                if left < seen.right and seen.x < right and (hit := open_rows.intersection(seen.line_range)):
                    rows |= hit
                    if seen.x <= left and right <= seen.right and widget.visible:
                        open_rows.difference_update(hit)  # it hides the change from all that is behind it
            layers.append((widget, region, seen, rows))
        if not screen.is_modal:
            break
    return layers


_usual_refresh = Screen._compositor_refresh
_usual_check = Widget.check_idle


def _refresh(screen: Screen[Any]) -> None:
    """Textual renders a new screen several times over while it settles, and only the last would be sent."""
    app = screen.app
    if not (isinstance(app, FramedApp) and screen is app.screen):
        _usual_refresh(screen)
    elif app.holds_frames:
        screen._dirty_widgets.clear()  # the compositor keeps their regions
    else:
        app.show_frame()


def _check_idle(widget: Widget) -> None:
    """A mere repaint takes two messages and a timer, which a frame that is about to be shown can spare."""
    more = widget._layout_required or widget._scroll_required or widget._refresh_styles_required
    if widget._repaint_required and not (more or widget._next_callbacks) and widget._is_mounted:
        app = widget.app
        held = isinstance(app, FramedApp) and app.holds_frames and app.is_running
        if (
            held
            and type(widget)._on_idle is Widget._on_idle
            and widget in app.screen._compositor.visible_widgets
        ):
            widget._repaint_required = False
            app.screen._dirty_widgets.add(widget)
            return
    _usual_check(widget)


Screen._compositor_refresh = _refresh  # type: ignore[assignment, method-assign]
Widget.check_idle = _check_idle  # type: ignore[assignment, method-assign]
