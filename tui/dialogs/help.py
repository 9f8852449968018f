"""A game's rules and the keys, without leaving the game."""

from tui.actions import ACTIONS
from tui.dialogs.reader import Reader
from tui.paint.canvas import wrap
from tui.text.pages import Line, rules_page
from tui.text.words import Words

_CAP_WIDTH = 12


def rules_reader(game: str, words: Words) -> Reader:
    def lay_out(width: int) -> list[Line]:
        lines = [*rules_page(game, words, width)[2:], Line(""), Line(words("help.keys"), "heading")]
        for name, action in ACTIONS.items():
            if text := words.find([f"help.key.{name}"]):
                cap = words.find([f"help.cap.{name}"]) or action.cap
                for number, row in enumerate(wrap(text, max(10, width - _CAP_WIDTH))):
                    lines.append(Line(("" if number else cap).ljust(_CAP_WIDTH) + row))
        return lines

    return Reader(words.title(game), lay_out)
