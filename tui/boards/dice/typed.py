"""Between the bare digits that are typed at a dice table and the moves that they stand for."""

import re
from typing import Any

from rules.games.dice.engine import MISS, RESULT, THROW, AnyDiceGame, Move, State

_FIELDS = ("call", "guess", "sum")  # decisions that are typed, since there are too many for buttons
_BARE = re.compile(r"-?[0-9][0-9 ,;-]*")


def field_for(game: AnyDiceGame, state: State[Any], *, by_sheet: bool) -> str | None:
    """The word of the move that is typed into a field now, and ended with Enter."""
    if game.dice_due(state):
        short = game.short_entry(state) if by_sheet else None
        return RESULT if short and not short.faces else None
    word = game.legal(state)[0].word
    return "sum" if word == "pass" else word if word in _FIELDS else None


def spelled(game: AnyDiceGame, state: State[Any], text: str, *, by_sheet: bool) -> str:
    """The move that bare digits mean in this state. Any other text is a move already."""
    if not _BARE.fullmatch(text):
        return text
    if word := field_for(game, state, by_sheet=by_sheet):
        return f"{word} {text}"
    if by_sheet and game.dice_due(state) and game.short_entry(state):
        return f"{RESULT} {text}"
    return MISS.word if text == "0" and game.takes_miss else text


def keys_of(move: Move) -> str:
    """What is typed for a move; nothing for one that has a key of its own."""
    if move.word in (THROW, RESULT, *_FIELDS):
        return move.text or "".join(map(str, move.values))
    return ""
