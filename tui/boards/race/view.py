"""The view of the race games: throw, choose a piece, and watch it walk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules import IllegalMove
from rules.chance import FACES
from rules.game import Steps
from rules.games.race.engine import AnyRace, AnyState
from rules.games.race.malefiz import Malefiz
from rules.games.race.moves import BLOCK, ENTER, GO, PASS, THROW, Move, field_of
from rules.notes import Note
from tui.actions import Action, Command, Digit, Offer, PickField, Press
from tui.boards.cursor import TABS, WAYS, neighbour
from tui.boards.game_view import GameView, Size
from tui.boards.panels.moves import MoveList
from tui.boards.race.layout import RaceLayout, layouts
from tui.boards.race.marks import Marks
from tui.boards.race.painter import CARDBOARD, RacePainter
from tui.boards.race.panel import RacePanel
from tui.boards.race.selection import RaceSelection
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import PaintedButton
from tui.table.cycle import tabbed
from tui.table.player_view import PlayerView

_STEP_SECONDS, _TUMBLE_SECONDS = 0.13, 0.06
_TUMBLES = 4


@dataclass(frozen=True)
class PickStep(Command):
    """One of several stacks on a field, or of several ways to it."""

    step: str


class _RaceFrame(NamedTuple):
    state: AnyState
    walked: Steps = ()


class RaceView(GameView[AnyRace]):
    widest_side = 36

    def __init__(self, player: PlayerView[AnyRace]) -> None:
        super().__init__(player)
        self._layouts = layouts(player.game.plan)
        self.side_width = 22 if isinstance(player.game, Malefiz) else 26
        self._panel = RacePanel(player)
        self._moves = MoveList(player)
        self.selection = RaceSelection({})
        self.cursor: str | None = None  # a step, so it may be the second stack on its field
        self._may_pass = False
        self._hint: Steps = ()
        self._frames: list[_RaceFrame] = []

    def reset(self) -> None:
        game, state = self.player.game, self.player.state
        legal = game.legal(state) if self.player.may_move else ()
        self.selection = RaceSelection({move: game.steps(state, move) for move in legal})
        self._may_pass = PASS in legal
        self._hint, self._frames = (), []
        self._rest_cursor()

    @property
    def _lifted(self) -> bool:
        return isinstance(self.player.game, Malefiz) and self.player.state.own.lifted

    def _rest_cursor(self) -> None:
        stops = self.selection.stops()
        hinted = [step for step in self._hint[len(self.selection.chosen) :][:1] if step in stops]
        self.cursor = next(iter(hinted + stops), None)

    # Keys and clicks

    def act(self, press: Press) -> None:
        stops = self.selection.stops()
        if press in WAYS:
            self._steer(press)
        elif press in TABS and stops:
            self.cursor = tabbed(stops, self.cursor, press)
        elif isinstance(press, PickField):
            self._click(press.field)
        elif self.player.dice_due:
            self._throw(press)
        elif press is Action.STOP:
            self.player.make(PASS)
        elif isinstance(press, Digit):
            raise IllegalMove("no-throw-due")
        elif isinstance(press, PickStep):
            self._pick(press.step)
        elif press is Action.CHOOSE and self.cursor:
            self._pick(self.cursor)

    def _throw(self, press: Press) -> None:
        if isinstance(press, Digit):
            self.player.play(press.text)
        elif press in (Action.CHOOSE, Action.THROW):
            self.player.play(None)

    def _steer(self, way: Press) -> None:
        field = field_of(
            self.cursor or self.player.game.plan.starts[self.player.game.colours[self.player.state.seat][0]]
        )
        if self.cursor:
            field = neighbour(self._layouts[-1].spots, field, way, field)
        self.cursor = next(iter(self.selection.stops_on(field)), field)

    def _click(self, field: str) -> None:
        """Where a field can mean several moves, the first click only shows them."""
        stops, there = self.selection.stops_on(field), field_of(self.cursor or "") == field
        if not there:
            self.cursor = next(iter(stops), field)
        if self.cursor and not self.player.dice_due and (there or len(stops) < 2):
            self._pick(self.cursor)

    def _pick(self, step: str) -> None:
        selection, state = self.selection, self.player.state
        meant = selection.meant_by(step)
        if len(meant) == 1:
            self.player.make(meant[0])
        elif selection.moves(step):
            selection.chosen += (step,)
            self._rest_cursor()
        elif meant:
            raise IllegalMove("which-piece", field=step)
        elif selection.chosen == (step,) and len(selection.moves()) == 1:
            self.player.make(selection.moves()[0])
        elif selection.switch_to(step):
            self._rest_cursor()
        else:
            steps = (
                (step,)
                if self._holds_own_piece(step) and not selection.chosen[1:]
                else (*selection.chosen, step)
            )
            why = self.player.game.obstacle(state, steps) or Note("not-allowed")
            raise IllegalMove(why.code, **{"move": "-".join(steps), **why.details})

    def _holds_own_piece(self, field: str) -> bool:
        return any(stack.field == field for _, _, stack in self.player.game.movers(self.player.state))

    def cancel(self) -> bool:
        piece = self.selection.chosen[:1]
        if self.selection.drop():
            self._rest_cursor()
            self.cursor = piece[0] if piece[0] in self.selection.stops() else self.cursor
            return True
        if self.player.may_move and self._lifted:
            self.player.table.propose(self.player.user, "undo")
            return True
        return False

    def show_hint(self, move: Move) -> None:
        self._hint = self.player.game.steps(self.player.state, move)
        self.selection.drop()
        if len(self._hint) > 1 and len(self.selection.meant_by(self._hint[0])) > 1:
            self.selection.switch_to(self._hint[0])
        self._rest_cursor()

    # Words

    def _aims(self) -> list[Move]:
        return self.selection.meant_by(self.cursor) if self.cursor else []

    def task(self) -> str:
        game, state, game_words = self.player.game, self.player.state, self.player.game_words
        note = game.task(state, self.selection.chosen)
        # Plain lines name the only move by its text. Here the board shows it.
        task = game_words.note(
            "task", Note("one-move", face=state.pips) if note.code == "only-move" else note
        )
        if self.player.dice_due and self.player.real_dice:
            return f"{task} {game_words('prompt.type-face')}"
        aims = self._aims()
        if len(aims) != 1 or self._lifted:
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
        offers = [Offer(Action.CHOOSE, words("action.move") if len(self._aims()) == 1 else "")]
        if len(self.selection.stops()) > 1:
            offers.append(Offer(Action.NEXT))
        if self._may_pass:
            offers.append(Offer(Action.STOP, words("action.pass")))
        return offers

    # Animation

    def begin(self) -> None:
        if last := self.player.last_move():
            before, move = last
            if move.word == THROW and not self.player.real_dice:
                faces = [(move.face + 2 * turn + turn // 3) % 6 + 1 for turn in range(_TUMBLES)]
                self._frames = [_RaceFrame(before._replace(face=face, thrower=before.seat)) for face in faces]
            elif move.word in (GO, ENTER):
                paths = [move.path[:length] for length in range(2, len(move.path))]
                self._frames = [_RaceFrame(_walked(before, move.piece, path[-1]), path) for path in paths]

    def delay(self) -> float | None:
        if not self._frames:
            return None
        return _STEP_SECONDS if self._frames[0].walked else _TUMBLE_SECONDS

    def advance(self) -> None:
        del self._frames[:1]

    def skip(self) -> None:
        self._frames = []

    # Painting

    def marks(self) -> Marks:
        game, state, selection = self.player.game, self.player.state, self.selection
        if self._frames:
            return Marks(last=self._frames[0].walked)
        marks = Marks(self.cursor and field_of(self.cursor), hint=[field_of(step) for step in self._hint])
        if not selection.steps:
            return marks._replace(last=self._last_path())
        if self._lifted and isinstance(game, Malefiz):
            return marks._replace(near=game.in_front_of_rivals(state))
        aims = self._aims()
        focus = selection.moves() if selection.chosen else aims
        plain = [
            move for move in selection.moves() if not move.turn or len(selection.chosen) > 1 or [move] == aims
        ]
        return marks._replace(
            chosen=[field_of(step) for step in selection.chosen],
            movable={move.path[0] for move in selection.steps},
            near={move.path[-1] for move in focus if move in plain},
            far={move.path[-1] for move in plain},
            turns={move.turn for move in focus},
            doomed={field for move in focus if move in plain for field in game.taken(state, move)},
            route=aims[0].path if len(aims) == 1 else (),
        )

    def _last_path(self) -> Steps:
        """Of the last piece that moved, for as long as only throws have followed."""
        for ply in reversed(self.player.match.plies[max(0, self.player.shown - 8) : self.player.shown]):
            if isinstance(ply.move, Move) and ply.move.word in (GO, ENTER, BLOCK):
                return ply.move.path
        return ()

    def _layout(self, width: int, height: int) -> RaceLayout:
        fitting = [each for each in self._layouts if each.size[0] <= width and each.size[1] <= height]
        return fitting[-1] if fitting else self._layouts[0]

    def size(self, width: int, height: int) -> Size:
        columns, rows = self._layout(width, height).size
        return max(columns, min(width, columns + 2)), max(rows, min(height, rows + 2))

    def paint(self, canvas: Canvas) -> None:
        layout = self._layout(canvas.width, canvas.height)
        canvas.fill(canvas.area, CARDBOARD)
        board = canvas.part(
            Rect(
                (canvas.width - layout.size[0]) // 2, (canvas.height - layout.size[1] + 1) // 2, *layout.size
            )
        )
        state = self._frames[0].state if self._frames else self.player.state
        RacePainter(board, self.player.game, layout, state, self.marks(), self.player.names).paint()
        for field, rect in layout.spots.items():
            board.link(rect, PickField(field))

    def paint_side(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PANEL)
        inside, panel = canvas.part(canvas.area.inset(1, 1)), self._panel
        state = self._frames[0].state if self._frames else self.player.state
        used = panel.players(inside, state)
        if self.player.turn is None and inside.height - used < 5:
            return  # the cup has taken the room
        typing = self.player.dice_due and self.player.real_dice
        face = None if typing else state.pips if state.pips and not self._frames else state.face
        caption = self.player.news_words.names[state.thrower] if face else ""
        used += panel.die(inside.below(used), face, caption, self._buttons())
        if self.cursor and not self._frames:
            field = field_of(self.cursor)
            stops = self.selection.stops_on(field)
            buttons = [
                PaintedButton(stop, PickStep(stop), stop == self.cursor) for stop in stops if len(stops) > 1
            ]
            used += max(3, panel.stacks(inside.below(used), state, field, buttons))
        elif inside.height - used > 8:
            used += 3
        if inside.height - used > 2:
            self._moves.paint(inside.below(used), lambda seat: panel.token(seat, canvas.terminal))

    def _buttons(self) -> list[PaintedButton]:
        words = self.player.words
        if not self.player.dice_due:
            return [PaintedButton(words("action.pass"), Action.STOP)] if self._may_pass else []
        if self.player.real_dice:
            return [PaintedButton(str(face), Digit(str(face))) for face in FACES]
        return [PaintedButton(words("action.throw"), Action.THROW, current=True)]


def _walked(state: AnyState, piece: int, field: str) -> AnyState:
    """The piece on its way, as the last to have come to that field."""
    rest = (*state.pieces[:piece], *state.pieces[piece + 1 :])
    return state._replace(pieces=(*rest, state.pieces[piece]._replace(field=field)))
