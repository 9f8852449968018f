"""The dialogs in which a fine, a payment or an expense is entered."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from rules.notes import RefusalError
from rules.players import LONGEST_NAME
from tui.cycle import stepped
from tui.history.book import Book
from tui.history.treasury import Treasury
from tui.model.evening import Evening
from tui.model.kitty import LONGEST_NOTE, EntryKind, KittyEntry
from tui.screens.base import AppScreen
from tui.screens.dialogs.form import FormDialog
from tui.screens.dialogs.menu import Item, Menu
from tui.session import UserSession
from tui.text.figures import money, read_money
from tui.widgets.form import Choice, Typing

_AMOUNTS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)  # cents
_USUAL_FINE = 50
_LONGEST_AMOUNT = 12

TakeEntry = Callable[[str, int, str], object]  # the name, the amount and the note


class EntryForm(FormDialog):
    """With `names` it has a row for the person, which steps through them."""

    def __init__(
        self,
        session: UserSession,
        title: str,
        take: TakeEntry,
        *,
        names: Sequence[str] = (),
        name: str = "",
        amount: int = 0,
        note: str = "",
    ) -> None:
        self.session = session  # the rows are worded before the dialog is made
        self._take = take
        self._names = names
        self._typed = {
            "name": name,
            "amount": money(amount, session.words) if amount > 0 else "",
            "note": note,
        }
        super().__init__(session, title, self._choices, self._save)

    def _row(self, field: str, step: Callable[[int], object], longest: int) -> Choice:
        typing = Typing(self._typed[field], partial(self._typed.__setitem__, field), longest)
        return Choice(self.words(f"head.{field}"), "", step, typing, self.words(f"kitty.{field}.help"))

    def _choices(self) -> list[Choice]:
        return [
            self._row("amount", self._step_amount, _LONGEST_AMOUNT),
            self._row("note", lambda _: None, LONGEST_NOTE),
            self._row("name", self._step_name, LONGEST_NAME)._replace(shown=bool(self._names)),
        ]

    def _step_amount(self, by: int) -> None:
        now = None
        with suppress(RefusalError):
            now = read_money(self._typed["amount"])
        self._typed["amount"] = money(stepped(_AMOUNTS, now, by), self.words)

    def _step_name(self, by: int) -> None:
        self._typed["name"] = stepped(self._names, self._typed["name"], by)

    def _save(self) -> None:
        self._take(self._typed["name"], read_money(self._typed["amount"]), self._typed["note"])


class Cashier:
    """Asks for entries in one group's kitty. `then` is called after each."""

    def __init__(
        self, screen: AppScreen, group: str, then: Callable[[], object], evening: Evening | None = None
    ) -> None:
        self._screen = screen
        self._session = screen.session
        self._treasury = Treasury(Book(screen.session.host, screen.session.user))
        self._group = group
        self._then = then
        self._evening = evening

    def _add(self, kind: EntryKind, name: str, amount: int, note: str) -> None:
        entry = self._treasury.add(self._group, kind, name, amount, note, self._evening)
        self._then()
        words = self._session.words
        booked = words(f"kitty.entered.{kind}", name=entry.name, amount=money(amount, words))
        self._screen.announce(f"{booked} ({words.shown(entry.note)})" if entry.note else booked)

    def ask_who_is_fined(self, names: Sequence[str]) -> None:
        """One key for the person, and one for the reason."""
        words = self._session.words
        items = [
            Item(words.shown(name), partial(self.ask_for_fine, name), str(number) if number < 10 else "")
            for number, name in enumerate(names, 1)
        ]
        self._screen.app.push_screen(Menu(self._session, words("action.fine"), items, words("fine.who")))

    def ask_for_fine(self, name: str) -> None:
        words, usual = self._session.words, (self._evening and self._evening.stake) or _USUAL_FINE
        ready = [(words(f"fine.reason.{reason}"), usual) for reason in ("late", "off-the-table")]
        items = [
            Item(
                f"{words.shown(note) or words('kitty.kind.fine')}, {money(amount, words)}",
                partial(self._add, "fine", name, amount, note),
                str(number),
            )
            for number, (note, amount) in enumerate(self._treasury.reasons(self._group, ready), 1)
        ]
        title = words("fine.for", name=name)
        items.append(Item(words("fine.other"), partial(self._ask, "fine", title, name, 0), "0"))
        self._screen.app.push_screen(Menu(self._session, title, items))

    def ask_for_payment(self, name: str, owes: int) -> None:
        self._ask("payment", self._session.words("kitty.payment-by", name=name), name, owes)

    def ask_for_expense(self) -> None:
        self._ask("expense", self._session.words("action.expense"), "", 0)

    def _ask(self, kind: EntryKind, title: str, name: str, amount: int) -> None:
        form = EntryForm(self._session, title, partial(self._add, kind), name=name, amount=amount)
        self._screen.app.push_screen(form)

    def ask_to_correct(self, entry: KittyEntry, names: Sequence[str]) -> None:
        def correct(name: str, amount: int, note: str) -> None:
            self._treasury.write(entry._replace(name=name, amount=amount, note=note))
            self._then()

        form = EntryForm(
            self._session,
            self._session.words(f"kitty.kind.{entry.kind}"),
            correct,
            names=names if entry.name else (),
            name=entry.name,
            amount=entry.amount,
            note=entry.note,
        )
        self._screen.app.push_screen(form)
