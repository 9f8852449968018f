"""The computer at the crossing games.

It looks for the moves that bring its pieces furthest, which is what builds ladders. That alone can leave a
last piece wandering; so when the way to go has stopped falling, each piece is sent to a field of its own.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from math import dist
from operator import itemgetter

from rules.computer.context import Advice, SearchContext
from rules.computer.crossing.filling import can_still_fill, stranded
from rules.computer.crossing.homing import giving_way, homing_move
from rules.computer.crossing.planner import Planner
from rules.computer.search import Search
from rules.fields import bits
from rules.games.crossing.courses import PYRAMID
from rules.games.crossing.engine import Lane
from rules.games.crossing.game import Crossing, Crowd, Move
from rules.notes import Note

_PATIENCE = 3  # rounds without a new low
_BEHIND, _ASIDE, _OUTSIDE, _MARKED, _TRESPASS = 10, 8, 10, 2, 60
_LAGGING = {16: 0.25, 8: 0.5}  # by the size of the board
_WALLED_IN = 4  # the same where pieces only go forward, and one left at home may never get out
_CORNERED = 80  # the only way out of a corner at home, and twice as much the corner
_STRANDED = 300
_BRANCHES = 14
_OPENINGS = 4  # first moves, among which chance decides
_WANDERING = 0.4  # how often `easy` overlooks the best move
_NOTICED = 5  # the moves among which it then takes any
# In Pyramidenschieben a lead is worth little, as the rival's last piece still blocks the target.
# So `hard` has a cost for each dark field, tuned by play. The rows go from home to the target.
_PYRAMID_COSTS = (
    (339, 363, 158, 277),
    (56, 185, 153, 272),
    (281, 90, 76, 219),
    (92, 13, 11, 59),
    (56, -35, -156, 25),
    (-35, -65, 48, 95),
    (75, 83, 178, 37),
    (68, 171, 76, -9),
)


def advise(game: Crossing, state: Crowd, context: SearchContext) -> Advice:
    moves = game.legal(state)
    if not game.course.home_blocks_nobody:
        moves = can_still_fill(game, state, moves, partial(_best_first, game))
    if move := _winning(game, state, moves):
        return Advice(move, Note("fills-target"))
    idle = (state.moves - state.lowered[state.seat]) // game.seats
    wanders = idle >= _PATIENCE and game.course.home_blocks_nobody  # the others cannot go back
    lost = wanders or _marked_is_shut_out(game, state)
    ranked = _by_gain(game, state, moves, context)
    if game.seats > 1 and state.boards[state.seat] == game.start().boards[state.seat]:
        move = context.rng.choice(ranked[:_OPENINGS])
    elif game.grid.size > 8 and context.level != "easy":
        planner = Planner(game, state, context)
        move = planner.best_move(ranked[0])
        lost = lost and (planner.to_go is None or idle >= 3 * _PATIENCE)
    elif context.level == "easy":
        move = _careless(game, state, ranked, context) if context.overlooks(_WANDERING) else ranked[0]
    else:
        move = ranked[0] if lost else searcher(game, context).best_move(state, ranked)
    if lost:
        yielding = giving_way(game, state, moves) if game.seats == 2 and idle >= 2 * _PATIENCE else []
        move = context.rng.choice(yielding) if yielding else homing_move(game, state, moves, context.rng)
    if _blocks(state, state.seat) and not _blocks(game.apply(state, move), state.seat):
        # The count goes on only while the target stays full.
        move = next((each for each in ranked if _blocks(game.apply(state, each), state.seat)), move)
    return Advice(move, reason(game, state, move))


def _blocks(state: Crowd, seat: int) -> bool:
    return seat in dict(state.blocked)


def _careless(game: Crossing, state: Crowd, ranked: Sequence[Move], context: SearchContext) -> Move:
    """Where pieces only go forward any move is progress, so the mistake is to step when one could hop."""
    if game.course.home_blocks_nobody:
        if context.attention == "none":  # it follows no chain beyond its first hop
            simple = (move for move in ranked if len(game.path(state, move)) == 2)
            ranked = list(islice(simple, _NOTICED)) or ranked
        return context.rng.choice(ranked[:_NOTICED])
    steps = [move for move in ranked if game.grid.steps_between(*move) == 1]
    return context.rng.choice(steps or ranked)


def reason(game: Crossing, state: Crowd, move: Move) -> Note:
    lane, after = game.lanes[state.seat], game.apply(state, move)
    hops, gain = len(game.path(state, move)) - 1, lane.ahead[move.target] - lane.ahead[move.source]
    if hops > 1 and gain > 0:
        return Note("long-chain", count=hops)
    if state.marked >> move.source & 1 and gain > 0:
        return Note("marked")
    if lane.target >> move.target & 1:
        return Note("makes-way" if lane.target >> move.source & 1 else "arrives")
    if (chain := _best_chain(game, after, state.seat)) > max(_best_chain(game, state, state.seat), 1):
        return Note("ladder", count=chain)
    rivals = (seat for seat in range(game.seats) if seat != state.seat)
    if any(max(_best_chain(game, after, seat), 1) < _best_chain(game, state, seat) for seat in rivals):
        return Note("spoils")
    if gain <= 0:
        return Note("sidesteps")
    others = bits(state.boards[state.seat] ^ 1 << move.source)
    last = all(lane.ahead[move.source] < lane.ahead[other] for other in others)
    return Note("straggler" if last else "advances")


def _best_chain(game: Crossing, state: Crowd, seat: int) -> int:
    """The hops of the move that would take one of the seat's pieces farthest."""
    state = state._replace(seat=seat)
    return sum(len(game.path(state, move)) - 1 for move in game.legal(state)[:1])


