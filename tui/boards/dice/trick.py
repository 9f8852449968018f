"""A dice trick: the program performs it, then teaches it, and then the player practises."""

import random
from collections.abc import Sequence

from rules import Match
from rules.games.dice.engine import AnyDiceGame, Die
from rules.games.dice.tricks import OPPOSITE_FACES
from tui.actions import Action, Digit, Offer, Press
from tui.boards.dice.tray import ShownDie, Tray, paint_tray
from tui.boards.dice.view import DiceView
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, wrap
from tui.paint.shapes import PaintedButton
from tui.table.player_view import PlayerView

_PARTS = ("watch", "learn", "practise")
# Each step of the lesson, the part that it belongs to, and how many moves of the performance it shows.
_LESSON = {
    "promise": ("watch", 0),
    "claim": ("watch", 1),
    "proof": ("watch", 2),
    "opposite": ("learn", 0),
    "secret": ("learn", 2),
}
_CARD_ROWS, _NARROW = 9, 64


class TrickView(DiceView):
    """The performance is a match of its own, and is not stored. After the first try the lesson is skipped."""

    side_width = 30
    widest_side = 44

    def __init__(self, player: PlayerView[AnyDiceGame]) -> None:
        super().__init__(player)
        self._steps = [] if player.earlier_games else list(_LESSON)
        self._performance = self._perform()

    def _perform(self) -> Match:
        match = Match(self.player.match.game, self.player.names, seed=random.getrandbits(32))
        match.roll()
        match.play(match.suggest(nodes=1))
        return match

    def reset(self) -> None:
        super().reset()
        if self.player.match.plies:
            self._steps = []

    def take_at_any_time(self, press: Press) -> bool:
        if press is Action.STOP:
            self._steps, self._performance = [] if self._steps else list(_LESSON), self._perform()
        elif self._steps and press in (Action.CHOOSE, Action.THROW):
            del self._steps[0]
        else:
            return not self._steps and super().take_at_any_time(press)
        return True

    def act(self, press: Press) -> None:
        """Typing a real throw skips the lesson."""
        if isinstance(press, Digit) and self.player.real_dice:
            self._steps = []
        if not self._steps:
            super().act(press)

    def task(self) -> str:
        return self.player.game_words("trick.go-on") if self._steps else super().task()

    def offers(self) -> Sequence[Offer]:
        words = self.player.game_words
        if self._steps:
            go_on = Offer(Action.CHOOSE, words(f"trick.{self._steps[0]}.button"))
            return [go_on, Offer(Action.STOP, words("trick.skip"))]
        return [*super().offers(), Offer(Action.STOP, words("trick.again"))]

    def places(self, width: int, height: int) -> tuple[Rect, Rect] | None:
        """On a phone the card lies under the tray."""
        tray = height - _CARD_ROWS
        if width >= _NARROW or tray < self.size(0, 0)[1]:
            return None
        return Rect(0, 0, width, tray), Rect(0, tray, width, _CARD_ROWS)

    def resize(self, board: Rect, side: Rect) -> None:
        """The tray keeps its shape, and there is no sheet."""
        self.layout.for_fingers = self.player.words.by_touch

    def trophy_place(self, board: Rect, side: Rect) -> Rect:
        rows = 7 if side.height > _CARD_ROWS else 4
        return Rect(side.x, side.bottom - rows, side.width, rows)

    def paint(self, canvas: Canvas) -> None:
        if not self._steps:
            super().paint(canvas)
            return
        game, words, step = self.player.game, self.player.game_words, self._steps[0]
        state = self._performance.after(_LESSON[step][1]).state
        blank = OPPOSITE_FACES if step == "opposite" else [Die(0)] * game.dice
        dice = [
            ShownDie(die.face or None, die.kept, die.group, words(f"label.{die.group}") if die.group else "")
            for die in (game.on_table(state) if state.dice else blank)
        ]
        button = PaintedButton(words(f"trick.{step}.button"), Action.THROW, current=True)
        working = words.note("working", game.working(state))
        tray = Tray("", dice, working=working, cheer=step == "proof", buttons=[button])
        paint_tray(canvas, tray._replace(for_fingers=self.layout.for_fingers))

    def _card_text(self) -> str:
        words, result = self.player.game_words, self.player.now.result
        if self._steps:
            answer = self._performance.plies[-1].text.split()[-1]
            top = self.player.game.on_table(self._performance.state)[0].face
            return words(f"trick.{self._steps[0]}", answer=answer, top=top)
        won = [game.is_won for game in self.player.earlier_games]
        if result:
            won.append(bool(result.winners))
        tally = words("trick.tally", right=sum(won), count=len(won)) if won else ""
        advice = "practice" if result is None else "right" if result.winners else "reminder"
        return f"{words(f'trick.{advice}')} | {tally}"

    def paint_side(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PAPER)
        margin, x = int(canvas.height > _CARD_ROWS), 2
        for part in _PARTS:
            is_now = part == (_LESSON[self._steps[0]][0] if self._steps else "practise")
            name = self.player.game_words(f"trick.part.{part}")
            ink = colours.RED_INK if is_now else colours.BLUE_INK
            if part == ("practise" if self._steps else "watch"):
                canvas.link(Rect(x, margin, len(name) + 1), Action.STOP)
            x = canvas.text(x, margin, f"▸{name}" if is_now else f" {name}", ink, bold=is_now) + 1
        canvas.text(2, margin + 1, "─" * (canvas.width - 4), colours.RULED)
        y = 2 + 2 * margin
        for paragraph in self._card_text().split("|"):
            for line in wrap(paragraph, canvas.width - 4):
                canvas.text(2, y, line, colours.EBONY)
                y += 1
            y += margin
