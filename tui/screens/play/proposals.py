"""Undo, redo and draw, and the answer to whatever somebody at another keyboard proposes."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from tui.actions import Action, Offer
from tui.screens.commands import Command, checked, unlisted
from tui.screens.page import Page
from tui.screens.play.part import Part
from tui.table.player_view import AnyPlayerView
from tui.table.receipts import Receipt
from tui.text.words import yes_keys

_NO_KEY = "n"


class Proposals(Part):
    def __init__(self, page: Page, player: AnyPlayerView) -> None:
        super().__init__(page, player)
        self._shown: tuple[str, Receipt] | None = None  # the id of the question that was painted last

    def commands(self) -> Iterable[Command]:
        table, user = self.table, self.user
        return [
            checked(Action.UNDO, partial(self._propose, "undo"), partial(table.undo.check_undo, user)),
            checked(Action.REDO, partial(table.redo, user), partial(table.undo.check_redo, user)),
            checked(Action.DRAW, self._offer_draw, partial(table.permissions.check_draw, user)),
            unlisted(Action.AGREE, partial(self._reply, agreed=True), lambda: self.is_asked),
            unlisted(Action.DECLINE, partial(self._reply, agreed=False), lambda: self.is_asked),
        ]

    def note_painting(self, *, in_view: bool) -> None:
        """Called with each painting. The question is not in view while a dialog or a playback covers it."""
        proposal = self.table.proposals.open
        if proposal is None or not (in_view and self.is_asked):
            self._shown = None
        elif self._shown is None or self._shown[0] != proposal.id:
            self._shown = proposal.id, self.session.shell.receipts.request()

    def _reply(self, *, agreed: bool) -> None:
        """A key that was pressed before the question could be read was meant for something else."""
        room, receipts, seen = self.session.room, self.session.shell.receipts, None
        if self._shown and receipts.was_seen(self._shown[1], room.limits.reading_seconds if room else 0):
            seen = self._shown[0]
        self.table.proposals.reply(self.user, seen, agreed=agreed)

    def _offer_draw(self) -> None:
        if self.table.others(self.user):
            self._propose("draw")
        else:
            self.confirm(Action.DRAW, self.words("draw.question"), partial(self._propose, "draw"))

    def _propose(self, kind: Literal["undo", "draw"]) -> None:
        """Guests who are away find the proposal in the chat."""
        table, room, before = self.table, self.session.room, self.table.proposals.open
        table.propose(self.user, kind)
        if room and (now := table.proposals.open) and now != before and now.waiting - table.present:
            room.chat.note(table, now.user, f"asks-{now.kind}")

    @property
    def is_asked(self) -> bool:
        proposal = self.table.proposals.open
        return proposal is not None and self.user in proposal.waiting

    def answer_for(self, key: str) -> Action | None:
        """The yes key of every language agrees."""
        if key.lower() == _NO_KEY:
            return Action.DECLINE
        return Action.AGREE if key.lower() in yes_keys() else None

    def offers(self) -> list[Offer]:
        words = self.words
        return [
            Offer(Action.AGREE, words("word.yes"), words("key.yes")),
            Offer(Action.DECLINE, words("word.no"), _NO_KEY),
        ]

    def prompt(self) -> str:
        table, proposal = self.table, self.table.proposals.open
        if proposal is None:
            return ""
        name = proposal.name or table.seating.name_of(proposal.user)
        if self.is_asked:
            return self.words(f"proposal.{proposal.kind}", name=name)
        if proposal.is_public:
            return self.words("proposal.waiting", name=name)
        if self.user == proposal.user:
            return self.words("proposal.asked", name=table.seating.name_of(min(proposal.waiting)))
        return ""
