"""What games count for in an evening or a season: places after any Stechen, marks, points and money."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate
from typing import Literal, NamedTuple

from tui.store.evenings import Counting, Evening
from tui.store.records import called, is_contest
from tui.store.seats import Seat, player_key
from tui.store.stored_game import StoredGame
from tui.text.lookup import bare
from tui.text.words import Words

Figure = Literal["wins", "lasts", "marks", "points"]
PlayerKey = tuple[str, int]


class Tie(NamedTuple):
    place: Literal["first", "last"]
    seats: tuple[int, ...]


class Kind(NamedTuple):
    """A game of the box, or one of the free sheet's by its title."""

    game: str
    title: str = ""

    def called(self, words: Words) -> str:
        return words.title(self.game, {"title": self.title})

    def is_named(self, name: str) -> bool:
        return name == self.game or (bool(self.title) and _title_key(name) == _title_key(self.title))


def _title_key(title: str) -> str:
    return bare(title) or title


def kind_of(game: StoredGame) -> Kind:
    return Kind(game.game, game.options.get("title", ""))


def player_keys(game: StoredGame) -> list[PlayerKey]:
    """Seats of one name are numbered, so that two computers of a level are two players."""
    names = [player_key(seat.name) for seat in game.seats]
    return [(name, names[: at + 1].count(name)) for at, name in enumerate(names)]


class Outcome:
    """A game as its evening counts it. A seat that has left has no place, and neither wins nor loses."""

    def __init__(self, game: StoredGame, stechen: Sequence[StoredGame], counting: Counting) -> None:
        self.game = game
        self.stechen = list(stechen)
        self.counting = counting
        self.counted = is_contest(game)
        self.places = list(game.places)
        self.winners, self.losers = list(game.winners), list(game.losers)
        for each in stechen:
            self._settle(each)

    def _at(self, place: int | None) -> list[int]:
        return [seat for seat, own in enumerate(self.places) if own is not None and own == place]

    def _settle(self, stechen: StoredGame) -> None:
        """One that is unfinished, or whose tie a correction has undone, settles nothing."""
        tied = list(stechen.tied)
        place = next((place for place in self.places if place and self._at(place) == tied), None)
        if place is None or not stechen.counts or len(stechen.places) < len(tied):
            return
        ranks = [own or len(stechen.places) + 1 for own in stechen.places[: len(tied)]]
        if len(set(ranks)) == 1:
            return
        for seat, rank in zip(tied, ranks, strict=True):
            self.places[seat] = place + sum(other < rank for other in ranks)
        if place == 1 and (self.winners or not self.losers or self.losers == tied):
            self.winners = self._at(1)
        spared = {seat for seat, rank in zip(tied, ranks, strict=True) if rank < max(ranks)}
        self.losers = [seat for seat in self.losers if seat not in spared]

    @property
    def _last_place(self) -> int:
        return max(filter(None, self.places), default=1)

    @property
    def lasts(self) -> list[int]:
        """Where all tie, nobody is last."""
        return self._at(self._last_place) if self._last_place > 1 else []

    @property
    def points(self) -> list[int]:
        """What it gives each seat; where the last pays, these are marks."""
        seats = range(len(self.game.seats))
        if not self.counted:
            return [0 for _ in seats]
        if self.counting == "places" and self.places:
            placed = list(filter(None, self.places))
            return [sum(other > own for other in placed) if own else 0 for own in self.places]
        given = (self.losers or self.lasts) if self.counting == "last" else self.winners
        return [int(seat in given) for seat in seats]

    @property
    def ties(self) -> list[Tie]:
        """Those that a Stechen could still settle."""
        if not (self.counted and self.game.rules().has_sheet):
            return []
        # Where a game names only its loser, the others have not tied for anything.
        first = self._at(1) if self.winners or not self.lasts else []
        ties = (Tie("first", tuple(first)), Tie("last", tuple(self.lasts)))
        return [tie for tie in ties if len(tie.seats) > 1]


def outcomes_of(games: Iterable[StoredGame], counting: Counting) -> list[Outcome]:
    """In the order of their start. A Stechen is no game of its own."""
    settling: dict[int | None, list[StoredGame]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.started):
        settling[game.settles].append(game)
    return [Outcome(game, settling.get(game.id, ()), counting) for game in settling[None]]


@dataclass
class Results:
    """One player's scores at one kind of game."""

    lowest_wins: bool
    best: int
    total: int = 0
    games: int = 0

    @property
    def average(self) -> float:
        return self.total / self.games

    def add(self, score: int) -> None:
        self.best = min(self.best, score) if self.lowest_wins else max(self.best, score)
        self.total += score
        self.games += 1


