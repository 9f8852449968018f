"""The rows that have no rival: whether a crossing comes to its end, and what thinking costs."""

import multiprocessing
import random
import resource
import time
from functools import partial

from rules import Match, catalogue
from tui.thinking.thinker import Thinker

APP_TIME = Thinker().seconds
LEVELS = ("easy", "medium", "hard")
FILLED = ("arrived", "arrived-among-rivals", "crossed-in")
CAMP_NODES = {16: 60, 8: 1000}  # by the size of the board


def _match(game, seats, seed=0):
    return Match(game, [f"P{seat}" for seat in range(seats)], seed=seed)


def solo(share):
    counts = []
    for _ in range(max(1, round(3 * share))):
        match = _match("halma-solo", 1)
        while not match.over:
            match.play(match.suggest("hard", seconds=APP_TIME))
        counts.append(len(match.moves))
    return f"{', '.join(map(str, counts))} moves, target 65"


def camps(game, share):
    """Each level against itself, with each number of players, after a random first round."""
    unfilled, games = [], 0
    for seats in catalogue[game].players:
        for level in LEVELS:
            size = _match(game, seats).rules.grid.size
            for number in range(max(1, round((2 if size == 16 else 10) * share))):
                match, rng = _match(game, seats), random.Random(number)
                while not match.over and len(match.plies) < 2000:
                    if len(match.plies) < seats:
                        match.play(rng.choice(match.legal()))
                    else:
                        match.play(match.suggest(level, nodes=CAMP_NODES[size]))
                games += 1
                code = match.result.reason.code if match.over else "unfinished"
                if code not in FILLED:
                    unfilled.append(f"{level} with {seats}: {code}")
    return "; ".join([f"{games - len(unfilled)} of {games} end with a camp filled", *unfilled])


def _cost(game, seats):
    """Seconds with the app's time and with none, and megabytes, over three decisions of one game."""
    match, decisions = _match(game, seats), []
    while not match.over and len(match.plies) < 300:
        if match.chance:
            match.roll()
            continue
        if len(match.rules.choices(match.state)) > 1:
            decisions.append(len(match.plies))
        match.play(match.suggest("easy", nodes=50))
    longest = {APP_TIME: 0.0, 0: 0.0}
    for played in sorted({decisions[len(decisions) * tenths // 10] for tenths in (1, 5, 9) if decisions})[
        ::-1
    ]:
        while len(match.plies) > played:
            match.undo()
        for seconds in longest:
            started = time.monotonic()
            match.suggest("hard", seconds=seconds)
            longest[seconds] = max(longest[seconds], time.monotonic() - started)
    return *longest.values(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def costs(share):
    """Every game with its fewest players and with up to four, each in a new process."""
    tables = [
        (entry.id, seats)
        for entry in catalogue.values()
        if entry.build(entry.players[0], {}).has_computer
        for seats in sorted({entry.players[0], max(count for count in entry.players if count <= 4)})
    ]
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        measured = dict(zip(tables, pool.starmap(_cost, tables, chunksize=1), strict=True))
    worst = []
    for column, unit in enumerate((f"s with {APP_TIME} s", "s with no time", "MB")):
        game, seats = max(measured, key=lambda table, column=column: measured[table][column])
        worst.append(f"{measured[game, seats][column]:.2f} {unit} ({game} for {seats})")
    return f"{len(dict(tables))} games, at most {', '.join(worst)}"


def rows():
    yield "solo", solo
    for entry in catalogue.values():
        if entry.family == "crossing":
            yield f"camps/{entry.id}", partial(camps, entry.id)
    yield "costs", costs
