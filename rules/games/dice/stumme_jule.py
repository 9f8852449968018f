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
    present,
    read_number,
    read_seat,
    replaced,
    rota_of,
)
from rules.notes import Note
from rules.sheet import Cell, Place, SheetForm, Total

STATIONS = (1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1)
TOP = 6
THROUGH = len(STATIONS)


class Ladder(NamedTuple):
    """By seat: the stations `made`, and the throws that each station has `cost`."""

    made: tuple[int, ...]
    cost: tuple[tuple[int, ...], ...]
    descending: bool = False
    cost_before: tuple[int, ...] = ()  # of the seat whose turn has begun, with `until-hit`


GameState = State[Ladder]


class StummeJule(DiceGame[Ladder]):
    dice = 1
    takes_miss = True
    each_alone = True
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
            cost_before=(ladder.cost_before or ladder.cost[seat]) if self._until_hit and not hit else (),
        )
        state = self.add(self.lay(state._replace(own=ladder), faces), throws)
        return state if ladder.cost_before else self.pass_on(state)

    def playing(self, state: GameState) -> Sequence[int]:
        goal = THROUGH if state.own.descending else TOP
        return [seat for seat in present(state) if state.own.made[seat] < goal]

    def pass_on(self, state: GameState, *, skipped: bool = False) -> GameState:
        if state.own.descending or self.playing(state):
            return super().pass_on(state, skipped=skipped)
        ladder, round = state.own._replace(descending=True), rota_of(state).round + 1
        return state._replace(own=ladder, seat=present(state)[0], round=round, rota=None)

    def widened(self, own: Ladder) -> Ladder:
        return own._replace(made=(*own.made, 0), cost=(*own.cost, (0,) * THROUGH))

    def void_turn(self, state: GameState) -> GameState:
        ladder, seat = state.own, state.seat
        own = ladder._replace(cost=replaced(ladder.cost, seat, ladder.cost_before), cost_before=())
        return state._replace(own=own, scores=replaced(state.scores, seat, sum(ladder.cost_before)))

    def rewritten(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell | None]]:
        for at, cost in enumerate(after.own.cost[before.seat]):
            if cost != before.own.cost[before.seat][at]:
                yield Place(at, before.seat), Cell(cost, "open") if cost else None

    def is_aside(self, move: Move) -> bool:
        return move.word == "spoke"

    def asides(self, state: GameState) -> Mapping[int, Move]:
        return {seat: Move("spoke", (seat,)) for seat in present(state) if state.own.made[seat] < THROUGH}

    def read(self, state: GameState, text: str) -> Move:
        if spoke := re.fullmatch(r"spoke ?([0-9]{1,3})", text):
            return Move("spoke", (read_seat(state, spoke[1]),))
        return super().read(state, text)

    def short_entry(self, state: GameState) -> ShortEntry | None:
        return ShortEntry(kind="throws") if self._until_hit and not self.in_turn(state) else None

    def read_result(self, text: str) -> tuple[int, ...]:
        return (read_number(text, range(1, MOST_RESULT + 1)),)

    def is_long_turn(self, state: GameState) -> bool:
        return self._until_hit

    def in_turn(self, state: GameState) -> bool:
        return bool(state.own.cost_before)

    def ahead(self, state: GameState) -> tuple[int, ...]:
        """Whoever has come furthest, and among those with the fewest throws."""
        made = {seat: state.own.made[seat] for seat in present(state)}
        leaders = self.leaders(state, (seat for seat in made if made[seat] == max(made.values()) > 0))
        return leaders if len(leaders) < len(made) else ()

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
