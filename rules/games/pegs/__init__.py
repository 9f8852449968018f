"""The games with Halma pegs in which nobody crosses the board to fill a camp."""

from rules.entry import Entry
from rules.options import Option, choice, switch

ENTRIES = (
    Entry(
        "gobang",
        "pegs",
        "gobang:Gobang",
        players=[2, 3, 4],
        age=10,
        minutes=10,
        options=[
            Option("pegs", "12", ("12", "unlimited"), span=(5, 200)),
            choice("size", "16", "15", "19"),
            switch("teams"),
        ],
    ),
    Entry("katzen-und-maeuse", "pegs", "katzen_und_maeuse:KatzenUndMaeuse", players=[2], age=8, minutes=25),
    Entry("tippy", "pegs", "tippy:Tippy", players=[2, 3, 4], age=10, minutes=5),
    Entry("rakado", "pegs", "rakado:Rakado", players=[2], age=10, minutes=15, options=[switch("huffing")]),
)
