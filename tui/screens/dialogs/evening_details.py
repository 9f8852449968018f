"""An evening's group, counting, stake, dues and date."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, get_args

from rules.notes import RefusalError
from tui.cycle import stepped
from tui.history.book import Book, check_details
from tui.model.evening import LONGEST_GROUP, Counting, Evening
from tui.screens.dialogs.form import FormDialog
from tui.screens.dialogs.menu import Item, Menu
from tui.session import UserSession
from tui.text.figures import day, money, read_date, read_money
from tui.widgets.form import Choice, Typing

_STAKES = (0, 10, 20, 50, 100, 200, 500)  # cents
_LONGEST_FIGURE = 12


class EveningDetails(FormDialog):
    """Nothing changes before it is confirmed. `take` gets the arguments of `Book.save`."""

    def __init__(self, session: UserSession, evening: Evening, take: Callable[..., object]) -> None:
        self.session = session  # the rows are worded before the dialog is made
        self._evening = evening
        self._take = take
        self._book = Book(session.host, session.user)
        self._groups = ["", *filter(None, self._book.groups())]
        self._has_games = any(each.game.moves for each in self._book.report(evening).games)
        self._counting = evening.counting
        self._typed = {
            "group": evening.group,
            "stake": self._stake(evening.stake),
            "dues": self._stake(evening.dues),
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
            typed("stake", partial(self._step_money, "stake"), _LONGEST_FIGURE)._replace(
                shown=counting == "last"
            ),
            typed("dues", partial(self._step_money, "dues"), _LONGEST_FIGURE),
            typed("date", self._step_date, _LONGEST_FIGURE),
        ]

    def _step_group(self, by: int) -> None:
        """A new evening counts as that group last did."""
        self._typed["group"] = group = stepped(self._groups, self._typed["group"], by)
        for last in self._book.kept(group, 1) if group and not self._has_games else ():
            self._counting, self._typed["stake"] = last.counting, self._stake(last.stake)
            self._typed["dues"] = self._stake(last.dues)

    def _step_counting(self, by: int) -> None:
        self._counting = stepped(get_args(Counting), self._counting, by)

    def _step_money(self, name: str, by: int) -> None:
        now = None
        with suppress(RefusalError):
            now = read_money(self._typed[name])
        self._typed[name] = self._stake(stepped(_STAKES, now, by))

    def _step_date(self, by: int) -> None:
        date = self._evening.date
        with suppress(RefusalError, OverflowError):
            date = read_date(self._typed["date"]) + timedelta(by)
        self._typed["date"] = day(date, self.words)

    def _changes(self) -> dict[str, Any]:
        """Only what differs, since another copy of the app may have changed the rest meanwhile."""
        group, stake, dues, date = (" ".join(text.split()) for text in self._typed.values())
        evening = self._evening
        details: dict[str, Any] = {
            "group": group,
            "counting": self._counting,
            "stake": read_money(stake) if self._counting == "last" else evening.stake,
            "dues": read_money(dues),
            "date": read_date(date) if date else evening.date,
        }
        changes = {name: value for name, value in details.items() if value != getattr(evening, name)}
        return check_details(changes)

    def _needs_question(self, changes: dict[str, Any]) -> bool:
        return "stake" in changes and self._has_games

    def _save(self) -> None:
        changes = self._changes()
        if not self._needs_question(changes):
            self._take(restake="stake" in changes, **changes)

    def action_choose(self) -> None:
        """Games have been played at the old stake, so it asks which games the new one is for."""
        changes, words, app = self._changes(), self.words, self.app
        super().action_choose()
        if self._needs_question(changes):
            items = [
                Item(words("stake.from-now-on"), partial(self._take, **changes), "1"),
                Item(words("stake.whole-evening"), partial(self._take, restake=True, **changes), "2"),
            ]
            question = words("stake.question", stake=money(changes["stake"], words))
            app.push_screen(Menu(self.session, words("evening.stake"), items, question))
