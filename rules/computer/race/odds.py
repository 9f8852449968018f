"""How good a race position is for each side, with every piece weighed by its chance of being caught."""

import heapq
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from rules.chance import FACES
from rules.games.race.engine import AnyRace, AnyState, Stack
from rules.games.race.fang_den_hut import FangDenHut
from rules.games.race.malefiz import GOAL, Malefiz
from rules.games.race.pachisi import Lap, Pachisi
from rules.games.race.plans import GOLD, PYRAMID, RING

Dangers = list[float]

_CAN_FLEE = 0.35  # what is left of a danger when its side is the next to move


def dangers(game: AnyRace, state: AnyState) -> Dangers:
    """For each piece, the chance that a rival's next throw can land on it."""
    reach = _reach(game, state)
    safe = game.blockades(state) if isinstance(game, Pachisi) else set()
    found = []
    for stack in state.pieces:
        spared = 1.0
        if stack.field not in safe:
            for colour, faces in reach.get(stack.field, {}).items():
                if game.side[colour] != game.side.get(stack.colour):
                    spared *= 1 - len(faces) / 6
        found.append(1 - spared)
    return found


def _reach(game: AnyRace, state: AnyState) -> dict[str, dict[int, set[int]]]:
    """For each occupied field, the faces with which each colour can catch there."""
    reach: dict[str, dict[int, set[int]]] = {}
    occupied = {stack.field for stack in state.pieces}
    walls = game.blockades(state) if isinstance(game, Pachisi) else set(game.barricades(state))
    for stack in {stack for stack in state.pieces if stack.colour != GOLD}:
        for face, field, passed in _landings(game, stack):
            if field in occupied and walls.isdisjoint(passed):
                reach.setdefault(field, {}).setdefault(stack.colour, set()).add(face)
    return reach


def _landings(game: AnyRace, stack: Stack) -> tuple[tuple[int, str, tuple[str, ...]], ...]:
    return _landings_on(type(game), stack.field, stack.colour, stack.golden)


@cache
def _landings_on(
    rules: type[AnyRace], field: str, colour: int, golden: bool
) -> tuple[tuple[int, str, tuple[str, ...]], ...]:
    """Each face with a field on which it can catch, and the fields passed on the way."""
    plan = rules.plan
    if issubclass(rules, Lap):
        step, course = rules.plan.progress[colour].get(field), rules.plan.courses[colour][: rules.plan.lap]
        if step is None:
            return ((6, course[0], ()),)
        ways = [(face, course[step : step + face + 1]) for face in FACES if step + face < len(course)]
    else:
        ways = [(face, path) for face in FACES for path in plan.walks(field, face)]
    if golden:  # it catches where it turns, so any higher face will do
        return tuple((higher, path[-1], ()) for face, path in ways for higher in FACES[face - 1 :])
    return tuple((face, path[-1], path[1:-1]) for face, path in ways if path[-1] not in plan.benches)


def strengths(game: AnyRace, state: AnyState, judge: int | None, *, wary: bool = True) -> list[float]:
    """One number a side, as the side `judge` sees it, or an onlooker. Who is not `wary` sees no danger."""
    risks = dangers(game, state) if wary else [0.0] * len(state.pieces)
    mover = game.side_of(state.seat)
    risks = [
        risk * _CAN_FLEE if game.side.get(stack.colour) == mover else risk
        for stack, risk in zip(state.pieces, risks, strict=True)
    ]
    if isinstance(game, FangDenHut):
        return _hat_strengths(game, state, risks, judge)
    if isinstance(game, Malefiz):
        return _malefiz_strengths(game, state, risks)
    assert isinstance(game, Lap)
    return _lap_strengths(game, state, risks)


# Once round a circuit, in steps

_IN_PLAY = 14  # a piece that has left the hideout has saved the wait for a 6
_IN_GOAL = 12
_DEEP_IN_GOAL = 1.5  # for each field, since it leaves the nearer ones to the others
_EXPOSURE = 0.035  # the share of a piece that each rival still behind it is likely to cost
_CARRIED = 0.5  # what a prisoner loses with each step that its carrier has to go
_BLOCKADE = 0.6  # for each rival held up


def full_strength(game: AnyRace) -> float:
    """What a piece is worth in its goal."""
    assert isinstance(game, Lap)
    return _IN_PLAY + game.plan.lap + _IN_GOAL + _DEEP_IN_GOAL


