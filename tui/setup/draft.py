"""A table being set up: who sits where, with which dice, and by which rules."""

from collections.abc import Mapping
from functools import cached_property

from rules import Match
from rules.computer import LEVELS
from rules.entry import Entry
from rules.notes import RefusalError
from tui.cycle import stepped
from tui.model.clock import read_control, takes_clock
from tui.model.seats import FREE_SEAT, Dice, Seat, Terms, computer, name_key, read_seat
from tui.room.room import Room
from tui.room.stand_in import DAYS
from tui.setup.remembered import remember_players, remember_rules, usual_rules, usual_seats
from tui.store.settings import Settings
from tui.table.host import Host
from tui.table.table import Table
from tui.text.words import Words

PERSON, GUEST, INVITED = "person", "guest", "invited"
_USUAL_DAYS = 3
_MOST_OFFERED = 8  # names to step through; the others can be typed


def kinds_of_dice(entry: Entry) -> list[Dice]:
    rules = entry.build(entry.players[0], {})
    if not rules.has_dice:
        return []
    return ["program", "sheet", "real"] if rules.has_sheet else ["program", "real"]


class Chair:
    """`kind` is a person at this keyboard, any guest, an invited one, or a level.

    It keeps the name that was `typed` while the others are tried.
    """

    def __init__(self, seat: Seat, spare_name: str) -> None:
        self.kind = self.usual_kind = seat.level or PERSON
        self.name = self.typed = seat.name if seat.is_person else spare_name
        self.chosen = False  # in this set-up, and not just as it was last time

    def call(self, name: str) -> None:
        self.kind, self.name, self.typed, self.chosen = PERSON, name, name, True

    def seat(self, user: str) -> Seat:
        if self.kind == PERSON:
            return read_seat(self.name.strip(), user)
        if self.kind == INVITED:
            return Seat(self.name.strip())
        return FREE_SEAT if self.kind == GUEST else computer(self.kind)


