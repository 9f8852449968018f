"""What all dice games share: throws, short entries, whose turn is next, and the sheet."""

import re
from abc import abstractmethod
from collections.abc import Container, Hashable, Iterable, Sequence
from functools import cache
from itertools import repeat
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.chance import Faces, all_throws, is_throw, read_faces, write_faces
from rules.game import Game, Result
from rules.notes import IllegalMove, Note, excerpt
from rules.sheet import Cell, Place

Own = TypeVar("Own", bound=Hashable)

THROW = ""
RESULT = "result"
MOST_RESULT = 9999
TYPED_DECISIONS = ("call", "guess", "sum")  # there are too many of these to choose from a list

_BARE = re.compile(r"-?[0-9][0-9 ,;-]*")


class Move(NamedTuple):
    """A word and its numbers, as in `keep 1 6`. A throw has no word, and `text` is what follows."""

    word: str
    values: tuple[int, ...] = ()
    text: str = ""


MISS = Move("miss")
STOP = Move("stop")


class Die(NamedTuple):
    """A die on the table. `group` is the colour of its pair, in games that tell pairs apart."""

    face: int
    kept: bool = False
    group: str = ""


class State(NamedTuple, Generic[Own]):
    """`own` is what only this game knows. `dice` lie as `thrower` left them, until the next throw.

    A state's size must not grow with the game: what happened earlier is on the sheet.
    """

    scores: tuple[int, ...]
    own: Own
    seat: int = 0
    round: int = 0
    over: bool = False
    dice: tuple[Die, ...] = ()
    thrower: int = 0


class ShortEntry(NamedTuple):
    """How a whole turn is typed as `result ...`: so many faces, or else one number and Enter."""

    faces: int = 0
    kind: str = "dice"  # what is asked for: dice, number, total or throws
    signed: bool = False


