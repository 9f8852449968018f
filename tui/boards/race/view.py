"""The view of the race games. It adds the die to the board view, and several stacks on one field."""

from collections.abc import Collection, Sequence

from rules import IllegalMove
from rules.chance import FACES
from rules.games.race.engine import AnyRace
from rules.games.race.fang_den_hut import hats_of
from rules.games.race.malefiz import Malefiz
from rules.games.race.moves import PASS, THROW, Move, field_of
from rules.notes import Note
from tui.actions import Action, Digit, Offer, Press, Target
from tui.boards.board import BoardView
from tui.boards.cursor import WAYS
from tui.boards.game_view import Size
from tui.boards.painter import Scene
from tui.boards.race import panel
from tui.boards.race.painter import CLOTH, RacePainter
from tui.boards.race.pieces import glyph_of
from tui.paint import colours
from tui.paint.canvas import Canvas, Memo, Rect
from tui.paint.shapes import PaintedButton
from tui.paint.terminal_style import TerminalStyle
from tui.table.player_view import PlayerView

_TUMBLE_SECONDS, _TUMBLES = 0.06, 4
_NARROW, _LOWEST_PANEL, _USUAL_PANEL = 77, 6, 9
_LOOK_BACK = 16  # throws, for the last piece that moved


class PickStep(Target):
    """One of several stacks on a field, or of several ways to it."""

    step: str


