"""Coming and going at a sheet, and the ways to close one."""

from collections.abc import Callable
from functools import partial

from rules import IllegalMove
from rules.company import join_text
from rules.players import LONGEST_NAME
from tui.actions import Action
from tui.screens.dialogs.ask import Ask
from tui.screens.dialogs.menu import Item, Menu
from tui.screens.play.table_commands import TableCommands
from tui.setup.waiting import seat_next_game, waiting_seats
from tui.store.seats import check_distinct, read_seat
from tui.widgets.field import Field


class CompanyCommands(TableCommands):
    """The second of the layers of the table screen."""

    @property
    def _present(self) -> list[int]:
        """Those still there for whom this user may speak; nobody where the company is fixed."""
        match, user = self.table.match, self.session.user
        if match.over or not (match.rules.has_company and self.table.plays_for(user)):
            return []
        return [seat for seat in self.table.may_speak_for(user) if seat not in match.gone]

    def commands(self) -> set[Action]:
        match, present = self.table.match, self._present
        several = len(match.players) > 1
        conditions = {
            Action.JOIN: bool(present)
            and self.table.keeps(self.session.user)
            and match.entry.players[-1] > 1
            and not self.table.is_stechen,
            Action.SKIP: several and match.turn in present and match.rules.each_alone,
            Action.DEPART: several and bool(present),
        }
        return super().commands() | {action for action, holds in conditions.items() if holds}

    def _menu(self, action: Action, items: list[Item], question: str = "") -> None:
        title = self.player.game_words(f"action.{action.value}")
        self.app.push_screen(Menu(self.session, title, items, question))

    def show_seat(self, seat: int) -> None:
        """What can be done about the player whose name was clicked."""
        game_words, commands = self.player.game_words, self.commands()
        choices: list[tuple[str, Callable[[], object], bool]] = [
            ("action.rename", partial(self.action_rename, seat), seat in self.player.own_seats),
            ("company.skip", self.action_skip, Action.SKIP in commands and seat == self.table.match.turn),
            (
                "company.leave",
                partial(self._leave, seat),
                Action.DEPART in commands and seat in self._present,
            ),
            ("action.join", self.action_join, Action.JOIN in commands),
        ]
        items = [Item(game_words(key, seat=seat), run) for key, run, holds in choices if holds]
        if len(items) > 1:
            self.app.push_screen(Menu(self.session, self.player.names[seat], items))
        else:
            self.action_rename(seat)

    def action_skip(self) -> None:
        if self.table.match.rules.has_company:
            self.player.play("skip")

    def action_depart(self) -> None:
        if Action.DEPART in self.commands():
            self.choose_seat(Action.DEPART, self._present, self._leave)

    def _leave(self, seat: int) -> None:
        """It asks only where the game would end by it."""
        leave = partial(self.player.play, f"leave {seat}")
        if self.table.match.read(f"leave {seat}").result:
            self.ask(Action.DEPART, self.player.game_words("company.ends", seat=seat), leave)
        else:
            leave()

    def action_join(self) -> None:
        if Action.JOIN not in self.commands():
            return
        words, alone = self.words, self.table.match.rules.each_alone
        question = words("company.name" if alone else "company.name-for-next")
        field = Field("", longest=LONGEST_NAME)
        self.app.push_screen(Ask(self.session, words("action.join"), question, field, self.join))

    def join(self, name: str) -> None:
        """Who cannot come into this game waits for the next."""
        try:
            self.player.play(join_text(name))
        except IllegalMove as refusal:
            if refusal.code != "no-joining":
                raise
            settings, user, match = self.session.settings, self.session.user, self.table.match
            seat = read_seat(name, user)
            staying = [each for number, each in enumerate(self.table.seats) if number not in match.gone]
            check_distinct([*staying, *waiting_seats(settings, user), seat])
            seat_next_game(settings, seat.name)
            self.table.announce("waits", name=seat.name)

    def confirm_resigning(self, seat: int) -> None:
        """Among three or more it would end the game for all, so leaving is offered first."""
        match, game_words = self.table.match, self.player.game_words
        if seat not in self._present or len(match.players) - len(match.gone) < 3:
            super().confirm_resigning(seat)
            return
        items = [
            Item(game_words("company.leave-instead", seat=seat), partial(self._leave, seat)),
            Item(game_words("company.end-for-all"), partial(self.player.play, f"resign {seat}")),
            Item(game_words("correct.cancel"), lambda: None, "n"),
        ]
        self._menu(Action.RESIGN, items, game_words("company.resigning", seat=seat))

    def action_stop(self) -> None:
        """A sheet without an end of its own is closed by hand: by its points, or with a verdict."""
        match, game_words = self.table.match, self.player.game_words
        closings = match.rules.closings(match.state) if self.player.may_move else {}
        if closings and not self.table.keeps(self.session.user):
            raise IllegalMove("not-your-sheet")
        if not closings:
            self.act(Action.STOP)
            return

        def named(word: str) -> list[Item]:
            return [
                Item(game_words(f"close.{word}", seat=seat), partial(self.player.make, move), str(seat + 1))
                for (kind, seat), move in closings.items()
                if kind == word and seat is not None
            ]

        by_points = Item(game_words("close.end"), partial(self.player.make, closings["end", None]))
        winner = Item(game_words("close.winner"), partial(self._menu, Action.STOP, named("won")))
        self._menu(Action.STOP, [by_points, *named("lost"), winner])
