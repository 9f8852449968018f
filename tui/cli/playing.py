"""The commands that go straight to a table."""

import shlex
from typing import Annotated

import typer

from rules import Match, catalogue
from rules.entry import Entry
from rules.games.sheet import ZETTEL
from rules.notes import SetupError, excerpt
from rules.options import LONGEST_TEXT
from rules.players import read_names
from tui.cli.arguments import GameName, OptionPairs, Players, Seed, StoredId, read_options
from tui.cli.context import Context
from tui.export.blank import blank_sheet
from tui.model.clock import read_control
from tui.model.seats import LOCAL, Dice, Seat, Terms, read_seats
from tui.setup.remembered import remember_players, remember_rules, remembered_sheet, usual_seats
from tui.store.games import find_stored
from tui.store.settings import Settings
from tui.table.lineup import terms_for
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
    clock: Annotated[str, typer.Option(metavar="5+3", show_default=False)] = "",
    plain: Plain = False,
) -> int:
    call.obj.plain = plain
    if dice not in ("program", "real"):
        raise SetupError("unknown-dice", dice=excerpt(dice))
    how: Dice = "real" if dice == "real" else "program"
    terms = Terms(how, clock=read_control(clock))
    return _start(call.obj, find_game(game), players, read_options(option), terms, seed, position)


def sheet(
    call: typer.Context,
    game: GameName,
    players: Players = None,
    option: OptionPairs = None,
    blank: Annotated[bool, typer.Option("--blank")] = False,
    plain: Plain = False,
) -> int:
    call.obj.plain = plain
    entry, options = _sheet_for(game, read_options(option), call.obj)
    if not entry.build(entry.players[0], {}).has_sheet:
        raise SetupError("no-sheet", game=entry.id)
    if blank:
        names = None if players is None else read_names(players)
        print(blank_sheet(entry, names, options, call.obj.words), end="")
        return 0
    return _start(call.obj, entry.id, players, options, Terms("sheet"))


def _sheet_for(name: str, options: dict[str, str], context: Context) -> tuple[Entry, dict[str, str]]:
    """A title that is remembered brings its options. Other unknown games point to the free sheet."""
    try:
        entry = catalogue[find_game(name)]
    except SetupError as refusal:
        if known := remembered_sheet(Settings(context.host.database, LOCAL), name):
            return ZETTEL, known | options
        title = shlex.quote(f"title={name[:1].upper()}{name[1:LONGEST_TEXT]}")
        if refusal.details.get("game", ZETTEL.id) == ZETTEL.id:
            raise SetupError("use-free-sheet", name=excerpt(name), title=title) from refusal
        raise SetupError("nearly-or-free-sheet", **refusal.details, title=title) from refusal
    if entry is ZETTEL and options.keys() == {"title"}:
        return entry, remembered_sheet(Settings(context.host.database, LOCAL), options["title"]) or options
    return entry, options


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
    terms: Terms,
    seed: int | None = None,
    position: str | None = None,
) -> int:
    settings, dice = Settings(context.host.database, LOCAL), terms.dice
    seats = _usual(context, settings, game, dice) if players is None else read_seats(read_names(players))
    # What is wrong with the game is said before what is wrong with the terminal.
    terms_for(Match(game, [seat.name for seat in seats], options, seed, position), seats, terms)
    context.need_terminal()
    table = context.host.new_table(game, seats, terms, options, seed=seed, position=position)
    remember_players(settings, seats)
    if table.match.options.get("title"):
        remember_rules(settings, game, dice, table.match.options)
    return sit_down(context, table)


def _usual(context: Context, settings: Settings, game: str, dice: Dice) -> list[Seat]:
    """At a real table nobody is a computer."""
    seats = usual_seats(settings, context.profile().seat(context.words), catalogue[game])
    if dice != "sheet" and game != ZETTEL.id:
        return seats
    spare = (Seat(context.words("seat.player", number=number), user=LOCAL) for number in range(1, 20))
    unused = (seat for seat in spare if seat not in seats)
    return [seat if seat.is_person else next(unused) for seat in seats]


def sit_down(context: Context, table: Table, looking_at: int | None = None) -> int:
    if context.plain:
        from tui.plain.session import PlainSession

        PlainSession(context.host, table, context.words).run()
        return 0
    from tui.screens.routes import SitDown

    return context.open_app(SitDown(table, looking_at))
