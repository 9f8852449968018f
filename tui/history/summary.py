"""A game in a few words."""

from datetime import datetime
from typing import NamedTuple

from rules import catalogue
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.text.words import Words


class Summary(NamedTuple):
    date: str
    title: str
    players: str
    outcome: str


def summary(stored: StoredGame, words: Words) -> Summary:
    names = shown_names(stored.seats, words)
    if not stored.over:
        outcome = words("history.unfinished", count=stored.moves)
    elif stored.winners:
        outcome = words.for_game(None, names)("history.won", seats=stored.winners, count=len(stored.winners))
    elif stored.losers:
        outcome = words.for_game(None, names)("history.lost", seats=stored.losers, count=len(stored.losers))
    else:
        outcome = words("history.no-winner")
    known = stored.terms.dated
    date = datetime.fromtimestamp(stored.started).strftime(
        words("history.date" if known == "day" else f"history.date.{known}")
    )
    title = words.title(stored.game, stored.options)
    if stored.settles is not None and stored.game in catalogue:  # the other kind is called Stechen anyway
        title = words("history.stechen", title=title)
    return Summary(date, title, ", ".join(names), outcome)


def facts_of(game: str, words: Words) -> str:
    """What the side of a box says: how many players, how long, and from what age."""
    entry = catalogue[game]
    players = words.numbers(entry.players)
    return words(
        "picker.facts", players=players, count=entry.players[-1], minutes=entry.minutes, age=entry.age
    )
