"""An evening between two games: who plays on, what, by which house rules, and who starts."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules import catalogue
from rules.notes import RefusalError
from tui.cycle import stepped
from tui.history.book import Book
from tui.model.evening import LONGEST_BREAK, Evening
from tui.model.game import StoredGame
from tui.model.seats import Dice, Seat, Terms, check_distinct, name_key, player_key, read_seat
from tui.model.tournament import FEWEST_PLAYERS, Tournament
from tui.room.room import Room
from tui.scoring.outcome import Outcome, Tie
from tui.scoring.standings import Standing
from tui.setup.picks import Pick, pick_of, remembered_options
from tui.setup.remembered import remember_players, remember_rules, usual_rules
from tui.setup.tournament import games_for_two
from tui.setup.waiting import clear_waiting, waiting_seats
from tui.store.settings import Settings
from tui.store.tournaments import tournaments_since
from tui.table.host import Host
from tui.table.table import Table
from tui.text.lookup import bare
from tui.text.words import LANGUAGES, Words

STARTERS = ("same", "next", "loser")
_MOST_LISTED = 9  # people, up to which those who missed last time are listed too
_EVENINGS_BACK = 6
_LEADING = ("chicago", "schocken", "kniffel", "zehntausend", "maexchen")


class Person(NamedTuple):
    seat: Seat
    plays: bool


class NewTournament(NamedTuple):
    """At this game, or at one that is yet to be chosen."""

    game: str | None = None


def is_past(game: StoredGame, evening: Evening) -> bool:
    """Not a game of long ago that has only just been finished: after that, people play on."""
    return not evening.running and (evening.closed or time.time() - game.changed > LONGEST_BREAK)


def _in_one_circle(games: Sequence[StoredGame]) -> list[str]:
    """The players of the first game in their order, and each other one after the neighbour they last had."""
    circle: list[str] = []
    for game in games:
        keys = [player_key(seat.name) for seat in game.seats]
        start = next((at for at, key in enumerate(keys) if key in circle), 0)
        place = len(circle)
        for key in keys[start:] + keys[:start]:
            if key not in circle:
                circle.insert(place, key)
            place = circle.index(key) + 1
    return circle


class EveningDraft:
    """`table` is the one just played at. Without it the evening is one with real dice, begun or continued.

    `people` has all who are or were there, in the order in which they sit.
    """

    def __init__(self, host: Host, settings: Settings, user: str, table: Table | None = None) -> None:
        self._host = host
        self._settings = settings
        self._user = user
        self._book = Book(host, user)
        self._options: dict[Pick, dict[str, str]] = {}
        own = self._book.evening_of(table.stored) if table and table.stored else None
        if own and own.owner == user and own.running:
            self.evening = own
        else:
            self.evening = self._book.current() if table else self._book.to_keep()
        self.report = self._book.report(self.evening)
        games = [outcome.game for outcome in self.report.games if len(outcome.game.seats) > 1]
        real = [game for game in games if game.terms.dice != "program"]
        latest = table.stored if table else None
        self.after_stechen = bool(latest and latest.settles)
        self._last = (
            latest if latest and not latest.settles else next(reversed(games if table else real), None)
        )
        first = Terms("sheet", private=settings.get("private") is True)
        terms = table.terms if table else real[-1].terms if real else first
        self._terms, self._table = terms._replace(owner=user, clock=None), table
        self.people = self._people_after(self._last) if self._last else self._people_of_last_time()
        for seat in waiting_seats(settings, user):
            self._seat(seat, len(self.people))

    # Who is there

    def _people(self, playing: Sequence[Person], others: Iterable[str]) -> list[Person]:
        people = {player_key(person.seat.name): person for person in playing}
        for name in others:
            with suppress(RefusalError):
                people.setdefault(player_key(name), Person(read_seat(name, self._user), plays=False))
        return list(people.values())

    def _people_after(self, game: StoredGame) -> list[Person]:
        """Whoever started, the list begins with the same name all evening."""
        gone = [seat for seat, place in enumerate(game.places) if place is None]
        playing = [Person(seat, number not in gone) for number, seat in enumerate(game.seats)]
        known = [*self.report.players, *self.evening.people]
        circle = _in_one_circle([game, *(outcome.game for outcome in reversed(self.report.games))])
        first = next((circle.index(key) for key in map(player_key, known) if key in circle), 0)
        places = {key: at for at, key in enumerate(circle[first:] + circle[:first])}
        people = self._people(playing, known)
        return sorted(people, key=lambda each: places.get(player_key(each.seat.name), len(places)))

    def _people_of_last_time(self) -> list[Person]:
        """All who came, also those who left early. The regulars who did not are listed without a tick."""
        earlier = self._book.kept(self.evening.group, _EVENINGS_BACK)
        came: Sequence[str] = self.evening.people if self.evening.id else ()
        if earlier and not came:
            came = self._book.report(earlier[0]).players
        people = [person.seat for person in self._people([], came or last_players(self._settings))]
        ticked = [Person(seat, plays=True) for seat in people if seat.is_person]
        if not came and len(ticked) < 2:
            ticked = []
        regulars = [name for evening in earlier for name in evening.people]
        return self._people(ticked, regulars)[: max(_MOST_LISTED, len(ticked))]

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat, plays in self.people if plays]

    def standing(self, seat: Seat) -> Standing | None:
        return self.report.standing(seat.name)

    def toggle(self, index: int) -> None:
        self.people[index] = self.people[index]._replace(plays=not self.people[index].plays)

    def join(self, names: Sequence[str], index: int) -> None:
        """All of them, or none."""
        seats = [read_seat(name, self._user) for name in names]
        check_distinct([*self.seats, *seats])
        for seat in seats:
            index = self._seat(seat, index) + 1
        if seats and not self._last:  # typed names outlast a look at the picker
            with suppress(RefusalError):
                self.save()

    def move(self, index: int, by: int) -> int:
        """To the next place at the table, which is returned."""
        place = max(0, min(index + by, len(self.people) - 1))
        self.people.insert(place, self.people.pop(index))
        return place

    def _seat(self, seat: Seat, index: int) -> int:
        """Somebody who comes back keeps their spelling. Returns where they sit."""
        for at, (known, plays) in enumerate(self.people):
            if player_key(known.name) == player_key(seat.name) and (seat.is_person or not plays):
                del self.people[at]
                seat, index = known, index - (at < index)
                break
        self.people.insert(index, Person(seat, plays=True))
        return index

    # The evening itself

    def change(self, *, restake: bool = False, **details: object) -> None:
        """Before the first game, another group brings its own people."""
        group = details.get("group", self.evening.group)
        regrouped = group != self.evening.group and group in self._book.groups()
        self._follow_evening(kept=bool(details.get("stake") or details.get("dues")))
        self.evening = self._book.save(self.evening, restake=restake, **details)
        if regrouped and not self._last:
            self.evening = self.evening._replace(people=())
            self.people = self._people_of_last_time()
        self.save()

    def save(self) -> None:
        self._follow_evening(kept=False)
        self.evening = self._book.save(self.evening, people=[seat.name for seat in self.seats])
        self.report = self._book.report(self.evening)

    def _follow_evening(self, *, kept: bool) -> None:
        """It may have lapsed or been settled meanwhile. Games between guests stay out of a `kept` one."""
        self.read_again()
        is_apart = kept and self._book.belongs_to_its_players(self.evening)
        if is_apart or not (self.evening.id and self.evening.running):
            self.evening = self._book.to_keep()
        named = self._host.with_todays_names(
            [seat for seat, _ in self.people], self._terms._replace(kept=True)
        )
        self.people[:] = [each._replace(seat=seat) for each, seat in zip(self.people, named, strict=True)]

    def read_again(self) -> None:
        with suppress(RefusalError):  # it is not stored yet
            self.evening = self._book.find(self.evening.id)
        self.report = self._book.report(self.evening)

    # Who starts

    @property
    def _finished(self) -> Outcome | None:
        return next((outcome for outcome in reversed(self.report.games) if outcome.game.over), None)

    @property
    def starter(self) -> str:
        chosen: str = self._settings.get("starter")
        return chosen if chosen in STARTERS else STARTERS[0]

    def step_starter(self, by: int) -> None:
        self._settings.set("starter", stepped(STARTERS, self.starter, by))

    @property
    def order(self) -> list[Seat]:
        """The seats, turned so that the starter is first. In the place of one who has gone, the next."""
        keys, first = [player_key(seat.name) for seat, _ in self.people], 0
        if last := self._finished:
            losers = last.payers if self.starter == "loser" else []
            wanted = [player_key(last.game.seats[seat].name) for seat in (*losers, 0)]
            first = next((keys.index(key) for key in wanted if key in keys), 0)
            first += self.starter == "next"
        return [seat for seat, plays in self.people[first:] + self.people[:first] if plays]

    # What is played

    @property
    def dice(self) -> Dice:
        return self._terms.dice

    def step_dice(self, kinds: Sequence[Dice], by: int) -> None:
        self._terms = self._terms._replace(dice=stepped(kinds, self.dice, by))

    def played(self) -> set[Pick]:
        return {pick_of(outcome.game) for outcome in self.report.games if outcome.game.over}

    @property
    def unfinished(self) -> list[StoredGame]:
        """The latest first."""
        games = [game for each in self.report.games for game in (each.game, *each.stechen)]
        return [game for game in reversed(games) if game.moves and not game.over]

    @property
    def ties(self) -> list[Tie]:
        """Those of the game just played, unless their Stechen is under way."""
        last = self._finished
        is_due = last and last.counted and not any(game.settles for game in self.unfinished)
        return last.ties if last and is_due else []

    def tied(self, tie: Tie) -> list[Seat]:
        return [self._finished.game.seats[seat] for seat in tie.seats] if self._finished else []

    def suits(self, pick: Pick) -> bool:
        """Whether these people can play it with the dice that they have been using."""
        entry, count = catalogue[pick.game], len(self.seats) if self.people else 2
        if count not in entry.players or self.dice == "program":
            return count in entry.players
        rules = entry.build(entry.players[0], {})
        return rules.has_sheet or (self.dice == "real" and rules.has_dice)

    def tournaments(self) -> list[Tournament]:
        """The unfinished ones that this user organises."""
        running = tournaments_since(self._host.database, time.time())
        return [each for each in running if each.organiser == self._user]

    def new_tournaments(self, typed: str) -> list[NewTournament]:
        """For three or more: at each game that is searched for, and that only two could play now."""
        if len(self.seats) < FEWEST_PLAYERS:
            return []
        if not typed or any(
            bare(Words(code)("tournament.one")).startswith(bare(typed)) for code in LANGUAGES
        ):
            return [NewTournament()]
        return [NewTournament(game) for game in games_for_two(typed) if not self.suits(Pick(game))]

    def in_order(self, picks: Iterable[Pick]) -> list[Pick]:
        """The games that most rounds play, then this round's favourites and free sheets, then the rest."""
        reports = map(self._book.report, self._book.kept(self.evening.group, _EVENINGS_BACK))
        played = Counter(pick_of(each.game) for report in reports for each in report.games)
        return sorted(
            picks,
            key=lambda pick: (pick.game not in _LEADING, -played[pick], not pick.title),
        )

    def suggest(self, picks: Sequence[Pick]) -> Pick | None:
        """The next that has not been played yet, of the same family if there is one.

        An evening begins as the last one did, and a free sheet is played again.
        """
        if not self._last:
            evenings = self._book.kept(self.evening.group, 1)
            firsts = [pick_of(each.game) for last in evenings for each in self._book.report(last).games]
            return next((pick for pick in (*firsts, *picks) if pick in picks), None)
        last = pick_of(self._last)
        if last.title and last in picks:
            return last
        after, played = picks.index(last) + 1 if last in picks else 0, self.played() | {last}
        return min(
            [*picks[after:], *picks[:after]],
            key=lambda pick: (pick.is_blank, pick in played, pick.family != last.family),
            default=None,
        )

    def options(self, pick: Pick) -> dict[str, str]:
        """To read and to change: as it was last played this evening, or else as the set-up would have it."""
        if pick not in self._options:
            games, count = [outcome.game for outcome in reversed(self.report.games)], len(self.seats)
            alike = (game.options for game in games if pick_of(game) == pick and len(game.seats) == count)
            options, listed = (
                next(alike, remembered_options(self._settings, pick)),
                catalogue[pick.game].options,
            )
            self._options[pick] = {name: value for name, value in options.items() if name in listed}
        return self._options[pick]

    def open_table(self, pick: Pick) -> Table:
        """Games with the program's dice do not start an evening of keeping score."""
        kept = (self.evening.kept and bool(self.evening.id)) or self.dice != "program"
        if kept:
            self._follow_evening(kept=True)
            with suppress(RefusalError):  # the game runs even if the disk takes nothing, and says so
                self.save()
        seats: Sequence[Seat] = [self._with_guest(seat) for seat in self.order]
        if self._table:
            seats = self._host.seats_after(self._table, seats, self._user)
        table = self._host.new_table(pick.game, seats, self._terms._replace(kept=kept), self.options(pick))
        if self._table:
            self._table.lead_to(table, self._user, "next-game")
        set_up_with = usual_rules(self._settings, catalogue[pick.game])[0]
        remember_rules(self._settings, pick.game, set_up_with, table.match.options)
        remember_players(self._settings, self.seats)
        clear_waiting(self._settings)
        return table

    def open_stechen(self, tie: Tie) -> Table:
        assert self._finished
        table = self._book.stechen(self._finished.game.id, tie)
        if self._table:
            self._table.lead_to(table, self._user, "next-stechen")
        return table

    def _with_guest(self, seat: Seat) -> Seat:
        """A room's guest types for themselves, also after sitting out a game. A new one is invited."""
        for outcome in reversed(self.report.games):
            for earlier in outcome.game.seats:
                if earlier.guest is not None and player_key(earlier.name) == player_key(seat.name):
                    return earlier._replace(name=seat.name, level=None)
        room, guest = self._host, name_key(seat.name)
        if isinstance(room, Room) and seat.is_person and guest != self._user and room.people.knows(guest):
            with suppress(RefusalError):  # then the keeper types for them
                room.check_invitations(self._user, [guest])
                return Seat(seat.name)
        return seat


def last_players(settings: Settings) -> list[str]:
    names = settings.get("players")
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []
