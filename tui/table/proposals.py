"""What one person at a table wants, and others must agree to. Each kind is a class."""

import json
import secrets
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import ClassVar, Protocol

from rules.company import join_text
from rules.match import DRAW
from rules.notes import Note, RefusalError
from tui.model.seats import Seat
from tui.table.seating import Seating


class ProposalTable(Protocol):
    """What proposals need of their table. None of this asks for permission."""

    seating: Seating

    def play(self, text: str | None, hand: str | None = None) -> None: ...
    def take_back(self, user: str) -> None: ...
    def stand_in(self, number: int) -> None: ...
    def reseat(self, number: int, seat: Seat) -> None: ...
    def announce(self, code: str, /, **details: object) -> None: ...
    def save_and_notify(self) -> None: ...

    notice: Note | None


@dataclass(frozen=True)
class Proposal(ABC):
    """`user` wants it, and the users in `waiting` have yet to agree. Some are about a `seat` or a `name`.

    An answer must give the `id`. The words of the question are `proposal.<kind>`.
    """

    kind: ClassVar[str]
    is_public: ClassVar[bool] = False  # everybody at the table sees that it waits
    user: str
    waiting: frozenset[str] = field(compare=False)
    seat: int = 0
    name: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(8), compare=False)
    since: float = field(default_factory=lambda: time.time(), compare=False)

    @abstractmethod
    def carry_out(self, table: ProposalTable) -> None: ...


class TakeBack(Proposal):
    kind, is_public = "undo", True

    def carry_out(self, table: ProposalTable) -> None:
        table.take_back(self.user)


class Draw(Proposal):
    kind, is_public = "draw", True

    def carry_out(self, table: ProposalTable) -> None:
        table.play(DRAW, self.user)


class StandIn(Proposal):
    """The computer is to play the seat of a guest who is away."""

    kind = "stand-in"

    def carry_out(self, table: ProposalTable) -> None:
        table.stand_in(self.seat)


class TakeOver(Proposal):
    """A watcher wants to type for the seat that has their name."""

    kind = "take-over"

    def carry_out(self, table: ProposalTable) -> None:
        table.reseat(self.seat, table.seating.seats[self.seat]._replace(user=self.user))
        table.announce("types-now", seat=self.seat)


class Join(Proposal):
    """A watcher wants a new seat."""

    kind = "join"

    def carry_out(self, table: ProposalTable) -> None:
        table.seating.match.read(join_text(self.name))  # a refusal must come before the seat is added
        table.seating.seats.append(Seat(self.name, user=self.user))
        table.play(join_text(self.name), self.user)


_KINDS = {each.kind: each for each in (TakeBack, Draw, StandIn, TakeOver, Join)}


class Proposals:
    """The one proposal that is `open` at a table. A new one replaces it, and any move ends it."""

    def __init__(self, table: ProposalTable, stored: str) -> None:
        self._table = table
        self.open: Proposal | None = None
        with suppress(ValueError, TypeError, KeyError):  # none is stored, or it is damaged
            kind, moves, fields = json.loads(stored)
            proposal = _KINDS[kind](**fields | {"waiting": frozenset(fields["waiting"])})
            if moves == len(table.seating.match.plies) and 0 <= proposal.seat <= len(table.seating.seats):
                self.open = proposal

    def text(self) -> str:
        """As it is stored."""
        if self.open is None:
            return ""
        fields = asdict(self.open) | {"waiting": sorted(self.open.waiting)}
        return json.dumps([self.open.kind, len(self._table.seating.match.plies), fields])

    def ask(self, proposal: Proposal) -> None:
        """It is carried out at once if nobody has to agree. To ask the same again changes nothing."""
        if not proposal.waiting:
            proposal.carry_out(self._table)
        elif proposal != self.open:
            self.open = proposal
            self._table.save_and_notify()

    def reply(self, user: str, id: str | None, *, agreed: bool) -> None:
        """`id` is that of the proposal that the user had on their screen."""
        proposal, table = self.open, self._table
        if proposal is None or proposal.id != id:
            raise RefusalError("late-answer")
        if user not in proposal.waiting:
            return
        if not agreed:
            self.open, table.notice = None, Note("declined", name=table.seating.name_of(user))
            table.save_and_notify()
        elif waiting := proposal.waiting - {user}:
            self.open = replace(proposal, waiting=waiting)
            table.save_and_notify()
        else:
            proposal.carry_out(table)
