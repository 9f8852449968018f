"""The rules of the free sheet: points are written down, and added up."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple

from rules.game import Result
from rules.games.dice.controls import Control
from rules.games.dice.engine import DASHES, RESULT, Move, State, present, read_seat, replaced, rota_of
from rules.games.dice.sums import read_sum
from rules.games.dice.turns import FixedRounds
from rules.games.sheet import MOST_POINTS
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options, parts_of
from rules.sheet import Cell, Place, SheetForm, Total, rounds

END = Move("end")

_VERDICT = re.compile(r"(lost|won) ?([0-9]{1,3})")
_SPLIT_NUMBER = re.compile(r"[0-9][\s.,'’]+[0-9]{3}")  # 1 000 may be one entry or two, and 2.500 a fraction
_IN_ROW = re.compile(r"(.*) row ?([0-9]{1,3})")


class Filled(NamedTuple):
    """By seat, the named `rows` that are written. `verdict` is the move that closed the sheet."""

    rows: tuple[frozenset[int], ...]
    verdict: Move = END


GameState = State[Filled]


def read_points(typed: str) -> int:
    """A whole number, or a sum that comes to one. Raises IllegalMove.

    >>> read_points("50+300"), read_points("-20")
    (350, -20)
    """
    value = None
    with suppress(IllegalMove):
        value = read_sum(typed.strip().removeprefix("+")).value
    if value is None or value.denominator != 1:
        if _SPLIT_NUMBER.search(typed):
            raise IllegalMove("split-number", value=excerpt(typed))
        raise IllegalMove("not-points", value=excerpt(typed))
    if abs(value) > MOST_POINTS:
        raise IllegalMove("too-many-points", most=MOST_POINTS)
    return int(value)


def row_of(move: Move) -> int | None:
    """The named row that a result goes into. Its text counts them from 1, as people do."""
    return int(move.text.removeprefix("row ")) - 1 if move.text else None


def _is_word(row: str) -> bool:
    """A row that is called `20` cannot be told from points, so it is given by its number only."""
    return any(character.isalpha() for character in row)


class Zettel(FixedRounds[Filled]):
    has_chance = False
    has_dice = False
    has_computer = False
    dice = 0
    controls: ClassVar = {RESULT: Control.CALL}

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.lowest_wins = options["wins"] == "low"
        self.target = int(options["target"])
        self.rows = parts_of(options["rows"])
        self.rounds = min(filter(None, (self.rounds, len(self.rows))), default=0)

    def start(self) -> GameState:
        return State((0,) * self.seats, Filled((frozenset(),) * self.seats))

    def widened(self, own: Filled) -> Filled:
        return own._replace(rows=(*own.rows, frozenset()))

    def free_rows(self, state: GameState) -> list[int]:
        """Of the seat whose turn it is."""
        return [row for row in range(len(self.rows)) if row not in state.own.rows[state.seat]]

    def entry(self, points: int, row: int | None) -> Move:
        return Move(RESULT, (points,), "" if row is None else f"row {row + 1}")

    def legal(self, state: GameState) -> Sequence[Move]:
        return [self.entry(0, row) for row in self.free_rows(state)] or [self.entry(0, None)]

    def is_aside(self, move: Move) -> bool:
        return move.word != RESULT

    def closings(self, state: GameState) -> Mapping[tuple[str, int | None], Move]:
        verdicts = [(word, seat) for word in ("lost", "won") for seat in present(state)]
        return {(END.word, None): END, **{(word, seat): Move(word, (seat,)) for word, seat in verdicts}}

    def warning(self, state: GameState, move: Move) -> Note | None:
        """Unless a loser is named, the points decide who is last. That takes as many turns for each."""
        if not self.is_aside(move) or move.word == "lost":
            return None
        rota = rota_of(state)
        turns = {seat: rota.next_round_of(seat) for seat in present(state) if seat not in move.values}
        behind = tuple(seat for seat in turns if turns[seat] < max(turns.values()))
        return Note("no-turn-yet", seats=behind, count=len(behind)) if behind else None

    def apply(self, state: GameState, move: Move) -> GameState:
        own = state.own
        if self.is_aside(move):
            return state._replace(own=own._replace(verdict=move), over=True, rota=None)
        if (row := row_of(move)) is not None:
            own = own._replace(rows=replaced(own.rows, state.seat, own.rows[state.seat] | {row}))
        return self.end_turn(state._replace(own=own, thrower=state.seat), move.values[0])

    def _is_reached(self, state: GameState) -> bool:
        return bool(self.target) and any(state.scores[seat] >= self.target for seat in present(state))

    def is_last_round(self, state: GameState, round: int) -> bool:
        return super().is_last_round(state, round) or self._is_reached(state)

    def result(self, state: GameState) -> Result | None:
        word, named, _ = state.own.verdict
        if word == "won":
            return Result(Note("declared"), named)
        if word == "lost":
            others = tuple(seat for seat in present(state) if seat not in named)
            return Result(Note("declared"), others if len(others) == 1 else (), named)
        return super().result(state)

    # Text

    def read(self, state: GameState, text: str) -> Move:
        if text == END.word:
            return END
        if verdict := _VERDICT.fullmatch(text):
            return Move(verdict[1], (read_seat(state, verdict[2]),))
        if not text.startswith(RESULT):
            raise IllegalMove("unreadable", move=excerpt(text))
        points, rows = self._points_and_rows(text.removeprefix(RESULT).strip())
        free = [row for row in self.free_rows(state) if row in rows or not rows]
        if rows and not free:
            raise IllegalMove("row-taken", seat=state.seat, name=self.rows[rows[0]])
        return self.entry(points, next(iter(free), None))

    def _points_and_rows(self, text: str) -> tuple[int, list[int]]:
        """A row is given by its number after the points, or by its name before or after them."""
        if numbered := _IN_ROW.fullmatch(text):
            if not 1 <= int(numbered[2]) <= len(self.rows):
                raise IllegalMove("no-such-row", number=int(numbered[2]))
            return read_points(numbered[1]), [int(numbered[2]) - 1]
        names = [name.lower() for name in self.rows]
        words = list(filter(_is_word, names))
        after = [(name, text.removesuffix(f" {name}")) for name in words]
        before = [(name, text.removeprefix(f"{name} ")) for name in words]
        for name, rest in after + before:
            if rest != text:
                with suppress(IllegalMove):
                    return read_points(rest), [row for row, each in enumerate(names) if each == name]
        return read_points(text), []

    def typed_word(self, state: GameState, *, by_sheet: bool) -> str:
        return RESULT

    def spelled(self, state: GameState, text: str, *, by_sheet: bool) -> str:
        typed = " ".join(text.lower().split())
        is_entry = re.match(r"[-+(.,0-9]", typed.translate(DASHES)) or any(
            typed.startswith(f"{row.lower()} ") for row in self.rows
        )
        return f"{RESULT} {text}" if is_entry else text

    def typed(self, move: Move) -> str:
        row = row_of(move)
        if row is None or not _is_word(self.rows[row]):
            return super().typed(move)
        return f"{move.values[0]} {self.rows[row]}"

    def in_place_of(self, old: Move, text: str) -> str:
        """Other points alone stay in the old row."""
        with suppress(IllegalMove):
            return self.write(self.entry(read_points(text.removeprefix(RESULT)), row_of(old)))
        return text

    # What a table shows

    def form(self) -> SheetForm:
        if self.rows:
            return SheetForm(tuple(Note("row", name=name) for name in self.rows))
        return SheetForm(rounds(self.rounds), goes_on=not self.rounds)

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if not self.is_aside(move):
            row = row_of(move)
            yield Place(before.round if row is None else row, before.seat), Cell(move.values[0])

    def totals(self, state: GameState) -> Sequence[Total]:
        to_go = Total(Note("to-go"), tuple(max(0, self.target - score) for score in state.scores))
        return [*super().totals(state), *([to_go] if self.target else [])]

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        return Note("row-and-points" if self.rows else "points")

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        if self.is_aside(move):
            return ()
        seat, points, row = before.seat, move.values[0], row_of(move)
        if row is None:
            return [Note("points", seat=seat, count=points)]
        return [Note("points-in-row", seat=seat, count=points, name=self.rows[row])]

    def headline(self, state: GameState) -> Sequence[Note]:
        goal, *progress = super().headline(state)
        if progress and not self.rounds:
            progress = [Note("round", number=state.round + 1)]
        if progress and self._is_reached(state):
            progress = [Note("last-round")]
        return [goal, *([Note("up-to", count=self.target)] if self.target else []), *progress]
