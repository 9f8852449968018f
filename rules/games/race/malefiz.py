"""Malefiz: the first piece to the top wins, and barricades are carried into the rivals' way."""

from collections.abc import Iterator, Sequence

from rules.game import Result, Steps
from rules.games.race.engine import BLOCK, ENTER, GO, Move, Race, Stack, State, field_of
from rules.games.race.plans import BLUE, GREEN, PYRAMID, RED, YELLOW, Path
from rules.notes import Note

PIECES = 5
GOAL = PYRAMID.marked("*")[0]
TO_GOAL = {**PYRAMID.distances(GOAL)}
TO_GOAL |= {home: TO_GOAL[start] + 1 for home, start in zip(PYRAMID.homes, PYRAMID.starts, strict=True)}
_BOTTOM_ROW, _LAST_ROW = 0, 12


def _row(field: str) -> int:
    return PYRAMID.places[field][1]


class Malefiz(Race):
    plan = PYRAMID

    def deal_colours(self) -> tuple[tuple[int, ...], ...]:
        order = (RED, BLUE) if self.seats == 2 else (RED, GREEN, YELLOW, BLUE)
        return tuple((colour,) for colour in order[: self.seats])

    def start(self) -> State:
        barricades = frozenset(self.plan.marked("#"))
        return State(self.at_home(PIECES), opening=(0,) * self.seats, barricades=barricades)

    def open_with(self, state: State, seat: int, face: int) -> State:
        return state._replace(seat=seat, pips=face, face=face, thrower=seat)

    def legal(self, state: State) -> Sequence[Move]:
        if state.lifted:
            return [Move(BLOCK, (field,)) for field in self._barricade_fields(state)]
        moves = self._walks(state) if state.pips else []
        if self.options["last_row_capture"] == "on":
            captures = [move for move in moves if _row(move.path[-1]) == _LAST_ROW and self.prey(state, move)]
            if captures:
                return [move for move in moves if move in captures or move.path[-1] == GOAL]
        return moves

    def _walks(self, state: State) -> list[Move]:
        """The foremost piece first, and its way forward first. Two ways to one field are one move."""
        moves: dict[tuple[str, str], Move] = {}
        for index, _, stack in self.movers(state):
            word = ENTER if stack.field in self.plan.homes else GO
            for path in self.plan.walks(stack.field, state.pips):
                if self._barred(state, stack, path) is None:
                    moves.setdefault((path[0], path[-1]), Move(word, path, index))
        return [moves[ends] for ends in sorted(moves, key=lambda ends: [(TO_GOAL[f], f) for f in ends])]

    def _barred(self, state: State, stack: Stack, path: Path) -> Note | None:
        for field in path[1:-1]:
            if field in state.barricades:
                return Note("barricade-in-way", field=field)
        return (
            Note("own-piece-there", field=path[-1]) if Stack(path[-1], stack.colour) in state.pieces else None
        )

    def _barricade_fields(self, state: State) -> list[str]:
        """Every free field, but those in front of rivals first."""
        taken = {GOAL, *state.barricades, *(stack.field for stack in state.pieces)}
        free = [field for field in self.plan.marks if field not in taken and _row(field) != _BOTTOM_ROW]
        rank = {field: place for place, field in enumerate(self.in_front_of_rivals(state))}
        return sorted(free, key=lambda field: (rank.get(field, len(rank)), TO_GOAL[field]))

    def in_front_of_rivals(self, state: State) -> list[str]:
        """The first field that can take a barricade on each rival's ways forward, the leader's first."""
        taken = state.barricades | {stack.field for stack in state.pieces}
        rivals = {stack.field for stack in state.pieces if not self.may_move(state.seat, stack.colour)}

        def ahead(field: str) -> Iterator[str]:
            for beside in self.plan.neighbours[field]:
                if TO_GOAL[beside] < TO_GOAL[field] and beside != GOAL:
                    yield from ahead(beside) if beside in taken or _row(beside) == _BOTTOM_ROW else (beside,)

        leaders = sorted(rivals, key=lambda field: (TO_GOAL[field], field))
        return list(dict.fromkeys(front for field in leaders for front in ahead(field)))

    def play(self, state: State, move: Move) -> State:
        target = move.path[-1]
        if move.word == BLOCK:
            return self.pass_on(state._replace(barricades=state.barricades | {target}, lifted=False))
        state = state._replace(pieces=self.send_home(state, move))
        if target in state.barricades:
            return state._replace(barricades=state.barricades - {target}, lifted=True)
        return self.pass_on(state)

    def result(self, state: State) -> Result | None:
        last = state.pieces[-1]
        return Result(Note("first-to-goal"), (self.owner[last.colour],)) if last.field == GOAL else None

    def readings(self, state: State, typed: str) -> list[Steps]:
        if not state.lifted:
            return [(BLOCK,)] if typed.startswith(BLOCK) else super().readings(state, typed)
        return super().readings(state, typed.removeprefix(BLOCK).removeprefix("@"))[:1]

    def obstacle(self, state: State, steps: Steps) -> Note | None:
        if not state.lifted:
            return Note("no-barricade-lifted") if steps[0] == BLOCK else super().obstacle(state, steps)
        field = steps[0]
        if len(steps) > 1:
            return Note("barricade-first")
        if field not in self.plan.places:
            return Note("no-such-field", field=field)
        if field == GOAL or _row(field) <= _BOTTOM_ROW:
            return Note("barricade-on-goal" if field == GOAL else "barricade-on-bottom-row")
        return Note("field-taken", field=field)

    def hindrance(self, state: State, piece: int, onward: Steps) -> Note | None:
        stack = state.pieces[piece]
        paths = self.plan.walks(stack.field, state.pips)
        if len(onward) > 1:
            return Note("no-reversing")
        if onward:
            target = field_of(onward[0])
            paths = tuple(path for path in paths if path[-1] == target)
            if not paths:
                return Note("goal-exact" if target == GOAL else "exact-count", count=state.pips, field=target)
        reasons = [self._barred(state, stack, path) for path in paths]
        if all(reasons):
            return reasons[0]
        if not any(move.piece == piece and move.path in paths for move in self.legal(state)):
            return Note("last-row-capture-due")
        return None if onward else Note("target-missing", field=stack.field)

    def task(self, state: State, steps: Steps = ()) -> Note:
        return Note("place-barricade") if state.lifted else super().task(state, steps)

    def deeds(self, before: State, move: Move, after: State) -> Iterator[Note]:
        if move.word == BLOCK or after.lifted:
            code = "barricade-lifted" if after.lifted else "barricade-put"
            yield Note(code, seat=before.seat, field=move.path[-1])
            return
        yield from super().deeds(before, move, after)
        for stack in self.prey(before, move):
            yield Note("sent-back", seat=self.owner[stack.colour])

    def standing(self, state: State, seat: int) -> Note:
        to_go = min(TO_GOAL[stack.field] for stack in state.pieces if self.may_move(seat, stack.colour))
        return Note("fields-to-go", count=to_go)

    def headline(self, state: State) -> Sequence[Note]:
        return [Note("aim-first-piece")]
