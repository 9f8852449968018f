"""Everybody whom the room knows, found by a few letters."""

from collections.abc import Callable, Collection

from tui.model.seats import name_key
from tui.room.people import refused_in
from tui.screens.dialogs.search import SearchDialog
from tui.session import UserSession
from tui.widgets.row_list import Row

_MOST_SHOWN = 40


class PeopleDialog(SearchDialog[str]):
    """`choose` is called with the chosen user. Those in `but` are left out."""

    def __init__(
        self, session: UserSession, title: str, choose: Callable[[str], object], but: Collection[object] = ()
    ) -> None:
        super().__init__(session, title, session.words("people.hint"), choose)
        assert session.room
        self._room = session.room
        self._users = [user for user in self._room.people.around(session.user) if user not in but]
        self.find("")

    def update(self) -> None:
        self.found.styles.max_height = max(1, self.app.size.height - 7)
        super().update()

    def find(self, typed: str) -> None:
        words, room, refused = self.words, self._room, refused_in(self.session.settings)
        typed = name_key(typed)
        users = [user for user in self._users if typed in user]
        users.sort(key=lambda user: (user != typed, not user.startswith(typed)))
        rows = []
        for user in users[:_MOST_SHOWN]:
            state = "refused" if user in refused else "here" if user in room.guests else "away"
            rows.append(Row(words.shown(room.people.name(user)), user, words(f"people.{state}")))
        if len(users) > len(rows):
            rows.append(Row(words("lobby.more", count=len(users) - len(rows))))
        self.found.show_rows(rows or [Row(words("people.nobody"))])
