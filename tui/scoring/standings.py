"""Adds games, dues and fines up by player."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from typing import Literal

from tui.model.evening import Evening
from tui.model.kitty import KittyEntry
from tui.model.seats import Seat, player_key
from tui.scoring.kinds import GameKind, kind_of
from tui.scoring.outcome import Outcome
from tui.text.words import Words

Figure = Literal["wins", "lasts", "marks", "points"]
PlayerKey = tuple[str, int]
MONEY = ("dues", "fines", "pays")  # the figures of a `Standing` that are in cents


@lru_cache(maxsize=1024)
def player_keys(seats: tuple[Seat, ...]) -> tuple[PlayerKey, ...]:
    """Seats of one name are numbered, so that two computers of a level are two players."""
    names = [player_key(seat.name) for seat in seats]
    return tuple([(name, names[: at + 1].count(name)) for at, name in enumerate(names)])


@dataclass(slots=True)
class Results:
    """One player's games of one kind. `scores` has only those that were played to their end for points."""

    lowest_wins: bool
    games: int = 0
    scores: list[int] = field(default_factory=list)
    feats: dict[str, int] = field(default_factory=dict)  # see `Game.feats`

    def add_feat(self, name: str, count: int) -> None:
        before = self.feats.get(name, 0)
        self.feats[name] = max(before, count) if name.startswith("best-") else before + count

    @property
    def average(self) -> float | None:
        return sum(self.scores) / len(self.scores) if self.scores else None

    @property
    def best(self) -> int | None:
        return min(self.scores, default=None) if self.lowest_wins else max(self.scores, default=None)


@dataclass(slots=True)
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
    left: int = 0  # how many of their games they left before the end
    stakes: int = 0  # what their marks cost
    dues: int = 0
    fines: int = 0
    results: dict[GameKind, Results] = field(default_factory=dict)
    by_evening: dict[int, Figures] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return sum(each.games for each in self.results.values())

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

    def feat(self, kind: GameKind, name: str) -> int | None:
        """None for somebody who has not played that game."""
        return self.results[kind].feats.get(name) if kind in self.results else None

    def called(self, words: Words) -> str:
        return player_called(self.name, self.level, words, number=self.key[1])


def player_called(name: str, level: str | None, words: Words, *, number: int = 1) -> str:
    """A second computer of one level has its `number` after its name."""
    if level is None:
        return words.shown(name)
    return f"{words('seat.computer')}{f' {number}' if number > 1 else ''}, {words(f'level.{level}')}"


@dataclass(slots=True)
class _LineUp:
    """The players in the seats of some games; None for a seat that nobody took."""

    standings: list[Standing | None]
    games: int = 0


def takes_part(seat: Seat, *, kept: bool) -> bool:
    """The keeper of a `kept` game types for a guest who is invited and has not come."""
    return seat.user is not None or not seat.is_free or (kept and seat.invited is not None)


class Standings:
    """A player is spelt as in most of their games."""

    def __init__(self) -> None:
        self._standings: dict[PlayerKey, Standing] = {}
        self._line_ups: dict[tuple[tuple[Seat, ...], bool], _LineUp] = {}
        self._by_seat: dict[Seat, Standing] = {}
        self.kinds: dict[tuple[str, str], GameKind] = {}

    def _standing_of(self, seat: Seat, key: PlayerKey) -> Standing:
        if key not in self._standings:
            self._standings[key] = Standing(key, seat.name, seat.own_level)
        return self._standings[key]

    def _line_up(self, seats: tuple[Seat, ...], *, kept: bool) -> _LineUp:
        if (line_up := self._line_ups.get((seats, kept))) is None:
            standings = list(map(self._by_seat.get, seats))
            # Most line-ups are only a new order of people who have played before.
            if not all(standings) or len(set(map(id, standings))) < len(seats):
                standings = [
                    self._standing_of(seat, key) if takes_part(seat, kept=kept) else None
                    for seat, key in zip(seats, player_keys(seats), strict=True)
                ]
                for seat, each in zip(seats, standings, strict=True):
                    if each and each.key[1] == 1 and not seat.is_free:
                        self._by_seat[seat] = each
            line_up = self._line_ups[seats, kept] = _LineUp(standings)
        return line_up

    def add_game(self, outcome: Outcome, evening: Evening) -> None:
        if not outcome.counted:
            return
        game, seat_results, id = outcome.game, outcome.seat_results, evening.id
        has_scores = not game.broken_off and any(game.scores) and len(game.scores) == len(outcome.places)
        scores: Iterable[int | None] = game.scores if has_scores else repeat(None)
        kind = kind_of(game)
        kind = self.kinds.setdefault(kind.key, kind)
        line_up = self._line_up(game.seats, kept=game.terms.kept)
        line_up.games += 1
        for standing, (won, last, points, left), score in zip(
            line_up.standings, seat_results, scores, strict=False
        ):
            if standing is None:
                continue
            figures = standing.by_evening.get(id) or standing.by_evening.setdefault(id, Figures())
            results = standing.results.get(kind) or standing.results.setdefault(
                kind, Results(game.rules().lowest_wins)
            )
            results.games += 1
            if won or last or points:
                figures.wins += won
                figures.lasts += last
                figures.points += points
                if points and evening.counting == "last":
                    figures.marks += 1
                    standing.stakes += game.stake if standing.level is None else 0
            if left:
                standing.left += 1
            elif score is not None:
                results.scores.append(score)
        for name, counts in game.feats.items():
            for standing, count in zip(line_up.standings, counts, strict=False):
                if standing:
                    standing.results[kind].add_feat(name, count)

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
        spellings: dict[PlayerKey, Counter[str]] = defaultdict(Counter)
        for (seats, _), line_up in self._line_ups.items():
            for seat, sitting in zip(seats, line_up.standings, strict=True):
                if sitting:
                    spellings[sitting.key][seat.name] += line_up.games
        for key, counts in spellings.items():
            standing, name = self._standings[key], commonest_spelling(counts)
            standing.name = f"{name} {key[1]}" if key[1] > 1 else name
        standings = sorted(self._standings.values(), key=lambda each: (rank(each), -each.wins, each.key))
        places: dict[tuple[int, ...], int] = {}
        for number, standing in enumerate(standings, 1):
            standing.place = places.setdefault(rank(standing), number)
        return standings


def commonest_spelling(spellings: Counter[str]) -> str:
    return max(spellings, key=lambda name: (spellings[name], name.istitle(), name))


def money_figures(standings: Sequence[Standing]) -> list[str]:
    """Those that anybody has."""
    return [name for name in MONEY if any(getattr(standing, name) for standing in standings)]
