"""What the rest of a game has shown about a move, between two sides and without chance."""

from collections.abc import Sequence
from typing import Any

from rules.computer.review.appraisal import Appraisal, Chances, between_two
from rules.game import AnyGame

_NOTICEABLE = 0.015  # a move that lowers the chance by less is never marked
_FADING = 0.01  # for each move in between: a good position long afterwards says little about this move


class Hindsight:
    """Steps back from the last move to the first.

    `_after` is the worth of the position after the move at hand. `_reached` is, for each seat, the best
    chance that it comes to from there before its rival makes a mistake, less `_FADING`.
    """

    def __init__(self, game: AnyGame, limits: Sequence[float]) -> None:
        self._game = game
        self._inaccuracy, self._mistake, _ = limits
        self._after: Chances = ()
        self._reached: Chances = ()

    def surprise(self, seat: int, found: Appraisal) -> float:
        """How much worse the move has turned out than the search thinks."""
        return max(0.0, found.chances[seat] - self._after[seat]) if self._after else 0.0

    def judged(self, seat: int, move: Any, found: Appraisal) -> Appraisal:
        """The search's appraisal, corrected by the game.

        The game can clear a move, but not convict it: the move that looks better may have the same flaw.
        """
        if found.exact:
            return found
        chances = self._after or found.chances
        cost = found.before - max(found.chances[seat], chances[seat])
        least = found.least_cost if cost >= _NOTICEABLE else 0.0
        is_borne_out = bool(self._reached) and found.before - self._reached[seat] < _NOTICEABLE
        if is_borne_out and least >= self._mistake and found.harm:  # it got there, but gave a piece away
            before = chances[seat] + min(cost, (self._inaccuracy + self._mistake) / 2)
            return found._replace(before=before, chances=chances, least_cost=self._inaccuracy)
        if not is_borne_out and max(cost, least) >= self._inaccuracy:
            return found._replace(before=self._worth(seat, found), chances=chances, least_cost=least)
        best = move if cost <= -_NOTICEABLE else found.best
        return found._replace(before=chances[seat], chances=chances, best=best, least_cost=0.0)

    def _worth(self, seat: int, found: Appraisal) -> float:
        """Of the position before the move. Half of a surprise is taken to have lain in it already."""
        after = (self._after or found.chances)[seat]
        return max(after, found.before - self.surprise(seat, found) / 2)

    def step_back(self, seat: int, found: Appraisal, judged: Appraisal, *, is_forced: bool) -> None:
        cost = judged.cost(seat)
        is_known = is_forced or found.exact or cost >= self._inaccuracy
        worth = judged.before if is_known else self._worth(seat, found)
        self._after = between_two(self._game, seat, worth)
        rivals = between_two(self._game, seat, 0.0)
        lost = 1.0 if cost >= self._mistake else cost  # what the rival was given, it has not earned
        self._reached = [
            max(now, later - lost * is_rival - _FADING)
            for now, later, is_rival in zip(self._after, self._reached or judged.chances, rivals, strict=True)
        ]