class Draft:
    """It starts from the last players, and from the dice and options that this game was last played by."""

    def __init__(
        self,
        host: Host,
        settings: Settings,
        words: Words,
        me: Seat,
        entry: Entry,
        count: int | None = None,
        options: Mapping[str, str] | None = None,
    ) -> None:
        self._host = host
        self._settings = settings
        self._me = me
        self._entry = entry
        self.count = count or len(usual_seats(settings, me, entry))
        seats = usual_seats(settings, me, entry, max(entry.players))
        taken = {name_key(seat.name) for seat in seats}
        self.chairs = []
        for number, seat in enumerate(seats, 1):
            spare = (words("seat.player", number=n) for n in range(number, 100))
            self.chairs.append(Chair(seat, next(name for name in spare if name_key(name) not in taken)))
            taken.add(name_key(self.chairs[-1].name))
        self.kinds_of_dice = kinds_of_dice(entry)
        dice, self.options = usual_rules(settings, entry)
        self.options |= options or {}
        self.has_computer = entry.build(entry.players[0], {}).has_computer
        self._use_dice(dice if dice in self.kinds_of_dice else "program" if self.has_computer else "sheet")
        self.hints = False  # for a table with guests
        self._room = host if isinstance(host, Room) else None
        self._known = {me.user: False, "": False}
        self.private = self._room is not None and settings.get("private") is True
        self.rated = False  # for a private table
        self._days: int | None = None
        self.clock = ""  # as it is typed

    def invite(self, count: int | None, guest: str = "") -> None:
        """All seats but the first are for guests, with whom the program throws."""
        self.count = count or min(allowed for allowed in self._entry.players if allowed > 1)
        self.dice: Dice = "program" if self.has_computer else "sheet"
        self.chairs[0].call(self._me.name)
        for chair in self.chairs[1:]:
            chair.kind, chair.chosen = GUEST, True
        if guest:
            self.call(self.chairs[1], guest)

    def is_guest(self, name: str) -> bool:
        """Whether the room knows somebody else by that name."""
        user = name_key(name)
        if user not in self._known:
            self._known[user] = self._room is not None and self._room.people.knows(user)
        return self._known[user]

    def call(self, chair: Chair, name: str) -> None:
        """To type a guest's name is to invite them."""
        chair.call(name)
        if self.is_guest(name):
            chair.kind = INVITED

    @cached_property
    def _offered(self) -> list[str]:
        people = self._room.people if self._room else None
        return list(map(people.name, people.around(self._me.user or "")[:_MOST_OFFERED])) if people else []

    @property
    def has_guests(self) -> bool:
        return any(chair.kind in (GUEST, INVITED) for chair in self.chairs[: self.count])

    def climber(self) -> tuple[str, int] | None:
        """The first person at this keyboard, with their rung on the ladder of `cpu:even`."""
        people = (chair.name.strip() for chair in self.chairs[: self.count] if chair.kind == PERSON)
        if not (name := next(people, "")):
            return None
        return name, self._host.rung_of(self._entry.id, Seat(name, user=self._me.user or ""))

    def step_count(self, by: int) -> None:
        self.count = stepped(self._entry.players, self.count, by)

    def step_chair(self, chair: Chair, by: int) -> None:
        """After the computer come any guest, and guests by name. One who was typed is the last."""
        levels = [level for level in LEVELS if level != "random" and self.has_computer]
        steps = [(kind, "") for kind in (PERSON, *levels, *([GUEST] if self._room else ()))]
        taken = {name_key(each.name) for each in self.chairs[: self.count] if each.kind in (PERSON, INVITED)}
        named = [name for name in self._offered if name_key(name) not in taken - {name_key(chair.name)}]
        own = [chair.typed] if self.is_guest(chair.typed) else []
        steps += [(INVITED, name) for name in named if name_key(name) != name_key(chair.typed)]
        steps += [(INVITED, name) for name in own]
        now = (chair.kind, chair.name if chair.kind == INVITED else "")
        chair.kind, name = stepped(steps, now if now in steps else steps[0], by)
        chair.name, chair.chosen = name or chair.typed, True

    def step_private(self, by: int) -> None:
        """Public, private, or private but rated."""
        steps = [(False, False), (True, False), (True, True)]
        self.private, self.rated = stepped(steps, (self.private, self.rated), by)

    @property
    def days(self) -> int:
        """Unless it is chosen, a game is slow if somebody is invited by name."""
        if self.has_clock:
            return 0
        by_name = any(chair.kind == INVITED for chair in self.chairs[: self.count])
        return (_USUAL_DAYS if by_name else 0) if self._days is None else self._days

    def step_days(self, by: int) -> None:
        self._days = stepped(DAYS, self.days, by)

    @property
    def takes_clock(self) -> bool:
        return self.count == 2 and takes_clock(self._entry.family, self._entry.build(2, {}))

    @property
    def has_clock(self) -> bool:
        return bool(self.clock.strip()) and self.takes_clock

    def set_clock(self, typed: str) -> None:
        self.clock = typed

    def step_hints(self, by: int) -> None:
        self.hints = not self.hints

    def step_dice(self, by: int) -> None:
        self._use_dice(stepped(self.kinds_of_dice, self.dice, by))

    def _use_dice(self, dice: Dice) -> None:
        """Round real dice sit people, unless the computer is asked for."""
        self.dice = dice
        for chair in self.chairs:
            if not chair.chosen:
                chair.kind = chair.usual_kind if dice == "program" else PERSON

    def opening(self) -> Match:
        """The start of a game for two by these options, on which to set up a position."""
        return Match(self._entry.id, ["1", "2"], self.options)

    def open_table(self, position: str | None = None) -> Table:
        user = self._me.user or ""
        seats = [chair.seat(user) for chair in self.chairs[: self.count]]
        if room := self._room:
            seats = [Seat(room.people.name(seat.invited)) if seat.invited else seat for seat in seats]
        if self.private and FREE_SEAT in seats:
            raise RefusalError("private-by-name")
        hints = self.hints or not self.has_guests
        clock = read_control(self.clock) if self.has_clock else None
        terms = Terms(
            self.dice, user, hints=hints, private=self.private, rated=self.rated, days=self.days, clock=clock
        )
        table = self._host.new_table(self._entry.id, seats, terms, self.options, position=position)
        if self._room and self.private != self._settings.get("private", False):
            self._settings.set("private", self.private)
        remember_players(self._settings, seats)
        remember_rules(self._settings, self._entry.id, self.dice, table.match.options)
        return table
