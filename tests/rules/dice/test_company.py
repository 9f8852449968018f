"""Coming and going: `leave`, `skip` and `join`."""

import random

import pytest

from rules import IllegalMove, Match, catalogue
from tests.rules.dice.playing import DICE_GAMES, column, play_out, played, sheet_of

DEPENDENT = {
    "schocken",
    "maexchen",
    *("die-21-eins", "nackter-spatz", "scheiterhaufen", "todessprung", "elf-hoch", "puenktchen"),
    *("koenig-pasch", "doppeltes-lottchen", "piefke", "nacktfrosch", "wuerfelzauber", "wuerfelturm"),
}


def figures(match, seat):
    return [cell and cell.value for cell in column(match, seat)]


def turns(match, count, move):
    """Who throws for which round, counted from 1."""
    order = []
    while len(order) < count and not match.over:
        order.append(f"{match.players[match.turn][0]}{match.state.round + 1}")
        match.play(move)
    return " ".join(order)


def refusal(match, move):
    before = match.moves
    with pytest.raises(IllegalMove) as refused:
        match.play(move)
    assert match.moves == before
    return refused.value.code


def test_the_rulebooks_example():
    match = played("chicago", 2, "result 1 6 4, result 2 2 3, result 1 6 4, join Clara")
    assert turns(match, 4, "result 1 1 2") == "C1 B2 C2 A3"
    assert (match.players, match.scores) == (["Anna", "Ben", "Clara"], [530, 209, 404])
    assert "players: Anna, Ben\n" in match.record()


@pytest.mark.parametrize(
    ("moves", "order"),
    [
        ("skip", "B1 C1 A1 A2 B2 C2"),
        ("11, skip, 11, 11, skip", "C2 B1 B2"),
        ("11, 11, 11, 11, 11, skip", "C2"),
        ("11, 11, 11, skip, skip, 11, skip", "B2 A2"),
        ("11, 11, 11, 11, join Dora, skip", "B2 C2 D1 D2"),
        ("11, 11, 11, join Dora, join Emil", "E1 D1 A2 B2 C2 D2 E2"),
        ("11, 11, 11, join Dora, leave 0", "D1 B2 C2 D2"),
        ("11, 11, 11, skip, 11, 11, leave 0", ""),
        ("11, 11, 11, 11, 11, leave 2", ""),
    ],
)
def test_owed_turns_in_two_rounds(moves, order):
    match = played("haendchen", 3, moves, rounds=2)
    assert turns(match, 20, "11") == order
    assert match.over


@pytest.mark.parametrize(
    ("game", "moves", "options"),
    [
        ("chicago", "1 1 4, keep 1", {}),
        ("hohe-hausnummer", "6 5 4, place 6 front", {}),
        ("macao", "3, 3", {}),
        ("fuenfzehn", "5 5 5", {}),
        ("stumme-jule", "2, 3", {"turn": "until-hit"}),
        ("koenig-pasch", "1 2", {}),
        ("nacktfrosch", "1 2 3 4", {}),
    ],
)
def test_a_turn_that_was_begun_is_void(game, moves, options):
    left, fresh = (played(game, 3, each, **options) for each in (f"{moves}, leave 0", "leave 0"))
    assert left.state._replace(dice=()) == fresh.state
    assert not any(column(left, 0))


def test_who_has_left_neither_wins_nor_loses():
    match = played("macao", 4, "result 12, leave 0, result 3, leave 1, result 8, result 9")
    assert (match.winners, match.places, match.scores) == ([3], [None, None, 2, 1], [12, 3, 8, 9])
    assert played("chicago", 3, "result 1 1 1, leave 0, leave 1").winners == [2]
    assert played("chicago", 3, "leave 0, resign 1").winners == [2]
    assert played("chicago", 2, "join Clara, resign 2").losers == [2]


def test_games_go_on_round_a_gap():
    assert played("nackter-spatz", 3, "leave 1, 4, 5, 6").scores == [5, 0, 10]
    assert played("scheiterhaufen", 3, "leave 1, 1").scores == [5, 6, 7]
    assert played("elf-hoch", 3, "leave 0, 5 6").scores == [-5, 5, -10]
    dots = played("puenktchen", 3, "1 1, 6 6, leave 2")
    assert (dots.scores, column(dots, 0)[0].shape) == ([1, 0, 0], "dot")
    assert turns(played("piefke", 3, "1 2 3, leave 0"), 1, "1 1 1") == "B1"
    assert played("piefke", 3, "1 2 3, leave 0, 1 1 1, 1 1 2").state.round == 1


