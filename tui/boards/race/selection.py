"""Narrows a throw's moves down to one: the piece, and then where it lands if there is more than one way."""

from collections.abc import Mapping

from rules.game import Steps
from rules.games.race.moves import Move, field_of


class RaceSelection:
    """A sole piece is chosen from the start. Moves keep the rules' order, which is the order of Tab."""

    def __init__(self, steps: Mapping[Move, Steps]) -> None:
        self.steps = {move: way for move, way in steps.items() if way}
        starts = {way[0] for way in self.steps.values() if len(way) > 1}
        self._given: Steps = tuple(starts) if len(starts) == 1 else ()
        self.chosen = self._given

    def moves(self, *onward: str) -> list[Move]:
        """Those that are left after the chosen steps and these."""
        begun = (*self.chosen, *onward)
        return [move for move, way in self.steps.items() if way[: len(begun)] == begun]

    def stops(self) -> list[str]:
        return list(dict.fromkeys(self.steps[move][len(self.chosen)] for move in self.moves()))

    def stops_on(self, field: str) -> list[str]:
        return [stop for stop in self.stops() if field_of(stop) == field]

    def meant_by(self, step: str) -> list[Move]:
        """The moves through a stop, or else those that land on it: a landing field may be picked at once."""
        return self.moves(step) or [move for move in self.moves() if self.steps[move][-1] == step]

    def switch_to(self, step: str) -> bool:
        """Chooses another piece, if that is one."""
        found = any(way[0] == step and len(way) > 1 for way in self.steps.values())
        self.chosen = (step,) if found else self.chosen
        return found

    def drop(self) -> bool:
        dropped, self.chosen = self.chosen != self._given, self._given
        return dropped
