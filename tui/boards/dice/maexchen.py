"""The table of Mäxchen: the cup, what was said, the ladder of values, and the lives."""

from rules import IllegalMove
from rules.games.dice.engine import Move, faces_of
from rules.games.dice.maexchen import BELIEVE, DOUBT, LADDER, Maexchen, say, value_of
from tui.actions import Action, Digit, Offer, Press, Target
from tui.boards.cursor import TABS, WAYS
from tui.boards.dice.pictures.scene import FADED, RED, PictureScene
from tui.boards.dice.presses import Decide
from tui.boards.dice.rounds import RoundsView
from tui.boards.dice.tray import paint_dice
from tui.boards.dice.tray_input import TrayInput
from tui.cycle import stepped
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.table.player_view import PlayerView

_ACROSS = 7  # values in a row of the ladder
_CUP = (
    "...bbbbbbb...",
    "...kkkkkkk...",
    "..kkkkkkkkk..",
    "..kkkkkkkkk..",
    "..kkkkkkkkk..",
    ".kkkkkkkkkkk.",
    ".wwwwwwwwwww.",
    "bbbbbbbbbbbbb",
)


class PickValue(Target):
    value: int


class CupInput(TrayInput):
    """A value is chosen on the ladder or by its two digits, and is then said with Enter.

    Round one keyboard nothing on the screen depends on the dice, until their thrower looks.
    """

    def __init__(self, player: PlayerView[Maexchen]) -> None:
        self._cup = player
        self.values = player.game.sayable(player.state) if player.may_move else ()
        self.value = self._obvious_value()
        super().__init__(player)

    def _obvious_value(self) -> int | None:
        """For a thrower who sees the dice: the truth, or else the smallest lie."""
        player = self._cup
        if not self.values or player.shares_keyboard or not player.game.has_thrown(player.state):
            return None
        truth = value_of(faces_of(player.state))
        return truth if truth in self.values else self.values[0]

    @property
    def may_look(self) -> bool:
        player = self._cup
        return player.shares_keyboard and player.state.own.is_down and player.state.thrower == player.turn

    def stops(self) -> list[Press]:
        if not self.decisions:
            return super().stops()
        stops: list[Press] = [Action.TURN] if self.may_look else []
        stops += [Decide(move) for move in (BELIEVE, DOUBT) if move in self.decisions]
        return stops if self.value is None else [*stops, Decide(say(self.value))]

    def act(self, press: Press) -> None:
        if not self.decisions:
            super().act(press)
            return
        self.stray = ""
        match self.cursor if press is Action.CHOOSE else press:
            case Action.TURN if self.may_look:
                self._cup.toggle_look()
            case PickValue(value) if value == self.value:
                self._decide(say(value))
            case PickValue(value):
                self._choose(value)
            case Digit(digit):
                if faces := self.entry.feed(digit, 2):
                    self._choose(value_of(tuple(map(int, faces))))
            case Action.THROW:
                raise IllegalMove("choose-value")
            case way if way in WAYS and self.values and (self.value or BELIEVE not in self.decisions):
                across, down = WAYS[way]
                self._step(across + _ACROSS * down)
            case Action.UP | Action.DOWN if self.values:
                self._step(0)
            case way if (way in WAYS or way in TABS) and (stops := self.stops()):
                step = 1 if way in (Action.RIGHT, Action.DOWN, Action.NEXT) else -1
                self.cursor = stepped(stops, self.cursor, step) if self.cursor in stops else stops[0]
            case way if way in TABS:
                self._step(0)
            case other:
                super().act(other)

    def _step(self, by: int) -> None:
        at = self.values.index(self.value) + by if self.value else 0
        self._choose(self.values[max(0, min(at, len(self.values) - 1))])

    def _choose(self, value: int) -> None:
        if value not in self.values:
            raise IllegalMove("say-higher", said=self._cup.state.own.said)
        self.value, self.cursor = value, Decide(say(value))

    def _decide(self, move: Move) -> None:
        self._cup.make(move)
        if move == BELIEVE and not self._cup.real_dice and self._turn_goes_on:
            self._cup.play(None)

    @property
    def has_begun(self) -> bool:
        return super().has_begun or self.value is not None

    def clear(self) -> bool:
        had_value, self.value = self.value is not None, None
        self.cursor = next(iter(self.stops()), Action.THROW)
        return super().clear() or had_value

    def erase(self) -> bool:
        return super().erase() or self.clear()

    def prepare(self, move: Move) -> None:
        self.clear()
        self.value, self.cursor = move.values[0] if move.values else None, Decide(move)