class RaceView(BoardView[AnyRace]):
    """Its `cursor` is a step, so it may be on the second stack of a field."""

    widest_side = 40

    def __init__(self, player: PlayerView[AnyRace]) -> None:
        super().__init__(player, RacePainter(player))
        self._tumbles: list[int] = []
        self._painted_moves = Memo()
        self._has_tapped = False

    def reset(self) -> None:
        self.cursor, self._tumbles, self._has_tapped = None, [], False
        super().reset()

    def resting_place(self, stops: list[str]) -> str:
        return stops[0]

    def stops_on(self, field: str) -> list[str]:
        return [stop for stop in self.stops() if field_of(stop) == field]

    def _moves_at(self, step: str | None) -> list[Move]:
        """The moves through a stop, or else those that land on it: a landing field may be picked at once."""
        landing = [each for each in self.selection.still_open() if each.steps[-1] == step]
        return [each.move for each in self.selection.reached_by(step or "") or landing]

    @property
    def _lifted(self) -> bool:
        return isinstance(self.player.game, Malefiz) and self.player.state.own.lifted

    # Keys and clicks

    def act(self, press: Press) -> None:
        if self.player.dice_due and isinstance(press, Digit):
            self.player.play(press.text)
        elif self.player.dice_due and press in (Action.CHOOSE, Action.THROW):
            self.player.play(None)
        elif isinstance(press, Digit):
            raise IllegalMove("no-throw-due")
        elif isinstance(press, PickStep):
            self.pick(press.step)
        elif press is Action.STOP and not self.player.dice_due:
            self.player.make(PASS)
        elif press in WAYS:
            self.cursor = self.cursor and field_of(self.cursor)
            self._home = self._home and field_of(self._home)
            super().act(press)
            self.cursor = next(iter(self.stops_on(self.cursor or "")), self.cursor)
        else:
            super().act(press)

    def tap(self, field: str, *, has_missed: bool) -> None:
        """Where a field can mean several moves, the first click only shows them."""
        stops, is_there = self.stops_on(field), field_of(self.cursor or "") == field and self.shows_cursor
        step = self.cursor if self.cursor and is_there else next(iter(stops), field)
        if not self.player.dice_due and (is_there or len(stops) < 2):
            super().tap(step, has_missed=has_missed)
        else:
            self._put_cursor(step)
        self._has_tapped = bool(stops)

    @property
    def shows_cursor(self) -> bool:
        stops = self.selection.stops()
        is_asking_which = self._has_tapped and len(self.stops_on(field_of(self.cursor or ""))) > 1
        return super().shows_cursor or len(stops) == 1 or is_asking_which

    def move_at(self, field: str) -> Move | None:
        meant, left = self._moves_at(field), self.selection.still_open()
        if len(meant) == 1 or (self.selection.chosen == (field,) and len(left) == 1):
            return meant[0] if meant else left[0].move
        return None

    def pick(self, field: str) -> None:
        if self.move_at(field) is None and self._moves_at(field) and not self.selection.reached_by(field):
            raise IllegalMove("which-piece")
        super().pick(field)

    def cancel_label(self) -> str:
        if self.player.may_move and self._lifted and self.tapped_move is None:
            return self.player.game_words("action.take-move-back")
        return super().cancel_label()

    def cancel(self) -> bool:
        if self.player.may_move and self._lifted and self.tapped_move is None:
            self.player.table.propose(self.player.user, "undo")
            return True
        return super().cancel()

    def show_hint(self, move: Move) -> None:
        super().show_hint(move)
        if self._hint and len(self._moves_at(self._hint[0])) > 1 and not self.selection.chosen:
            self.pick(self._hint[0])

    def show_choice(self, played: Move, better: Move | None) -> None:
        self._reviewed_path, self._hint = (
            played.path,
            () if better is None else better.path[:1] + better.path[-1:],
        )

    # Words

    def task(self) -> str:
        state, game_words = self.player.state, self.player.game_words
        note = self.player.game.task(state, self.selection.chosen)
        # Plain lines name the only move by its text. Here the board shows it.
        task = game_words.note(
            "task", Note("one-move", face=state.pips) if note.code == "only-move" else note
        )
        if self.player.dice_due and self.player.real_dice:
            return f"{task} {game_words('prompt.type-face')}"
        if self.tapped_move is not None:
            key = "prompt.tap-again" if self._lifted else "prompt.way-and-tap-again"
            return game_words(key, way=self.hint_text(self.tapped_move))
        if not self.shows_cursor or len(aims := self._moves_at(self.cursor)) != 1 or self._lifted:
            return task
        return f"{task} {game_words('prompt.plays', way=self.hint_text(aims[0]))}"

    def hint_text(self, move: Move) -> str:
        return self.player.game_words.notes("label", self.player.game.told(self.player.state, move), ", ")

    def offers(self) -> Sequence[Offer]:
        words = self.player.words
        if self.player.state.pips == 0 or not self.player.may_move:
            return [
                Offer(Action.DIGIT) if self.player.real_dice else Offer(Action.CHOOSE, words("action.throw"))
            ]
        if self.tapped_move is not None:
            return super().offers()
        offers = [Offer(Action.CHOOSE, words("action.make-move") if words.by_touch else "")]
        if len(self.stops()) > 1:
            offers = [Offer(Action.CHOOSE, for_keys=True), Offer(Action.NEXT, for_keys=True)]
        return [*offers, Offer(Action.STOP, words("action.pass"))] if self._moves_without_fields else offers

    # Animation

    def begin(self) -> None:
        super().begin()
        if (last := self.player.last_move()) and last[1].word == THROW and not self.player.real_dice:
            self._tumbles = [(last[1].face + 2 * turn + turn // 3) % 6 + 1 for turn in range(_TUMBLES)]

    def delay(self) -> float | None:
        return _TUMBLE_SECONDS if self._tumbles else super().delay()

    def advance(self) -> None:
        del self._tumbles[:1]
        super().advance()

    def skip(self) -> None:
        self._tumbles = []
        super().skip()

    # Painting

    def scene(self) -> Scene:
        player, chosen = self.player, self.selection.chosen
        if self._frames:
            return super().scene()
        moved = (
            ply.move for ply in reversed(player.match.plies[max(0, player.shown - _LOOK_BACK) : player.shown])
        )
        last = next((move.path for move in moved if isinstance(move, Move) and move.path), ())
        scene = Scene(player.shown, {}, last=self._reviewed_path or last)
        if self._tumbles:
            return scene
        cursor = self.cursor if self.shows_cursor else None
        scene = scene._replace(cursor=cursor and field_of(cursor), hint=tuple(map(field_of, self._hint)))
        if isinstance(player.game, Malefiz) and self._lifted and player.may_move:
            return scene._replace(landings=frozenset(player.game.in_front_of_rivals(player.state)))
        aims = self._moves_at(cursor) if cursor else []
        left = [each.move for each in self.selection.still_open()] if chosen else aims
        shown = [move for move in left if not move.turn or len(chosen) > 1 or [move] == aims]
        return scene._replace(
            chosen=tuple(map(field_of, chosen)),
            offered=frozenset(map(field_of, self.stops())),
            landings=frozenset(move.path[-1] for move in shown),
            doomed=tuple(field for move in shown for field in player.game.taken(player.state, move)),
        )

    def playable_fields(self, scene: Scene) -> Collection[str]:
        return {*map(field_of, self.selection.stops()), *scene.landings}

    def taken_fields(self, scene: Scene) -> Collection[str]:
        state = self.player.state
        return {*(stack.field for stack in state.pieces), *self.player.game.barricades(state)} & set(
            self.spots
        )

    def size(self, width: int, height: int) -> Size:
        """With a margin."""
        columns, rows = super().size(width, height)
        return max(columns, min(width, columns + 2)), max(rows, min(height, rows + 6))

    def places(self, width: int, height: int) -> tuple[Rect, Rect] | None:
        """On a phone the panel lies under the board."""
        columns, rows = super().size(width, height - _LOWEST_PANEL)
        if width >= _NARROW or columns > width or rows + _LOWEST_PANEL > height:
            return None
        rows += min(2, max(0, height - rows - _USUAL_PANEL))  # a margin
        return Rect(0, 0, width, rows), Rect(0, rows, width, height - rows)

    def trophy_place(self, board: Rect, side: Rect) -> Rect | None:
        rows = max(4, side.height - len(self.player.names))
        return (
            side._replace(y=side.bottom - rows, height=rows) if side.y else super().trophy_place(board, side)
        )

    def paint(self, canvas: Canvas) -> None:
        columns, rows = super().size(canvas.width, canvas.height)
        canvas.fill(canvas.area, CLOTH)
        super().paint(canvas.part(canvas.area.centred(columns, rows)))

    def paint_side(self, canvas: Canvas) -> None:
        player, state = self.player, self.player.state
        canvas.fill(canvas.area, colours.PANEL)
        buttons, is_below = self._buttons(), canvas.width > self.widest_side
        if buttons and (is_below or player.words.by_touch):
            canvas = canvas.part(Rect(0, 0, canvas.width, panel.paint_large_buttons(canvas, buttons)))
            buttons = []
        if is_below:  # in two columns
            half = canvas.width // 2
            panel.paint_players(canvas.part(Rect(0, 0, half - 1, canvas.height)), player)
            rest = canvas.part(Rect(half, 0, half, canvas.height))
        else:
            inside = canvas.part(canvas.area.inset(1, 1))
            rest = inside.below(panel.paint_players(inside, player) + 1)
        if player.turn is not None:
            face = self._tumbles[0] if self._tumbles else state.pips or state.face
            rest = rest.below(
                panel.paint_die(rest, face, player.names[state.thrower] if face else "", buttons)
            )
        shown = (player.table.version, player.shown, player.words)
        rest.recall(self._painted_moves, shown, lambda: panel.paint_moves(rest, player))

    def _buttons(self) -> list[PaintedButton]:
        words = self.player.words
        if self.player.dice_due and self.player.real_dice:
            return [PaintedButton(str(face), Digit(str(face))) for face in FACES]
        if self.player.dice_due:
            return [PaintedButton(words("action.throw"), Action.THROW, current=True)]
        stops = self.stops_on(field_of(self.cursor or ""))
        buttons = [
            PaintedButton(self._name(stop), PickStep(stop), stop == self.cursor)
            for stop in stops
            if len(stops) > 1
        ]
        return (
            [*buttons, PaintedButton(words("action.pass"), Action.STOP)]
            if self._moves_without_fields
            else buttons
        )

    def _name(self, stop: str) -> str:
        """The hats that a stop would move."""
        move, terminal = self._moves_at(stop)[0], TerminalStyle(ascii_only=self.player.words.ascii_only)
        stack = self.player.state.pieces[move.piece]
        return "".join(glyph_of(hat, terminal) for hat in hats_of(stack)) + (
            "+" if stop.endswith("+") else ""
        )
