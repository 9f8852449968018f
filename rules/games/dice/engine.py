"""What all dice games share: throws, short entries, whose turn is next, and the sheet."""

import random
import re
from abc import abstractmethod
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import repeat
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.chance import Faces, all_throws, is_throw, read_faces, write_faces
from rules.company import Change
from rules.game import Game, Result
from rules.games.dice.controls import TYPED, Control
from rules.games.dice.rota import Rota
from rules.notes import IllegalMove, Note, excerpt
from rules.sheet import Cell, Place

Own = TypeVar("Own", bound=Hashable)

THROW = ""
RESULT = "result"
MOST_RESULT = 9999

DASHES = str.maketrans("‐‑–—−", "-----")  # what phones and word processors make of a minus

_DIGITS = re.compile(r"[-+]?[0-9][0-9 .,;-]*")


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

    `round` is the one that `seat` throws for. There is a `rota` only while a turn is owed.
    A state's size must not grow with the game: what happened earlier is on the sheet.
    """

    scores: tuple[int, ...]
    own: Own
    seat: int = 0
    round: int = 0
    over: bool = False
    dice: tuple[Die, ...] = ()
    thrower: int = 0
    gone: frozenset[int] = frozenset()
    rota: Rota | None = None


class ShortEntry(NamedTuple):
    """How a whole turn is typed as `result ...`: so many faces, or else one number and Enter."""

    faces: int = 0
    kind: str = "dice"  # what is asked for: dice, number, total, throws or loser
    signed: bool = False
    zero_at_once: bool = False  # no other number begins with 0, so it needs no Enter


class DiceGame(Game[State[Own], Move]):
    has_chance = True
    has_dice = True
    has_sheet = True
    has_company = True
    dice: int
    target = 0  # the score that wins, in a game that has one
    groups: ClassVar[tuple[str, ...]] = ()  # the colour of each die, in the order of a throw
    takes_miss: ClassVar[bool] = False
    controls: ClassVar[Mapping[str, Control]] = {}  # by move word; any other decision gets a button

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
        """The seats with the best score, of those who are still there."""
        seats = present(state) if among is None else [seat for seat in among if seat not in state.gone]
        best = (min if self.lowest_wins else max)((state.scores[seat] for seat in seats), default=0)
        return tuple(seat for seat in seats if state.scores[seat] == best)

    def result(self, state: State[Own]) -> Result | None:
        if not state.over:
            return None
        winners = self.leaders(state)
        return Result(Note("best-score", count=state.scores[winners[0]]), winners)

    # Decisions

    @property
    def has_decisions(self) -> bool:
        """A game has them if it says which are `legal`."""
        return type(self).legal is not DiceGame.legal

    @property
    def keeps_dice(self) -> bool:
        return Control.KEEP in self.controls.values()

    def control_of(self, move: Move) -> Control:
        return self.controls.get(move.word, Control.BUTTON)

    def word_for(self, control: Control) -> str | None:
        return next((word for word, each in self.controls.items() if each is control), None)

    def legal_by(self, state: State[Own], *controls: Control) -> list[Move]:
        """The legal moves that are made in one of these ways."""
        return [move for move in self.legal(state) if self.control_of(move) in controls]

    def keeping(self, state: State[Own], faces: Faces) -> Move:
        """The move that sets these faces aside and throws the other dice. Raises IllegalMove."""
        thrown = loose(state)
        if any(faces.count(face) > thrown.count(face) for face in faces):
            raise IllegalMove("not-thrown", faces=write_faces(thrown))
        for move in self.legal_by(state, Control.KEEP):
            if move.values == tuple(sorted(faces)):
                return move
        raise IllegalMove("all-kept") if len(faces) == len(thrown) else IllegalMove("cannot-keep")

    def row_entry(self, state: State[Own], move: Move) -> tuple[int, Cell]:
        """The row that a `Control.ROW` move chooses, and what it writes there: the first of its cells."""
        place, cell = next(iter(self.written(state, move, self.apply(state, move))))
        return place.row, cell

    def points_to_come(self, state: State[Own], seat: int) -> float:
        """Roughly what a seat's free rows or the like will still bring, for the computer and the review.

        Without it they count only the points that are written.
        """
        return 0.0

    def imagined(self, state: State[Own], rng: random.Random) -> State[Own]:
        """The state with all that the player on turn cannot see made up anew, so the computer cannot peek."""
        return state

    # Helpers for `apply`

    def lay(self, state: State[Own], faces: Faces) -> State[Own]:
        """The faces lie on the table, thrown by the seat whose turn it is."""
        return state._replace(dice=_laid(faces, self.groups), thrower=state.seat)

    def add(self, state: State[Own], points: int) -> State[Own]:
        """The seat whose turn it is scores."""
        if not points:
            return state
        return state._replace(scores=replaced(state.scores, state.seat, state.scores[state.seat] + points))

    def playing(self, state: State[Own]) -> Sequence[int]:
        """The seats that take turns."""
        return present(state)

    def is_last_round(self, state: State[Own], round: int) -> bool:
        """Asked when that round has gone round the table."""
        return False

    def pass_on(self, state: State[Own], *, skipped: bool = False) -> State[Own]:
        """The turn goes to the next seat that is playing. The game is over when no turn is left."""
        rota = rota_of(state).passed(self.playing(state), partial(self.is_last_round, state), skipped=skipped)
        return with_rota(state, rota) if rota else state._replace(over=True, rota=None)

    # Coming and going

    def changed(self, state: State[Own], change: Change) -> State[Own]:
        if change.word == "leave":
            if change.seat == state.seat and self.in_turn(state):
                state = self.void_turn(state)._replace(dice=())
            state = state._replace(gone=state.gone | {change.seat})
            return self.without(state, change.seat) if len(present(state)) > 1 else state
        if not self.each_alone:
            raise IllegalMove("no-skipping" if change.word == "skip" else "no-joining")
        if self.in_turn(state):
            raise IllegalMove("turn-begun", seat=state.seat)
        if change.word == "skip":
            return self.pass_on(state, skipped=True)
        seated = state._replace(scores=(*state.scores, self.start().scores[0]), own=self.widened(state.own))
        return with_rota(seated, rota_of(state).with_newcomer())

    def gone(self, state: State[Own]) -> frozenset[int]:
        return state.gone

    def void_turn(self, state: State[Own]) -> State[Own]:
        """As it was before the turn that has begun."""
        return state._replace(own=self.start().own)

    def without(self, state: State[Own], seat: int) -> State[Own]:
        """How play goes on among two or more, now that this seat has gone."""
        return self.pass_on(state) if seat == state.seat else state

    def widened(self, own: Own) -> Own:
        """The game's own part of the state, with room for one more seat."""
        return own

    def rewritten(self, before: State[Own], after: State[Own]) -> Iterable[tuple[Place, Cell | None]]:
        if self.in_turn(before) and before.seat in after.gone:
            yield Place(before.round, before.seat), None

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
        word = self.word_for(Control.KEEP)
        if word and text.startswith(word) and is_throw(faces := text.removeprefix(word).strip()):
            return self.keeping(state, read_faces(faces))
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
        # A sum is asked for even where none is legal, since that is for the player to find out.
        return next((move.word for move in self.legal_by(state, *TYPED)), self.word_for(Control.SUM))

    def spelled(self, state: State[Own], text: str, *, by_sheet: bool) -> str:
        """The move that bare digits mean in this state. Any other text is a move already."""
        if not _DIGITS.fullmatch(text.translate(DASHES)):
            return text
        if word := self.typed_word(state, by_sheet=by_sheet):
            return f"{word} {text}"
        if by_sheet and self.dice_due(state) and self.short_entry(state):
            return f"{RESULT} {text}"
        return MISS.word if text == "0" and self.takes_miss else text

    def typed(self, move: Move) -> str:
        """The shortest text for a move, to be mended and `spelled` again."""
        return self.write(move).removeprefix(f"{RESULT} ")

    def in_place_of(self, old: Move, text: str) -> str:
        """The move that `text` means as a correction of the `old` one."""
        return text

    # What a table shows

    def ahead(self, state: State[Own]) -> tuple[int, ...]:
        """Who leads so far; nobody while all are level, or where the score does not decide."""
        leaders = self.leaders(state)
        return leaders if len(leaders) < len(present(state)) else ()

    def standing(self, state: State[Own], seat: int) -> Note | None:
        if seat in state.gone:
            return Note("gone")
        return Note("owes", count=state.rota.owed[seat]) if state.rota and state.rota.owed[seat] else None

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


