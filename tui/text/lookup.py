"""Finds games by what people call them: an id, a title in any language or another name."""

import difflib
import unicodedata
from functools import cache

from rules import catalogue
from rules.notes import SetupError, excerpt
from tui.text.words import LANGUAGES, Words

_LEAST_LETTERS = 4  # fewer are more likely the start of a game's name


def bare(text: str) -> str:
    """Letters and digits only, so that `Mühle`, `muehle` and `MUHLE` are one."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
    return letters.replace("ae", "a").replace("oe", "o").replace("ue", "u")


@cache
def _called(id: str, kind: str) -> list[str]:
    """The titles and other names of a game or a family, in every language, and last its id."""
    names = []
    for words in map(Words, LANGUAGES):
        names += [words(f"{kind}.{id}"), *(words.find([f"also.{id}"]) or "").split(",")]
    return [bare(name) for name in (*names, id) if name]


@cache
def _stands_in_for(id: str) -> list[str]:
    """The games that the box lacks, and for which a search offers this one."""
    listed = (Words(language).find([f"also.{id}.for"]) or "" for language in LANGUAGES)
    return [bare(name) for names in listed for name in names.split(",") if name]


def _games_by_name() -> dict[str, str]:
    """An id comes before another game's name."""
    games = {known: game for game in catalogue for known in _called(game, "title")}
    return games | {bare(game): game for game in catalogue}


def find_game(name: str) -> str:
    """The id of the game so called. Raises SetupError, with a suggestion for a near miss."""
    games = _games_by_name()
    if bare(name) in games:
        return games[bare(name)]
    near = [games[known] for known in difflib.get_close_matches(bare(name), games, n=1, cutoff=0.7)]
    for game in near or (search(name) if len(bare(name)) > 2 else ()):
        raise SetupError("nearly-a-game", name=excerpt(name), game=game, id=game)
    raise SetupError("unknown-game", name=excerpt(name))


def nearly_called(typed: str) -> list[str]:
    """The games whose name this may be with a slip of the finger."""
    games = _games_by_name()
    return list(
        dict.fromkeys(games[each] for each in difflib.get_close_matches(bare(typed), games, cutoff=0.75))
    )


def is_called(game: str, typed: str) -> bool:
    """Whether it is a part of one of the game's names."""
    return any(bare(typed) in name for name in _called(game, "title"))


def asks_for_evening(typed: str) -> bool:
    """Whether it begins one of the words for keeping score, in any language."""
    wanted = bare(typed)
    names = (name for language in LANGUAGES for name in Words(language)("also.keep-score").split(","))
    return not wanted or any(bare(name).startswith(wanted) for name in names)


def names_screen(screen: str, word: str) -> bool:
    """Whether the word begins a name of a screen, such as `lesson` or `ratings`, in any language."""
    names = (name for language in LANGUAGES for name in Words(language)(f"also.{screen}").split(","))
    return len(bare(word)) >= _LEAST_LETTERS and any(bare(name).startswith(bare(word)) for name in names)


def search(typed: str) -> list[str]:
    """The games with `typed` in one of their names or their family's, best match first."""
    wanted = bare(typed)
    if not wanted:
        return list(catalogue)

    def rank(game: str) -> int | None:
        names = _called(game, "title")
        tests = (
            wanted in names,
            any(name.startswith(wanted) for name in names),
            any(wanted in name for name in names),
            any(family.startswith(wanted) for family in _called(catalogue[game].family, "family")),
            any(name.startswith(wanted) for name in _stands_in_for(game)),
        )
        return tests.index(True) if any(tests) else None

    ranks = {game: found for game in catalogue if (found := rank(game)) is not None}
    return sorted(ranks, key=ranks.__getitem__)
