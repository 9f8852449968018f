"""The free sheet, for every game that the box does not know."""

from rules.entry import Entry
from rules.options import MOST_ROUNDS, choice, number, text

MOST_POINTS = 9_999_999
MOST_ROWS = 30

ZETTEL = Entry(
    "zettel",
    "sheet",
    "zettel:Zettel",
    players=range(1, 9),
    age=6,
    minutes=30,
    options=(
        text("title"),
        choice("wins", "high", "low"),
        number("target", 0, (0, 100, 500, 1000, 10_000), MOST_POINTS, least=0),
        number("rounds", 0, (0, 3, 5, 10, 20), MOST_ROUNDS, least=0),
        text("rows", most_parts=MOST_ROWS),
    ),
)
ENTRIES = (ZETTEL,)
