"""A game's house rules as rows of a form."""

from functools import partial

from rules.entry import Entry
from tui.table.cycle import stepped
from tui.text.words import Words
from tui.widgets.form import Choice, Typing

_LONGEST_NUMBER = 8


def option_rows(entry: Entry, options: dict[str, str], words: Words) -> list[Choice]:
    """They change `options`."""
    return [_row(entry, options, name, words)._replace(spaced=not at) for at, name in enumerate(options)]


def _row(entry: Entry, options: dict[str, str], name: str, words: Words) -> Choice:
    game_words, option, value = words.for_game(entry.id), entry.options[name], options[name]
    typing = None
    if option.span:
        number = value if value.isdecimal() else ""
        typing = Typing(number, partial(options.__setitem__, name), _LONGEST_NUMBER, digits_only=True)

    def step(by: int) -> None:
        options[name] = stepped(option.choices, options[name], by)

    shown = game_words.option_value(name, value) if value else ""
    return Choice(game_words(f"option.{name}"), shown, step, typing)
