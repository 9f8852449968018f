"""Malefiz: the first piece to the top wins, and barricades are carried into the rivals' way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.game import Result, Steps
from rules.games.race.engine import Race, Stack, State
from rules.games.race.moves import BLOCK, ENTER, GO, Move, field_of
from rules.games.race.plans import BLUE, GREEN, PYRAMID, RED, YELLOW, Path
from rules.notes import Note

PIECES = 5
GOAL = PYRAMID.marked("*")[0]
TO_GOAL = {**PYRAMID.distances(GOAL)}
TO_GOAL |= {home: TO_GOAL[start] + 1 for home, start in zip(PYRAMID.homes, PYRAMID.starts, strict=True)}
_BOTTOM_ROW, _LAST_ROW = 0, 12


class Barricades(NamedTuple):
    standing: frozenset[str]
    lifted: bool = False  # one is in the player's hand


def _row(field: str) -> int:
    return PYRAMID.places[field][1]


class Malefiz(Race[Barricades]):
    plan = PYRAMID

    def deal_colours(self) -> tuple[tuple[int, ...], ...]:
        order = (RED, BLUE) if self.seats == 2 else (RED, GREEN, YELLOW, BLUE)
        return tuple((colour,) for colour in order[: self.seats])

    def start(self) -> State[Barricades]:
        barricades = Barricades(frozenset(self.plan.marked("#")))
        return State(self.at_home(PIECES), barricades, opening=(0,) * self.seats)

    def barricades(self, state: State[Barricades]) -> frozenset[str]:
        return state.own.standing

    def open_with(self, state: State[Barricades], seat: int, face: int) -> State[Barricades]:
        return state._replace(seat=seat, pips=face, face=face, thrower=seat)

    def legal(self, state: State[Barricades]) -> Sequence[Move]:
        if state.own.lifted:
            return [Move(BLOCK, (field,)) for field in self._barricade_fields(state)]
        moves = self._walks(state) if state.pips else []
        if self.options["last_row_capture"] == "on":
            captures = [move for move in moves if _row(move.path[-1]) == _LAST_ROW and self.prey(state, move)]
            if captures:
                return [move for move in moves if move in captures or move.path[-1] == GOAL]
        return moves

    def _walks(self, state: State[Barricades]) -> list[Move]:
        """The foremost piece first, and its way forward first. Two ways to one field are one move."""
        moves: dict[tuple[str, str], Move] = {}
        for index, _, stack in self.movers(state):
            word = ENTER if stack.field in self.plan.homes else GO
            for path in self.plan.walks(stack.field, state.pips):
                if self._barred(state, stack, path) is None:
                    moves.setdefault((path[0], path[-1]), Move(word, path, index))
        return [moves[ends] for ends in sorted(moves, key=lambda ends: [(TO_GOAL[f], f) for f in ends])]

    def _barred(self, state: State[Barricades], stack: Stack, path: Path) -> Note | None:
        for field in path[1:-1]:
            if field in state.own.standing:
                return Note("barricade-in-way", field=field)
        return (
            Note("own-piece-there", field=path[-1]) if Stack(path[-1], stack.colour) in state.pieces else None
        )

    def _barricade_fields(self, state: State[Barricades]) -> list[str]:
        """Every free field, but those in front of rivals first."""
        taken = {GOAL, *state.own.standing, *(stack.field for stack in state.pieces)}
        free = [field for field in self.plan.marks if field not in taken and _row(field) != _BOTTOM_ROW]
        rank = {field: place for place, field in enumerate(self.in_front_of_rivals(state))}
        return sorted(free, key=lambda field: (rank.get(field, len(rank)), TO_GOAL[field]))

    def in_front_of_rivals(self, state: State[Barricades]) -> list[str]:
        """The first field that can take a barricade on each rival's ways forward, the leader's first."""
        taken = state.own.standing | {stack.field for stack in state.pieces}
        rivals = {stack.field for stack in state.pieces if not self.may_move(state.seat, stack.colour)}

        def ahead(field: str) -> Iterator[str]:
            for beside in self.plan.neighbours[field]:
                if TO_GOAL[beside] < TO_GOAL[field] and beside != GOAL:
                    yield from ahead(beside) if beside in taken or _row(beside) == _BOTTOM_ROW else (beside,)

        leaders = sorted(rivals, key=lambda field: (TO_GOAL[field], field))
        return list(dict.fromkeys(front for field in leaders for front in ahead(field)))

    def play(self, state: State[Barricades], move: Move) -> State[Barricades]:
        target = move.path[-1]
        if move.word == BLOCK:
            return self.pass_on(state._replace(own=Barricades(state.own.standing | {target})))
        state = state._replace(pieces=self.send_home(state, move))
        if target in state.own.standing:
            return state._replace(own=Barricades(state.own.standing - {target}, lifted=True))
        return self.pass_on(state)

    def result(self, state: State[Barricades]) -> Result | None:
        last = state.pieces[-1]
        return Result(Note("first-to-goal"), (self.owner[last.colour],)) if last.field == GOAL else None

    def readings(self, state: State[Barricades], typed: str) -> list[Steps]:
        if not state.own.lifted:
            return [(BLOCK,)] if typed.startswith(BLOCK) else super().readings(state, typed)
        return super().readings(state, typed.removeprefix(BLOCK).removeprefix("@"))[:1]

    def obstacle(self, state: State[Barricades], steps: Steps) -> Note | None:
        if not state.own.lifted:
            return Note("no-barricade-lifted") if steps[0] == BLOCK else super().obstacle(state, steps)
        field = steps[0]
        if len(steps) > 1:
            return Note("barricade-first")
        if field not in self.plan.places:
            return Note("no-such-field", field=field)
        if field == GOAL or _row(field) <= _BOTTOM_ROW:
            return Note("barricade-on-goal" if field == GOAL else "barricade-on-bottom-row")
        return Note("field-taken", field=field)

    def hindrance(self, state: State[Barricades], piece: int, onward: Steps) -> Note | None:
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

    def task(self, state: State[Barricades], steps: Steps = ()) -> Note:
        return Note("place-barricade") if state.own.lifted else super().task(state, steps)

    def deeds(self, before: State[Barricades], move: Move, after: State[Barricades]) -> Iterator[Note]:
        if move.word == BLOCK or after.own.lifted:
            yield Note("barricade-lifted" if after.own.lifted else "barricade-put", seat=before.seat)
        else:
            yield from super().deeds(before, move, after)

    def standing(self, state: State[Barricades], seat: int) -> Note:
        to_go = min(TO_GOAL[stack.field] for stack in state.pieces if self.may_move(seat, stack.colour))
        return Note("fields-to-go", count=to_go)

    def headline(self, state: State[Barricades]) -> Sequence[Note]:
        return [Note("aim-first-piece")]