def _lap_strengths(game: Lap[Any], state: AnyState, risks: Dangers) -> list[float]:
    totals, lap = [0.0] * len(game.sides()), game.plan.lap
    steps = [game.progress(stack) for stack in state.pieces]
    blockades = game.blockades(state) if isinstance(game, Pachisi) else set()
    for stack, step, risk in zip(state.pieces, steps, risks, strict=True):
        side = game.side[stack.colour]
        if step >= lap:
            totals[side] += _IN_PLAY + lap + _IN_GOAL + _DEEP_IN_GOAL * (step - lap)
        elif step >= 0:
            gaps = [
                gap
                for other, at in zip(state.pieces, steps, strict=True)
                if game.side[other.colour] != side
                and (gap := game.plan.progress[other.colour][stack.field] - at) > 0
            ]
            sheltered = stack.field in game.plan.benches or stack.field in blockades
            hunters = sum(1 for gap in gaps if gap <= 14) * (0.4 if sheltered else 1)
            kept = (1 - risk) * (1 - _EXPOSURE * hunters)
            totals[side] += (_IN_PLAY + step) * kept
            if stack.field in blockades:
                totals[side] += _BLOCKADE * sum(1 for gap in gaps if gap <= 8)
            for hat in stack.under:
                totals[game.side[hat]] -= _CARRIED * (lap - step) * kept
    return totals


# Fang den Hut, in hundredths of a hat

_HAT, _GOLDEN_HAT = 100, 250
_NEARLY_HOME = 0.85  # of a load's worth; less by `_FAR_FROM_HOME` for each step still to go
_FAR_FROM_HOME = 0.015
_PATIENCE = 8  # after so many rounds without a catch, a danger seems half as great
_HUNT = 0.8  # for each step nearer to the prey
_AMBUSH = 4


@cache
def _ring_distances(field: str) -> Mapping[str, int]:
    found = dict(RING.distances(field))
    return found | {home: found[start] + 1 for home, start in zip(RING.homes, RING.starts, strict=True)}


def _hat_strengths(game: FangDenHut, state: AnyState, risks: Dangers, judge: int | None) -> list[float]:
    """Two careful players would never meet, so the longer nothing happens, the bolder the `judge` gets."""
    totals = [0.0] * len(game.sides())
    prize = _HAT if game.attack else _HAT // 4
    for colour, side in game.side.items():
        totals[side] += prize * len(state.own.prisoners[colour])
    impatience = 1 + state.own.quiet / (_PATIENCE * game.seats)
    for stack, risk in zip(state.pieces, risks, strict=True):
        if stack.colour == GOLD:
            continue
        side, away = game.side[stack.colour], _ring_distances(stack.field)
        worth: float = _GOLDEN_HAT if stack.golden else _HAT
        if stack.under and game.returns:
            load = sum(
                _GOLDEN_HAT if hat == GOLD else _HAT if game.side[hat] == side else prize
                for hat in stack.under
            )
            worth += load * (_NEARLY_HOME - _FAR_FROM_HOME * away[RING.homes[stack.colour]])
        elif side == judge:
            prey = [away[other.field] for other in state.pieces if game.side.get(other.colour) != side]
            totals[side] -= _HUNT * impatience * max(3, min(prey))
            if stack.field in RING.benches and min(prey) <= 6:
                totals[side] += _AMBUSH / impatience
            risk /= impatience
        totals[side] += worth - risk * (worth + prize)
    return totals


# Malefiz, in steps

_BARRICADE = 5  # a barricade in the way costs about so many steps
_WEIGHTS = (1.0, 0.45, 0.2, 0.1, 0.05)  # the foremost piece counts most
_LIFTED = 4


@lru_cache(maxsize=256)
def _costs(barricades: frozenset[str]) -> Mapping[str, int]:
    """The cheapest way from each field to the goal."""
    costs: dict[str, int] = {}
    waiting = [(0, GOAL)]
    while waiting:
        cost, field = heapq.heappop(waiting)
        if field not in costs:
            costs[field] = cost
            onward = cost + 1
            if field in barricades:
                onward += _BARRICADE
            for beside in PYRAMID.neighbours[field]:
                if beside not in costs:
                    heapq.heappush(waiting, (onward, beside))
    return costs | {home: costs[start] + 1 for home, start in zip(PYRAMID.homes, PYRAMID.starts, strict=True)}


def _malefiz_strengths(game: Malefiz, state: AnyState, risks: Dangers) -> list[float]:
    costs = _costs(game.barricades(state))
    to_go: list[list[float]] = [[] for _ in range(game.seats)]
    for stack, risk in zip(state.pieces, risks, strict=True):
        # Within a throw of the goal it is all one how near a piece is: it needs the exact face.
        cost, anew = max(costs[stack.field], 4), costs[PYRAMID.homes[stack.colour]]
        to_go[game.side[stack.colour]].append(cost + risk * max(0, anew - cost))
    totals = [
        -sum(weight * cost for weight, cost in zip(_WEIGHTS, sorted(own), strict=True)) for own in to_go
    ]
    totals[state.seat] += _LIFTED * state.own.lifted
    return totals
