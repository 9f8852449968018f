"""The games on the draughts board in which pieces are shut in."""

from rules.entry import Entry
from rules.options import choice

ENTRIES = (
    Entry(
        "wolf-und-schafe",
        "enclosing",
        "wolf_und_schafe:WolfUndSchafe",
        players=[2],
        age=8,
        minutes=5,
        options=[choice("wolf_start", "anywhere", "far-row")],
    ),
    Entry("blockade", "enclosing", "blockade:Blockade", players=[2], age=10, minutes=20),
)
