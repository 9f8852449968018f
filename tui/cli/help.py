"""The text of `--help`, in the user's language."""

import re
from typing import Any

import typer

from tui.text.words import Words

HELP_FLAGS = ["-h", "--help"]

# Typer takes these few words of its own from the process's gettext, which knows nothing of `--lang`.
_TYPERS_WORDS = re.compile(
    r"^(Usage|Arguments|Options|Commands)(?=:)|(?<=\[)(default|required)\b", re.MULTILINE
)


def describe(name: str, command: Any, words: Words) -> None:
    command.help = command.short_help = words(f"cli.{name}")
    for parameter in command.get_params(typer.Context(command, help_option_names=HELP_FLAGS)):
        keys = [f"cli.{name}.{parameter.name}", f"cli.flag.{parameter.name}"]
        parameter.help = words.find(keys) or parameter.help
    typers_help = command.get_help
    command.get_help = lambda context: _TYPERS_WORDS.sub(
        lambda word: words(f"cli.word.{word[0].lower()}"), typers_help(context)
    )
