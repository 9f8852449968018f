"""Who a name stands for, and what a person is called today.

A game holds the ids of its people, so a rename changes one `Person` and no game. An id is derived from the
name that its person first had. That way two machines that each meet a new Anna agree on her, and only people
who have been renamed or merged need to be stored.

Each user has their own people: Oma at Anna's keyboard is not the guest Oma.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from tui.model.ids import derived_uid
from tui.model.seats import Seat, Terms, player_key

_USER_PART = 8  # characters of an id that tell whose person it is


class Person(NamedTuple):
    uid: str
    name: str
    merged_into: str | None = None
    former: Sequence[str] = ()  # the `player_key` of each earlier name
    stamp: int = 0  # when the name was given


def user_of(seat: Seat, terms: Terms) -> str | None:
    """Among whose people this seat's is. None for the computer, and for a seat that anybody may take."""
    return terms.owner if terms.kept and seat.guest is not None else seat.guest


def belongs_to(uid: str, user: str) -> bool:
    return uid.startswith(_user_part(user))


@lru_cache(maxsize=1024)
def _user_part(user: str) -> str:
    return derived_uid("user", user)[:_USER_PART]


@lru_cache(maxsize=4096)
def _person_uid(user: str, key: str, number: int) -> str:
    return _user_part(user) + derived_uid("person", key, number)[_USER_PART:]


class Names:
    """Today's names of all people, made from those who have been renamed or merged."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people = {person.uid: person for person in sorted(people)}
        self._survivors = {uid: self._survivor(person) for uid, person in self.people.items()}

    def _survivor(self, person: Person) -> Person:
        """Two machines may have merged two people into each other. Then the later merge holds."""
        way = [person]
        while following := self.people.get(way[-1].merged_into or ""):
            if following in way:
                return min(way[way.index(following) :], key=lambda each: (each.stamp, each.uid))
            way.append(following)
        return way[-1]

    def name(self, uid: str, written: str) -> str:
        """Somebody who was never renamed keeps the spelling in which they were `written` down."""
        return self._survivors[uid].name if uid in self._survivors else written

    def identify(self, user: str, name: str) -> str:
        """Who has this name today. A name that its first bearer has given up stands for somebody new."""
        key = player_key(name)
        for person in self._survivors.values():
            if belongs_to(person.uid, user) and player_key(person.name) == key:
                return person.uid
        return next(uid for number in count() if (uid := _person_uid(user, key, number)) not in self.people)

    def formerly(self, user: str, name: str) -> str:
        """Today's name of whoever once had this one, or else the name itself."""
        key = player_key(name)
        bearers = (uid for uid, each in self.people.items() if belongs_to(uid, user) and key in each.former)
        return self.name(next(bearers, ""), name)

    def persons(self, seats: Sequence[Seat], terms: Terms) -> list[str]:
        """An id for each seat, and an empty one where no person sits."""
        users = (user_of(seat, terms) for seat in seats)
        return [
            "" if user is None else self.identify(user, seat.name)
            for seat, user in zip(seats, users, strict=True)
        ]

    def renamed(self, seats: tuple[Seat, ...], persons: Sequence[str]) -> tuple[Seat, ...]:
        """With today's names. Two who sat at one game and have one name now keep their old ones there."""
        if self._survivors.keys().isdisjoint(persons):
            return seats
        today = [
            seat if seat.is_free else seat._replace(name=self.name(uid, seat.name))
            for seat, uid in zip(seats, persons, strict=True)
        ]
        for _ in seats:  # a name that is put back may be somebody else's by now
            keys = [player_key(seat.name) if uid else "" for seat, uid in zip(today, persons, strict=True)]
            clashing = [at for at, key in enumerate(keys) if key and keys.count(key) > 1]
            if not clashing:
                break
            for at in clashing:
                today[at] = seats[at]
        return tuple(today)
