"""Which games have a lesson or puzzles. It reads neither, so that a menu can ask at no cost."""

from datetime import date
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


def puzzle_of_the_day(day: date) -> tuple[str, int]:
    """A game, and a number that wraps round its puzzles. Everybody gets the same one on the same day."""
    games = sorted(file.stem for file in (FOLDER / "puzzles").glob("*.jsonl"))
    round, game = divmod(day.toordinal(), len(games))
    return games[game], round
