"""The installed app in a pseudo-terminal, beside a bare Textual app: `python -m tests.benchmarks.app`."""

import compileall
import os
import random
import select
import statistics
import sys
import tempfile
import time
from pathlib import Path

import rules
import tui
from rules import catalogue
from tests.benchmarks.process import cpu_seconds, megabytes, p95, report
from tests.benchmarks.size import sized
from tests.tui.driver import new_host
from tests.tui.real_terminal import DOWN, LEFT, RIGHT, UP, Terminal
from tui.model.seats import Terms, read_seats

STARTS, KEYS, IDLE_SECONDS = sized((21, 320, 20), (1, 8, 0.2))
STORED_GAMES = sized(10_000, 10)
KEY_SECONDS, QUIET_SECONDS = 0.05, sized(1, 0.3)
ROAMING = ([RIGHT] * 10 + [UP, DOWN] * 5 + [LEFT] * 10 + [UP, DOWN] * 5)[:KEYS]
TABS = ["\t"] * sized(8, 2)
HALMA = ("play", "halma", "--players", "Anna,Ben,Clara,Dora")


def bare():
    return Terminal(Path(__file__).with_name("bare_app.py"), command=sys.executable)


def start_seconds(start):
    """Until the footer's last word, which is painted last, has come."""
    began, output = time.perf_counter(), b""
    with start() as terminal:
        while b"Quit" not in output:
            output += terminal.child.read_nonblocking(65536, 30)
        return time.perf_counter() - began


def steps(terminal, route):
    """For each key, the seconds to its first bytes, and how many came."""
    rng, measured = random.Random(1), []
    for key in route:
        terminal.send(key)
        sent, size = time.perf_counter(), len(terminal.output)
        assert select.select([terminal.child], [], [], 5)[0], "the key changed nothing"
        seconds = time.perf_counter() - sent
        terminal.wait_idle(KEY_SECONDS + rng.random() / 60)  # not in step with the frames
        measured.append((seconds, len(terminal.output) - size))
    return measured


def ready(terminal, text="Esc", quiet=QUIET_SECONDS):
    terminal.sees(text)
    terminal.wait_idle(quiet)
    return terminal


def ratio(ours, theirs, unit, scale=1, digits=0):
    return f"{ours / theirs:.2f} times ({ours * scale:.{digits}f} and {theirs * scale:.{digits}f} {unit})"


def starts(home):
    host = new_host(home / "full")
    host.database.rows("PRAGMA synchronous = OFF")
    for number in range(STORED_GAMES):
        moves = ["c3-d4", "b6-a5", *["resign 0"] * bool(number % 10)]
        host.release(host.new_table("dame", read_seats(["Anna", "Ben"]), Terms(), moves=moves))
    host.close()
    kinds = (bare, Terminal, lambda: Terminal(SPIELKISTE_HOME=str(home / "full")))
    rounds = [[start_seconds(kind) for kind in kinds] for _ in range(STARTS)]
    least, empty, full = map(statistics.median, zip(*rounds, strict=True))
    report("start to the picker's first full paint", ratio(empty, least, "ms", 1000), "1.3 times")
    report(
        f"start with {STORED_GAMES:,} stored games, against none", ratio(full, empty, "ms", 1000), "1.2 times"
    )


def keys():
    with ready(bare(), "Quit") as least, ready(Terminal(*HALMA)) as halma:
        turns = [(steps(least, ROAMING), steps(halma, ROAMING)) for _ in range(KEYS // len(ROAMING))]
    theirs, ours = ([step for turn in turns for step in turn[side]] for side in (0, 1))
    waits = [p95([seconds for seconds, _ in side]) for side in (ours, theirs)]
    report("key to paint on the Halma board, 95th percentile", ratio(*waits, "ms", 1000, 1), "1.5 times")
    report("bytes for the worst such step", max(size for _, size in ours), 300)


def keys_while_thinking():
    """A hint keeps `hard` thinking for most of a second. Runs of keys with and without one take turns."""
    thinking, resting = [], []
    with ready(Terminal("play", "muehle", "--players", "Anna,Ben")) as terminal:
        terminal.send("/d2\r/d6\r")
        for _ in range(KEYS // len(TABS)):
            terminal.send("t")
            terminal.sees("Looking for a hint")
            thinking += steps(terminal, TABS)
            assert "Looking for a hint" in terminal.text, "it has stopped thinking too soon"
            ready(terminal, "Hint: ", 0.2)
            resting += steps(terminal, TABS)
    waits = [p95([seconds for seconds, _ in side]) for side in (thinking, resting)]
    report("key to paint while the computer thinks, against not", ratio(*waits, "ms", 1000, 1), "1.5 times")


def list_steps(home):
    """Each key comes before the cursor counts as resting, as when it is held down."""
    host, rng = new_host(home), random.Random(1)
    for _ in range(100):
        names = rng.sample(["Anna", "Jürgen", "Oma Käthe"], 2)
        host.new_table(rng.choice(["dame", "halma"]), read_seats(names), Terms(), moves=["resign 0"])
    moves = [*["1 2 3 4", "miss", "2 2 5 6"] * 10, "resign 0"]
    host.new_table("toto", read_seats(["Anna", "Ben", "Clara", "Dora", "Emil"]), Terms(), moves=moves)
    host.close()
    past = "\x10\r"
    lists = {
        "the picker": ("", 62, 1000),
        "the set-up": ("chicago\r", 6, 500),
        "the rules": ("?", 30, 500),
        "the palette": ("\x10a", 13, 500),
        "past games": (past, 99, 500),
        "the evening": (past + "\rg\x1b[H", 29, 500),
        "a sheet's entries": (past + "\re\x1b[H", 30, 500),
    }
    for name, (opening, count, target) in lists.items():
        with ready(Terminal(SPIELKISTE_HOME=str(home))) as terminal:
            terminal.send(opening)
            terminal.wait_idle(1)
            sizes = [size for _, size in steps(terminal, [DOWN] * sized(count, 2))]
            report(
                f"bytes for a step in {name}",
                f"{max(sizes)}, {statistics.median(sizes):.0f} as a rule",
                target,
            )


def idle():
    for place, arguments in (("picker", ()), ("table", HALMA)):
        with ready(Terminal(*arguments)) as terminal:
            size, before = len(terminal.output), cpu_seconds(terminal.child.pid)
            terminal.wait_idle(IDLE_SECONDS)
            share = (cpu_seconds(terminal.child.pid) - before) / IDLE_SECONDS
            report(f"idle {place}", f"{len(terminal.output) - size} bytes, {share:.2%} CPU", "none, 0.5%")


def memory():
    with ready(bare(), "Quit") as least, ready(Terminal()) as ours:
        games = sized([*catalogue], [*catalogue][:2])
        for game in games * 2:
            ours.send(f"{game}\r\r")
            ours.until(lambda: "Spielkiste" not in ours.text[:20] and "new game" not in ours.text[:80])
            ours.send("\x10\r")
            ours.sees("Type to search")
        used = ratio(megabytes(ours.child.pid), megabytes(least.child.pid), "MB")
        report(f"memory after opening {len(games)} entries twice", used, "2 times")


def main():
    for package in (rules, tui):  # as installing does
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    os.environ.pop("COLORTERM", None)
    os.environ["LANG"] = "en_US.UTF-8"
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPIELKISTE_HOME"] = f"{home}/empty"
        os.environ["SPIELKISTE_CONFIG"] = f"{home}/config"
        starts(Path(home))
        list_steps(Path(home) / "lists")
        for measure in (keys, keys_while_thinking, idle, memory):
            measure()


if __name__ == "__main__":
    main()
