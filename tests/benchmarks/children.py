"""Models of a child, for the lowest rungs. No real child has been measured."""

import random

from rules.fields import bits
from rules.grid import EVERY_WAY, LINES
from tests.benchmarks.opponents_peers import Player


class Child(Player):
    """Knows only that pieces count. It looks at the reply to its move 9 times in 10."""

    def __init__(self, seed):
        self._rng = random.Random(seed)

    def move(self, match):
        moves = list(match.rules.choices(match.state))
        self._rng.shuffle(moves)
        return match.rules.write(self.choose(match.rules, match.state, moves))

    def choose(self, rules, now, moves):
        seat, careful = rules.turn(now), self._rng.random() < 0.9

        def worth(state, sees_reply):
            if result := rules.result(state):
                return 99 * ((seat in result.winners) - (1 - seat in result.winners))
            if sees_reply:
                return min(worth(rules.apply(state, reply), False) for reply in rules.choices(state))
            return rules.lost(state, 1 - seat) - rules.lost(state, seat)

        return max(moves, key=lambda move: worth(rules.apply(now, move), careful))


class GobangChild(Child):
    """Makes its longest row longer. It blocks four 9 times in 10, and three every other time."""

    def choose(self, rules, now, moves):
        def row(board, field):
            def run(way):
                fields = list(rules.grid.ray(field, way))
                return next((at for at, on in enumerate(fields) if not board >> on & 1), len(fields))

            return max(1 + run((right, up)) + run((-right, -up)) for right, up in LINES)

        own, other, luck = now.boards[now.seat], now.boards[1 - now.seat], self._rng.random()
        notices = 4 if luck < 0.5 else 5 if luck < 0.9 else 99
        near = rules.grid.around(own | other, EVERY_WAY)

        def worth(move):
            blocked = row(other, move.target)
            made = row(rules.apply(now, move).boards[now.seat], move.target)
            return max(made + 0.5, blocked if blocked >= notices else 0)

        return max([move for move in moves if near >> move.target & 1] or moves, key=worth)


class HalmaChild(Child):
    """Takes the move that gains most towards the target, but follows no chain beyond two hops."""

    def choose(self, rules, now, moves):
        lane = rules.lanes[now.seat]
        aim = max(bits(lane.target & ~now.taken), key=lane.ahead.__getitem__, default=lane.corner)
        x, y = rules.grid.places[aim]

        def gain(move):
            before, after = (
                abs(complex(column - x, row - y)) for column, row in map(rules.grid.places.__getitem__, move)
            )
            settled = lane.target >> move.source & 1 and lane.ahead[move.source] >= lane.ahead[aim]
            return -99 if settled else before - after + (lane.home >> move.source & 1)

        return next(move for move in sorted(moves, key=gain, reverse=True) if len(rules.path(now, move)) <= 3)


CHILDREN = {"dame": Child, "muehle": Child, "gobang": GobangChild, "halma": HalmaChild}
