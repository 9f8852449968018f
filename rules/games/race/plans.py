"""The race boards as data: a graph of fields with the places to draw them, for rules and painter alike."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from rules.fields import column_and_row, field_name

RED, BLUE, GREEN, YELLOW, GOLD = range(5)

Path = tuple[str, ...]


class Yard(NamedTuple):
    """Where a home is drawn: its first and last column and row. `a1` is at 0, 0."""

    left: int
    right: int
    bottom: int
    top: int


class Plan:
    """Read from a drawing, in which fields that touch are joined.

    `=` is a bench, `#` a barricade at the start, `+` the centre, `*` everybody's goal, `R B G Y` the field on
    which a colour comes in, and `r b g y` its goal fields. `homes` are the hideouts or houses in that order,
    by their names in a move. `places` holds every field's column and row.
    """

    def __init__(self, drawing: str, homes: Mapping[str, Yard]) -> None:
        rows = drawing.strip("\n").split("\n")[::-1]
        drawn = {
            (column, row): mark
            for row, line in enumerate(rows)
            for column, mark in enumerate(line[::2])
            if mark not in " ."
        }
        self.marks = {field_name(*place): mark for place, mark in drawn.items()}
        self.homes, self.yards = tuple(homes), homes
        self.starts = tuple(self.marked(letter)[0] for letter in "RBGY")
        self.benches = frozenset(self.marked("="))
        self.goal_fields = frozenset(self.marked("*rbgy"))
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

    def marked(self, marks: str) -> Path:
        return tuple(field for field, drawn in self.marks.items() if drawn in marks)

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
    """A track that is run clockwise. A colour's course is one `lap` from its start, and then its goal."""

    def __init__(self, drawing: str, homes: Mapping[str, Yard]) -> None:
        super().__init__(drawing, homes)
        self.track = self._track()
        self.lap = len(self.track)
        self.courses = tuple(self._course(colour) for colour in range(4))
        self.goals = tuple(course[self.lap :] for course in self.courses)
        self.progress = tuple({field: step for step, field in enumerate(course)} for course in self.courses)

    def _track(self) -> Path:
        track, left = [self.starts[RED]], self.marks.keys() - self.goal_fields - {self.starts[RED]}
        while onward := [field for field in self.neighbours[track[-1]] if field in left]:
            track.append(onward[0])
            left.remove(onward[0])
        if left or track[0] not in self.neighbours[track[-1]]:
            raise ValueError(f"the track is no single ring: it ends on {track[-1]}")
        places = [self.places[field] for field in (*track, track[0])]
        area = sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise(places))
        return tuple(track) if area < 0 else (track[0], *reversed(track[1:]))  # its sign is the direction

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
  o o o = o o + o o = o o o
  o           o           o
  o           o           o
  =           =           =
  o           o           o
  o           o           o
  R o o = o o o o o = o o Y
. . . . . . . . . . . . . . .
""",
    homes={
        "a1": Yard(2, 6, 3, 5),
        "a15": Yard(2, 6, 9, 11),
        "o15": Yard(8, 12, 9, 11),
        "o1": Yard(8, 12, 3, 5),
    },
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
    homes={
        "c3": Yard(0, 4, 0, 3),
        "c11": Yard(0, 4, 9, 12),
        "k11": Yard(8, 12, 9, 12),
        "k3": Yard(8, 12, 0, 3),
    },
)

SMALL_CROSS = Circuit(
    """
        o o G
        o g o
        o g o
        o g o
B o o o o g o o o o o
o b b b b   y y y y o
o o o o o r o o o o Y
        o r o
        o r o
        o r o
        R o o
""",
    homes={
        "a1": Yard(0, 3, 0, 2),
        "a11": Yard(0, 3, 8, 10),
        "k11": Yard(7, 10, 8, 10),
        "k1": Yard(7, 10, 0, 2),
    },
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
    homes={
        home: Yard(left, left + 4, -3, -1) for home, left in (("c0", 0), ("o0", 12), ("g0", 4), ("k0", 8))
    },
)