class MaexchenView(RoundsView):
    player: PlayerView[Maexchen]

    def throw_input(self) -> CupInput:
        return CupInput(self.player)

    @property
    def _cup(self) -> CupInput | None:
        """While there is something to say or to answer."""
        return self.pending if isinstance(self.pending, CupInput) and self.pending.decisions else None

    @property
    def _is_typing_dice(self) -> bool:
        return not self._cup and super()._is_typing_dice

    def take_at_any_time(self, press: Press) -> bool:
        return False if self._cup and press in WAYS else super().take_at_any_time(press)

    def task(self) -> str:
        player = self.player
        if self._cup and player.game.has_thrown(player.state) and not all(faces_of(player.state)):
            return player.game_words("prompt.look")
        return super().task()

    def _look_label(self) -> str:
        return self.player.game_words("action.cover" if self.player.is_looking else "action.look")

    def _main_offers(self) -> list[Offer]:
        if not (cup := self._cup):
            return super()._main_offers()
        labels = {button.press: button.label for button in self._buttons()}
        offers = [Offer(Action.CHOOSE, labels[cup.cursor])] if cup.cursor in labels else []
        if cup.values:
            offers.append(Offer(Action.DIGIT, self.player.game_words("action.value"), for_keys=True))
        return [*offers, Offer(Action.TURN, self._look_label(), for_keys=True)] if cup.may_look else offers

    def _button_label(self, stop: Press) -> str:
        return self._look_label() if stop is Action.TURN else super()._button_label(stop)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.FELT)
        seats, width = len(self.player.names), canvas.width - 2
        bottom = self.paint_controls(canvas, has_both=False)
        if self.is_by_sheet:
            self._paint_ladder(canvas.part(Rect(1, 1, width, 3)))
            self.paint_players(canvas.part(Rect(1, 5, width, bottom - 5 - (bottom > seats + 5))))
            return
        gap, columns = int(canvas.height >= 18), 1 if seats <= 3 and canvas.height >= 26 else 2
        rows = -(-seats // columns)
        self.paint_players(canvas.part(Rect(1, gap, width, rows)), columns)
        ladder = Rect(1, 0, width, 5 if canvas.height >= 26 or self.has_large_keys(canvas) else 3)
        ladder = ladder._replace(y=bottom - gap - ladder.height)
        self._paint_ladder(canvas.part(ladder))
        top = rows + 2 * gap
        self._paint_cup(canvas.part(Rect(1, top, width, ladder.y - top - gap)))

    def _paint_cup(self, canvas: Canvas) -> None:
        """The dice if the user may see them, and under them what was said."""
        player, tray = self.player, self._tray()
        room = Rect(0, 0, canvas.width, canvas.height - 2)
        if self._is_typing_dice or any(die.face for die in tray.dice):
            paint_dice(canvas, room, tray.dice, lifts=False)
        else:
            zoom = 2 if room.height >= len(_CUP) else 1
            place = room.centred(len(_CUP[0]) * zoom, len(_CUP) // 2 * zoom)
            PictureScene(canvas, player.game, player.state, player.game_words).picture(
                place.x, place.y, _CUP, zoom
            )
            canvas.link(place, Action.THROW if Action.THROW in self.pending.stops() else None)
        if self._cup and self._cup.may_look:
            canvas.link(room, Action.TURN)
        typed = f"{self.pending.entry.typed}_" if self._cup and self.pending.entry.typed else ""
        canvas.centre(Rect(0, room.bottom, canvas.width), typed or tray.working, colours.CROWN, bold=True)
        canvas.centre(Rect(0, room.bottom + 1, canvas.width), self._need(), colours.ON_FELT, bold=True)

    def _paint_ladder(self, canvas: Canvas) -> None:
        said, cup = self.player.state.own.said, self._cup
        passed = LADDER[: LADDER.index(said)] if said else ()
        step, pitch = min(6, canvas.width // _ACROSS), 2 if canvas.height >= 5 else 1
        left = (canvas.width - step * _ACROSS + step - 4) // 2
        for at, value in enumerate(LADDER):
            x, y = left + at % _ACROSS * step, at // _ACROSS * pitch
            if cup and value == cup.value:
                canvas.text(x, y, f"▸{value} ", colours.ON_SELECTED, colours.SELECTED, bold=True, marked=True)
            elif value == said:
                canvas.text(x, y, f"[{value}]", colours.EBONY, colours.IVORY, bold=True)
            elif value in passed:
                canvas.text(x, y, f" {value} ", FADED, strike=True)
            else:
                canvas.text(x, y, f" {value} ", colours.ON_FELT, colours.DARK_FELT, bold=value == LADDER[-1])
            if cup and value in cup.values:
                canvas.link(Rect(x, y, step, pitch), PickValue(value))

    def paint_holding(self, line: Canvas, seat: int) -> None:
        player, lives = self.player, self.player.state.scores[seat]
        if standing := player.game.standing(player.state, seat):
            line.text(0, 0, player.game_words.note("standing", standing), colours.SOFT_ON_FELT)
            return
        heart, gap = "*" if line.terminal.ascii_only else "♥", " " * (2 * player.game.lives <= line.width)
        if player.game.lives > line.width:
            line.text(0, 0, f"{lives} {heart}", RED, bold=True)
        else:
            end = line.text(0, 0, (heart + gap) * lives, RED, bold=True)
            line.text(end, 0, ("·" + gap) * (player.game.lives - lives), FADED)
