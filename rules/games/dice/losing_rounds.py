"""Games in which each round has a loser. With real dice a whole round is one entry, which names them."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from rules.games.dice.engine import RESULT, DiceGame, Move, Own, ShortEntry, State


class Loss(NamedTuple):
    """Who has lost a round, how much, and to whom if that matters."""

    seat: int
    amount: int
    winner: int | None = None


class LosingRounds(DiceGame[Own]):
    names_seats = True
    usual_amount: int | None = None  # if there is one, naming the loser is enough

    @abstractmethod
    def in_round(self, state: State[Own]) -> bool: ...

    @abstractmethod
    def amounts(self) -> Sequence[int]:
        """What a round can cost. Each is one digit."""

    @abstractmethod
    def read_loss(self, state: State[Own], text: str) -> Loss:
        """From the whole move. Raises IllegalMove."""

    @abstractmethod
    def write_loss(self, loss: Loss) -> str:
        """What follows `result`."""

    def takes_winner(self, state: State[Own], amount: int) -> bool:
        """Whether an entry of this amount may name the round's winner."""
        return False

    def needs_winner(self, state: State[Own], amount: int) -> bool:
        return False

    def is_whole_round(self, move: Move) -> bool:
        return move.word == RESULT

    def entry_of(self, loss: Loss) -> Move:
        return Move(RESULT, tuple(number for number in loss if number is not None))

    def loss_of(self, move: Move) -> Loss:
        return Loss(*move.values)

    def short_entry(self, state: State[Own]) -> ShortEntry | None:
        return None if self.in_round(state) else ShortEntry(kind="loser")

    def read(self, state: State[Own], text: str) -> Move:
        if text.startswith(RESULT) and self.short_entry(state):
            return self.entry_of(self.read_loss(state, text))
        return super().read(state, text)

    def write(self, move: Move) -> str:
        return (
            f"{RESULT} {self.write_loss(self.loss_of(move))}" if move.word == RESULT else super().write(move)
        )

    def spelled(self, state: State[Own], text: str, *, by_sheet: bool) -> str:
        if text[:1].isdecimal() and any(map(str.isalpha, text)) and self.short_entry(state):
            return f"{RESULT} {text}"
        return super().spelled(state, text, by_sheet=by_sheet)

    def ahead(self, state: State[Own]) -> tuple[int, ...]:
        return ()
