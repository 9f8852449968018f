"""Arguments that several commands take."""

from collections.abc import Sequence
from typing import Annotated

import typer

from rules import catalogue
from rules.notes import SetupError, excerpt


def _game_ids(incomplete: str) -> list[str]:
    return [game for game in catalogue if game.startswith(incomplete)]


GameName = Annotated[str, typer.Argument(metavar="GAME", autocompletion=_game_ids)]
Players = Annotated[str | None, typer.Option("--players", metavar="NAMES")]
OptionPairs = Annotated[list[str] | None, typer.Option("--option", metavar="NAME=VALUE")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N")]
StoredId = Annotated[int | None, typer.Argument(metavar="ID")]
Output = Annotated[str | None, typer.Option("--output", metavar="FILE")]
PaperFormat = Annotated[str | None, typer.Option("--format", metavar="csv|markdown|html")]
Guest = Annotated[str | None, typer.Option("--guest", metavar="NAME")]
AsJson = Annotated[bool, typer.Option("--json")]


def read_options(pairs: Sequence[str] | None) -> dict[str, str]:
    options = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise SetupError("option-form", option=excerpt(pair))
        options[name] = value
    return options
