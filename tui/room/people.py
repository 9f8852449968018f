"""The names that a room knows, and who refuses whom."""

from collections.abc import Mapping

from tui.store.database import Database
from tui.store.seats import name_key
from tui.store.settings import Settings


def refused_in(settings: Settings) -> frozenset[str]:
    """The users whose invitations and messages this one does not take."""
    users = settings.get("refused")
    return frozenset(map(str, users)) if isinstance(users, list) else frozenset()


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
        settings = Settings(self._database, user)
        return (user in self._here or bool(settings.get("claim"))) and not settings.get("banned")

    def refuses(self, user: str, other: str) -> bool:
        return other in refused_in(Settings(self._database, user))

    def around(self, user: str) -> list[str]:
        """All other users: those who are here, then those whom this one has played, and then the rest."""
        claimed = self._database.rows("SELECT owner FROM settings WHERE name = 'claim' ORDER BY owner")
        met = self._database.rows(
            """SELECT other.owner FROM owners AS own JOIN owners AS other USING (game)
            WHERE own.owner = ? GROUP BY other.owner ORDER BY max(game) DESC""",
            user,
        )
        banned = self._database.rows("SELECT owner FROM settings WHERE name = 'banned' AND value = 'true'")
        known = {*self._here, *(row[0] for row in claimed)} - {user, *(row[0] for row in banned)}
        ordered = dict.fromkeys([*sorted(self._here), *(row[0] for row in [*met, *claimed])])
        return [each for each in ordered if each in known and isinstance(each, str)]
