"""The games on the bare table: Memory, Mikado and the matchstick puzzles."""

from rules.entry import Entry
from rules.games.tabletop.puzzles import PUZZLES
from rules.options import MOST_ROUNDS, choice, number, switch

ENTRIES = (
    Entry(
        "memory",
        "tabletop",
        "memory:Memory",
        players=range(1, 9),
        age=3,
        minutes=15,
        options=[choice("pairs", "36", "18", "12", "6").recommending("12")],
    ),
    Entry(
        "mikado",
        "tabletop",
        "mikado:Mikado",
        players=range(1, 9),
        age=6,
        minutes=15,
        options=[number("rounds", 5, (1, 3, 5), MOST_ROUNDS), switch("timing", "on")],
    ),
    Entry(
        "streichhoelzer",
        "tabletop",
        "matchsticks:Matchsticks",
        players=[1],
        age=8,
        minutes=5,
        options=[choice("puzzle", *map(str, range(1, len(PUZZLES) + 1)))],
    ),
)
