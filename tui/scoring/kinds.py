"""The kinds of game that standings tell apart."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tui.model.game import StoredGame
from tui.text.lookup import bare
from tui.text.words import Words


class GameKind(NamedTuple):
    """A game of the box, or a free sheet by its title."""

    game: str
    title: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """The same for all spellings of a title."""
        return self.game, _title_key(self.title)

    def called(self, words: Words) -> str:
        return words.title(self.game, {"title": self.title})

    def is_named(self, name: str) -> bool:
        return name == self.game or (bool(self.title) and _title_key(name) == _title_key(self.title))


@lru_cache(maxsize=256)
def _title_key(title: str) -> str:
    return bare(title) or title


def kind_of(game: StoredGame) -> GameKind:
    return _kind(game.game, game.options.get("title", ""))


_kind = lru_cache(maxsize=256)(GameKind)


def kinds_among(games: Iterable[StoredGame]) -> list[GameKind]:
    """Each once, in the order of the games."""
    return list({kind.key: kind for kind in map(kind_of, games)}.values())
