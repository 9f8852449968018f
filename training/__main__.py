"""Writes the files of `rules/computer/learned/`: a game's network or table, or Mühle's endings."""

import argparse
import lzma
from functools import partial
from pathlib import Path

from rules.computer import learned
from rules.computer.mills.endings import MOST_STONES
from training import kniffel, maexchen
from training.endings import tables
from training.networks import train
from training.recipes import RECIPES

ENDINGS = "muehle-endings"
TABLES = {"kniffel": kniffel.table, "maexchen": maexchen.table}


def write(name: str, made: bytes) -> None:
    path = Path(learned.__file__).with_name(f"{name}.xz")
    path.write_bytes(lzma.compress(made))
    print(f"{path.name}: {path.stat().st_size:,} bytes", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("game", choices=[*RECIPES, *TABLES, ENDINGS])
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.game == ENDINGS:
        for count, table in tables(MOST_STONES):
            write(f"muehle-{count}-3", table)
    elif asked.game in TABLES:
        write(asked.game, TABLES[asked.game]())
    else:
        write(asked.game, train(asked.game, RECIPES[asked.game], asked.seed, partial(print, flush=True)))


if __name__ == "__main__":
    main()
