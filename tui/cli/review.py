"""Reviews a stored game, or one in a file."""

import sys
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Annotated, Any

import typer

from rules import Match
from rules.notes import RefusalError
from rules.review import FAULTS, SECONDS, Review
from tui.cli.arguments import AsJson
from tui.cli.context import Context
from tui.cli.replay import chosen_game, games_of_file, seats_of
from tui.learning.review_words import MARKS, basis_text, better_text, luck_text, seat_text, verdict_text
from tui.learning.walkthrough import numbered_rows
from tui.model.seats import LOCAL, Terms, shown_names
from tui.store.games import find_stored
from tui.store.replay import load_match
from tui.table.player_view import PlayerView
from tui.table.table import Table
from tui.text.words import GameWords
from tui.thinking.thinker import Thinker


def review(
    call: typer.Context,
    which: Annotated[str | None, typer.Argument(metavar="[ID | FILE]")] = None,
    game: Annotated[int | None, typer.Option(metavar="N")] = None,
    as_json: AsJson = False,
) -> None:
    context: Context = call.obj
    match = _match_of(context, which, game)
    found = match.begin_review()
    if found:
        _work(found, context)
    if as_json:
        context.print_json([decision._asdict() for decision in found.decisions()] if found else [])
    elif found is None:
        raise RefusalError("all-luck", game=match.game)
    elif not (decisions := [decision.number for decision in found.decisions()]):
        raise RefusalError("nothing-to-review")
    else:
        names = shown_names(seats_of(match), context.words)
        _print_review(match, found, decisions, context.words.for_game(match.game, names))


def _match_of(context: Context, which: str | None, number: int | None) -> Match:
    """Digits alone are an id, unless `--game` asks for a part of a file of that name."""
    is_id = which is None or (which.isdecimal() and len(which) < 19 and not (number and Path(which).exists()))
    if not is_id:
        return chosen_game(games_of_file(context, which or ""), number).read()
    if number is not None:
        raise RefusalError("game-needs-file")
    stored = find_stored(context.host.database, LOCAL, None if which is None else int(which))
    context.warn_of_trouble()
    if not (stored.over or stored.terms.hints):
        raise RefusalError("no-hints")
    if not stored.over and any(seat.user == LOCAL for seat in stored.seats):
        context.host.resume(stored).note_advice(LOCAL)
    return load_match(context.host.database, stored)


def _work(review: Review, context: Context) -> None:
    shows_progress = sys.stderr.isatty()
    try:
        for look in review.looks():
            if shows_progress:
                progress = context.words("review.working", percent=int(100 * review.progress))
                print(progress, end="\r", file=sys.stderr, flush=True)
            review.add(look, look.appraise(review.appraiser, SECONDS))
    finally:
        if shows_progress:
            print("\x1b[K", end="", file=sys.stderr, flush=True)


def _print_review(match: Match, review: Review, decisions: Sequence[int], game_words: GameWords) -> None:
    from tui.boards import view_for

    words, table = game_words.words, Table(copy(match), seats_of(match), Terms(), Thinker())
    view = view_for(PlayerView(table, LOCAL, words))

    def label(number: int, move: Any) -> str:
        """With no board to look at, a record's text tells more, except at dice."""
        view.player.looking_at = number
        return view.hint_text(move) if match.rules.has_sheet else words.move(match.rules.write(move))

    print(f"{words('review.title', title=words.title(match.game))} ({basis_text(review, game_words)})")
    for row, numbers in enumerate(numbered_rows(match, decisions), 1):
        for number in numbers:
            if (verdict := review.verdict(number)) and verdict in FAULTS:
                played = label(number, review.played[number].move)
                who = game_words("review.played", seat=review.played[number].seat, played=played)
                best = label(number, review.appraisals[number].best)
                print(f"{row:>4}. {MARKS[verdict]:2} {who} {verdict_text(review, number, game_words)}")
                print(f"         {better_text(review, number, best, game_words)}")
    for seat in range(len(match.players)):
        luck = [luck_text(review, seat, game_words)] if match.rules.has_chance else []
        print(seat_text(review, seat, game_words), *luck)
