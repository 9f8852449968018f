"""A stored game without its moves."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules import Match, catalogue
from rules.game import AnyGame
from tui.model.seats import Seat, Terms
from tui.model.trail import Aid, Trail

LATEST_TIME = 2**35  # about the year 3000, beyond which no system can tell the date
DAY = 24 * 60 * 60


class StoredGame(NamedTuple):
    """Times are in seconds since 1970, and the game's date is that of `started`."""

    id: int  # its number in this file; negative while it waits to be saved
    uid: str
    game: str
    seats: tuple[Seat, ...]  # with today's names
    options: dict[str, str]
    seed: int | None
    position: str | None
    terms: Terms
    moves: int
    over: bool
    broken_off: bool  # it ended by giving up, leaving or agreement, so its scores are partial
    winners: list[int]
    losers: list[int]
    scores: list[int]
    places: Sequence[int | None]
    feats: Mapping[str, Sequence[int]]  # the game's own records, by seat, once it is over
    joined: int  # how many of the last seats came in mid-game
    turn: int | None
    trail: str  # the text of a `Trail`
    clocks: str  # the text of its `Readings`
    is_rematch: bool
    settles: int | None  # for a Stechen: the game whose tie it settles, and the `tied` seats of that game
    tied: Sequence[int]
    evening: int | None  # None while it waits to be saved
    counts: bool
    stake: int  # cents a mark, as the evening had it when the game began
    started: float
    changed: float

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def owners(self) -> set[str]:
        """The users among whose games it is."""
        return owners_of(self.seats, self.terms)

    @property
    def invited(self) -> set[str]:
        return set() if self.over else invited_to(self.seats)

    @property
    def deadline(self) -> float | None:
        """In a slow game between guests: when the computer may take the seat of whoever is to move."""
        if self.over or not self.terms.days or self.turn is None:
            return None
        seat, guests = self.seats[self.turn], {seat.guest for seat in self.seats} - {None}
        is_awaited = seat.is_person and seat.guest is not None and len(guests) > 1
        return self.changed + self.terms.days * DAY if is_awaited else None

    @property
    def aids(self) -> set[Aid]:
        """Empty for a game that its players played alone, from the start and in one go."""
        return Trail(self.trail).aids(self.position)

    def set_up(self) -> Match:
        """The match before its first move. Raises SetupError."""
        starters = self.players[: len(self.seats) - self.joined]
        options = catalogue[self.game].as_recorded(self.options)
        match = Match(self.game, starters, options, self.seed, self.position)
        match.uid = self.uid
        return match

    def rules(self) -> AnyGame:
        return _rules(self.game, len(self.seats), *self.options.items())


def owners_of(seats: Sequence[Seat], terms: Terms) -> set[str]:
    return {terms.owner, *(seat.user for seat in seats if seat.user is not None)}


def invited_to(seats: Sequence[Seat]) -> set[str]:
    return {seat.invited for seat in seats if seat.invited}


@lru_cache(maxsize=256)
def _rules(game: str, seats: int, *options: tuple[str, str]) -> AnyGame:
    return catalogue[game].build(seats, dict(options))
