"""Undo, redo and draw, and the answer to whatever somebody at another keyboard proposes."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from rules import IllegalMove
from tui.actions import Action, Offer
from tui.screens.commands import Command, refuse, unlisted
from tui.screens.play.part import Part
from tui.text.words import yes_keys

_NO_KEY = "n"


class Proposals(Part):
    def commands(self) -> Iterable[Command]:
        table, user = self.table, self.user
        return [
            Command(Action.UNDO, partial(self._propose, "undo"), self._may_undo, why_not=self._why_no_undo),
            Command(
                Action.REDO,
                partial(table.redo, user),
                partial(table.may_redo, user),
                why_not=refuse("nothing-to-redo"),
            ),
            Command(Action.DRAW, self._offer_draw, partial(table.may_draw, user)),
            unlisted(Action.AGREE, partial(table.reply, user, agreed=True), lambda: self.is_asked),
            unlisted(Action.DECLINE, partial(table.reply, user, agreed=False), lambda: self.is_asked),
        ]

    def _may_undo(self) -> bool:
        return self.table.undo_point(self.user) is not None

    def _why_no_undo(self) -> None:
        raise (
            IllegalMove("no-undo-here")
            if self.table.match.rules.hides_past
            else IllegalMove("nothing-to-undo")
        )

    def _offer_draw(self) -> None:
        if self.table.others(self.user):
            self._propose("draw")
        else:
            self.confirm(Action.DRAW, self.words("draw.question"), partial(self._propose, "draw"))

    def _propose(self, kind: Literal["undo", "draw"]) -> None:
        """Guests who are away find the proposal in the chat."""
        table, room, before = self.table, self.session.room, self.table.proposal
        table.propose(self.user, kind)
        if room and (now := table.proposal) and now != before and now.waiting - table.present:
            room.talk.note(table, now.user, f"asks-{now.kind}")

    @property
    def is_asked(self) -> bool:
        return self.table.proposal is not None and self.user in self.table.proposal.waiting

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
        table, proposal = self.table, self.table.proposal
        if proposal is None:
            return ""
        name = proposal.name or table.name_of(proposal.user)
        if self.is_asked:
            return self.words(f"proposal.{proposal.kind}", name=name)
        if proposal.kind in ("undo", "draw"):
            return self.words("proposal.waiting", name=name)
        if self.user == proposal.user:
            return self.words("proposal.asked", name=table.name_of(min(proposal.waiting)))
        return ""
