"""What one game counts for, once any Stechen has settled its ties."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Literal, NamedTuple

from tui.model.evening import Counting
from tui.model.game import StoredGame


class Tie(NamedTuple):
    place: Literal["first", "last"]
    seats: tuple[int, ...]


class SeatResult(NamedTuple):
    """What a game is for one seat."""

    won: bool
    last: bool
    points: int
    left: bool


_order_of_start = attrgetter("started")
_MOST_SEAT_RESULTS = 10_000
_seat_results: dict[object, list[SeatResult]] = {}  # a cache, by all that they follow from


class Outcome:
    """Every figure of wins, losses and marks comes from here.

    A seat that has left has no place, and neither wins nor loses.
    """

    def __init__(
        self, game: StoredGame, stechen: Sequence[StoredGame] = (), counting: Counting = "wins"
    ) -> None:
        self.game = game
        self.stechen = sorted(stechen, key=_order_of_start) if stechen else []
        self.counting = counting
        self.counted = game.over and game.counts and len(game.seats) > 1 and game.settles is None
        self.places = list(game.places)
        self._named_losers = game.losers
        for each in self.stechen:
            self._apply_stechen(each)

    def _at(self, place: int | None) -> list[int]:
        return [seat for seat, own in enumerate(self.places) if own is not None and own == place]

    def _apply_stechen(self, stechen: StoredGame) -> None:
        """One that is unfinished, or whose tie a correction has undone, changes nothing."""
        tied = list(stechen.tied)
        place = next((place for place in self.places if place and self._at(place) == tied), None)
        if place is None or not stechen.counts or len(stechen.places) < len(tied):
            return
        ranks = [own or len(stechen.places) + 1 for own in stechen.places[: len(tied)]]
        for seat, rank in zip(tied, ranks, strict=True):
            self.places[seat] = place + sum(other < rank for other in ranks)
        spared = {seat for seat, rank in zip(tied, ranks, strict=True) if rank < max(ranks)}
        self._named_losers = [seat for seat in self._named_losers if seat not in spared]

    @property
    def winners(self) -> list[int]:
        """Those in first place. A draw, in which nobody is named and nobody is behind, has none."""
        return self._at(1) if self.game.winners or self.lasts else []

    @property
    def lasts(self) -> list[int]:
        """Where all tie, nobody is last."""
        last_place = max(filter(None, self.places), default=1)
        return self._at(last_place) if last_place > 1 else []

    @property
    def payers(self) -> list[int]:
        """Who gets a mark where the last pays: the losers that the game names, or else the last."""
        return self._named_losers or self.lasts

    @property
    def losers(self) -> list[int]:
        """The losers that the game names, or else all who are behind the winners."""
        return self._named_losers or [seat for seat, place in enumerate(self.places) if place and place > 1]

    @property
    def points(self) -> list[int]:
        """What it gives each seat by the evening's counting. Where the last pays, these are marks."""
        seats = range(len(self.game.seats))
        if not self.counted:
            return [0 for _ in seats]
        if self.counting == "places" and self.places:
            placed = list(filter(None, self.places))
            return [sum(other > own for other in placed) if own else 0 for own in self.places]
        given = self.payers if self.counting == "last" else self.winners
        return [int(seat in given) for seat in seats]

    @property
    def seat_results(self) -> list[SeatResult]:
        """For a game that is counted. A season has thousands of games, and few different results."""
        seats, places = len(self.game.seats), self.places
        key = (self.counting, seats, not self.game.winners, tuple(places), *self._named_losers)
        if key not in _seat_results:
            if len(_seat_results) == _MOST_SEAT_RESULTS:
                _seat_results.clear()
            winners, lasts = self.winners, self.lasts
            _seat_results[key] = [
                SeatResult(seat in winners, seat in lasts, points, places[seat : seat + 1] == [None])
                for seat, points in enumerate(self.points)
            ]
        return _seat_results[key]

    @property
    def ties(self) -> list[Tie]:
        """Those that a Stechen could still settle."""
        if not (self.counted and self.game.rules().has_sheet):
            return []
        # Where a game names only its loser, the others have not played for first place.
        only_loser = self.game.rules().has_only_loser or (
            bool(self.game.losers) and not self.game.winners and len(self.game.losers) < len(self.places)
        )
        ties = (Tie("first", () if only_loser else tuple(self._at(1))), Tie("last", tuple(self.lasts)))
        return [tie for tie in ties if len(tie.seats) > 1]


def outcomes_of(games: Iterable[StoredGame], counting: Counting = "wins") -> list[Outcome]:
    """In the order of their start. A Stechen is no game of its own."""
    settling: dict[int | None, list[StoredGame]] = defaultdict(list)
    for game in sorted(games, key=_order_of_start):
        settling[game.settles].append(game)
    return [Outcome(game, settling.get(game.id, ()), counting) for game in settling[None]]
