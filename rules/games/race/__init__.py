"""The race games: one die, and pieces that run on a plan of fields."""

from rules.entry import Entry
from rules.options import choice, switch

_PLAYERS = (2, 3, 4)

ENTRIES = (
    Entry(
        "fang-den-hut",
        "race",
        "fang_den_hut:FangDenHut",
        players=_PLAYERS,
        age=6,
        minutes=20,
        options=[
            choice("hats", "4", "6"),
            choice("victory", "attack", "defence"),
            choice("teams", "off", "on", "shared"),
            switch("return", "on"),
            switch("golden_hat"),
        ],
    ),
    Entry(
        "pachisi",
        "race",
        "pachisi:Pachisi",
        players=_PLAYERS,
        age=6,
        minutes=30,
        options=[choice("colours", "1", "2"), switch("teams")],
    ),
    Entry(
        "huetchen-pachisi",
        "race",
        "huetchen_pachisi:HuetchenPachisi",
        players=_PLAYERS,
        age=6,
        minutes=30,
        options=[switch("teams")],
    ),
    Entry(
        "malefiz",
        "race",
        "malefiz:Malefiz",
        players=_PLAYERS,
        age=6,
        minutes=30,
        options=[switch("last_row_capture")],
    ),
    Entry(
        "mensch-aergere-dich-nicht",
        "race",
        "aergere_dich_nicht:AergereDichNicht",
        players=_PLAYERS,
        age=5,
        minutes=30,
        options=[switch("three_tries", "on"), switch("must_capture"), switch("goal_jumping", "on")],
    ),
)
