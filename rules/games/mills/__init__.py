"""Mühle and Kleine Mühle."""

from rules.entry import Entry
from rules.options import ENDINGS, choice, switch

ENTRIES = (
    Entry(
        "muehle",
        "mills",
        "muehle:Muehle",
        players=[2],
        age=8,
        minutes=15,
        options=[choice("all_in_mills", "nothing", "take"), switch("flying", "on")],
        unlisted=[ENDINGS],
    ),
    Entry(
        "kleine-muehle",
        "mills",
        "kleine_muehle:KleineMuehle",
        players=[2],
        age=6,
        minutes=3,
        options=[choice("board", "diagonals", "plain", "diamond"), switch("centre_first", "on")],
    ),
)
