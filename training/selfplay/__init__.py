"""Compiles `selfplay.c` for one game, and calls it. Python would need days for as many games."""

import ctypes
import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.computer.network import WORDS
from rules.games.draughts.engine import GRID
from rules.games.draughts.play import Board
from rules.games.mills.engine import Stones

SAMPLE = np.dtype(
    [("words", "u8", WORDS), ("value", "i2"), ("is_quiet", "?"), ("is_last", "?")],
    align=True,
)


class Style(NamedTuple):
    """How the games are played; `selfplay.c` explains the fields."""

    effort: int
    opening: int = 10
    straying: int = 6
    tolerance: int = 600
    patience: int = 40


class Position(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_uint64) for name in ("own", "other", "kings")),
        *((name, ctypes.c_int) for name in ("hand", "other_hand", "quiet")),
    )


def seen_by_the_mover(state: Board | Stones) -> Position:
    seat, rival = state.seat, 1 - state.seat
    if isinstance(state, Stones):
        return Position(state.boards[seat], state.boards[rival], 0, state.hands[seat], state.hands[rival])
    boards = (state.sides[seat], state.sides[rival], state.kings)
    return Position(*map(GRID.turned if seat else int, boards), state.reserves[seat], state.reserves[rival])


class SelfPlay:
    def __init__(self, macros: Mapping[str, object], *, optimised: bool = True) -> None:
        with TemporaryDirectory() as folder:
            library = Path(folder, "selfplay.so")
            command = [os.environ.get("CC", "cc"), "-shared", "-fPIC"]
            command += ["-O3", "-march=native"] if optimised else []
            command += [f"-D{name}={value}" for name, value in macros.items()]
            subprocess.run([*command, "-o", library, Path(__file__).with_name("selfplay.c")], check=True)
            self._library = ctypes.CDLL(str(library))

    def play(self, weights: NDArray[np.int16], style: Style, seed: int, positions: int) -> NDArray[Any]:
        """The samples of whole games, in the order of play."""
        samples = np.zeros(positions, SAMPLE)
        fields = (ctypes.c_int * len(style))(*style)
        count = self._library.play(weights.ctypes, fields, ctypes.c_uint64(seed), samples.ctypes, positions)
        return samples[:count]

    def evaluate(self, weights: NDArray[np.int16], position: Position) -> int:
        return int(self._library.evaluate(weights.ctypes, ctypes.byref(position)))

    def worth(self, weights: NDArray[np.int16], position: Position, depth: int) -> int:
        """For the side to move, by a search that remembers the earlier ones until `forget`."""
        return int(self._library.worth(weights.ctypes, ctypes.byref(position), depth))

    def forget(self) -> None:
        self._library.forget()

    def moves_to_win(
        self, weights: NDArray[np.int16], position: Position, most: int, width: int, effort: int
    ) -> int:
        """See `proof.h`."""
        return int(self._library.moves_to_win(weights.ctypes, ctypes.byref(position), most, width, effort))

    def count_moves(self, position: Position) -> int:
        return int(self._library.count_moves(ctypes.byref(position)))
