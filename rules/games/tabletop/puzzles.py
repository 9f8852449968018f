"""The twelve matchstick puzzles. Their answers are not stored: a figure is judged by its geometry."""

from typing import NamedTuple


class Shapes(NamedTuple):
    """Exactly so many of a shape, and no loose match. A quadrilateral counts only with nothing inside."""

    shape: str
    number: int
    equal: bool = False


class Pattern(NamedTuple):
    """These matches, anywhere on the field. The player is told the picture only if it is `shown`."""

    matches: str
    mirror: bool = False
    shown: bool = False


class Puzzle(NamedTuple):
    """So many `matches` are to be removed, moved or laid, on a `field` of columns and rows of points."""

    action: str
    matches: int
    goal: Shapes | Pattern
    field: tuple[int, int]
    start: str
    triangular: bool = False
    standing: bool = False


PUZZLES = (
    Puzzle(
        "remove",
        8,
        Shapes("square", 2),
        (4, 4),
        "a1b1 a1a2 b1c1 b1b2 c1d1 c1c2 d1d2 a2b2 a2a3 b2c2 b2b3 c2d2 c2c3 d2d3 a3b3 a3a4 b3c3 b3b4 c3d3 "
        "c3c4 d3d4 a4b4 b4c4 c4d4",
    ),
    Puzzle("lay", 6, Shapes("triangle", 4), (3, 3), "", triangular=True, standing=True),
    Puzzle(
        "remove",
        7,
        Pattern("a1b1 b1b2 a2b2 a2a3 b2b3 a3b3"),
        (4, 3),
        "a1b1 a1a2 b1c1 b1b2 c1d1 c1c2 d1d2 a2b2 b2c2 b2b3 c2d2 c2c3 b3c3",
    ),
    Puzzle(
        "move",
        3,
        Shapes("quadrilateral", 3, equal=True),
        (5, 5),
        "c2d2 c2c3 d2c3 b3c3 b3b4 c3d3 c3b4 c3c4 d3c4",
        triangular=True,
    ),
    Puzzle(
        "move", 3, Shapes("square", 3), (5, 5), "b2c2 b2b3 c2d2 c2c3 d2d3 b3c3 b3b4 c3d3 c3c4 d3d4 b4c4 c4d4"
    ),
    Puzzle(
        "remove",
        5,
        Shapes("square", 3, equal=True),
        (4, 3),
        "a1b1 a1a2 b1c1 b1b2 c1d1 c1c2 d1d2 a2b2 a2a3 b2c2 b2b3 c2d2 c2c3 d2d3 a3b3 b3c3 c3d3",
    ),
    Puzzle(
        "remove",
        5,
        Shapes("triangle", 5),
        (4, 4),
        "a1b1 a1a2 b1c1 b1a2 b1b2 c1d1 c1b2 c1c2 d1c2 a2b2 a2a3 b2c2 b2a3 b2b3 c2b3 a3b3 a3a4 b3a4",
        triangular=True,
    ),
    Puzzle(
        "move",
        4,
        Shapes("square", 4, equal=True),
        (4, 4),
        "a1b1 a1a2 b1b2 a2b2 a2a3 b2c2 b2b3 c2d2 c2c3 d2d3 a3b3 b3c3 b3b4 c3d3 c3c4 b4c4",
    ),
    Puzzle(
        "move",
        4,
        Pattern("b1b2 d1d2 b2c2 b2b3 c2d2 d2d3 a3b3 a3a4 b3c3 b3b4 c3d3 d3d4 a4b4", mirror=True, shown=True),
        (6, 5),
        "c2d2 c2c3 d2d3 b3c3 b3b4 c3d3 c3c4 d3e3 d3d4 e3e4 b4c4 c4d4 d4e4",
    ),
    Puzzle(
        "move",
        6,
        Shapes("quadrilateral", 6, equal=True),
        (5, 5),
        "d1c2 d1d2 b2c2 b2b3 c2d2 c2b3 d2e2 d2d3 e2d3 b3a4 b3b4 d3c4 d3d4 a4b4 b4c4 b4b5 c4d4 c4b5",
        triangular=True,
    ),
    Puzzle(
        "remove",
        3,
        Shapes("square", 3, equal=True),
        (4, 3),
        "a1b1 a1a2 b1c1 b1b2 c1d1 c1c2 d1d2 a2b2 a2a3 b2c2 b2b3 c2d2 c2c3 a3b3 b3c3",
    ),
    Puzzle(
        "move",
        3,
        Shapes("quadrilateral", 4, equal=True),
        (5, 5),
        "c2d2 c2b3 c2c3 d2c3 d2d3 b3c3 b3b4 c3d3 c3b4 c3c4 d3c4 b4c4",
        triangular=True,
    ),
)
