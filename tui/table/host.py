"""Sets up tables, new or stored, over one database and one pool of thinkers."""

from collections.abc import Mapping, Sequence

from rules import Match
from rules.notes import Note, SetupError
from tui.seats import Seat, Terms, check_distinct
from tui.store.database import Database
from tui.store.games import Keeper, StoredGame, load_match
from tui.table.table import Table
from tui.table.thinker import Thinker


class Host:
    """All who open the same stored game through one host sit at the same table."""

    def __init__(self, database: Database, thinker: Thinker | None = None) -> None:
        self.database = database
        self.thinker = thinker or Thinker()
        self.tables: list[Table] = []

    def new_table(
        self,
        game: str,
        seats: Sequence[Seat],
        terms: Terms,
        options: Mapping[str, object] | None = None,
        *,
        seed: int | None = None,
        position: str | None = None,
        moves: Sequence[str] = (),
    ) -> Table:
        """Raises SetupError, and has then stored nothing."""
        terms = self.approve(seats, terms)
        match = Match(game, [seat.name for seat in seats], options, seed, position)
        if terms.dice != "program" and not match.rules.has_dice:
            raise SetupError("no-dice", game=match.game)
        for move in moves:
            match.play(move)
        table = Table(match, seats, terms, self.thinker, Keeper(self.database))
        table.changed()
        self.tables.append(table)
        return table

    def approve(self, seats: Sequence[Seat], terms: Terms) -> Terms:
        """The terms on which such a table may open here."""
        check_distinct(seats)
        return terms

    def resume(self, stored: StoredGame) -> Table:
        for table in self.tables:
            if table.keeper and table.keeper.id == stored.id:
                return table
        match = load_match(self.database, stored)
        table = Table(
            match, stored.seats, stored.terms, self.thinker, Keeper(self.database, stored, match.plies)
        )
        if len(match.plies) < stored.moves:
            table.notice = Note("cut-short", number=len(match.plies) + 1, id=stored.id)
        self.tables.append(table)
        return table

    def release(self, table: Table, *, keep: bool = False) -> None:
        """Clears a table that nobody looks at. One that was left before anybody moved is not kept."""
        if table.watched or table not in self.tables:
            return
        self.tables.remove(table)
        if table.keeper and table.keeper.trouble:
            table.changed()  # a last try
        elif table.keeper and not (keep or table.match.plies) and not table.others(table.terms.owner):
            table.keeper.discard()

    def close(self) -> None:
        self.thinker.close()
        self.database.close()
