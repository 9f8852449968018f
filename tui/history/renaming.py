"""Gives a person another name everywhere, or makes two people one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rules.notes import RefusalError, excerpt
from tui.history.book import Book
from tui.model.people import Names, belongs_to
from tui.model.seats import LOCAL, Seat, Terms, player_key, read_seat
from tui.store.database import Database
from tui.store.games import line_ups
from tui.store.kitty import people_in_kitty
from tui.store.namesakes import Parted
from tui.store.people import read_names, rename_people
from tui.store.settings import Settings
from tui.store.tournaments import people_in_tournaments
from tui.table.host import Host
from tui.table.turns import Turns
from tui.text.words import Words


class Renamed(NamedTuple):
    games: int
    others: int  # games in which that name is another guest's to change, and stays
    merged: bool


async def rename(book: Book, old: str, new: str, settings: Settings) -> Renamed:
    """If the new name is in use, the two become one. `settings` remember some names too."""
    host, user, database = book.host, book.user, book.host.database
    seat = _renamed_seat(user, old, new)
    old_key, new_key = player_key(old), player_key(seat.name)
    found: dict[str, dict[str, str]] = {old_key: {}, new_key: {}}  # names by person, for each of the two keys
    games, others, turns = 0, 0, Turns()
    for game, persons, count in line_ups(database, user):
        keys = [
            player_key(each.name) if person else "" for each, person in zip(game.seats, persons, strict=False)
        ]
        for number, key in enumerate(keys):
            if key in found and belongs_to(persons[number], user):
                found[key][persons[number]] = game.players[number]
        if old_key in keys and belongs_to(persons[at := keys.index(old_key)], user):
            if new_key != old_key and new_key in keys:
                raise RefusalError("sat-together", one=game.players[at], other=seat.name, id=game.id)
            if new_key != old_key and game.owners != {user} and not game.terms.kept:
                host.check_name(user, seat.name)
            games += count if game.settles is None else 0
        elif old_key in keys:
            others += count if game.settles is None else 0
        await turns.give_way()
    for person, name in _people_without_games(book, old_key, seat.name):
        if player_key(name) in found:
            found[player_key(name)][person] = name
    if not found[old_key]:
        raise RefusalError("not-your-player" if others else "no-such-player", name=excerpt(old))
    book.write(partial(rename_people, old=found[old_key], new=seat.name, into=found[new_key]))
    host.note_names()
    _rename_remembered(settings, set(found), seat.name)
    return Renamed(games, others, new_key != old_key and bool(found[new_key]))


def _renamed_seat(user: str, old: str, new: str) -> Seat:
    seat = read_seat(" ".join(new.split()), user)
    if not seat.is_person:
        raise RefusalError("name-of-computer", name=new)
    # A guest's next game would be under the old name again, and so a new person's.
    if user != LOCAL and player_key(old) == player_key(user) != player_key(seat.name):
        raise RefusalError("own-name-stays", name=old)
    return seat


def _people_without_games(book: Book, old_key: str, new: str) -> Iterator[tuple[str, str]]:
    """The ids and names in the user's kitty and tournaments. Two who play in one tournament stay two."""
    database, names = book.host.database, read_names(book.host.database)
    for person, written in people_in_kitty(database, book.user):
        yield person, names.name(person, written)
    for id, people in people_in_tournaments(database):
        own = {person: name for person, name in people.items() if belongs_to(person, book.user)}
        old = next((name for name in own.values() if player_key(name) == old_key), None)
        if old and player_key(new) in set(map(player_key, people.values())) - {old_key}:
            raise RefusalError("met-in-tournament", one=old, other=new, id=id)
        yield from own.items()


def follow_renames(host: Host, settings: Settings) -> None:
    """After an import, the set-up offers the last players under the names that it has brought."""
    with suppress(ValueError, TypeError, AttributeError):  # the setting may be damaged
        seats = [read_seat(name) for name in settings.get("players", ())]
        if (renamed := host.with_todays_names(seats, Terms())) != seats:
            settings.set("players", [seat.name for seat in renamed])


def partings_after_import(
    database: Database, before: Names, namesakes: Sequence[Parted], words: Words
) -> Iterator[str]:
    """Where two machines have renamed people in ways that do not go together, and what has come of it."""
    names, told = read_names(database), {each.uid for each in namesakes}
    for each in namesakes:
        yield words("moving.one-name", shared=each.shared, name=each.name)
    for uid, person in before.people.items():
        old, new = before.name(uid, ""), names.name(uid, "")
        other = names.name(person.merged_into or uid, old)
        if uid in told:
            continue
        if player_key(new) != player_key(other):
            yield words("moving.parted", one=new, other=other)
        elif player_key(new) != player_key(old) and not person.merged_into:
            yield words("moving.renamed", old=old, new=new)


def renamed_text(renamed: Renamed, old: str, new: str, words: Words) -> str:
    done = words(
        "renamed.merged" if renamed.merged else "renamed.done", old=old, new=new, count=renamed.games
    )
    return f"{done} {words('renamed.others', count=renamed.others)}" if renamed.others else done


def _rename_remembered(settings: Settings, keys: set[str], new: str) -> None:
    for setting in ("players", "waiting"):
        with suppress(TypeError):  # the setting may be damaged
            if names := settings.get(setting):
                renamed = [new if player_key(name) in keys else name for name in names]
                settings.set(
                    setting,
                    [name for at, name in enumerate(renamed) if name != new or new not in renamed[:at]],
                )
