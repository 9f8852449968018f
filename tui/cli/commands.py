"""Puts the commands together, with their help in the user's language."""

from importlib import import_module
from typing import Annotated, Any

import typer

from rules.notes import RefusalError, excerpt
from tui.cli.context import Context
from tui.cli.help import HELP_FLAGS, describe
from tui.text.words import LANGUAGES, Words

# The module in this package, and its function. Only the command that is asked for is imported.
_COMMANDS = {
    "play": "playing.play",
    "sheet": "playing.sheet",
    "resume": "playing.resume",
    "history": "stored.history",
    "evenings": "rounds.evenings",
    "season": "rounds.season",
    "ratings": "ratings.ratings",
    "kitty": "kitty.kitty",
    "tournaments": "tournaments.tournaments",
    "rename": "rounds.rename",
    "export": "stored.export",
    "delete": "stored.delete",
    "backup": "moving.backup",
    "import": "moving.import_file",
    "replay": "replay.replay",
    "review": "review.review",
    "list": "games.list_games",
    "rules": "games.rules",
    "simulate": "simulate.simulate",
    "serve": "serve.serve",
    "guests": "guests.guests",
}


def _top(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version")] = False,
    # These three were taken out of the arguments already, and stand here for the help.
    lang: Annotated[str, typer.Option(metavar="|".join(LANGUAGES), show_default=False)] = "",
    ascii_only: Annotated[bool, typer.Option("--ascii")] = False,
    no_files: Annotated[bool, typer.Option("--no-files")] = False,
) -> int:
    if show_version:
        from importlib.metadata import version

        print(f"spielkiste {version('spielkiste')}")
        raise typer.Exit
    status: int = 0 if context.invoked_subcommand else context.obj.open_app()
    return status


def _usage_line(error: typer.TyperException, words: Words) -> str:
    """Typer words its errors in English; the common ones are told apart by what they carry."""
    parameter: Any = getattr(error, "param", None)
    if flag := getattr(error, "option_name", None):
        known = not hasattr(error, "possibilities")
        return words("usage.flag-value" if known else "usage.unknown-flag", flag=excerpt(flag))
    if parameter is not None:
        name = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.name.upper()
        return words("usage.missing" if hasattr(error, "param_type") else "usage.bad-value", name=name)
    return words("usage.other", cause=" ".join(str(error).split())[:200])


def run(arguments: list[str], context: Context) -> int:
    app = typer.Typer(rich_markup_mode=None, context_settings={"help_option_names": HELP_FLAGS})
    app.callback(invoke_without_command=True)(_top)
    for name in arguments[:1] if arguments and arguments[0] in _COMMANDS else _COMMANDS:
        module, function = _COMMANDS[name].split(".")
        app.command(name)(getattr(import_module(f"tui.cli.{module}"), function))
    top: Any = typer.main.get_command(app)
    for name, command in {"spielkiste": top, **top.commands}.items():
        describe(name, command, context.words)
    if arguments and arguments[0] not in _COMMANDS and not arguments[0].startswith("-"):
        raise RefusalError("unknown-command", name=excerpt(arguments[0]), choices=", ".join(_COMMANDS))
    try:
        return top.main(arguments, prog_name="spielkiste", standalone_mode=False, obj=context) or 0
    except typer.TyperException as error:
        typer.echo(_usage_line(error, context.words), err=True)
        return 2
