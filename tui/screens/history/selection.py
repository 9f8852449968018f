"""Which evenings are looked at: those of a group, between two dates, with one game."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from rules.notes import RefusalError
from tui.cycle import stepped
from tui.scoring.kinds import GameKind
from tui.scoring.season import Span
from tui.scoring.standings import Figure
from tui.screens.dialogs.form import FormDialog
from tui.screens.history.tabbed import TabbedPage
from tui.text.figures import day, read_date
from tui.widgets.form import Choice, Typing

_FIGURES: Sequence[Figure] = ("wins", "marks", "lasts", "points")
_LONGEST_DATE = 12
_YEARS_BACK = 3


class HistoryFilter:
    """The evenings and the season share it. `figure` is what the chart shows."""

    def __init__(self, page: TabbedPage, group: str | None) -> None:
        self._page = page
        self._span = Span(group)
        self.kind: GameKind | None = None
        self.figure = _FIGURES[0]

    @property
    def span(self) -> Span:
        return self._span._replace(game=self.kind and (self.kind.title or self.kind.game))

    def __str__(self) -> str:
        words, group = self._page.words, self._span.group
        dates = [words(f"selection.{key}.date", date=day(when, words)) for key, when in self._dates() if when]
        parts = [self._group_name(group), " ".join(dates), self._game_name(self.kind)]
        return words.shown(" · ".join(filter(None, parts)) + " ▾")

    def _dates(self) -> list[tuple[str, date | None]]:
        return [("from", self._span.first), ("to", self._span.last)]

    def _group_name(self, group: str | None) -> str:
        words = self._page.words
        return (
            words("selection.group.any")
            if group is None
            else words.shown(group) or words("evening.group.empty")
        )

    def _game_name(self, kind: GameKind | None) -> str:
        return kind.called(self._page.words) if kind else self._page.words("selection.game.any")

    def ask(self) -> None:
        page, words = self._page, self._page.words
        kinds = sorted(page.book.kinds(), key=lambda kind: kind.called(words).casefold())
        groups = [None, *page.book.groups()]
        typed = {key: day(when, words) if when else "" for key, when in self._dates()}
        group, kind, figure = self._span.group, self.kind, self.figure

        def step_group(by: int) -> None:
            nonlocal group
            group = stepped([*groups, ""] if groups[1:] else groups, group, by)

        def step_game(by: int) -> None:
            nonlocal kind
            kind = stepped([None, *kinds], kind, by)

        def step_figure(by: int) -> None:
            nonlocal figure
            figure = stepped(_FIGURES, figure, by)

        def step_date(key: str, by: int) -> None:
            years = range(date.today().year - _YEARS_BACK, date.today().year + 1)
            ends = [date(year, 1, 1) if key == "from" else date(year, 12, 31) for year in years]
            typed[key] = stepped(["", *(day(end, words) for end in ends)], typed[key], by)

        def date_row(key: str) -> Choice:
            typing = Typing(typed[key], partial(typed.__setitem__, key), _LONGEST_DATE)
            label, empty = words(f"selection.{key}"), words(f"selection.{key}.empty")
            return Choice(label, empty, partial(step_date, key), typing, words("selection.date.help"))

        def choices() -> list[Choice]:
            return [
                Choice(words("evening.group"), self._group_name(group), step_group),
                *map(date_row, typed),
                Choice(
                    words("selection.game"),
                    self._game_name(kind),
                    step_game,
                    help=words("selection.game.help"),
                ),
                Choice(words("selection.figure"), words(f"head.{figure}"), step_figure),
            ]

        def accept() -> None:
            first, last = (read_date(text) if text.strip() else None for text in typed.values())
            if first and last and first > last:
                raise RefusalError("span-backwards", first=day(first, words), last=day(last, words))
            self._span, self.kind, self.figure = Span(group, first, last), kind, figure
            page.changed()

        page.app.push_screen(FormDialog(page.session, words("action.filter"), choices, accept))
