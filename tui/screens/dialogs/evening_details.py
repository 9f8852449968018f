"""An evening's group, counting, stake and date."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import get_args

from rules.notes import RefusalError
from tui.cycle import stepped
from tui.history.book import Book
from tui.screens.dialogs.form import FormDialog
from tui.session import UserSession
from tui.store.evenings import LONGEST_GROUP, Counting, Evening
from tui.text.figures import day, money, read_date, read_money
from tui.widgets.form import Choice, Typing

_STAKES = (0, 10, 20, 50, 100, 200, 500)  # cents
_LONGEST_FIGURE = 12


class EveningDetails(FormDialog):
    """Nothing changes before Enter."""

    def __init__(self, session: UserSession, evening: Evening, take: Callable[[Evening], object]) -> None:
        self.session = session  # the rows are worded before the dialog is made
        self._evening = evening
        self._take = take
        self._book = Book(session.host, session.user)
        self._groups = ["", *filter(None, self._book.groups())]
        self._counting = evening.counting
        self._typed = {
            "group": evening.group,
            "stake": self._stake(evening.stake),
            "date": day(evening.date, session.words),
        }
        super().__init__(session, session.words("action.details"), self._choices, self._save)

    def _stake(self, cents: int) -> str:
        return money(cents, self.words) if cents else ""

    def _choices(self) -> list[Choice]:
        words, counting = self.words, self._counting

        def typed(name: str, step: Callable[[int], object], longest: int) -> Choice:
            typing = Typing(self._typed[name], partial(self._typed.__setitem__, name), longest)
            label, empty, help = (words(f"evening.{name}{part}") for part in ("", ".empty", ".help"))
            return Choice(label, empty, step, typing, help)

        help = words(f"evening.counting.{counting}")
        return [
            typed("group", self._step_group, LONGEST_GROUP),
            Choice(words("evening.counting"), words(f"counting.{counting}"), self._step_counting, help=help),
            typed("stake", self._step_stake, _LONGEST_FIGURE)._replace(shown=counting == "last"),
            typed("date", self._step_date, _LONGEST_FIGURE),
        ]

    def _step_group(self, by: int) -> None:
        """A new evening counts as that group last did."""
        self._typed["group"] = group = stepped(self._groups, self._typed["group"], by)
        for last in self._book.kept(group, 1) if group and not self._evening.id else ():
            self._counting, self._typed["stake"] = last.counting, self._stake(last.stake)

    def _step_counting(self, by: int) -> None:
        self._counting = stepped(get_args(Counting), self._counting, by)

    def _step_stake(self, by: int) -> None:
        now = None
        with suppress(RefusalError):
            now = read_money(self._typed["stake"] or "0")
        self._typed["stake"] = self._stake(stepped(_STAKES, now, by))

    def _step_date(self, by: int) -> None:
        date = self._evening.date
        with suppress(RefusalError, OverflowError):
            date = read_date(self._typed["date"]) + timedelta(by)
        self._typed["date"] = day(date, self.words)

    def _save(self) -> None:
        group, stake, date = (" ".join(text.split()) for text in self._typed.values())
        evening = self._evening
        self._take(
            evening._replace(
                group=group,
                counting=self._counting,
                stake=read_money(stake or "0") if self._counting == "last" else evening.stake,
                date=read_date(date) if date else evening.date,
            )
        )
