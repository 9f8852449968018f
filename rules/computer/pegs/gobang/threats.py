"""Wins at Gobang by threats alone. A four or an open three leaves few replies, so this sees very far."""

from rules.computer.context import Budget
from rules.computer.pegs.gobang.lines import BoardLines, Rows

_MOST_KNOWN = 100_000
_FOUR, _THREE = 1, 2  # what each costs of the depth: a four has only one reply


class Threats:
    """Boards are lined. `pegs` is how many the attacker has in hand."""

    def __init__(self, lines: BoardLines, budget: Budget) -> None:
        self._lines = lines
        self._spend = budget.spend
        self._won: dict[tuple[int, int], int] = {}
        self._in_vain: dict[tuple[int, int], int] = {}  # the depth that was tried

    def attack(self, own: int, other: int, pegs: int, depth: int) -> int | None:
        """The field with which the side to move forces five in a row."""
        key = (own, other)
        if key in self._won:
            return self._won[key]
        if pegs < 1 or self._in_vain.get(key, -_THREE) >= depth:
            return None
        self._spend()
        if len(self._in_vain) + len(self._won) > _MOST_KNOWN:
            self._in_vain.clear()
            self._won.clear()
        lines = self._lines
        mine, theirs = lines.rows(own, other), lines.rows(other, own)
        if mine.fours:
            return lines.fields(mine.gaps(mine.fours))[0]
        if pegs > 1 and not theirs.fours and mine.open(mine.threes):
            return lines.fields(mine.openings(mine.threes))[0]
        for field, cost in self._threats(mine, theirs, depth):
            if self._cannot_parry(own | lines.spots[field], other, pegs - 1, depth - cost):
                self._won[key] = field
                return field
        self._in_vain[key] = depth
        return None

    def _threats(self, mine: Rows, theirs: Rows, depth: int) -> list[tuple[int, int]]:
        lines, spots = self._lines, self._lines.spots
        if theirs.fours:
            blocks = lines.fields(theirs.gaps(theirs.fours))
            return [(blocks[0], 0)] if len(blocks) == 1 else []
        if depth < _FOUR:
            return []
        fours, threes, growing = mine.gaps(mine.threes), mine.openings(mine.twos), mine.gaps(mine.twos)
        forcing, spreading = fours | threes, mine.openings(mine.ones)
        parries = lines.parries(theirs) if theirs.open(theirs.threes) else None
        ranked = []
        for field in lines.fields(forcing):
            spot = spots[field]
            cost = _FOUR if spot & fours else _THREE
            if cost == _THREE and (depth < cost or (parries is not None and field not in parries)):
                continue
            forks = (spot & forcing).bit_count() - 1
            if forks or depth > cost or spot & fours:  # the last threat has to be a double one
                promise = 8 * forks + 2 * (spot & growing).bit_count() + (spot & spreading).bit_count()
                ranked.append((-promise, field, cost))
        return [(field, cost) for _, field, cost in sorted(ranked)]

    def _cannot_parry(self, own: int, other: int, pegs: int, depth: int) -> bool:
        lines = self._lines
        mine = lines.rows(own, other)
        if mine.fours:
            replies = lines.fields(mine.gaps(mine.fours))
            if len(replies) > 1:
                return pegs > 0
        elif pegs > 1 and mine.open(mine.threes):
            theirs = lines.rows(other, own)
            replies = lines.parries(mine) + lines.fields(theirs.gaps(theirs.threes))
        else:
            return False
        return all(self.attack(own, other | lines.spots[reply], pegs, depth) is not None for reply in replies)
