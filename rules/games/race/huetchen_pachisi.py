"""Hütchen-Pachisi: the Pachisi course, on which hats catch hats and carry them along."""

from collections.abc import Iterator

from rules.chance import FACES
from rules.game import Steps
from rules.games.race.engine import Stack, State
from rules.games.race.moves import GO, Move
from rules.games.race.pachisi import PIECES, Lap
from rules.games.race.plans import CROSS
from rules.notes import Note

TRIES = 3


class HuetchenPachisi(Lap[int]):
    """Its `own` part of the state counts the tries that are left for a 6."""

    plan = CROSS
    piece = "hat"

    def start(self) -> State[int]:
        return State(self.at_home(PIECES), 0, opening=(0,) * self.seats)

    def may_move(self, seat: int, colour: int) -> bool:
        return self.side.get(colour) == self.side_of(seat)  # a colour that nobody plays has no side

    def plays_on(self, state: State[int], seat: int) -> bool:
        own = [stack for stack in state.pieces if self.may_move(seat, stack.colour)]
        if any(self.progress(stack) < self.plan.lap - 1 for stack in own):
            return True
        throws = [state._replace(pips=face) for face in FACES]
        return any(not isinstance(self.course(throw, stack), Note) for stack in own for throw in throws)

    def begin_turn(self, state: State[int], seat: int) -> State[int]:
        steps = [self.progress(stack) for stack in state.pieces if self.may_move(seat, stack.colour)]
        waiting = -1 in steps and not any(0 <= step < self.plan.lap for step in steps)
        return state._replace(seat=seat, pips=0, own=TRIES if waiting else 0)

    def cannot_move(self, state: State[int]) -> State[int]:
        return state._replace(pips=0, own=state.own - 1) if state.own > 1 else self.end_move(state)

    def end_move(self, state: State[int]) -> State[int]:
        return super().end_move(state._replace(own=0))

    def throws_again(self, state: State[int]) -> bool:
        return super().throws_again(state) or state.own > 0

    def runs(self, state: State[int]) -> list[Move]:
        moves = []
        for move in super().runs(state):
            moves.append(move)
            if self.teams and self.companion(state, move) is not None:
                moves.append(move._replace(along=True))
        return moves

    def companion(self, state: State[int], move: Move) -> int | None:
        """The partner's hat that the move may take along."""
        stack = state.pieces[move.piece]
        if move.word != GO or stack.colour not in self.colours[state.seat]:
            return None
        for index, other in enumerate(state.pieces):
            partners = other.colour != stack.colour and self.may_move(state.seat, other.colour)
            if partners and other.field == stack.field:
                return index if self.course(state, other) == move.path else None
        return None

    def moved(self, state: State[int], move: Move) -> tuple[Stack, ...]:
        prey, target = self.prey(state, move), move.path[-1]
        companion = self.companion(state, move) if move.along else None
        movers = [move.piece] if companion is None else [move.piece, companion]
        pieces = [s for index, s in enumerate(state.pieces) if index not in movers and s not in prey]
        caught = tuple(hat for rival in prey for hat in (rival.colour, *rival.under))
        for index in movers:
            stack = state.pieces[index]._replace(field=target)
            load = stack.under + (caught if index == move.piece else ())
            at_tip = self.progress(stack) >= self.plan.lap - 1
            freed = [hat for hat in load if at_tip or self.side[hat] == self.side[stack.colour]]
            pieces += [Stack(self.plan.homes[hat], hat) for hat in freed]
            pieces.append(stack._replace(under=tuple(hat for hat in load if hat not in freed)))
        return tuple(pieces)

    def task(self, state: State[int], steps: Steps = ()) -> Note:
        if not state.pips and state.own:
            return Note("try-for-six", number=TRIES + 1 - state.own, of=TRIES)
        return super().task(state, steps)

    def deeds(self, before: State[int], move: Move, after: State[int]) -> Iterator[Note]:
        if prey := self.prey(before, move):
            victims = sorted({self.owner[rival.colour] for rival in prey})
            count = sum(1 + len(rival.under) for rival in prey)
            yield Note("caught", seat=before.seat, seats=victims, count=count)
        else:
            yield from super().deeds(before, move, after)
        if freed := len(after.pieces) - len(before.pieces) + len(prey):
            yield Note("hats-freed", count=freed)

    def why_skipped(self, state: State[int], seat: int) -> Note:
        return Note("skipped-no-throw", seat=seat)