def test_refusals():
    match = played("chicago", 7, "leave 1")
    assert refusal(match, "leave 1") == refusal(match, "resign 1") == "has-left"
    assert refusal(match, "leave 7") == "no-such-seat"
    assert refusal(match, "join  ANNA") == "name-twice"
    assert refusal(match, "join") == "name-empty"
    assert refusal(match, "join a\x1bb") == "name-control"
    match.play("join Zoe")
    assert refusal(match, "join Udo") == "sheet-full"
    match.play("1 2 3")
    assert refusal(match, "skip") == refusal(match, "join Udo") == "turn-begun"
    assert refusal(Match("dame", ["A", "B"]), "leave 0") == "fixed-company"


@pytest.mark.parametrize("name", ["McÄrger", "Ben, jun.", "Nr. #1", '"Q"', "Karl–Heinz", ":)", "c3-d4 a1-a2"])
def test_a_name_comes_back_from_a_record(name):
    match = played("toto", 2, "miss, join Zoe, miss")
    match.rename(2, name)
    record = match.record().replace("\nmiss\n", "\nmiss  # no luck\n").replace("join", "JOIN")
    assert Match.from_record(record).players == ["Anna", "Ben", name]
    commented = record.replace(match.moves[1][5:], match.moves[1][5:] + "  # late")
    assert Match.from_record(commented).moves == match.moves


def test_a_forgotten_change_is_put_in():
    match = played("haendchen", 2, "55, 15, 11")
    match.correct(1, "join Clara", "15", "15", count=1)
    assert (figures(match, 2)[0], match.turn) == (5, 1)
    with pytest.raises(IllegalMove, match="later-move-shifts"):
        match.correct(1)


@pytest.mark.slow
@pytest.mark.parametrize("entry", [*DICE_GAMES, catalogue["zettel"]], ids=lambda entry: entry.id)
def test_random_comings_and_goings(entry):
    for seed in range(4):
        rng = random.Random(f"{entry.id} {seed}")
        options = {name: rng.choice(option.choices[:2]) for name, option in entry.options.items()}
        options |= {"rounds": "3"} if "rounds" in options else {}
        match = Match(entry.id, list("ABCD"[: entry.players[-1]]), options, seed=seed)
        kept, states = {}, []
        while not match.over:
            states.append((match.state, match.players))
            assert match.turn not in match.gone
            assert not {"leave", "skip", "join"} & {move.split()[0] for move in match.legal()}
            if rng.random() < 0.2 and len(states) < 60:
                change = rng.choice(["skip", "skip", f"join N{len(states)}", f"leave {rng.randrange(5)}"])
                try:
                    match.play(change)
                except IllegalMove as refused:
                    states.pop()
                    refuses_all = entry.id in DEPENDENT and not change.startswith("leave")
                    assert refused.code.startswith(("no-skip", "no-join", "join-at-half")) == refuses_all
                else:
                    joins_at_half = entry.id == "schocken" and change.startswith("join")
                    assert entry.id not in DEPENDENT or change.startswith("leave") or joins_at_half
            else:
                play_out(
                    match,
                    rng.random(),
                    "hard" if seed == 0 and match.rules.has_dice else "random",
                    len(states),
                )
            for seat in match.gone:
                assert kept.setdefault(seat, match.scores[seat]) == match.scores[seat]
        assert not set(match.gone) & {*match.winners, *match.losers}
        assert [seat for seat, place in enumerate(match.places) if place is None] == match.gone
        assert len(match.places) == len(match.scores) == len(match.players)
        if "rounds" in options and entry.id not in DEPENDENT and match.result.reason.code == "best-score":
            staying = set(range(len(match.players))) - set(match.gone)
            assert sheet_of(match).rows == 3
            assert all(None not in figures(match, seat) for seat in staying), "each has had every round"
        assert Match.from_record(match.record()).state == match.state
        while states:
            match.undo()
            assert (match.state, match.players) == states.pop()
