"""Each player's wins and losses over all their games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tui.model.seats import player_key
from tui.scoring.kinds import GameKind, kind_of
from tui.scoring.outcome import Outcome
from tui.scoring.standings import commonest_spelling, player_called, takes_part
from tui.text.words import Words


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    lost: int = 0


@dataclass
class PlayerRecord:
    level: str | None  # of the computer
    spellings: Counter[str] = field(default_factory=Counter)
    tally: Tally = field(default_factory=Tally)
    against: dict[str, Tally] = field(default_factory=dict)  # by the level of the computer
    by_game: dict[GameKind, Tally] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return commonest_spelling(self.spellings)

    def called(self, words: Words) -> str:
        return player_called(self.name, self.level, words)


class PlayerRecords:
    def __init__(self) -> None:
        self._records: dict[str, PlayerRecord] = {}

    def add(self, outcome: Outcome) -> None:
        if not outcome.counted:
            return
        game, winners, losers = outcome.game, outcome.winners, outcome.losers
        levels = {seat.own_level for seat in game.seats if seat.own_level}
        for number, seat in enumerate(game.seats):
            if not takes_part(seat, kept=game.terms.kept):
                continue
            record = self._records.setdefault(player_key(seat.name), PlayerRecord(seat.own_level))
            record.spellings[seat.name] += 1
            tallies = [record.tally, record.by_game.setdefault(kind_of(game), Tally())]
            if seat.own_level is None:
                tallies += [record.against.setdefault(level, Tally()) for level in levels]
            for tally in tallies:
                tally.played += 1
                tally.won += number in winners
                tally.lost += number in losers

    def ranked(self) -> list[PlayerRecord]:
        """Most wins first."""
        return sorted(self._records.values(), key=lambda each: (-each.tally.won, each.tally.lost, each.name))


def records_of(outcomes: Iterable[Outcome]) -> list[PlayerRecord]:
    records = PlayerRecords()
    for outcome in outcomes:
        records.add(outcome)
    return records.ranked()
