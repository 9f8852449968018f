"""The computer at Chicago: the move with the best average for this turn, unless stopping wins."""

from functools import cache

from rules.computer.thought import Advice, Thought
from rules.games.dice.chicago import Chicago, Play, worth
from rules.games.dice.engine import STOP, Move
from rules.notes import Note

_CONTENT = 150  # `easy` is glad of this much, and often stops


def advise(game: Chicago, state: Play, thought: Thought) -> Advice:
    points = worth(state.dice)
    if points >= game.to_go(state, state.seat) and state.scores[state.seat] + points > max(state.scores):
        return Advice(STOP, Note("reaches-target"))
    if thought.level == "easy" and points >= _CONTENT and thought.whim.random() < 0.5:
        return Advice(STOP)
    averages = average_points(game, state)
    best = max(averages, key=averages.__getitem__)
    if best == STOP:
        return Advice(best, Note("stop-is-best", count=points))
    return Advice(best, Note("worth-more", count=points, average=round(averages[best])))


def average_points(game: Chicago, state: Play) -> dict[Move, float]:
    """What each legal move scores on average, if the rest of the turn is played for the best average."""

    @cache
    def value(play: Play) -> float:
        if game.dice_due(play):
            throws = game.outcomes(play)
            return sum(after(play, throw) for throw, _ in throws) / len(throws)
        return max(after(play, move) for move in game.legal(play))

    def after(play: Play, move: Move) -> float:
        following = game.apply(play, move)
        if not following.own.throws:
            return worth(following.dice)
        dice = following.dice
        if game.dice_due(following):  # dice that are thrown again are all alike
            dice = tuple(die if die.kept else die._replace(face=1) for die in dice)
        return value(following._replace(dice=tuple(sorted(dice))))

    return {move: after(state, move) for move in game.legal(state)}
