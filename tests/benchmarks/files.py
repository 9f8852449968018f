"""What `spielkiste replay` takes for files of 5 MB that are made to be costly, beside an ordinary one.

    python -m tests.benchmarks.files

Times are the CPU time of the whole command. `--game 1` makes it cut the whole file into games, and play one.
`--all` also plays every game of the ordinary file, and of the largest file of empty games that is accepted.
`--long` measures instead what it takes to show a game of 40,000 moves, and to make one more.
"""

import gc
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rules import Match
from rules.pdn import write_pdn
from rules.pdn.text import MOST_GAMES, MOST_TAGS
from rules.record import MOST_BYTES
from tests.benchmarks.process import report
from tests.benchmarks.size import TINY, exit_status, sized
from tests.tui.bare_view import BareView
from tests.tui.test_long_games import SHUFFLES, long_match
from tui.table.indexes import build_index

MOST_SECONDS, MOST_MEGABYTES = 3, 200
MOST_MILLISECONDS = 40
FILE_BYTES = sized(MOST_BYTES, 20_000)
HEAD = '[Event "x"]\n1. 11-15 '


def filled(unit, head="", tail=""):
    return head + unit * ((FILE_BYTES - len(head) - len(tail)) // len(unit)) + tail


def ordinary():
    rng, games = random.Random(1), []
    for _ in range(sized(50, 2)):
        match = Match("checkers", ["Anna", "Ben"])
        while not match.over and len(match.plies) < 50:
            match.play(rng.choice(match.legal()))
        games.append(write_pdn(match) + "\n")
    return filled("".join(games))


def tags(in_a_game):
    """No two have the same name."""
    parts, size = [HEAD], len(HEAD)
    while size <= FILE_BYTES:
        number = len(parts)
        parts.append(f"[{number:x}]" + ("" if number % in_a_game else "*"))
        size += len(parts[-1])
    return "".join(parts[:-1])


CASES = {
    "empty games": lambda: filled('[A ""]\n'),
    "games of one move": lambda: filled("1.9-13 *\n"),
    "tags of one game": lambda: tags(MOST_BYTES),
    "games of nothing but tags": lambda: tags(MOST_TAGS),
    "set-ups": lambda: filled('/FEN "B:W21:B1"/ 1-5 ', "".join(f'[T{number} ""]' for number in range(90))),
    "semicolons": lambda: filled("1-5;", HEAD),
    "one FEN tag": lambda: filled("1-32,", '[FEN "B:W', ':B1"]'),
    "comments": lambda: filled("{}", HEAD),
    "one comment, never closed": lambda: filled("{\n", HEAD),
    "marks": lambda: filled("!.", HEAD),
    "nested variations": lambda: filled("(", HEAD),
    "variations side by side": lambda: filled("(9-13)", HEAD),
    "results only": lambda: filled("1-0\n"),
    "stars only": lambda: filled("*\n"),
    "stray words": lambda: filled("a ", HEAD),
    "dates in a title": lambda: filled("1-5 a\n"),
    "one endless game": lambda: filled("1-5 ", HEAD),
    "games of 50,000 moves": lambda: filled(HEAD + "1-5\n" * 50_000),
    "one endless move": lambda: filled("11 - ", HEAD, "123"),
    "moves that fail at their end": lambda: filled("11 - " * 20 + "123 ", HEAD),
    "empty lines": lambda: filled("\n", HEAD),
    "a record's title": lambda: filled("abc:\n"),
    "an endless record": lambda: filled("miss\n", "game: toto\nplayers: Anna, Ben\n"),
}
# A child starts with its parent's peak of memory in `rusage`, so it reads its own from /proc.
COMMAND = """
import re, sys
from tui.cli import main
status = main(sys.argv[1:])
print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1], file=sys.stderr)
sys.exit(status)
"""


def replay(text, *flags):
    """Seconds, megabytes, and the first line of any refusal."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.pdn"
        path.write_text(text)
        before = os.times()
        done = subprocess.run(
            [sys.executable, "-c", COMMAND, "--lang", "en", "replay", str(path), *flags],
            capture_output=True,
            text=True,
            env=os.environ | {"SPIELKISTE_HOME": folder},
        )
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    *refusals, peak = done.stderr.splitlines()
    return seconds, int(peak) / 1024, refusals[0] if refusals else "read"


def measure(what, text, *flags, target="none"):
    seconds, megabytes, outcome = replay(text, *flags)
    report(what, f"{seconds:.1f} s, {megabytes:.0f} MB; {outcome}", target)
    return seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES


def milliseconds(work):
    """Without the collector, whose pauses depend on all else that the process holds."""
    gc.disable()
    start = time.process_time()
    result = work()
    taken = time.process_time() - start
    gc.enable()
    return taken * 1000, result


def show(game, moves):
    match = long_match(game, moves)
    times = {"warm-up": milliseconds(lambda: build_index(match))[0]}
    times["stage"], bare = milliseconds(
        lambda: BareView(match, "real" if match.rules.has_dice else "program")
    )
    times["reset"] = milliseconds(lambda: bare.view)[0]
    times["first paint"] = milliseconds(bare.paint)[0]

    def move():
        assert bare.enter(match.plies[-2].text) is None
        bare.paint()

    times["a move"] = min(milliseconds(move)[0] for _ in range(10))
    bare.player.looking_at = 1
    times["looking back"] = milliseconds(bare.paint)[0]
    return times


def long_games():
    held = True
    for game in SHUFFLES:
        for moves in (100, sized(40_000, 200)):
            times = show(game, moves)
            figures = ", ".join(f"{what} {taken:.1f}" for what, taken in times.items())
            report(
                f"{game}, {moves} moves", f"{figures} ms", f"{MOST_MILLISECONDS} ms each after the warm-up"
            )
        held &= all(taken < MOST_MILLISECONDS for what, taken in times.items() if what != "warm-up")
    return exit_status(held)


def main():
    if "--long" in sys.argv:
        return long_games()
    if TINY:
        long_games()
    measure("ordinary games", ordinary(), "--game", "1")
    target = f"{MOST_SECONDS} s, {MOST_MEGABYTES} MB"
    held = [measure(what, make(), "--game", "1", target=target) for what, make in CASES.items()]
    if "--all" in sys.argv:
        measure("ordinary games, all played", ordinary())
        measure(f"{MOST_GAMES} empty games, all played", '[A ""]\n' * MOST_GAMES)
    return exit_status(all(held))


if __name__ == "__main__":
    sys.exit(main())
