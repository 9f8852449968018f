"""The review against the clock, a solution and a peer: `python -m tests.benchmarks.review [FILE]`.

samuel's games and values take some minutes, and are kept in FILE for the next run. See `samuel.py` for how
to install it.
"""

import json
import random
import re
import time
from itertools import count
from pathlib import Path
from statistics import median

from rules import Match
from rules.review import FAULTS
from tests.benchmarks.samuel import LostTrackError, best_move, engine
from tests.benchmarks.size import ARGUMENTS, TINY, sized
from tests.rules.test_review import plain_solver

DAME_MOVES, WOLF_POSITIONS, CHECKERS_GAMES = sized((60, 200, 40), (12, 5, 1))
OWN_MOVES = {
    "dame": 150,
    "muehle": 150,
    "gobang": 150,
    "halma": 75,
    "tippy": 30,
    "fang-den-hut": 200,
    "pachisi": 100,
}
CHOICES_A_GAME = 25
DEPTH, WEAK_DEPTH, SLIPS = 16, 3, 0.06  # of samuel as the judge and as both players, who sometimes slip
MAN, HARMLESS, LOST, DECIDED = 100, 30, 250, 500  # in samuel's units


def dame_of_60_moves():
    for seed in range(100):
        match, rng = Match("dame", ["A", "B"]), random.Random(seed)
        while not match.over and len(match.plies) < DAME_MOVES:
            match.play(match.suggest("medium", nodes=500) if match.plies[1:] else rng.choice(match.legal()))
        if len(match.plies) == DAME_MOVES:
            return match
    raise AssertionError("no game was long enough")


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def speed():
    match = dame_of_60_moves()
    choices = [at for at in range(DAME_MOVES // 6, DAME_MOVES * 2 // 3) if len(match.until(at).legal()) > 3]
    move = median(timed(lambda at=at: match.until(at).suggest("hard", 0.9)) for at in choices[: sized(5, 1)])
    review = timed(match.review)
    print(f"Dame of {DAME_MOVES} moves: {review:.1f} s, {review / move:.1f} moves of hard of {move:.2f} s")


def own_moves(game, wanted):
    """`hard` plays at full time against `medium`. Gives the verdicts on its choices."""
    verdicts, seeds = [], count()
    while len(verdicts) < wanted:
        seed = next(seeds)
        match, rng, hard, choices = Match(game, ["A", "B"], seed=seed), random.Random(seed), seed % 2, 0
        while not match.over and choices < min(wanted, CHOICES_A_GAME):
            if match.chance:
                match.roll()
            elif match.turn == hard:
                choices += len(match.legal()) > 1
                match.play(match.suggest("hard", 0.9))
            else:
                match.play(match.suggest("medium") if match.plies[2:] else rng.choice(match.legal()))
        verdicts += [
            each.verdict for each in match.review() if each.seat == hard and each.verdict != "forced"
        ]
    return verdicts


def hard_under_review():
    for game, wanted in OWN_MOVES.items():
        verdicts = own_moves(game, sized(wanted, 1))
        print(f"{game}: {sum(each in FAULTS for each in verdicts)} of {len(verdicts)} choices of hard marked")


def wolf_und_schafe():
    winner = plain_solver(Match("wolf-und-schafe", ["A", "B"]).rules)
    checked, rng = [], random.Random(0)
    while len(checked) < WOLF_POSITIONS:
        match = Match("wolf-und-schafe", ["A", "B"])
        while not match.over:
            match.play(match.suggest("hard", nodes=100) if rng.random() < 0.8 else rng.choice(match.legal()))
        for number, seat, _, _, verdict, chance in match.review():
            before, after = (winner(match.after(at).state) == seat for at in (number, number + 1))
            checked.append(
                (before and not after, chance == after and (verdict in FAULTS) == (before and not after))
            )
    throwing, agreeing = zip(*checked[:WOLF_POSITIONS], strict=True)
    print(
        f"Wolf und Schafe: {agreeing.count(False)} of {WOLF_POSITIONS} verdicts contradict the solution; "
        f"{sum(throwing)} of those moves throw a win away"
    )


def samuels_value(match):
    """For seat 0; None in its opening book. A forced move has the value of the position after it."""
    if match.over:
        return DECIDED * ((0 in match.winners) - (1 in match.winners))
    if len(legal := match.legal()) == 1:
        following = match.until(len(match.plies))
        following.play(legal[0])
        return samuels_value(following)
    best_move(match, DEPTH)
    found = re.search(r"Depth: .*Eval: (-?\d+)", engine().rdisp())
    return found and max(-DECIDED, min(DECIDED, int(found[1])))


def judged_games():
    rng, games = random.Random(1), []  # the review's limits were tuned on the games of seed 0
    while len(games) < CHECKERS_GAMES:
        match = Match("checkers", ["A", "B"])
        try:
            while not match.over and len(match.plies) < 70:
                legal = match.legal()
                slips = len(match.plies) < 3 or len(legal) == 1 or rng.random() < SLIPS
                match.play(rng.choice(legal) if slips else best_move(match, WEAK_DEPTH))
            games.append(
                (match.moves, [samuels_value(match.until(at)) for at in range(len(match.plies) + 1)])
            )
        except LostTrackError:
            continue
    return games


def verdicts_and_losses(games):
    for moves, values in games:
        match = Match("checkers", ["A", "B"])
        for move in moves:
            match.play(move)
        for number, seat, _, _, verdict, _ in match.review():
            if verdict != "forced" and None not in (values[number], values[number + 1]):
                before, after = (value * (-1 if seat else 1) for value in values[number : number + 2])
                yield verdict, before - after, before


def checkers(file):
    games = json.loads(file.read_text()) if file and file.exists() else judged_games()
    if file:
        file.write_text(json.dumps(games))
    found = list(verdicts_and_losses(games))
    flagged = [verdict in FAULTS for verdict, loss, _ in found if loss >= MAN]
    in_time = [verdict in FAULTS for verdict, loss, before in found if loss >= MAN and before > -LOST]
    harmless = [loss < HARMLESS for verdict, loss, _ in found if verdict == "blunder"]
    print(
        f"checkers, {len(found)} choices in {len(games)} games: of {len(flagged)} that lose a man, "
        f"{sum(flagged)} are flagged ({sum(flagged) / len(flagged):.0%}), "
        f"and {sum(in_time)} of the {len(in_time)} in games not yet lost; of {len(harmless)} blunders, "
        f"{sum(harmless)} are harmless ({sum(harmless) / len(harmless):.0%})"
    )


def main():
    speed()
    hard_under_review()
    wolf_und_schafe()
    if not TINY:  # it needs samuel, and a single game may have no move that loses a man
        checkers(Path(ARGUMENTS[0]) if ARGUMENTS else None)


if __name__ == "__main__":
    main()
