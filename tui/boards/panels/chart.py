"""The standings over time: a lane for each place, and in it the name of whoever held it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tui.boards.panels.names import fit_names
from tui.paint import colours
from tui.paint.canvas import Canvas, fit, width_of
from tui.paint.colours import Colour

_INKS = (
    colours.GOLD,
    Colour("#6bbcff", "bright_cyan", 75, colours.BLUE_INK),
    colours.GOOD,
    colours.WARNING,
    Colour("#d7a0f5", "bright_magenta", 183, Colour("#7b2fa8", "magenta", 91)),
    colours.TEXT,
)
_LEFT, _NARROWEST, _WIDEST = 3, 4, 14  # columns for the places, and for one evening


class Curve(NamedTuple):
    """`totals` has one for each evening. The player first came to the evening number `since`."""

    name: str
    totals: Sequence[int]
    since: int = 0


def paint_chart(canvas: Canvas, title: str, lines: Sequence[Curve], dates: tuple[str, str]) -> None:
    """The highest total is on top, and equals are in the order of `lines`.

    A lane is double while it is level with the one above. Of too many evenings, some are left out.
    """
    evenings, lanes = len(lines[0].totals), min(len(lines), canvas.height - 2)
    names = fit_names([line.name for line in lines], canvas.width // 4)
    labels = [f"{name} {line.totals[-1]}" for name, line in zip(names, lines, strict=True)]
    width = min(canvas.width - _LEFT - 1 - max(map(width_of, labels)), evenings * _WIDEST)
    if (count := min(evenings, width // _NARROWEST)) < 1:
        return
    shown = [evenings - 1 - (evenings - 1) * back // max(1, count - 1) for back in reversed(range(count))]
    edges = pairwise(_LEFT + width * at // count for at in range(count + 1))
    tags = _tags([line.name for line in lines], width // count - 1)
    canvas.text(0, 0, fit(title, canvas.width), colours.MUTED)
    pitch = 2 if canvas.height >= 2 * lanes + 3 else 1
    rows = range(pitch, pitch * (lanes + 2), pitch)  # of the lanes, and last of the dates
    holders: list[int] = []
    for evening, (left, right) in zip(shown, edges, strict=True):
        totals = {number: line.totals[evening] for number, line in enumerate(lines) if line.since <= evening}
        before, holders = holders, sorted(totals, key=lambda number: -totals[number])[:lanes]
        for lane, number in enumerate(holders):
            ink, tag = _INKS[number % len(_INKS)], "" if number in before[lane : lane + 1] else tags[number]
            if tag and evening == shown[-1]:
                tag = " "  # the name stands at the end of the lane
            stroke = "═" if lane and totals[number] == totals[holders[lane - 1]] else "─"
            x = canvas.text(left, rows[lane], tag, ink, bold=True)
            canvas.text(x, rows[lane], stroke * (right - x), ink)
    for lane, number in enumerate(holders):
        canvas.text(0, rows[lane], f"{lane + 1}.", colours.MUTED)
        canvas.text(_LEFT + width + 1, rows[lane], labels[number], _INKS[number % len(_INKS)], bold=True)
    canvas.right(_LEFT + max(width, width_of(dates[1])), rows[-1], dates[1], colours.MUTED)
    if count > 1 and width_of("".join(dates)) < width:
        canvas.text(_LEFT, rows[-1], dates[0], colours.MUTED)


def _tags(names: Sequence[str], width: int) -> list[str]:
    """Their beginnings, without an ellipsis unless they begin alike."""
    starts = [name if width_of(name) <= width else fit(name + "  ", width + 1).rstrip("…-") for name in names]
    apart = fit_names(names, width)
    return [start if starts.count(start) == 1 else apart[at] for at, start in enumerate(starts)]
