"""The names that a room knows, and who refuses whom."""

import re
from collections.abc import Mapping
from functools import cache

from tui.model.seats import FREE_SEAT, name_key, player_key
from tui.store.database import Database
from tui.store.guests import banned_users, claimed_users, has_claim, is_banned, played_with
from tui.store.settings import Settings
from tui.text.words import LANGUAGES, Words


def refused_in(settings: Settings) -> frozenset[str]:
    """The users whose invitations and messages this one does not take."""
    users = settings.get("refused")
    return frozenset(map(str, users)) if isinstance(users, list) else frozenset()


@cache
def _reserved_names() -> re.Pattern[str]:
    patterns = [re.escape(FREE_SEAT.name)]
    for words in map(Words, LANGUAGES):
        computer = re.escape(player_key(words("seat.computer")))
        patterns += [rf"{computer}(\d*|\(.*)", re.escape(player_key(words("seat.free")))]
    return re.compile("|".join(patterns))


def is_reserved(name: str) -> bool:
    """Whether a table shows the computer or a free seat like this, in any language."""
    return _reserved_names().fullmatch(player_key(name)) is not None


class People:
    """`here` maps each user who is connected to their name."""

    def __init__(self, database: Database, here: Mapping[str, str]) -> None:
        self._database = database
        self._here = here

    def name(self, user: str) -> str:
        """As they last typed it."""
        name = self._here.get(user) or Settings(self._database, user).get("name")
        return name if isinstance(name, str) and name_key(name) == user else user

    def knows(self, user: str) -> bool:
        """Whether this is a guest of the room who is not banned."""
        return (user in self._here or has_claim(self._database, user)) and not self.is_banned(user)

    def is_banned(self, user: str) -> bool:
        return is_banned(self._database, user)

    def belongs_to_another(self, name: str, user: str) -> bool:
        """Whether this is the name of another guest, even of one who is away, banned or freed.

        Spaces do not count, since an evening's standings take `Omi Lu` and `OmiLu` for one player.
        """
        others = {*self._here, *claimed_users(self._database)} - {user}
        return name_key(name) != user and player_key(name) in map(player_key, others)

    def refuses(self, user: str, other: str) -> bool:
        return other in refused_in(Settings(self._database, user))

    def around(self, user: str) -> list[str]:
        """All other users: those who are here, then those whom this one has played, and then the rest."""
        claimed = claimed_users(self._database)
        known = {*self._here, *claimed} - {user, *banned_users(self._database)}
        ordered = dict.fromkeys([*sorted(self._here), *played_with(self._database, user), *claimed])
        return [each for each in ordered if each in known]
