"""Narrows the legal moves down to one, field by field. The same for every board."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.game import Steps


class Candidate(NamedTuple):
    """`by_end`: its steps are the path of one piece, so its last field may stand for all of them."""

    move: Any
    steps: Steps
    by_end: bool = False


class Selection:
    """A sole piece is chosen from the start."""

    def __init__(self, candidates: Iterable[Candidate] = ()) -> None:
        candidates = list(candidates)
        self.without_fields = [candidate.move for candidate in candidates if not candidate.steps]
        self._all = [candidate for candidate in candidates if candidate.steps]
        self._starts = list(dict.fromkeys(candidate.steps[0] for candidate in self._all))
        sole = len(self._starts) == 1 and all(len(candidate.steps) > 1 for candidate in self._all)
        self._given: Steps = tuple(self._starts) if sole else ()
        self.chosen = self._given

    def still_open(self) -> list[Candidate]:
        return [each for each in self._all if each.steps[: len(self.chosen)] == self.chosen]

    def reached_by(self, field: str) -> list[Candidate]:
        """The moves that are left if this field is picked."""
        at, left = len(self.chosen), self.still_open()
        if stepping := [each for each in left if each.steps[at : at + 1] == (field,)]:
            return stepping
        ending = [each for each in left if at and each.by_end and each.steps[-1] == field]
        return ending if len(ending) == 1 else []

    def stops(self) -> list[str]:
        """The fields worth picking next. Where a path can only go one way, that is its end."""
        if not self.chosen:
            return self._starts
        at, ways = len(self.chosen), dict[str, list[Candidate]]()
        for each in self.still_open():
            ways.setdefault(each.steps[min(at, len(each.steps) - 1)], []).append(each)
        stops = []
        for field, (first, *others) in ways.items():
            far = at and not others and len(first.steps) > at + 1
            stops.append(first.steps[-1] if far and self.reached_by(first.steps[-1]) == [first] else field)
        return stops

    def completed_by(self, field: str) -> Candidate | None:
        """The move that picking this field would make."""
        if self.chosen[-1:] == (field,):  # picked twice: stop here, although it could go on
            for each in self.still_open():
                if each.steps == self.chosen:
                    return each
        reached = self.reached_by(field)
        if len(reached) != 1 or reached[0].steps[-1] != field:
            return None
        steps = reached[0].steps
        # A king's round trip passes its last field, or starts there.
        return reached[0] if steps[len(self.chosen)] != field or len(steps) == len(self.chosen) + 1 else None

    def pick(self, field: str) -> bool:
        """Goes one step on, or over to another piece. False if the field leads nowhere."""
        if self.reached_by(field):
            self.chosen += (field,)
            return True
        starting = [each for each in self._all if each.steps[0] == field]
        if len(self.chosen) == 1 and starting and all(len(each.steps) > 1 for each in starting):
            self.chosen = (field,)
            return True
        return False

    @property
    def has_begun(self) -> bool:
        return self.chosen != self._given

    def drop(self) -> bool:
        dropped, self.chosen = self.has_begun, self._given
        return dropped
