"""Checks a game record or a PDN file and prints its result, or opens it."""

import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from rules import Match
from rules.notes import RefusalError, excerpt
from tui.cli.arguments import AsJson
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.cli.playing import sit_down
from tui.history.game_files import FoundGame, games_in, read_file
from tui.history.shelf import switches_numbers_on
from tui.model.seats import LOCAL, Seat, seat_in_record, shown_names
from tui.store.settings import Settings
from tui.table.player_view import result_text
from tui.table.playing_on import open_match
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
        games = [chosen_game(games, game)]
    sound = 0
    for number, _, match in read_each(games, context):
        _report(match, context, as_json, number if len(games) > 1 else None)
        sound += 1
    return int(sound < len(games))


def read_each(games: Sequence[FoundGame], context: Context) -> Iterator[tuple[int, FoundGame, Match]]:
    """The sound games with their numbers. Remarks, and the faults of the others, go to standard error."""
    words, said = context.words, set[str]()
    for number, found in enumerate(games, 1):
        try:
            match = found.read()
        except RefusalError as refusal:
            if len(games) == 1:
                raise
            sys.stdout.flush()
            print(words.refusal(refusal), file=sys.stderr)
            continue
        for remark in found.remarks_in(words):
            if remark not in said:
                said.add(remark)
                print(remark, file=sys.stderr)
        yield number, found, match


def chosen_game(games: Sequence[FoundGame], number: int | None) -> FoundGame:
    if number is None and len(games) > 1:
        raise RefusalError("which-game", count=len(games))
    if number is not None and not 1 <= number <= len(games):
        raise RefusalError("no-such-game-in-file", number=excerpt(number), count=len(games))
    return games[(number or 1) - 1]


def games_of_file(context: Context, name: str) -> list[FoundGame]:
    if not context.files:
        raise RefusalError("no-files")
    return games_in(read_file(name))


def _watch(found: FoundGame, context: Context) -> int:
    match = found.read()
    context.need_terminal()
    table = open_match(context.host, match, LOCAL, found.annotations(context.words), foreign=bool(found.text))
    settings = Settings(context.host.database, LOCAL)
    if switches_numbers_on(found, settings):
        settings.set("numbers", "on")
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
