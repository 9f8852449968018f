"""The Mikado table: choose a stick and a grip, and keep a steady hand."""

import time
from collections.abc import Sequence

from rules.games.tabletop.heap import GRIPS, POINTS, heap
from rules.games.tabletop.mikado import CLEAN, MOVED, RETHROW, Mikado, Move
from tui.actions import Action, Digit, Offer, Press, Target
from tui.boards.cursor import TABS, WAYS, nearest, neighbour
from tui.boards.game_view import GameView, Size
from tui.boards.panels.players import paint_players
from tui.boards.tabletop import sticks
from tui.boards.tabletop.swaying_hand import STEP_SECONDS, SwayingHand
from tui.cycle import stepped, tabbed
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit
from tui.paint.shapes import draw_heading
from tui.table.player_view import PlayerView

_SMALLEST = (41, 15)
_FRAME_SECONDS = 0.06


class ChooseGrip(Target):
    grip: str


class MikadoView(GameView[Mikado]):
    side_width, widest_side = 22, 32
    rows_below = 9

    def __init__(self, player: PlayerView[Mikado]) -> None:
        super().__init__(player)
        self.cursor = 0
        self.grip: str | None = None  # under the cursor, once the stick is chosen
        self.hand: SwayingHand | None = None
        # The hand that missed its window, and where it stopped.
        self._slip: tuple[SwayingHand, int] | None = None
        self._fallen: list[int] = []  # frames: how many sticks have fallen
        self._shakes: list[int] = []

    def reset(self) -> None:
        state = self.player.state
        self.grip, self.hand, self._fallen, self._shakes = None, None, [], []
        self._slip = self._slip if state.due else None
        if state.attempt and not state.due and self.player.may_move:
            self.hand = SwayingHand(self.player.game.risk(state, state.attempt), state.attempt.number)
        if state.attempt:
            self.cursor = state.attempt.number
        elif not state.won:
            self.cursor = max(state.left)
        elif state.left and self.cursor not in state.left:
            self.cursor = int(nearest(self._middles(), str(state.won[-1]), map(str, sorted(state.left))))

    def _middles(self) -> dict[str, Rect]:
        return {
            str(number): Rect((tail[0] + tip[0]) // 2, -(tail[1] + tip[1]) // 4, 1)
            for number, (_, tail, tip) in heap(self.player.state.heap or 0).sticks.items()
        }

    # Keys and clicks

    def act(self, press: Press) -> None:
        if not self.player.may_move:
            return
        if self.player.game.is_chance(self.player.state):
            if press is Action.CHOOSE:
                self._steady()
        elif press is Action.TURN:
            self.player.make(RETHROW)
        elif isinstance(press, ChooseGrip) and self.player.words.by_touch and press.grip != self.grip:
            self.grip = press.grip  # a row is lower than a fingertip, so the first tap only shows it
        elif isinstance(press, ChooseGrip):
            self.player.make(Move(press.grip, self.cursor))
        elif isinstance(press, Digit) and "1" <= press.text <= str(len(GRIPS)):
            self.player.make(Move(GRIPS[int(press.text) - 1], self.cursor))
        elif isinstance(press, sticks.PickStick):
            self.cursor, self.grip = press.number, self._safest_grip(press.number)
        elif self.grip:
            self._choose_grip(press, self.grip)
        else:
            self._choose_stick(press)
        if self.grip and self.player.link:
            self.player.link.measure_lag()

    def _safest_grip(self, stick: int) -> str:
        game, state = self.player.game, self.player.state
        risks = dict(zip(GRIPS, game.risks(state, stick), strict=True))
        return min(game.grips(state), key=risks.__getitem__)

    def _choose_stick(self, press: Press) -> None:
        left = sorted(self.player.state.left, reverse=True)
        if press in WAYS:
            spots = {name: rect for name, rect in self._middles().items() if int(name) in left}
            self.cursor = int(neighbour(spots, str(self.cursor), press, str(self.cursor), 2))
        elif press in TABS:
            self.cursor = tabbed(left, self.cursor, press)
        elif press is Action.CHOOSE:
            self.grip = self._safest_grip(self.cursor)
            if self.player.game.touch(self.player.state, self.cursor).alone:
                self.player.make(Move(self.grip, self.cursor))

    def _choose_grip(self, press: Press, grip: str) -> None:
        grips = self.player.game.grips(self.player.state)
        if press is Action.CHOOSE:
            self.player.make(Move(grip, self.cursor))
        elif press in (*WAYS, Action.NEXT, Action.PREVIOUS):
            self.grip = stepped(grips, grip, -1 if press in (Action.UP, Action.LEFT, Action.PREVIOUS) else 1)

    def _steady(self) -> None:
        hand, link = self.hand, self.player.link
        if hand is None or link is None:
            self.player.play(None)  # the heap is due, or nothing may move on this screen: chance decides
        elif not hand.swaying:
            hand.start(time.monotonic())
        elif (place := hand.stop(time.monotonic(), link.lag)) is not None:
            self._slip = None if place in hand.window else (hand, place)
            self.player.make(MOVED if self._slip else CLEAN)

    def cancel(self) -> bool:
        chosen, self.grip = self.grip is not None, None
        return chosen

    def cancel_label(self) -> str:
        return self.player.words("action.cancel") if self.grip else ""

    def show_hint(self, move: Move) -> None:
        if move != RETHROW:
            self.cursor, self.grip = move.number, move.word

    def hint_text(self, move: Move) -> str:
        game_words = self.player.game_words
        if move == RETHROW:
            return game_words("label.rethrow")
        kind = self.player.game.kind(self.player.state, move.number)
        return f"{game_words(f'label.{kind}')}, {game_words(f'label.{move.word}')}"

    def task(self) -> str:
        game_words = self.player.game_words
        if self.hand and not self.hand.swaying:
            return game_words("task.reach-out")
        steps = (str(self.cursor),) if self.grip else ()
        return game_words.note("task", self.player.game.task(self.player.state, steps))

    def offers(self) -> Sequence[Offer]:
        game_words, state = self.player.game_words, self.player.state
        if not self.player.may_move:
            return []
        if state.due or state.attempt:
            return [
                Offer(
                    Action.CHOOSE, game_words("label.halt" if self.hand and self.hand.swaying else "label.go")
                )
            ]
        offers = [
            Offer(
                Action.CHOOSE, game_words(f"label.{self.grip}") if self.grip else "", for_keys=not self.grip
            ),
            Offer(Action.NEXT, for_keys=True),
        ]
        if self.player.game.may_rethrow(state):
            offers.append(Offer(Action.TURN, game_words("label.rethrow")))
        return offers

    # Animation

    def begin(self) -> None:
        last = self.player.last_move()
        if self.hand:
            self.hand.start(time.monotonic())
        elif last and last[1] == MOVED:
            self._shakes = [1, -1, 1, 0, -1, 0, 1]
        elif last and last[1].word == "heap":
            self._fallen = list(range(3, 31, 4))

    def delay(self) -> float | None:
        if self.hand and self.hand.swaying:
            return STEP_SECONDS
        return _FRAME_SECONDS if self._fallen or self._shakes else None

    def advance(self) -> None:
        del self._fallen[:1], self._shakes[:1]
        if self.hand and self.hand.swaying:
            self.hand.advance(time.monotonic())

    def skip(self) -> None:
        self._fallen, self._shakes = [], []

    # Painting

    def size(self, width: int, height: int) -> Size:
        rows = max(_SMALLEST[1], min(height, width * 2 // 5))
        return max(_SMALLEST[0], min(width, 3 * rows)), rows

    def _spotlight(self) -> sticks.Spotlight:
        state = self.player.state
        choosing = (self.player.may_move or bool(self.grip)) and not state.due and not self._fallen
        if self.player.now.result or not (state.attempt or choosing):
            return sticks.Spotlight()
        touch = self.player.game.touch(state, self.cursor)
        return sticks.Spotlight(self.cursor, touch.above, bool(self.grip or state.attempt))

    def paint(self, canvas: Canvas) -> None:
        state = self.player.state
        canvas.fill(canvas.area, sticks.CLOTH)
        if state.heap is not None:
            left = range(1, self._fallen[0]) if self._fallen else state.left
            sticks.draw_heap(
                canvas, state.heap, left, self._spotlight(), self._shakes[0] if self._shakes else 0
            )
        if hand := self.hand or (self._slip and self._slip[0]):
            low = self._middles()[str(self.cursor)].y > 0
            hand.paint(canvas, 0 if low else canvas.height - 3, self._slip[1] if self._slip else hand.place)
        if self.player.game.is_chance(state):
            canvas.link(canvas.area, Action.CHOOSE)

    def paint_side(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PANEL)
        inside = canvas.part(canvas.area.inset(1, canvas.height > 12))
        game_words, state, seats = self.player.game_words, self.player.state, self.player.game.seats
        half = inside.width // 2 if inside.width > self.widest_side else 0  # under the board, two columns
        scores = inside.part(Rect(0, 0, half - 1 if half else inside.width, inside.height))
        y = paint_players(
            scores.part(Rect(0, 0, scores.width, seats)), self.player, lambda _: ("", colours.TEXT)
        )
        if self.player.now.result:
            return
        roomy = not half and inside.height - y >= 14
        y += roomy
        points = self.player.game.turn_points(state)
        draw_heading(scores, 0, y, scores.width, game_words("label.this-turn", count=points))
        if roomy:
            for x, stick in enumerate(state.won[-inside.width :]):
                inside.text(x, y + 1, "┃", sticks.KIND_COLOURS[self.player.game.kind(state, stick)][0])
        rest = inside.part(Rect(half, 0, half, inside.height)) if half else inside.below(y + 1 + roomy)
        if (light := self._spotlight()).stick:
            self._paint_stick(rest, light)
        else:
            for row, (kind, points) in enumerate(POINTS.items()):
                sticks.draw_sample(rest, 0, row, kind, free=True)
                rest.text(4, row, game_words(f"label.{kind}"))
                rest.right(rest.width, row, game_words("label.points", count=points), colours.MUTED)

    def trophy_place(self, board: Rect, side: Rect) -> Rect:
        return board

    def _paint_stick(self, canvas: Canvas, light: sticks.Spotlight) -> None:
        game_words, state, game = self.player.game_words, self.player.state, self.player.game
        kind, covering = game.kind(state, light.stick), len(light.above)
        sticks.draw_end(canvas, 0, 0, "[]")
        canvas.text(3, 0, game_words("label.worth", count=POINTS[kind]), bold=True)
        canvas.text(
            0, 1, game_words("label.covered", count=covering) if covering else game_words("label.free")
        )
        for y, free in enumerate((True, False), 3 + len(GRIPS) + (canvas.height > 9)):
            sticks.draw_sample(canvas, 0, y, "samurai", free=free)
            canvas.text(4, y, game_words("label.solid" if free else "label.thin"), colours.MUTED)
        risks = game.risks(state, light.stick)
        chosen = state.attempt.word if state.attempt else self.grip
        for number, grip in enumerate(GRIPS):
            row, allowed = Rect(0, 3 + number, canvas.width), grip in game.grips(state)
            ink = colours.ON_SELECTED if grip == chosen else colours.TEXT if allowed else colours.FAINT
            if grip == chosen:
                canvas.fill(row, colours.SELECTED, marked=True)
            x = canvas.text(0, row.y, f"{number + 1} {game_words(f'label.{grip}')}", ink, bold=grip == chosen)
            verdict = game_words("label.risk", risk=risks[number]) if allowed and chosen else ""
            canvas.right(
                row.right, row.y, fit(verdict, row.right - x - 1), ink if grip == chosen else colours.MUTED
            )
            canvas.link(row, ChooseGrip(grip))
