"""The tables of Gobang, Tippy, Rakado, and the cats and mice."""

import random
from collections.abc import Sequence
from typing import Any

from rules.games.pegs.gobang import Gobang
from rules.games.pegs.katzen_und_maeuse import ALL_MICE, KatzenUndMaeuse
from rules.games.pegs.rakado import HOMES, Rakado
from rules.games.pegs.tippy import Tippy
from rules.grid import GridGame
from tui.actions import Offer, Press
from tui.boards.animals import ANIMALS
from tui.boards.cursor import WAYS, nearest
from tui.boards.painter import Scene
from tui.boards.peg_board import LinedPainter, PegPainter
from tui.boards.squares import SquareStage
from tui.boards.stage import Stage
from tui.boards.throw_entry import paint_keypad
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import DIE_SIZES, draw_button, draw_die, draw_heading
from tui.table.sitting import Sitting


class PlacingStage(SquareStage):
    """Where any free field can be played, the cursor starts in the middle and Tab stays near the pegs."""

    def __init__(self, sitting: Sitting, game: GridGame[Any, Any], painter: PegPainter) -> None:
        super().__init__(sitting, game, painter)
        self._grid = game.grid
        self._middle = game.grid.names[(game.grid.size - 1) // 2 * (game.grid.size + 1)]

    def stops(self) -> list[str]:
        stops, pieces = super().stops(), self.sitting.game.pieces(self.sitting.state)
        if self.selection.chosen or not stops or stops[0] in pieces:
            return stops
        numbers, between = self._grid.numbers, self._grid.steps_between
        last = self.sitting.last_move()
        focus = numbers[next(reversed(self.sitting.game.steps(*last) if last else ()), self._middle)]
        return sorted(stops, key=lambda field: between(numbers[field], focus))

    def resting_place(self, stops: list[str]) -> str:
        return nearest(self.spots, self.cursor or self._middle, stops)


class GobangStage(PlacingStage):
    def scene(self) -> Scene:
        scene = super().scene()
        return scene._replace(chosen=scene.chosen + self._grid.named(scene.state.five))


class TippyStage(PlacingStage):
    def paint_extras(self, canvas: Canvas) -> int:
        self.paint_tray(canvas, 0, self.sitting.about("panel.taken"), list(self.sitting.state.lost))
        return 1


class ChasePainter(PegPainter):
    def token(self, seat: int) -> tuple[str, Colour]:
        animal = ANIMALS["mouse" if seat else "cat"]
        return animal.token, animal.bright


class ChaseStage(PlacingStage):
    def act(self, press: Press) -> None:
        game, state = self.sitting.game, self.sitting.state
        assert isinstance(game, KatzenUndMaeuse)
        if press.action == "stop" and state.hand:
            for move in game.scatter(state, random.Random()):
                self.sitting.make(move)
        else:
            super().act(press)

    def offers(self) -> Sequence[Offer]:
        scatter = self.sitting.may_move and self.sitting.state.hand
        return [
            *super().offers(),
            *([Offer("stop", self.sitting.about("action.scatter"))] if scatter else []),
        ]

    def paint_extras(self, canvas: Canvas) -> int:
        state, about = self.sitting.state, self.sitting.about
        if state.hand:
            self.paint_tray(canvas, 0, about("panel.in-hand"), [0, state.hand])
        else:
            self.paint_tray(canvas, 0, about("panel.taken"), [0, ALL_MICE - state.mice.bit_count()])
        return 1


class RakadoStage(SquareStage):
    def __init__(self, sitting: Sitting, game: Rakado) -> None:
        painter = PegPainter(game)
        painter.aims = {field: seat for seat in (0, 1) for field in game.grid.named(HOMES[seat])}
        painter.camps = {field: 1 - seat for field, seat in painter.aims.items()}
        super().__init__(sitting, game, painter)

    def act(self, press: Press) -> None:
        if press.action == "digit":
            self.sitting.play(press.value)
        elif self.sitting.dice_due and press.action == "choose":
            self.sitting.play(None)
        elif not self.sitting.dice_due or press.action in (*WAYS, "flip", "field"):
            super().act(press)

    def pick(self, field: str) -> None:
        """The field that a peg would reach stands for the peg."""
        game, state = self.sitting.game, self.sitting.state
        ending = [move for move in game.legal(state) if game.path(state, move)[-1:] == (field,)]
        if ending:
            self.sitting.make(ending[0])
        else:
            super().pick(field)

    def task(self) -> str:
        if self.sitting.dice_due and self.sitting.real_dice:
            return self.sitting.about("prompt.type-throw", count=1)
        return super().task()

    def offers(self) -> Sequence[Offer]:
        if self.sitting.state.die or self.sitting.state.huffable:
            return [
                Offer("choose", self.sitting.words("action.move")),
                *(offer for offer in super().offers() if offer.action != "choose"),
            ]
        return [
            Offer("digit") if self.sitting.real_dice else Offer("choose", self.sitting.words("action.throw"))
        ]

    def scene(self) -> Scene:
        """The way of the peg under the cursor is shown before it is picked, since picking moves it."""
        scene, aim = super().scene(), self._aimed_at()
        if self.sitting.dice_due:
            return scene._replace(cursor=None)
        if aim and scene.cursor and (way := self.sitting.game.path(scene.state, aim.move)):
            return scene._replace(route=way, offered=scene.offered | {way[-1]})
        return scene

    def paint_extras(self, canvas: Canvas) -> int:
        sitting, (width, height) = self.sitting, DIE_SIZES[0]
        typing = sitting.dice_due and sitting.real_dice
        draw_heading(canvas, 0, 0, canvas.width, sitting.about("panel.die"))
        die = Rect(0 if not typing else (canvas.width - width) // 2, 1, width, height)
        draw_die(canvas, die, None if typing else sitting.state.thrown or None)
        if typing:
            paint_keypad(canvas, die.bottom)
        elif sitting.dice_due:
            button = draw_button(
                canvas, die.right + 2, die.y + 1, sitting.words("action.throw"), current=True
            )
            for rect in (die, button):
                canvas.link(rect, "choose")
        return die.bottom + sitting.real_dice


def make_stage(sitting: Sitting) -> Stage:
    game = sitting.game
    if isinstance(game, Rakado):
        return RakadoStage(sitting, game)
    if isinstance(game, Tippy):
        return TippyStage(sitting, game, LinedPainter(game))
    if isinstance(game, Gobang):
        return GobangStage(sitting, game, PegPainter(game) if game.grid.size == 16 else LinedPainter(game))
    assert isinstance(game, KatzenUndMaeuse)
    return ChaseStage(sitting, game, ChasePainter(game))
