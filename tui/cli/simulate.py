"""Lets computer players play one another, without a screen."""

import random
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import median_low
from typing import Annotated

import typer

from rules import Match, catalogue
from rules.computer import Budget, SearchContext, advise
from rules.computer.ladder import FIRST_RUNG, climbed
from rules.notes import SetupError
from rules.players import read_names
from rules.record import MOST_MOVES
from tui.cli.arguments import AsJson, GameName, OptionPairs, Players, Seed, read_options
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.model.seats import computer, read_seats
from tui.scoring.ladder import even_seats
from tui.text.lookup import find_game

_NODES = 2000  # a move, unless --think is given: a count of positions makes a seeded run repeatable


def simulate(
    call: typer.Context,
    game: GameName,
    players: Players = None,
    games: Annotated[int, typer.Option(metavar="N", min=1)] = 10,
    option: OptionPairs = None,
    seed: Seed = None,
    think: Annotated[float | None, typer.Option(metavar="SECONDS", min=0, max=3600)] = None,
    as_json: AsJson = False,
) -> None:
    context: Context = call.obj
    entry = catalogue[find_game(game)]
    usual = [computer("easy")] * min(entry.players, key=lambda count: abs(count - 2))
    seats = usual if players is None else read_seats(read_names(players))
    for seat in seats:
        if seat.is_person:
            raise SetupError("computers-only", name=seat.name)
    names, options = [seat.name for seat in seats], read_options(option)
    if not entry.build(len(names), options).has_computer:
        raise SetupError("no-computer", game=entry.id)
    budget = partial(Budget, nodes=_NODES) if think is None else partial(Budget, seconds=think)
    rng = random.Random(secrets.randbits(63) if seed is None else seed)
    wins, draws, rung = [0] * len(names), 0, FIRST_RUNG
    for number in range(games):
        first = number % len(names)
        match = play_out(entry.id, names[first:] + names[:first], options, budget, rng, rung)
        winners, rung = match.winners, _next_rung(match, rung)
        if not winners:
            draws += 1
        for winner in winners:
            wins[(winner + first) % len(names)] += 1
    if as_json:
        context.print_json({"games": games, "wins": wins, "draws": draws})
        return
    words = context.words
    print(f"{words.title(entry.id)}: {words('simulate.games', count=games)}")
    rows = [("", name, words("simulate.wins", count=count)) for name, count in zip(names, wins, strict=True)]
    print_columns([*rows, ("", words("simulate.draws"), str(draws))])


def _next_rung(match: Match, rung: int) -> int:
    """`cpu:even` follows the results of the other players in this run."""
    evens = even_seats(read_seats(match.players))
    others = [seat for seat in range(len(match.players)) if seat not in evens]
    return median_low([climbed(rung, seat, evens, match.winners, match.losers) for seat in others] or [rung])


def play_out(
    game: str,
    names: Sequence[str],
    options: Mapping[str, str],
    budget: Callable[[], Budget],
    rng: random.Random,
    rung: int = FIRST_RUNG,
) -> Match:
    """One game between `cpu:LEVEL` players. One that reaches the limit on moves is left unfinished."""
    match = Match(game, names, options, seed=rng.getrandbits(63))
    while match.turn is not None and len(match.plies) < MOST_MOVES:
        if match.chance:
            match.roll()
        else:
            search = SearchContext(names[match.turn].partition(":")[2], budget(), rng, rung)
            match.play(match.rules.write(advise(match.entry.family, match.rules, match.state, search).move))
    return match
