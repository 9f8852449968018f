"""Stumme Jule: throw 1 up to 6 and 6 down to 1 in order, and do not say a word."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.games.dice.engine import (
    MOST_RESULT,
    RESULT,
    THROW,
    DiceGame,
    Move,
    ShortEntry,
    State,
    read_number,
    replaced,
)
from rules.notes import IllegalMove, Note
from rules.sheet import Cell, Place, SheetForm, Total

STATIONS = (1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1)
TOP = 6
THROUGH = len(STATIONS)


class Ladder(NamedTuple):
    """By seat: the stations `made`, and the throws that each station has `cost`."""

    made: tuple[int, ...]
    cost: tuple[tuple[int, ...], ...]
    descending: bool = False
    in_turn: bool = False  # with `until-hit`, after a turn's first throw


GameState = State[Ladder]


class StummeJule(DiceGame[Ladder]):
    dice = 1
    takes_miss = True
    lowest_wins = True

    @property
    def _until_hit(self) -> bool:
        return self.options["turn"] == "until-hit"

    def start(self) -> GameState:
        return State((0,) * self.seats, Ladder((0,) * self.seats, ((0,) * THROUGH,) * self.seats))

    def apply(self, state: GameState, move: Move) -> GameState:
        ladder, seat = state.own, state.seat
        if self.is_aside(move):
            if ladder.made[move.values[0]] == THROUGH:
                return state
            return state._replace(own=ladder._replace(made=replaced(ladder.made, move.values[0], 0)))
        station = ladder.made[seat]
        throws, faces = (move.values[0], (STATIONS[station],)) if move.word == RESULT else (1, move.values)
        hit = faces == (STATIONS[station],)
        cost = replaced(ladder.cost[seat], station, ladder.cost[seat][station] + throws)
        ladder = ladder._replace(
            made=replaced(ladder.made, seat, station + hit),
            cost=replaced(ladder.cost, seat, cost),
            in_turn=self._until_hit and not hit,
        )
        state = self.add(self.lay(state._replace(own=ladder), faces), throws)
        return state if ladder.in_turn else self._next_turn(state)

    def _next_turn(self, state: GameState) -> GameState:
        ladder = state.own
        goal = THROUGH if ladder.descending else TOP
        if playing := [seat for seat, made in enumerate(ladder.made) if made < goal]:
            return self.pass_on(state, playing)
        if ladder.descending:
            return state._replace(over=True)
        return state._replace(own=ladder._replace(descending=True), seat=0, round=state.round + 1)

    def is_aside(self, move: Move) -> bool:
        return move.word == "spoke"

    def asides(self, state: GameState) -> Mapping[int, Move]:
        return {seat: Move("spoke", (seat,)) for seat, made in enumerate(state.own.made) if made < THROUGH}

    def read(self, state: GameState, text: str) -> Move:
        if spoke := re.fullmatch(r"spoke ?([0-9]{1,3})", text):
            if int(spoke[1]) >= self.seats:
                raise IllegalMove("no-such-seat", number=int(spoke[1]), last=self.seats - 1)
            return Move("spoke", (int(spoke[1]),))
        return super().read(state, text)

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return ShortEntry(kind="throws") if self._until_hit and not state.own.in_turn else None

    def read_result(self, text: str) -> tuple[int, ...]:
        return (read_number(text, range(1, MOST_RESULT + 1)),)

    def is_long_turn(self, state: GameState) -> bool:
        return self._until_hit

    def in_turn(self, state: GameState) -> bool:
        return state.own.in_turn

    def ahead(self, state: GameState) -> tuple[int, ...]:
        """Whoever has come furthest, and among those with the fewest throws."""
        furthest = [seat for seat, made in enumerate(state.own.made) if made == max(state.own.made) > 0]
        leaders = self.leaders(state, furthest)
        return leaders if len(leaders) < self.seats else ()

    def form(self) -> SheetForm:
        return SheetForm(
            tuple(Note("up" if at < TOP else "down", face=face) for at, face in enumerate(STATIONS))
        )

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if self.is_aside(move):
            seat = move.values[0]
            lost = range(after.own.made[seat], before.own.made[seat])
            return [(Place(at, seat), Cell(after.own.cost[seat][at], "open")) for at in lost]
        seat = before.seat
        at = before.own.made[seat]
        return [
            (
                Place(at, seat),
                Cell(after.own.cost[seat][at], "plain" if after.own.made[seat] > at else "open"),
            )
        ]

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("throws"), state.scores, names_cells=True)]

    def need(self, state: GameState) -> Note | None:
        made = state.own.made[state.seat]
        return (
            None if made == THROUGH else Note("station", face=STATIONS[made], number=made + 1, most=THROUGH)
        )

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        if self.is_aside(move):
            through = before.own.made[move.values[0]] == THROUGH
            return [Note("spoke-through" if through else "spoke", seat=move.values[0])]
        seat = before.seat
        station, made = before.own.made[seat], after.own.made[seat]
        if made == station:
            if move.word == THROW:
                return [Note("threw-other", seat=seat, face=move.values[0], wanted=STATIONS[station])]
            return [Note("missed", seat=seat)]
        events = [Note("station", seat=seat, face=STATIONS[station], count=after.own.cost[seat][station])]
        if made == THROUGH:
            events.append(Note("through", seat=seat))
        elif after.own.descending != before.own.descending:
            events.append(Note("way-down"))
        elif made == TOP and not after.own.descending:
            events.append(Note("waits", seat=seat))
        return events

    def headline(self, state: GameState) -> Sequence[Note]:
        return [Note("silence"), Note("way-down" if state.own.descending else "way-up")]
