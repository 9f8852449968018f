"""How a tournament stands: the result of each pairing, and each player's points and place."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tui.model.game import StoredGame
from tui.model.tournament import Tournament, Verdict
from tui.scoring.pairing import Pairing, pairings

POINTS: Mapping[Verdict, tuple[float, float]] = {
    "1-0": (1, 0),
    "1/2-1/2": (0.5, 0.5),
    "0-1": (0, 1),
    "+/-": (1, 0),
    "-/+": (0, 1),
    "-/-": (0, 0),
}
FORFEITS: tuple[Verdict, ...] = ("-/+", "+/-", "-/-")  # of the first, of the second, and of both

Source = Literal["played", "ruled", "withdrawal"]


class Fixture(NamedTuple):
    """A pairing, its stored game if it has one, and its `verdict` once it is decided."""

    pairing: Pairing
    game: StoredGame | None
    verdict: Verdict | None = None
    source: Source | None = None

    def points_of(self, player: int) -> float:
        return POINTS[self.verdict][self.pairing.sides.index(player)] if self.verdict else 0

    def opponent_of(self, player: int) -> int:
        return self.pairing.second if player == self.pairing.first else self.pairing.first


class CrossTableLine(NamedTuple):
    """Players who are level in both figures share a `place`. `games` counts the decided ones."""

    player: int
    place: int
    games: int
    points: float
    sonneborn_berger: float


def _verdict_of(game: StoredGame) -> Verdict:
    """Whoever has left a sheet has no place, and loses."""
    first, second = (place or 3 for place in game.places)
    return "1/2-1/2" if first == second else "1-0" if first < second else "0-1"


def _fixture(tournament: Tournament, pairing: Pairing, game: StoredGame | None) -> Fixture:
    """A game that was stopped for a ruling is over, but does not count."""
    if verdict := tournament.verdicts.get(pairing.number):
        return Fixture(pairing, game, verdict, "ruled")
    if game and game.over and game.counts:
        return Fixture(pairing, game, _verdict_of(game), "played")
    gone = [side for side, player in enumerate(pairing.sides) if player in tournament.withdrawn]
    if gone:
        return Fixture(pairing, game, FORFEITS[gone[0] if len(gone) == 1 else 2], "withdrawal")
    return Fixture(pairing, game)


class CrossTable:
    """A win is a point and a draw half. A bye is nothing, and whoever withdraws forfeits what is left.

    The Sonneborn-Berger score adds up the points of each opponent, times what was scored against them.
    `lines` has the best first. `games` are the tournament's, by their uids.
    """

    def __init__(self, tournament: Tournament, games: Mapping[str, StoredGame]) -> None:
        self.tournament = tournament
        players = range(len(tournament.players))
        self.fixtures = [
            _fixture(tournament, pairing, games.get(tournament.game_uid(pairing.number)))
            for pairing in (pairings(len(players), tournament.cycles) if tournament.begun else ())
        ]
        self._own = own = [
            [each for each in self.fixtures if player in each.pairing.sides] for player in players
        ]
        points = [sum(each.points_of(player) for each in own[player]) for player in players]
        merits = [
            (points[player], sum(each.points_of(player) * points[each.opponent_of(player)] for each in its))
            for player, its in enumerate(own)
        ]
        lines = (
            CrossTableLine(
                player,
                1 + sum(other > merits[player] for other in merits),
                sum(each.verdict is not None for each in own[player]),
                *merits[player],
            )
            for player in players
        )
        self.lines = sorted(lines, key=lambda line: line.place)

    @property
    def rounds(self) -> int:
        return self.fixtures[-1].pairing.round if self.fixtures else 0

    @property
    def round(self) -> int | None:
        """The first that has an undecided game."""
        return next((each.pairing.round for each in self.fixtures if each.verdict is None), None)

    @property
    def is_over(self) -> bool:
        return self.tournament.begun and self.round is None

    @property
    def winners(self) -> list[int]:
        return [line.player for line in self.lines if line.place == 1 and line.points and self.is_over]

    def between(self, player: int, opponent: int) -> list[Fixture]:
        return [each for each in self._own[player] if each.opponent_of(player) == opponent]

    def has_games_left(self, player: int) -> bool:
        return any(each.verdict is None for each in self._own[player])
