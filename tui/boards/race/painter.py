"""Draws any race plan: light fields of one size on a dark cloth, the homes, the pieces and the marks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.games.race.engine import AnyRace, Stack
from tui.boards.painter import Painter, Scene
from tui.boards.race.pieces import DARK, PIECE_COLOURS, draw_pieces, prisoner_cells
from tui.paint import colours
from tui.paint.canvas import Canvas, Memo, Rect, fit_name
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView

CLOTH = Colour("#26383a", "black", 236)
_ON_CLOTH = Colour("#9fb3b0", "white", 247)
_OPEN = Colour("#45e0e0", "bright_cyan", 51)  # whatever the throw allows
_BENCH = Colour("#c9a678", "white", 180)
_FIELD, _FLOOR = Colour("#f6efdc", "bright_white", 230), Colour("#3d5153", "black", 238)
_PIN = Colour("#b9b096", "bright_black", 248)  # tells fields apart that touch
_PITCHES = ((2, 1), (3, 1), (4, 1), (4, 2), (6, 2), (8, 3))  # columns and rows from field to field
_NUMBERS = 2  # columns for the row numbers


class Mark(NamedTuple):
    """It lights a field. Where there are no colours, its `signs` stand at the sides of a piece."""

    colour: Colour
    signs: str


_MOVABLE, _LANDING = Mark(_OPEN, "><"), Mark(_OPEN, "++")
_PREY, _HINT = Mark(Colour("#ff7d70", "bright_red", 210), "xx"), Mark(colours.HINTED, "**")
_CURSOR = Mark(colours.CROWN, "[]")


class Look(NamedTuple):
    """One field. Its sign stands on `spot`, if that is given."""

    ground: Colour = _FIELD
    sign: str = ""
    ink: Colour = CLOTH
    stacks: Sequence[Stack] = ()
    barricade: bool = False
    mark: Mark | None = None
    spot: Colour | None = None
    has_cursor: bool = False


def _draw_field(canvas: Canvas, rect: Rect, look: Look, kind: str) -> None:
    """All of it stays within `rect`, which is what a click on it hits."""
    terminal, x = canvas.terminal, rect.x + (rect.width - 1) // 2
    is_slim, mark = rect.width <= 3, look.mark or (_CURSOR if look.has_cursor else None)
    tile = rect if is_slim else rect._replace(width=rect.width - 1)
    ground = mark.colour if mark else DARK if look.barricade else look.ground
    canvas.fill(rect, CLOTH)
    if mark or not is_slim:
        canvas.fill(tile, ground)
    else:
        canvas.fill(Rect(x, rect.y, 1), ground)
        if terminal.blocks:
            canvas.text(rect.x, rect.y, "▐ ▌"[-rect.width :], ground)
    if terminal.blocks and not is_slim:
        canvas.text(tile.x, tile.bottom - 1, "▁" * tile.width, CLOTH, bold=True)
    y = rect.y + (rect.height - 1) // 2
    if look.sign:
        canvas.text(x, y, look.sign, look.ink, look.spot, bold=True)
    elif not terminal.blocks:
        canvas.text(x, y, "." if terminal.colourful else "o", CLOTH, bold=True)
    elif is_slim:
        canvas.text(x, y, "·", _PIN)
    covered = range(x, x + 1)
    if look.barricade:
        block = Rect(x, rect.y, 1) if is_slim else tile.inset(bool(mark), 0)
        for y in range(block.y, block.bottom):
            canvas.text(block.x, y, ("▚" if terminal.blocks else "#") * block.width, colours.IVORY, DARK)
    if look.stacks:
        if is_slim and not mark and terminal.blocks:
            canvas.text(
                rect.x, rect.y, "▐ ▌"[-rect.width :], PIECE_COLOURS[look.stacks[0].colour].body, CLOTH
            )
        # A mark keeps a column for itself, however large the catch.
        is_crowded = mark and sum(1 + len(stack.under) for stack in look.stacks) >= tile.width
        room = tile._replace(width=tile.width - 1) if is_crowded else tile
        covered = draw_pieces(canvas, room, x, look.stacks, "" if mark and rect.height == 1 else kind)
    if look.stacks or look.barricade or look.has_cursor:
        _draw_signs(canvas, tile, look, covered)


def _draw_signs(canvas: Canvas, rect: Rect, look: Look, covered: range = range(0)) -> None:
    mark = _CURSOR if look.has_cursor else None if canvas.terminal.colourful else look.mark
    if mark:
        for x, sign in zip((rect.x, rect.right - 1), mark.signs, strict=True):
            if x not in covered:
                canvas.text(x, rect.bottom - 1, sign, colours.EBONY, mark.colour, bold=True)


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
        # A finger types no moves, and needs the room more than the names of the fields.
        self._is_labelled = not player.words.by_touch
        self._left = _NUMBERS if self._is_labelled else 0
        self.sizes = [
            (self._left + width * len(self._columns), height * len(self._rows) + self._is_labelled)
            for width, height in _PITCHES
        ]
        self._spots = [self._lay_out(*pitch) for pitch in _PITCHES]
        self._printed = {field: self._printed_look(mark) for field, mark in self._plan.marks.items()}
        self._empty = Memo()

    def _lay_out(self, width: int, height: int) -> dict[str, Rect]:
        def place(column: int, row: int) -> Rect:
            return Rect(
                self._left + width * (column - self._columns[0]),
                height * (self._rows[0] - row),
                width,
                height,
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
        return {"=": Look(_BENCH, "="), "*": Look(colours.CROWN, "★")}.get(mark, Look())

    def _paint_empty(self, canvas: Canvas, scale: int) -> None:
        width, spots = _PITCHES[scale][0], self._spots[scale]
        canvas.fill(canvas.area, CLOTH)
        for at, column in enumerate(self._columns if self._is_labelled else ()):
            canvas.text(
                self._left + width * at + (width - 1) // 2,
                canvas.height - 1,
                chr(ord("a") + column),
                colours.FAINT,
            )
        for field, look in self._printed.items():
            if self._is_labelled:
                canvas.text(0, spots[field].y, f"{field[1:]:>2}", colours.FAINT)
            _draw_field(canvas, spots[field], look, "")
        for goal in self._plan.marked("*"):
            canvas.text(
                spots[goal].right + 1,
                spots[goal].y,
                self._player.game_words("label.goal"),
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
        looks = self._looks(
            scene, standing, player.game.barricades(state), pieces[-1].colour, _PITCHES[scale][1]
        )
        for colour, home in enumerate(self._plan.homes):
            self._paint_home(
                canvas, spots[home], colour, looks.pop(home, Look()), player.game.prisoners(state, colour)
            )
        for field, look in looks.items():
            _draw_field(canvas, spots[field], look, player.game.piece)

    def _looks(
        self,
        scene: Scene,
        standing: Mapping[str, list[Stack]],
        barricades: Iterable[str],
        mover: int,
        rows: int,
    ) -> dict[str, Look]:
        """The fields that differ from the empty board. Later marks cover earlier ones. Each has `rows`."""
        looks = {
            field: self._printed.get(field, Look())._replace(stacks=stacks)
            for field, stacks in standing.items()
        }
        looks |= {field: Look(barricade=True) for field in barricades}
        full = set(looks)

        def change(field: str, **changes: Any) -> None:
            looks[field] = (looks.get(field) or self._printed.get(field, Look()))._replace(**changes)

        for field in set(scene.last) - full - set(self._plan.homes):
            change(field, sign="•", ink=PIECE_COLOURS[mover].body)
        for field in full.intersection(scene.last[-1:]):
            change(field, ground=PIECE_COLOURS[mover].tint)
        for field in (*scene.offered, *scene.chosen[:1]):
            change(field, mark=_MOVABLE, sign="~", ink=CLOTH)  # where it is empty, the golden hat can turn
        # These change with each step of the cursor, which a slow link must keep up with.
        is_steering = not (scene.chosen or self._player.words.by_touch) and rows == 1
        for field in scene.landings - full if is_steering else ():
            change(field, sign="+", ink=CLOTH, spot=_OPEN)
        for field in scene.landings & full if is_steering else scene.landings:
            change(field, mark=_PREY if field in scene.doomed else _LANDING, sign="+", ink=CLOTH)
        for field in scene.hint[-1:]:
            change(field, mark=_HINT)
        if scene.cursor:
            change(scene.cursor, has_cursor=True)
        return looks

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
        rows = (rect.height - 1 - bool(prisoners)) // row
        count = max(math.ceil(len(look.stacks) / rows), min(len(look.stacks), rect.width // 3), 1)
        front = Rect(rect.x, rect.y + 1, rect.width, row)
        if is_marked := bool(look.mark or look.spot or look.has_cursor):
            front = front.centred(min(rect.width, 3 * count + 2), row)
            canvas.fill(front, look.mark.colour if look.mark else look.spot or _FLOOR)
            canvas.text(*front.middle, "" if look.stacks else look.sign, look.ink, bold=True)
        for line, first in enumerate(range(0, len(look.stacks), count)):
            room = front._replace(y=front.y + line * row).inset(is_marked, 0)
            draw_pieces(
                canvas, room, (rect.x + rect.right - 1) // 2, look.stacks[first : first + count], game.piece
            )
        _draw_signs(canvas, front, look)
        if prisoners:
            label = self._player.game_words("label.prison") + " "
            cell = canvas.part(Rect(rect.x, rect.bottom - 1, rect.width))
            x = cell.text(0, 0, label if len(label) + len(prisoners) <= rect.width else "", _ON_CLOTH)
            for sign, ink, ground in prisoner_cells(sorted(prisoners), canvas.terminal):
                x = cell.text(x, 0, sign, ink, ground)
