"""A position while it is being set up, piece by piece."""

from rules.game import Piece
from rules.match import Match
from rules.notes import SetupError
from rules.position import write_position

# Further pieces can mend these, so they do not stop a piece from being put down.
_UNFINISHED = ("position-empty", "position-one-wolf")


class Sketch:
    """It begins as `match` stands. A change that no game could hold raises SetupError, and is not made."""

    def __init__(self, match: Match) -> None:
        if not match.rules.piece_kinds():
            raise SetupError("no-positions")
        self._match, self.game = match, match.rules
        self._copy(match.state)

    def _copy(self, state: object) -> None:
        self.pieces = dict(self.game.pieces(state))
        self.seat = self.game.turn(state)
        self.hands = (self.game.in_hand(state, 0), self.game.in_hand(state, 1))

    @property
    def position(self) -> str:
        return write_position(self.seat, self.pieces, self.hands)

    def most_in_hand(self, seat: int) -> int:
        return self.game.in_hand(self.game.start(), seat)

    def reset(self) -> None:
        self._copy(self.game.start())

    def clear(self) -> None:
        self.pieces, self.hands = {}, (0, 0)

    def put(self, field: str, piece: Piece | None) -> None:
        """A side that has all its pieces already takes this one from its hand, or moves its only one."""
        pieces, hands = {at: old for at, old in self.pieces.items() if at != field}, self.hands
        if piece:
            if piece.kind in self.game.single_kinds:
                pieces = {at: old for at, old in pieces.items() if old != piece}
            pieces[field] = piece
            if hands[piece.seat] and self._refusal(pieces, hands):
                hands = self._hands_with(piece.seat, hands[piece.seat] - 1)
        self._change(pieces, hands)

    def add_to_hand(self, seat: int, count: int) -> None:
        if (most := self.most_in_hand(seat)) < self.hands[seat] + count:
            raise SetupError("position-hand", most=most)
        self._change(self.pieces, self._hands_with(seat, max(0, self.hands[seat] + count)))

    def _hands_with(self, seat: int, count: int) -> tuple[int, int]:
        return (self.hands[0], count) if seat else (count, self.hands[1])

    def _refusal(self, pieces: dict[str, Piece], hands: tuple[int, int]) -> SetupError | None:
        try:
            self.game.set_up(write_position(self.seat, pieces, hands))
        except SetupError as refusal:
            return None if refusal.code in _UNFINISHED else refusal
        return None

    def _change(self, pieces: dict[str, Piece], hands: tuple[int, int]) -> None:
        if refusal := self._refusal(pieces, hands):
            raise refusal
        self.pieces, self.hands = pieces, hands

    def as_match(self) -> Match:
        """Raises SetupError. The game may be over already."""
        return Match(self._match.game, self._match.starters, self._match.options, position=self.position)
