"""Kniffel: thirteen turns of up to three throws, each written into a free row."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import ClassVar, NamedTuple

from rules.chance import FACES, Faces, read_faces, write_faces
from rules.games.dice.controls import Control
from rules.games.dice.engine import (
    RESULT,
    THROW,
    Move,
    ShortEntry,
    State,
    faces_of,
    loose,
    replaced,
    rethrown,
    set_aside,
)
from rules.games.dice.turns import FixedRounds
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options
from rules.sheet import Cell, Place, SheetForm, Total

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = ("three-alike", "four-alike", "full-house", "small-straight", "large-straight", "kniffel", "chance")
ROWS = UPPER + LOWER
KNIFFEL_ROW = ROWS.index("kniffel")
DICE, THROWS = 5, 3
BONUS, BONUS_FROM, KNIFFEL = 35, 63, 50
HANDS = tuple(combinations_with_replacement(FACES, DICE))

_ENTRY = re.compile(r"result ?([0-9][0-9 ,;]*?) ?([a-z].*)?")

Card = tuple[int | None, ...]  # the points by row; None where it is free
EMPTY_CARD: Card = (None,) * len(ROWS)


class Cards(NamedTuple):
    cards: tuple[Card, ...]
    kniffels: tuple[int, ...]  # how often each seat has ended a turn with five alike
    throws: int = 0
    deciding: bool = False


GameState = State[Cards]


@cache
def points_by_row(faces: Faces) -> tuple[int, ...]:
    counts, total = sorted(Counter(faces).values()), sum(faces)

    def has_run(length: int) -> bool:
        return any(set(range(low, low + length)) <= set(faces) for low in FACES)

    return (
        *(face * faces.count(face) for face in FACES),
        total if counts[-1] >= 3 else 0,
        total if counts[-1] >= 4 else 0,
        25 if counts == [2, 3] else 0,
        30 if has_run(4) else 0,
        40 if has_run(5) else 0,
        KNIFFEL if counts == [DICE] else 0,
        total,
    )


def upper_sum(card: Card) -> int:
    return sum(points or 0 for points in card[: len(UPPER)])


def bonus_of(card: Card) -> int:
    return BONUS if upper_sum(card) >= BONUS_FROM else 0


def free_rows(card: Card) -> list[int]:
    return [row for row, points in enumerate(card) if points is None]


def may_reach_bonus(card: Card) -> bool:
    most = sum(DICE * (row + 1) for row in free_rows(card) if row < len(UPPER))
    return upper_sum(card) + most >= BONUS_FROM


def _hands_giving(row: int, points: int) -> list[Faces]:
    return [hand for hand in HANDS if points_by_row(hand)[row] == points]


class Kniffel(FixedRounds[Cards]):
    dice = DICE
    controls: ClassVar = {"keep": Control.KEEP, "write": Control.ROW}

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.rounds = len(ROWS)
        self.extra = int(options["extra"])

    def start(self) -> GameState:
        return State((0,) * self.seats, Cards((EMPTY_CARD,) * self.seats, (0,) * self.seats))

    def in_turn(self, state: GameState) -> bool:
        return state.own.throws > 0

    def dice_due(self, state: GameState) -> int:
        if state.own.deciding:
            return 0
        return len(loose(state)) if state.own.throws else DICE

    def legal(self, state: GameState) -> Sequence[Move]:
        if not state.own.deciding:
            return ()
        moves = [Move("write", text=ROWS[row]) for row in free_rows(state.own.cards[state.seat])]
        if state.own.throws < THROWS:
            faces = sorted(faces_of(state))
            keeps = {kept: None for count in range(DICE) for kept in combinations(faces, count)}
            moves += [Move("keep", kept) for kept in keeps]
        return moves

    def apply(self, state: GameState, move: Move) -> GameState:
        own = state.own
        if move.word == THROW:
            # Dice that were kept may be thrown again, so none stays marked.
            faces = (
                tuple(die.face for die in rethrown(state.dice, move.values)) if own.throws else move.values
            )
            return self.lay(state, faces)._replace(own=own._replace(throws=own.throws + 1, deciding=True))
        if move.word == "keep":
            return state._replace(dice=set_aside(state.dice, move.values), own=own._replace(deciding=False))
        row = ROWS.index(move.text)
        if move.word == RESULT and len(move.values) == 1:
            are_alike = all(len(set(hand)) == 1 for hand in _hands_giving(row, move.values[0]))
            return self._write(self.lay(state, ()), row, move.values[0], are_alike=are_alike)
        if move.word == RESULT:
            state = self.lay(state, move.values)
        faces = faces_of(state)
        return self._write(state, row, points_by_row(faces)[row], are_alike=len(set(faces)) == 1)

    def extra_for(self, card: Card) -> int:
        """What five alike bring this card besides their row."""
        return self.extra if card[KNIFFEL_ROW] == KNIFFEL else 0

    def _write(self, state: GameState, row: int, points: int, *, are_alike: bool) -> GameState:
        own, seat = state.own, state.seat
        card = own.cards[seat]
        filled = replaced(card, row, points)
        gain = points + bonus_of(filled) - bonus_of(card) + (self.extra_for(card) if are_alike else 0)
        cards = Cards(
            replaced(own.cards, seat, filled), replaced(own.kniffels, seat, own.kniffels[seat] + are_alike)
        )
        return self.end_turn(state._replace(own=cards), gain)

    def void_turn(self, state: GameState) -> GameState:
        return state._replace(own=Cards(state.own.cards, state.own.kniffels))

    def widened(self, own: Cards) -> Cards:
        return Cards((*own.cards, EMPTY_CARD), (*own.kniffels, 0))

    def feats(self, state: GameState) -> Mapping[str, Sequence[int]]:
        return {"kniffels": state.own.kniffels}

    # Text

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return None if self.in_turn(state) else ShortEntry(faces=DICE)

    def read(self, state: GameState, text: str) -> Move:
        if text.startswith(RESULT) and self.short_entry(state):
            return self._read_entry(state, text)
        if text.startswith("write") and state.own.deciding:
            return Move("write", text=ROWS[self._read_row(state, text.removeprefix("write"))])
        if text.startswith("keep") and state.own.throws == THROWS:
            raise IllegalMove("no-throw-left")
        return super().read(state, text)

    def _read_entry(self, state: GameState, text: str) -> Move:
        if not (found := _ENTRY.fullmatch(text)):
            raise IllegalMove("entry-form", move=excerpt(text))
        row, number = self._read_row(state, found[2] or ""), found[1].strip()
        if len(number) > 2 or not number.isdecimal():
            return Move(RESULT, read_faces(number, DICE), ROWS[row])
        if not _hands_giving(row, int(number)):
            raise IllegalMove("impossible-points", value=number, row=Note(ROWS[row]))
        return Move(RESULT, (int(number),), ROWS[row])

    def _read_row(self, state: GameState, text: str) -> int:
        name = "-".join(text.split())
        if name not in ROWS:
            raise IllegalMove("which-row")
        if state.own.cards[state.seat][ROWS.index(name)] is not None:
            raise IllegalMove("row-filled", row=Note(name))
        return ROWS.index(name)

    def spelled(self, state: GameState, text: str, *, by_sheet: bool) -> str:
        if text[:1].isdecimal() and text[-1:].isalpha() and self.short_entry(state):
            return f"{RESULT} {text}"
        return f"write {text}" if text in ROWS else super().spelled(state, text, by_sheet=by_sheet)

    def in_place_of(self, old: Move, text: str) -> str:
        """Dice or points without a row stay in their row."""
        return f"{text} {old.text}" if old.word == RESULT == text.rstrip("0123456789 ") else text

    # What a table shows

    def form(self) -> SheetForm:
        subtotals = (Note("upper-sum"), Note("bonus"))
        return SheetForm(tuple(Note(row) for row in ROWS), subtotals={len(UPPER) - 1: subtotals})

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if move.text:
            row, seat = ROWS.index(move.text), before.seat
            points = after.own.cards[seat][row]
            is_kniffel = after.own.kniffels[seat] > before.own.kniffels[seat]
            working = Note("terms", terms=write_faces(tuple(sorted(faces_of(after))))) if after.dice else None
            yield Place(row, seat), Cell(points, "star" if is_kniffel and points else "plain", working)

    def rewritten(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell | None]]:
        return ()

    def totals(self, state: GameState) -> Sequence[Total]:
        cards = state.own.cards
        totals = [
            *super().totals(state),
            Total(Note("upper-sum"), tuple(map(upper_sum, cards))),
            Total(Note("bonus"), tuple(map(bonus_of, cards))),
        ]
        if self.extra:
            written = (sum(filter(None, card)) + bonus_of(card) for card in cards)
            extras = tuple(score - points for score, points in zip(state.scores, written, strict=True))
            totals.append(Total(Note("extra"), extras))
        return totals

    def working(self, state: GameState) -> Note | None:
        return Note("kniffel") if len(set(faces_of(state))) == 1 else None

    def throw_count(self, state: GameState) -> Note | None:
        return Note("throw-of", number=state.own.throws, most=THROWS) if state.own.throws else None

    def need(self, state: GameState) -> Note | None:
        card = state.own.cards[state.seat]
        if may_reach_bonus(card) and not bonus_of(card):
            return Note("to-bonus", count=BONUS_FROM - upper_sum(card))
        return super().need(state)

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        if state.own.deciding:
            return Note("keep-or-write" if state.own.throws < THROWS else "write")
        return super().task(state, steps)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat = before.seat
        if move.word == THROW:
            return [Note("threw", seat=seat, faces=write_faces(move.values))]
        if move.word == "keep":
            return [Note("kept" if move.values else "kept-none", seat=seat, faces=write_faces(move.values))]
        old, new = before.own.cards[seat], after.own.cards[seat]
        points = new[ROWS.index(move.text)]
        events = [Note("wrote" if points else "struck", seat=seat, count=points, row=Note(move.text))]
        if bonus_of(new) > bonus_of(old):
            events.append(Note("bonus", count=BONUS))
        if after.own.kniffels[seat] > before.own.kniffels[seat] and self.extra_for(old):
            events.append(Note("extra", count=self.extra))
        return events
