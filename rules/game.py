"""The contract that every game keeps.

A `Game` is one game with its options and number of seats fixed. It holds nothing that changes: its
methods are pure functions over a state. States and moves are immutable and hashable, so undo is a
list of states, and a search needs no copies. Text exists only in `read` and `write`.

Five methods are required. The rest have defaults, and serve chance, the cursor and the table's words.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.company import Change
from rules.fields import fields_in
from rules.notes import IllegalMove, Note, SetupError, excerpt
from rules.options import ENDINGS, Options
from rules.sheet import Cell, Place, SheetForm, Total

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move", bound=Hashable)

Steps = tuple[str, ...]


class Result(NamedTuple):
    """How a game ended. A draw has no winners, and only some games name losers."""

    reason: Note
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()


def defeat(seat: int, code: str) -> Result:
    """The end of a game for two that `seat` has lost."""
    return Result(Note(code, seat=seat), winners=(1 - seat,), losers=(seat,))


class Piece(NamedTuple):
    seat: int
    kind: str = "man"


class Game(ABC, Generic[State, Move]):
    has_chance: ClassVar[bool] = False
    has_dice: ClassVar[bool] = False  # so it can be played with real ones
    has_sheet: ClassVar[bool] = False  # it is scored on a sheet, whose entries can be corrected
    has_company: ClassVar[bool] = False  # players may leave
    each_alone: ClassVar[bool] = False  # nobody's turn bears on another's, so players may skip and join
    has_computer: ClassVar[bool] = True
    formats: ClassVar[tuple[str, ...]] = ()  # those of other programs in which it can be written
    has_secrets: ClassVar[bool] = False  # see `state_seen_by`
    hides_past: ClassVar[bool] = False  # its secret is every earlier move, from everybody, as in Memory
    single_kinds: ClassVar[tuple[str, ...]] = ()  # of its `piece_kinds`, those of which there is only one
    names_seats: ClassVar[bool] = False  # its short entries hold seats, which people know by name
    has_only_loser: ClassVar[bool] = False  # all others win, and have not played for first place
    has_numbers = False  # its books call the fields by numbers, so `22-17` is a move
    lowest_wins = False  # the direction of its scores

    def __init__(self, seats: int, options: Options) -> None:
        """`seats` counts those who begin."""
        self.seats = seats
        self.options = options
        self.has_rulings = options.get(ENDINGS.name, ENDINGS.default) == ENDINGS.default

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def legal(self, state: State) -> Sequence[Move]:
        """The moves to decide between: at least one, or none while chance is due. Not asked at the end."""

    @abstractmethod
    def apply(self, state: State, move: Move) -> State:
        """The state after a move that came from `legal`, `outcomes` or `read`. It checks nothing."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """None while the game goes on."""

    @abstractmethod
    def write(self, move: Move) -> str:
        """The move as a record holds it. These texts are public, and never change."""

    def turn(self, state: State) -> int:
        """The seat to act or throw: the state's `seat`, unless a game knows better."""
        seat: int = state.seat  # type: ignore[attr-defined]
        return seat

    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win or lose together."""
        return tuple((seat,) for seat in range(self.seats))

    def scores(self, state: State) -> tuple[int, ...]:
        """One number a seat, or none in a game without scores."""
        return ()

    def merits(self, state: State) -> Sequence[int]:
        """What orders the seats that the result does not name, the more the better."""
        scores = self.scores(state) or (0,) * self.seats
        return [-score for score in scores] if self.lowest_wins else scores

    def feats(self, state: State) -> Mapping[str, Sequence[int]]:
        """The game's own records for a season, each with one number a seat.

        A season keeps the highest of those whose name begins with `best-`, and adds up the others.
        """
        return {}

    def set_up(self, position: str) -> State:
        """The state that a position describes. Raises SetupError."""
        raise SetupError("no-positions")

    def out_of_turn(self, state: State) -> bool:
        """Whether the pieces in hand cannot be those of two sides that place them in turn."""
        return False

    def piece_kinds(self) -> Sequence[Piece]:
        """What a position can be set up from; nothing in a game without positions."""
        return ()

    # Text

    def read(self, state: State, text: str) -> Move:
        """The move that `text` (lower case, single spaces) means now. Raises IllegalMove.

        By default a legal move as `write` spells it, with or without its spaces, `@`, `-` and `x`.
        """
        typed = text.replace(" ", "")
        written = {self.write(move).replace(" ", ""): move for move in self.legal(state)}
        for spelling in (typed, "@" + typed):
            if spelling in written:
                return written[spelling]
        for spelling, move in written.items():
            if re.sub("[-@x]", "", spelling) == typed:
                return move
        fields = fields_in(text)
        why = self.obstacle(state, fields) if fields else None
        if why is None:
            why = Note("not-allowed" if fields else "unreadable")
        raise IllegalMove(why.code, **{"move": excerpt(text), **why.details})

    def spelled(self, state: State, text: str, *, by_sheet: bool) -> str:
        """The move that a typed short form means now. `by_sheet`: whole turns are given by their results."""
        return text

    def obstacle(self, state: State, steps: Steps) -> Note | None:
        """Which rule stands in the way of a move that starts with these fields, typed or picked."""
        return None

    def is_aside(self, move: Move) -> bool:
        """Whether the move belongs to nobody's turn, as `spoke` does. Asides are never listed."""
        return False

    def is_whole_round(self, move: Move) -> bool:
        """Whether the move names its own players, so that it means the same whoever's turn it is."""
        return False

    def asides(self, state: State) -> Mapping[int, Move]:
        """What may be recorded now, out of turn, by the seat that it is about."""
        return {}

    def closings(self, state: State) -> Mapping[tuple[str, int | None], Move]:
        """The asides that end the game by hand: `end`, and `lost` and `won` by the seat that they name."""
        return {}

    def warning(self, state: State, move: Move) -> Note | None:
        """Why a move that is allowed should be confirmed before it is made."""
        return None

    # Secrets, in a game that `has_secrets`. They end with the game.

    def state_seen_by(self, state: State, seats: Collection[int]) -> State:
        """The state without what none of these seats may know. A watcher has no seats.

        Views and the computer get only this. It must give the same `legal`, `turn` and `scores`.
        """
        return state

    def move_seen_by(self, state: State, move: Move, seats: Collection[int]) -> Move:
        """The move that was made in `state`, likewise. `write` and `events` must take it."""
        return move

    def is_look(self, state: State, move: Move) -> bool:
        """Whether the move shows somebody a secret. Nothing up to it can be undone or corrected."""
        return self.hides_past

    # Coming and going

    def changed(self, state: State, change: Change) -> State:
        """The state after somebody has left, skipped or joined. Raises IllegalMove."""
        raise IllegalMove("fixed-company")

    def gone(self, state: State) -> Collection[int]:
        """The seats that have left."""
        return ()

    # Chance is a move

    def dice_due(self, state: State) -> int:
        """How many dice are to be thrown now."""
        return 0

    def is_chance(self, state: State) -> bool:
        return self.dice_due(state) > 0

    def is_automatic(self, state: State) -> bool:
        """Whether the chance that is due is nobody's doing, as a card's picture is: no key is waited for."""
        return self.is_chance(state) and not self.dice_due(state)

    def outcomes(self, state: State) -> Sequence[tuple[Move, int]]:
        """What chance can bring, with weights. The order is fixed for good: seeded games rest on it."""
        return ()

    def draw(self, state: State, ticket: int) -> Move:
        """The outcome for a large, evenly drawn number."""
        outcomes = self.outcomes(state)
        ticket %= sum(weight for _, weight in outcomes)
        for move, weight in outcomes:
            if ticket < weight:
                return move
            ticket -= weight
        raise AssertionError("the weights add up to more than the ticket")

    # What a table shows

    def pieces(self, state: State) -> Mapping[str, Piece]:
        """What stands on which field."""
        return {}

    def in_hand(self, state: State, seat: int) -> int:
        """How many of a seat's pieces are still to come onto the board, where a position says that."""
        return 0

    def steps(self, state: State, move: Move) -> Steps:
        """The fields that are picked, in order, to make the move; none for `pass` and the like."""
        return fields_in(self.write(move))

    def choices(self, state: State, steps: Steps = ()) -> Sequence[Move]:
        """The legal moves that begin with `steps`.

        Where they are too many to list, a game gives a few for each field that can be picked next.
        """
        moves = self.legal(state)
        return [move for move in moves if self.steps(state, move)[: len(steps)] == steps] if steps else moves

    def huffs(self, state: State) -> Sequence[Move]:
        """The legal moves that take a piece away for a capture that it missed."""
        return ()

    def path(self, state: State, move: Move) -> Steps:
        """The fields that the moving piece touches, from where it stood to where it lands."""
        return self.steps(state, move)

    def taken(self, state: State, move: Move) -> Steps:
        """The fields whose pieces the move takes off the board."""
        return ()

    def midway(self, state: State, steps: Steps) -> Mapping[str, Piece]:
        """The pieces while a move is under way, and has got as far as `steps`."""
        pieces = dict(self.pieces(state))
        if len(steps) > 1 and steps[0] in pieces:
            pieces[steps[-1]] = pieces.pop(steps[0])
        return pieces

    def task(self, state: State, steps: Steps = ()) -> Note:
        """What the player is to do now, having picked `steps`."""
        if self.is_chance(state):
            return Note("throw")
        return Note("pick-target" if steps else "pick-piece")

    def events(self, before: State, move: Move, after: State) -> Sequence[Note]:
        """What the move did."""
        return (Note("moved", seat=self.turn(before), move=self.write(move)),)

    def spoken(self, move: Move) -> Note | None:
        """What a screen shows of the move and its events keep quiet, for those who play without one."""
        return None

    def headline(self, state: State) -> Sequence[Note]:
        """A few words for the header: what is special about this game, and how far it has got."""
        return ()

    def standing(self, state: State, seat: int) -> Note | None:
        """A few words beside a player's name, such as the pieces left."""
        return None

    # The score sheet, in a game that `has_sheet`

    def form(self) -> SheetForm:
        return SheetForm(goes_on=True)

    def written(self, before: State, move: Move, after: State) -> Iterable[tuple[Place, Cell]]:
        """The cells of the sheet that the move fills in."""
        return ()

    def rewritten(self, before: State, after: State) -> Iterable[tuple[Place, Cell | None]]:
        """The cells that change when somebody leaves. None erases one."""
        return ()

    def totals(self, state: State) -> Sequence[Total]:
        """The lines at the foot of the sheet. The first is the one that counts."""
        return [Total(Note("total"), self.scores(state), names_cells=True)]


AnyGame = Game[Any, Any]
