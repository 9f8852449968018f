"""The command that shows a group's kitty, and makes entries in it."""

import asyncio
from typing import Annotated

import typer

from rules.notes import RefusalError
from tui.cli.arguments import AsJson, Output, PaperFormat
from tui.cli.context import Context
from tui.cli.printing import print_document, write_export
from tui.export import export
from tui.export.kitty import entry_text, kitty_document, kitty_facts, kitty_title
from tui.history.book import Book
from tui.history.treasury import Treasury
from tui.model.kitty import EntryKind
from tui.model.seats import LOCAL, player_key
from tui.scoring.kitty import Kitty
from tui.text.figures import money, read_money


def kitty(
    call: typer.Context,
    group: Annotated[str | None, typer.Option(metavar="G")] = None,
    fine: Annotated[tuple[str, str] | None, typer.Option(metavar="NAME AMOUNT")] = None,
    paid: Annotated[tuple[str, str] | None, typer.Option(metavar="NAME AMOUNT")] = None,
    spent: Annotated[str | None, typer.Option(metavar="AMOUNT")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    as_json: AsJson = False,
    format: PaperFormat = None,
    output: Output = None,
) -> None:
    context: Context = call.obj
    entered: dict[str, tuple[EntryKind, tuple[str, str] | None]] = {
        "--fine": ("fine", fine),
        "--paid": ("payment", paid),
        "--spent": ("expense", None if spent is None else ("", spent)),
    }
    flags = [flag for flag, (_, given) in entered.items() if given]
    flags += ["--json"] if as_json else []
    flags += ["--format"] if format or output else []
    if len(flags) > 1:
        raise RefusalError("one-or-the-other", one=flags[0], other=flags[1])
    treasury = Treasury(Book(context.host, LOCAL))
    group = treasury.group_called(group)
    for kind, given in entered.values():
        if given:
            _enter(context, treasury, group, kind, *given, note or "")
            return
    if note is not None:
        raise RefusalError("note-without-entry")
    shown = asyncio.run(treasury.kitty(group))
    context.warn_of_trouble()
    if as_json:
        context.print_json(_as_json(shown))
    elif format or output:
        write_export(context, output, format, lambda name: export(shown, name, context.words))
    else:
        document = kitty_document(shown, context.words)
        print_document(document, document.grids)


def _enter(
    context: Context, treasury: Treasury, group: str, kind: EntryKind, name: str, amount: str, note: str
) -> None:
    """It says what it has understood, so that a slip in the name or the group shows."""
    words, groups = context.words, treasury.groups()
    known = {player_key(each.name): each.name for each in asyncio.run(treasury.kitty(group)).people}
    entry = treasury.add(group, kind, known.get(player_key(name), name), read_money(amount), note)
    after = asyncio.run(treasury.kitty(group))
    context.warn_of_trouble()
    print(f"{kitty_title(group, words)}: {entry_text(entry, words)}, {money(entry.amount, words)}")
    if group not in groups and any(groups):
        print(words("kitty.new-group", group=group, others=words.listed(filter(None, groups))))
    elif known and entry.name and player_key(entry.name) not in known:
        print(words("kitty.new-person", name=entry.name, others=words.listed(known.values())))
    for debtor, owes in after.people:
        if player_key(debtor) == player_key(entry.name):
            print(
                words(
                    "kitty.owes" if owes >= 0 else "kitty.has-credit",
                    name=debtor,
                    amount=money(abs(owes), words),
                )
            )
    print(kitty_facts(after, words))


def _as_json(shown: Kitty) -> dict[str, object]:
    entries = [
        {
            "date": entry.date.isoformat(),
            "kind": entry.kind,
            "name": entry.name or None,
            "amount": entry.amount,
            "note": entry.note,
        }
        for entry in shown.entries
    ]
    people = [debt._asdict() for debt in shown.people]
    return {"group": shown.group or None, "cash": shown.cash, "people": people, "entries": entries}
