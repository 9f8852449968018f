"""Learns a game's network: it plays against itself, and is fitted to what its searches found later on."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.computer import learned
from rules.computer.network import HEADER, INPUTS, SURE, WORD_INPUTS
from training.recipes import Recipe, macros, symmetries
from training.selfplay import SelfPlay

Floats = NDArray[np.float32]

_LAMBDA = 0.75  # how much of a position's target comes from the next one's, and not from its own search
_DISCOUNT = 0.997  # for each move, so that a near win is better than a far one
_BATCH = 512
_FIRST_RATE, _LAST_RATE = 4e-4, 1e-5
_BOARD_WORDS = 4  # the words that are sets of fields


def targets(samples: NDArray[Any]) -> Floats:
    """The expected result of each position, from -1 to 1, by TD(lambda)."""
    searched = np.tanh(samples["value"] / np.float32(SURE))
    found = searched
    for _ in range(24):  # moves; later positions have next to no weight
        blended = (1 - _LAMBDA) * searched - _LAMBDA * np.roll(found, -1)
        found = np.where(samples["is_last"], searched, _DISCOUNT * blended)
    return np.asarray(found, np.float32)


def inputs(words: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """A row of packed bits for each position: every word, and after it one bit for its count."""
    counts = (words != 0).astype("<u4") << np.bitwise_count(words)
    parts = [part[..., None].view(np.uint8) for part in (words.astype("<u8"), counts)]
    return np.concatenate(parts, axis=2).reshape(len(words), -1)


class Learner:
    """The network of `rules.computer.network` in floating point, fitted by Adam."""

    def __init__(self, weights: Floats, arrangements: list[list[int]], rng: np.random.Generator) -> None:
        self.weights = weights
        self.used = np.zeros(INPUTS, bool)  # most inputs never occur, and cost nothing
        self._rng = rng
        self._signs = np.resize(np.array([1, -1], np.float32), weights.shape[1])
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0
        self._orders = np.tile(np.arange(INPUTS), (len(arrangements), 1))
        for first in range(0, _BOARD_WORDS * WORD_INPUTS, WORD_INPUTS):
            self._orders[:, first : first + 64] = first + np.array(arrangements)

    def rounded(self) -> NDArray[np.int16]:
        return np.asarray(np.rint(self.weights * SURE), np.int16)

    def fit(self, rows: NDArray[np.uint8], wanted: Floats, batches: int, rate: float) -> float:
        """Gives the mean squared error."""
        occurs = np.unpackbits(np.bitwise_or.reduce(rows), bitorder="little").astype(bool)
        self.used |= occurs[self._orders].any(axis=0)
        weights, mean, square = self.weights[self.used], self._mean[self.used], self._square[self.used]
        orders, total = self._orders[:, self.used], 0.0
        for batch in range(batches):
            chosen = self._rng.integers(len(rows), size=_BATCH)
            bits = np.unpackbits(rows.take(chosen, axis=0), axis=1, bitorder="little")
            seen = bits.take(orders[batch % len(orders)], axis=1).astype(np.float32)
            sums = seen @ weights
            active = (sums > 0).astype(np.float32)
            sums *= active
            errors = np.tanh(sums @ self._signs) - wanted[chosen]
            seen *= errors[:, None]
            gradient = (seen.T @ active) * self._signs
            self._steps += 1
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self._steps) * (gradient * gradient - square)
            mean += 1e-12  # keeps clear of denormal numbers, which are slow
            weights -= rate * mean / (np.sqrt(square) + 1e-2)
            total += float(errors @ errors)
        self.weights[self.used], self._mean[self.used], self._square[self.used] = weights, mean, square
        return total / batches / _BATCH

    def piece_worth(self, words: NDArray[np.uint64]) -> int:
        """What the lead of one man is worth, in those positions that have many men and no king."""
        own, other = np.bitwise_count(words[:, :2]).astype(int).T
        chosen = (abs(own - other) == 1) & (own + other > 11) & (words[:, 2] | words[:, 3] == 0)
        seen = np.unpackbits(inputs(words[chosen]), axis=1, bitorder="little").astype(np.float32)
        values = np.maximum(seen @ self.weights, 0) @ self._signs
        return round(float(np.mean(values * (own - other)[chosen])) * SURE)


def weights_of(game: str) -> NDArray[np.int16]:
    """The weights of the network that the project has now."""
    return np.frombuffer(learned.read(game), "<i2", offset=HEADER.size).reshape(INPUTS, -1).copy()


def train(game: str, recipe: Recipe, seed: int, report: Callable[[str], None]) -> bytes:
    """The network, as `Network` reads it."""
    rng = np.random.default_rng(seed)
    self_play = SelfPlay({**macros(game), "UNITS": recipe.units})
    start = weights_of(recipe.parent) / SURE if recipe.parent else rng.normal(0, 0.01, (INPUTS, recipe.units))
    learner = Learner(start.astype(np.float32), symmetries(game), rng)
    rows, wanted = deque[NDArray[np.uint8]](), deque[Floats]()
    for done in range(recipe.rounds):
        progress = done / max(recipe.rounds - 1, 1)
        style = recipe.style._replace(effort=round(recipe.style.effort * min(1, 0.2 + 2 * progress)))
        samples = self_play.play(learner.rounded(), style, int(rng.integers(1 << 62)), recipe.positions)
        words = samples["words"][samples["is_quiet"]]
        rows.append(inputs(words))
        wanted.append(targets(samples)[samples["is_quiet"]])
        if len(rows) > 2 + done // 2:  # the early games were played badly
            rows.popleft()
            wanted.popleft()
        rate = _LAST_RATE + (_FIRST_RATE / (2 if recipe.parent else 1) - _LAST_RATE) * (1 - progress)
        error = learner.fit(
            np.concatenate(rows), np.concatenate(wanted), recipe.passes * len(words) // _BATCH, rate
        )
        report(f"round {done + 1} of {recipe.rounds}: {len(words)} positions, error {error:.4f}")
    weights = learner.rounded() * learner.used[:, None]
    # Values are divided by this, so it has a floor for games in which a piece is worth little or nothing.
    worth = max(learner.piece_worth(words), SURE // 4)
    return HEADER.pack(recipe.units, worth) + weights.astype("<i2").tobytes()
