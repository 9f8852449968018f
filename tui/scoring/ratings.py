"""Ratings at one game, by the Plackett-Luce model of openskill, and one person's record against another."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from rules.computer.ladder import EVEN
from tui.model.game import StoredGame
from tui.model.seats import Seat, player_key
from tui.scoring.outcome import Outcome
from tui.scoring.standings import commonest_spelling, player_called
from tui.text.words import Words

START = 1500
SURE_AFTER = 10  # games
_POINTS = 40  # to one unit of the model's, which makes the numbers look like those of chess
_MODEL = PlackettLuce()
_NEW = _MODEL.rating()
_CORRECTIONS = {"undo", "reopened"}  # with real dice these only mend what was typed


def is_rated(game: StoredGame) -> bool:
    """For a game that counts."""
    terms = game.terms
    may_have_aids = game.trail or game.position is not None  # most have none, and reading them is slow
    if may_have_aids and game.aids - (set() if terms.dice == "program" else _CORRECTIONS):
        return False
    if EVEN in [seat.level for seat in game.seats]:  # its strength changes from game to game
        return False
    if not terms.shared:
        return True
    # In a room everybody plays for themselves, or one guest could type results for others.
    people = [seat for seat in game.seats if seat.is_person]
    in_own_seats = all(seat.user and player_key(seat.name) == player_key(seat.user) for seat in people)
    have_one_each = len({seat.user for seat in people}) == len(people)
    return (terms.rated or not terms.private) and in_own_seats and have_one_each


@dataclass(eq=False)
class Rating:
    level: str | None  # of the computer
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return commonest_spelling(self.spellings)

    @property
    def games(self) -> int:
        return self.spellings.total()

    @property
    def rating(self) -> int:
        return round(START + _POINTS * (self.skill.mu - _NEW.mu))

    @property
    def is_uncertain(self) -> bool:
        return self.games < SURE_AFTER

    def called(self, words: Words) -> str:
        return player_called(self.name, self.level, words)

    def shown(self) -> str:
        return f"{self.rating}{'?' if self.is_uncertain else ' '}"


class _Teams(list[list[PlackettLuceRating]]):
    """The model deep-copies its input, which takes most of its time. We never need the old ratings again."""

    def __deepcopy__(self, memo: object) -> list[list[PlackettLuceRating]]:
        return list(self)


class RatingCounter:
    """Takes the games of one kind in the order in which they began."""

    def __init__(self) -> None:
        self._ratings: dict[str, Rating] = {}  # by the player's key
        self._by_name: dict[str, Rating] = {}  # the same, by each spelling

    def add(self, outcome: Outcome) -> None:
        """Whoever left has no place, and is not rated. Of two computers of one level, only the first is."""
        if not (outcome.counted and outcome.places and is_rated(outcome.game)):
            return
        placed: dict[Rating, tuple[str, float]] = {}
        for seat, place in zip(outcome.game.seats, outcome.places, strict=True):
            if place:
                placed.setdefault(self._by_name.get(seat.name) or self._find(seat), (seat.name, place))
        if len(placed) < 2:
            return
        places = [place for _, place in placed.values()]
        teams = _MODEL.rate(_Teams([[each.skill] for each in placed]), ranks=places)
        for (each, (name, _)), (skill,) in zip(placed.items(), teams, strict=True):
            each.skill = skill
            each.spellings[name] += 1

    def _find(self, seat: Seat) -> Rating:
        self._by_name[seat.name] = self._ratings.setdefault(player_key(seat.name), Rating(seat.own_level))
        return self._by_name[seat.name]

    def ranked(self) -> list[Rating]:
        rated = [each for each in self._ratings.values() if each.games]
        return sorted(rated, key=lambda each: (-each.rating, -each.games, each.name))


class HeadToHead(NamedTuple):
    """How often one guest finished ahead of another, level with them, and behind them."""

    ahead: int
    level: int
    behind: int


def head_to_head(outcomes: Iterable[Outcome], user: str, other: str) -> HeadToHead:
    """Over all games that count, rated or not, in which each of the two had one seat."""
    counts = Counter[str]()
    for outcome in outcomes:
        users = [seat.user for seat in outcome.game.seats]
        if outcome.counted and outcome.places and users.count(user) == users.count(other) == 1:
            own, theirs = outcome.places[users.index(user)], outcome.places[users.index(other)]
            if own and theirs:
                counts["ahead" if own < theirs else "level" if own == theirs else "behind"] += 1
    return HeadToHead(*(counts[name] for name in HeadToHead._fields))
