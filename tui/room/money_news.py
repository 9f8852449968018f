"""Tells a guest when the keeper changes what they pay for an evening that was settled."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rules.notes import RefusalError
from tui.history.book import Book
from tui.model.evening import Evening
from tui.room.chat import Chat
from tui.store.evenings import evening_by_id
from tui.table.host import Host


class MoneyNews:
    def __init__(self, host: Host, chat: Chat) -> None:
        self._host = host
        self._chat = chat

    @contextmanager
    def changing_evening(self, id: int | None) -> Iterator[None]:
        evening, before = self._settled(id), {}
        with suppress(RefusalError):  # the disk does not answer
            before = self._owed(evening) if evening else {}
        yield
        with suppress(RefusalError):
            if evening:
                after = self._owed(evening_by_id(self._host.database, id) or evening)
                for guest in (before.keys() | after.keys()) - {evening.owner}:
                    if (change := (before.get(guest, 0), after.get(guest, 0)))[0] != change[1]:
                        self._chat.notify(
                            evening.owner, guest, "money", json.dumps([str(evening.date), *change])
                        )

    def _settled(self, id: int | None) -> Evening | None:
        with suppress(RefusalError):
            if (
                id
                and (evening := evening_by_id(self._host.database, id))
                and evening.kept
                and not evening.running
            ):
                return evening
        return None

    def _owed(self, evening: Evening) -> dict[str, int]:
        """By guest, for the seat in which each sat themselves."""
        report = Book(self._host, evening.owner).report(evening)
        seats = {seat for outcome in report.games for seat in outcome.game.seats if seat.guest is not None}
        standings = {seat.guest: report.standing(seat.name) for seat in seats}
        return {guest: standing.pays for guest, standing in standings.items() if guest and standing}
