"""What can be done at a table besides moving: undo, resign, rename, export, a rematch and so on."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from rules import IllegalMove
from rules.notes import RefusalError
from rules.players import LONGEST_NAME
from tui.actions import Action
from tui.export import export, formats_for, readers_of
from tui.history.book import Book
from tui.screens.dialogs.ask import Ask
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.page import Page
from tui.screens.routes import ShowEvening, SitDown
from tui.session import UserSession
from tui.setup.waiting import clear_waiting, waiting_seats
from tui.table.player_view import AnyPlayerView, PlayerView
from tui.table.table import Table
from tui.text.figures import day
from tui.widgets.field import Field


class TableCommands(Page):
    """The first of the layers of the table screen. Whether a command is allowed, the table decides."""

    def __init__(self, session: UserSession, table: Table) -> None:
        super().__init__(session)
        self.table = table
        self.player: AnyPlayerView = PlayerView(table, session.user, session.words)
        stored = table.saver.latest if table.saver and table.match.over else None
        self.is_past = stored is not None and not Book(session.host, session.user).evening_of(stored).running

    @property
    def table_id(self) -> int | None:
        return self.table.id

    def commands(self) -> set[Action]:
        """Those that are worth offering now."""
        table, user, seated = self.table, self.session.user, bool(self.player.own_seats)
        conditions = {
            Action.RULES: True,
            Action.UNDO: table.undo_point(user) is not None,
            Action.REDO: table.may_redo(user),
            Action.REMATCH: table.may_rematch(user),
            Action.EVENING: seated or table.keeps(user),
            Action.RESIGN: bool(self._may_resign) and not table.match.over,
            Action.DRAW: table.may_draw(user),
            Action.RENAME: seated,
            Action.EXPORT: not table.hides_past,
        }
        return {action for action, holds in conditions.items() if holds}

    def ask(self, action: Action, question: str, yes: Callable[[], object]) -> None:
        self.app.push_screen(Question(self.session, self.words(f"action.{action.value}"), question, yes))

    def ask_to_change_past(self, change: Callable[[], object]) -> None:
        """Once is enough for as long as the sheet stays open."""

        def unlock() -> None:
            self.is_past = False
            change()

        words, question = self.words, self.words("past.question", date=self.date_played())
        self.app.push_screen(Question(self.session, words("past.title"), question, unlock, wary=True))

    def date_played(self) -> str:
        stored = self.table.saver.latest if self.table.saver else None
        book = Book(self.session.host, self.session.user)
        return day(book.evening_of(stored).date, self.words) if stored else ""

    def choose_seat(self, action: Action, seats: Sequence[int], run: Callable[[int], object]) -> None:
        """Asks who is meant, unless only one can be."""
        words, names = self.words, self.player.names
        if len(seats) == 1 and action is not Action.HAND_OVER:
            run(seats[0])
        elif seats:
            items = [Item(names[seat], partial(run, seat), str(seat + 1)) for seat in seats]
            title, question = words(f"action.{action.value}"), words(f"{action.value}.who")
            self.app.push_screen(Menu(self.session, title, items, question))

    def action_undo(self) -> None:
        self.table.propose(self.session.user, "undo")

    def action_redo(self) -> None:
        self.table.redo(self.session.user)

    def action_rematch(self) -> None:
        table, user, settings = self.table, self.session.user, self.session.settings
        if table.may_rematch(user):
            waiting = (
                waiting_seats(settings, user) if table.match.rules.has_company and table.keeps(user) else []
            )
            following = self.session.host.rematch(table, user, waiting)
            if waiting and set(waiting) <= set(following.seats):
                clear_waiting(settings)
            self.post_message(SitDown(following))

    def action_evening(self) -> None:
        if Action.EVENING in self.commands():
            self.post_message(ShowEvening(self.table))

    def play_on_from_here(self, *first: str) -> None:
        if not self.table.is_alone(self.session.user):
            raise RefusalError("not-your-sheet")
        words, moves = self.words, self.player.shown

        def play_on() -> None:
            self.post_message(SitDown(self.session.host.play_on(self.table, moves, *first)))

        self.app.push_screen(
            Question(self.session, words("action.play-on"), words("play-on.question"), play_on)
        )

    def action_spoke(self) -> None:
        match, mine = self.table.match, self.table.may_speak_for(self.session.user)
        asides = {} if match.over else match.rules.asides(match.state)
        seats = [seat for seat in asides if seat in mine]
        self.choose_seat(Action.SPOKE, seats, lambda seat: self.player.make(asides[seat]))

    def action_edit(self, at: int | None = None) -> None:
        from tui.screens.dialogs.correction import CorrectionDialog

        match = self.table.match
        if not (match.rules.has_sheet and match.plies):
            raise IllegalMove("nothing-to-correct")
        if not self.table.may_correct(self.session.user):
            raise IllegalMove("not-your-sheet")
        if at is None and not self.table.keeps(self.session.user):
            own = (
                at
                for at in reversed(range(len(match.plies)))
                if match.plies[at].seat in self.player.own_seats
            )
            at = next(own, None)
        self.app.push_screen(
            CorrectionDialog(self.session, self.player, len(match.plies) - 1 if at is None else at)
        )

    @property
    def _may_resign(self) -> list[int]:
        return [seat for seat in self.player.own_seats if seat not in self.table.match.gone]

    def action_resign(self) -> None:
        self.choose_seat(Action.RESIGN, self._may_resign, self.confirm_resigning)

    def confirm_resigning(self, seat: int) -> None:
        question = self.player.game_words("resign.question", seat=seat)
        self.ask(Action.RESIGN, question, partial(self.player.play, f"resign {seat}"))

    def action_draw(self) -> None:
        propose = partial(self.table.propose, self.session.user, "draw")
        if self.table.others(self.session.user):
            propose()
        else:
            self.ask(Action.DRAW, self.words("draw.question"), propose)

    def action_rename(self, clicked: int | None = None) -> None:
        def ask_name(seat: int) -> None:
            field = Field(self.table.seats[seat].name, longest=LONGEST_NAME)
            rename = partial(self.table.rename, self.session.user, seat)
            question = self.player.game_words("rename.question", seat=seat)
            self.app.push_screen(Ask(self.session, self.words("action.rename"), question, field, rename))

        seats = [seat for seat in self.player.own_seats if clicked in (None, seat)]
        if not seats:
            raise RefusalError("not-your-seat")
        self.choose_seat(Action.RENAME, seats, ask_name)

    def action_export(self) -> None:
        names = formats_for(self.table.match)
        if len(names) == 1:
            self._export_as(names[0])
        else:
            items = [Item(self.words(f"export.{name}"), partial(self._export_as, name)) for name in names]
            readers = readers_of(self.table.match, self.words)
            self.app.push_screen(Menu(self.session, self.words("action.export"), items, readers))

    def _export_as(self, format: str) -> None:
        from tui.screens.dialogs.export import export_reader

        match = self.table.match
        stored = self.table.saver.latest if self.table.saver else None
        text = export(match, format, self.words, date.fromtimestamp(stored.started) if stored else None)
        self.table.seed_shown |= match.over
        self.app.copy_to_clipboard(text)
        self.app.push_screen(export_reader(self.session, match, format, text))
