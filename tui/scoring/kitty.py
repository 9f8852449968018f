"""A group's kitty: who owes what, and the cash."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tui.model.kitty import EntryKind, KittyEntry
from tui.model.seats import player_key
from tui.scoring.report import Report
from tui.scoring.standings import commonest_spelling

# What each cent of an entry does to its person's debt, and to the cash.
_OWED: dict[EntryKind, int] = {"marks": 1, "dues": 1, "fine": 1, "payment": -1, "expense": 0}
_CASH: dict[EntryKind, int] = {"marks": 0, "dues": 0, "fine": 0, "payment": 1, "expense": -1}


def owed_by(entry: KittyEntry) -> int:
    return _OWED[entry.kind] * entry.amount


def cash_from(entry: KittyEntry) -> int:
    return _CASH[entry.kind] * entry.amount


class Debt(NamedTuple):
    name: str
    owes: int  # cents; below zero for somebody who has paid in advance


class Kitty(NamedTuple):
    """The highest debt comes first, and the oldest entry."""

    group: str
    cash: int
    people: list[Debt]
    entries: list[KittyEntry]

    @property
    def owed(self) -> int:
        """All debts, without what anybody has paid in advance."""
        return sum(each.owes for each in self.people if each.owes > 0)


def charges_of(report: Report) -> list[KittyEntry]:
    """The marks and dues of an evening, once it is settled."""
    evening, charges = report.evening, []
    if evening.running:
        return []
    for standing in sorted(report.standings, key=lambda each: each.key):
        amounts: dict[EntryKind, int] = {"marks": standing.stakes, "dues": standing.dues}
        charges += [
            KittyEntry(
                "",
                evening.owner,
                evening.group,
                kind,
                standing.name,
                amount,
                "",
                evening.date,
                evening.active,
            )._replace(evening=evening.id)
            for kind, amount in amounts.items()
            if amount
        ]
    return charges


def kitty_of(group: str, entries: Iterable[KittyEntry], members: Iterable[str] = ()) -> Kitty:
    """`members` are listed even if they have no entry."""
    entries = sorted(entries, key=lambda each: (each.date, each.made, each.uid))
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name in [*members, *(entry.name for entry in entries if entry.name)]:
        spellings[player_key(name)][name] += 1
    owed = Counter[str]()
    for entry in entries:
        owed[player_key(entry.name)] += owed_by(entry)
    people = [Debt(commonest_spelling(names), owed[key]) for key, names in spellings.items()]
    people.sort(key=lambda each: (-each.owes, player_key(each.name)))
    return Kitty(group, sum(map(cash_from, entries)), people, entries)
