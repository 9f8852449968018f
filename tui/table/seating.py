"""Who sits at a match, what each of them may type or change, and whose hand made each move."""

from collections.abc import Sequence
from copy import copy
from itertools import chain

from rules import IllegalMove, Match
from rules.match import Ply
from rules.notes import Note
from tui.model.seats import FREE_SEAT, Seat, Terms, name_key
from tui.store.trail import Correction, Kind, Trail

CORRECTED = Note("corrected")  # a notice that stands for the latest of the trail's corrections


class Seating:
    """The lower layer of a table. It changes no move."""

    def __init__(self, match: Match, seats: Sequence[Seat], terms: Terms, trail: Trail) -> None:
        self.match = match
        self.seats = list(seats)
        self.terms = terms
        self.trail = trail

    def seats_of(self, user: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_person and seat.user == user]

    def others(self, user: str) -> frozenset[str]:
        """The people who play here from other keyboards, also while the computer stands in for them."""
        return frozenset(seat.user for seat in self.seats if seat.user is not None and seat.user != user)

    def is_alone(self, user: str) -> bool:
        """Whether the game is this user's to change without asking."""
        waiting = any(seat.user not in (user, None) or seat.is_free for seat in self.seats)
        return not waiting and (bool(self.seats_of(user)) or user == self.terms.owner)

    @property
    def awaited(self) -> list[int]:
        """The free seats that the game needs somebody for. The keeper of real dice types for the invited."""
        typed_for = self.terms.dice != "program" and self.match.rules.has_sheet
        free = (n for n, seat in enumerate(self.seats) if (seat == FREE_SEAT if typed_for else seat.is_free))
        return [] if self.match.over or not self.terms.shared else list(free)

    def name_of(self, user: str) -> str:
        """The keeper of real dice may have only other people's seats."""
        names = [seat.name for seat in self.seats if seat.user == user]
        others = names if not self._keeps_dice(user) else []
        return next(chain((name for name in names if name_key(name) == user), others), user.title())

    def may_speak_for(self, user: str, *, resigning: bool = False) -> Sequence[int]:
        """The seats that this user may name in a move such as `resign N`, `leave N` or `spoke N`."""
        for_all = not resigning and (self.keeps(user) or not self.others(user))
        return range(len(self.seats)) if for_all else self.seats_of(user)

    # Real dice in several towns

    def _keeps_dice(self, user: str) -> bool:
        return self.terms.dice != "program" and user == self.terms.owner

    @property
    def is_shared_sheet(self) -> bool:
        """Whether people at several keyboards type into one sheet."""
        by_hand = self.terms.dice != "program" and self.match.rules.has_sheet
        return by_hand and any(seat.is_person and seat.user != self.terms.owner for seat in self.seats)

    def keeps(self, user: str) -> bool:
        """Whether this user may change anybody's entries."""
        return (self._keeps_dice(user) and self.match.rules.has_sheet) or self.is_alone(user)

    def plays_for(self, user: str) -> list[int]:
        """Their own seats. Who keeps real dice types anybody's throws, but moves only their own pieces."""
        match = self.match
        if self._keeps_dice(user) and (match.rules.has_sheet or match.rules.dice_due(match.state)):
            return [number for number, seat in enumerate(self.seats) if seat.is_person]
        return self.seats_of(user)

    def hand_of(self, index: int) -> str | None:
        """The user who made this move; None for the computer."""
        return self.trail.hands.get(index, self._usual_hand(index))

    def _usual_hand(self, index: int) -> str | None:
        seat = self.match.plies[index].seat
        return self.terms.owner if seat is None else self.seats[seat].user

    def _note_hand(self, index: int, hand: str | None) -> None:
        self.trail.hands.pop(index, None)
        if self.terms.shared and hand != self._usual_hand(index):
            self.trail.hands[index] = hand

    def may_correct(self, user: str) -> bool:
        return self.keeps(user) or (self.is_shared_sheet and bool(self.seats_of(user)))

    def _check_own(self, user: str, index: int, moves: Sequence[str], count: int) -> None:
        trial = copy(self.match)
        trial.correct(index, *moves, count=count, drop=True)
        kept = len(trial.plies) - len(moves) + count
        touched = [*self.match.plies[index : index + count], *trial.plies[index : index + len(moves)]]
        if any(ply.seat not in self.seats_of(user) for ply in [*touched, *self.match.plies[kept:]]):
            raise IllegalMove("only-own", name=self.name_of(self.terms.owner))

    def _note_correction(
        self, user: str, index: int, old: Sequence[Ply], hands: list[str | None]
    ) -> Note | None:
        """`old` are the plies that stood from `index` on. An entry keeps the hand that first typed it."""
        new, same = self.match.plies[index:], 0
        while same < min(len(old), len(new)) and old[-1 - same].text == new[-1 - same].text:
            same += 1
        old, new = old[: len(old) - same], new[: len(new) - same]
        hands[: len(old)] = [*hands[: len(old)], *[user] * len(new)][: len(new)]
        for at, hand in enumerate(hands, index):
            self._note_hand(at, hand)
        if not (self.is_shared_sheet and (old or new)):
            return None
        kind: Kind = "replaced" if old and new else "inserted" if new else "deleted"
        texts = [ply.text for ply in old], [ply.text for ply in new]
        self.trail.add(Correction(kind, user, index, (old or new)[0].seat, *texts))
        return CORRECTED
