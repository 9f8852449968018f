"""A board of square fields in a wooden frame, with coordinates."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from rules.fields import column_and_row, field_name
from rules.game import Piece
from tui.boards.game_view import Size
from tui.boards.painter import Painter, Scene
from tui.paint import colours
from tui.paint.canvas import Canvas, Memo, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import draw_brackets

_OCHRE = Colour("#c9a227", "yellow")


class GridPainter(Painter):
    """`cells` are the sizes of one field at each scale."""

    can_flip = True

    def __init__(self, side: int, cells: Sequence[Size]) -> None:
        self.side = side
        self.cells = cells
        self._margin = 3
        self.sizes = [(side * width + 2 * self._margin, side * height + 2) for width, height in cells]
        self._layouts: dict[tuple[int, bool], dict[str, Rect]] = {}
        self._spots: dict[tuple[int, bool], dict[str, Rect]] = {}
        self._board = Memo()
        self._drawn = Scene(0, {})

    def is_playable(self, field: str) -> bool:
        return True

    def is_dark(self, field: str) -> bool:
        return sum(column_and_row(field)) % 2 == 0

    def ground(self, field: str) -> Colour:
        return colours.DARK_WOOD if self.is_dark(field) else colours.LIGHT_WOOD

    @abstractmethod
    def draw_piece(self, canvas: Canvas, rect: Rect, piece: Piece) -> None: ...

    def layout(self, scale: int, flipped: bool) -> Mapping[str, Rect]:
        if (scale, flipped) not in self._layouts:
            (width, height), last = self.cells[scale], self.side - 1
            self._layouts[scale, flipped] = {
                field_name(*((last - x, y) if flipped else (x, last - y))): Rect(
                    self._margin + x * width, 1 + y * height, width, height
                )
                for y in range(self.side)
                for x in range(self.side)
            }
        return self._layouts[scale, flipped]

    def spots(self, scale: int, flipped: bool) -> Mapping[str, Rect]:
        if (scale, flipped) not in self._spots:
            fields = self.layout(scale, flipped).items()
            self._spots[scale, flipped] = {field: rect for field, rect in fields if self.is_playable(field)}
        return self._spots[scale, flipped]

    def paint(self, canvas: Canvas, scene: Scene, scale: int) -> None:
        """Only the fields that have changed are drawn anew, so `draw_field` must keep to its own."""
        before, self._drawn, layout = self._drawn, scene, self.layout(scale, scene.flipped)

        def amend() -> None:
            for field in scene.changed_since(before) & layout.keys():
                self.draw_field(canvas, layout[field], field, scene)

        canvas.recall(
            self._board,
            (scale, scene.flipped, scene.numbered),
            lambda: self._paint_board(canvas, scene, scale),
            amend,
        )

    def _paint_board(self, canvas: Canvas, scene: Scene, scale: int) -> None:
        layout = self.layout(scale, scene.flipped)
        canvas.fill(Rect(0, 0, *self.sizes[scale]), colours.FRAME)
        for number in range(self.side):
            rect = layout[field_name(number, number)]
            row, column = rect.y + (rect.height - 1) // 2, rect.x + (rect.width - 1) // 2
            canvas.right(self._margin - 1, row, str(number + 1), colours.LIGHT_WOOD)
            canvas.text(column, self.sizes[scale][1] - 1, field_name(number, 0)[0], colours.LIGHT_WOOD)
        for field, rect in layout.items():
            self.draw_field(canvas, rect, field, scene)

    def draw_field(self, canvas: Canvas, rect: Rect, field: str, scene: Scene) -> None:
        piece, mark = scene.pieces.get(field), scene.mark(field)
        ground = self.ground(field)
        if ground is colours.LIGHT_WOOD and canvas.terminal.signs == ("16", True):
            # A stone of letters fills its field, and a white one would run into its neighbours.
            ground = _OCHRE
        canvas.fill(rect, mark or ground, marked=field in scene.chosen or field in scene.hint)
        if not (canvas.terminal.colourful or canvas.terminal.ascii_only or self.is_playable(field)):
            for y in range(rect.y, rect.bottom):
                canvas.text(rect.x, y, "░" * rect.width)
        elif piece:
            self.draw_piece(canvas, rect, piece)
        elif sign := self._sign(field, scene, colourful=canvas.terminal.colourful):
            glyph, ink = sign
            left, top = rect.x + (rect.width - 1) // 2, rect.y + (rect.height - 1) // 2
            canvas.text(left, top, glyph if rect.width % 2 else glyph * 2, ink, bold=True)
        if field == scene.cursor:
            draw_brackets(canvas, rect)
        elif piece and not canvas.terminal.blocks and (field in scene.offered or field in scene.doomed):
            draw_brackets(canvas, rect, "><" if field in scene.offered else "xx")

    def _sign(self, field: str, scene: Scene, *, colourful: bool) -> tuple[str, Colour] | None:
        """What an empty field shows, so that no mark rests on colour alone."""
        if field in scene.offered:
            return None if field == scene.cursor else ("+", colours.IVORY)
        if field in scene.route:
            return "•", colours.IVORY
        if field in scene.gone:
            return "×", colours.EBONY
        if not colourful and self.is_playable(field):
            return ("~" if field in scene.last else "·"), colours.EBONY
        return None