def _winning(game: Crossing, state: Crowd, moves: Sequence[Move]) -> Move | None:
    for move in moves:
        after = game.apply(state, move)
        if game.has_arrived(state.seat, after.boards[state.seat], after.taken, after.marked):
            return move
    return None


def _marked_is_shut_out(game: Crossing, state: Crowd) -> bool:
    """Whether the camp is filling up while the marked peg has not reached its corner."""
    lane, own = game.lanes[state.seat], state.boards[state.seat]
    if not game.course.marked or (state.taken ^ own & ~state.marked) >> lane.corner & 1:
        return False
    return 2 * (own & lane.target).bit_count() > lane.target.bit_count()


@cache
def _costs(lane: Lane) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """What it costs to stand on each field, for a plain piece and for the marked one."""
    places, deepest = lane.grid.places, lane.ahead[lane.corner]
    lagging = _WALLED_IN if len(lane.ways) == 2 else _LAGGING[lane.grid.size]
    corners = sum(1 << field for field in bits(lane.home) if lane.neighbours[field].bit_count() == 1)
    exits = lane.grid.around(corners & ~lane.grid.around(lane.grid.everything, lane.ways), lane.ways)
    plain, marked = [], []
    for field, place in enumerate(places):
        behind = abs(deepest - lane.ahead[field])
        aside = min(dist(place, places[aim]) for aim in bits(lane.target))
        cost = _BEHIND * behind + lagging * behind**2
        cost += _CORNERED * (2 * (corners >> field & 1) + (exits >> field & 1))
        outside = _OUTSIDE if aside else 0
        plain.append(round(cost + _ASIDE * aside + outside))
        marked.append(round(_MARKED * (cost + _ASIDE * dist(place, places[lane.corner]))))
    return tuple(plain), tuple(marked)


def cost_tables(game: Crossing, seat: int) -> tuple[Sequence[int], Sequence[int]]:
    plain, marked = _costs(game.lanes[seat])
    if not game.course.marked:
        return plain, marked
    corner = game.lanes[seat].corner
    return (*plain[:corner], _TRESPASS, *plain[corner + 1 :]), marked


def _by_gain(game: Crossing, state: Crowd, moves: Sequence[Move], context: SearchContext) -> list[Move]:
    tables, ranked = cost_tables(game, state.seat), list(moves)
    context.rng.shuffle(ranked)

    def loss(move: Move) -> int:
        costs = tables[state.marked >> move.source & 1]
        return costs[move.target] - costs[move.source]

    return sorted(ranked, key=loss)


def searcher(game: Crossing, context: SearchContext, *, tempo: int = 0) -> Search[Crowd, Move]:
    """On the small board the rival is close, and every piece that moves opens or closes a hop.

    `tempo` is what it is worth to be on turn. Only a review needs it, since that compares searches.
    """
    tuned = context.level == "hard"

    def evaluate(crowd: Crowd) -> int:
        white, black = crowd.boards
        value = _cost(game.lanes[1], black, tuned) - _cost(game.lanes[0], white, tuned)
        return tempo + (-value if crowd.seat else value)

    def promising(crowd: Crowd) -> list[Move]:
        return _best_first(game, crowd, tuned)[:_BRANCHES]

    depths = {"medium": 2, "hard": 30}
    return Search(game, context, evaluate, promising=promising, key=itemgetter(0, 1, 7), depths=depths)


def _best_first(game: Crossing, state: Crowd, tuned: bool = False) -> list[Move]:
    """The moves on the small board, where no piece is marked."""
    costs = _duel_costs(game.lanes[state.seat], tuned)
    return sorted(game.legal(state), key=lambda move: costs[move.target] - costs[move.source])


@cache
def _duel_costs(lane: Lane, tuned: bool) -> tuple[int, ...]:
    if not tuned or lane.grid.board(PYRAMID.home) not in (lane.home, lane.target):
        return _costs(lane)[0]
    fields = range(64) if lane.heading[1] > 0 else reversed(range(64))
    return tuple(_PYRAMID_COSTS[field // 8][field % 8 // 2] for field in fields)


@lru_cache(maxsize=1 << 15)
def _cost(lane: Lane, pieces: int, tuned: bool) -> int:
    cost = sum(map(_duel_costs(lane, tuned).__getitem__, bits(pieces)))
    return cost + _STRANDED * stranded(lane, pieces) if len(lane.ways) == 2 else cost
