"""A game's house rules as rows of a form."""

from rules.entry import Entry
from rules.notes import RefusalError
from rules.options import LONGEST_TEXT
from tui.cycle import stepped
from tui.text.words import Words
from tui.widgets.form import Choice, Typing

_LONGEST_NUMBER = 8


def option_rows(entry: Entry, options: dict[str, str], words: Words) -> list[Choice]:
    """The rows write their changes into `options`."""
    return [
        _row(entry, options, name, words)._replace(spaced=not at) for at, name in enumerate(entry.options)
    ]


def check_options(entry: Entry, options: dict[str, str], words: Words) -> None:
    """Refuses a number that is out of range by the label of its row, since the form shows no other name."""
    try:
        entry.resolve_options(options)
    except RefusalError as refusal:
        if refusal.code != "option-number":
            raise
        label = words.for_game(entry.id)(f"option.{refusal.details['option']}")
        raise RefusalError("row-number", **refusal.details, label=label) from None


def _row(entry: Entry, options: dict[str, str], name: str, words: Words) -> Choice:
    game_words, option, value = words.for_game(entry.id), entry.options[name], options[name]
    typing, unlimited = None, "0" if option.default == "0" else ""

    def take(typed: str) -> None:
        options[name] = typed or unlimited

    if option.span:
        number = value if value.isdecimal() and value != unlimited else ""
        typing = Typing(number, take, _LONGEST_NUMBER, digits_only=True)
    elif option.most_parts:
        typing = Typing(value, take, option.most_parts * (LONGEST_TEXT + 2) - 2)

    def step(by: int) -> None:
        if not option.most_parts:
            are_numbers = all(map(str.isdecimal, option.choices))
            choices = sorted(option.choices, key=int) if are_numbers else option.choices
            options[name] = stepped(choices, options[name], by)

    shown = game_words.option_value(name, value) if value or option.most_parts else ""
    return Choice(game_words(f"option.{name}"), shown, step, typing, game_words.find(f"help.{name}") or "")
