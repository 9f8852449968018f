"""The tables of Gobang, Tippy, Rakado, and the cats and mice."""

import random
from collections.abc import Sequence
from typing import Any

from rules.games.pegs.gobang import Gobang
from rules.games.pegs.katzen_und_maeuse import ALL_MICE, KatzenUndMaeuse
from rules.games.pegs.rakado import HOMES, Rakado
from rules.games.pegs.tippy import Tippy
from tui.actions import Action, Digit, Offer, PickField, Press
from tui.boards.animals import ANIMALS
from tui.boards.cursor import WAYS, nearest
from tui.boards.game_view import AnyGameView
from tui.boards.large_keys import KEY_ROWS, digit_keys, draw_key, keypad_rows, paint_large_keypad
from tui.boards.painter import Scene
from tui.boards.panels.players import paint_players
from tui.boards.peg_board import LinedPainter, PegPainter
from tui.boards.squares import Grid_co, SquareView
from tui.boards.throw_entry import paint_keypad
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.paint.shapes import DIE_SIZES, PaintedButton, draw_button, draw_die, draw_heading
from tui.table.player_view import AnyPlayerView, PlayerView, plays

_ROWS_FOR_ALL = 12  # of Rakado's panel


class PlacingView(SquareView[Grid_co]):
    """Where any free field can be played, the cursor starts in the middle and Tab stays near the pegs."""

    def __init__(self, player: PlayerView[Grid_co], painter: PegPainter) -> None:
        super().__init__(player, painter)
        grid = self._grid = player.game.grid
        self._middle = grid.names[(grid.size - 1) // 2 * (grid.size + 1)]

    def stops(self) -> list[str]:
        stops, pieces = super().stops(), self.player.game.pieces(self.player.state)
        if self.selection.chosen or not stops or stops[0] in pieces:
            return stops
        numbers, between = self._grid.numbers, self._grid.steps_between
        last = self.player.last_move()
        focus = numbers[next(reversed(self.player.game.steps(*last) if last else ()), self._middle)]
        return sorted(stops, key=lambda field: between(numbers[field], focus))

    def resting_place(self, stops: list[str]) -> str:
        return nearest(self.spots, self.cursor or self._middle, stops)


class GobangView(PlacingView[Gobang]):
    def scene(self) -> Scene:
        scene = super().scene()
        state = self.player.state_after(scene.played)
        return scene._replace(chosen=scene.chosen + self._grid.named(state.five))


class TippyView(PlacingView[Tippy]):
    def paint_extras(self, canvas: Canvas) -> int:
        self.paint_piece_counts(
            canvas, 0, self.player.game_words("panel.taken"), list(self.player.state.lost)
        )
        return 1


class ChasePainter(PegPainter):
    def token(self, seat: int) -> tuple[str, Colour]:
        animal = ANIMALS["mouse" if seat else "cat"]
        return animal.token, animal.bright


class ChaseView(PlacingView[KatzenUndMaeuse]):
    def act(self, press: Press) -> None:
        game, state = self.player.game, self.player.state
        if press is Action.STOP and state.hand:
            for move in game.scatter(state, random.Random()):
                self.player.make(move)
        else:
            super().act(press)

    def offers(self) -> Sequence[Offer]:
        offers = list(super().offers())
        if self.player.may_move and self.player.state.hand:
            offers.append(Offer(Action.STOP, self.player.game_words("action.scatter")))
        return offers

    def paint_extras(self, canvas: Canvas) -> int:
        state, game_words = self.player.state, self.player.game_words
        if state.hand:
            self.paint_piece_counts(canvas, 0, game_words("panel.in-hand"), [0, state.hand])
        else:
            self.paint_piece_counts(
                canvas, 0, game_words("panel.taken"), [0, ALL_MICE - state.mice.bit_count()]
            )
        return 1


class RakadoView(SquareView[Rakado]):
    extra_rows = 8

    def __init__(self, player: PlayerView[Rakado]) -> None:
        game = player.game
        painter = PegPainter(game)
        painter.aims = {field: seat for seat in (0, 1) for field in game.grid.named(HOMES[seat])}
        painter.camps = {field: 1 - seat for field, seat in painter.aims.items()}
        super().__init__(player, painter)

    def act(self, press: Press) -> None:
        if isinstance(press, Digit):
            self.player.play(press.text)
        elif self.player.dice_due and press is Action.CHOOSE:
            self.player.play(None)
        elif not self.player.dice_due or press in (*WAYS, Action.FLIP) or isinstance(press, PickField):
            super().act(press)

    def move_at(self, field: str) -> Any:
        """The field that a peg would reach stands for the peg."""
        game, state = self.player.game, self.player.state
        ending = [move for move in game.legal(state) if game.path(state, move)[-1:] == (field,)]
        return ending[0] if ending else super().move_at(field)

    def task(self) -> str:
        if self.player.dice_due and self.player.real_dice:
            return self.player.game_words("prompt.type-throw", count=1)
        return super().task()

    def offers(self) -> Sequence[Offer]:
        if self.tapped_move is not None:
            return super().offers()
        if self.player.state.die or self.player.state.huffable:
            return [
                Offer(Action.CHOOSE, self.player.words("action.move"), for_keys=True),
                *(offer for offer in super().offers() if offer.action is not Action.CHOOSE),
            ]
        return [
            Offer(Action.DIGIT)
            if self.player.real_dice
            else Offer(Action.CHOOSE, self.player.words("action.throw"))
        ]

    def scene(self) -> Scene:
        """The way of the peg under the cursor is shown before it is picked, since picking moves it."""
        scene, aim = super().scene(), self._aimed_at()
        if self.player.dice_due:
            return scene._replace(cursor=None)
        if aim and scene.cursor and (way := self.player.game.path(self.player.state, aim.move)):
            return scene._replace(route=way, offered=scene.offered | {way[-1]})
        return scene

    def paint_side(self, canvas: Canvas) -> None:
        """In a strip under the board the die lies beside the players, with large keys below."""
        if canvas.height >= _ROWS_FOR_ALL:
            super().paint_side(canvas)
            return
        player, (width, height) = self.player, DIE_SIZES[0]
        canvas.fill(canvas.area, colours.PANEL)
        paint_players(canvas.part(Rect(1, 0, canvas.width - width - 4, height)), player, self.painter.token)
        draw_die(canvas, Rect(canvas.width - width - 1, 0, width, height), player.state.thrown or None)
        if player.dice_due and player.real_dice:
            paint_large_keypad(canvas, canvas.height, digit_keys("123456"), on_felt=False)
        elif player.dice_due:
            throw = PaintedButton(player.words("action.throw"), Action.CHOOSE, current=True)
            draw_key(
                canvas, Rect(1, canvas.height - KEY_ROWS, canvas.width - 2, KEY_ROWS), throw, on_felt=False
            )

    def paint_extras(self, canvas: Canvas) -> int:
        player, (width, height) = self.player, DIE_SIZES[0]
        typing = player.dice_due and player.real_dice
        draw_heading(canvas, 0, 0, canvas.width, player.game_words("panel.die"))
        die = Rect(0 if not typing else (canvas.width - width) // 2, 1, width, height)
        draw_die(canvas, die, None if typing else player.state.thrown or None)
        if typing and player.words.by_touch:
            keys = digit_keys("123456")
            bottom = die.y + keypad_rows(len(keys), canvas.width)
            canvas.fill(die, colours.PANEL)
            paint_large_keypad(canvas, bottom, keys, on_felt=False)
            return bottom
        if typing:
            paint_keypad(canvas, die.bottom)
        elif player.dice_due:
            button = draw_button(canvas, die.right + 2, die.y + 1, player.words("action.throw"), current=True)
            for rect in (die, button):
                canvas.link(rect, Action.CHOOSE)
        return die.bottom + player.real_dice


def make_view(player: AnyPlayerView) -> AnyGameView:
    if plays(player, Rakado):
        return RakadoView(player)
    if plays(player, Tippy):
        return TippyView(player, LinedPainter(player.game))
    if plays(player, Gobang):
        game = player.game
        return GobangView(player, PegPainter(game) if game.grid.size == 16 else LinedPainter(game))
    assert plays(player, KatzenUndMaeuse)
    return ChaseView(player, ChasePainter(player.game))
