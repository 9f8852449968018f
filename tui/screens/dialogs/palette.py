"""Finds a game or an action by a few letters of its name. Until then it lists what the menu does."""

from collections.abc import Sequence
from functools import partial

from rules import catalogue
from tui.screens.dialogs.menu import Item
from tui.screens.dialogs.search import SearchDialog
from tui.screens.routes import SetUp
from tui.session import UserSession
from tui.text.lookup import bare, search
from tui.widgets.row_list import Row

_MOST_FOUND = 14


class PaletteDialog(SearchDialog[Item]):
    def __init__(self, session: UserSession, actions: Sequence[Item]) -> None:
        words = session.words
        super().__init__(session, words("action.palette"), words("palette.hint"), lambda item: item.run())
        self._actions = actions
        self.find("")

    def find(self, typed: str) -> None:
        """What begins with the letters comes first."""
        words, wanted = self.words, bare(typed)
        items = [item for item in self._actions if wanted in bare(item.label)]
        for game in search(typed) if wanted else ():
            start = partial(self.app.post_message, SetUp(game))
            items.append(Item(words.title(game), start, words(f"family.{catalogue[game].family}")))
        items.sort(key=lambda item: not bare(item.label).startswith(wanted))
        rows = [Row(item.label, item, item.key) for item in (items[:_MOST_FOUND] if wanted else items)]
        self.found.show_rows(rows or [Row(words("palette.nothing"))])
