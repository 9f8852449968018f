"""Mäxchen: only the thrower sees the dice, says what they like, and the next player believes it or not."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rules.chance import Faces, is_throw
from rules.company import Change
from rules.game import Result
from rules.games.dice.controls import Control
from rules.games.dice.engine import (
    RESULT,
    THROW,
    Die,
    Move,
    State,
    faces_of,
    next_of,
    present,
    read_seat,
    replaced,
)
from rules.games.dice.losing_rounds import LosingRounds, Loss
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options
from rules.sheet import Cell, Place, Total

LADDER = (31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, 21)
MAEXCHEN = 21
DOUBT, BELIEVE = Move("doubt"), Move("believe")
HIDDEN_THROW = Move(THROW, (0, 0))

_HIDDEN_DICE = (Die(0), Die(0))
_ENTRY = re.compile(r"result ?([0-9]{1,3}) loses ([0-9]{1,3})")
_SAY = re.compile(r"say ?([1-6]) ?([1-6])")


def value_of(faces: Faces) -> int:
    return 10 * max(faces) + min(faces)


def rung_of(value: int) -> int:
    """A value's place on the ladder, from 1; 0 while nothing is said."""
    return LADDER.index(value) + 1 if value else 0


def say(value: int) -> Move:
    return Move("say", (value,))


class Cup(NamedTuple):
    opener: int = 0
    out: tuple[int, ...] = ()  # in the order in which they lost their last life
    is_down: bool = False  # over dice of this round
    to_beat: int = 0  # what had been said when these dice were thrown
    first_said: int = 0  # by their thrower
    said: int = 0  # the latest value of the round
    sayer: int = 0
    is_lifted: bool = False  # the dice of the round before lie open
    last: Loss | None = None


GameState = State[Cup]


