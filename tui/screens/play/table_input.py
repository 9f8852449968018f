"""What keys and clicks do at the table: moves, and looking back."""

import re
from collections.abc import Callable
from functools import partial

from textual import events

from rules import IllegalMove
from rules.company import joining
from rules.notes import RefusalError
from tui.actions import Action, Digit, EditEntry, Leaf, LookAt, Press, RenameSeat
from tui.boards.cursor import WAYS
from tui.boards.game_view import AnyGameView
from tui.screens.dialogs.menu import Question
from tui.screens.play.studying import Studying
from tui.screens.routes import SitDown

_LONGEST_MOVE = 200
_SIGNS = "+-*()=:×÷·"  # of numbers and sums, and the key of no action
_ENTRIES = re.compile(r"[-+*/()×÷0-9 \t\r\n]{0,400}")
# Keys that came with the last move must not lead away from its result.
_LEAVING = (Action.REMATCH, Action.EVENING, Action.BACK, Action.MENU, Action.PALETTE)
_CHANGES = (Action.UNDO, Action.REDO, Action.EDIT, Action.RENAME)
_AT_THE_PANEL = (Action.PANEL, Action.TOTALS, Action.PAGE_UP, Action.PAGE_DOWN, Action.BACK)
_ABOUT_THE_PRESENT = (
    *_CHANGES,
    Action.SPOKE,
    Action.RESIGN,
    Action.DRAW,
    Action.JOIN,
    Action.SKIP,
    Action.DEPART,
)