def present(state: State[Any]) -> list[int]:
    return [seat for seat in range(len(state.scores)) if seat not in state.gone]


def rota_of(state: State[Any]) -> Rota:
    return state.rota or Rota(state.seat, state.round, (0,) * len(state.scores))


def with_rota(state: State[Own], rota: Rota) -> State[Own]:
    """The turn goes to the seat that the rota names."""
    seat = rota.thrower
    return state._replace(seat=seat, round=rota.next_round_of(seat), rota=rota if any(rota.owed) else None)


def faces_of(state: State[Any]) -> Faces:
    return tuple(die.face for die in state.dice)


def loose(state: State[Any]) -> Faces:
    """The faces of the dice that are not set aside."""
    return tuple(die.face for die in state.dice if not die.kept)


def set_aside(dice: tuple[Die, ...], faces: Faces) -> tuple[Die, ...]:
    laid = list(dice)
    for face in faces:
        laid[laid.index(Die(face))] = Die(face, kept=True)
    return tuple(laid)


def rethrown(dice: tuple[Die, ...], faces: Faces) -> tuple[Die, ...]:
    """The loose dice show these faces, and the kept ones stay."""
    fallen = iter(faces)
    return tuple(die if die.kept else Die(next(fallen)) for die in dice)


def plus(numbers: Iterable[int]) -> str:
    """A sum as it is written on paper: `5 + 3 − 2`."""
    return " + ".join(map(str, numbers)).replace("+ -", "− ").replace("-", "−")


def read_number(text: str, possible: Container[int]) -> int:
    """The number in a short entry, which must be one that throws can give."""
    text = text.translate(DASHES)
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", text) or int(text) not in possible:
        raise IllegalMove("impossible-result", value=excerpt(text))
    return int(text)


def read_seat(state: State[Any], digits: str) -> int:
    """The seat that a move names, which must still be there."""
    seat = int(digits)
    if seat >= len(state.scores):
        raise IllegalMove("no-such-seat", number=seat, last=len(state.scores) - 1)
    if seat in state.gone:
        raise IllegalMove("has-left", seat=seat)
    return seat


def nothing(seat: int, move: Move) -> Note:
    """The event of a throw that achieved nothing, or of a `miss` entered for one."""
    return Note("threw-nothing" if move.values else "missed", seat=seat, faces=write_faces(move.values))


def pips_working(faces: Faces) -> Note | None:
    """The sum of a throw of several dice."""
    return Note("sum", terms=plus(faces), value=sum(faces)) if len(faces) > 1 else None


def next_of(living: Sequence[int], seat: int) -> int:
    """The next living seat to the left."""
    return next((other for other in living if other > seat), living[0])
