"""What the table screen needs of the stored game: its evening, its date, export and deletion."""

from collections.abc import Callable, Iterable
from functools import partial

from tui.actions import Action
from tui.history.book import Book
from tui.scoring.outcome import Outcome
from tui.screens.commands import Command
from tui.screens.dialogs.menu import Item, Question
from tui.screens.page import Page
from tui.screens.play.part import Part
from tui.screens.routes import GoHome, KeepScore
from tui.store.games import has_played
from tui.table.player_view import AnyPlayerView
from tui.text.figures import day


class SavedGame(Part):
    def __init__(self, page: Page, player: AnyPlayerView) -> None:
        super().__init__(page, player)
        self._book = Book(self.session.host, self.user)
        stored = self.table.stored if self.table.match.over else None
        # A game of an evening that is over is changed only after a question.
        self.is_past = stored is not None and not self._book.evening_of(stored).running
        self.is_in_tournament = self.session.host.director.find(self.table.terms.tournament) is not None

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.EXPORT, self._export, lambda: not self.table.hides_past),
            Command(Action.DISCARD, self._ask_to_discard, self._may_discard),
        ]

    def _may_discard(self) -> bool:
        stored = self.table.stored
        is_awaiting = bool(self.table.seating.awaited)  # then closing the table tells the invited guests
        if stored is None or stored.over or self.is_in_tournament or is_awaiting:
            return False
        return self._book.may_change(stored)

    def _ask_to_discard(self) -> None:
        count = len(self.table.match.plies)
        question = self.words("discard.question" if count else "discard.unplayed", count=count)
        self.confirm(Action.DISCARD, question, self._discard)

    def _discard(self) -> None:
        """The game may have ended or gone while the question was open."""
        if not (self._may_discard() and (stored := self.table.stored)):
            return
        self._book.delete(stored.id)
        self.page.post_message(KeepScore() if stored.terms.kept else GoHome())

    @property
    def has_ties(self) -> bool:
        return self.table.stored is not None and bool(Outcome(self.table.stored).ties)

    def date_played(self) -> str:
        return day(self._book.evening_of(self.table.stored).date, self.words) if self.table.stored else ""

    def is_first_of_its_kind(self) -> bool:
        """Whether the user has played this game at no other table."""
        but = self.table.stored.id if self.table.stored else None
        return not has_played(self.session.host.database, self.user, self.table.match.game, but=but)

    def ask_to_change_past(self, change: Callable[[], object]) -> None:
        """One yes is enough for as long as the screen stays open."""

        def unlock() -> None:
            self.is_past = False
            change()

        question = self.words("past.question", date=self.date_played())
        self.page.app.push_screen(Question(self.session, self.words("past.title"), question, unlock))

    def _export(self) -> None:
        from tui.export import formats_for, readers_of

        match = self.table.match
        formats = formats_for(match)
        if len(formats) == 1:
            self._export_as(formats[0])
        else:
            items = [Item(self.words(f"export.{name}"), partial(self._export_as, name)) for name in formats]
            self.show_menu(self.words("action.export"), items, readers_of(match, self.words))

    def _export_as(self, format: str) -> None:
        from tui.export import export
        from tui.screens.dialogs.export import export_reader

        match, stored = self.table.match, self.table.stored
        text = export(match, format, self.words, stored)
        self.table.seed_shown |= match.over
        self.page.app.copy_to_clipboard(text)
        self.page.app.push_screen(export_reader(self.session, match, format, text))
