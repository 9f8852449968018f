"""Who sits at a game, and on what terms it is played."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.computer import LEVELS
from rules.notes import SetupError, excerpt
from rules.players import check_name
from tui.model.clock import TimeControl
from tui.text.words import Words

LOCAL = ""  # the user at this machine's own keyboard

# program: it throws; real: every throw is typed in; sheet: only what the score needs is typed in
Dice = Literal["program", "real", "sheet"]


class Seat(NamedTuple):
    """The computer plays it at `level`, or else `user` does.

    With neither it is still free: `FREE_SEAT` for anybody, and any other for the guest whose name it has.
    """

    name: str
    level: str | None = None
    user: str | None = None

    @property
    def is_person(self) -> bool:
        return self.level is None

    @property
    def own_level(self) -> str | None:
        """The level of the computer whose seat this is, and not of one that only stands in."""
        return self.level if self.user is None else None

    @property
    def is_free(self) -> bool:
        return self.level is None and self.user is None

    @property
    def invited(self) -> str | None:
        return name_key(self.name) if self.is_free and self != FREE_SEAT else None

    @property
    def guest(self) -> str | None:
        """Who sits here, or is invited to."""
        return self.invited if self.user is None else self.user


FREE_SEAT = Seat("?")


class Terms(NamedTuple):
    """`owner` opened the table, and a `shared` one stands in a room, where others see no `private` one.

    Stored by name, so a new field needs a default.
    """

    dice: Dice = "program"
    owner: str = LOCAL
    hints: bool = True
    shared: bool = False
    private: bool = False
    rated: bool = False  # though it is private: the host has asked for it, and each guest accepted
    kept: bool = False  # it is part of an evening of keeping score, and the owner is the keeper
    days: int = 0  # for which a move is waited before the computer may stand in; 0 in a live game
    clock: TimeControl | None = None
    tournament: str = ""  # the uid of the one that it was opened for
    rungs: Sequence[int] = ()  # by seat, on the ladder of `cpu:even` when it was opened; 0 for one not on it
    dated: Literal["day", "month", "year", "none"] = "day"  # how much of its date a game's file has told

    @property
    def is_awaited_by_round(self) -> bool:
        """Whether the other guests of a tournament wait for this game."""
        return bool(self.tournament) and self.shared and not self.private

    def rung_of(self, seat: int) -> int:
        return self.rungs[seat] if seat < len(self.rungs) else 0


def computer(level: str) -> Seat:
    return Seat(f"cpu:{level}", level)


def name_key(name: str) -> str:
    """The same for every way to type a name. Rooms store their guests under it, so it must never change."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@lru_cache(maxsize=4096)
def player_key(name: str) -> str:
    """Spellings that differ only in case, spaces or Unicode composition are one player."""
    return name_key(name).replace(" ", "")


def read_seat(name: str, user: str = LOCAL) -> Seat:
    """`cpu` and `cpu:LEVEL` are the computer, and any other name is a person at `user`'s keyboard."""
    word, _, level = name.lower().partition(":")
    if word != "cpu":
        # An umlaut that came as two characters counts as one. A few letters are longer when composed.
        return Seat(check_name(min(unicodedata.normalize("NFC", name), name, key=len)), user=user)
    level = level.strip() or "medium"
    if level not in LEVELS:
        raise SetupError("unknown-level", level=excerpt(level), choices=", ".join(LEVELS))
    return computer(level)


def seat_in_record(name: str, user: str = LOCAL) -> Seat:
    """In a record any name is allowed, so one that only looks like the computer's is a person."""
    try:
        return read_seat(name, user)
    except SetupError:
        return Seat(name, user=user)


def check_distinct(seats: Iterable[Seat]) -> None:
    """The table calls people by name, so no two may share one."""
    seen = set()
    for seat in seats:
        if seat.guest is not None and name_key(seat.name) in seen:
            raise SetupError("name-twice", name=seat.name)
        seen.add(name_key(seat.name))


def read_seats(names: Iterable[str], user: str = LOCAL) -> list[Seat]:
    seats = [read_seat(name, user) for name in names]
    check_distinct(seats)
    return seats


def shown_names(seats: Sequence[Seat], words: Words) -> list[str]:
    """People by their names, and `Computer`, or `Computer 1` and `Computer 2`."""
    computers = [number for number, seat in enumerate(seats) if seat.name == f"cpu:{seat.level}"]
    names = [words("seat.free") if seat == FREE_SEAT else words.shown(seat.name) for seat in seats]
    for count, number in enumerate(computers, 1):
        names[number] = words("seat.computer") + (f" {count}" if len(computers) > 1 else "")
    return names
