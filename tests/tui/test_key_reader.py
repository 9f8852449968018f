"""No bytes make the reader raise, or cost the keys behind them. `SWEEP_ROUNDS=N` tries more."""

import os
import random

import pytest
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

from tui.shell import key_reader
from tui.shell.key_reader import KeyReader

CASES = 3000 + 50_000 * int(os.environ.get("SWEEP_ROUNDS", "0"))
NUMBERS = ["", "0", "1", "2", "27", "48", "200", "201", "-1", "55296", "1114111", "1114112", "9" * 25, "٣"]
SCRAPS = [b"\x1b", b"\x1b[", b"\x1bO", b"\x1b[M", b"\x1b[[", b"\x1b]", b"\xc3", b"\xff", b"\0", b"9" * 300]


@pytest.fixture
def clock(monkeypatch):
    """A list with the time in it, which a test moves on."""
    now = [0.0]
    monkeypatch.setattr(key_reader, "monotonic", lambda: now[0])
    return now


def told(found):
    return [
        event.key
        if isinstance(event, events.Key)
        else event.text
        if isinstance(event, events.Paste)
        else (event.x, event.y)
        for event in found
        if isinstance(event, events.Key | events.Paste | events.MouseDown)
    ]


def any_sequence(rng):
    numbers = "".join(rng.choice(NUMBERS) + rng.choice(";;;;:") for _ in range(rng.randrange(6)))
    start, end = rng.choice(["", "", "", "<", "?", "48;"]), rng.choice([*"uuu~~tttMmRAZz", "$y"])
    return f"\x1b[{start}{numbers[:-1]}{end}".encode()


def in_packets(reader, data, rng):
    found = []
    while data:
        size = rng.choice([1, 2, 5, 100])
        found += reader.feed(data[:size])
        data = data[size:]
    return found


@pytest.mark.parametrize(
    "sequence",
    [
        "[1114112u",
        "[97;;1114112u",
        "[97:65;2u",
        "[97;1:3u",
        "[55296;;55296u",
        "[99z",
        "[?1;2c",
        "[" + "1" * 40 + "u",
        "[48;0;0;0;0t",
        "[48;24;80;0;0t",
        "[201~",
        "Oz",
    ],
)
def test_a_bad_sequence_costs_only_itself(sequence):
    found = KeyReader().feed(f"a\x1b{sequence}b\r\x1b[A\x1b[<0;3;4M".encode())
    assert told(found) == ["a", "b", "enter", "up", (2, 3)]


def test_the_keys_right_behind_any_sequence_are_kept():
    rng = random.Random(1)
    for _ in range(CASES):
        sequence = any_sequence(rng)
        if sequence not in (b"\x1b[200~", b"\x1b[M"):  # what follows these belongs to them
            found = in_packets(KeyReader(), sequence + b"ok\r\x1b[A", rng)
            assert told(found)[-4:] == ["o", "k", "enter", "up"], sequence


@pytest.mark.slow
def test_after_any_noise_and_a_pause_keys_and_clicks_are_read(clock):
    rng = random.Random(2)
    for _ in range(CASES):
        reader = KeyReader()
        parts = [rng.choice([any_sequence(rng), rng.choice(SCRAPS), rng.randbytes(3)]) for _ in range(5)]
        noise = b"".join(part[: rng.choice([None, None, 4])] for part in parts) + b"\r"
        found = in_packets(reader, noise, rng)
        clock[0] += 3
        found += [*reader.tick(), *reader.feed(b"ok\x1b[A\x1b[<0;1;1M")]
        assert told(found)[-4:] == ["o", "k", "up", (0, 0)], noise
        assert not reader.waiting
        for event in found:
            assert not isinstance(event, events.Key) or (event.character or event.key).encode()


def test_every_sequence_that_textual_knows_is_still_read():
    for sequence in ANSI_SEQUENCES_KEYS:
        if sequence.startswith(("\x1b[", "\x1bO")) and (keys := told(XTermParser().feed(sequence))):
            keys = [{"alt+right": "ctrl+right", "alt+left": "ctrl+left"}.get(key, key) for key in keys]
            assert told(KeyReader().feed(sequence.encode())) == keys, sequence


@pytest.mark.parametrize("cut", range(1, 22))
def test_a_paste_is_whole_wherever_it_is_split(cut):
    data, reader = "\x1b[200~ü\x1b[A\r1\0\x1b[201~u".encode(), KeyReader()
    assert told([*reader.feed(data[:cut]), *reader.feed(data[cut:])]) == ["ü\x1b[A\r1", "u"]


@pytest.mark.parametrize(("later", "wanted"), [(b"q", ["164", "q"]), (b"q\x1b[201~", ["164q"])])
def test_after_a_silence_a_paste_is_over_unless_its_end_comes(later, wanted, clock):
    reader = KeyReader()
    assert told(reader.feed(b"\x1b[200~164")) == []
    clock[0] += 3
    assert told(reader.feed(later)) == wanted


def test_a_sequence_that_breaks_off_is_not_typed_out(clock):
    reader = KeyReader()
    assert told(reader.feed(b"\x1b[1;5\r\x1b[<0;1")) == ["enter"]
    clock[0] += 3
    assert told([*reader.tick(), *reader.feed(b"u")]) == ["u"]
