"""A tournament in words and signs, and as a document."""

from datetime import date
from decimal import Decimal

from tui.export.document import Box, Document, Grid, Row, Value
from tui.model.seats import shown_names
from tui.model.tournament import Tournament
from tui.scoring.cross_table import FORFEITS, CrossTable, CrossTableLine, Fixture
from tui.text.figures import day
from tui.text.words import Words


def player_names(tournament: Tournament, words: Words) -> list[str]:
    """A computer is told apart by its level."""
    names = zip(shown_names(tournament.players, words), tournament.players, strict=True)
    return [f"{name}, {words(f'level.{seat.level}')}" if seat.level else name for name, seat in names]


def figure(number: float, words: Words) -> str:
    """Points, or a Sonneborn-Berger score."""
    return f"{number:g}".replace(".", words("figure.point"))


def sign(fixture: Fixture, player: int, words: Words) -> str:
    """One character for what a player has scored in a game."""
    points = fixture.points_of(player)
    if fixture.verdict is None:
        return words.shown("·")
    if fixture.verdict in FORFEITS:
        return "+" if points else "-"
    return ("=" if words.ascii_only else "½") if points == 0.5 else f"{points:g}"


def result_text(fixture: Fixture, words: Words) -> str:
    return (
        ":".join(sign(fixture, player, words) for player in fixture.pairing.sides) if fixture.verdict else ""
    )


def title_of(tournament: Tournament, words: Words) -> str:
    return words("tournament.title", title=words.title(tournament.game, tournament.options))


def terms_of(tournament: Tournament, words: Words) -> list[str]:
    terms, parts = tournament.terms, [words("tournament.players", count=len(tournament.players))]
    if tournament.cycles == 2:
        parts.append(words("tournament.twice"))
    if terms.clock:
        parts.append(words("home.clock", clock=terms.clock))
    if terms.days:
        parts.append(words("home.days-a-move", count=terms.days))
    return parts


def state_of(standing: CrossTable, words: Words) -> str:
    if not standing.tournament.begun:
        return words("tournament.not-begun")
    if standing.round:
        return words("tournament.round-of", number=standing.round, rounds=standing.rounds)
    names = player_names(standing.tournament, words)
    winners = [names[player] for player in standing.winners]
    if not winners:
        return words("tournament.over")
    return words("tournament.won", names=words.listed(winners), count=len(winners))


def tournament_document(standing: CrossTable, words: Words) -> Document:
    tournament, lines, names = standing.tournament, standing.lines, player_names(standing.tournament, words)
    figures = [words(f"head.{name}") for name in ("points", "sonneborn-berger.short", "place")]
    head = [
        Box(),
        Box(words("head.name")),
        *(Box(str(at + 1)) for at in range(len(lines))),
        *map(Box, figures),
    ]
    rows = [[_cross_row(standing, at, line, names, words)] for at, line in enumerate(lines, 1)]
    grids = [
        Grid(head, rows, labels=2),
        *([_games_grid(standing, names, words)] if standing.fixtures else []),
    ]
    withdrawn = [names[player] for player in sorted(tournament.withdrawn)]
    closing = withdrawn and words("tournament.withdrawn", names=words.listed(withdrawn), count=len(withdrawn))
    return Document(
        title=f"{title_of(tournament, words)}, {day(date.fromtimestamp(tournament.made), words)}",
        facts=words.shown(" · ").join([*terms_of(tournament, words), state_of(standing, words)]),
        grids=grids,
        closing=closing or "",
        values=_values(standing, names, words),
    )


def _cross_row(
    standing: CrossTable, number: int, line: CrossTableLine, names: list[str], words: Words
) -> Row:
    def cell(other: CrossTableLine) -> str:
        signs = [sign(each, line.player, words) for each in standing.between(line.player, other.player)]
        return words.shown("×") if other is line else "".join(signs)

    name = Box(names[line.player], ink="star" if line.player in standing.winners else "plain")
    figures = figure(line.points, words), figure(line.sonneborn_berger, words), f"{line.place}."
    return [Box(str(number)), name, *map(Box, map(cell, standing.lines)), *map(Box, figures)]


def _games_grid(standing: CrossTable, names: list[str], words: Words) -> Grid:
    rounds: dict[int, list[Row]] = {}
    for each in standing.fixtures:
        _, round, first, second = each.pairing
        label = "" if round in rounds else str(round)
        texts = label, names[first], names[second], result_text(each, words)
        rounds.setdefault(round, []).append(list(map(Box, texts)))
    head = [Box(words(f"tournament.head.{name}")) for name in ("round", "first", "second", "result")]
    return Grid(head, list(rounds.values()), heading=words("head.games"), labels=3)


def _values(standing: CrossTable, names: list[str], words: Words) -> list[list[Value]]:
    """A row a player, which ends with the points against each opponent."""

    def against(line: CrossTableLine, other: CrossTableLine) -> Value:
        decided = [each for each in standing.between(line.player, other.player) if each.verdict]
        return Decimal(f"{sum(each.points_of(line.player) for each in decided):g}") if decided else None

    heads = [words(f"head.{name}") for name in ("name", "games", "points", "sonneborn-berger", "place")]
    values: list[list[Value]] = [[*heads, *(names[line.player] for line in standing.lines)]]
    for line in standing.lines:
        figures = (Decimal(f"{number:g}") for number in (line.points, line.sonneborn_berger))
        scores = (against(line, other) for other in standing.lines)
        values.append([names[line.player], line.games, *figures, line.place, *scores])
    return values