class TableInput(Studying):
    def perform(self, press: Press) -> None:
        if self._result_unseen and press in _LEAVING:
            return
        knew_all = self.player.seen == len(self.table.match.plies)
        if press is not Action.TYPE or self._frame:
            self._painted = None
        self._confetti = 0
        if self.view:
            self.view.skip()
        if not (press in _AT_THE_PANEL or isinstance(press, Leaf | EditEntry | RenameSeat)):
            self.area.panel_alone = False
        if press in _ABOUT_THE_PRESENT or isinstance(press, EditEntry | RenameSeat):
            self.player.looking_at = None
        if self.line.is_open and press is Action.CHOOSE:
            self.line.submit()
        elif self.is_past and self._would_change(press):
            self.ask_to_change_past(partial(self.perform, press))
        elif not (self.view and (self.view.take_at_any_time(press) or self._start_sequel(self.view, press))):
            super().perform(press)
        if knew_all:  # what one's own key has changed need not be shown before the next
            self.player.mark_seen()

    def _would_change(self, press: Press) -> bool:
        if press is Action.ERASE:
            return self.player.real_dice and self.table.match.rules.has_sheet
        if press is Action.EDIT:
            return self.table.match.rules.has_sheet
        return isinstance(press, EditEntry | RenameSeat) or (press in _CHANGES and press in self.commands())

    def _start_sequel(self, view: AnyGameView, press: Press) -> bool:
        """The same game and people, with other options."""
        table, options = self.table, view.sequel(press)
        if options and table.is_alone(self.session.user):
            self.post_message(
                SitDown(self.session.host.new_table(table.match.game, table.seats, table.terms, options))
            )
        return bool(options)

    def act(self, press: Press) -> None:
        if isinstance(press, LookAt):
            self._look_at(press.moves)
        elif isinstance(press, EditEntry):
            self.action_edit(press.index)
        elif isinstance(press, RenameSeat):
            self.show_seat(press.seat)
        elif self.view and not (isinstance(press, Leaf) or self._ends_playback):
            # Where nobody can look back, a stray key must not sweep the others' turns away.
            unhurried = self.table.hides_past and self.table.computer_to_move
            if press in (Action.LEFT, Action.RIGHT) and self._arrows_step:
                self._look_at(self.player.shown + (1 if press is Action.RIGHT else -1))
            elif unhurried or press is Action.FLIP or press in WAYS:
                self.view.act(press)
            elif not self._keep_for_own_turn(partial(self.perform, press)):
                self._move(self.view, press)

    @property
    def _arrows_step(self) -> bool:
        """Through the game, on the boards that books are written about, while no cursor needs them."""
        match = self.table.match
        return (match.over or self.player.looking_at is not None) and bool(match.rules.piece_kinds())

    def _keep_for_own_turn(self, pressed: Callable[[], object]) -> bool:
        """During the computer's turn a key ends its pause, and waits."""
        if self.table.computer_to_move and self.player.own_seats:
            self._early = pressed
            self.session.shell.hold_input()
        return self._early is pressed

    def _move(self, view: AnyGameView, press: Press) -> None:
        """The last digit enters a throw. An Enter after it comes from habit, and is not told off."""
        from_habit, played = self._entered_by_digit and press is Action.CHOOSE, len(self.table.match.plies)
        self._entered_by_digit = False
        try:
            self._pass_to_view(view, press)
        except IllegalMove:
            if not from_habit:
                raise
        self._entered_by_digit = isinstance(press, Digit) and len(self.table.match.plies) > played

    def _pass_to_view(self, view: AnyGameView, press: Press) -> None:
        player, turn = self.player, self.table.match.turn
        if player.may_move:
            view.act(press)
        elif turn is not None and player.looking_at is None:
            raise (
                IllegalMove("not-your-turn", seat=turn) if player.own_seats else IllegalMove("only-watching")
            )

    def on_key(self, event: events.Key) -> None:
        """A sign may be a part of a number, before it is the key of an action."""
        if not (sign := event.character) or self.line.is_open or self.is_asked:
            return
        if self._type_sign(sign):
            event.stop()
        elif sign in _SIGNS and not self.table.hides_past:
            self._keep_for_own_turn(partial(self._type_sign, sign))

    def _type_sign(self, sign: str) -> bool:
        return self.view is not None and self.player.may_move and self.view.type_sign(sign)

    def paste(self, text: str) -> None:
        game = self.player.game
        if not ((game.has_dice or game.has_sheet or game.has_numbers) and _ENTRIES.fullmatch(text)):
            raise RefusalError("paste-at-table")
        self.session.shell.type_text(text.replace("\t", " "))

    def action_digit(self, digit: str) -> None:
        if self.player.game.has_numbers and not self.line.is_open:
            self.perform(Action.TYPE)
            self.session.shell.type_text(digit)
        else:
            self.perform(Digit(digit))

    def take_at_once(self, key: str) -> bool:
        if taken := key == "enter" and self.line.is_open:
            with self.guard():
                self.perform(Action.CHOOSE)
        return taken

    def action_choose(self) -> None:
        if self.may_join and self.session.room:
            self.session.room.take_seat(self.table, self.session.user)
        elif self.way_in:
            self.perform(self.way_in)
        elif self.player.looking_at is not None:
            self.play_on_from_here()
        else:
            self.act(Action.CHOOSE)

    def action_type(self) -> None:
        self.line.open(self.words("prompt.type"), self.words("action.ok"), self._enter_move, _LONGEST_MOVE)

    def _enter_move(self, text: str) -> None:
        self.line.close()
        if (
            self.player.looking_at is not None
            and self._arrows_step
            and self.table.is_alone(self.session.user)
        ):
            self._follow_book(self.player.looking_at, self.words.as_recorded(text))
        elif not self._keep_for_own_turn(partial(self._enter_move, text)):
            self.player.looking_at = None
            if (name := joining(move := self.words.as_recorded(text))) is None:
                self.player.enter(move)
            else:
                self.join(name)

    def _follow_book(self, moves: int, typed: str) -> None:
        """The game's own next move steps on, and any other plays on from here."""
        move = self.table.match.until(moves).read(typed).text
        if self.table.match.moves[moves : moves + 1] == [move]:
            self._look_at(moves + 1)
        else:
            self.play_on_from_here(move)

    def action_back(self) -> None:
        if self.line.is_open:
            self.line.close()
        elif self.area.panel_alone:
            self.action_panel()
        elif self.player.looking_at is not None:
            self.player.looking_at = None
        elif not (self.view and self.view.cancel()):
            self.action_menu()

    def action_panel(self) -> None:
        """In a window too small for both, the panel takes the board's place until the next move is begun."""
        self.area.panel_alone = not self.area.panel_alone

    def _look_at(self, moves: int) -> None:
        if self.table.hides_past:
            raise IllegalMove("no-undo-here")
        self.player.looking_at = max(0, moves) if moves < len(self.table.match.plies) else None

    def action_earlier(self) -> None:
        self._look_at(self.player.shown - 1)

    def action_later(self) -> None:
        self._look_at(self.player.shown + 1)

    def action_first(self) -> None:
        self._look_at(0)

    def action_last(self) -> None:
        self._look_at(len(self.table.match.plies))

    def action_rules(self) -> None:
        from tui.screens.dialogs.reader import rules_reader

        legend = self.view.legend() if self.view else ()
        self.app.push_screen(rules_reader(self.session, self.table.match.game, legend))

    def action_quit(self) -> None:
        self.session.host.catch_up()
        would_lose = not self.session.room and self.session.host.unsaved_games()
        if would_lose or (self.table.match.over and not self._result_unseen):
            self.quit_unless_unsaved()
            return
        fate = "result-stays" if self.table.keeps_result else "kept" if self.table.unsaved else "saved"
        title, question = self.words("action.quit"), self.words(f"quit.{fate}")
        self.app.push_screen(Question(self.session, title, question, self.quit_unless_unsaved, again="q"))
