"""Mensch ärgere Dich nicht: a lap of 40 fields, each of which holds one piece."""

from collections.abc import Sequence

from rules.game import Steps
from rules.games.race.engine import Stack, State
from rules.games.race.moves import ENTER, Move
from rules.games.race.pachisi import PIECES, Lap
from rules.games.race.plans import SMALL_CROSS, Path
from rules.notes import Note
from rules.options import Options

TRIES = 3

GameState = State[int]  # its own part counts the tries for a 6 that have failed in this turn


class AergereDichNicht(Lap[int]):
    plan = SMALL_CROSS

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.has_tries = options["three_tries"] == "on"
        self.must_capture = options["must_capture"] == "on"
        self.may_jump = options["goal_jumping"] == "on"

    def start(self) -> GameState:
        started = tuple(Stack(self.plan.starts[colour], colour) for colour in self.owner)
        return State(self.at_home(PIECES - 1) + started, 0, opening=(0,) * self.seats)

    def course(self, state: GameState, stack: Stack) -> Path | Note:
        way = super().course(state, stack)
        if isinstance(way, Note):
            return way
        if Stack(way[-1], stack.colour) in state.pieces:
            return Note("own-piece-there", field=way[-1])
        passed = (field for field in way[1:-1] if field in self.plan.goal_fields)
        if not self.may_jump and any(Stack(field, stack.colour) in state.pieces for field in passed):
            return Note("no-goal-jumping")
        return way

    def legal(self, state: GameState) -> Sequence[Move]:
        return self._duty(state)[0]

    def _duty(self, state: GameState) -> tuple[list[Move], Note | None]:
        """The legal moves, and the rule that forbids any others."""
        moves, (colour,) = self.runs(state) if state.pips else [], self.colours[state.seat]
        is_waiting = Stack(self.plan.homes[colour], colour) in state.pieces
        duties = {
            "must-enter": [move for move in moves if move.word == ENTER],
            "must-clear-start": [m for m in moves if is_waiting and m.path[0] == self.plan.starts[colour]],
            "must-capture": [move for move in moves if self.must_capture and self.prey(state, move)],
        }
        return next(((due, Note(code)) for code, due in duties.items() if due), (moves, None))

    def hindrance(self, state: GameState, piece: int, onward: Steps) -> Note | None:
        legal, duty = self._duty(state)
        can_move = not isinstance(self.course(state, state.pieces[piece]), Note)
        if can_move and all(move.piece != piece for move in legal):
            return duty
        return super().hindrance(state, piece, onward)

    def needs_six(self, state: GameState) -> bool:
        """Whether the seat has nothing on the track, and its pieces in the goal have moved up."""
        (colour,) = self.colours[state.seat]
        out = {stack.field for stack in state.pieces if stack.colour == colour} - {self.plan.homes[colour]}
        return out == set(self.plan.goals[colour][PIECES - len(out) :])

    def cannot_move(self, state: GameState) -> GameState:
        if self.has_tries and self.needs_six(state) and state.own + 1 < TRIES:
            return state._replace(pips=0, own=state.own + 1)
        return self.end_move(state)

    def end_move(self, state: GameState) -> GameState:
        return super().end_move(state._replace(own=0))

    def throws_again(self, state: GameState) -> bool:
        return state.own > 0 or super().throws_again(state)

    def task(self, state: GameState, steps: Steps = ()) -> Note:
        if state.own and not state.pips:
            return Note("try-for-six", number=state.own + 1, of=TRIES)
        return super().task(state, steps)
