"""The games that were played in one sitting, who plays on, and what."""

import time

from rules import catalogue
from tui.store.records import Tally, evening_of, records_of
from tui.store.seats import Seat, check_distinct, name_key, read_seat
from tui.table.host import Host
from tui.table.table import Table

_MOST_GAMES = 500  # of one evening


class Evening:
    """`people` has all who were there, each with whether they play the next game."""

    def __init__(self, host: Host, user: str, last: Table) -> None:
        self._host = host
        self._user = user
        self._last = last
        self.played = evening_of(host.games(user, most=_MOST_GAMES), time.time())
        records = records_of(self.played)
        self._tallies = {name_key(record.name): record.tally for record in records}
        here = {name_key(seat.name) for seat in last.seats}
        gone = [read_seat(record.name, user) for record in records if name_key(record.name) not in here]
        self.people = [(seat, True) for seat in last.seats] + [(seat, False) for seat in gone]

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat, plays in self.people if plays]

    def tally(self, seat: Seat) -> Tally:
        return self._tallies.get(name_key(seat.name), Tally())

    def leads(self, seat: Seat) -> bool:
        return self.tally(seat).won == max((tally.won for tally in self._tallies.values()), default=0) > 0

    def suits(self, game: str) -> bool:
        """Whether these people can play it with the dice that they have been using."""
        entry, dice, count = catalogue[game], self._last.terms.dice, len(self.seats)
        if count not in entry.players or dice == "program":
            return count in entry.players
        rules = entry.build(entry.players[0], {})
        return rules.has_sheet if dice == "sheet" else rules.has_dice

    def suggest(self, games: list[str]) -> str | None:
        """The next game of the box that has not been played yet, of the same family if there is one."""
        last = self._last.match.entry
        after = games.index(last.id) + 1 if last.id in games else 0
        played = {game.game for game in self.played} | {last.id}
        in_turn = games[after:] + games[:after]
        return min(
            in_turn, key=lambda game: (game in played, catalogue[game].family != last.family), default=None
        )

    def toggle(self, index: int) -> None:
        seat, plays = self.people[index]
        self.people[index] = (seat, not plays)

    def join(self, name: str, index: int) -> None:
        """Somebody who comes back keeps their tally."""
        seat = read_seat(name, self._user)
        check_distinct([*self.seats, seat])
        self.people.insert(index, (seat, True))
        self.people = [
            (each, plays) for each, plays in self.people if plays or name_key(each.name) != name_key(name)
        ]

    def open_table(self, game: str, usual_options: dict[str, str]) -> Table:
        """With the options that the game was last played by this evening."""
        alike = (each for each in self.played if each.game == game and len(each.seats) == len(self.seats))
        options = next((each.options for each in alike), usual_options)
        return self._host.new_table(game, self.seats, self._last.terms, options)
