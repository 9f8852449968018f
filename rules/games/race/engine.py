"""What the race games share: one die, the opening throws, pieces in order of arrival, and move texts."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rules.chance import FACES, is_throw, read_faces
from rules.game import Game, Piece, Steps
from rules.games.race.plans import BLUE, GREEN, RED, YELLOW, Path, Plan
from rules.notes import IllegalMove, Note, SetupError, excerpt
from rules.options import Options

THROW, GO, ENTER, BLOCK = "throw", "go", "enter", "block"

_FIELD = r"([a-z][0-9]{1,2})"
_TYPED = re.compile(rf"{_FIELD}(?:/([0-9]))?(?:[-x]?{_FIELD})??(?:[-x]?{_FIELD}(\+?))?")
_TO_THROW, _OUT = 0, -1


class Stack(NamedTuple):
    """A free piece, with the colours that it carries, topmost first. A `golden` hat plays for `colour`."""

    field: str
    colour: int
    under: tuple[int, ...] = ()
    golden: bool = False


class State(NamedTuple):
    """`pieces` are in order of arrival. `pips` are to be moved now; while there are none, a throw is due."""

    pieces: tuple[Stack, ...]
    seat: int = 0
    pips: int = 0
    face: int = 0  # the die as it lies
    thrower: int = 0
    opening: tuple[int, ...] = ()  # each seat's opening throw, until it is known who starts
    tries: int = 0  # Hütchen-Pachisi: the tries left for a 6
    prisoners: tuple[tuple[int, ...], ...] = ((), (), (), ())  # Fang den Hut: by the hideout's colour
    leaving: str = ""  # Fang den Hut: the hideout that a hat may leave on pips left over
    quiet: int = 0  # Fang den Hut: turns since a hat was caught or brought home
    barricades: frozenset[str] = frozenset()
    lifted: bool = False  # Malefiz: a barricade is in the player's hand


class Move(NamedTuple):
    """`piece` is an index into the state's pieces, and `number` its number among those on its field."""

    word: str
    path: Path = ()
    piece: int = 0
    number: int = 1
    turn: str = ""  # where the golden hat reverses
    along: bool = False  # a partner's hat is taken along
    face: int = 0


PASS = Move("pass")


def field_of(step: str) -> str:
    """A step is a field, with `/2` for the second piece on it or `+` for taking a hat along."""
    return step.partition("/")[0].rstrip("+")


