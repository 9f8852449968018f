"""Checks a game record or a PDN file and prints its result, or opens it."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from rules import Match
from rules.notes import RefusalError, excerpt
from rules.pdn import is_pdn, read_game, split_games
from rules.record import MOST_BYTES
from tui.cli.arguments import AsJson
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.cli.playing import sit_down
from tui.store.seats import Seat, Terms, seat_in_record, shown_names
from tui.table.player_view import result_text
from tui.text.words import Words


def replay(
    call: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE")],
    as_json: AsJson = False,
    watch: Annotated[bool, typer.Option("--watch")] = False,
    game: Annotated[int | None, typer.Option(metavar="N")] = None,
) -> int:
    """Of several games each is checked, and one that is refused does not stop the others."""
    context: Context = call.obj
    games = games_of_file(context, file)
    if watch:
        return _watch(chosen_game(games, game), context)
    if game is not None or len(games) == 1:
        return _report(chosen_game(games, game), context, as_json)
    status = 0
    for number, read in enumerate(games, 1):
        try:
            _report(read(), context, as_json, number)
        except RefusalError as refusal:
            sys.stdout.flush()
            print(context.words.refusal(refusal), file=sys.stderr)
            status = 1
    return status


def chosen_game(games: Sequence[Callable[[], Match]], number: int | None) -> Match:
    if number is None and len(games) > 1:
        raise RefusalError("which-game", count=len(games))
    if number is not None and not 1 <= number <= len(games):
        raise RefusalError("no-such-game-in-file", number=excerpt(number), count=len(games))
    return games[(number or 1) - 1]()


def games_of_file(context: Context, name: str) -> list[Callable[[], Match]]:
    if not context.files:
        raise RefusalError("no-files")
    source = read_file(name)
    if not is_pdn(source):
        return [partial(Match.from_record, source)]
    if games := split_games(source):
        return [partial(read_game, game) for game in games]
    raise RefusalError("no-game-in-file")


def _watch(match: Match, context: Context) -> int:
    context.need_terminal()
    # It is stored only if somebody plays on.
    table = context.host.set_table(match, seats_of(match), Terms())
    return sit_down(context, table, looking_at=0 if match.plies and not table.hides_past else None)


def _report(match: Match, context: Context, as_json: bool, number: int | None = None) -> int:
    if as_json:
        fields = {name: getattr(match, name) for name in ("over", "winners", "losers", "scores")}
        context.print_json(
            {"game": match.game, "players": match.players, "moves": len(match.plies), **fields}
        )
    elif number is None:
        _print_result(match, context.words)
    else:
        print(context.words("replay.numbered", number=number, text=" ".join(_summary(match, context.words))))
    return 0


def read_file(name: str) -> bytes:
    """No more than it takes to tell that a file is too large."""
    with opened(name) as file:
        return file.read(MOST_BYTES + 1)


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """`-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            yield file
    except FileNotFoundError as error:
        raise RefusalError("no-such-file", file=name) from error
    except OSError as error:
        raise RefusalError("file-unreadable", file=name, reason=error.strerror) from error


def seats_of(match: Match) -> list[Seat]:
    return list(map(seat_in_record, match.players))


def _summary(match: Match, words: Words) -> tuple[str, str]:
    """Who played what, and how it ended."""
    names = shown_names(seats_of(match), words)
    game_words, moves = words.for_game(match.game, names), len(match.plies)
    played = words(
        "picker.stored", title=words.title(match.game, match.options), names=words.listed(names), count=moves
    )
    return played, result_text(match.after(moves), game_words) or game_words(
        "replay.unfinished", seat=match.turn
    )


def _print_result(match: Match, words: Words) -> None:
    played, outcome = _summary(match, words)
    print(played)
    if match.scores:
        names = shown_names(seats_of(match), words)
        print_columns([("", name, str(score)) for name, score in zip(names, match.scores, strict=True)])
    print(outcome)
