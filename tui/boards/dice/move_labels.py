"""A dice game's decisions in words. A move that has no wording is shown as it is typed."""

from typing import Any

from rules.chance import write_faces
from rules.games.dice.controls import Control
from rules.games.dice.engine import AnyDiceGame, Move, State
from tui.text.words import GameWords


class MoveLabels:
    """For the moves that can be made in `state`."""

    def __init__(self, game: AnyDiceGame, state: State[Any], game_words: GameWords) -> None:
        self._game, self._state, self._game_words = game, state, game_words

    def button(self, move: Move) -> str:
        """The button of a place names only the place, since the die is marked."""
        return (
            self._place(move) if self._game.control_of(move) is Control.PLACE else self._worded(move, "move")
        )

    def advice(self, move: Move) -> str:
        """In a hint or a review."""
        return self._worded(move, "advice", "move")

    def entry(self, move: Move) -> str:
        """In the list of entries."""
        return self._worded(move, "entry", "move")

    def _place(self, move: Move) -> str:
        return self._game_words.find(f"move.{move.text}") or move.text

    def _worded(self, move: Move, *kinds: str) -> str:
        """By the message of the first kind that has one."""
        game, game_words = self._game, self._game_words
        control = game.control_of(move)
        if control is Control.ROW:
            row, cell = game.row_entry(self._state, move)
            return game_words("move.in-row", row=game.form().label(row), points=cell.value or 0)
        key = f"{move.word}-none" if control is Control.KEEP and not move.values else move.word
        details = {
            "seat": move.values[0] if game.is_aside(move) and move.values else self._state.seat,
            "faces": write_faces(move.values),
            "sum": move.text,
            "place": self._place(move) if control is Control.PLACE else "",
        }
        found = (game_words.find(f"{kind}.{key}", **details) for kind in kinds)
        return next(filter(None, found), None) or game_words.words.move(game.write(move))
