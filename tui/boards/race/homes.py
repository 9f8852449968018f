"""Draws the hideouts and houses, with those who wait there and those who are held there."""

from collections.abc import Sequence

from rules.games.race.engine import AnyRace, Stack
from rules.games.race.malefiz import Malefiz
from rules.games.race.pachisi import Lap
from rules.games.race.plans import BLUE, GOLD, RED, YELLOW
from tui.boards.race.marks import TRAIL, Marks
from tui.boards.race.pieces import DARK, LIVERIES, MORTAR, draw_peg, draw_piece, glyph_of
from tui.paint.canvas import Canvas, Rect, fit_name, width_of
from tui.paint.colours import Colour


class HomePainter:
    def __init__(self, canvas: Canvas, game: AnyRace, marks: Marks, names: Sequence[str]) -> None:
        self._canvas, self._game, self._marks, self._names = canvas, game, marks, names

    def paint(self, rect: Rect, colour: int, stacks: Sequence[Stack], prisoners: Sequence[int]) -> None:
        home = self._game.plan.homes[colour]
        canvas, livery, house = self._canvas, LIVERIES[colour], isinstance(self._game, Malefiz)
        mark = self._marks.ground(home)
        floor = mark if mark and mark is not TRAIL else livery.tint
        if house:
            inside = Rect(rect.x, rect.y + 1, rect.width, rect.height - 1)
            self._roof(rect, livery.body)
        else:
            inside = self._fence(rect, livery.body)
            self._nameplate(rect, colour)
        canvas.fill(inside, floor, marked=home in self._marks.hint)
        jail = bool(prisoners) and inside.height > 1
        standing = Rect(inside.x, inside.y, inside.width, inside.height - jail)
        self._waiting(standing.inset(1, 0) if standing.width > 13 or house else standing, stacks, colour)
        if jail:
            self._jail(Rect(inside.x, inside.bottom - 1, inside.width), prisoners)
        self._marks.draw_brackets(canvas, Rect(rect.x, standing.middle[1], rect.width), home)

    def _roof(self, rect: Rect, colour: Colour) -> None:
        eaves = rect.width // 2 - 2
        plain = "_" * eaves + "/   \\" + "_" * eaves
        roof = "▗" + "▄" * (eaves - 1) + "▟███▙" + "▄" * (eaves - 1) + "▖"
        self._canvas.text(rect.x, rect.y, roof if self._canvas.terminal.blocks else plain, colour)

    def _fence(self, rect: Rect, colour: Colour) -> Rect:
        """A frame round a hideout. Returns the room inside it."""
        canvas, across = self._canvas, rect.width - 2
        blocks = canvas.terminal.blocks
        top, side, bottom = ("▗▄▖", "▐▌", "▝▀▘") if blocks else ("╭─╮", "││", "╰─╯")
        for y, edge in ((rect.y, top), (rect.bottom - 1, bottom)):
            canvas.text(rect.x, y, edge[0] + edge[1] * across + edge[2], colour)
        for y in range(rect.y + 1, rect.bottom - 1):
            canvas.text(rect.x, y, side[0], colour)
            canvas.text(rect.right - 1, y, side[1], colour)
        return rect.inset(1, 1)

    def _nameplate(self, rect: Rect, colour: int) -> None:
        """Whose hideout it is, and in Fang den Hut an arrow to the corner that it opens on."""
        canvas, livery, seat = self._canvas, LIVERIES[colour], self._game.owner.get(colour)
        y, left = rect.bottom - 1 if colour in (RED, YELLOW) else rect.y, colour in (RED, BLUE)
        if seat is not None:
            name = f" {fit_name(self._names[seat], rect.width - 5)} "
            canvas.text(rect.middle[0] - width_of(name) // 2, y, name, livery.ink, livery.body, bold=True)
        if not isinstance(self._game, Lap):
            arrow = ("/\\/\\" if canvas.terminal.ascii_only else "↙↖↗↘")[colour]
            canvas.text(
                rect.x if left else rect.right - 2,
                y,
                f"{arrow} " if left else f" {arrow}",
                livery.ink,
                livery.body,
                bold=True,
            )

    def _waiting(self, room: Rect, stacks: Sequence[Stack], colour: int) -> None:
        """As large as they all fit, each in its place. The places of those that are out stay marked."""
        canvas, kind = self._canvas, self._game.piece
        places = max(len(stacks), sum(stack.colour == colour for stack in self._game.start().pieces))
        widths = (7, 5, 3, 2, 1) if canvas.terminal.blocks else (2, 1)
        width = next((width for width in widths if places * width <= room.width + (width == 2)), 1)
        left, y = room.middle[0] - (places - 1) * width // 2, room.middle[1]
        for place in range(places):
            x = left + place * width
            if place >= len(stacks):
                canvas.text(x, y, "·", LIVERIES[colour].body, bold=True)
            elif width > 2:
                draw_piece(canvas, Rect(x - width // 2, room.y, width, room.height), stacks[place], kind)
            else:
                draw_peg(canvas, x, y, stacks[place], kind, headroom=y > room.y)

    def _jail(self, row: Rect, prisoners: Sequence[int]) -> None:
        """Behind bars, one by one or, where they are too many, by their numbers."""
        canvas, terminal = self._canvas, self._canvas.terminal
        cells = [(glyph_of(hat, terminal), hat) for hat in sorted(prisoners)]
        if 2 * len(cells) + 1 > row.width:
            cells = [
                (f"{prisoners.count(hat)}{glyph_of(hat, terminal)}", hat)
                for hat in range(GOLD)
                if hat in prisoners
            ]
        canvas.fill(row, DARK)
        x = canvas.text(row.middle[0] - sum(len(text) + 1 for text, _ in cells) // 2, row.y, "│", MORTAR)
        for text, hat in cells:
            x = canvas.text(canvas.text(x, row.y, text, LIVERIES[hat].bright), row.y, "│", MORTAR)
