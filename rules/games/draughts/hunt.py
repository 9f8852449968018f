"""The captures of one piece. A flying king can have millions, so they are found one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

Path = tuple[int, ...]
Rays = tuple[tuple[tuple[int, Path], ...], ...]  # for each field: a direction, and the fields that way
_Leap = tuple[int, int, list[int]]  # a direction, the piece that is jumped, and the fields behind it

new = tuple.__new__  # twice as fast as a named tuple's own constructor


class Move(NamedTuple):
    """A path of one field is a huff if it captures that field, and else a reserve that enters there."""

    path: Path
    captured: int = 0


class PartialCapture(NamedTuple):
    """A capture under way. `barred` is the direction of an about-turn, where nothing else prevents one."""

    path: Path
    captured: int = 0
    barred: int = 0


class Hunt:
    """`taken` are the fields in the piece's way, and `prey` those that it may jump."""

    __slots__ = ("_landings", "_leave", "_most", "_prey", "_rays", "_seen", "_taken", "due", "start")

    def __init__(self, start: int, rays: Rays, taken: int, prey: int, landings: int, leave: bool) -> None:
        self.start = start
        self.due = 0  # how many pieces a capture has to take
        self._rays = rays
        self._taken = taken
        self._prey = prey
        self._landings = landings
        self._leave = leave  # whether captured pieces leave at once
        self._seen: dict[int, list[_Leap]] = {}
        self._most: dict[int, int] = {}

    def insist_on_most(self) -> int:
        self.due = self._most_from(self.start, 0, 0)
        return self.due

    def follow(self, path: Path) -> PartialCapture | None:
        """The capture that has come along this path, if the rules allow it so far."""
        trail: PartialCapture | None = PartialCapture(path[:1]) if path[0] == self.start else None
        for field in path[1:]:
            trail = trail and next((on for on in self.onward(trail) if on.path[-1] == field), None)
        return trail

    def onward(self, trail: PartialCapture) -> list[PartialCapture]:
        """The next jumps. Behind each piece, a field from which the capture goes on has to be chosen."""
        path, before, barred = trail
        trails = []
        for way, victim, behind in self._leaps(path[-1], before):
            if victim & before or way == barred:
                continue
            captured, back = before | victim, -way if self._leave else 0
            if self.due:
                behind = [on for on in behind if self._most_from(on, captured, back) == self.due]
            elif len(behind) > 1:
                behind = [on for on in behind if self._goes_on(on, captured, back)] or behind
            for on in behind:
                trails.append(new(PartialCapture, ((*path, on), captured, back)))
        return trails

    def landings(self, trail: PartialCapture) -> list[int]:
        """The fields behind the pieces that can be jumped next, whether or not the capture goes on there."""
        leaps = self._leaps(trail.path[-1], trail.captured)
        open_leaps = (leap for leap in leaps if leap[0] != trail.barred and not leap[1] & trail.captured)
        return [on for _, _, behind in open_leaps for on in behind]

    def moves(self, trail: PartialCapture, end: int | None = None) -> Iterator[Move]:
        """The whole captures that come of a trail; with `end`, only those that end there."""
        in_vain: set[tuple[int, int, int]] = set()

        def finish(trail: PartialCapture) -> Iterator[Move]:
            place, found = (trail.path[-1], trail.captured, trail.barred), False
            if place in in_vain:
                return
            following = self.onward(trail)
            if not following and end in (None, trail.path[-1]):
                yield Move(trail.path, trail.captured)
                return
            for on in following:
                for move in finish(on):
                    found = True
                    yield move
            if not found:
                in_vain.add(place)

        return finish(trail)

    def all_moves(self) -> list[Move]:
        moves, trails = [], [new(PartialCapture, ((self.start,), 0, 0))]
        while trails:
            trail = trails.pop()
            if following := self.onward(trail):
                trails += following[::-1]
            else:
                moves.append(new(Move, trail[:2]))
        return moves

    def _leaps(self, field: int, captured: int) -> list[_Leap]:
        """Pieces that are captured but still stand are among them."""
        gone = captured if self._leave else 0
        leaps = self._seen.get(gone << 6 | field)
        if leaps is None:
            leaps = self._seen[gone << 6 | field] = []
            taken = self._taken ^ gone
            for way, ray in self._rays[field]:
                victim, behind = 0, []
                for on in ray:
                    if taken >> on & 1:
                        if victim or not self._prey >> on & 1:
                            break
                        victim = 1 << on
                    elif victim:
                        behind.append(on)
                if behind:
                    leaps.append((way, victim, behind[: self._landings]))
        return leaps

    def _goes_on(self, field: int, captured: int, barred: int) -> bool:
        return any(way != barred and not victim & captured for way, victim, _ in self._leaps(field, captured))

    def _most_from(self, field: int, captured: int, barred: int) -> int:
        """The most pieces that a capture can take in all, when it has got this far."""
        known, most, everything = self._most, captured.bit_count(), self._prey.bit_count()
        for way, victim, behind in self._leaps(field, captured):
            if victim & captured or way == barred:
                continue
            back = -way if self._leave else 0
            place = (captured | victim) << 11 | (back & 31) << 6
            for on in behind:
                count = known.get(place | on)
                if count is None:
                    count = known[place | on] = self._most_from(on, captured | victim, back)
                if count > most:
                    most = count
                    if most == everything:
                        return most
        return most
