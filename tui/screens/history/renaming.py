"""The questions that rename a player everywhere."""

from functools import partial

from rules.players import LONGEST_NAME
from tui.history import renaming
from tui.model.seats import player_key, read_seat
from tui.screens.dialogs.ask import Ask, Then
from tui.screens.dialogs.menu import Question
from tui.screens.history.tabbed import TabbedPage
from tui.widgets.field import Field


def rename_everywhere(page: TabbedPage, old: str) -> None:
    """It asks again, since two players who have become one cannot be parted."""
    session, words = page.session, page.words

    async def rename_to(new: str) -> None:
        renamed = await renaming.rename(page.book, old, new, session.settings)
        if renamed.others:
            page.announce(renaming.renamed_text(renamed, old, new, words))

    def confirm(new: str) -> Then | None:
        read_seat(new)
        rename = partial(page.changed, partial(rename_to, new))
        if player_key(new) == player_key(old):
            return rename
        question = words("records.rename.sure", old=old, new=new)
        return partial(page.app.push_screen, Question(session, words("action.rename"), question, rename))

    field = Field(old, longest=LONGEST_NAME)
    page.app.push_screen(
        Ask(session, words("action.rename"), words("records.rename", old=old), field, confirm)
    )