class Maexchen(LosingRounds[Cup]):
    dice = 2
    has_secrets = True
    usual_amount = 1
    controls: ClassVar = {DOUBT.word: Control.STOP, BELIEVE.word: Control.BUTTON, "say": Control.BUTTON}

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.lives = int(options["lives"])

    def start(self) -> GameState:
        return State((self.lives,) * self.seats, Cup())

    def playing(self, state: GameState) -> Sequence[int]:
        return [seat for seat in present(state) if state.scores[seat]]

    def in_round(self, state: GameState) -> bool:
        return state.own.is_down or bool(state.own.said)

    def dice_due(self, state: GameState) -> int:
        return 0 if state.own.is_down else self.dice

    def has_thrown(self, state: GameState) -> bool:
        """Whether the player on turn has just thrown, and is to say a value."""
        return state.own.is_down and not state.own.first_said

    def sayable(self, state: GameState) -> Sequence[int]:
        return LADDER[rung_of(state.own.said) :] if state.own.is_down else ()

    def legal(self, state: GameState) -> Sequence[Move]:
        says = [say(value) for value in self.sayable(state)]
        return [DOUBT, BELIEVE, *says] if state.own.first_said else says

    def apply(self, state: GameState, move: Move) -> GameState:
        cup, seat = state.own, state.seat
        if move.word == THROW:
            thrown = Cup(cup.opener, cup.out, is_down=True, to_beat=cup.said, said=cup.said, sayer=cup.sayer)
            return self.lay(state, move.values)._replace(own=thrown)
        if move.word == RESULT:
            return self._end_round(state._replace(dice=()), self.loss_of(move))
        if move == DOUBT:
            is_true = rung_of(value_of(faces_of(state))) >= rung_of(cup.said)
            loss = Loss(seat if is_true else cup.sayer, 2 if cup.said == MAEXCHEN else 1)
            return self._end_round(state, loss, is_lifted=True)
        if move == BELIEVE and cup.said == MAEXCHEN:
            return self._end_round(state._replace(dice=()), Loss(seat, 1))
        if move == BELIEVE:
            return state._replace(dice=(), own=cup._replace(is_down=False, first_said=0))
        said = cup._replace(first_said=cup.first_said or move.values[0], said=move.values[0], sayer=seat)
        return state._replace(own=said, seat=next_of(self.playing(state), seat))

    def _end_round(self, state: GameState, loss: Loss, *, is_lifted: bool = False) -> GameState:
        lives = max(0, state.scores[loss.seat] - loss.amount)
        loss = loss._replace(amount=state.scores[loss.seat] - lives)
        state = state._replace(scores=replaced(state.scores, loss.seat, lives), round=state.round + 1)
        out = state.own.out if lives else (*state.own.out, loss.seat)
        opener = loss.seat if lives else next_of(self.playing(state), loss.seat)
        cup = Cup(opener, out, is_lifted=is_lifted, last=loss)
        return state._replace(own=cup, seat=opener, over=len(self.playing(state)) == 1)

    def result(self, state: GameState) -> Result | None:
        if not state.over:
            return None
        out = tuple(seat for seat in state.own.out if seat not in state.gone)
        return Result(Note("last-left"), tuple(self.playing(state)), out[:1])

    def merits(self, state: GameState) -> Sequence[int]:
        out = state.own.out
        return [
            out.index(seat) - len(out) if seat in out else lives for seat, lives in enumerate(state.scores)
        ]

    def feats(self, state: GameState) -> Mapping[str, Sequence[int]]:
        return {"all-lives": [int(state.over and lives == self.lives) for lives in state.scores]}

    def changed(self, state: GameState, change: Change) -> GameState:
        if change.word != "leave":
            return super().changed(state, change)
        state = state._replace(gone=state.gone | {change.seat}, dice=())
        living = self.playing(state)
        opener = next_of(living, state.own.opener)
        return state._replace(own=Cup(opener, state.own.out), seat=opener, over=len(living) == 1)

    # Secrets

    def state_seen_by(self, state: GameState, seats: Collection[int]) -> GameState:
        is_hidden = state.own.is_down and state.thrower not in seats
        return state._replace(dice=_HIDDEN_DICE) if is_hidden else state

    def move_seen_by(self, state: GameState, move: Move, seats: Collection[int]) -> Move:
        return HIDDEN_THROW if move.word == THROW and state.seat not in seats else move

    def is_look(self, state: GameState, move: Move) -> bool:
        return move.word == THROW or move == DOUBT

    # Text

    def amounts(self) -> Sequence[int]:
        return (1, 2)

    def write(self, move: Move) -> str:
        return "? ?" if move == HIDDEN_THROW else super().write(move)

    def write_loss(self, loss: Loss) -> str:
        return f"{loss.seat} loses {loss.amount}"

    def read_loss(self, state: GameState, text: str) -> Loss:
        if not (found := _ENTRY.fullmatch(text)):
            raise IllegalMove("entry-form", move=excerpt(text))
        seat = read_seat(state, found[1])
        if not state.scores[seat]:
            raise IllegalMove("is-out", seat=seat)
        if int(found[2]) not in self.amounts():
            raise IllegalMove("one-or-two")
        return Loss(seat, int(found[2]))

    def read_decision(self, state: GameState, text: str) -> Move:
        if found := _SAY.fullmatch(text):
            value = value_of((int(found[1]), int(found[2])))
            if value not in self.sayable(state):
                raise IllegalMove("say-higher", said=state.own.said)
            return say(value)
        if text in (DOUBT.word, BELIEVE.word) and self.has_thrown(state):
            raise IllegalMove("say-first")
        return super().read_decision(state, text)

    def spelled(self, state: GameState, text: str, *, by_sheet: bool) -> str:
        if state.own.is_down and is_throw(text):
            return f"say {text}"
        return super().spelled(state, text, by_sheet=by_sheet)

    # What a table shows

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if after.round > before.round and (loss := after.own.last):
            lifted = (
                Note("lifted", said=before.own.said, value=value_of(faces_of(after)))
                if move == DOUBT
                else None
            )
            yield Place(before.round, loss.seat), Cell(-loss.amount, working=lifted)

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("lives"), state.scores)]

    def standing(self, state: GameState, seat: int) -> Note | None:
        return super().standing(state, seat) or (None if state.scores[seat] else Note("out"))

    def working(self, state: GameState) -> Note | None:
        faces = faces_of(state)
        if not (faces and all(faces)):
            return None
        return Note("maexchen") if value_of(faces) == MAEXCHEN else Note("value", value=value_of(faces))

    def need(self, state: GameState) -> Note | None:
        return Note("said", by_seat=state.own.sayer, said=state.own.said) if state.own.said else None

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        said = state.own.said
        if self.has_thrown(state):
            return Note("say-higher" if said else "say", said=said)
        if state.own.is_down:
            return Note("answer-maexchen" if said == MAEXCHEN else "answer", said=said)
        return super().task(state, steps)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat, said = before.seat, before.own.said
        if move.word == THROW:
            return [Note("shook", seat=seat)]
        if move.word == "say":
            return [Note("passed-on" if before.own.first_said else "said", seat=seat, said=move.values[0])]
        if after.round == before.round or (loss := after.own.last) is None:
            return [Note("believed", seat=seat, said=said)]
        events = [Note("loses", seat=loss.seat, count=loss.amount)]
        if move == DOUBT:
            events = [Note("doubted", seat=seat, said=said, value=value_of(faces_of(after))), *events]
        return events if after.scores[loss.seat] else [*events, Note("is-out", seat=loss.seat)]

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("last-left-wins"), *super().headline(state)]
