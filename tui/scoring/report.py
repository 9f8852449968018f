"""The reckoning of one evening."""

from collections.abc import Iterable, Sequence

from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.model.kitty import KittyEntry
from tui.model.seats import Seat, player_key
from tui.scoring.outcome import Outcome, outcomes_of
from tui.scoring.standings import Standing, Standings, takes_part


class Report:
    """An evening with its games, its fines and its standings."""

    def __init__(
        self, evening: Evening, games: Iterable[StoredGame], fines: Sequence[KittyEntry] = ()
    ) -> None:
        self.evening = evening
        self.games = outcomes_of(games, evening.counting)
        self.fines = fines
        self.counted = sum(outcome.counted for outcome in self.games)
        standings, sign = Standings(), 1 if evening.counting == "last" else -1
        for outcome in self.games:
            standings.add_game(outcome, evening)
        standings.add_dues(self.games, evening)
        standings.add_fines(fines)
        self.standings = standings.ranked(lambda each: (not self._may_win(each), sign * each.points))

    def _may_win(self, standing: Standing) -> bool:
        """Who plays little gets few marks, and must not win the evening by that."""
        played = standing.games - standing.left
        return played > 0 and 2 * played >= self.counted

    @property
    def winners(self) -> list[Standing]:
        """Nobody, where all are level."""
        first = [each for each in self.standings if each.place == 1 and self._may_win(each)]
        return first if len(first) < sum(each.games > 0 for each in self.standings) else []

    @property
    def pot(self) -> int:
        return sum(standing.pays for standing in self.standings)

    @property
    def seats(self) -> list[Seat]:
        """All who sat at any of its games, in the order in which they came."""
        seats: dict[str, Seat] = {}
        for outcome in self.games:
            for seat in outcome.game.seats:
                if takes_part(seat, kept=outcome.game.terms.kept):
                    seats.setdefault(player_key(seat.name), seat)
        return list(seats.values())

    @property
    def players(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def standing(self, name: str) -> Standing | None:
        return next((each for each in self.standings if each.key == (player_key(name), 1)), None)

    def outcome(self, id: int | None) -> Outcome | None:
        """Of that game, or of the game that it settles."""
        return next(
            (each for each in self.games if id in [game.id for game in (each.game, *each.stechen)]), None
        )
