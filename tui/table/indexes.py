"""What the panels know of a match's past. It is built once for all viewers, and then follows each move."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from rules.match import Match, Ply
from rules.sheet import Sheet

MoveRow = tuple[int, ...]  # the indexes of its moves


class _MoveRows:
    """The list of moves, without throws: a round a row for two players, and else a move a row."""

    def __init__(self) -> None:
        self.rows: list[MoveRow] = []
        self._followed: list[Ply] = []

    def follow(self, match: Match) -> None:
        plies, followed, rows = match.plies, self._followed, self.rows
        while followed and (len(followed) > len(plies) or followed[-1] is not plies[len(followed) - 1]):
            followed.pop()
            if rows and rows[-1][-1] == len(followed) and (rest := rows.pop()[:-1]):
                rows.append(rest)
        for index in range(len(followed), len(plies)):
            ply = plies[index]
            followed.append(ply)
            if ply.seat is None or ply.throws > match.after(index).throws:
                continue
            if len(match.players) == 2 and ply.seat == 1 and rows and plies[rows[-1][-1]].seat == 0:
                rows[-1] += (index,)
            else:
                rows.append((index,))


# Neither kind of value refers to its match, so both go when it does.
_ROWS = WeakKeyDictionary[Match, _MoveRows]()
_SHEETS = WeakKeyDictionary[Match, Sheet]()


def rows_of(match: Match) -> Sequence[MoveRow]:
    if match not in _ROWS:
        _ROWS[match] = _MoveRows()
    _ROWS[match].follow(match)
    return _ROWS[match].rows


def sheet_of(match: Match) -> Sheet:
    if match not in _SHEETS:
        _SHEETS[match] = Sheet(match.rules, match.after(0).state)
    _SHEETS[match].follow(match.plies)
    return _SHEETS[match]


def build_index(match: Match) -> None:
    """A game shows its sheet if it has one, and else its moves."""
    if match.rules.has_sheet:
        sheet_of(match)
    else:
        rows_of(match)
