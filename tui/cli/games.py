"""The commands that tell what is in the box."""

import shutil

import typer

from rules import catalogue
from rules.entry import Entry
from tui.cli.arguments import AsJson, GameName
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.text.lookup import find_game
from tui.text.pages import rules_page
from tui.text.words import Words


def list_games(call: typer.Context, as_json: AsJson = False) -> None:
    context: Context = call.obj
    words = context.words
    if as_json:
        context.print_json([_described(entry, words) for entry in catalogue.values()])
        return
    rows = [
        tuple(words(f"list.{column}") for column in ("id", "title", "family", "players", "age", "options"))
    ]
    for entry in catalogue.values():
        options = " ".join(f"{name}={option.default}" for name, option in entry.options.items())
        family, players = words(f"family.{entry.family}"), words.numbers(entry.players)
        rows.append((entry.id, words.title(entry.id), family, players, f"{entry.age}+", options))
    print_columns(rows)


def _described(entry: Entry, words: Words) -> dict[str, object]:
    return {
        "id": entry.id,
        "title": words.title(entry.id),
        "family": entry.family,
        "players": entry.players,
        "age": entry.age,
        "minutes": entry.minutes,
        "options": {
            name: {"default": option.default, "choices": option.choices, "range": option.span}
            for name, option in entry.options.items()
        },
    }


def rules(call: typer.Context, game: GameName) -> None:
    for line in rules_page(find_game(game), call.obj.words, min(shutil.get_terminal_size().columns, 80) - 1):
        print(line.text)
        if line.kind in ("title", "heading"):
            print(("=" if line.kind == "title" else "-") * len(line.text))
