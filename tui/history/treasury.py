"""The kitties of one user's groups, and what may be entered in them."""

import time
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import partial

from rules.notes import RefusalError
from rules.players import is_text
from tui.history.book import Book, check_group
from tui.model.evening import Evening
from tui.model.kitty import HIGHEST_AMOUNT, LONGEST_NOTE, EntryKind, KittyEntry
from tui.model.seats import player_key, read_seat
from tui.scoring.kitty import Kitty, charges_of, kitty_of
from tui.scoring.report import Report
from tui.scoring.season import Span
from tui.store.kitty import delete_entry, entries_of, write_entry

_MOST_REASONS = 7


class Treasury:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._database = book.host.database

    def _entries(self, group: str) -> list[KittyEntry]:
        entries = entries_of(self._database, self._book.user)
        return [entry for entry in entries if player_key(entry.group) == player_key(group)]

    def groups(self) -> list[str]:
        """The one that is meant where none is named comes first: that of the last evening."""
        last, entered = self._book.last_kept(), entries_of(self._database, self._book.user)
        names = [
            *([last.group] if last else []),
            *(each.group for each in reversed(entered)),
            *self._book.groups(),
        ]
        groups: dict[str, str] = {}
        for name in names:
            groups.setdefault(player_key(name), name)
        return list(groups.values()) or [""]

    def group_called(self, name: str | None) -> str:
        """As it is spelt in the book, if it is there."""
        groups = self.groups()
        if name is None:
            return groups[0]
        return next((each for each in groups if player_key(each) == player_key(name)), check_group(name))

    async def kitty(self, group: str) -> Kitty:
        entries, members = self._entries(group), []
        async for evening, outcomes in self._book.outcomes(Span(group)):
            if evening.owner == self._book.user:
                report = Report(evening, (game for each in outcomes for game in (each.game, *each.stechen)))
                entries += charges_of(report)
                members += [each.name for each in report.standings if each.level is None and evening.kept]
        return kitty_of(group, entries, members)

    def reasons(self, group: str, ready: Sequence[tuple[str, int]] = ()) -> list[tuple[str, int]]:
        """Those of earlier fines, the commonest first, with their last amounts; then `ready` ones."""
        fines = [entry for entry in self._entries(group) if entry.kind == "fine"]
        latest = {player_key(fine.note): (fine.note, fine.amount) for fine in fines}
        counts = Counter(player_key(fine.note) for fine in reversed(fines))
        unused = [reason for reason in ready if player_key(reason[0]) not in latest]
        return [*(latest[key] for key, _ in counts.most_common()), *unused][:_MOST_REASONS]

    def add(
        self,
        group: str,
        kind: EntryKind,
        name: str,
        amount: int,
        note: str = "",
        evening: Evening | None = None,
    ) -> KittyEntry:
        """A fine belongs to the given evening, or else to the group's running one."""
        running = self._book.running()
        if evening is None and running and running.kept and player_key(running.group) == player_key(group):
            evening = running
        entry = KittyEntry("", self._book.user, group, kind, name, amount, note, date.today(), time.time())
        if evening and kind == "fine":
            if evening.owner != self._book.user:
                raise RefusalError("only-the-keeper")
            evening = evening if evening.id else self._book.save(evening)
            entry = entry._replace(group=evening.group, date=evening.date, evening=evening.id)
        return self.write(entry)

    def write(self, entry: KittyEntry) -> KittyEntry:
        """Adds it, or corrects the one that it was made from."""
        note = " ".join(entry.note.split())
        if not 0 < entry.amount <= HIGHEST_AMOUNT:
            raise RefusalError("bad-amount", most=HIGHEST_AMOUNT // 100)
        if len(note) > LONGEST_NOTE or not all(map(is_text, note)):
            raise RefusalError("bad-note", most=LONGEST_NOTE)
        entry = entry._replace(note=note, name="" if entry.kind == "expense" else self._person(entry.name))
        self._book.write(partial(write_entry, entry=entry), entry.evening)
        return entry

    def _person(self, name: str) -> str:
        seat = read_seat(" ".join(name.split()))
        if not seat.is_person:
            raise RefusalError("name-of-computer", name=name)
        return seat.name

    def delete(self, entry: KittyEntry) -> None:
        self._book.write(partial(delete_entry, uid=entry.uid), entry.evening)
        self._database.take_snapshot()  # or a rescue could bring it back
