"""Taking turns back, and playing them again."""

from contextlib import suppress

from rules import IllegalMove
from tui.model.trail import Aid, Correction
from tui.table.permissions import Permissions
from tui.table.seating import Seating


class Undo:
    """It changes the match. The table then saves that, and notifies its viewers."""

    def __init__(self, seating: Seating, permissions: Permissions) -> None:
        self._seating = seating
        self._permissions = permissions
        self._match = seating.match
        self._undone: list[list[str]] = []
        self._undone_by: str | None = None  # only at a shared sheet
        self._reopened = False  # the moves that were undone had finished the sheet
        self._new_aids: set[Aid] = set()  # noted for the moves that can be redone

    def point(self, user: str) -> int | None:
        """How many moves stay if this user takes back their last turn, with all that followed."""
        match, seating, rules = self._match, self._seating, self._match.rules
        own = self._permissions.plays_for(user) if seating.is_shared_sheet else seating.seats_of(user)
        if not own:
            return None
        if match.over and rules.has_chance and seating.others(user) and not seating.is_shared_sheet:
            return None  # or a lost game could be thrown for again
        for kept in reversed(range(match.fixed_moves, len(match.plies))):
            now = match.after(kept)
            if rules.turn(now.state) not in own or rules.is_automatic(now.state):
                continue
            # A decision to throw on and its throw took one key, so they go back together.
            decided = kept > 0 and now.throws == match.after(kept - 1).throws and now.seat in own
            thrown = rules.is_chance(now.state) and rules.turn(now.state) == now.seat
            if not (decided and thrown and seating.terms.dice == "program"):
                return kept
        return None

    def check_undo(self, user: str) -> None:
        if self._match.rules.hides_past:
            raise IllegalMove("no-undo-here")
        self._permissions.check_may_take_back()
        if self.point(user) is None:
            raise (
                IllegalMove("no-undo-after-look")
                if self._match.fixed_moves
                else IllegalMove("nothing-to-undo")
            )
        self._permissions.check_not_settled(user)

    def is_own_last_turn(self, user: str) -> bool:
        """Whether the user can take it back without asking, and without anybody else's entry."""
        seating, kept = self._seating, self.point(user)
        if kept is None:
            return False
        if not seating.is_shared_sheet:
            return seating.is_alone(user)
        return all(seating.hand_of(index) in (user, None) for index in range(kept, len(self._match.plies)))

    def who_must_agree(self, user: str) -> frozenset[str]:
        if not self._seating.is_shared_sheet:
            return self._seating.others(user)
        return frozenset() if self.is_own_last_turn(user) else frozenset({self._seating.terms.owner} - {user})

    def take_back(self, user: str) -> None:
        match, seating = self._match, self._seating
        if (kept := self.point(user)) is None:
            raise IllegalMove("nothing-to-undo")
        if not self._undone:
            self._reopened = match.over and match.rules.has_sheet
            aids: set[Aid] = {"undo", "reopened"} if match.over else {"undo"}
            self._new_aids = aids - seating.trail.noted
            seating.trail.noted |= aids
        self._undone.append([ply.text for ply in match.plies[kept:]])
        self._undone_by = user if seating.is_shared_sheet else None
        if seating.is_shared_sheet:
            seating.trail.add(Correction("undone", user, kept, match.plies[kept].seat, self._undone[-1], []))
        while len(match.plies) > kept:
            match.undo()

    def check_redo(self, user: str) -> None:
        if not (self._undone and (user == self._undone_by or self._seating.is_alone(user))):
            raise IllegalMove("nothing-to-redo")
        self._permissions.check_not_settled(user)

    def redo(self) -> None:
        for text in self._undone.pop():
            self._match.play(text)
        if not self._undone:
            self._seating.trail.noted -= self._new_aids
        if self._undone_by is not None:
            del self._seating.trail.corrections[-1:]  # nothing has changed after all

    def forget(self) -> None:
        """After a new move, nothing can be redone."""
        self._undone.clear()

    @property
    def keeps_result(self) -> bool:
        """A finished sheet that was only taken back stays stored as it ended, until something is entered."""
        return self._reopened and bool(self._undone)

    def restore_result(self) -> bool:
        """Plays such a sheet to its end again. Returns whether it did."""
        if self.keeps_result:
            with suppress(IllegalMove):  # a newcomer's name may be taken by now; the store has the result
                while self._undone:
                    self.redo()
                return True
        return False
