"""The chance of winning with a score, given what the rivals have and may still throw.

Scores are signed here, so that more is always better. Players who tie for first all win.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import prod

from rules.computer.dice.turn import TurnTree

Chance = Callable[[int], float]  # of winning, by the points of this turn

TIE_BREAK = 1e-12  # between equal chances, the better average
_HOPELESS = 1e-6  # a lead that holds less often against fewer rivals is not followed further
_RACE_TURNS = 24  # hardly a race that is calculated lasts longer


class Rivals:
    def __init__(self, turn: TurnTree, *, lowest_wins: bool = False, failure: int | None = None) -> None:
        self.turn = turn
        self.sign = -1 if lowest_wins else 1
        self._failure = failure
        self._scores = sorted(self.sign * points for points in turn.points)
        self._holds: dict[tuple[int, int], float] = {}
        self._attempts: dict[int, dict[int, float]] = {}
        self._finished: list[list[float]] = []

    def in_one_turn_each(self, best: int | None, to_come: int) -> Chance:
        """Against the `best` score so far, and so many players who all play their best after this one."""

        def chance(points: int) -> float:
            score = self.sign * points
            if points == self._failure or (best is not None and score < best):
                return 0.0
            return self._hold(score, to_come)

        return chance

    def _hold(self, score: int, to_come: int) -> float:
        """The chance that nobody beats a leading score."""
        if not to_come:
            return 1.0
        if (score, to_come) not in self._holds:
            if self._hold(score, to_come - 1) < _HOPELESS:
                return self._holds.setdefault((score, to_come), 0.0)
            theirs = self.in_one_turn_each(score, to_come - 1)
            spread = self.turn.spread(lambda points: theirs(points) + TIE_BREAK * self.sign * points)
            survives = sum(chance for points, chance in spread.items() if self.sign * points <= score)
            self._holds[score, to_come] = survives * self._hold(score, to_come - 1)
        return self._holds[score, to_come]

    def in_last_round(self, own: int, done: Sequence[int], to_come: Sequence[int]) -> Chance:
        """With totals from earlier rounds. Each rival who is still to come plays to reach ours."""

        def chance(points: int) -> float:
            total = own + self.sign * points
            if any(rival > total for rival in done):
                return 0.0
            return prod(1 - self._reaches(total - rival, total - rival + 1) for rival in to_come)

        return chance

    def _reaches(self, aim: int, least: int) -> float:
        """The chance of at least `least`, in a turn that is played to get at least `aim`."""
        rank = bisect_left(self._scores, aim)
        if rank not in self._attempts:
            self._attempts[rank] = self.turn.spread(
                lambda points: (1 if self.sign * points >= aim else 0) + TIE_BREAK * self.sign * points
            )
        return sum(chance for points, chance in self._attempts[rank].items() if self.sign * points >= least)

    def in_race(self, to_go: int, rivals: Sequence[int], horizon: int) -> Chance:
        """To a target that is `to_go` away, against rivals who each have a turn before our next.

        Later turns are taken to be played for the average, and each player's last for the target.
        A player further away than `horizon` counts as that far.
        """
        finished = self._finishing(horizon)
        unbeaten = [prod(1 - within[min(rival, horizon)] for rival in rivals) for within in finished]

        def chance(points: int) -> float:
            left = min(to_go - points, horizon)
            if left <= 0:
                return 1.0
            return sum(
                (finished[turns][left] - finished[turns - 1][left]) * unbeaten[turns]
                for turns in range(1, len(finished))
            )

        return chance

    def _finishing(self, horizon: int) -> list[list[float]]:
        """By turns and distance, the chance of covering the distance within so many turns."""
        if not self._finished or len(self._finished[0]) <= horizon:
            most, spread = self._scores[-1], self.turn.spread(float)
            table = [[1.0] + [0.0] * horizon, [self._reaches(way, way) for way in range(horizon + 1)]]
            while len(table) <= _RACE_TURNS:
                before, row = [1.0] * most + table[-1], [0.0] * (horizon + 1)
                for points, chance in spread.items():
                    row = [
                        sum_ + chance * then for sum_, then in zip(row, before[most - points :], strict=False)
                    ]
                table.append(list(map(max, row, table[-1])))
            self._finished = table
        return self._finished