@dataclass
class Standing:
    """`points` is the figure of each evening's counting, and `pays` is in cents."""

    key: PlayerKey
    name: str
    level: str | None
    place: int = 1
    games: int = 0
    left: int = 0  # of those games
    wins: int = 0
    lasts: int = 0
    marks: int = 0
    points: int = 0
    pays: int = 0
    results: dict[Kind, Results] = field(default_factory=dict)
    by_evening: dict[int, Counter[Figure]] = field(default_factory=dict)

    @property
    def evenings(self) -> int:
        return len(self.by_evening)

    def called(self, words: Words) -> str:
        return called(self.name, self.level, words)


class Standings:
    """Adds games up by player, who is spelt as in most of them."""

    def __init__(self) -> None:
        self._standings: dict[PlayerKey, Standing] = {}
        self._spellings: dict[PlayerKey, Counter[str]] = defaultdict(Counter)
        self.kinds: dict[tuple[str, str], Kind] = {}

    def add(self, outcome: Outcome, evening: Evening, *, whole: bool = True) -> None:
        """Only the scores of a `whole` game are results, and only of those who stayed to its end."""
        if not outcome.counted:
            return
        game, points, lasts = outcome.game, outcome.points, outcome.lasts
        scored = whole and any(game.scores) and len(game.scores) == len(outcome.places)
        kind = kind_of(game)
        kind = self.kinds.setdefault((kind.game, _title_key(kind.title)), kind)
        for number, (seat, key) in enumerate(zip(game.seats, player_keys(game), strict=True)):
            if seat.is_free:
                continue
            self._spellings[key][f"{seat.name} {key[1]}" if key[1] > 1 else seat.name] += 1
            if key not in self._standings:
                self._standings[key] = Standing(key, seat.name, None if seat.user is not None else seat.level)
            standing, won, last = self._standings[key], number in outcome.winners, number in lasts
            marks = points[number] if evening.counting == "last" else 0
            standing.games += 1
            standing.left += outcome.places[number : number + 1] == [None]
            standing.wins += won
            standing.lasts += last
            standing.marks += marks
            standing.points += points[number]
            standing.pays += marks * evening.stake
            figures = standing.by_evening.setdefault(evening.id, Counter())
            figures.update(wins=int(won), lasts=int(last), marks=marks, points=points[number])
            if scored and outcome.places[number] is not None:
                if kind not in standing.results:
                    standing.results[kind] = Results(game.rules().lowest_wins, game.scores[number])
                standing.results[kind].add(game.scores[number])

    def ranked(self, rank: Callable[[Standing], tuple[int, ...]]) -> list[Standing]:
        """The lowest rank first, and equals share a place."""
        for key, standing in self._standings.items():
            spellings = self._spellings[key].items()
            standing.name = max(spellings, key=lambda each: (each[1], each[0].istitle()))[0]
        standings = sorted(
            self._standings.values(), key=lambda each: (rank(each), -each.wins, player_key(each.name))
        )
        places: dict[tuple[int, ...], int] = {}
        for number, standing in enumerate(standings, 1):
            standing.place = places.setdefault(rank(standing), number)
        return standings


class Report:
    """An evening, with its games and standings."""

    def __init__(self, evening: Evening, games: Iterable[StoredGame]) -> None:
        self.evening = evening
        self.games = outcomes_of(games, evening.counting)
        standings, sign = Standings(), 1 if evening.counting == "last" else -1
        for outcome in self.games:
            standings.add(outcome, evening)
        # Who saw no game to its end has no marks, and must not win the evening by that.
        self.standings = standings.ranked(lambda each: (each.left == each.games, sign * each.points))

    @property
    def counted(self) -> int:
        return sum(outcome.counted for outcome in self.games)

    @property
    def pot(self) -> int:
        return sum(standing.pays for standing in self.standings)

    @property
    def seats(self) -> list[Seat]:
        """All who sat at any of its games, in the order in which they came."""
        seats: dict[str, Seat] = {}
        for outcome in self.games:
            for seat in outcome.game.seats:
                if not seat.is_free:
                    seats.setdefault(player_key(seat.name), seat)
        return list(seats.values())

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def outcome(self, id: int | None) -> Outcome | None:
        """Of that game, or of the game that it settles."""
        return next(
            (each for each in self.games if id in [game.id for game in (each.game, *each.stechen)]), None
        )


class Span(NamedTuple):
    """Both dates belong to it. `game` is an id, or a free sheet's title."""

    group: str | None = None
    first: date | None = None
    last: date | None = None
    game: str | None = None


class Season(NamedTuple):
    """`evenings` are those in which a game counted, the oldest first. Most wins lead, then fewest marks."""

    span: Span
    evenings: list[Evening]
    games: int
    kinds: list[Kind]
    standings: list[Standing]

    def over_time(self, standing: Standing, figure: Figure) -> list[int]:
        """The total after each evening."""
        figures = standing.by_evening
        return list(
            accumulate(figures[each.id][figure] if each.id in figures else 0 for each in self.evenings)
        )
