"""With real dice, a round of Schocken or Mäxchen is entered by its loser's name and what it cost."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from rules import IllegalMove
from rules.games.dice.engine import RESULT, Move
from rules.games.dice.losing_rounds import LosingRounds, Loss
from tui.actions import Action, Digit, Letter, Press, Target
from tui.boards.cursor import TABS, WAYS
from tui.boards.dice.tray_input import TrayInput
from tui.cycle import stepped
from tui.table.player_view import PlayerView
from tui.text.lookup import bare

AnyRounds = LosingRounds[Any]


class PickPlayer(Target):
    seat: int


def name_keys(names: Sequence[str]) -> list[str]:
    """A letter for each name, whatever the seating: its initial, or else its first that is still free."""
    keys: dict[int, str] = {}
    seats = sorted(range(len(names)), key=lambda seat: (bare(names[seat]), names[seat]))
    for length in (1, None):
        for seat in seats:
            letters = (bare(names[seat]) + ascii_lowercase)[:length]
            free = (key for key in letters if key in ascii_lowercase and key not in keys.values())
            if seat not in keys and (key := next(free, None)):
                keys[seat] = key
    return [keys[seat] for seat in range(len(names))]


class LoserInput(TrayInput):
    """Letters are the table's commands until the entry `is_open`, which a digit, Enter or an arrow does.

    The loser and the amount come in either order, and then the winner if the rules ask for one.
    """

    def __init__(self, player: PlayerView[AnyRounds]) -> None:
        self._game = player.game
        self.is_open = False
        self.loser: int | None = None
        self.amount: int | None = None
        self.pointed: int | None = None
        super().__init__(player)
        self.field = self.field_control = None
        self.keys = name_keys(player.names)

    @property
    def step(self) -> str:
        return "loser" if self.loser is None else "amount" if self.amount is None else "winner"

    @property
    def candidates(self) -> list[int]:
        if self.step == "amount":
            return []
        return [seat for seat in self._game.playing(self._player.state) if seat != self.loser]

    @property
    def may_skip_winner(self) -> bool:
        return self.step == "winner" and not self._game.needs_winner(self._player.state, self.amount or 0)

    def stops(self) -> list[Press]:
        return [Action.ENTER] if self.may_skip_winner else []

    def keypad(self) -> str:
        return ""

    def _pick_by_key(self, letter: str) -> None:
        seats = [seat for seat in self.candidates if self.keys[seat] == bare(letter)]
        if not seats:
            raise IllegalMove("no-such-key", key=letter)
        self._pick_player(seats[0])

    def act(self, press: Press) -> None:
        self.is_open = True
        if isinstance(press, Digit):
            self._set_amount(int(press.text))
        elif isinstance(press, Letter):
            self._pick_by_key(press.text)
        elif isinstance(press, PickPlayer) and self.step == "amount":
            self.loser = press.seat
        elif isinstance(press, PickPlayer) and press.seat in self.candidates:
            self._pick_player(press.seat)
        elif (press in WAYS or press in TABS) and (seats := self.candidates):
            step = 1 if press in (Action.RIGHT, Action.DOWN, Action.NEXT) else -1
            self.pointed = (
                stepped(seats, self.pointed, step) if self.pointed in seats else seats[min(0, step)]
            )
        elif press is Action.CHOOSE and self.pointed is not None:
            self._pick_player(self.pointed)
        elif press in (Action.CHOOSE, Action.ENTER) and self.may_skip_winner:
            self._submit(None)

    def _set_amount(self, amount: int) -> None:
        if amount not in self._game.amounts():
            raise IllegalMove("impossible-result", value=amount)
        self.amount = amount
        self._go_on()

    def _pick_player(self, seat: int) -> None:
        self.pointed = None
        if self.loser is not None:
            self._submit(seat)
            return
        self.loser = seat
        if self.amount is None:
            self.amount = self._game.usual_amount
        self._go_on()

    def _go_on(self) -> None:
        if self.loser is None or self.amount is None:
            return
        if not self._game.takes_winner(self._player.state, self.amount):
            self._submit(None)
        elif len(self.candidates) == 1:
            self._submit(self.candidates[0])

    def _submit(self, winner: int | None) -> None:
        assert self.loser is not None and self.amount is not None
        self._player.make(self._game.entry_of(Loss(self.loser, self.amount, winner)))

    def erase(self) -> bool:
        if self.step != "winner":
            return self.clear()
        self.amount = self.pointed = None
        return True

    @property
    def has_begun(self) -> bool:
        return self.is_open

    def clear(self) -> bool:
        was_open, self.is_open = self.is_open, False
        self.loser = self.amount = self.pointed = None
        return was_open

    def take_over(self, old: TrayInput) -> None:
        """A half-made entry stays open, or its next letter would run a command."""
        if isinstance(old, LoserInput) and old.is_open and old.turn == self.turn:
            self.is_open, self.amount = True, old.amount
            self.loser = old.loser if old.loser in self.candidates else None

    def reopen(self, move: Move) -> None:
        if move.word == RESULT:
            self.is_open, self.amount = True, self._game.loss_of(move).amount
