"""Draws any race plan: light fields of one size on a dark cloth, the homes, the pieces and the marks."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from rules.games.race.engine import AnyRace, Stack
from tui.boards.painter import Painter, Scene
from tui.boards.race.pieces import DARK, PIECE_COLOURS, draw_pieces, prisoner_cells
from tui.paint import colours
from tui.paint.canvas import Canvas, Memo, Rect, fit_name
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView

CLOTH = Colour("#26383a", "black", 236)
ON_CLOTH = Colour("#9fb3b0", "white", 247)
OPEN = Colour("#45e0e0", "bright_cyan", 51)  # whatever the throw allows
BENCH = Colour("#c9a678", "white", 180)
_FIELD, _FLOOR = Colour("#f6efdc", "bright_white", 230), Colour("#3d5153", "black", 238)
_PITCHES = ((2, 1), (3, 1), (4, 1), (4, 2), (6, 2), (8, 3))  # columns and rows from field to field
_ARROWS = {(1, 0): "→", (-1, 0): "←", (0, 1): "↑", (0, -1): "↓"}
_LEFT = 2  # room for the row numbers


class Look(NamedTuple):
    """One field. The two signs of `pair` stand at its sides, on the colour `beside`."""

    ground: Colour = _FIELD
    sign: str = ""
    ink: Colour = CLOTH
    stacks: Sequence[Stack] = ()
    barricade: bool = False
    pair: str = ""
    beside: Colour = OPEN


def draw_field(canvas: Canvas, rect: Rect, look: Look, kind: str, spare: int = 0) -> None:
    """A catch may reach into `spare` columns at the right."""
    terminal, x = canvas.terminal, rect.x + (rect.width - 1) // 2
    tile = Rect(x - (rect.width - 2) // 2, rect.y, (rect.width - 2) | 1, rect.height)
    ground, ink = (DARK, colours.IVORY) if look.barricade else (look.ground, look.ink)
    canvas.fill(tile, ground)
    if terminal.blocks and rect.width == 3:
        canvas.text(x - 1, rect.y, "▐ ▌", ground)
    elif terminal.blocks:
        canvas.text(tile.x, tile.bottom - 1, "▁" * tile.width, CLOTH, bold=True)
    blank = "·" if terminal.blocks else "." if terminal.colourful else "o"
    if look.sign or rect.width == 3 or not terminal.blocks:
        canvas.text(x, rect.y + (rect.height - 1) // 2, look.sign or blank, ink, bold=True)
    if look.barricade:
        for y in range(rect.y, rect.bottom):
            canvas.text(tile.x, y, ("▚" if terminal.blocks else "#") * tile.width, ink)
    if look.stacks:
        room = rect if rect.width == 3 else tile
        draw_pieces(canvas, room._replace(width=room.width + spare), x, look.stacks, kind)


def draw_pair(canvas: Canvas, rect: Rect, look: Look) -> None:
    """Signs, so that no mark rests on colour alone. The right one gives way to a catch."""
    x, y, reach = rect.x + (rect.width - 1) // 2, rect.bottom - 1, rect.width // 2
    long = sum(1 + len(stack.under) for stack in look.stacks) > 1
    for side, sign in zip((-1, 1), look.pair, strict=False):
        cell = canvas.at(x + side * reach, y)
        if sign != " " and not (long and cell and cell[2] is not CLOTH and (side > 0 or reach == 1)):
            canvas.text(x + side * reach, y, sign, colours.EBONY, look.beside, bold=True)


class RacePainter(Painter):
    choice_marks = (None, colours.HINTED)

    def __init__(self, player: PlayerView[AnyRace]) -> None:
        self._player, self._plan = player, player.game.plan
        places = [self._plan.places[field] for field in self._plan.marks]
        columns, rows = zip(*places, strict=True)
        self._columns = range(min(columns), max(columns) + 1)
        self._rows = range(
            max(rows), min(*rows, *(yard.bottom for yard in self._plan.yards.values())) - 1, -1
        )
        self.sizes = [(_LEFT + w * len(self._columns), h * len(self._rows) + 1) for w, h in _PITCHES]
        self._spots = [self._lay_out(*pitch) for pitch in _PITCHES]
        self._printed = {field: self._printed_look(mark) for field, mark in self._plan.marks.items()}
        self._empty = Memo()

    def _lay_out(self, width: int, height: int) -> dict[str, Rect]:
        def place(column: int, row: int) -> Rect:
            return Rect(
                _LEFT + width * (column - self._columns[0]), height * (self._rows[0] - row), width, height
            )

        spots = {field: place(*self._plan.places[field]) for field in self._plan.marks}
        for home, (left, right, bottom, top) in self._plan.yards.items():
            x, y, _, _ = place(left, top)
            spots[home] = Rect(
                x + (width + 1) // 2, y, width * (right - left) - 1, height * (top - bottom + 1)
            )
        return spots

    def spots(self, scale: int, flipped: bool) -> Mapping[str, Rect]:
        return self._spots[scale]

    def in_order(self, fields: Iterable[str], scene: Scene) -> list[str]:
        """As the rules list them: the foremost piece first."""
        return list(fields)

    @staticmethod
    def _printed_look(mark: str) -> Look:
        if mark.upper() in "RBGY":
            colouring = PIECE_COLOURS["RBGY".index(mark.upper())]
            return Look(colouring.tint, "○" if mark.islower() else "•", colouring.body)
        return {"=": Look(BENCH, "="), "*": Look(colours.CROWN, "★")}.get(mark, Look())

    def _paint_empty(self, canvas: Canvas, scale: int) -> None:
        width, spots = _PITCHES[scale][0], self._spots[scale]
        canvas.fill(canvas.area, CLOTH)
        for at, column in enumerate(self._columns):
            canvas.text(
                _LEFT + width * at + (width - 1) // 2,
                canvas.height - 1,
                chr(ord("a") + column),
                colours.FAINT,
            )
        for field, look in self._printed.items():
            canvas.text(0, spots[field].y, f"{field[1:]:>2}", colours.FAINT)
            draw_field(canvas, spots[field], look, "")
        for goal in self._plan.marked("*"):
            canvas.text(
                spots[goal].right + 1,
                spots[goal].y,
                self._player.game_words("label.mark-goal"),
                colours.CROWN,
            )

    def paint(self, canvas: Canvas, scene: Scene, scale: int) -> None:
        player, spots = self._player, self._spots[scale]
        canvas.recall(self._empty, (scale, player.words), lambda: self._paint_empty(canvas, scale))
        state = player.state_after(scene.played)
        pieces, standing = list(state.pieces), dict[str, list[Stack]]()
        if scene.played < player.shown and (last := player.last_move()):  # a piece is on its way
            pieces.append(pieces.pop(last[1].piece)._replace(field=scene.last[-1]))
        for stack in pieces:
            standing.setdefault(stack.field, []).append(stack)
        looks = self._looks(scene, standing, player.game.barricades(state), pieces[-1].colour)
        for colour, home in enumerate(self._plan.homes):
            self._paint_home(
                canvas, spots[home], colour, looks.pop(home, Look()), player.game.prisoners(state, colour)
            )
        in_rows = sorted(looks, key=lambda field: spots[field].x)
        taken = {spots[field][:2] for field in standing}
        for field in in_rows:
            rect = spots[field]
            spare = rect.width != 3 and (rect.right, rect.y) not in taken
            draw_field(canvas, rect, looks[field], player.game.piece, int(spare))
        for field in sorted(in_rows, key=lambda field: field == scene.cursor):
            draw_pair(canvas, spots[field], looks[field])

    def _looks(
        self, scene: Scene, standing: Mapping[str, list[Stack]], barricades: Iterable[str], mover: int
    ) -> dict[str, Look]:
        """The fields that differ from the empty board. Later marks cover earlier ones."""
        looks = {
            field: self._printed.get(field, Look())._replace(stacks=stacks)
            for field, stacks in standing.items()
        }
        looks |= {field: Look(barricade=True) for field in barricades}
        full, places = {*looks, *self._plan.homes}, self._plan.places

        def mark(field: str, **changes: Any) -> None:
            looks[field] = (looks.get(field) or self._printed.get(field, Look()))._replace(**changes)

        for field in full.intersection(self._plan.benches):
            mark(field, pair="==", beside=BENCH)
        for here, there in pairwise(scene.last):
            if here not in full:
                way = (places[there][0] - places[here][0], places[there][1] - places[here][1])
                mark(here, sign=_ARROWS.get(way, "•"), ink=PIECE_COLOURS[mover].body)
        for field in scene.last[-1:]:
            mark(field, pair="!!", beside=colours.IVORY)
        self._mark_throw(scene, full, mark)
        return looks

    @staticmethod
    def _mark_throw(scene: Scene, full: set[str], mark: Callable[..., None]) -> None:
        for field in scene.offered - full - scene.landings:
            mark(field, sign="~", ground=OPEN, ink=CLOTH)
        steps = {field: str(step) for way in scene.ways for step, field in enumerate(way[1:], 1)}
        for field in (steps.keys() | scene.landings) - full:
            mark(field, sign=steps.get(field, "+"), ink=CLOTH)
        for field in full.intersection(steps).difference(scene.last[-1:]):
            mark(field, pair=steps[field], beside=_FIELD)
        for field in scene.landings:
            sign = "×" if field in scene.doomed else "+"
            mark(field, ground=OPEN)
            if field in full:
                mark(field, pair=steps.get(field, sign) + sign, beside=OPEN)
        for field in full & {*scene.offered, *scene.chosen[:1]} - (scene.landings if scene.chosen else set()):
            mark(field, pair="▸◂", beside=OPEN)
        for field in scene.hint[-1:]:
            mark(field, ground=colours.HINTED)
        if scene.cursor:
            mark(scene.cursor, pair="[×" if scene.cursor in scene.doomed else "[]", beside=colours.CROWN)

    def _paint_home(
        self, canvas: Canvas, rect: Rect, colour: int, look: Look, prisoners: Sequence[int]
    ) -> None:
        """Whose it is, those who wait there, and those who are held there."""
        game, colouring, row = self._player.game, PIECE_COLOURS[colour], min(2, rect.height // 3)
        if colour not in game.owner:
            return
        canvas.fill(rect, _FLOOR)
        canvas.fill(rect._replace(height=1), colouring.tint)
        name = fit_name(self._player.names[game.owner[colour]], rect.width - 2)
        canvas.centre(rect, name, colours.EBONY, bold=True)
        for x, sign in zip((rect.x, rect.right - 1), look.pair, strict=False):
            canvas.text(x, rect.y, sign, colours.EBONY, look.beside, bold=True)
        rows = (rect.height - 1 - bool(prisoners)) // row
        count = max(math.ceil(len(look.stacks) / rows), min(len(look.stacks), rect.width // 3), 1)
        for line, first in enumerate(range(0, len(look.stacks), count)):
            room = Rect(rect.x, rect.y + 1 + line * row, rect.width, row)
            draw_pieces(canvas, room, rect.middle[0], look.stacks[first : first + count], game.piece)
        if prisoners:
            label = self._player.game_words("label.prison") + " "
            cell = canvas.part(Rect(rect.x, rect.bottom - 1, rect.width))
            x = cell.text(0, 0, label if len(label) + len(prisoners) <= rect.width else "", ON_CLOTH)
            for sign, ink, ground in prisoner_cells(sorted(prisoners), canvas.terminal):
                x = cell.text(x, 0, sign, ink, ground)
