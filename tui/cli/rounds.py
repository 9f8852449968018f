"""The commands about evenings and seasons."""

import asyncio
from typing import Annotated

import typer

from rules.notes import RefusalError, SetupError
from tui.cli.arguments import AsJson, Guest, Output, PaperFormat
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.cli.printing import print_document, write_export
from tui.cli.stored import holds_only_guests_games, nothing_stored, point_to_guests, whose
from tui.export import export
from tui.export.rounds import season_document
from tui.history import renaming
from tui.history.book import Book
from tui.model.seats import LOCAL, shown_names
from tui.scoring.season import Season, Span
from tui.store.settings import Settings
from tui.text.figures import day, read_date
from tui.text.lookup import find_game


def evenings(call: typer.Context, as_json: AsJson = False, guest: Guest = None) -> None:
    context: Context = call.obj
    book, words = Book(context.host, whose(context, guest)), context.words
    context.host.database.check(thorough=True)
    reports = [book.report(evening) for evening in book.evenings()]
    context.warn_of_trouble()
    if as_json:
        context.print_json(
            [
                {
                    "id": report.evening.id,
                    "date": report.evening.date.isoformat(),
                    "group": report.evening.group or None,
                    "players": report.players,
                    "games": [outcome.game.id for outcome in report.games],
                }
                for report in reports
            ]
        )
        point_to_guests(context, guest)
    elif reports:
        print_columns(
            [
                (
                    str(report.evening.id),
                    day(report.evening.date, words),
                    words.shown(report.evening.group),
                    words("paper.games", count=report.counted),
                    ", ".join(shown_names(report.seats, words)),
                )
                for report in reports
            ]
        )
    else:
        print(nothing_stored(context, guest))


def season(
    call: typer.Context,
    group: Annotated[str | None, typer.Option(metavar="G")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DATE")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DATE")] = None,
    game: Annotated[str | None, typer.Option("--game", metavar="GAME")] = None,
    as_json: AsJson = False,
    format: PaperFormat = None,
    output: Output = None,
    guest: Guest = None,
) -> None:
    context: Context = call.obj
    span = Span(group, None if first is None else read_date(first), None if last is None else read_date(last))
    if span.first and span.last and span.first > span.last:
        raise RefusalError("dates-reversed", first=first, last=last)
    if as_json and (format or output):
        raise RefusalError("one-or-the-other", one="--json", other="--format" if format else "--output")
    result = _season_of(Book(context.host, whose(context, guest)), span, game)
    context.warn_of_trouble()
    if as_json:
        fields = ("name", "evenings", "games", "wins", "lasts", "marks")
        context.print_json([{field: getattr(each, field) for field in fields} for each in result.standings])
        point_to_guests(context, guest)
    elif format is not None or output:
        point_to_guests(context, guest)
        write_export(context, output, format, lambda name: export(result, name, context.words))
    elif result.standings:
        document = season_document(result, context.words)
        print_document(document, document.grids if game else document.grids[:1])
    elif guest is None and holds_only_guests_games(context):
        print(nothing_stored(context, guest))
    else:
        print(context.words("paper.empty-season"))


def rename(
    call: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
) -> None:
    context: Context = call.obj
    words, settings = context.words, Settings(context.host.database, LOCAL)
    renamed = asyncio.run(renaming.rename(Book(context.host, LOCAL), old, new, settings))
    context.warn_of_trouble()
    print(renaming.renamed_text(renamed, old, new, words))


def _season_of(book: Book, span: Span, game: str | None) -> Season:
    """A name that the box does not know may be the title of a free sheet."""
    try:
        return asyncio.run(book.season(span._replace(game=game and find_game(game))))
    except SetupError:
        titled = asyncio.run(book.season(span._replace(game=game)))
        if titled.games or asyncio.run(book.season(Span(game=game))).games:
            return titled
        raise
