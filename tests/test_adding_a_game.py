"""Follows docs/adding-a-game.md in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
STEP = re.compile(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", re.DOTALL)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs a module in a copy of the project that has the page's games."""
    copy = tmp_path_factory.mktemp("project")
    for folder in ("rules", "tui", "tests"):
        shutil.copytree(PROJECT / folder, copy / folder)
    shutil.copy(PROJECT / "pyproject.toml", copy)
    for name, text in STEP.findall((PROJECT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")):
        assert name.startswith(("rules/games/", "tui/text/")), "a game is only rules and texts"
        old = (copy / name).read_text(encoding="utf-8") + "\n" if (copy / name).exists() else ""
        if name.endswith("__init__.py"):
            new = old.replace("ENTRIES = (", f"ENTRIES = (\n{text}")
        else:
            new = old + text
        (copy / name).write_text(new, encoding="utf-8")

    def python(*arguments, typed=""):
        command = [sys.executable, "-m", *arguments]
        env = os.environ | {
            "PYTHONPATH": str(copy),
            "FULL_MATRIX": "1",
        }  # the computer's processes need the path
        ran = subprocess.run(command, cwd=copy, env=env, input=typed, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return python


@pytest.mark.slow
def test_the_worked_examples_play_and_pass_the_catalogues_tests(python):
    arguments = ("sheet", "spread", "--players", "Anna,Ben", "--option", "rounds=1", "--plain")
    assert "Anna wins with 5 points." in python("tui", *arguments, typed="641\n332\n")
    arguments = ("play", "aergern", "--players", "Anna,Ben", "--dice", "real", "--plain")
    assert "Anna moved 5 fields." in python("tui", *arguments, typed="6\n1\n5\ne1-d5\n")
    files = ("tests/rules/test_contract.py", "tests/tui/test_text.py", "tests/tui/test_play.py")
    assert re.search(r"\d\d passed", python("pytest", "-q", "-k", "spanne or aergern or drilling", *files))


@pytest.mark.slow
def test_a_dice_game_with_decisions_gets_its_tray_computer_and_review_from_its_rules(python):
    assert "passed" in python("pytest", "-q", "tests/tui/playing_drilling.py")
