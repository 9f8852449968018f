"""A tournament being set up: who plays, how often, and by which rules."""

import time
from collections.abc import Sequence
from functools import partial

from rules import Match, catalogue
from rules.computer.ladder import EVEN
from rules.notes import RefusalError
from tui.cycle import stepped
from tui.model.clock import read_control, takes_clock
from tui.model.ids import new_uid
from tui.model.seats import Dice, Seat, Terms, computer, name_key, read_seat
from tui.model.tournament import FEWEST_PLAYERS, MOST_PLAYERS, Tournament, check_players
from tui.room.room import Room
from tui.room.stand_in import DAYS
from tui.room.tournaments import check_limits, tell_invited
from tui.setup.draft import kinds_of_dice
from tui.setup.remembered import usual_rules
from tui.store.settings import Settings
from tui.store.tournaments import write_tournament
from tui.table.host import Host
from tui.table.lineup import terms_for
from tui.text.lookup import search

_LEVELS = ("easy", "medium", "hard")
_MOST_OFFERED = 24  # guests to step through; the others can be typed


def games_for_two(typed: str) -> list[str]:
    return [game for game in search(typed) if 2 in catalogue[game].players]


class TournamentDraft:
    """`names` has a place for every possible player. An empty one is nobody, and `cpu:LEVEL` a computer."""

    def __init__(self, host: Host, settings: Settings, user: str, game: str, names: Sequence[str]) -> None:
        if len(names) > MOST_PLAYERS:
            raise RefusalError("tournament-size", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
        self._host = host
        self._room = host if isinstance(host, Room) else None
        self._user = user
        self.entry = catalogue[game]
        self._rules = self.entry.build(2, {})
        self.names = [*names, *[""] * (MOST_PLAYERS - len(names))]
        self.options = usual_rules(settings, self.entry)[1]
        self.kinds_of_dice = kinds_of_dice(self.entry)
        self.dice: Dice = "program"
        self.cycles = 1
        self.clock = ""  # as it is typed
        self.days = 0

    @property
    def places_shown(self) -> int:
        """One more than are filled."""
        filled = max((at + 1 for at, name in enumerate(self.names) if name), default=0)
        return min(MOST_PLAYERS, max(FEWEST_PLAYERS, filled + 1))

    @property
    def count(self) -> int:
        return sum(bool(name.strip()) for name in self.names)

    def is_guest(self, name: str) -> bool:
        """Whether that name invites somebody."""
        user = name_key(name)
        return self._room is not None and user not in ("", self._user) and self._room.people.knows(user)

    @property
    def has_guests(self) -> bool:
        return any(map(self.is_guest, self.names))

    @property
    def takes_clock(self) -> bool:
        return takes_clock(self.entry.family, self._rules)

    @property
    def takes_days(self) -> bool:
        return self.has_guests and not self.clock.strip()

    def call(self, place: int, name: str) -> None:
        self.names[place] = name

    def step_player(self, place: int, by: int) -> None:
        """Through the guests who are not in yet, and then the computer's levels."""
        taken = {name_key(name) for at, name in enumerate(self.names) if at != place}
        steps = [""]
        if room := self._room:
            users = [self._user, *room.people.around(self._user)[:_MOST_OFFERED]]
            steps += [room.people.name(user) for user in users if user not in taken]
        if self._rules.has_computer:
            steps += [computer(level).name for level in _LEVELS]
        self.names[place] = stepped(steps, self.names[place], by)

    def step_cycles(self, by: int) -> None:
        self.cycles = stepped((1, 2), self.cycles, by)

    def step_dice(self, by: int) -> None:
        self.dice = stepped(self.kinds_of_dice, self.dice, by)

    def step_days(self, by: int) -> None:
        self.days = stepped(DAYS, self.days, by)

    def set_clock(self, typed: str) -> None:
        self.clock = typed

    def _seat(self, name: str) -> Seat:
        """The even opponent would play each person at another strength, so a tournament has none."""
        if self._room and self.is_guest(name):
            return Seat(self._room.people.name(name_key(name)))
        seat = read_seat(name, self._user)
        if seat.is_person:
            self._host.check_name(self._user, seat.name)
        return computer("medium") if seat.level == EVEN else seat

    def create(self) -> Tournament:
        """Raises a refusal, and has then stored nothing. One without guests begins at once."""
        players = [self._seat(name.strip()) for name in self.names if name.strip()]
        check_players(players, complete=True)
        terms = Terms(
            "program" if self.has_guests else self.dice,
            self._user,
            hints=False,
            shared=self._room is not None,
            days=self.days if self.takes_days else 0,
            clock=read_control(self.clock),
        )
        trial = Match(self.entry.id, ["1", "2"], self.options)
        terms_for(trial, players, terms)
        options = {name: trial.options[name] for name in self.entry.options}
        tournament = Tournament(
            0, new_uid(), trial.game, options, terms, tuple(players), self.cycles, time.time()
        )
        tournament = tournament._replace(begun=not tournament.invited)
        if self._room:
            check_limits(self._room, self._user, tournament.invited, is_new=True)
        self._host.database.write_for(partial(write_tournament, tournament=tournament))
        self._host.director.advance(tournament.uid)
        if self._room:
            tell_invited(self._room, tournament, tournament.invited)
        return tournament
