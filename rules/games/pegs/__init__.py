"""The games with Halma pegs in which nobody crosses the board to fill a camp."""

from rules.entry import Entry
from rules.games.pegs.gobang import Gobang
from rules.games.pegs.katzen_und_maeuse import KatzenUndMaeuse
from rules.games.pegs.rakado import Rakado
from rules.games.pegs.tippy import Tippy
from rules.options import Option, choice, switch

ENTRIES = (
    Entry(
        "gobang",
        "pegs",
        Gobang,
        players=[2, 3, 4],
        age=10,
        minutes=10,
        options=[
            Option("pegs", "12", ("12", "unlimited"), span=(5, 200)),
            choice("size", "16", "15", "19"),
            switch("teams"),
        ],
    ),
    Entry("katzen-und-maeuse", "pegs", KatzenUndMaeuse, players=[2], age=8, minutes=25),
    Entry("tippy", "pegs", Tippy, players=[2, 3, 4], age=10, minutes=5),
    Entry("rakado", "pegs", Rakado, players=[2], age=10, minutes=15, options=[switch("huffing")]),
)
