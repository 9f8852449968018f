"""The standings over time. Each line is drawn in its player's initial, so that it needs no colours."""

from collections.abc import Sequence
from typing import NamedTuple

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
MOST_LINES = 8


class Line(NamedTuple):
    """`totals` has one for each evening."""

    name: str
    totals: Sequence[int]


def paint_chart(canvas: Canvas, title: str, lines: Sequence[Line], dates: tuple[str, str]) -> None:
    """All lines start at 0 on the axis, and end at their name. Where several meet, there is a star."""
    rows, top = canvas.height - 2, max([1, *(max(line.totals) for line in lines)])
    left, signs = len(str(top)) + 2, _signs([line.name for line in lines])
    labels = [
        f"{'' if line.name.startswith(sign) else f'{sign}='}{line.name} {line.totals[-1]}"
        for sign, line in zip(signs, lines, strict=True)
    ]
    width = canvas.width - left - 2 - min(canvas.width // 3, max(map(width_of, labels), default=0) + 6)
    if rows < 3 or width < 8 or not lines:
        return

    def row_of(total: float) -> int:
        return rows - round(total * (rows - 1) / top)

    canvas.text(0, 0, fit(title, canvas.width), colours.MUTED)
    for y in range(1, rows + 1):
        canvas.text(left - 1, y, "│", colours.FAINT)
    for total in (0, top):
        canvas.right(left - 2, row_of(total), str(total), colours.MUTED)
    canvas.right(left + width, rows + 1, dates[1], colours.MUTED)
    if dates[0] != dates[1] and width_of("".join(dates)) < width:
        canvas.text(left, rows + 1, dates[0], colours.MUTED)

    evenings, points = len(lines[0].totals), dict[tuple[int, int], set[int]]()
    shown = {
        round(at * (width - 1) / evenings): at for at in range(evenings, 0, -max(1, 3 * evenings // width))
    }
    for number, line in enumerate(lines):
        totals = [0, *line.totals]
        for x in range(width):
            if x in shown:
                points.setdefault((left + x, row_of(totals[shown[x]])), set()).add(number)
            elif x % 2:
                at, part = divmod(x * evenings, width - 1)
                between = totals[at] + (totals[min(at + 1, evenings)] - totals[at]) * part / (width - 1)
                canvas.text(left + x, row_of(between), "·", _INKS[number % len(_INKS)])
    for (x, y), (number, *others) in points.items():
        ink = colours.MUTED if others else _INKS[number % len(_INKS)]
        canvas.text(x, y, "*" if others else signs[number], ink, bold=True)

    ends = sorted(range(len(lines)), key=lambda number: -lines[number].totals[-1])
    y = -1 if len(lines) > rows else 0
    for after, number in zip(range(len(ends) - 1, -1, -1), ends, strict=True):
        y = max(y + 1, min(row_of(lines[number].totals[-1]), rows - after))  # each on a row of its own
        text = fit(labels[number], canvas.width - left - width - 2)
        canvas.text(left + width + 2, y, text, _INKS[number % len(_INKS)])


def _signs(names: Sequence[str]) -> list[str]:
    """The initial; if that is taken, another letter of the name, or a digit."""
    signs: list[str] = []
    for name in names:
        letters = [letter for letter in name + "123456789" if letter.isalnum() and width_of(letter) == 1]
        signs.append(next(letter for letter in letters if letter not in signs))
    return signs
