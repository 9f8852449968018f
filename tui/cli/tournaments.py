"""The command that lists the tournaments, and prints or exports one."""

from datetime import date
from typing import Annotated

import typer

from rules.notes import RefusalError
from tui.cli.arguments import AsJson, Output, PaperFormat
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.cli.printing import print_document, write_export
from tui.export import export
from tui.export.tournament import player_names, state_of, tournament_document
from tui.scoring.cross_table import CrossTable
from tui.store.tournaments import all_tournaments
from tui.text.figures import day
from tui.text.words import Words


def tournaments(
    call: typer.Context,
    id: Annotated[int | None, typer.Argument(metavar="ID")] = None,
    as_json: AsJson = False,
    format: PaperFormat = None,
    output: Output = None,
) -> None:
    """In a room's folder, those of its guests too."""
    context: Context = call.obj
    host, words, exports = context.host, context.words, format is not None or bool(output)
    if as_json and exports:
        raise RefusalError("one-or-the-other", one="--json", other="--format" if format else "--output")
    host.database.check(thorough=True)
    found = [each for each in all_tournaments(host.database) if id in (None, each.id)]
    if not found and (id is not None or exports):
        raise RefusalError("no-such-tournament")
    standings = list(map(host.director.cross_table, found))
    context.warn_of_trouble()
    if as_json:
        context.print_json(list(map(_as_json, standings)))
    elif exports:
        write_export(context, output, format, lambda name: export(standings[0], name, words))
    elif id is not None:
        document = tournament_document(standings[0], words)
        print_document(document, document.grids)
    elif standings:
        print_columns([_as_row(standing, words) for standing in standings])
    else:
        print(words("tournament.none"))


def _as_row(standing: CrossTable, words: Words) -> tuple[str, ...]:
    tournament = standing.tournament
    return (
        str(tournament.id),
        day(date.fromtimestamp(tournament.made), words),
        words.title(tournament.game, tournament.options),
        state_of(standing, words),
        words.shown(" · ").join(player_names(tournament, words)),
    )


def _as_json(standing: CrossTable) -> dict[str, object]:
    tournament, terms = standing.tournament, standing.tournament.terms
    names = [seat.name for seat in tournament.players]
    return {
        "id": tournament.id,
        "game": tournament.game,
        "options": tournament.options,
        "date": date.fromtimestamp(tournament.made).isoformat(),
        "clock": terms.clock and str(terms.clock),
        "days": terms.days or None,
        "players": names,
        "begun": tournament.begun,
        "over": standing.is_over,
        "round": standing.round,
        "rounds": standing.rounds,
        "standings": [
            {
                "name": names[line.player],
                "place": line.place,
                "games": line.games,
                "points": line.points,
                "sonneborn_berger": line.sonneborn_berger,
                "withdrawn": line.player in tournament.withdrawn,
            }
            for line in standing.lines
        ],
        "games": [
            {
                "round": each.pairing.round,
                "players": [names[player] for player in each.pairing.sides],
                "result": each.verdict,
                "id": each.game and each.game.id,
            }
            for each in standing.fixtures
        ],
    }
