"""Adds games, dues and fines up by player."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from tui.model.evening import Evening
from tui.model.kitty import KittyEntry
from tui.model.seats import Seat, player_key
from tui.scoring.kinds import Kind, kind_of
from tui.scoring.outcome import Outcome
from tui.text.words import Words

Figure = Literal["wins", "lasts", "marks", "points"]
PlayerKey = tuple[str, int]


@lru_cache(maxsize=1024)
def player_keys(seats: tuple[Seat, ...]) -> tuple[PlayerKey, ...]:
    """Seats of one name are numbered, so that two computers of a level are two players."""
    names = [player_key(seat.name) for seat in seats]
    return tuple((name, names[: at + 1].count(name)) for at, name in enumerate(names))


@dataclass
class Results:
    """One player's games of one kind. `scores` has only those that were played to their end for points."""

    lowest_wins: bool
    games: int = 0
    scores: list[int] = field(default_factory=list)

    @property
    def average(self) -> float | None:
        return sum(self.scores) / len(self.scores) if self.scores else None

    @property
    def best(self) -> int | None:
        return min(self.scores, default=None) if self.lowest_wins else max(self.scores, default=None)


@dataclass
class Figures:
    wins: int = 0
    lasts: int = 0
    marks: int = 0
    points: int = 0  # by each evening's own counting


@dataclass
class Standing:
    """One player's line. Money is in cents, and the computer pays none."""

    key: PlayerKey
    name: str
    level: str | None  # of the computer
    place: int = 1
    games: int = 0
    left: int = 0  # how many of those games they left before the end
    stakes: int = 0  # what their marks cost
    dues: int = 0
    fines: int = 0
    results: dict[Kind, Results] = field(default_factory=dict)
    by_evening: dict[int, Figures] = field(default_factory=dict)

    @property
    def evenings(self) -> int:
        return len(self.by_evening)

    @property
    def wins(self) -> int:
        return sum(each.wins for each in self.by_evening.values())

    @property
    def lasts(self) -> int:
        return sum(each.lasts for each in self.by_evening.values())

    @property
    def marks(self) -> int:
        return sum(each.marks for each in self.by_evening.values())

    @property
    def points(self) -> int:
        return sum(each.points for each in self.by_evening.values())

    @property
    def pays(self) -> int:
        return self.stakes + self.dues + self.fines

    def called(self, words: Words) -> str:
        """A second computer of one level has a number after its name."""
        if self.level is None:
            return words.shown(self.name)
        number = self.key[1] if self.key[1] > 1 else ""
        return f"{words('seat.computer')} {number}".strip() + f", {words(f'level.{self.level}')}"


class Standings:
    """A player is spelt as in most of their games."""

    def __init__(self) -> None:
        self._standings: dict[PlayerKey, Standing] = {}
        self._spellings: dict[PlayerKey, Counter[str]] = defaultdict(Counter)
        self.kinds: dict[tuple[str, str], Kind] = {}

    def _standing_of(self, seat: Seat, key: PlayerKey) -> Standing:
        self._spellings[key][seat.name] += 1
        if key not in self._standings:
            self._standings[key] = Standing(key, seat.name, seat.own_level)
        return self._standings[key]

    def add_game(self, outcome: Outcome, evening: Evening) -> None:
        if not outcome.counted:
            return
        game, points, winners, lasts = outcome.game, outcome.points, outcome.winners, outcome.lasts
        has_scores = not game.broken_off and any(game.scores) and len(game.scores) == len(outcome.places)
        kind = kind_of(game)
        kind = self.kinds.setdefault(kind.key, kind)
        for number, (seat, key) in enumerate(zip(game.seats, player_keys(game.seats), strict=True)):
            if seat.is_free and not (seat.invited and game.terms.kept):  # the keeper typed for the invited
                continue
            standing = self._standing_of(seat, key)
            if evening.id not in standing.by_evening:
                standing.by_evening[evening.id] = Figures()
            if kind not in standing.results:
                standing.results[kind] = Results(game.rules().lowest_wins)
            figures, results = standing.by_evening[evening.id], standing.results[kind]
            standing.games += 1
            results.games += 1
            figures.wins += number in winners
            figures.lasts += number in lasts
            figures.points += points[number]
            if evening.counting == "last" and points[number]:
                figures.marks += 1
                standing.stakes += game.stake if standing.level is None else 0
            if outcome.places and outcome.places[number] is None:
                standing.left += 1
            elif has_scores:
                results.scores.append(game.scores[number])

    def add_dues(self, outcomes: Sequence[Outcome], evening: Evening) -> None:
        """For each person who sat at one of the evening's games, even if that was never finished."""
        if not evening.dues:
            return
        games = [
            each.game for each in outcomes if each.game.counts and each.game.moves and each.game.seats[1:]
        ]
        attended = {
            key: seat
            for game in games
            for seat, key in zip(game.seats, player_keys(game.seats), strict=True)
            if seat.guest is not None
        }
        for key, seat in attended.items():
            self._standing_of(seat, key).dues += evening.dues

    def add_fines(self, entries: Iterable[KittyEntry]) -> None:
        for entry in entries:
            if entry.kind == "fine":
                seat = Seat(entry.name, user=entry.owner)
                self._standing_of(seat, (player_key(entry.name), 1)).fines += entry.amount

    def ranked(self, rank: Callable[[Standing], tuple[int, ...]]) -> list[Standing]:
        """The lowest rank comes first, and equals share a place."""
        for key, standing in self._standings.items():
            name = commonest_spelling(self._spellings[key])
            standing.name = f"{name} {key[1]}" if key[1] > 1 else name
        standings = sorted(self._standings.values(), key=lambda each: (rank(each), -each.wins, each.key))
        places: dict[tuple[int, ...], int] = {}
        for number, standing in enumerate(standings, 1):
            standing.place = places.setdefault(rank(standing), number)
        return standings


def commonest_spelling(spellings: Counter[str]) -> str:
    return max(spellings, key=lambda name: (spellings[name], name.istitle(), name))
