"""An evening on paper: places, marks, and who pays what."""

from typing import NamedTuple

from tui.boards.panels.names import fit_names
from tui.boards.panels.trophy import paint_cup
from tui.model.evening import Evening
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.scoring.report import Report
from tui.scoring.standings import Standing, money_figures
from tui.text.figures import day, money
from tui.text.words import Words

_AROUND = 6  # rows that are no player's
_WIDEST = 76
_LEAST_NAME = 10


class _Column(NamedTuple):
    head: str
    cells: list[str]
    foot: str = ""

    @property
    def width(self) -> int:
        return 2 + max(map(width_of, [self.head, self.foot, *self.cells]))


def evening_name(evening: Evening, words: Words) -> str:
    return words.shown(" · ".join(filter(None, (day(evening.date, words), evening.group))))


def counting_of(evening: Evening, words: Words) -> str:
    counting = words(f"counting.{evening.counting}")
    if evening.counting == "last" and evening.stake:
        return words("evening.with-stake", counting=counting, stake=money(evening.stake, words))
    return counting


def leaders_of(report: Report, words: Words) -> list[str]:
    return [standing.called(words) for standing in report.winners]


def report_rows(report: Report) -> int:
    return _AROUND + max(1, len(report.standings))


def hidden_standings(report: Report, rows: int) -> int:
    return max(0, report_rows(report) - rows)


def paint_ending(canvas: Canvas, report: Report, words: Words, first: int = 0, *, is_over: bool) -> None:
    """Under a cup for the winner, where there is one and room for it."""
    canvas = canvas.part(canvas.area.centred(min(canvas.width, _WIDEST + 14), canvas.height))
    leaders, spare = leaders_of(report, words), canvas.height - report_rows(report)
    rows = min(spare, 6 if canvas.height < 24 else 10) if is_over and leaders and spare >= 4 else 0
    if rows:
        count = len(leaders)
        verdicts = words("evening.won", names=words.listed(leaders), count=count)
        paint_cup(
            canvas.part(Rect(0, 0, canvas.width, rows)), verdicts, words("evening.many-won", count=count)
        )
    paper = min(canvas.height - rows, report_rows(report) + len(report.standings) + 2)
    paint_report(canvas.part(Rect(0, rows, canvas.width, paper)), report, words, first)


def paint_report(canvas: Canvas, report: Report, words: Words, first: int = 0) -> None:
    """From the standing number `first`, where they do not all fit."""
    canvas.fill(canvas.area, colours.PAPER)
    margin = int(canvas.height >= report_rows(report) + len(report.standings) + 1)
    canvas = canvas.part(canvas.area.centred(min(canvas.width - 2, _WIDEST), canvas.height - 2 * margin))
    name, counting = evening_name(report.evening, words), counting_of(report.evening, words)
    canvas.centre(canvas.area, name, colours.PRINT, bold=True)
    canvas.centre(Rect(0, 1, canvas.width), counting, colours.PENCIL)
    bottom = canvas.height - 2
    for y, rule in ((3, "─"), (bottom, "═")):
        canvas.text(0, y, rule * canvas.width, colours.RULED)
    if not report.standings:
        canvas.centre(Rect(0, 4, canvas.width), words("evening.nothing-yet"), colours.PENCIL)
        return
    columns = _columns(report, words, canvas.width)
    left = canvas.width - 1 - sum(column.width for column in columns)
    names = fit_names([standing.called(words) for standing in report.standings], left - 6)
    pitch = 2 if 2 * len(names) - 1 <= bottom - 4 else 1
    shown = range(first, min(len(names), first + bottom - 4))
    for line, at in enumerate(shown):
        row = canvas.part(Rect(0, 4 + line * pitch, canvas.width))
        place = report.standings[at].place
        if report.standings[at] in report.winners:
            row.fill(row.area, colours.LIT_PAPER)
            row.text(0, 0, "★", colours.RED_INK)
        row.right(4, 0, f"{place}.", colours.PENCIL)
        row.text(5, 0, names[at], colours.PRINT, bold=True)
    if more := len(names) - shown.stop:
        canvas.text(2, bottom, f" ▾{more} ", colours.RED_INK)
    canvas.text(1, bottom + 1, fit(words("picker.games", count=report.counted), left), colours.PENCIL)
    for column in columns:
        left += column.width
        is_last = column is columns[-1]
        ink = colours.RED_INK if is_last else colours.BLUE_INK
        canvas.right(left, 2, column.head, colours.PENCIL)
        for line, at in enumerate(shown):
            canvas.right(left, 4 + line * pitch, column.cells[at], ink, bold=is_last)
        canvas.right(left, bottom + 1, column.foot, colours.PRINT, bold=True)
    if report.pot:
        canvas.right(left - columns[-1].width, bottom + 1, words("evening.pot"), colours.PENCIL)


def _columns(report: Report, words: Words, width: int) -> list[_Column]:
    """What the evening is counted by stands last. On a narrow sheet the first ones go."""
    standings, counting = report.standings, report.evening.counting
    heads = {"last": ("games", "wins", "marks"), "wins": ("games", "lasts", "wins")}
    columns = [
        _Column(words(f"head.{head}"), [str(getattr(standing, head)) for standing in standings])
        for head in heads.get(counting, ("games", "wins", "points"))
    ]
    if report.pot:
        for name in money_figures(standings):
            amounts = [getattr(each, name) for each in standings]
            cells = [money(amount, words) if amount else words.shown("–") for amount in amounts]
            columns.append(
                _Column(words(f"head.{name}"), cells, money(report.pot, words) if name == "pays" else "")
            )
    for spare in [*columns[:2], *columns[3:-1], *columns[2:3]]:
        if len(columns) > 1 and sum(column.width for column in columns) + 7 + _LEAST_NAME > width:
            columns.remove(spare)
    for at in [at for at, column in enumerate(columns) if column.head == words("head.marks")]:
        drawn = columns[at]._replace(cells=list(map(_marks, standings)))
        names = max(width_of(standing.called(words)) for standing in standings)
        if sum(column.width for column in columns) - columns[at].width + drawn.width + 7 + names <= width:
            columns[at] = drawn
    return columns


def _marks(standing: Standing) -> str:
    """In fives, as on a beer mat, and as a number."""
    fives, rest = divmod(standing.marks, 5)
    return f"{' '.join([*['||||/'] * fives, '|' * rest]).strip()} {standing.marks:2}"
