"""Wins at Gobang by threats alone. A four or an open three leaves few replies, so this sees very far.

In a long chain nearly every threat builds on the peg before it. Those cost little depth, and the others much.
"""

from collections import defaultdict

from rules.computer.context import Budget
from rules.computer.pegs.gobang.lines import BoardLines, Rows

DEPTHS = (2, 4, 6, 9, 12, 16, 21, 28)

_MOST_KNOWN = 100_000
_FOUR, _THREE = 1, 2  # what each costs of the depth: a four has only one reply
_APART = 3  # what it costs more if it does not use the last peg
_ENDLESS = 1000
_ANYWHERE = -1


class Threats:
    """Boards are lined. `pegs` is how many the attacker has in hand."""

    def __init__(self, lines: BoardLines, budget: Budget) -> None:
        self._lines = lines
        self._spend = budget.spend
        self._won: dict[tuple[int, int], int] = {}
        self._in_vain: dict[tuple[int, int], int] = {}  # the depth that was tried
        self._cuts = 0  # how often a threat was left untried for want of depth
        self.wins = defaultdict[int, int](int)  # how often each field was part of a win

    def attack(self, own: int, other: int, pegs: int, depth: int, zone: int = _ANYWHERE) -> int | None:
        """The field with which the side to move forces five in a row. `zone` is in line with its last peg."""
        key = (own, other)
        if key in self._won:
            return self._won[key]
        if pegs < 1:
            return None
        if (tried := self._in_vain.get(key, -_ENDLESS)) >= depth:
            self._cuts += tried < _ENDLESS
            return None
        self._spend()
        if len(self._in_vain) + len(self._won) > _MOST_KNOWN:
            self._in_vain.clear()
            self._won.clear()
        lines, cuts = self._lines, self._cuts
        mine, theirs = lines.rows(own, other), lines.rows(other, own)
        if mine.fours:
            return lines.fields(mine.gaps(mine.fours))[0]
        if pegs > 1 and not theirs.fours and mine.open(mine.threes):
            return lines.fields(mine.openings(mine.threes))[0]
        for field, cost in self._threats(mine, theirs, depth, zone):
            onward = lines.zones[field] | (0 if cost else zone)
            if self._cannot_parry(own | lines.spots[field], other, pegs - 1, depth - cost, onward):
                self._won[key] = field
                self.wins[field] += 1
                return field
        self._in_vain[key] = depth if self._cuts > cuts else _ENDLESS
        return None

    def _threats(self, mine: Rows, theirs: Rows, depth: int, zone: int) -> list[tuple[int, int]]:
        lines, spots = self._lines, self._lines.spots
        if theirs.fours:
            blocks = lines.fields(theirs.gaps(theirs.fours))
            return [(blocks[0], 0)] if len(blocks) == 1 else []
        fours, threes, growing = mine.gaps(mine.threes), mine.openings(mine.twos), mine.gaps(mine.twos)
        forcing, spreading = fours | threes, mine.openings(mine.ones)
        parries = lines.parries(theirs) if theirs.open(theirs.threes) else None
        ranked = []
        for field in lines.fields(forcing):
            spot = spots[field]
            if parries is not None and not spot & fours and field not in parries:
                continue
            aims = spot & forcing
            forks, cost = aims.bit_count() - 1, _FOUR if spot & fours else _THREE
            others = spot ^ aims  # the directions in which it could lead on
            if not (forks or aims & zone):
                cost += _APART
            if not (forks or others & growing or aims & fours & threes):
                cost += 1 if others & spreading else _APART
            if depth < cost + (not forks):  # the last threat has to be a double one
                self._cuts += 1
                continue
            promise = 8 * forks + 2 * (spot & growing).bit_count() + (spot & spreading).bit_count()
            ranked.append((cost - promise - min(self.wins.get(field, 0), 6), field, cost))
        return [(field, cost) for _, field, cost in sorted(ranked)]

    def _cannot_parry(self, own: int, other: int, pegs: int, depth: int, zone: int) -> bool:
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
        for reply in replies:
            if self.attack(own, other | lines.spots[reply], pegs, depth, zone) is None:
                return False
        return True

    def only_delays(self, own: int, other: int, rival_pegs: int, depth: int) -> bool:
        """Whether the threat just made can be answered so that the rival's chain of threats still stands."""
        lines, mine = self._lines, self._lines.rows(own, other)
        if mine.fours:
            replies = lines.fields(mine.gaps(mine.fours))
        else:
            replies = lines.parries(mine) if mine.open(mine.threes) else []
        answered = (other | lines.spots[reply] for reply in replies)
        return any(self.attack(board, own, rival_pegs - 1, depth) is not None for board in answered)
