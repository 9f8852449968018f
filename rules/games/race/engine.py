"""What the race games share: one die, the opening throws, the turn, and pieces in order of arrival."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.chance import FACES, is_throw, read_faces
from rules.game import Game, Piece, Steps
from rules.games.race import moves
from rules.games.race.moves import ENTER, GO, PASS, THROW, Move, field_of
from rules.games.race.plans import BLUE, GREEN, RED, YELLOW, Plan
from rules.notes import IllegalMove, Note, SetupError, excerpt
from rules.options import Options

Own = TypeVar("Own")

_TO_THROW, _OUT = 0, -1


class Stack(NamedTuple):
    """A free piece, with the colours that it carries, topmost first. A `golden` hat plays for `colour`."""

    field: str
    colour: int
    under: tuple[int, ...] = ()
    golden: bool = False


class State(NamedTuple, Generic[Own]):
    """`pieces` are in order of arrival, and `own` is what only this game knows."""

    pieces: tuple[Stack, ...]
    own: Own
    seat: int = 0
    pips: int = 0  # to be moved now; while there are none, a throw is due
    face: int = 0  # the die as it lies
    thrower: int = 0
    opening: tuple[int, ...] = ()  # each seat's opening throw, until it is known who starts


class Race(Game[State[Own], Move]):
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

    def merits(self, state: State[Own]) -> Sequence[int]:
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

    def movers(self, state: State[Own]) -> Iterator[tuple[int, int, Stack]]:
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

    def prey(self, state: State[Own], move: Move) -> list[Stack]:
        """The pieces that the move catches."""
        if move.word not in (GO, ENTER) or move.path[-1] in self.plan.benches:
            return []
        return self.rivals_on(state.pieces, move.path[-1], state.pieces[move.piece].colour)

    def send_home(self, state: State[Own], move: Move) -> tuple[Stack, ...]:
        """The pieces after a move in a game where those that are landed on start again."""
        prey = self.prey(state, move)
        rest = [
            stack for index, stack in enumerate(state.pieces) if index != move.piece and stack not in prey
        ]
        beaten = (Stack(self.plan.homes[stack.colour], stack.colour) for stack in prey)
        return (*rest, *beaten, Stack(move.path[-1], state.pieces[move.piece].colour))

    # A turn

    @abstractmethod
    def play(self, state: State[Own], move: Move) -> State[Own]:
        """The state after a decision."""

    def plays_on(self, state: State[Own], seat: int) -> bool:
        """Whether the seat gets its turn, or is skipped."""
        return True

    def begin_turn(self, state: State[Own], seat: int) -> State[Own]:
        return state._replace(seat=seat, pips=0)

    def pass_on(self, state: State[Own]) -> State[Own]:
        following = [(state.seat + step) % self.seats for step in range(1, self.seats + 1)]
        return self.begin_turn(state, next((s for s in following if self.plays_on(state, s)), state.seat))

    def cannot_move(self, state: State[Own]) -> State[Own]:
        """What follows a throw that allows no move."""
        return self.pass_on(state)

    def open_with(self, state: State[Own], seat: int, face: int) -> State[Own]:
        """What follows the opening throws, which `seat` has won with `face`."""
        return self.begin_turn(state, seat)

    def apply(self, state: State[Own], move: Move) -> State[Own]:
        if move.word != THROW:
            return self.play(state, move)
        state = state._replace(face=move.face, thrower=state.seat)
        if state.opening:
            return self._opening_throw(state)
        state = state._replace(pips=move.face)
        return state if self.legal(state) else self.cannot_move(state)

    def _opening_throw(self, state: State[Own]) -> State[Own]:
        thrown = [state.face if seat == state.seat else face for seat, face in enumerate(state.opening)]
        if _TO_THROW not in thrown:
            best = max(thrown)
            if thrown.count(best) == 1:
                return self.open_with(state._replace(opening=()), thrown.index(best), best)
            thrown = [_TO_THROW if face == best else _OUT for face in thrown]
        return state._replace(opening=tuple(thrown), seat=thrown.index(_TO_THROW))

    def dice_due(self, state: State[Own]) -> int:
        return 0 if state.pips else 1

    def outcomes(self, state: State[Own]) -> Sequence[tuple[Move, int]]:
        return [(Move(THROW, face=face), 1) for face in FACES]

    # Text

    def write(self, move: Move) -> str:
        return moves.text_of(move)

    def read(self, state: State[Own], text: str) -> Move:
        if not state.pips:
            if is_throw(text):
                return Move(THROW, face=read_faces(text, 1)[0])
            raise IllegalMove("dice-due", move=excerpt(text), count=1)
        if is_throw(text):
            raise IllegalMove("no-throw-due")
        legal = self.legal(state)
        if text == PASS.word:
            if PASS in legal:
                return PASS
            raise IllegalMove("must-move")
        readings = self.readings(state, text.replace(" ", ""))
        if not readings:
            raise IllegalMove("unreadable", move=excerpt(text))
        for move in legal:
            if moves.steps_of(move) in readings:
                return move
        why = self.obstacle(state, readings[0]) or Note("not-allowed")
        raise IllegalMove(why.code, **{"move": excerpt(text), **why.details})

    def readings(self, state: State[Own], typed: str) -> list[Steps]:
        return moves.readings_of(typed, lambda target: self.home_for(state, target))

    def home_for(self, state: State[Own], target: str) -> str:
        """The home from which a piece would be brought in to that field."""
        colours = [colour for colour in self.owner if self.may_move(state.seat, colour)]
        starting = [colour for colour in colours if self.plan.starts[colour] == target]
        return self.plan.homes[(starting or self.colours[state.seat])[0]]

    def obstacle(self, state: State[Own], steps: Steps) -> Note | None:
        if not state.pips:
            return Note("throw-first")
        for field in map(field_of, steps):
            if field not in self.plan.places:
                return Note("no-such-field", field=field)
        source = field_of(steps[0])
        for index, number, stack in self.movers(state):
            if moves.step_for(stack.field, number) == steps[0]:
                return self.hindrance(state, index, steps[1:])
        if source != steps[0]:
            return Note("no-such-stack", field=source)
        if source in self.plan.homes:
            own = self.may_move(state.seat, self.plan.homes.index(source))
            return Note("home-empty" if own else "home-of-another")
        occupied = any(stack.field == source for stack in state.pieces)
        return Note("not-your-piece" if occupied else "no-piece-there", field=source)

    @abstractmethod
    def hindrance(self, state: State[Own], piece: int, onward: Steps) -> Note | None:
        """The rule that keeps a piece of the player's from going `onward`, or from moving at all."""

    # What a table shows

    def steps(self, state: State[Own], move: Move) -> Steps:
        return moves.steps_of(move)

    def path(self, state: State[Own], move: Move) -> Steps:
        return move.path

    def taken(self, state: State[Own], move: Move) -> Steps:
        return tuple(dict.fromkeys(stack.field for stack in self.prey(state, move)))

    def pieces(self, state: State[Own]) -> Mapping[str, Piece]:
        """The piece that came last to each field. The state's own `pieces` tell the rest."""
        return {
            stack.field: Piece(self.owner[stack.colour], self.piece)
            for stack in state.pieces
            if stack.colour in self.owner
        }

    def barricades(self, state: State[Own]) -> Collection[str]:
        return ()

    def prisoners(self, state: State[Own], colour: int) -> tuple[int, ...]:
        """The colours of the pieces that are held in a home."""
        return ()

    def task(self, state: State[Own], steps: Steps = ()) -> Note:
        if not state.pips:
            return Note("throw-to-start" if state.opening else "throw")
        legal = [move for move in self.legal(state) if move != PASS]
        if len(legal) == 1:
            return Note("only-move", face=state.pips, move=self.write(legal[0]))
        return Note("choose-landing" if steps else "choose-piece", face=state.pips)

    def events(self, before: State[Own], move: Move, after: State[Own]) -> Sequence[Note]:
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
        again = after.seat == seat and self.throws_again(after)
        skipped = [] if again else [self.why_skipped(after, other % self.seats) for other in between]
        return events + [note for note in skipped if note]

    def _opening_events(self, before: State[Own], after: State[Own]) -> list[Note]:
        if not after.opening:
            return [Note("starts", seat=after.seat)]
        if before.opening.count(_TO_THROW) == 1:
            return [Note("tied", seats=[s for s, face in enumerate(after.opening) if face == _TO_THROW])]
        return []

    def throws_again(self, state: State[Own]) -> bool:
        """Whether a seat that is still to throw has earned that, rather than the others being skipped."""
        return state.face == 6

    def why_skipped(self, state: State[Own], seat: int) -> Note | None:
        return None

    def deeds(self, before: State[Own], move: Move, after: State[Own]) -> Iterator[Note]:
        """What a piece's move did."""
        yield Note("moved", seat=before.seat, way=self.way(before, move))
        for stack in self.prey(before, move):
            yield Note("sent-back", seat=self.owner[stack.colour])

    def way(self, state: State[Own], move: Move) -> Note:
        """Where a piece goes, in words that need no names of fields."""
        source, target = move.path[0], move.path[-1]
        if target in self.plan.homes:
            return Note("way-home")
        if target in self.plan.goal_fields and source not in self.plan.goal_fields:
            return Note("way-goal")
        if source in self.plan.homes:
            return Note("way-out")
        return Note("way-bench" if target in self.plan.benches else "way", count=len(move.path) - 1)

    def told(self, state: State[Own], move: Move) -> list[Note]:
        """A decision in a few words: the way, and what is done there."""
        if move.word not in (GO, ENTER):
            return [Note(f"does-{move.word}")]
        told, prey = [self.way(state, move)], self.prey(state, move)
        if victims := sorted({self.owner[rival.colour] for rival in prey if rival.colour in self.owner}):
            told.append(Note("does-catch", seats=victims, count=sum(1 + len(rival.under) for rival in prey)))
        elif prey:
            told.append(Note("does-catch-gold"))
        if move.path[-1] in self.barricades(state):
            told.append(Note("does-lift"))
        return [*told, Note("does-take-along")] if move.along else told

    def spoken(self, move: Move) -> Note | None:
        return Note("race-move", move=self.write(move)) if move.path else None


AnyRace = Race[Any]
AnyState = State[Any]
