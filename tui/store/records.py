"""Wins and losses by name: across all stored games."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tui.store.seats import player_key
from tui.store.stored_game import StoredGame
from tui.text.words import Words


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    lost: int = 0

    def count(self, game: StoredGame, seat: int) -> None:
        """Where a game names no losers, all who did not win have lost, unless nobody won."""
        self.played += 1
        if game.places and game.places[seat] is None:
            return  # who has left neither wins nor loses
        self.won += seat in game.winners
        self.lost += seat in game.losers if game.losers else bool(game.winners) and seat not in game.winners


@dataclass
class PlayerRecord:
    """`against` holds the tally against each level of the computer."""

    name: str
    level: str | None
    tally: Tally = field(default_factory=Tally)
    against: dict[str, Tally] = field(default_factory=dict)
    by_game: dict[tuple[str, str], Tally] = field(default_factory=dict)  # by its id and any title

    def called(self, words: Words) -> str:
        return called(self.name, self.level, words)


def called(name: str, level: str | None, words: Words) -> str:
    """A second computer of one level has a number after its name."""
    if level is None:
        return words.shown(name)
    number = name.partition(" ")[2] if name.startswith("cpu:") else ""
    return f"{words('seat.computer')} {number}".strip() + f", {words(f'level.{level}')}"


def is_contest(game: StoredGame) -> bool:
    return game.over and len(game.seats) > 1 and game.counts and game.settles is None


class PlayerRecords:
    """`anna` and `Anna` are one player, spelt as in the first of the games."""

    def __init__(self) -> None:
        self._records: dict[str, PlayerRecord] = {}

    def add(self, game: StoredGame) -> None:
        if not is_contest(game):
            return
        for number, seat in enumerate(game.seats):
            level = seat.level if seat.user is None else None  # it may only have stood in
            record = self._records.setdefault(player_key(seat.name), PlayerRecord(seat.name, level))
            levels = {other.level for other in game.seats if other.level and other.user is None and not level}
            against = [record.against.setdefault(level, Tally()) for level in levels]
            at_game = record.by_game.setdefault((game.game, game.options.get("title", "")), Tally())
            for tally in (record.tally, at_game, *against):
                tally.count(game, number)

    def ranked(self) -> list[PlayerRecord]:
        """Most wins first."""
        return sorted(self._records.values(), key=lambda each: (-each.tally.won, each.tally.lost, each.name))


def records_of(games: Iterable[StoredGame]) -> list[PlayerRecord]:
    records = PlayerRecords()
    for game in games:
        records.add(game)
    return records.ranked()
