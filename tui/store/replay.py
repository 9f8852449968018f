"""Builds a stored game's match from its moves."""

import logging
from collections.abc import Iterator

from rules import IllegalMove, Match
from rules.company import join_text
from rules.notes import Note, RefusalError
from tui.model.game import StoredGame
from tui.store.database import Database
from tui.store.moves import JOIN, follows

SHORT_GAME = 300  # moves that can be replayed without anybody noticing

log = logging.getLogger("spielkiste")

_MOVES_AT_ONCE = 2000


class Replay:
    """Plays one move for each step of `steps`, so that a long game can be spread out.

    It ends before a move that is lost or that the rules reject, and `shortfall` then says so.
    """

    def __init__(self, database: Database, stored: StoredGame) -> None:
        self.stored = stored
        self.shortfall: Note | None = None
        self._database = database
        self._fingerprint = 0
        try:
            self.match = stored.set_up()
        except RefusalError as refusal:
            raise RefusalError("damaged-game", id=stored.id) from refusal
        self.steps = self._play()

    def finish(self) -> Match:
        for _ in self.steps:
            pass
        return self.match

    def _play(self) -> Iterator[None]:
        stored, plies = self.stored, self.match.plies
        query = "SELECT * FROM moves WHERE game = ? AND number >= ? ORDER BY number LIMIT ?"
        while len(plies) < stored.moves:
            before = len(plies)
            for row in self._database.rows(
                query, stored.id, before, min(_MOVES_AT_ONCE, stored.moves - before)
            ):
                if not follows(row, len(plies), self._fingerprint):
                    break
                try:
                    self.match.play(self._with_todays_name(row["text"]))
                except IllegalMove as refusal:
                    self._stop("moves-lost" if refusal.code == "unreadable" else "cut-short")
                    return
                self._fingerprint = row["fingerprint"]
                yield
            if len(plies) == before and not self._database.check(thorough=True):
                self._stop("moves-lost")
                return

    def _with_todays_name(self, move: str) -> str:
        newcomers = self.stored.seats[len(self.match.players) :]
        return join_text(newcomers[0].name) if move.startswith(JOIN) and newcomers else move

    def _stop(self, cause: str) -> None:
        id, played = self.stored.id, len(self.match.plies)
        log.warning("stored game %d opens without its moves from %d on: %s", id, played + 1, cause)
        if cause == "moves-lost" and not played:
            cause = "all-moves-lost"
        self.shortfall = Note(cause, number=played + 1, id=id)


def load_match(database: Database, stored: StoredGame) -> Match:
    return Replay(database, stored).finish()
