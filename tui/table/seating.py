"""Who sits at a match, and whose hand made each move."""

from collections.abc import Sequence
from itertools import chain

from rules import Match
from rules.match import Ply
from rules.notes import Note
from tui.model.seats import FREE_SEAT, Seat, Terms, name_key, seat_in_record
from tui.model.trail import Correction, CorrectionKind, Trail

CORRECTED = Note("corrected")  # a notice that stands for the latest of the trail's corrections


class Seating:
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
        others = names if not self.keeps_dice(user) else []
        return next(chain((name for name in names if name_key(name) == user), others), user.title())

    def keeps_dice(self, user: str) -> bool:
        return self.terms.dice != "program" and user == self.terms.owner

    @property
    def is_shared_sheet(self) -> bool:
        """Whether people at several keyboards type into one sheet."""
        by_hand = self.terms.dice != "program" and self.match.rules.has_sheet
        return by_hand and any(seat.is_person and seat.user != self.terms.owner for seat in self.seats)

    # Changing seats

    def seat_newcomers(self) -> None:
        """The seats follow each `join` that is played, undone or corrected."""
        began = len(self.match.starters)
        known = {seat.name: seat for seat in self.seats[began:]}
        self.seats[began:] = [
            known.get(name) or seat_in_record(name, self.terms.owner) for name in self.match.players[began:]
        ]

    def replace(self, number: int, seat: Seat) -> None:
        """The moves made so far keep the hands that made them."""
        self.match.rename(number, seat.name)
        plies = enumerate(self.match.plies if seat.user != self.seats[number].user else ())
        hands = {at: self.hand_of(at) for at, ply in plies if ply.seat == number}
        self.seats[number] = seat
        for at, hand in hands.items():
            self.note_hand(at, hand)

    # Hands

    def hand_of(self, index: int) -> str | None:
        """The user who made this move; None for the computer."""
        return self.trail.hands.get(index, self._usual_hand(index))

    def _usual_hand(self, index: int) -> str | None:
        seat = self.match.plies[index].seat
        return self.terms.owner if seat is None else self.seats[seat].user

    def note_hand(self, index: int, hand: str | None) -> None:
        self.trail.hands.pop(index, None)
        if self.terms.shared and hand != self._usual_hand(index):
            self.trail.hands[index] = hand

    def note_correction(
        self, user: str, index: int, old: Sequence[Ply], hands: list[str | None]
    ) -> Note | None:
        """`old` are the plies that stood from `index` on. An entry keeps the hand that first typed it."""
        new, same = self.match.plies[index:], 0
        while same < min(len(old), len(new)) and old[-1 - same].text == new[-1 - same].text:
            same += 1
        old, new = old[: len(old) - same], new[: len(new) - same]
        hands[: len(old)] = [*hands[: len(old)], *[user] * len(new)][: len(new)]
        for at, hand in enumerate(hands, index):
            self.note_hand(at, hand)
        if not (self.is_shared_sheet and (old or new)):
            return None
        kind: CorrectionKind = "replaced" if old and new else "inserted" if new else "deleted"
        texts = [ply.text for ply in old], [ply.text for ply in new]
        self.trail.add(Correction(kind, user, index, (old or new)[0].seat, *texts))
        return CORRECTED
