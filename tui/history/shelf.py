"""The games of one file as a list to search."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.pdn.kinds import is_numbered
from tui.history.game_files import FoundGame
from tui.model.seats import name_key
from tui.store.settings import Settings

_SIDES = ("black", "red", "white")
_ABOUT = ("event", "date", "site")
_RESULTS = {"draw": "½-½", "*": ""}
_LONGEST = 60  # of each tag


class ShelfRow(NamedTuple):
    players: str
    about: str
    result: str


class Shelf:
    """Games count from 1, and `latest` is the one that was last opened."""

    def __init__(self, games: Sequence[FoundGame]) -> None:
        self.games = games
        self.latest = 0
        self._keys = [name_key(" ".join(self.line(number))) for number in range(1, len(games) + 1)]

    def line(self, number: int) -> ShelfRow:
        """By the tags alone, so no game need be played. Without any, its first moves tell a game."""
        text = self.games[number - 1].text
        assert text
        tags = {name: value[:_LONGEST] for name, value in text.tags.items() if value.strip("?. -")}
        players = " – ".join(value for name, value in tags.items() if name in _SIDES)
        first, *more = (
            filter(None, [players, *map(tags.get, _ABOUT)]) if tags.keys() & {*_SIDES, *_ABOUT} else [""]
        )
        opening = " ".join(move.text for move in text.moves[:4]) or tags.get("fen", "")
        return ShelfRow(
            first or opening, "".join(f" · {each}" for each in more), _RESULTS.get(text.result, text.result)
        )

    def search(self, typed: str) -> list[int]:
        """Those that hold each word. A number also finds the game of that number, first."""
        words = name_key(typed).split()
        found = [number for number, key in enumerate(self._keys, 1) if all(word in key for word in words)]
        wanted = int(typed) if typed.strip().isdecimal() else 0
        return list(dict.fromkeys([wanted, *found])) if 0 < wanted <= len(self.games) else found


def switches_numbers_on(found: FoundGame, settings: Settings) -> bool:
    """A file's comments call the fields as its moves do. Whoever has chosen for themselves keeps that."""
    return found.text is not None and is_numbered(found.text) and settings.get("numbers") is None
