"""Fang den Hut: hats catch hats by landing on them, and carry them home."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.game import Result, Steps
from rules.games.race.engine import Race, Stack, State
from rules.games.race.moves import GO, PASS, Move, field_of
from rules.games.race.plans import GOLD, RING, Path
from rules.notes import Note, SetupError
from rules.options import Options

QUIET_ROUNDS = 100


class Hunt(NamedTuple):
    prisoners: tuple[tuple[int, ...], ...] = ((), (), (), ())  # by the hideout's colour
    leaving: str = ""  # the hideout that a hat may leave on pips left over
    quiet: int = 0  # turns since a hat was caught or brought home


def hats_of(stack: Stack) -> tuple[int, ...]:
    """The colours in a stack as it is seen, from the top down."""
    return (GOLD if stack.golden else stack.colour, *stack.under)


class FangDenHut(Race[Hunt]):
    plan = RING
    piece = "hat"

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.returns = options["return"] == "on"
        self.attack = self.returns and options["victory"] == "attack"
        self._shared = options["teams"] == "shared"
        if options["golden_hat"] == "on" and not self.returns:
            raise SetupError("option-needs", option="golden_hat=on", other="return=on")

    def start(self) -> State[Hunt]:
        waiting = (Stack(self.plan.marked("+")[0], GOLD),) if self.options["golden_hat"] == "on" else ()
        return State(self.at_home(int(self.options["hats"])) + waiting, Hunt())

    def may_move(self, seat: int, colour: int) -> bool:
        return self.side.get(colour) == seat % 2 if self._shared else colour == self.colours[seat][0]

    def plays_on(self, state: State[Hunt], seat: int) -> bool:
        return any(self.may_move(seat, stack.colour) for stack in state.pieces)

    def legal(self, state: State[Hunt]) -> Sequence[Move]:
        moves: list[Move] = []
        for index, number, stack in self.movers(state) if state.pips else ():
            if state.own.leaving in ("", stack.field):
                moves += [Move(GO, path, index, number, turn) for path, turn in self._ways(state, stack)]
        return [*moves, PASS] if state.own.leaving else moves

    def _ways(self, state: State[Hunt], stack: Stack) -> Iterator[tuple[Path, str]]:
        for path in self._run(stack, (stack.field,), state.pips, bool(stack.under)):
            yield path, ""
        if stack.golden and not state.own.leaving:
            for out in range(1, state.pips):
                for path in self.plan.walks(stack.field, out):
                    laden = bool(stack.under or self.rivals_on(state.pieces, path[-1], stack.colour))
                    for back in self._run(stack, path[-1:], state.pips - out, laden):
                        if back[1] == path[-2]:
                            yield path + back[1:], path[-1]

    def _run(self, stack: Stack, start: Path, pips: int, laden: bool) -> Iterator[Path]:
        """The ways of exactly so many steps, and the way home if that is no longer."""
        if laden and self.returns:
            home, corner = self.plan.homes[stack.colour], self.plan.starts[stack.colour]
            for steps in range(pips):
                yield from ((*path, home) for path in self.plan.walks(start[0], steps) if path[-1] == corner)
        yield from self.plan.walks(start[0], pips)

    def prey(self, state: State[Hunt], move: Move) -> list[Stack]:
        if move.word != GO:
            return []
        stack = state.pieces[move.piece]
        return [
            rival
            for field in filter(None, (move.turn, move.path[-1]))
            if stack.golden or field not in self.plan.benches
            for rival in self.rivals_on(state.pieces, field, stack.colour)
        ]

    def play(self, state: State[Hunt], move: Move) -> State[Hunt]:
        if move == PASS:
            return self.pass_on(state._replace(own=state.own._replace(leaving="")))
        stack, prey = state.pieces[move.piece], self.prey(state, move)
        rest = tuple(s for index, s in enumerate(state.pieces) if index != move.piece and s not in prey)
        under = stack.under + tuple(hat for rival in prey for hat in hats_of(rival))
        stack = stack._replace(field=move.path[-1], under=under)
        if stack.field not in self.plan.homes:
            quiet = 0 if prey or state.own.leaving else state.own.quiet + 1
            return self.pass_on(
                state._replace(pieces=(*rest, stack), own=Hunt(state.own.prisoners, quiet=quiet))
            )
        state = self._unload(state._replace(pieces=rest), stack)
        left = state.pips - (len(move.path) - 1)
        if not left:
            return self.pass_on(state)
        return state._replace(pips=left, own=state.own._replace(leaving=stack.field))

    def _unload(self, state: State[Hunt], stack: Stack) -> State[Hunt]:
        """Rivals' hats stay as prisoners, the side's own go free, and the golden hat changes hands."""
        homes, side = self.plan.homes, self.side[stack.colour]
        freed = [Stack(homes[hat], hat) for hat in stack.under if self.side.get(hat) == side]
        won = [Stack(stack.field, stack.colour, golden=True)] if GOLD in stack.under else []
        pieces = [*state.pieces, stack._replace(under=()), *freed, *won]
        pieces.sort(key=lambda hat: hat.golden and hat.field in homes)  # numbered after the plain hats
        prisoners = list(state.own.prisoners)
        prisoners[stack.colour] += self.captives(stack)
        return state._replace(pieces=tuple(pieces), own=Hunt(tuple(prisoners)))

    def prisoners(self, state: State[Hunt], colour: int) -> tuple[int, ...]:
        return state.own.prisoners[colour]

    def captives(self, stack: Stack) -> tuple[int, ...]:
        """The rivals' hats that a stack carries."""
        return tuple(hat for hat in stack.under if hat != GOLD and self.side[hat] != self.side[stack.colour])

    def scores(self, state: State[Hunt]) -> tuple[int, ...]:
        return tuple(
            len(state.own.prisoners[colour])
            + sum(len(self.captives(stack)) for stack in state.pieces if stack.colour == colour)
            for (colour,) in self.colours
        )

    def free_hats(self, state: State[Hunt]) -> tuple[int, ...]:
        return tuple(sum(stack.colour == colour for stack in state.pieces) for (colour,) in self.colours)

    def result(self, state: State[Hunt]) -> Result | None:
        left = {self.side[stack.colour] for stack in state.pieces if stack.colour != GOLD}
        if len(left) > 1 and not self._stalled(state):
            return None
        counts = self.scores(state) if self.attack else self.free_hats(state)
        sums = {side: sum(counts[seat] for seat in side) for side in self.sides()}
        best = max(sums.values())
        winners = tuple(sorted(seat for side, count in sums.items() if count == best for seat in side))
        if len(left) == 1:
            return Result(Note("most-prisoners", count=best) if self.attack else Note("last-free"), winners)
        if len(winners) == self.seats:
            return Result(Note("quiet-level", rounds=QUIET_ROUNDS))
        return Result(Note("quiet-prisoners" if self.attack else "quiet-free", rounds=QUIET_ROUNDS), winners)

    def _stalled(self, state: State[Hunt]) -> bool:
        return state.own.quiet >= QUIET_ROUNDS and self._quiet_rounds(state) >= QUIET_ROUNDS

    def _quiet_rounds(self, state: State[Hunt]) -> int:
        return state.own.quiet // sum(self.plays_on(state, seat) for seat in range(self.seats))

    def hindrance(self, state: State[Hunt], piece: int, onward: Steps) -> Note | None:
        stack = state.pieces[piece]
        if state.own.leaving not in ("", stack.field):
            return Note("leave-hideout-only")
        if not onward:
            return Note("target-missing", field=stack.field)
        target = field_of(onward[-1])
        if len(onward) > 1 and (not stack.golden or state.own.leaving):
            return Note("no-turn-on-leftover" if stack.golden else "no-reversing")
        if target in self.plan.homes:
            if not self.returns:
                return Note("no-return")
            if target != self.plan.homes[stack.colour]:
                return Note("home-of-another")
            caught_at_turn = len(onward) > 1 and self.rivals_on(state.pieces, onward[0], stack.colour)
            return Note(
                "home-too-far" if stack.under or caught_at_turn else "home-needs-catch", face=state.pips
            )
        return Note("exact-count", count=state.pips, field=target)

    def task(self, state: State[Hunt], steps: Steps = ()) -> Note:
        if state.own.leaving:
            return Note("pips-left", count=state.pips)
        return Note("turn-back") if len(steps) > 1 else super().task(state, steps)

    def deeds(self, before: State[Hunt], move: Move, after: State[Hunt]) -> Iterator[Note]:
        stack, prey, seat = before.pieces[move.piece], self.prey(before, move), before.seat
        caught = [hat for rival in prey for hat in hats_of(rival)]
        if victims := sorted({self.owner[rival.colour] for rival in prey if rival.colour != GOLD}):
            yield Note("caught", seat=seat, seats=victims, count=len(caught))
        elif prey:
            yield Note("caught-gold", seat=seat)
        if move.path[-1] in self.plan.homes:
            count = len(after.own.prisoners[stack.colour]) - len(before.own.prisoners[stack.colour])
            if count:
                yield Note("brought-home", seat=seat, count=count)
            if GOLD in (*stack.under, *caught):
                yield Note("owns-gold", seat=self.owner[stack.colour])
            if freed := sum(self.side.get(hat) == self.side[stack.colour] for hat in (*stack.under, *caught)):
                yield Note("hats-freed", count=freed)
        elif not prey:
            yield from super().deeds(before, move, after)

    def why_skipped(self, state: State[Hunt], seat: int) -> Note:
        return Note("skipped-no-hat", seat=seat)

    def headline(self, state: State[Hunt]) -> Sequence[Note]:
        aim = Note("aim-prisoners" if self.attack else "aim-last-free")
        to_go = QUIET_ROUNDS - self._quiet_rounds(state)
        return [aim, Note("quiet-to-go", count=to_go)] if 0 < to_go <= QUIET_ROUNDS // 5 else [aim]

    def standing(self, state: State[Hunt], seat: int) -> Note:
        if self.attack:
            return Note("prisoners", count=self.scores(state)[seat])
        return Note("free-hats", count=self.free_hats(state)[seat])
