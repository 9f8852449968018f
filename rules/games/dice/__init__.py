"""The Knobel games: dice and a score sheet."""

from rules.entry import Amendment, Entry
from rules.options import MOST_ROUNDS, Option, choice, number, switch

HIGHEST_CALL = 29  # at Todessprung
# In games that were stored without this, reaching the target ended the game even while turns were owed.
OWED_TURNS = Option("owed_turns", "played", ("played", "dropped"), former="dropped")

_FINISH_ROUND = switch("finish_round")
# No first throw reaches 13. A call that it can reach decides the game by itself.
_LOWEST_CALL = number("lowest_call", 2, (2, 13), HIGHEST_CALL, least=2).recommending("13")
_TWO_UP = range(2, 9)


def _rounds(default: int) -> Option:
    return number("rounds", default, (1, 3, 5, 10, 20), MOST_ROUNDS)


def _entry(
    id: str,
    rules: str,
    minutes: int,
    *options: Option,
    players: range = range(1, 9),
    age: int = 6,
) -> Entry:
    amendments = [Amendment(OWED_TURNS, {_FINISH_ROUND.name: "off"})] if _FINISH_ROUND in options else []
    return Entry(
        id, "dice", rules, players=players, age=age, minutes=minutes, options=options, amendments=amendments
    )


ENTRIES = (
    _entry(
        "chicago",
        "chicago:Chicago",
        10,
        number("target", 1000, (500, 1000, 2000, 5000), 100_000),
        _FINISH_ROUND,
    ),
    # What rounds play today
    _entry(
        "schocken",
        "schocken:Schocken",
        20,
        number("coasters", 13, (7, 11, 13, 15), 30),
        switch("halves", "on"),
        switch("sixes", "on"),
        choice("aside", "ones", "any"),
        switch("jule"),
        players=_TWO_UP,
        age=10,
    ),
    _entry("kniffel", "kniffel:Kniffel", 30, choice("extra", "0", "50", "100"), age=8),
    _entry(
        "zehntausend",
        "zehntausend:Zehntausend",
        30,
        number("target", 10_000, (3000, 5000, 10_000), 100_000),
        number("minimum", 350, (0, 250, 300, 350, 500), 1000, 0),
        choice("dice", "6", "5"),
        Option("straight", "2000", ("0", "1000", "1500", "2000")),
        choice("pairs", "0", "500", "750", "1000", "1500"),
        switch("confirm", "on"),
        age=8,
    ),
    _entry("maexchen", "maexchen:Maexchen", 10, number("lives", 3, (1, 2, 3, 5), 9), players=_TWO_UP, age=8),
    # One die
    _entry("macao", "runs:Macao", 2),
    _entry("die-21-eins", "die_21_eins:Die21Eins", 10, switch("stages"), players=_TWO_UP),
    _entry("nackter-spatz", "ledgers:NackterSpatz", 2, _rounds(5), players=_TWO_UP),
    _entry("filzlaus", "runs:Filzlaus", 2),
    _entry("schaukel", "runs:Schaukel", 2),
    _entry("boese-drei", "runs:BoeseDrei", 2),
    _entry("stumme-jule", "stumme_jule:StummeJule", 20, choice("turn", "one-throw", "until-hit")),
    _entry("scheiterhaufen", "matches:Scheiterhaufen", 10, players=_TWO_UP),
    _entry("kuhschwanz", "matches:Kuhschwanz", 3, _FINISH_ROUND),
    # Two dice
    _entry("xanthippe", "runs:Xanthippe", 2),
    _entry("todessprung", "edges:Todessprung", 2, _LOWEST_CALL, players=_TWO_UP),
    _entry("himmel-und-hoelle", "one_throw:HimmelUndHoelle", 2, _rounds(5)),
    _entry("elf-hoch", "ledgers:ElfHoch", 3, _rounds(10), players=_TWO_UP),
    _entry("puenktchen", "puenktchen:Puenktchen", 5, players=_TWO_UP),
    _entry("koenig-pasch", "koenig_pasch:KoenigPasch", 3, choice("double", "any", "sixes"), players=_TWO_UP),
    _entry("schnelle-100", "one_throw:Schnelle100", 3, _FINISH_ROUND),
    _entry("haendchen", "one_throw:Haendchen", 2, _rounds(5), choice("dice", "2", "3")),
    _entry(
        "grad-oder-ungrad",
        "one_throw:GradOderUngrad",
        2,
        _rounds(5),
        choice("parity", "even", "odd"),
        choice("mixed", "both", "matching"),
    ),
    _entry("doppeltes-lottchen", "edges:DoppeltesLottchen", 1, players=_TWO_UP),
    # Three dice
    _entry("gerneklein", "one_throw:Gerneklein", 2, _rounds(5), choice("deduct", "zero", "minus")),
    _entry("hohe-hausnummer", "hausnummer:HoheHausnummer", 2, _rounds(1)),
    _entry("niedrige-hausnummer", "hausnummer:NiedrigeHausnummer", 2, _rounds(1)),
    _entry("fuenfzehn", "fuenfzehn:Fuenfzehn", 10, _rounds(5), switch("solver"), age=8),
    _entry(
        "piefke",
        "piefke:Piefke",
        2,
        Option("rounds", "players", ("players", "5", "10", "20"), (1, MOST_ROUNDS)),
        choice("compare", "total", "dice"),
        players=_TWO_UP,
    ),
    # Four dice
    _entry("paerchen", "one_throw:Paerchen", 2, _rounds(5)),
    _entry("nacktfrosch", "nacktfrosch:Nacktfrosch", 1, players=_TWO_UP),
    _entry("toto", "toto:Toto", 10, _FINISH_ROUND),
    # Tricks
    _entry("wuerfelzauber", "tricks:Wuerfelzauber", 1, players=range(1, 2)),
    _entry("wuerfelturm", "tricks:Wuerfelturm", 1, players=range(1, 2)),
)

STECHEN = _entry("stechen", "one_throw:Stechen", 1, players=_TWO_UP)
