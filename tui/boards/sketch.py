"""The view on which a position is set up: the game's own board, and beside it the pieces to put down."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from rules.game import AnyGame, Piece
from rules.notes import SetupError
from rules.sketch import Sketch
from tui.actions import Action, Digit, Offer, PickField, Press, Target
from tui.boards import view_for
from tui.boards.board import BoardView
from tui.boards.cursor import TABS, WAYS, neighbour
from tui.boards.game_view import GameView, Size
from tui.boards.grid import GridPainter
from tui.boards.painter import Painter, Scene
from tui.cycle import tabbed
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, width_of
from tui.paint.shapes import PaintedButton, draw_button, draw_heading
from tui.table.player_view import AnyPlayerView, PlayerView

_ROOMY = 14  # rows of a panel that has room for headings
Group = tuple[str, list[PaintedButton]]


class AddToHand(Target):
    seat: int
    count: int


class SketchView(GameView[AnyGame]):
    """`brush` is what a click puts down, and None takes away. `player` sits at the start of the game."""

    rows_below = 8

    def __init__(self, player: AnyPlayerView, sketch: Sketch) -> None:
        super().__init__(player)
        self.sketch = sketch
        self.brushes: list[Piece | None] = [*sketch.game.piece_kinds(), None]
        self.brush = self.brushes[0]
        self.flipped = False
        self.reset()
        self.cursor = self._home = self.painter.in_order(self._spots, Scene(0, {}))[-1]

    def reset(self) -> None:
        """Some painters draw more than the pieces, such as mills, and need the sketch as a match for that."""
        player = self.player
        with suppress(SetupError):
            player = PlayerView(
                player.table.view_only_copy(self.sketch.as_match()), player.user, player.words
            )
        view = view_for(player)
        assert isinstance(view, BoardView)
        self.painter: Painter = view.painter

    @property
    def _spots(self) -> Mapping[str, Rect]:
        return self.painter.spots(len(self.painter.sizes) - 1, self.flipped)

    # Keys and clicks

    def act(self, press: Press) -> None:
        if press in WAYS:
            self.cursor = neighbour(self._spots, self.cursor, press, self._home, self.painter.sideways_cost)
            self._home = self.cursor if WAYS[press][0] else self._home
        elif press in TABS:
            self.brush = tabbed(self.brushes, self.brush, press)
        elif isinstance(press, Digit) and 0 < int(press.text) <= len(self.brushes):
            self.brush = self.brushes[int(press.text) - 1]
        elif press is Action.FLIP:
            self.flipped = not self.flipped
        else:
            self._change(press)
            self.reset()

    def _change(self, press: Press) -> None:
        sketch = self.sketch
        if isinstance(press, PickField):
            if press.field not in self._spots:
                raise SetupError("position-field", field=press.field)
            self.cursor = self._home = press.field
        if isinstance(press, PickField) or press is Action.CHOOSE:
            sketch.put(self.cursor, None if sketch.pieces.get(self.cursor) == self.brush else self.brush)
        elif press is Action.ERASE:
            sketch.put(self.cursor, None)
        elif press is Action.OTHER_SIDE:
            sketch.seat = 1 - sketch.seat
        elif isinstance(press, AddToHand):
            sketch.add_to_hand(press.seat, press.count)
        elif press in (Action.MORE, Action.FEWER) and self.has_hands:
            sketch.add_to_hand(
                self.brush.seat if self.brush else sketch.seat, 1 if press is Action.MORE else -1
            )
        elif press is Action.CLEAR_BOARD:
            sketch.clear()
        elif press is Action.USUAL_START:
            sketch.reset()

    def offers(self) -> Sequence[Offer]:
        return ()

    def show_hint(self, move: Any) -> None:
        """There are no moves yet."""

    # Words

    @property
    def has_hands(self) -> bool:
        return self.sketch.most_in_hand(0) > 0

    def side_name(self, seat: int) -> str:
        return self.player.game_words(f"sketch.side.{seat}")

    def brush_name(self, piece: Piece | None) -> str:
        game_words = self.player.game_words
        if piece is None:
            return game_words("sketch.nothing")
        return (
            game_words("sketch.king", side=self.side_name(piece.seat))
            if piece.kind == "king"
            else self.side_name(piece.seat)
        )

    # Painting

    def size(self, width: int, height: int) -> Size:
        return self.painter.sizes[self.painter.scale_for(width, height)]

    def trophy_place(self, board: Rect, side: Rect) -> None:
        return None

    def paint(self, canvas: Canvas) -> None:
        scale, sketch = self.painter.scale_for(canvas.width, canvas.height), self.sketch
        places = self.painter.layout if isinstance(self.painter, GridPainter) else self.painter.spots
        for field, rect in places(scale, self.flipped).items():  # the light fields too, to say why not
            canvas.link(rect, PickField(field))
        scene = Scene(
            0, sketch.pieces, self.flipped, self.cursor, hands=sketch.hands, numbered=self.player.numbered
        )
        self.painter.paint(canvas, scene, scale)

    def _groups(self) -> Iterator[Group]:
        words, sketch = self.player.words, self.sketch
        yield (
            words("sketch.brushes"),
            [
                PaintedButton(f"{number} {self.brush_name(brush)}", Digit(str(number)), brush == self.brush)
                for number, brush in enumerate(self.brushes, 1)
            ],
        )
        if self.has_hands:
            yield words("sketch.hands"), [button for seat in (0, 1) for button in self._hand_buttons(seat)]
        first = PaintedButton(words("sketch.begins", side=self.side_name(sketch.seat)), Action.OTHER_SIDE)
        others = (Action.CLEAR_BOARD, Action.USUAL_START)
        yield (
            words("sketch.board"),
            [first, *(PaintedButton(words(f"action.{each.value}"), each) for each in others)],
        )

    def _hand_buttons(self, seat: int) -> list[PaintedButton]:
        return [
            PaintedButton(f"{self.side_name(seat)} {self.sketch.hands[seat]} +", AddToHand(seat, 1)),
            PaintedButton("−", AddToHand(seat, -1)),
        ]

    def paint_side(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PANEL)
        roomy = canvas.height >= _ROOMY
        inside, y = canvas.part(canvas.area.inset(1, 1 if roomy else 0)), 0
        for heading, buttons in self._groups():
            if roomy:
                draw_heading(inside, 0, y, inside.width, heading)
                y += 1
            x = 0
            for label, press, current in buttons:
                is_own_row = roomy and not (isinstance(press, AddToHand) and press.count < 0)
                if x and (is_own_row or x + width_of(label) + 2 > inside.width):
                    y, x = y + 1, 0
                inside.link(button := draw_button(inside, x, y, label, current=current), press)
                x = button.right + 1
            has_gap = canvas.height >= _ROOMY + 3 if roomy else canvas.height > 7
            y += 2 if has_gap else 1
