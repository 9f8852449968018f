"""The race boards as data: a graph of fields with the places to draw them, for rules and painter alike."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping

from rules.fields import column_and_row, field_name

RED, BLUE, GREEN, YELLOW, GOLD = range(5)
COLOURS = ("red", "blue", "green", "yellow", "gold")

Path = tuple[str, ...]


class Plan:
    """Read from a drawing, in which fields that touch are joined.

    `=` is a bench, `#` a barricade at the start, `*` the centre or goal, `R B G Y` the field on which a
    colour comes in, and `r b g y` its goal fields. `homes` are the hideouts or houses by colour, each
    joined to its colour's first field. `places` holds every field's column and row.
    """

    def __init__(self, drawing: str, homes: Path) -> None:
        rows = drawing.strip("\n").split("\n")[::-1]
        drawn = {
            (column, row): mark
            for row, line in enumerate(rows)
            for column, mark in enumerate(line[::2])
            if mark not in " ."
        }
        self.marks = {field_name(*place): mark for place, mark in drawn.items()}
        self.homes = homes
        self.starts = tuple(self.marked(letter)[0] for letter in "RBGY")
        self.benches = frozenset(self.marked("="))
        self.places = {field_name(*place): place for place in drawn}
        self.places |= {home: column_and_row(home) for home in homes}
        self.neighbours: dict[str, Path] = {
            field_name(column, row): tuple(
                field_name(column + right, row + up)
                for right, up in ((0, 1), (-1, 0), (1, 0), (0, -1))
                if (column + right, row + up) in drawn
            )
            for column, row in drawn
        }
        self.neighbours |= {home: (start,) for home, start in zip(homes, self.starts, strict=True)}
        self._walks: dict[tuple[str, int], tuple[Path, ...]] = {}

    def marked(self, mark: str) -> Path:
        return tuple(field for field, drawn in self.marks.items() if drawn == mark)

    def walks(self, source: str, pips: int) -> tuple[Path, ...]:
        """Every way of so many steps that never reverses, with its source. None leads into a home."""
        if (source, pips) not in self._walks:
            self._walks[source, pips] = tuple(self.onward((source,), pips))
        return self._walks[source, pips]

    def onward(self, path: Path, pips: int) -> Iterator[Path]:
        """The ways in which a walk can go on for so many steps."""
        if not pips:
            yield path
            return
        for field in self.neighbours[path[-1]]:
            if path[-2:-1] != (field,):
                yield from self.onward((*path, field), pips - 1)

    def distances(self, source: str, avoiding: Collection[str] = ()) -> Mapping[str, int]:
        found, waiting = {source: 0}, deque([source])
        while waiting:
            field = waiting.popleft()
            for beside in self.neighbours[field]:
                if beside not in found and beside not in avoiding:
                    found[beside] = found[field] + 1
                    waiting.append(beside)
        return found


class Circuit(Plan):
    """A track that is run clockwise. A colour's course is one `LAP` from its start, and then its goal."""

    LAP = 48

    def __init__(self, drawing: str, homes: Path) -> None:
        super().__init__(drawing, homes)
        track = [self.starts[RED]]
        while len(track) < self.LAP:
            track.append(
                next(f for f in self.neighbours[track[-1]] if f not in track and self.marks[f] not in "rbgy")
            )
        self.track = tuple(track)
        self.courses = tuple(self._course(colour) for colour in range(4))
        self.goals = tuple(course[self.LAP :] for course in self.courses)
        self.progress = tuple({field: step for step, field in enumerate(course)} for course in self.courses)

    def _course(self, colour: int) -> Path:
        start = self.track.index(self.starts[colour])
        lap = self.track[start:] + self.track[:start]
        from_tip = self.distances(lap[-1], avoiding=self.track)
        return lap + tuple(sorted(self.marked("rbgy"[colour]), key=from_tip.__getitem__))


RING = Plan(
    """
. . . . . . . . . . . . . . .
  B o o = o o o o o = o o G
  o           o           o
  o           o           o
  =           =           =
  o           o           o
  o           o           o
  o o o = o o * o o = o o o
  o           o           o
  o           o           o
  =           =           =
  o           o           o
  o           o           o
  R o o = o o o o o = o o Y
. . . . . . . . . . . . . . .
""",
    homes=("a1", "a15", "o15", "o1"),
)

CROSS = Circuit(
    """
          o = G
          o g o
          o g o
          o g o
          o g o
B o o o o =   = o o o o o
= b b b b       y y y y =
o o o o o =   = o o o o Y
          o r o
          o r o
          o r o
          o r o
          R = o
""",
    homes=("c3", "c11", "k11", "k3"),
)

PYRAMID = Plan(
    """
                *
o o o o o o o o # o o o o o o o o
o                               o
o o o o o o o o # o o o o o o o o
                #
            o o # o o
            o       o
        o o # o o o # o o
        o               o
    o o o o o o o o o o o o o
    o       o       o       o
# o o o # o o o # o o o # o o o #
o       o       o       o       o
o o R o o o G o o o Y o o o B o o
""",
    homes=("c0", "o0", "g0", "k0"),
)
