"""The capturing games on the draughts board."""

from rules.entry import Entry
from rules.games.draughts.game import Draughts
from rules.options import choice, switch

ENTRIES = (
    Entry(
        "dame",
        "draughts",
        Draughts,
        players=[2],
        age=10,
        minutes=15,
        options=[choice("king_lands", "anywhere", "behind"), switch("huffing")],
    ),
)
