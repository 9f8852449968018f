"""Draws a race board: cardboard, fields, homes, pieces, and the marks of a move."""

from collections.abc import Sequence

from rules.games.race.engine import AnyRace, AnyState, Stack
from rules.games.race.malefiz import GOAL, Malefiz
from rules.games.race.pachisi import Lap, Pachisi
from tui.boards.race.homes import HomePainter
from tui.boards.race.layout import RaceLayout
from tui.boards.race.marks import TRAIL, Marks
from tui.boards.race.pieces import DARK, LIVERIES, MORTAR, draw_crowd, draw_piece
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour

CARDBOARD = Colour("#d9bd84", "brown", 180)
_LABEL = Colour("#7a5c2e", "black", 94)
_FIELDS = (Colour("#fff9e6", "bright_white", 231), Colour("#f3e6c2", "white", 230))
_BENCH, _SLATS = Colour("#9a6236", "bright_black", 130), Colour("#f0d9a8", "bright_white", 223)
_SIGN = Colour("#12522a", "black", 22)


class RacePainter:
    def __init__(
        self,
        canvas: Canvas,
        game: AnyRace,
        layout: RaceLayout,
        state: AnyState,
        marks: Marks,
        names: Sequence[str],
    ) -> None:
        self._canvas, self._game, self._layout, self._state, self._marks = canvas, game, layout, state, marks
        self._homes = HomePainter(canvas, game, marks, names)
        self._blockades = game.blockades(state) if isinstance(game, Pachisi) else set()
        self._lifted = isinstance(game, Malefiz) and state.own.lifted
        self._standing: dict[str, list[Stack]] = {}
        for stack in state.pieces:
            self._standing.setdefault(stack.field, []).append(stack)

    def paint(self) -> None:
        canvas, layout, plan = self._canvas, self._layout, self._game.plan
        for column, (x, width) in layout.columns.items():
            canvas.text(x + width // 2, layout.size[1] - 1, chr(ord("a") + column), _LABEL)
        for row, (y, height) in layout.rows.items():
            canvas.right(2, y + height // 2, str(row + 1), _LABEL)
        if {(6, 5), (6, 6), (6, 7)}.isdisjoint(plan.places.values()):  # the cross is open in the middle
            self._centre()
        for colour, home in enumerate(plan.homes):
            self._homes.paint(
                layout.spots[home],
                colour,
                self._standing.get(home, []),
                self._game.prisoners(self._state, colour),
            )
        for field in plan.marks:
            self._field(layout.spots[field], field)

    def _centre(self) -> None:
        """The four goals meet in a star."""
        canvas, block = self._canvas, self._layout.block
        for colour, place in enumerate(((6, 5), (5, 6), (6, 7), (7, 6))):
            canvas.fill(block(place, place), DARK)
            if canvas.terminal.colourful:
                canvas.text(*block(place, place).middle, "•", LIVERIES[colour].bright)
        canvas.fill(block((6, 6), (6, 6)), DARK)
        canvas.text(*block((6, 6), (6, 6)).middle, "★", colours.CROWN, bold=True)

    # Fields

    def _field(self, rect: Rect, field: str) -> None:
        canvas, marks, stacks = self._canvas, self._marks, self._standing.get(field, [])
        ground, sign, ink = self._printed(field)
        mark = marks.ground(field)
        if mark is TRAIL and ground not in _FIELDS:
            mark = None
        canvas.fill(rect, mark or ground, marked=field == marks.cursor or field in marks.hint)
        x, y = rect.middle
        strong = mark in (colours.CURSOR, colours.HINTED, colours.DOOMED)
        bench = field in self._game.plan.benches
        if bench:
            for row in range(rect.y, rect.bottom):
                canvas.text(rect.x, row, "═" * rect.width, _BENCH if mark and not strong else _SLATS)
        if field in self._game.barricades(self._state) or field in self._blockades:
            self._barricade(rect)
            draw_crowd(canvas, rect, stacks, self._game.piece)
        elif len(stacks) > 1:
            draw_crowd(canvas, rect, stacks, self._game.piece)
        elif stacks:
            draw_piece(canvas, rect, stacks[0], self._game.piece)
        elif mark_sign := self._mark_sign(field):
            canvas.text(
                x, y, mark_sign, colours.IVORY if strong or (bench and not mark) else _SIGN, bold=True
            )
        elif not bench:
            sign = "o" if sign == "○" and canvas.terminal.ascii_only else sign
            canvas.text(x, y, sign, colours.IVORY if strong else ink, bold=sign != "·")
        if field == marks.cursor or stacks or field in self._game.barricades(self._state):
            marks.draw_brackets(canvas, rect, field, clear=bool(stacks) and rect.width == rect.height == 3)

    def _printed(self, field: str) -> tuple[Colour, str, Colour]:
        """A field's own ground, its sign and the sign's ink."""
        plan = self._game.plan
        mark, plain = plan.marks[field], _FIELDS[sum(plan.places[field]) % 2]
        if mark == "=":
            return _BENCH, "", _SLATS
        if mark in "*+":
            winning = isinstance(self._game, Malefiz) and field == GOAL
            return (LIVERIES[0].body, "★", colours.IVORY) if winning else (colours.LIT_PAPER, "○", _LABEL)
        if mark.upper() not in "RBGY":
            return plain, "·", _LABEL
        colour = "RBGY".index(mark.upper())
        livery = LIVERIES[colour]
        if mark.islower():
            return livery.tint, "○", livery.body
        return livery.tint, "↑→↓←"[colour] if isinstance(self._game, Lap) else "○", livery.body

    def _mark_sign(self, field: str) -> str:
        marks = self._marks
        if self._lifted and field == marks.cursor:
            return "#"
        if field in marks.near or (field in marks.far and not self._lifted):
            return "+"
        if field in marks.turns:
            return "~" if self._canvas.terminal.ascii_only else "↺"
        return "•" if field in marks.route else ""

    def _barricade(self, rect: Rect) -> None:
        for y in range(rect.y, rect.bottom):
            course = (
                ("┬┴" if y % 2 else "┴┬") * rect.width if self._canvas.terminal.blocks else "#" * rect.width
            )
            self._canvas.text(rect.x, y, course[: rect.width], MORTAR, DARK)
