"""A season: any span of evenings, added up."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from tui.model.evening import Evening
from tui.model.kitty import KittyEntry
from tui.model.seats import player_key
from tui.scoring.kinds import GameKind, kind_of
from tui.scoring.outcome import Outcome
from tui.scoring.standings import Figure, Figures, Standing, Standings


class Span(NamedTuple):
    """Both dates belong to it. `game` is an id, or a free sheet's title."""

    group: str | None = None
    first: date | None = None
    last: date | None = None
    game: str | None = None

    def includes(self, group: str, day: date) -> bool:
        in_group = self.group is None or player_key(group) == player_key(self.group)
        return in_group and (self.first or date.min) <= day <= (self.last or date.max)


class Season(NamedTuple):
    """`evenings` are those in which a game counted, the oldest first. Most wins lead, then fewest marks."""

    span: Span
    evenings: list[Evening]
    games: int
    kinds: list[GameKind]
    standings: list[Standing]

    @property
    def feats(self) -> list[tuple[GameKind, str]]:
        """The records that its games keep."""
        results = (each for standing in self.standings for each in standing.results.items())
        return list(dict.fromkeys((kind, name) for kind, each in results for name in each.feats))

    def over_time(self, standing: Standing, figure: Figure) -> list[int]:
        """The total after each evening."""
        figures = (standing.by_evening.get(each.id, Figures()) for each in self.evenings)
        return list(accumulate(getattr(each, figure) for each in figures))


class SeasonCounter:
    """Takes a season piece by piece, the oldest evening first. One game's season has no dues or fines."""

    def __init__(self, span: Span) -> None:
        self._span = span
        self._standings = Standings()
        self._evenings: list[Evening] = []
        self._games = 0

    def add_game(self, outcome: Outcome, evening: Evening) -> None:
        if outcome.counted and (self._span.game is None or kind_of(outcome.game).is_named(self._span.game)):
            self._standings.add_game(outcome, evening)
            self._games += 1
            if not self._evenings or self._evenings[-1] is not evening:
                self._evenings.append(evening)

    def add_dues(self, outcomes: Sequence[Outcome], evening: Evening) -> None:
        if self._span.game is None:
            self._standings.add_dues(outcomes, evening)

    def add_fines(self, entries: Iterable[KittyEntry]) -> None:
        if self._span.game is None:
            self._standings.add_fines(each for each in entries if self._span.includes(each.group, each.date))

    def season(self) -> Season:
        ranked = self._standings.ranked(lambda each: (not each.games, -each.wins, each.marks))
        return Season(self._span, self._evenings, self._games, list(self._standings.kinds.values()), ranked)
