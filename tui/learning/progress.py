"""The lessons that a user has opened and the puzzles that they have solved, kept with their settings."""

from zlib import crc32

from rules.puzzles import Puzzle
from tui.store.settings import Settings


def _name_of(puzzle: Puzzle) -> str:
    """By its position, so that a puzzle stays solved when the order changes."""
    return f"{crc32((puzzle.position or puzzle.opening).encode()):08x}"


class Progress:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def _listed(self, setting: str) -> list[object]:
        listed = self._settings.get(setting)
        return listed if isinstance(listed, list) else []

    def _add(self, setting: str, name: str) -> None:
        if name not in self._listed(setting):
            self._settings.set(setting, [*self._listed(setting), name])

    def has_seen_lesson(self, game: str) -> bool:
        return game in self._listed("lessons")

    def note_lesson_seen(self, game: str) -> None:
        self._add("lessons", game)

    def has_solved(self, puzzle: Puzzle) -> bool:
        return _name_of(puzzle) in self._listed(f"puzzles {puzzle.game}")

    def note_solved(self, puzzle: Puzzle) -> None:
        self._add(f"puzzles {puzzle.game}", _name_of(puzzle))
