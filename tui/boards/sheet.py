"""The free sheet: a slip on which points are typed, beside the score sheet of the dice games."""

from collections.abc import Sequence
from contextlib import suppress

from rules import IllegalMove
from rules.games.dice.engine import RESULT, Move
from rules.games.sheet.zettel import Zettel, read_points, row_of
from tui.actions import Action, Offer, Press
from tui.boards.cursor import TABS
from tui.boards.dice.tray_input import TrayInput
from tui.boards.dice.view import DiceView
from tui.boards.game_view import AnyGameView
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import PaintedButton
from tui.table.player_view import PlayerView


class PointsInput(TrayInput):
    """Points are typed, and go into the chosen row if the sheet has named ones."""

    def __init__(self, player: PlayerView[Zettel]) -> None:
        super().__init__(player)
        self._game = player.game
        self.rows = player.game.free_rows(player.state) if player.may_move else []
        self.row = next(iter(self.rows), None)

    def keypad(self) -> str:
        return "1234567890+-" if self.field else ""

    def act(self, press: Press) -> None:
        if press in TABS and self.row is not None:
            press = Action.DOWN if press is Action.NEXT else Action.UP
        super().act(press)

    def _enter(self) -> None:
        """What is refused stays, to be mended."""
        if not self.entry.typed:
            raise IllegalMove("type-first")
        self._player.make(self._game.entry(read_points(self.entry.typed), self.row))
        self.clear()

    def reopen(self, move: Move) -> None:
        if move.word == RESULT:
            self.entry.typed, self.row = str(move.values[0]), row_of(move)


class FreeSheetView(DiceView):
    player: PlayerView[Zettel]
    pending: PointsInput
    _is_preview = False

    def new_input(self) -> PointsInput:
        return PointsInput(self.player)

    def offers(self) -> Sequence[Offer]:
        words, (number, *others) = self.player.game_words, super().offers()
        if not self.pending.entry.typed:
            after_enter = 1 + [offer.action for offer in others].index(Action.CHOOSE)
            others.insert(after_enter, Offer(Action.STOP, words("action.close")))
        return [number._replace(label=words("action.points")), *others]

    def resize(self, board: Rect, side: Rect) -> None:
        super().resize(board, side)
        self._is_preview = not side.width and not self.player.own_seats
        if self._is_preview:
            self.sheet.resize(board.width, board.height)

    def paint(self, canvas: Canvas) -> None:
        """Where there is room for only one, whoever just looks sees the sheet."""
        (self.paint_side if self._is_preview else super().paint)(canvas)

    def _buttons(self) -> list[PaintedButton]:
        close = PaintedButton(self.player.game_words("action.close"), Action.STOP, False)
        return [*super()._buttons(), close] if self.player.may_move else []

    def _title(self, *, fresh: bool) -> str:
        player, row = self.player, self.pending.row
        if player.turn is None:
            return "" if player.now.result and player.now.result.winners else player.result_text()
        name = player.names[player.turn]
        return name if row is None else player.words.shown(f"{name} · {player.game.rows[row]}")

    def _slip(self) -> str:
        typed = self.pending.entry.typed.strip()
        with suppress(IllegalMove):
            if not typed.lstrip("+-").isdecimal():
                typed = f"{typed} = {read_points(typed)}"
        return self.player.words.shown(typed)


def make_view(player: PlayerView[Zettel]) -> AnyGameView:
    return FreeSheetView(player)
