"""Pachisi: once round the cross and into the goal, past benches and blockades."""

from collections.abc import Iterator, Sequence

from rules.game import Result, Steps
from rules.games.race.engine import Own, Race, Stack, State
from rules.games.race.moves import ENTER, GO, PASS, Move, field_of
from rules.games.race.plans import BLUE, CROSS, GREEN, RED, YELLOW, Circuit, Path
from rules.notes import Note, SetupError

PIECES = 4


class Lap(Race[Own]):
    """A race round a `Circuit`: the course, the 6 and the goal."""

    plan: Circuit

    def course(self, state: State[Own], stack: Stack) -> Path | Note:
        """Where the throw takes a piece along its course, or why it takes it nowhere."""
        plan, colour = self.plan, stack.colour
        if stack.field == plan.homes[colour]:
            return (stack.field, plan.starts[colour]) if state.pips == 6 else Note("needs-six")
        step = plan.progress[colour][stack.field]
        path = plan.courses[colour][step : step + state.pips + 1]
        if len(path) <= state.pips:
            return Note("goal-exact")
        if step + state.pips >= plan.lap and any(other.field == path[-1] for other in state.pieces):
            return Note("goal-taken", field=path[-1])
        return path

    def ways(self, state: State[Own], stack: Stack) -> Sequence[Path | Note]:
        return [self.course(state, stack)]

    def runs(self, state: State[Own]) -> list[Move]:
        """The moves of pieces, those that are farthest first."""
        moves = [
            Move(ENTER if stack.field in self.plan.homes else GO, way, index, number)
            for index, number, stack in self.movers(state)
            for way in self.ways(state, stack)
            if not isinstance(way, Note)
        ]
        return sorted(moves, key=lambda move: -self.progress(state.pieces[move.piece]))

    def progress(self, stack: Stack) -> int:
        """Steps from the start field, and -1 in the hideout."""
        return self.plan.progress[stack.colour].get(stack.field, -1)

    def legal(self, state: State[Own]) -> Sequence[Move]:
        moves = self.runs(state) if state.pips else []
        return [*moves, PASS] if moves and self.may_pass(moves) else moves

    def may_pass(self, moves: Sequence[Move]) -> bool:
        return all(move.word == ENTER for move in moves)

    def moved(self, state: State[Own], move: Move) -> tuple[Stack, ...]:
        """The pieces after one has moved."""
        return self.send_home(state, move)

    def play(self, state: State[Own], move: Move) -> State[Own]:
        return self.end_move(state if move == PASS else state._replace(pieces=self.moved(state, move)))

    def cannot_move(self, state: State[Own]) -> State[Own]:
        return self.end_move(state)

    def end_move(self, state: State[Own]) -> State[Own]:
        if state.pips == 6 and self.plays_on(state, state.seat):
            return state._replace(pips=0)
        return self.pass_on(state)

    def scores(self, state: State[Own]) -> tuple[int, ...]:
        counts = [0] * self.seats
        for stack in state.pieces:
            if stack.field in self.plan.goals[stack.colour]:
                counts[self.owner[stack.colour]] += 1
        return tuple(counts)

    def is_home(self, state: State[Own], seat: int) -> bool:
        return self.scores(state)[seat] == PIECES * len(self.colours[seat])

    def result(self, state: State[Own]) -> Result | None:
        scores, needed = self.scores(state), PIECES * len(self.colours[0])
        for side in self.sides():
            if all(scores[seat] == needed for seat in side):
                return Result(Note("all-home"), side)
        return None

    def hindrance(self, state: State[Own], piece: int, onward: Steps) -> Note | None:
        ways = self.ways(state, state.pieces[piece])
        paths = [way for way in ways if not isinstance(way, Note)]
        if not paths:
            return next(way for way in ways if isinstance(way, Note))
        if not onward:
            return Note("target-missing", field=paths[0][0])
        if len(onward) > 1:
            return Note("no-reversing")
        if onward[0].endswith("+") and any(path[-1] == field_of(onward[0]) for path in paths):
            return Note("nobody-to-take-along")
        if paths[0][0] in self.plan.homes:
            return Note("comes-in-on", field=paths[0][-1])
        return Note("lands-on", count=state.pips, field=paths[0][-1])

    def task(self, state: State[Own], steps: Steps = ()) -> Note:
        if not state.pips and not state.opening and state.face == 6 and self._threw_last(state):
            return Note("throw-again")
        return super().task(state, steps)

    def _threw_last(self, state: State[Own]) -> bool:
        """The winner of the opening throws may have thrown last too, but has not earned this throw."""
        return state.thrower == state.seat and state.pieces != self.start().pieces

    def standing(self, state: State[Own], seat: int) -> Note:
        return Note("in-goal", count=self.scores(state)[seat], of=PIECES * len(self.colours[seat]))

    def headline(self, state: State[Own]) -> Sequence[Note]:
        return [Note("aim-team-home" if self.teams else "aim-home")]


class Pachisi(Lap[None]):
    plan = CROSS

    def deal_colours(self) -> tuple[tuple[int, ...], ...]:
        if self.options["colours"] == "1":
            return super().deal_colours()
        if self.seats != 2:
            raise SetupError("option-players", option="colours", value="2", count=2)
        return (RED, GREEN), (BLUE, YELLOW)

    def start(self) -> State[None]:
        started = tuple(Stack(self.plan.starts[colour], colour) for colour in self.owner)
        return State(self.at_home(PIECES - 1) + started, None, opening=(0,) * self.seats)

    def blockades(self, state: State[None]) -> set[str]:
        """Two on an ordinary field are always of one side, since the second would have captured."""
        fields = [stack.field for stack in state.pieces if stack.field not in self.plan.homes]
        return {field for field in fields if fields.count(field) > 1} - self.plan.benches

    def ways(self, state: State[None], stack: Stack) -> Sequence[Path | Note]:
        ways, step, lap = [self.course(state, stack)], self.progress(stack), self.plan.lap
        if self.teams and step < lap <= step + state.pips and self.scores(state)[state.seat] == PIECES - 1:
            ways.append((self.plan.courses[stack.colour][:lap] * 2)[step : step + state.pips + 1])
        return [way if isinstance(way, Note) else self._barred(state, stack, way) or way for way in ways]

    def _barred(self, state: State[None], stack: Stack, path: Path) -> Note | None:
        blockades = self.blockades(state)
        for field in path[1:]:
            if field in blockades:
                return Note("blockade-in-way", field=field)
        if stack.field in self.plan.homes and Stack(path[-1], stack.colour) in state.pieces:
            return Note("start-taken", field=path[-1])
        return None

    def may_pass(self, moves: Sequence[Move]) -> bool:
        return self.teams or super().may_pass(moves)

    def plays_on(self, state: State[None], seat: int) -> bool:
        return not self.is_home(state, seat)

    def deeds(self, before: State[None], move: Move, after: State[None]) -> Iterator[Note]:
        yield from super().deeds(before, move, after)
        if move.path[-1] in self.blockades(after):
            yield Note("blockade-made")
        if self.teams and self.is_home(after, before.seat) and not self.result(after):
            yield Note("drops-out", seat=before.seat)
