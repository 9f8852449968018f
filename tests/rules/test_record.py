"""Records as people type and mail them: the same result as a clean one, or the line and the cause."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Match
from rules.notes import RecordError
from rules.players import LONGEST_NAME, is_text
from tests.rules.dice.playing import DICE_GAMES, play_out

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
CLEAN = (
    "game: chicago\nplayers: Änne, Ben\noptions: target=500\n\n1 6 4\nstop\n6 6 3\nturn\nkeep 6\n1\nstop\n"
)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def summary(match):
    return match.game, match.players, match.options, match.moves, match.scores


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("game: chicago", "GAME : Chicago").replace("stop", "Stop").replace("target", "Target"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        CLEAN.replace("\n", "  # so it was\n"),
        CLEAN.replace(", ", ";"),
        CLEAN.replace("Ben", '"Ben"'),
        CLEAN.replace("1 6 4", "164"),
        CLEAN.replace("1 6 4", "1-6-4"),
        CLEAN.replace("1 6 4", "1 \N{EN DASH} 6 \N{EN DASH} 4"),
        CLEAN.replace("1 6 4", "1,6,4"),
        CLEAN.replace("target=500", "target = 500"),
        "Chicago: Sunday at Oma's\n=====\n\n" + CLEAN,
        "Title: Sunday at Oma's\n\n" + CLEAN,
        *(CLEAN.encode(encoding) for encoding in ENCODINGS),
    ],
)
def test_a_typed_record_reads_like_a_clean_one(typed):
    match = Match.from_record(typed)
    assert (match.players, match.options["target"], match.scores) == (["Änne", "Ben"], "500", [164, 260])
    assert match.moves == ["1 6 4", "stop", "6 6 3", "turn", "keep 6", "1", "stop"]


@pytest.mark.parametrize(
    ("typed", "line", "code"),
    [
        ("", 0, "missing-key"),
        (CLEAN.replace("chicago", "chikago"), 1, "unknown-game"),
        (CLEAN.replace("Ben", "B" * 25), 2, "name-long"),
        (CLEAN.replace("Ben", "B," * 9), 2, "player-count"),
        (CLEAN.replace("target=500", "target=many"), 3, "option-number"),
        (CLEAN.replace("target=500", "target"), 3, "option-form"),
        (CLEAN.replace("options", "optoins"), 3, "unknown-key"),
        (CLEAN.replace("1 6 4", "1 7 4"), 5, "no-such-face"),
        (CLEAN.replace("6 6 3", "6 6"), 7, "dice-count"),
        (CLEAN + "players: Clara\n", 12, "key-twice"),
        (CLEAN + "seed: 4\n", 12, "key-after-moves"),
        ("format: 2\n" + CLEAN, 1, "newer-format"),
        ("seed: 1" + "0" * 50 + "\n" + CLEAN, 1, "not-a-number"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 0, "not-text"),
        (CLEAN + "#" * 5_000_000, 0, "too-large"),
        ("game: toto\nplayers: A\n" + "miss\n" * 100_001, 100_003, "too-many-moves"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_an_error_gives_the_line_and_the_cause(typed, line, code):
    with pytest.raises(RecordError) as error:
        Match.from_record(typed)
    assert (error.value.line, error.value.code) == (line, code)


characters = st.sampled_from(list(' ,;"#:=')) | st.characters().filter(is_text)
names = st.text(characters, min_size=1, max_size=LONGEST_NAME).filter(str.strip)


@SEEDED
@given(st.lists(names, min_size=1, max_size=8))
def test_any_name_survives_the_round_trip(players):
    assert Match.from_record(Match("chicago", players).record().encode()).players == players


@SEEDED
@given(st.sampled_from(DICE_GAMES), st.integers(0, 99), st.sampled_from(ENCODINGS))
def test_any_dice_game_survives_any_spelling(entry, seed, encoding):
    rng = random.Random(seed)
    match = play_out(Match(entry.id, ["Jürgen", "Zoë"][: entry.players[-1]], seed=seed), seed, most=25)
    lines = ["Our game"]
    for line in match.record().splitlines():
        if line[:1].isdigit():
            line = line.replace(" ", rng.choice(["", "-", ",", ", ", "\t"]))
        elif line.startswith("players"):
            line = line.replace(",", rng.choice(",;"))
        else:
            line = rng.choice([str.upper, str.title, str])(line)
        lines += [
            rng.choice(["", "  ", "\t"]) + line + rng.choice(["", " ", " # well"]),
            *[""] * rng.randrange(2),
        ]
    typed = rng.choice(["\n", "\r\n"]).join(lines).encode(encoding)
    assert summary(Match.from_record(typed)) == summary(match)


@SEEDED
@given(st.sampled_from(DICE_GAMES), st.data())
def test_a_damaged_record_is_read_or_refused_with_its_line(entry, data):
    record = play_out(Match(entry.id, ["A", "B"][: entry.players[-1]], seed=1), most=12).record().encode()
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(record)))
        noise = data.draw(st.binary(max_size=4) | st.text('0123456789 -:=,"#\n', max_size=6).map(str.encode))
        record = record[:at] + noise + record[at + data.draw(st.integers(0, 5)) :]
    try:
        match = Match.from_record(record)
    except RecordError as error:
        assert error.line in range(1, len(record.splitlines()) + 1) or error.code in (
            "missing-key",
            "not-text",
        )
    else:
        assert summary(Match.from_record(match.record())) == summary(match)