class Race(Game[State, Move]):
    has_chance = True
    has_dice = True
    plan: Plan
    piece: ClassVar[str] = "man"

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.teams = options.get("teams", "off") != "off"
        if self.teams and seats != 4:
            raise SetupError("option-players", option="teams", value=options["teams"], count=4)
        self.colours = self.deal_colours()
        self.owner = {colour: seat for seat, own in enumerate(self.colours) for colour in own}
        self.side = {colour: self.side_of(seat) for colour, seat in self.owner.items()}

    def deal_colours(self) -> tuple[tuple[int, ...], ...]:
        """Each seat's own colours."""
        order = (RED, GREEN) if self.seats == 2 else (RED, BLUE, GREEN, YELLOW)
        return tuple((colour,) for colour in order[: self.seats])

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.teams else seat

    def merits(self, state: State) -> Sequence[int]:
        """Partners share a place."""
        own = super().merits(state)
        shared = {seat: sum(own[each] for each in side) for side in self.sides() for seat in side}
        return [shared[seat] for seat in range(self.seats)]

    def sides(self) -> tuple[tuple[int, ...], ...]:
        return ((0, 2), (1, 3)) if self.teams else super().sides()

    def may_move(self, seat: int, colour: int) -> bool:
        """Whether the seat is entitled to move pieces of that colour."""
        return colour in self.colours[seat]

    def at_home(self, count: int) -> tuple[Stack, ...]:
        return tuple(Stack(self.plan.homes[colour], colour) for colour in self.owner for _ in range(count))

    def movers(self, state: State) -> Iterator[tuple[int, int, Stack]]:
        """The pieces that the seat is entitled to move, with index and number. Alike ones count once."""
        kinds: dict[str, list[object]] = {}
        for index, stack in enumerate(state.pieces):
            if self.may_move(state.seat, stack.colour):
                kind = (stack.colour, stack.golden, sorted(stack.under))
                known = kinds.setdefault(stack.field, [])
                if kind not in known:
                    known.append(kind)
                    yield index, len(known), stack

    def rivals_on(self, pieces: Iterable[Stack], field: str, colour: int) -> list[Stack]:
        side = self.side[colour]
        return [stack for stack in pieces if stack.field == field and self.side.get(stack.colour) != side]

    def prey(self, state: State, move: Move) -> list[Stack]:
        """The pieces that the move catches."""
        if move.word not in (GO, ENTER) or move.path[-1] in self.plan.benches:
            return []
        return self.rivals_on(state.pieces, move.path[-1], state.pieces[move.piece].colour)

    def send_home(self, state: State, move: Move) -> tuple[Stack, ...]:
        """The pieces after a move in a game where those that are landed on start again."""
        prey = self.prey(state, move)
        rest = [
            stack for index, stack in enumerate(state.pieces) if index != move.piece and stack not in prey
        ]
        beaten = (Stack(self.plan.homes[stack.colour], stack.colour) for stack in prey)
        return (*rest, *beaten, Stack(move.path[-1], state.pieces[move.piece].colour))

    # A turn

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The state after a decision."""

    def plays_on(self, state: State, seat: int) -> bool:
        """Whether the seat gets its turn, or is skipped."""
        return True

    def begin_turn(self, state: State, seat: int) -> State:
        return state._replace(seat=seat, pips=0)

    def pass_on(self, state: State) -> State:
        following = [(state.seat + step) % self.seats for step in range(1, self.seats + 1)]
        return self.begin_turn(state, next((s for s in following if self.plays_on(state, s)), state.seat))

    def cannot_move(self, state: State) -> State:
        """What follows a throw that allows no move."""
        return self.pass_on(state)

    def open_with(self, state: State, seat: int, face: int) -> State:
        """What follows the opening throws, which `seat` has won with `face`."""
        return self.begin_turn(state, seat)

    def apply(self, state: State, move: Move) -> State:
        if move.word != THROW:
            return self.play(state, move)
        state = state._replace(face=move.face, thrower=state.seat)
        if state.opening:
            return self._opening_throw(state)
        state = state._replace(pips=move.face)
        return state if self.legal(state) else self.cannot_move(state)

    def _opening_throw(self, state: State) -> State:
        thrown = [state.face if seat == state.seat else face for seat, face in enumerate(state.opening)]
        if _TO_THROW not in thrown:
            best = max(thrown)
            if thrown.count(best) == 1:
                return self.open_with(state._replace(opening=()), thrown.index(best), best)
            thrown = [_TO_THROW if face == best else _OUT for face in thrown]
        return state._replace(opening=tuple(thrown), seat=thrown.index(_TO_THROW))

    def dice_due(self, state: State) -> int:
        return 0 if state.pips else 1

    def outcomes(self, state: State) -> Sequence[tuple[Move, int]]:
        return [(Move(THROW, face=face), 1) for face in FACES]

    # Text

    def write(self, move: Move) -> str:
        if move.word == GO:
            return "-".join(self._steps(move))
        if move.word == ENTER:
            return "@" + move.path[-1]
        return str(move.face) if move.word == THROW else " ".join((move.word, *move.path))

    def read(self, state: State, text: str) -> Move:
        if not state.pips:
            if is_throw(text):
                return Move(THROW, face=read_faces(text, 1)[0])
            raise IllegalMove("dice-due", move=excerpt(text), count=1)
        if is_throw(text):
            raise IllegalMove("no-throw-due")
        moves = self.legal(state)
        if text == PASS.word:
            if PASS in moves:
                return PASS
            raise IllegalMove("must-move")
        readings = self.readings(state, text.replace(" ", ""))
        if not readings:
            raise IllegalMove("unreadable", move=excerpt(text))
        for move in moves:
            if self._steps(move) in readings:
                return move
        why = self.obstacle(state, readings[0]) or Note("not-allowed")
        raise IllegalMove(why.code, **{"move": excerpt(text), **why.details})

    def readings(self, state: State, typed: str) -> list[Steps]:
        """The steps that a typed move may mean, the likeliest first. The `@` may be left out."""
        found = _TYPED.fullmatch(typed.removeprefix("@"))
        if found is None:
            return []
        source, number, turn, target, along = found.groups("")
        first = source if number in ("", "1") else f"{source}/{number}"
        if target:
            return [] if typed[0] == "@" else [tuple(filter(None, (first, turn, target + along)))]
        entering = (self.home_for(state, source), source)
        return [entering] if typed[0] == "@" else [(first,), entering]

    def home_for(self, state: State, target: str) -> str:
        """The home from which a piece would be brought in to that field."""
        colours = [colour for colour in self.owner if self.may_move(state.seat, colour)]
        starting = [colour for colour in colours if self.plan.starts[colour] == target]
        return self.plan.homes[(starting or self.colours[state.seat])[0]]

    def obstacle(self, state: State, steps: Steps) -> Note | None:
        if not state.pips:
            return Note("throw-first")
        for field in map(field_of, steps):
            if field not in self.plan.places:
                return Note("no-such-field", field=field)
        source = field_of(steps[0])
        for index, number, stack in self.movers(state):
            if self._steps(Move(GO, (stack.field, ""), number=number))[0] == steps[0]:
                return self.hindrance(state, index, steps[1:])
        if source != steps[0]:
            return Note("no-such-stack", field=source)
        if source in self.plan.homes:
            own = self.may_move(state.seat, self.plan.homes.index(source))
            return Note("home-empty" if own else "home-of-another")
        occupied = any(stack.field == source for stack in state.pieces)
        return Note("not-your-piece" if occupied else "no-piece-there", field=source)

    @abstractmethod
    def hindrance(self, state: State, piece: int, onward: Steps) -> Note | None:
        """The rule that keeps a piece of the player's from going `onward`, or from moving at all."""

    # What a table shows

    @staticmethod
    def _steps(move: Move) -> Steps:
        if move.word not in (GO, ENTER):
            return move.path
        source = move.path[0] + (f"/{move.number}" if move.number > 1 else "")
        target = move.path[-1] + "+" if move.along else move.path[-1]
        return (source, move.turn, target) if move.turn else (source, target)

    def steps(self, state: State, move: Move) -> Steps:
        return self._steps(move)

    def path(self, state: State, move: Move) -> Steps:
        return move.path

    def taken(self, state: State, move: Move) -> Steps:
        return tuple(dict.fromkeys(stack.field for stack in self.prey(state, move)))

    def pieces(self, state: State) -> Mapping[str, Piece]:
        """The piece that came last to each field. The state's own `pieces` tell the rest."""
        return {
            stack.field: Piece(self.owner[stack.colour], self.piece)
            for stack in state.pieces
            if stack.colour in self.owner
        }

    def midway(self, state: State, steps: Steps) -> Mapping[str, Piece]:
        return self.pieces(state)

    def task(self, state: State, steps: Steps = ()) -> Note:
        if not state.pips:
            return Note("throw-to-start" if state.opening else "throw")
        moves = [move for move in self.legal(state) if move != PASS]
        if len(moves) == 1:
            return Note("only-move", face=state.pips, move=self.write(moves[0]))
        return Note("choose-landing" if steps else "choose-piece", face=state.pips)

    def events(self, before: State, move: Move, after: State) -> Sequence[Note]:
        seat = before.seat
        if move.word == THROW and before.opening:
            return [Note("threw-face", seat=seat, face=move.face), *self._opening_events(before, after)]
        if move.word == THROW:
            events = [Note("threw-face" if after.pips else "threw-no-move", seat=seat, face=move.face)]
        elif move == PASS:
            events = [Note("passed", seat=seat)]
        else:
            events = list(self.deeds(before, move, after))
        if after.pips or self.result(after):
            return events
        between = range(seat + 1, seat + ((after.seat - seat) % self.seats or self.seats))
        again = after.seat == seat and (after.face == 6 or after.tries > 0)
        skipped = [] if again else [self.why_skipped(after, other % self.seats) for other in between]
        return events + [note for note in skipped if note]

    def _opening_events(self, before: State, after: State) -> list[Note]:
        if not after.opening:
            return [Note("starts", seat=after.seat)]
        if before.opening.count(_TO_THROW) == 1:
            return [Note("tied", seats=[s for s, face in enumerate(after.opening) if face == _TO_THROW])]
        return []

    def why_skipped(self, state: State, seat: int) -> Note | None:
        return None

    def deeds(self, before: State, move: Move, after: State) -> Iterator[Note]:
        """What a piece's move did."""
        if move.word == ENTER:
            yield Note("came-in", seat=before.seat, field=move.path[-1])
        else:
            yield Note("moved", seat=before.seat, move=self.write(move))
