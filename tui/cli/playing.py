"""The commands that go straight to a table."""

from typing import Annotated

import typer

from rules import Match, catalogue
from rules.notes import SetupError, excerpt
from rules.players import read_names
from tui.cli.arguments import GameName, OptionPairs, Players, Seed, StoredId, read_options
from tui.cli.context import Context
from tui.export.blank import blank_sheet
from tui.store.games import find_stored
from tui.store.seats import LOCAL, Dice, Seat, Terms, read_seats
from tui.store.settings import Settings
from tui.table.lineup import remember_players, usual_seats
from tui.table.table import Table
from tui.text.lookup import find_game

Plain = Annotated[bool, typer.Option("--plain")]


def play(
    call: typer.Context,
    game: GameName,
    players: Players = None,
    option: OptionPairs = None,
    seed: Seed = None,
    dice: Annotated[str, typer.Option(metavar="program|real")] = "program",
    position: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    plain: Plain = False,
) -> int:
    call.obj.plain = plain
    if dice not in ("program", "real"):
        raise SetupError("unknown-dice", dice=excerpt(dice))
    how: Dice = "real" if dice == "real" else "program"
    return _start(call.obj, find_game(game), players, read_options(option), how, seed, position)


def sheet(
    call: typer.Context,
    game: GameName,
    players: Players = None,
    option: OptionPairs = None,
    blank: Annotated[bool, typer.Option("--blank")] = False,
    plain: Plain = False,
) -> int:
    call.obj.plain = plain
    entry = catalogue[find_game(game)]
    if not entry.build(entry.players[0], {}).has_sheet:
        raise SetupError("no-sheet", game=entry.id)
    if blank:
        names = None if players is None else read_names(players)
        print(blank_sheet(entry, names, read_options(option), call.obj.words), end="")
        return 0
    return _start(call.obj, entry.id, players, read_options(option), "sheet")


def resume(call: typer.Context, id: StoredId = None, plain: Plain = False) -> int:
    context: Context = call.obj
    context.plain = plain
    return sit_down(
        context, context.host.resume(find_stored(context.host.database, LOCAL, id, unfinished=True))
    )


def _start(
    context: Context,
    game: str,
    players: str | None,
    options: dict[str, str],
    dice: Dice,
    seed: int | None = None,
    position: str | None = None,
) -> int:
    settings = Settings(context.host.database, LOCAL)
    seats = _usual(context, settings, game, dice) if players is None else read_seats(read_names(players))
    # What is wrong with the game is said before what is wrong with the terminal.
    if dice == "real" and not Match(game, [seat.name for seat in seats], options).rules.has_dice:
        raise SetupError("no-dice", game=game)
    Match(game, [seat.name for seat in seats], options, seed, position)
    context.need_terminal()
    table = context.host.new_table(game, seats, Terms(dice), options, seed=seed, position=position)
    remember_players(settings, seats)
    return sit_down(context, table)


def _usual(context: Context, settings: Settings, game: str, dice: Dice) -> list[Seat]:
    """At a real table nobody is a computer."""
    seats = usual_seats(settings, context.profile().seat(context.words), catalogue[game])
    if dice != "sheet":
        return seats
    spare = (Seat(context.words("seat.player", number=number), user=LOCAL) for number in range(1, 20))
    unused = (seat for seat in spare if seat not in seats)
    return [seat if seat.is_person else next(unused) for seat in seats]


def sit_down(context: Context, table: Table, looking_at: int | None = None) -> int:
    if context.plain:
        from tui.plain.talk import Talk

        Talk(context.host, table, context.words).run()
        return 0
    from tui.screens.routes import SitDown

    return context.open_app(SitDown(table, looking_at))
