"""The free sheet's rules, and its options in a record."""

import pytest

from rules import IllegalMove, Match
from rules.notes import SetupError
from tests.rules.dice.playing import played
from tests.rules.dice.test_company import figures, refusal


@pytest.mark.parametrize(
    ("options", "moves", "scores", "winners", "losers"),
    [
        ({}, "result 350, result -20, result 50+300, end", [350, -20, 350], [0, 2], []),
        ({"wins": "low", "rounds": 1}, "result 3, result 2, result 2*4", [3, 2, 8], [1], []),
        ({"target": 100}, "result 100, result 5, result 120", [100, 5, 120], [2], []),
        ({"target": 100, "wins": "low"}, "result 100, result 5, result 7", [100, 5, 7], [1], []),
        ({}, "lost 1", [0, 0, 0], [], [1]),
        ({}, "result 9, won 2", [9, 0, 0], [2], []),
    ],
)
def test_how_it_ends(options, moves, scores, winners, losers):
    match = played("zettel", 3, moves, **options)
    assert (match.over, match.scores, match.winners, match.losers) == (True, scores, winners, losers)


def test_named_rows_are_filled_in_any_order():
    match = played(
        "zettel", 2, "result 25 Full House, result 3, result 4 row 2", rows="Ones, Twos; Full House"
    )
    assert match.moves == ["result 25 row 3", "result 3 row 1", "result 4 row 2"]
    assert refusal(match, "result 1 ones") == "row-taken"
    assert refusal(match, "result 1 row 4") == "no-such-row"
    for move in ("result full house 0", "result 2", "result 8"):
        assert not match.over
        match.play(move)
    assert (figures(match, 0), figures(match, 1), match.winners) == ([2, 4, 25], [3, 8, 0], [0])


def test_refusals():
    match = played("zettel", 2, "")
    assert {refusal(match, f"result {text}") for text in ("", "x", "7/2", "1/0", "5+", "1.5")} == {
        "not-points"
    }
    assert refusal(match, "result 10000000") == "too-many-points"
    assert refusal(match, "lost 2") == "no-such-seat"
    with pytest.raises(IllegalMove, match="no-computer"):
        match.suggest()
    for options in ({"title": "x" * 25}, {"title": "a\nb"}, {"rows": list(map(str, range(31)))}):
        with pytest.raises(SetupError):
            Match("zettel", ["A"], options)


@pytest.mark.parametrize("title", ["Skat am Freitag", 'a="b" # rows=c', "Rommé, kurz;", "", "on"])
def test_text_options_come_back_from_a_record(title):
    match = Match("zettel", ["A"], {"title": title, "rows": ['"' * 24] * 30})
    assert Match.from_record(match.record()).options == match.options
    assert match.options["title"] == title


def test_a_record_may_be_typed_without_quotes():
    record = "game: zettel\nplayers: A\noptions: Title=Mau Mau, WINS=low rows=Eins, Zwei  # title=x\n"
    options = Match.from_record(record).options
    assert (options["title"], options["wins"], options["rows"]) == ("Mau Mau", "low", "Eins,Zwei")
