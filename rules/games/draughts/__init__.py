"""The capturing games on the draughts board."""

from rules.entry import Entry
from rules.games.draughts import variants
from rules.options import ENDINGS, Option, choice, switch

_LANDS = choice("king_lands", "anywhere", "behind")
_HUFFING = switch("huffing")


def _entry(id: str, variant: variants.Variant, minutes: int, *options: Option) -> Entry:
    return Entry(
        id,
        "draughts",
        "game:Draughts",
        {"variant": variant},
        players=[2],
        age=10,
        minutes=minutes,
        options=options,
        unlisted=[ENDINGS],
    )


ENTRIES = (
    _entry("dame", variants.DAME, 15, _LANDS, _HUFFING),
    _entry("franzoesische-dame", variants.FRENCH, 10, _LANDS, _HUFFING),
    _entry("englische-dame", variants.ENGLISH, 15, _LANDS, _HUFFING),
    _entry("italienische-dame", variants.ITALIAN, 15, _LANDS, _HUFFING),
    _entry("tuerkische-dame", variants.TURKISH, 25, _LANDS, _HUFFING, choice("capture", "free", "most")),
    _entry("schlag-dame", variants.LOSING, 10, _LANDS),
    _entry("altdeutsche-dame", variants.OLD_GERMAN, 20, _LANDS, _HUFFING),
    _entry(
        "contract-checkers", variants.CONTRACT, 20, _LANDS, _HUFFING, choice("entry", "a1", "c1", "e1", "g1")
    ),
    _entry("checkers", variants.CHECKERS, 20),
)
