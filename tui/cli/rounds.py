"""The commands about evenings and seasons."""

import asyncio
import sys
from typing import Annotated

import typer

from rules.notes import RefusalError, SetupError
from tui.cli.arguments import AsJson
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.export import ON_PAPER, export
from tui.export.rounds import season_document
from tui.history.book import Book
from tui.store.seats import LOCAL, shown_names
from tui.store.standings import Season, Span
from tui.text.figures import day, read_date
from tui.text.lookup import find_game


def evenings(call: typer.Context, as_json: AsJson = False) -> None:
    context: Context = call.obj
    book, words = Book(context.host, LOCAL), context.words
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
        print(words("refused.nothing-stored"))


def season(
    call: typer.Context,
    group: Annotated[str | None, typer.Option(metavar="G")] = None,
    first: Annotated[str | None, typer.Option("--from", metavar="DATE")] = None,
    last: Annotated[str | None, typer.Option("--to", metavar="DATE")] = None,
    game: Annotated[str | None, typer.Option("--game", metavar="GAME")] = None,
    as_json: AsJson = False,
    format: Annotated[str | None, typer.Option(metavar="|".join(ON_PAPER))] = None,
) -> None:
    context: Context = call.obj
    span = Span(group, None if first is None else read_date(first), None if last is None else read_date(last))
    if span.first and span.last and span.first > span.last:
        raise RefusalError("dates-reversed", first=first, last=last)
    if as_json and format:
        raise RefusalError("one-or-the-other", one="--json", other="--format")
    result = _season_of(Book(context.host, LOCAL), span, game)
    context.warn_of_trouble()
    if as_json:
        fields = ("name", "evenings", "games", "wins", "lasts", "marks")
        context.print_json([{field: getattr(each, field) for field in fields} for each in result.standings])
    elif format is not None:
        sys.stdout.buffer.write(export(result, format.lower(), context.words).encode())
    elif result.standings:
        document = season_document(result, context.words)
        print(document.title, document.facts, sep="\n")
        for grid in document.grids if game else document.grids[:1]:
            rows = [grid.head, *(row for block in grid.blocks for row in block)]
            print()
            print_columns([[box.text for box in row] for row in rows], figures_from=grid.labels)
    else:
        print(context.words("paper.empty-season"))


def _season_of(book: Book, span: Span, game: str | None) -> Season:
    """A name that the box does not know may be the title of a free sheet."""
    try:
        return asyncio.run(book.season(span._replace(game=game and find_game(game))))
    except SetupError:
        titled = asyncio.run(book.season(span._replace(game=game)))
        if titled.games or asyncio.run(book.season(Span(game=game))).games:
            return titled
        raise
