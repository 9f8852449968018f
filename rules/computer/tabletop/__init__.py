"""The computer at Memory, Mikado and the matchsticks."""

from rules.chance import ticket
from rules.computer.context import Advice, OutOfBudgetError, SearchContext
from rules.games.tabletop import matchsticks, memory, mikado
from rules.games.tabletop.heap import POINTS
from rules.notes import Note

# After so many more cards have been turned, half of those seen are forgotten.
_HALF_LIFE = {"easy": 5, "medium": 18, "hard": 90}

_LOOKS_AT = 4  # `easy` looks at so few sticks
_CANDIDATES = 6  # `hard` plays on from so many of the most promising sticks
_POOR_HEAP = 48  # a new heap is likely to be worth more than this


def advise(
    game: memory.Memory | mikado.Mikado | matchsticks.Matchsticks,
    state: memory.Cards | mikado.Sticks | matchsticks.Figure,
    context: SearchContext,
) -> Advice:
    if isinstance(game, memory.Memory) and isinstance(state, memory.Cards):
        return _flip(game, state, context)
    if isinstance(game, mikado.Mikado) and isinstance(state, mikado.Sticks):
        return _take_stick(game, state, context)
    assert isinstance(game, matchsticks.Matchsticks) and isinstance(state, matchsticks.Figure)
    return _next_match(game, state)


def remembered(state: memory.Cards, level: str) -> dict[int, int]:
    """The pictures that the player still knows, by card.

    How well a sighting sticks is settled once, so a card that is forgotten stays so until it is seen again.
    """
    known = {}
    for at, card in enumerate(state.cards):
        if card.picture and not card.taken:
            grasp = ticket(state.seat, (card.shown * 100 + at) * 100 + card.picture) % 1000 / 1000
            if grasp < 0.5 ** ((state.flips - card.shown) / _HALF_LIFE[level]):
                known[at] = card.picture
    return known


def _flip(game: memory.Memory, state: memory.Cards, context: SearchContext) -> Advice:
    known = remembered(state, context.level)
    moves = list(game.legal(state))
    context.rng.shuffle(moves)
    for move in moves:
        twins = [
            at for at, picture in known.items() if picture == known.get(move.number) and at != move.number
        ]
        if twins and (not state.up or twins[0] in state.up):
            return Advice(move, Note("twin-seen" if state.up else "pair-seen"))
    unknown = [move for move in moves if move.number not in known]
    return Advice((unknown or moves)[0], Note("new-card"))


def _take_stick(game: mikado.Mikado, state: mikado.Sticks, context: SearchContext) -> Advice:
    if context.level == "easy":
        noticed = context.rng.sample(sorted(state.left), min(_LOOKS_AT, len(state.left)))
        move = min((_best_grip(game, state, stick) for stick in noticed), key=lambda grip: grip[0])[1]
    elif context.level == "medium":
        move = min(_best_grip(game, state, stick) for stick in state.left)[1]
    else:
        attempts = promising(game, state)[:_CANDIDATES]
        worth = {}
        try:
            for attempt in attempts:
                worth[attempt] = expected_points(game, state, attempt, context)
        except OutOfBudgetError:
            pass
        move = max(worth, key=worth.__getitem__, default=attempts[0])
        if worth and worth[move] < _POOR_HEAP and game.may_rethrow(state):
            return Advice(mikado.RETHROW, Note("poor-heap"))
    danger = game.risk(state, move)
    return Advice(move, Note("stick-risk", risk=danger) if danger else Note("stick-is-safe"))


def _best_grip(game: mikado.Mikado, state: mikado.Sticks, stick: int) -> tuple[int, mikado.Move]:
    attempts = [mikado.Move(grip, stick) for grip in game.grips(state)]
    return min(zip(game.risks(state, stick), attempts, strict=False), key=lambda grip: grip[0])


def promising(game: mikado.Mikado, state: mikado.Sticks) -> list[mikado.Move]:
    """Each stick with its best grip, the least risk for a point first."""
    grips = [_best_grip(game, state, stick) for stick in sorted(state.left)]
    grips.sort(key=lambda grip: grip[0] / (100 - grip[0]) / POINTS[game.kind(state, grip[1].number)])
    return [move for _, move in grips]


def expected_points(
    game: mikado.Mikado, state: mikado.Sticks, attempt: mikado.Move, context: SearchContext
) -> float:
    """What the rest of the turn brings on average, if the most promising stick follows each time."""
    points, still_on = 0.0, 1.0
    while True:
        context.budget.spend()
        still_on *= 1 - game.risk(state, attempt) / 100
        points += still_on * POINTS[game.kind(state, attempt.number)]
        state = state._replace(won=(*state.won, attempt.number))
        if not state.left or still_on < 0.02:
            return points
        attempt = promising(game, state)[0]


def _next_match(game: matchsticks.Matchsticks, state: matchsticks.Figure) -> Advice:
    """One match towards the solution that is nearest to the figure as it lies."""
    solution = game.nearest_solution(state)
    spare, missing = game.named(state.matches & ~solution), game.named(solution & ~state.matches)
    if missing and game.spare(state):
        move = matchsticks.Move("", missing[0])
    else:
        move = matchsticks.Move(spare[0], missing[0] if game.puzzle.action == "move" else "")
    left = max(len(spare), len(missing)) if game.puzzle.action == "move" else len(spare) + len(missing)
    return Advice(move, Note("more-to-go", count=left - 1) if left > 1 else Note("solves-it"))
