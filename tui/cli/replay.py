"""Checks a game record and prints its result, or opens it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rules import Match
from rules.notes import RefusalError
from rules.record import MOST_BYTES
from tui.cli.arguments import AsJson
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.cli.playing import sit_down
from tui.seats import LOCAL, Seat, Terms, read_seat, shown_names
from tui.store.games import Keeper
from tui.table.sitting import result_text
from tui.table.table import Table
from tui.text.words import Words


def replay(
    call: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE")],
    as_json: AsJson = False,
    watch: Annotated[bool, typer.Option("--watch")] = False,
) -> int:
    context: Context = call.obj
    match = Match.from_record(read_file(file))
    if watch:
        context.need_terminal()
        # It is stored only if somebody plays on.
        table = Table(match, _seats(match), Terms(), context.host.thinker, Keeper(context.host.database))
        return sit_down(context, table, looking_at=0 if match.plies else None)
    if as_json:
        fields = {name: getattr(match, name) for name in ("over", "winners", "losers", "scores")}
        context.print_json(
            {"game": match.game, "players": match.players, "moves": len(match.plies), **fields}
        )
    else:
        _print_result(match, context.words)
    return 0


def read_file(name: str) -> bytes:
    """No more than it takes to tell that a file is too large. `-` is standard input."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MOST_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError as error:
        raise RefusalError("no-such-file", file=name) from error
    except OSError as error:
        raise RefusalError("file-unreadable", file=name, reason=error.strerror) from error


def _seats(match: Match) -> list[Seat]:
    """In a record any name is allowed, so one that only looks like the computer's is a person."""
    seats = []
    for name in match.players:
        try:
            seats.append(read_seat(name))
        except RefusalError:
            seats.append(Seat(name, user=LOCAL))
    return seats


def _print_result(match: Match, words: Words) -> None:
    names = shown_names(_seats(match), words)
    about, moves = words.about(match.game, names), len(match.plies)
    print(words("picker.stored", title=words.title(match.game), names=words.listed(names), count=moves))
    if match.scores:
        print_columns([("", name, str(score)) for name, score in zip(names, match.scores, strict=True)])
    print(result_text(match.after(moves), about) or about("replay.unfinished", seat=match.turn))
