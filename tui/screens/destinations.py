"""Screens that are about one game or evening, for the searches that find them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules import catalogue
from tui.actions import Action
from tui.learning.shelf import ways_to_learn
from tui.screens.routes import Route, ShowLesson, ShowPuzzles, ShowRatings, ShowTournaments
from tui.text.lookup import bare, is_called, names_screen
from tui.text.words import Words

_LEARNING = {Action.LESSON: ShowLesson, Action.PUZZLES: ShowPuzzles}
_PLACES = {Action.TOURNAMENTS: ShowTournaments, Action.RATINGS: ShowRatings}


class Destination(NamedTuple):
    label: str
    route: Route
    game: str | None = None

    def is_found_by(self, typed: str) -> bool:
        """Each word must be in its label, or in a name of its game in any language."""
        label = bare(self.label)
        return all(
            bare(word) in label or (self.game and is_called(self.game, word)) for word in typed.split()
        )


def learning_of(game: str, words: Words, only: Action | None = None) -> Iterator[Destination]:
    """The game's lesson and puzzles."""
    for way in ways_to_learn(game):
        if only in (None, way):
            yield Destination(
                f"{words(f'action.{way.value}')}: {words.title(game)}", _LEARNING[way](game), game
            )


def places_asked_for(typed: str, words: Words) -> list[Destination]:
    """The tournaments and the ratings, which no list shows unasked."""
    return [
        Destination(words(f"action.{place.value}"), route())
        for place, route in _PLACES.items()
        if names_screen(place.value, typed)
    ]


def learning_asked_for(typed: str, words: Words) -> list[Destination]:
    """For a search such as `puzzles` or `lesson halma`. Empty if no word asks for either."""
    for way in _LEARNING:
        rest = [word for word in typed.split() if not names_screen(way.value, word)]
        if len(rest) < len(typed.split()):
            games = [game for game in catalogue if all(is_called(game, word) for word in rest)]
            return [each for game in games for each in learning_of(game, words, way)]
    return []
