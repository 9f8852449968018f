"""The crossing games: nothing is captured, and the first to fill the fields opposite wins."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.fields import bits, fields_in
from rules.game import Piece, Result, Steps, defeat
from rules.games.crossing.courses import Course
from rules.games.crossing.engine import lane_of
from rules.grid import GridGame, grid_of
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options
from rules.position import read_position

STALL_ROUNDS, BLOCKED_ROUNDS = 60, 10
_PATH = re.compile(r"[a-w][0-9]{1,2}(?: ?[-x:]? ?[a-w][0-9]{1,2})+")


class Crowd(NamedTuple):
    """Tuples go by seat. `lows` are the shortest ways to go so far, and `lowered` the `moves` by then.

    `blocked` has each seat whose target is blocked, with the `moves` by which it became so.
    """

    seat: int
    boards: tuple[int, ...]
    marked: int
    to_go: tuple[int, ...]
    lows: tuple[int, ...]
    lowered: tuple[int, ...]
    moves: int = 0
    blocked: tuple[tuple[int, int], ...] = ()

    @property
    def taken(self) -> int:
        return sum(self.boards)


class Move(NamedTuple):
    source: int
    target: int


class Crossing(GridGame[Crowd, Move]):
    def __init__(self, seats: int, options: Options, course: Course) -> None:
        super().__init__(seats, options)
        self.course = course
        self.grid = grid_of(course.size)
        self.playing = self.grid.dark if course.dark_only else self.grid.everything
        self._hops_own = course.hops_own and options.get("hop") != "opponents"
        self._waits = options.get("blocked_camp") == "late"
        home = course.crowded_home if seats > 2 and course.crowded_home else course.home
        apart = 2 if seats == 2 else 1
        self.lanes = tuple(lane_of(course, home, apart * seat) for seat in range(seats))

    def facing(self, seat: int) -> int:
        return (super().facing(seat) + (2 if self.course.heading[1] < 0 else 0)) % 4

    def start(self) -> Crowd:
        corners = sum(self.grid.turned(1 << lane.corner) for lane in self.lanes)
        return self.laid_out(0, tuple(lane.home for lane in self.lanes), corners if self.course.marked else 0)

    def piece_kinds(self) -> Sequence[Piece]:
        return sorted(set(self.pieces(self.start()).values())) if self.grid.size == 8 else ()

    def set_up(self, position: str) -> Crowd:
        if self.grid.size != 8:
            return super().set_up(position)
        fields, most = self.grid.numbered(self.playing), self.lanes[0].home.bit_count()
        read = read_position(position, fields, most, kings=False, hand=0)
        return self.laid_out(read.seat, (read.white, read.black), 0)

    def laid_out(self, seat: int, boards: tuple[int, ...], marked: int) -> Crowd:
        to_go = tuple(
            sum(self._to_go(owner, field, marked) for field in bits(board))
            for owner, board in enumerate(boards)
        )
        return self._watched(
            Crowd(self._next_seat(seat, boards), boards, marked, to_go, to_go, (0,) * self.seats)
        )

    def _watched(self, state: Crowd) -> Crowd:
        """With `blocked` brought up to date."""
        taken = sum(state.boards)
        if not self._waits or (not state.blocked and all(lane.target & ~taken for lane in self.lanes)):
            return state
        since = dict(state.blocked)
        seats = (seat for seat, own in enumerate(state.boards) if self._holds(seat, own, taken, state.marked))
        return state._replace(blocked=tuple((seat, since.get(seat, state.moves)) for seat in seats))

    def _to_go(self, seat: int, field: int, marked: int) -> int:
        lane = self.lanes[seat]
        return self.grid.steps_between(field, lane.corner) if marked >> field & 1 else lane.to_go[field]

    def hurdles(self, own: int, taken: int) -> int:
        """The pieces that can be hopped over."""
        return taken if self._hops_own else taken ^ own

    def _can_move(self, seat: int, boards: tuple[int, ...]) -> bool:
        lane, taken = self.lanes[seat], sum(boards)
        if self.grid.shifted(boards[seat], lane.ways[0]) & ~taken:
            return True
        hurdles = self.hurdles(boards[seat], taken)
        return any(lane.reach(field, taken, hurdles) for field in bits(boards[seat]))

    def _next_seat(self, seat: int, boards: tuple[int, ...]) -> int:
        """This seat, or the first after it that can move."""
        if not self.course.no_move_loses:
            for later in range(seat, seat + self.seats):
                if self._can_move(later % self.seats, boards):
                    return later % self.seats
        return seat % self.seats

    def legal(self, state: Crowd) -> Sequence[Move]:
        """The pieces that can get farthest forward come first, and so does the farthest field of each."""
        lane, own, taken = self.lanes[state.seat], state.boards[state.seat], state.taken
        hurdles, ahead = self.hurdles(own, taken), lane.ahead
        reach = {
            source: sorted(bits(targets), key=lane.rank)
            for source in bits(own)
            if (targets := lane.reach(source, taken, hurdles))
        }
        sources = sorted(reach, key=lambda source: (ahead[source] - ahead[reach[source][0]], ahead[source]))
        return [Move(source, target) for source in sources for target in reach[source]]

    def apply(self, state: Crowd, move: Move) -> Crowd:
        seat, boards, marked, to_go, lows, lowered, moves, blocked = state
        both = 1 << move.source | 1 << move.target
        way = to_go[seat] - self._to_go(seat, move.source, marked)
        marked ^= both if marked & both else 0
        way += self._to_go(seat, move.target, marked)
        if way < lows[seat]:
            lows, lowered = _with(lows, seat, way), _with(lowered, seat, moves + 1)
        boards = _with(boards, seat, boards[seat] ^ both)
        following = self._next_seat(seat + 1, boards)
        to_go = _with(to_go, seat, way)
        return self._watched(Crowd(following, boards, marked, to_go, lows, lowered, moves + 1, blocked))

    def has_arrived(self, seat: int, own: int, taken: int, marked: int) -> bool:
        """Whether the seat wins at once."""
        return self._holds(seat, own, taken, marked) and not (self._waits and self.lanes[seat].target & ~own)

    def _holds(self, seat: int, own: int, taken: int, marked: int) -> bool:
        """Whether its target is filled, or blocked by rivals who stay at home."""
        lane = self.lanes[seat]
        if lane.target & ~taken:
            return False
        if self.course.marked and (own & ~marked) >> lane.corner & 1:
            return False
        if self.course.home_blocks_nobody:
            return 2 * (own & lane.target).bit_count() > lane.target.bit_count()
        return not lane.target & ~own

    def result(self, state: Crowd) -> Result | None:
        seats, taken = range(self.seats), state.taken
        if arrived := [
            seat for seat in seats if self.has_arrived(seat, state.boards[seat], taken, state.marked)
        ]:
            if self.seats == 1:
                return Result(Note("crossed-in", count=state.moves), (0,))
            shared = self.lanes[arrived[0]].target & ~state.boards[arrived[0]]
            return self.victory(
                Note("arrived-among-rivals" if shared else "arrived", seats=arrived), *arrived
            )
        for seat, since in state.blocked:
            if state.moves - since >= BLOCKED_ROUNDS * self.seats:
                return self.victory(Note("arrived-among-rivals", seats=[seat]), seat)
        if not self._can_move(state.seat, state.boards):
            if self.course.no_move_loses:
                return defeat(state.seat, "no-move")
            return self._by_way_to_go(state, "nobody-moves")
        if self.seats > 1 and state.moves - max(state.lowered) >= STALL_ROUNDS * self.seats:
            return self._by_way_to_go(state, "stalled")
        return None

    def _by_way_to_go(self, state: Crowd, code: str) -> Result:
        shortest = min(state.to_go)
        if shortest == max(state.to_go):
            return Result(Note(f"{code}-level", rounds=STALL_ROUNDS))
        winners = (seat for seat, way in enumerate(state.to_go) if way == shortest)
        return self.victory(Note(code, rounds=STALL_ROUNDS, count=shortest), *winners)

    def scores(self, state: Crowd) -> tuple[int, ...]:
        return (state.moves,) if self.seats == 1 else ()

    def write(self, move: Move) -> str:
        return f"{self.grid.names[move.source]}-{self.grid.names[move.target]}"

    def steps(self, state: Crowd, move: Move) -> Steps:
        return self.grid.names[move.source], self.grid.names[move.target]

    def read(self, state: Crowd, text: str) -> Move:
        """A chain of hops may also be given field by field, as in `c3-e5-g7`."""
        fields = fields_in(text)
        if len(fields) == 2 and text == "-".join(fields) and not self.off_the_board(fields):
            move, own = Move(*(self.grid.numbers[field] for field in fields)), state.boards[state.seat]
            targets = self.lanes[state.seat].reach(move.source, state.taken, self.hurdles(own, state.taken))
            if own >> move.source & 1 and targets >> move.target & 1:
                return move  # without listing all others
        if len(fields) <= 2 or not _PATH.fullmatch(text):
            return super().read(state, text)
        why = self.piece_obstacle(state, fields) or self._chain_obstacle(state, fields)
        if why:
            raise IllegalMove(why.code, **{"move": excerpt(text), **why.details})
        return Move(self.grid.numbers[fields[0]], self.grid.numbers[fields[-1]])

    def _chain_obstacle(self, state: Crowd, fields: Steps) -> Note | None:
        numbers, own = self.grid.numbers, state.boards[state.seat]
        taken, hurdles = state.taken ^ 1 << numbers[fields[0]], self.hurdles(own, state.taken)
        for here, there in pairwise(fields):
            if numbers[there] not in self.lanes[state.seat].hops(numbers[here], taken, hurdles):
                return Note("not-a-hop", move=f"{here}-{there}")
        return Note("chain-returns") if fields[0] == fields[-1] else None

    def obstacle(self, state: Crowd, steps: Steps) -> Note | None:
        if wrong := self.moving_obstacle(state, steps):
            return wrong
        source, target = self.grid.numbers[steps[0]], self.grid.numbers[steps[-1]]
        if self.choices(state, (steps[0], steps[-1])):
            return None
        if self.lanes[state.seat].reach(source, state.taken, state.taken) >> target & 1:
            return Note("hop-opponents-only")
        return Note(self.course.way)

    def pieces(self, state: Crowd) -> Mapping[str, Piece]:
        kind = "man" if self.course.dark_only else "peg"
        return {
            self.grid.names[field]: Piece(seat, "marked" if state.marked >> field & 1 else kind)
            for seat, board in enumerate(state.boards)
            for field in bits(board)
        }

    def path(self, state: Crowd, move: Move) -> Steps:
        hurdles = self.hurdles(state.boards[state.seat], state.taken)
        path = self.lanes[state.seat].path(move.source, move.target, state.taken, hurdles)
        return tuple(self.grid.names[field] for field in path)

    def hops_on(self, state: Crowd, steps: Steps) -> Steps:
        """Where a chain that has come along `steps` can still get to, farthest forward first."""
        lane, path = self.lanes[state.seat], [self.grid.numbers[field] for field in steps]
        hurdles = self.hurdles(state.boards[state.seat], state.taken)
        closed = state.taken | sum(1 << field for field in set(path))
        onward = lane.reach(path[-1], closed, hurdles) & ~lane.neighbours[path[-1]]
        return tuple(self.grid.names[field] for field in sorted(bits(onward), key=lane.rank))

    def is_halfway(self, state: Crowd, steps: Steps) -> bool:
        """Whether the last of these steps is a single hop, from which the chain could get farther forward."""
        if len(steps) < 2 or self.off_the_board(steps) or self._chain_obstacle(state, steps):
            return False
        ahead, numbers = self.lanes[state.seat].ahead, self.grid.numbers
        return any(ahead[numbers[field]] > ahead[numbers[steps[-1]]] for field in self.hops_on(state, steps))

    def task(self, state: Crowd, steps: Steps = ()) -> Note:
        if len(steps) > 1:
            return Note("hop-on-or-stop", field=steps[-1])
        if steps:
            return Note("pick-landing", count=len(self.choices(state, steps[:1])))
        return Note("pick-piece" if self.course.dark_only else "pick-peg")

    def events(self, before: Crowd, move: Move, after: Crowd) -> Sequence[Note]:
        stepped = self.grid.steps_between(move.source, move.target) == 1
        hops = len(self.path(before, move)) - 1
        events = [Note("moved" if stepped else "hopped", seat=before.seat, move=self.write(move), count=hops)]
        if self.result(after) is None:
            between = range(1, (after.seat - before.seat - 1) % self.seats + 1)
            events += [Note("cannot-move", seat=(before.seat + later) % self.seats) for later in between]
        return events

    def headline(self, state: Crowd) -> Sequence[Note]:
        left = STALL_ROUNDS - (state.moves - max(state.lowered)) // self.seats
        if self.seats == 1:
            progress = Note("moves-made", count=state.moves)
        elif state.blocked and not self.result(state):
            seat, since = min(state.blocked, key=lambda each: each[1])
            return [Note("blocked-in", seat=seat, count=BLOCKED_ROUNDS - (state.moves - since) // self.seats)]
        elif left <= STALL_ROUNDS // 3:
            progress = Note("stall-in", count=left)
        elif self._hops_own:
            progress = Note("round", number=state.moves // self.seats + 1)
        else:
            progress = Note("hops-over-opponents")
        return [Note(self.course.special), progress]

    def standing(self, state: Crowd, seat: int) -> Note:
        target = self.lanes[seat].target
        return Note("arrived-of", count=(state.boards[seat] & target).bit_count(), all=target.bit_count())


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
