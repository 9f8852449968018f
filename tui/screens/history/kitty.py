"""A group's kitty: who owes what, and under them the entries."""

from collections.abc import Iterable
from functools import partial

from tui.actions import Action, Offer
from tui.export.kitty import entry_text, kitty_title
from tui.history.treasury import Treasury
from tui.model.kitty import KittyEntry
from tui.scoring.kitty import Debt, Kitty, cash_from, owed_by
from tui.screens.commands import Command, unlisted
from tui.screens.dialogs.kitty import Cashier
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.history.renaming import rename_everywhere
from tui.screens.history.tabbed import Tab, TabbedPage
from tui.screens.routes import ShowReport
from tui.text.figures import day, money
from tui.widgets.row_table import Column

_AMOUNT, _WIDEST = 12, 82
_ROOMY = 60  # columns, above which an entry has its date


class KittyTab(Tab):
    """The entries are listed with the latest first."""

    name = "kitty"

    def __init__(self, page: TabbedPage, group: str | None) -> None:
        super().__init__(page)
        self._treasury = Treasury(page.book)
        self._group = group
        self._groups: list[str] = []
        self._kitty = Kitty("", 0, [], [])
        self._rows: list[Debt | KittyEntry | None] = []  # None is the heading of the entries

    async def load(self) -> None:
        """The cursor stays on its person, although a payment changes the order."""
        before, self._groups = self._debt(), self._treasury.groups()
        self._kitty = kitty = await self._treasury.kitty(self._treasury.group_called(self._group))
        self._rows = [*kitty.people, *([None] if kitty.entries else []), *reversed(kitty.entries)]
        names = [each.name for each in kitty.people]
        if before and before.name in names:
            self.index = names.index(before.name)

    @property
    def count(self) -> int:
        return len(self._rows)

    def nothing(self) -> str:
        return self.words("kitty.nothing")

    def selection(self) -> str:
        words, kitty = self.words, self._kitty
        cash = words("kitty.cash", amount=money(kitty.cash, words))
        return words.shown(" · ".join(filter(None, [kitty.group, cash])) + (" ▾" if self._groups[1:] else ""))

    def columns(self, width: int) -> list[Column]:
        margin = [Column("", width - _WIDEST)] if width > _WIDEST else []
        return [Column(""), Column(self.words("head.owes"), _AMOUNT, right=True), *margin]

    def row(self, index: int, width: int) -> list[str]:
        return [*self._cells(self._rows[index], width), ""][: len(self.columns(width))]

    def _cells(self, row: Debt | KittyEntry | None, width: int) -> list[str]:
        """A payment lowers a debt and an expense the cash, so both have a minus."""
        words = self.words
        if row is None:
            return [words.shown(f"── {words('kitty.entries')} ──"), ""]
        if isinstance(row, Debt):
            return [words.shown(row.name), money(row.owes, words) if row.owes else words.shown("–")]
        parts = [
            day(row.date, words) if width > _ROOMY else "",
            words.shown(row.name),
            entry_text(row, words),
        ]
        return [words.shown(" · ").join(filter(None, parts)), money(owed_by(row) or cash_from(row), words)]

    def prompt(self) -> str:
        words, entry = self.words, self._entry()
        if entry:
            return words(
                "kitty.help.entry" if entry.uid else "kitty.help.charge", date=day(entry.date, words)
            )
        owed = money(self._kitty.owed, words)
        return words("kitty.help", amount=owed) if self.count else ""

    def offers(self) -> list[Offer]:
        entry = self._entry()
        choose = "kitty.pays" if entry is None else "kitty.correct" if entry.uid else "action.open"
        others = (Action.FINE, Action.EXPENSE, Action.DELETE, Action.EXPORT)
        return [Offer(Action.CHOOSE, self.words(choose)), *map(Offer, others)]

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self._ask_for_payment, self._debt),
            unlisted(Action.CHOOSE, self._correct, self._entered),
            unlisted(Action.CHOOSE, self._open_evening, self._entry),
            Command(Action.FINE, self._ask_for_fine, lambda: self._kitty.people),
            Command(Action.EXPENSE, lambda: self._cashier().ask_for_expense()),
            Command(Action.DELETE, self._ask_to_delete, self._entered),
            Command(Action.RENAME, self._rename, self._debt),
            Command(Action.FILTER, self._choose_group, lambda: self._groups[1:]),
            Command(Action.EXPORT, lambda: self.page.export(self._kitty), lambda: self.count),
        ]

    def _debt(self) -> Debt | None:
        row = self._rows[self.index] if self.index < self.count else None
        return row if isinstance(row, Debt) else None

    def _entry(self) -> KittyEntry | None:
        row = self._rows[self.index] if self.index < self.count else None
        return row if isinstance(row, KittyEntry) else None

    def _entered(self) -> KittyEntry | None:
        """Marks and dues follow from their evening, and are changed there."""
        entry = self._entry()
        return entry if entry and entry.uid else None

    def _cashier(self) -> Cashier:
        return Cashier(self.page, self._kitty.group, self.page.changed)

    def _ask_for_payment(self) -> None:
        if debt := self._debt():
            self._cashier().ask_for_payment(*debt)

    def _ask_for_fine(self) -> None:
        if debt := self._debt():
            self._cashier().ask_for_fine(debt.name)
        else:
            self._cashier().ask_who_is_fined([each.name for each in self._kitty.people])

    def _correct(self) -> None:
        if entry := self._entered():
            self._cashier().ask_to_correct(entry, [each.name for each in self._kitty.people])

    def _open_evening(self) -> None:
        if (entry := self._entry()) and entry.evening:
            self.page.post_message(ShowReport(self.page.book.find(entry.evening), back=self.page.changed))

    def _rename(self) -> None:
        if debt := self._debt():
            rename_everywhere(self.page, debt.name)

    def _ask_to_delete(self) -> None:
        page, words, entry = self.page, self.words, self._entered()
        assert entry

        def delete() -> None:
            self._treasury.delete(entry)
            page.changed()

        parts = [words.shown(entry.name), entry_text(entry, words), money(entry.amount, words)]
        question = words("kitty.delete", entry=", ".join(filter(None, parts)))
        page.app.push_screen(Question(page.session, words("action.delete"), question, delete))

    def _choose_group(self) -> None:
        def show(group: str) -> None:
            self._group, self.index, self._rows = group, 0, []
            self.page.changed()

        items = [Item(kitty_title(group, self.words), partial(show, group)) for group in self._groups]
        self.page.app.push_screen(Menu(self.page.session, self.words("evening.group"), items))
