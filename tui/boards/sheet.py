"""The free sheet: a slip on which points are typed, beside the score sheet of the dice games."""

from collections.abc import Sequence
from contextlib import suppress

from rules import IllegalMove
from rules.games.dice.engine import RESULT, Move
from rules.games.sheet import Zettel, read_points, row_of
from tui.actions import Action, Offer, PickRow, Press
from tui.boards.dice.tray_input import TrayInput
from tui.boards.dice.view import DiceView
from tui.boards.game_view import AnyGameView
from tui.cycle import stepped
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import PaintedButton
from tui.table.player_view import PlayerView

_STEPS = {Action.UP: -1, Action.PREVIOUS: -1, Action.DOWN: 1, Action.NEXT: 1}


class PointsInput(TrayInput):
    """`row` is the named row that the points will go into."""

    def __init__(self, player: PlayerView[Zettel]) -> None:
        super().__init__(player)
        self._game = player.game
        self.rows = player.game.free_rows(player.state) if player.may_move else []
        self.row = next(iter(self.rows), None)

    @property
    def longest(self) -> int:
        return 60

    def keypad(self) -> str:
        return "1234567890+-" if self.field else ""

    def type_sign(self, character: str) -> bool:
        taken = character in ("+-*x×·()" if self.entry.typed else "+-(")
        if taken:
            self._type(character)
        return taken

    def act(self, press: Press) -> None:
        if isinstance(press, PickRow) and press.row in self.rows:
            self.row = press.row
        elif isinstance(press, Action) and press in _STEPS and self.row is not None:
            self.row = stepped(self.rows, self.row, _STEPS[press])
        else:
            super().act(press)

    def _enter(self) -> None:
        """What is refused stays, to be mended."""
        if not self.entry.typed:
            raise IllegalMove("type-first")
        self._player.make(self._game.entry(read_points(self.entry.typed), self.row))

    def reopen(self, move: Move) -> None:
        if move.word == RESULT:
            self.entry.typed, self.row = str(move.values[0]), row_of(move)


class FreeSheetView(DiceView):
    player: PlayerView[Zettel]
    pending: PointsInput
    _is_preview = False

    def new_input(self) -> PointsInput:
        return PointsInput(self.player)

    def reset(self) -> None:
        super().reset()
        self.sheet.point_at(self.pending.row, self.pending.rows)

    def act(self, press: Press) -> None:
        super().act(press)
        self.sheet.point_at(self.pending.row, self.pending.rows)

    def take_at_any_time(self, press: Press) -> bool:
        chooses_row = press in _STEPS and self.pending.row is not None
        return not chooses_row and super().take_at_any_time(press)

    def offers(self) -> Sequence[Offer]:
        words, (number, enter, *others) = self.player.game_words, super().offers()
        row = [Offer(Action.DOWN, words("action.row"))] if len(self.pending.rows) > 1 else []
        points, close = (
            number._replace(label=words("action.points")),
            Offer(Action.STOP, words("action.close")),
        )
        return [points, *row, enter, close, *others]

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
        typed = self.pending.entry.typed
        with suppress(IllegalMove):
            if not typed.lstrip("+-").isdecimal():
                typed = f"{typed} = {read_points(typed)}"
        return self.player.words.shown(typed)


def make_view(player: PlayerView[Zettel]) -> AnyGameView:
    return FreeSheetView(player)
