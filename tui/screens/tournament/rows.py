"""The rows of a tournament's two lists: its cross table, and its games or invitations."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rich.text import Text

from tui.export.tournament import figure, player_names, result_text, sign
from tui.model.tournament import Tournament
from tui.paint.canvas import fit_name
from tui.scoring.cross_table import CrossTable, CrossTableLine, Fixture
from tui.scoring.pairing import bye_in
from tui.text.words import Words
from tui.widgets.row_list import Row
from tui.widgets.row_table import Column

_NUMBER, _POINTS, _SCORE, _SHORTEST_NAME = 2, 4, 6, 7  # columns
_BESIDE_CELLS = _NUMBER + _POINTS + _SCORE + _SHORTEST_NAME + 8  # with the gaps and the pointer


class Entry(NamedTuple):
    """A pairing, or before the start a player. A bare 0 would pass for no row."""

    number: int


class CrossRows:
    """The results stand as far apart as the `width` allows. Where they cannot fit, only the figures do."""

    def __init__(self, standing: CrossTable, words: Words, inks: Mapping[str, str], width: int) -> None:
        self._standing = standing
        self._words = words
        self._inks = inks
        self._names = player_names(standing.tournament, words)
        count, cycles = len(standing.lines), standing.tournament.cycles
        roomy = min(cycles + 2, (width - _BESIDE_CELLS - _SHORTEST_NAME) // count)
        pitch = max(roomy, min(cycles + 1, (width - _BESIDE_CELLS) // count))
        self._pitch = pitch if pitch >= cycles else 0
        self._name_width = width - _BESIDE_CELLS + _SHORTEST_NAME - self._pitch * count

    @property
    def columns(self) -> list[Column]:
        pitch, words, count = self._pitch, self._words, len(self._standing.lines)
        numbers = "".join(f"{at if pitch > 2 else at % 10:>{pitch}}" for at in range(1, count + 1))
        return [
            Column("", _NUMBER, right=True),
            Column(""),
            *([Column(numbers, pitch * count)] if pitch else []),
            Column(words("head.points.short"), _POINTS, right=True),
            Column(words("head.sonneborn-berger.short"), _SCORE, right=True),
        ]

    def row(self, index: int) -> list[Text]:
        standing, words, inks = self._standing, self._words, self._inks
        line = standing.lines[index]
        star = " ★" if line.player in standing.winners else ""
        name = fit_name(self._names[line.player], self._name_width - len(star)) + star
        has_left = line.player in standing.tournament.withdrawn
        return [
            Text(str(index + 1), inks["pencil"]),
            Text(name, f"strike {inks['pencil']}" if has_left else "bold"),
            *([self._cells(line)] if self._pitch else []),
            Text(figure(line.points, words), f"bold {inks['red-ink']}"),
            Text(figure(line.sonneborn_berger, words), inks["pencil"]),
        ]

    def _cells(self, line: CrossTableLine) -> Text:
        cells = Text()
        for other in self._standing.lines:
            games = self._standing.between(line.player, other.player)
            signs = "".join(sign(each, line.player, self._words) for each in games)
            ink = self._inks["blue-ink" if any(each.verdict for each in games) else "pencil"]
            cells.append((self._words.shown("×") if other is line else signs).rjust(self._pitch), ink)
        return cells


def is_own(tournament: Tournament, fixture: Fixture, user: str) -> bool:
    return any(tournament.players[player].user == user for player in fixture.pairing.sides)


def _state(fixture: Fixture, tournament: Tournament, user: str, words: Words) -> str:
    if fixture.verdict or not (game := fixture.game):
        return result_text(fixture, words)
    is_due = (
        game.turn is not None and game.seats[game.turn].user == user and not tournament.is_at_one_keyboard
    )
    return words(f"tournament.game.{'due' if is_due else 'playing' if game.moves else 'open'}")


def game_rows(standing: CrossTable, user: str, words: Words) -> Iterator[Row[Entry]]:
    tournament, names, heading = standing.tournament, player_names(standing.tournament, words), 0
    for fixture in standing.fixtures:
        number, round, first, second = fixture.pairing
        if round != heading:
            heading, bye = round, bye_in(round, len(names), tournament.cycles)
            key = "tournament.round" if bye is None else "tournament.round-with-bye"
            yield Row(words(key, number=round, name=names[bye or 0]))
        text = words.shown(f"{names[first]} – {names[second]}")
        yield Row(text, Entry(number), _state(fixture, tournament, user, words))


def invitation_rows(tournament: Tournament, words: Words) -> Iterator[Row[Entry]]:
    yield Row(words("tournament.players", count=len(tournament.players)))
    for number, name in enumerate(player_names(tournament, words)):
        is_invited = tournament.players[number].is_free
        yield Row(name, Entry(number), words("setup.aside.invited" if is_invited else "tournament.is-in"))


def due_entry(standing: CrossTable, user: str) -> Entry:
    """The user's next game that can be played, or else the first that is undecided, or the last."""
    tournament, undecided = standing.tournament, [each for each in standing.fixtures if not each.verdict]
    playable = (each for each in undecided if each.game or tournament.is_at_one_keyboard)
    own = [each for each in playable if is_own(tournament, each, user)]
    return Entry(next((each.pairing.number for each in (*own, *undecided, *standing.fixtures[-1:])), 0))
