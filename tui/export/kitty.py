"""A kitty as a document."""

from decimal import Decimal

from tui.export.document import Box, Document, Grid, Value
from tui.model.kitty import KittyEntry
from tui.scoring.kitty import Kitty, cash_from, owed_by
from tui.text.figures import day, money
from tui.text.words import Words


def kitty_title(group: str, words: Words) -> str:
    return words("kitty.of", group=group) if group else words("kitty.title")


def kitty_facts(kitty: Kitty, words: Words) -> str:
    facts = (
        words("kitty.cash", amount=money(kitty.cash, words)),
        words("kitty.owed", amount=money(kitty.owed, words)),
    )
    return words.shown(" · ").join(facts)


def entry_text(entry: KittyEntry, words: Words) -> str:
    kind = words(f"kitty.kind.{entry.kind}")
    return f"{kind}: {words.shown(entry.note)}" if entry.note else kind


def kitty_document(kitty: Kitty, words: Words) -> Document:
    def head(*names: str) -> list[Box]:
        return [Box(words(f"head.{name}")) for name in names]

    debts = [[[Box(words.shown(name)), Box(money(owes, words))]] for name, owes in kitty.people]
    entries = [
        [
            [
                *map(
                    Box,
                    (
                        day(each.date, words),
                        words.shown(each.name),
                        entry_text(each, words),
                        money(each.amount, words),
                    ),
                )
            ]
        ]
        for each in kitty.entries
    ]
    grids = [
        Grid(head("name", "owes"), debts, labels=1),
        Grid(head("date", "name", "entry", "amount"), entries, heading=words("kitty.entries"), labels=3),
    ]
    grids = [grid for grid in grids if grid.blocks]
    return Document(
        kitty_title(kitty.group, words), kitty_facts(kitty, words), grids, "", _values(kitty, words)
    )


def _values(kitty: Kitty, words: Words) -> list[list[Value]]:
    """A row an entry. The last two columns add up to all debts, and to the cash."""
    heads = ("date", "name", "entry", "note", "amount", "owes", "cash")
    rows: list[list[Value]] = [[words(f"head.{name}") for name in heads]]
    for each in kitty.entries:
        amounts = (Decimal(cents).scaleb(-2) for cents in (each.amount, owed_by(each), cash_from(each)))
        rows.append([each.date, each.name, words(f"kitty.kind.{each.kind}"), each.note, *amounts])
    return rows
