"""What a position of the capturing games is worth to the seat to move, by the game's network."""

from functools import cache

from rules.computer.network import Network, Sums, network_for
from rules.games.draughts import variants
from rules.games.draughts.game import Draughts
from rules.games.draughts.play import Board
from rules.games.draughts.variants import Variant

_GAMES = {
    variants.DAME.special: "dame",
    variants.FRENCH.special: "franzoesische-dame",
    variants.ENGLISH.special: "englische-dame",
    variants.ITALIAN.special: "italienische-dame",
    variants.TURKISH.special: "tuerkische-dame",
    variants.LOSING.special: "schlag-dame",
    variants.OLD_GERMAN.special: "altdeutsche-dame",
    variants.CONTRACT.special: "contract-checkers",
    variants.CHECKERS.special: "checkers",
}
_MOST_STEPS, _RESERVES, _THREAT = 24, 32, 40  # bits of the last two words
_HUFF = 100


def counts_steps(variant: Variant) -> bool:
    """Whether the network is also told of the free steps, the reserves and a threat, which takes time."""
    return variant not in (variants.CHECKERS, variants.DAME, variants.ENGLISH, variants.ITALIAN)


def network_of(variant: Variant) -> Network:
    return network_for(_GAMES[variant.special])


@cache
def sums_for(network: Network, seat: int) -> tuple[Sums, ...]:
    """For one's own men, the rival's, one's own kings and the rival's; then for the steps of both."""
    return tuple(network.sums(word, turned=seat == 1 and word < 4) for word in range(6))


class LearnedJudge:
    def __init__(self, game: Draughts) -> None:
        self._engine = game.engine
        self._network = network_of(game.variant)
        self._sums = [sums_for(self._network, seat) for seat in (0, 1)]
        self._counts_steps = counts_steps(game.variant)

    def evaluate(self, state: Board) -> int:
        return self._network.value(self.total(state)) + (_HUFF if state.huffable else 0)

    def total(self, state: Board) -> int:
        seat, sides, kings, _, _, reserves = state
        own, other, sums = sides[seat], sides[1 - seat], self._sums[seat]
        total = sums[0][own & ~kings] + sums[1][other & ~kings]
        if kings:
            total += sums[2][own & kings] + sums[3][other & kings]
        if self._counts_steps:
            engine, rival = self._engine, 1 - seat
            steps = min(engine.count_steps(seat, own, other, kings), _MOST_STEPS)
            total += sums[4][1 << steps | 1 << _RESERVES + reserves[seat]]
            steps = min(engine.count_steps(rival, other, own, kings), _MOST_STEPS)
            threat = engine.jumpers(rival, other, own, kings) != 0
            total += sums[5][1 << steps | 1 << _RESERVES + reserves[rival] | 1 << _THREAT + threat]
        return total
