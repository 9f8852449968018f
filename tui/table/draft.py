"""A table being set up: who sits where, with which dice, and by which rules."""

from collections.abc import Mapping

from rules.computer import LEVELS
from rules.entry import Entry
from tui.store.seats import FREE_SEAT, Dice, Seat, Terms, computer, name_key, read_seat
from tui.store.settings import Settings
from tui.table.cycle import stepped
from tui.table.host import Host
from tui.table.lineup import remember_players, remember_rules, usual_rules, usual_seats
from tui.table.room import Room
from tui.table.stand_in import DAYS
from tui.table.table import Table
from tui.text.words import Words

PERSON, GUEST = "person", "guest"


def kinds_of_dice(entry: Entry) -> list[Dice]:
    rules = entry.build(entry.players[0], {})
    if not rules.has_dice:
        return []
    return ["program", "sheet", "real"] if rules.has_sheet else ["program", "real"]


class Chair:
    """`kind` is a person, a guest or a level. It keeps its name while the computer is tried."""

    def __init__(self, seat: Seat, spare_name: str) -> None:
        self.kind = self.usual_kind = seat.level or PERSON
        self.name = seat.name if seat.is_person else spare_name
        self.chosen = False  # in this set-up, and not just as it was last time

    def call(self, name: str) -> None:
        self.kind, self.name, self.chosen = PERSON, name, True

    def seat(self, user: str) -> Seat:
        if self.kind == PERSON:
            return read_seat(self.name.strip(), user)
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
        self._days: int | None = None

    def invite(self, count: int | None) -> None:
        """All seats but the first are for guests, with whom the program throws."""
        self.count = count or min(allowed for allowed in self._entry.players if allowed > 1)
        self.dice: Dice = "program" if self.has_computer else "sheet"
        self.chairs[0].call(self._me.name)
        for chair in self.chairs[1:]:
            chair.kind, chair.chosen = GUEST, True

    @property
    def has_guests(self) -> bool:
        return any(chair.kind == GUEST for chair in self.chairs[: self.count])

    def step_count(self, by: int) -> None:
        self.count = stepped(self._entry.players, self.count, by)

    def step_chair(self, chair: Chair, by: int) -> None:
        kinds = [PERSON, *(level for level in LEVELS if level != "random" and self.has_computer)]
        if isinstance(self._host, Room):
            kinds.append(GUEST)
        if len(kinds) > 1:
            chair.kind, chair.chosen = stepped(kinds, chair.kind, by), True

    @property
    def days(self) -> int:
        """Unless it is chosen, a game is slow if somebody is invited by name."""
        return self._days or 0

    def step_days(self, by: int) -> None:
        self._days = stepped(DAYS, self.days, by)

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

    def open_table(self) -> Table:
        user = self._me.user or ""
        seats = [chair.seat(user) for chair in self.chairs[: self.count]]
        terms = Terms(self.dice, user, hints=self.hints or not self.has_guests, days=self.days)
        table = self._host.new_table(self._entry.id, seats, terms, self.options)
        remember_players(self._settings, seats)
        remember_rules(self._settings, self._entry.id, self.dice, table.match.options)
        return table
