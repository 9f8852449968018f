"""The wins so far among the people at a table, for a rematch."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rules.notes import RefusalError
from tui.model.game import StoredGame
from tui.model.seats import Seat
from tui.scoring.kinds import kind_of
from tui.scoring.outcome import Outcome
from tui.scoring.series import rivals_of, wins_by_seat
from tui.store.database import Database
from tui.store.games import finished_among, stechen_by_game, stechen_of


class RunningScore:
    """The earlier games are read once. `unsaved` gives the games that are not in the file yet."""

    def __init__(self, database: Database, unsaved: Callable[[], Sequence[StoredGame]]) -> None:
        self._database = database
        self._unsaved = unsaved
        self._earlier: tuple[Sequence[Seat], list[int]] | None = None

    def wins(self, game: StoredGame, *, is_over: bool) -> list[int]:
        """For each seat, with this game once it is over. Empty where there is no running score."""
        with suppress(RefusalError):  # the disk does not answer
            if self._earlier is None or self._earlier[0] != game.seats:
                self._earlier = game.seats, wins_by_seat(game.seats, self._earlier_outcomes(game))
            outcome = Outcome(game, stechen_of(self._database, game.id) if is_over else ())
            won = outcome.winners if is_over and outcome.counted else []
            return [wins + (seat in won) for seat, wins in enumerate(self._earlier[1])]
        return []

    def _earlier_outcomes(self, game: StoredGame) -> list[Outcome]:
        owner, rivals = game.terms.owner, set(rivals_of(game.seats))
        stored = finished_among(
            self._database, owner, game.game, lambda seats: set(rivals_of(seats)) == rivals
        )
        games = {each.id: each for each in [*stored, *self._unsaved()]}
        stechen = stechen_by_game(self._database, owner)
        return [
            Outcome(each, stechen.get(each.id, ()))
            for each in games.values()
            if each.started < game.started and kind_of(each).key == kind_of(game).key
        ]
