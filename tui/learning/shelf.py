"""Which games have a lesson or puzzles. It reads neither, so that a menu can ask at no cost."""

from functools import cache
from pathlib import Path

from tui.actions import Action

FOLDER = Path(__file__).parent


def lesson_file(game: str) -> Path:
    return FOLDER / "lessons" / f"{game}.toml"


def puzzle_file(game: str) -> Path:
    return FOLDER / "puzzles" / f"{game}.jsonl"


@cache
def ways_to_learn(game: str) -> tuple[Action, ...]:
    files = {Action.LESSON: lesson_file(game), Action.PUZZLES: puzzle_file(game)}
    return tuple(action for action, file in files.items() if file.exists())
