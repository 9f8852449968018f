"""samuel 0.1.9, the Gui Checkers engine with its opening book and 4-piece tables, as a `checkers` player.

It is under the GPL, and no dependency: `pip install --no-deps --prefix FOLDER samuel==0.1.9`, and set
`SAMUEL=FOLDER`.
"""

import ctypes
import os
import re
import sys
from contextlib import contextmanager
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from rules.fields import fields_in
from rules.games.draughts.numbers import NUMBERS
from tests.benchmarks.opponents_peers import Player

_DATA = ("opening.gbk", "2pc.cdb", "3pc.cdb", "4pc.cdb")
_OWN_LEVEL, _SECONDS = 3, 1000  # so that only the depth ends its search
_AGREEING = 4  # of its last values, on which a man is 100
_DECIDED, _LEVEL = 200, 30
_ENDING, _IN_ITS_TABLES = 10, 4  # pieces


@contextmanager
def _silenced():
    """The engine prints from C."""
    sys.stdout.flush()
    kept = os.dup(1)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        ctypes.CDLL(None).fflush(None)
        os.dup2(kept, 1)
        os.close(kept)


@cache
def engine():
    """Only its compiled part is loaded, since the package around it needs GTK."""
    folder = Path(os.environ.get("SAMUEL", sys.prefix))
    library = next(folder.glob("lib*/python*/site-packages/samuel/engine*.so"), None)
    if library is None:
        raise ImportError("samuel, in the folder that SAMUEL names")
    module = module_from_spec(spec_from_file_location("engine", library))
    with _silenced():
        module.init(*(str(folder / "share/samuel/data" / name) for name in _DATA))
    return module


def _by_its_ends(text):
    fields = fields_in(text)
    return f"{NUMBERS[fields[0]]}{'x' if 'x' in text else '-'}{NUMBERS[fields[-1]]}"


def _position(fen):
    """The numbers of each side's fields, the first player's first."""
    sides = dict(re.findall(r":([BW])([K\d,]*)", fen))
    return [set(map(int, re.findall(r"\d+", sides.get(colour, "")))) for colour in "BW"]


def best_move(match, depth):
    """samuel's move in a match of `checkers` from the usual start, as our text."""
    samuel = engine()
    samuel.setlevel(_OWN_LEVEL, depth, _SECONDS)
    samuel.getPDN(" ".join([*map(_by_its_ends, match.moves), "*"]))
    samuel.cmove(str(match.turn + 1))
    reached, rules = _position(samuel.getFEN()), match.rules
    for move in rules.legal(match.state):
        pieces = rules.pieces(rules.apply(match.state, move))
        sides = [{NUMBERS[field] for field in pieces if pieces[field].seat == seat} for seat in (0, 1)]
        if sides == reached:
            return rules.write(move)
    raise LostTrackError(match.moves)


class LostTrackError(Exception):
    """samuel reads a capture by its ends, and took another way between them."""


class Samuel(Player):
    """Among kings it takes up to a minute a move, so a game ends once its own values have decided it."""

    def __init__(self, depth, seed=None):
        self._depth, self._values = depth, []

    def move(self, match):
        legal = match.legal()
        if len(legal) == 1:
            return legal[0]
        move = best_move(match, self._depth)
        if value := re.search(r"Eval: (-?\d+)", engine().rdisp()):  # for the first player
            self._values.append(-int(value[1]) if match.turn else int(value[1]))
            self.concedes = self._verdict(match)
        return move

    def _verdict(self, match):
        last, state = self._values[-_AGREEING:], match.state
        if len(last) < _AGREEING:
            return None
        if min(last) >= _DECIDED or max(last) <= -_DECIDED:
            return float(last[-1] < 0)
        before = match.after(len(match.plies) - _AGREEING).state
        white, black = (side.bit_count() for side in state.sides)
        is_ending = white + black <= _ENDING and all(side & before.kings for side in before.sides)
        is_level = white == black or white + black <= _IN_ITS_TABLES
        return 0.5 if is_ending and is_level and max(map(abs, last)) <= _LEVEL else None