class DiceGame(Game[State[Own], Move]):
    has_chance = True
    has_dice = True
    has_sheet = True
    dice: int
    target = 0  # the score that wins, in a game that has one
    groups: ClassVar[tuple[str, ...]] = ()  # the colour of each die, in the order of a throw
    takes_miss: ClassVar[bool] = False
    keeps_dice: ClassVar[bool] = False

    @abstractmethod
    def written(self, before: State[Own], move: Move, after: State[Own]) -> Iterable[tuple[Place, Cell]]:
        """The cells of the sheet that the move fills in."""

    def legal(self, state: State[Own]) -> Sequence[Move]:
        return ()

    def dice_due(self, state: State[Own]) -> int:
        return self.dice

    def outcomes(self, state: State[Own]) -> Sequence[tuple[Move, int]]:
        return [(Move(THROW, faces), 1) for faces in all_throws(self.dice_due(state))]

    def draw(self, state: State[Own], ticket: int) -> Move:
        """The outcome of that number, without listing all 1,296 of four dice."""
        places = reversed(range(self.dice_due(state)))
        return Move(THROW, tuple(ticket // 6**place % 6 + 1 for place in places))

    def scores(self, state: State[Own]) -> tuple[int, ...]:
        return state.scores

    def leaders(self, state: State[Own], among: Iterable[int] | None = None) -> tuple[int, ...]:
        """The seats with the best score."""
        seats = list(range(self.seats) if among is None else among)
        best = (min if self.lowest_wins else max)((state.scores[seat] for seat in seats), default=0)
        return tuple(seat for seat in seats if state.scores[seat] == best)

    def result(self, state: State[Own]) -> Result | None:
        if not state.over:
            return None
        winners = self.leaders(state)
        return Result(Note("best-score", count=state.scores[winners[0]]), winners)

    # Helpers for `apply`

    def lay(self, state: State[Own], faces: Faces) -> State[Own]:
        """The faces lie on the table, thrown by the seat whose turn it is."""
        return state._replace(dice=_laid(faces, self.groups), thrower=state.seat)

    def add(self, state: State[Own], points: int) -> State[Own]:
        """The seat whose turn it is scores."""
        if not points:
            return state
        return state._replace(scores=replaced(state.scores, state.seat, state.scores[state.seat] + points))

    def pass_on(self, state: State[Own], playing: Iterable[int] | None = None) -> State[Own]:
        """The turn goes to the next seat that is `playing`, and round the table into a new round."""
        seats = list(range(self.seats) if playing is None else playing)
        later = [seat for seat in seats if seat > state.seat]
        if later:
            return state._replace(seat=later[0])
        return state._replace(seat=seats[0], round=state.round + 1)

    # Text

    def write(self, move: Move) -> str:
        return " ".join(part for part in (move.word, write_faces(move.values), move.text) if part)

    def read(self, state: State[Own], text: str) -> Move:
        due = self.dice_due(state)
        if not due:
            if is_throw(text):
                raise IllegalMove("no-throw-due")
            return self.read_decision(state, text)
        if is_throw(text):
            return Move(THROW, read_faces(text, due))
        if text == MISS.word and self.takes_miss:
            return MISS
        if text.startswith(RESULT) and self.short_entry(state):
            return Move(RESULT, self.read_result(text.removeprefix(RESULT).strip()))
        raise IllegalMove("dice-due", move=excerpt(text), count=due)

    def read_decision(self, state: State[Own], text: str) -> Move:
        return super().read(state, text)

    def short_entry(self, state: State[Own]) -> ShortEntry | None:
        """Whether the turn that begins now can be given by its result alone."""
        return None

    def read_result(self, text: str) -> tuple[int, ...]:
        """The numbers after `result`: by default the dice as they lie."""
        return read_faces(text, self.dice)

    def typed_word(self, state: State[Own], *, by_sheet: bool) -> str | None:
        """The word of the move whose number or sum is to be typed now, and ended with Enter."""
        if self.dice_due(state):
            short = self.short_entry(state) if by_sheet else None
            return RESULT if short and not short.faces else None
        word = self.legal(state)[0].word
        if word == "pass":
            return "sum"
        return word if word in TYPED_DECISIONS else None

    def spelled(self, state: State[Own], text: str, *, by_sheet: bool) -> str:
        """The move that bare digits mean in this state. Any other text is a move already."""
        if not _BARE.fullmatch(text):
            return text
        if word := self.typed_word(state, by_sheet=by_sheet):
            return f"{word} {text}"
        if by_sheet and self.dice_due(state) and self.short_entry(state):
            return f"{RESULT} {text}"
        return MISS.word if text == "0" and self.takes_miss else text

    # What a table shows

    def ahead(self, state: State[Own]) -> tuple[int, ...]:
        """Who leads so far; nobody while all are level, or where the score does not decide."""
        leaders = self.leaders(state)
        return leaders if len(leaders) < self.seats else ()

    def hat(self, state: State[Own]) -> tuple[int, ...]:
        """Who wears a hat, in a game that is played for one."""
        return ()

    def on_table(self, state: State[Own]) -> Sequence[Die]:
        """The dice, with any other faces that the game is about. A face of 0 cannot be seen."""
        return state.dice

    def is_dash(self, score: int) -> bool:
        """Whether this score is written as a dash."""
        return False

    def is_long_turn(self, state: State[Own]) -> bool:
        """Whether the throw that is due may be followed by more, with nothing to decide between them."""
        return False

    def in_turn(self, state: State[Own]) -> bool:
        """Whether a turn of several throws has begun."""
        return False

    def keeping(self, state: State[Own], faces: Faces) -> Move | None:
        """The move that sets these faces aside and throws the other dice, where dice can be kept."""
        return None

    def working(self, state: State[Own]) -> Note | None:
        """What the dice on the table come to."""
        return pips_working(faces_of(state))

    def need(self, state: State[Own]) -> Note | None:
        """What the seat whose turn it is still needs."""
        return None

    def throw_count(self, state: State[Own]) -> Note | None:
        """How far the thrower's turn has got, in games with more than one throw a turn."""
        return None

    def headline(self, state: State[Own]) -> Sequence[Note]:
        return [] if state.over else [Note("round", number=state.round + 1)]


@cache
def _laid(faces: Faces, groups: tuple[str, ...]) -> tuple[Die, ...]:
    """A match keeps all its states, so equal throws share their dice."""
    return tuple(Die(face, group=group) for face, group in zip(faces, groups or repeat(""), strict=False))


AnyDiceGame = DiceGame[Any]
Value = TypeVar("Value")


def replaced(values: tuple[Value, ...], index: int, value: Value) -> tuple[Value, ...]:
    return (*values[:index], value, *values[index + 1 :])


def faces_of(state: State[Any]) -> Faces:
    return tuple(die.face for die in state.dice)


def plus(numbers: Iterable[int]) -> str:
    """A sum as it is written on paper: `5 + 3 − 2`."""
    return " + ".join(map(str, numbers)).replace("+ -", "− ").replace("-", "−")


def read_number(text: str, possible: Container[int]) -> int:
    """The number in a short entry, which must be one that throws can give."""
    text = text.replace("−", "-")
    if not re.fullmatch(r"-?[0-9]{1,4}", text) or int(text) not in possible:
        raise IllegalMove("impossible-result", value=excerpt(text))
    return int(text)


def nothing(seat: int, move: Move) -> Note:
    """The event of a throw that achieved nothing, or of a `miss` entered for one."""
    return Note("threw-nothing" if move.values else "missed", seat=seat, faces=write_faces(move.values))


def pips_working(faces: Faces) -> Note | None:
    """The sum of a throw of several dice."""
    return Note("sum", terms=plus(faces), value=sum(faces)) if len(faces) > 1 else None


def next_of(living: Sequence[int], seat: int) -> int:
    """The next living seat to the left."""
    return next((other for other in living if other > seat), living[0])
