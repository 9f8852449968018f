"""What the tables of Schocken and Mäxchen share: a line for each player, on which a loser is picked."""

from abc import abstractmethod
from collections.abc import Sequence

from tui.actions import Action, Digit, Offer, Press
from tui.boards.cursor import WAYS
from tui.boards.dice.loser_input import AnyRounds, LoserInput, PickPlayer
from tui.boards.dice.tray import paint_buttons, paint_keypad
from tui.boards.dice.tray_input import TrayInput
from tui.boards.dice.view import DiceView
from tui.boards.game_view import Size
from tui.boards.large_keys import KEY_ROWS, PHONE_COLUMNS, digit_keys, paint_large_keypad
from tui.boards.panels.names import fit_names
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, width_of
from tui.paint.shapes import PaintedButton
from tui.table.player_view import PlayerView

_WIDTH, _LARGE_WIDTH, _HEIGHT = 44, 56, 20
_NARROWEST, _FINGER_ROWS = 34, 18  # the rows are those beside the players' lines
_LONGEST_NAME = 10
_MOST_WORDS = 3  # buttons


class RoundsView(DiceView):
    player: PlayerView[AnyRounds]
    rows_below = 7

    @abstractmethod
    def paint_holding(self, line: Canvas, seat: int) -> None:
        """What a player has, beside their name."""

    def throw_input(self) -> TrayInput:
        return TrayInput(self.player)

    def new_input(self) -> TrayInput:
        return LoserInput(self.player) if self.is_by_sheet and self.player.may_move else self.throw_input()

    @property
    def is_by_sheet(self) -> bool:
        """Whether the round that begins is entered by its result."""
        player = self.player
        return player.table.terms.dice == "sheet" and not player.game.in_round(player.state)

    @property
    def _entry(self) -> LoserInput | None:
        return self.pending if isinstance(self.pending, LoserInput) else None

    def take_at_any_time(self, press: Press) -> bool:
        return False if self._entry and press in WAYS else super().take_at_any_time(press)

    @property
    def takes_letters(self) -> bool:
        return bool(self._entry and self._entry.is_open)

    def task(self) -> str:
        if not (entry := self._entry):
            return super().task()
        step = "thrower" if entry.may_skip_winner else entry.step if entry.is_open else "round"
        return self.player.game_words(f"prompt.{step}", seat=entry.loser or 0)

    def offers(self) -> Sequence[Offer]:
        if (entry := self._entry) and entry.is_open:  # letters are no commands now
            words = self.player.words
            choose = [Offer(Action.CHOOSE)] if entry.pointed is not None else []
            return [*choose, Offer(Action.ERASE, cap=words("key.backspace"))]
        return super().offers()

    def _main_offers(self) -> list[Offer]:
        if not self._entry:
            return super()._main_offers()
        amounts, game_words = self.player.game.amounts(), self.player.game_words
        return [
            Offer(Action.DIGIT, game_words("action.amount"), f"{min(amounts)}-{max(amounts)}", for_keys=True),
            Offer(Action.CHOOSE, game_words("action.loser"), for_keys=True),
        ]

    def _buttons(self) -> list[PaintedButton]:
        if not (entry := self._entry):
            return super()._buttons()
        game_words = self.player.game_words
        if entry.may_skip_winner:
            return [PaintedButton(game_words("action.no-thrower"), Action.ENTER)]
        labels = {n: game_words.find(f"amount.{n}") or str(n) for n in self.player.game.amounts()}
        return [PaintedButton(label, Digit(str(n)), n == entry.amount) for n, label in labels.items()]

    # Painting

    def size(self, width: int, height: int) -> Size:
        """The felt has all that matters, so the sheet gets only the room that it leaves."""
        is_large = height >= 26 and width >= _LARGE_WIDTH
        least = min(_HEIGHT, 13 + len(self.player.names))
        return max(_NARROWEST, min(width, _LARGE_WIDTH if is_large else _WIDTH)), max(least, min(height, 32))

    def places(self, width: int, height: int) -> tuple[Rect, Rect] | None:
        """Large keys need more felt. The sheet gets the rest, or is folded away."""
        rows = min(height, _FINGER_ROWS + len(self.player.names))
        if not (self.player.words.by_touch and _NARROWEST <= width <= PHONE_COLUMNS and height >= _HEIGHT):
            return None
        if height - rows < self.rows_below:
            return Rect(0, 0, width, height), Rect(width, 0, 0, height)
        return Rect(0, 0, width, rows), Rect(0, rows, width, height - rows)

    def has_large_keys(self, canvas: Canvas) -> bool:
        return self.player.words.by_touch and canvas.height >= _HEIGHT

    def paint_controls(self, canvas: Canvas, *, has_both: bool) -> int:
        """The buttons and the keypad, at the bottom. Returns the first row that they take.

        Unless the game `has_both` at once, they take turns in one place.
        """
        keys = "" if self.is_by_sheet else self.pending.keypad()
        is_large = self.has_large_keys(canvas)
        rows = KEY_ROWS if is_large else 1
        y = canvas.height - rows - (canvas.height >= _HEIGHT - 2 and not is_large)
        if is_large and self._entry and len(self._buttons()) > _MOST_WORDS:  # the amounts of Schocken
            return paint_large_keypad(canvas, canvas.height, self._buttons(), on_felt=True)
        paint_buttons(canvas, y, self._buttons(), is_large=is_large)
        y -= rows * has_both
        if is_large:
            paint_large_keypad(canvas, y + rows, digit_keys(keys, erases=True), on_felt=True)
        else:
            paint_keypad(canvas, y, keys)
        return y

    def paint_players(self, canvas: Canvas, columns: int = 1) -> None:
        """From the top, as far apart as the room allows."""
        player, count = self.player, len(self.player.names)
        lines, width = -(-count // columns), canvas.width // columns
        pitch = 2 if 2 * lines - 1 <= canvas.height else 1
        if self._entry and self.player.words.by_touch and 3 * lines - 1 <= canvas.height:
            pitch = 3
        names = fit_names(player.names, min(_LONGEST_NAME, width // 2 - 2))
        left = 4 + max(map(width_of, names))
        for seat, name in enumerate(names):
            place = Rect(seat // lines * width, seat % lines * pitch, width, 1)
            if pitch == 3 and seat in player.game.playing(player.state):
                canvas.fill(place._replace(height=2), colours.DARK_FELT)
            self._paint_name(line := canvas.part(place), seat, name)
            self.paint_holding(line.part(Rect(left, 0, width - left)), seat)
            if self._entry and seat in player.game.playing(player.state):
                canvas.link(place._replace(height=pitch), PickPlayer(seat))

    def _paint_name(self, line: Canvas, seat: int, name: str) -> None:
        player, entry = self.player, self._entry
        is_in = seat in player.game.playing(player.state) or player.state.over
        is_marked = seat in (entry.loser, entry.pointed) if entry else seat == player.turn
        if entry and is_in:
            line.fill(line.area, colours.DARK_FELT, marked=is_marked)
        if entry and entry.is_open and seat in entry.candidates and not self.player.words.by_touch:
            line.text(0, 0, entry.keys[seat].upper(), colours.ON_SELECTED, colours.SELECTED, bold=True)
        if is_marked:
            line.text(1, 0, "▸", colours.CROWN, bold=True)
        ink = colours.CROWN if is_marked else colours.ON_FELT if is_in else colours.SOFT_ON_FELT
        line.text(3, 0, name, ink, bold=is_in)
