"""One screen a family, cell by cell. After a change that is meant, `REWRITE_SNAPSHOTS=1 pytest` stores it."""

import os
import string
from pathlib import Path

import pytest

from rules import catalogue
from tests.tui.driver import playing, running
from tests.tui.headless import full_table, mid_game

FOLDER = Path(__file__).parent / "snapshots"
FIRST_OF_FAMILY = {entry.family: game for game, entry in reversed(catalogue.items())}
LETTERS = string.ascii_letters + string.digits + string.punctuation


def snapshot(player):
    """The text, then a letter for each cell's colours, and then what the letters stand for."""
    letters = {}
    styles = [
        "".join(letters.setdefault(pen, LETTERS[len(letters)]) for _, pen in row)
        for row in player.app.output.rows
    ]
    legend = [
        f"{letter} {pen.ink} on {pen.ground} {pen.attributes}".rstrip() for pen, letter in letters.items()
    ]
    return "\n".join([*map(str.rstrip, player.lines), "", *styles, "", *legend, ""])


def compare(name, player):
    file, shown = FOLDER / f"{name}.txt", snapshot(player)
    if os.environ.get("REWRITE_SNAPSHOTS"):
        FOLDER.mkdir(exist_ok=True)
        file.write_text(shown, encoding="utf-8")
    assert shown == file.read_text(encoding="utf-8")


@pytest.mark.parametrize("family", FIRST_OF_FAMILY)
async def test_a_family_looks_as_it_did(family):
    game = FIRST_OF_FAMILY[family]
    async with playing(game, ",".join(full_table(game)), seed=3, moves=mid_game(game)) as player:
        compare(family, player)


async def test_the_picker_and_the_set_up_look_as_they_did():
    async with running() as player:
        compare("picker", player)
        await player.press("enter")
        compare("set-up", player)
