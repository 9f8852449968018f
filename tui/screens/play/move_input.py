"""Turns keys, clicks and typed text into moves."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from rules import IllegalMove
from rules.company import joining
from rules.notes import RefusalError
from tui.actions import ARROWS, MOVE_ACTIONS, Action, Digit, Leaf, Letter, Press
from tui.boards.dice.typing import begins_number
from tui.boards.game_view import AnyGameView
from tui.screens.commands import Command, passed_to, unlisted
from tui.screens.page import Page
from tui.screens.play.computer_turn import ComputerTurn
from tui.screens.play.live_view import LiveView
from tui.screens.play.looking_back import LookingBack
from tui.screens.play.part import Part
from tui.screens.routes import SitDown
from tui.table.player_view import AnyPlayerView
from tui.widgets.entry_line import LONGEST_MOVE, EntryLine

_SIGNS = "+-−–*()=:×÷·"  # of numbers and sums
_PASTED_ENTRIES = re.compile(r"[-+*/()×÷0-9 \t\r\n]{0,400}")


class MoveInput(Part):
    """`join` is called with the name in a typed `join` move."""

    def __init__(
        self,
        page: Page,
        player: AnyPlayerView,
        live: LiveView,
        computer: ComputerTurn,
        looking_back: LookingBack,
        join: Callable[[str], object],
    ) -> None:
        super().__init__(page, player)
        self._live = live
        self._computer = computer
        self._looking_back = looking_back
        self._join = join
        self.line = EntryLine(self.words("prompt.type"))
        self.ignores_key = False  # this key stopped a playback, and must not make a move as well
        self._digit_made_move = False

    def commands(self) -> Iterable[Command]:
        for action in (Action.FLIP, Action.HUFF, Action.TOTALS):
            yield Command(action, partial(self.take, action), partial(self._live.view_offers, action))
        yield Command(Action.TYPE, self._open_line, lambda: self.player.may_move)
        # The line opens out of turn too, or the letters of a move that is typed ahead would run commands.
        yield unlisted(Action.TYPE, self._open_line)
        yield unlisted(
            Action.CHOOSE, partial(self.take, Action.CHOOSE), lambda: self.player.looking_at is None
        )
        yield from passed_to(self.take, (action for action in MOVE_ACTIONS if action is not Action.CHOOSE))

    def take_at_any_time(self, press: Press) -> bool:
        """Lets the view have a press that needs no turn, such as scrolling or choosing the next puzzle."""
        view, table = self._live.view, self.table
        if view is None:
            return False
        if view.take_at_any_time(press):
            return True
        options = view.sequel(press)
        if options and table.is_alone(self.user):
            following = self.session.host.new_table(table.match.game, table.seats, table.terms, options)
            self.page.post_message(SitDown(following))
        return bool(options)

    def take(self, press: Press) -> None:
        view = self._live.view
        if view is None or isinstance(press, Leaf) or self.ignores_key:
            return
        # Where nobody can look back, a stray key must not hurry the computer's turns past the player.
        must_not_hurry = self.table.hides_past and self.table.computer_to_move
        if press in (Action.LEFT, Action.RIGHT) and self._looking_back.arrows_step:
            self._looking_back.look_at(self.player.shown + (1 if press is Action.RIGHT else -1))
        elif must_not_hurry or press is Action.FLIP or press in ARROWS:
            view.act(press)
        elif not self._computer.defer(partial(self.page.perform, press)):
            self._move(view, press)

    def _move(self, view: AnyGameView, press: Press) -> None:
        """The last digit enters a throw. An Enter after it comes from habit, so no refusal is shown."""
        from_habit = self._digit_made_move and press is Action.CHOOSE
        played, self._digit_made_move = len(self.table.match.plies), False
        try:
            self._pass_to_view(view, press)
        except IllegalMove:
            if not from_habit:
                raise
        self._digit_made_move = isinstance(press, Digit) and len(self.table.match.plies) > played

    def _pass_to_view(self, view: AnyGameView, press: Press) -> None:
        player, turn = self.player, self.table.match.turn
        if player.may_move:
            view.act(press)
        elif turn is not None and player.looking_at is None:
            raise (
                IllegalMove("not-your-turn", seat=turn) if player.own_seats else IllegalMove("only-watching")
            )

    # Typing

    def type_digit(self, digit: str) -> None:
        """In a game with numbered fields, a digit begins a typed move."""
        if self.player.game.has_numbers and not self.line.is_open:
            self.page.perform(Action.TYPE)
            self.session.shell.type_text(digit)
        else:
            self.page.perform(Digit(digit))

    def type_sign(self, sign: str) -> bool:
        """Whether the view took it as a part of a number or a sum. If not, it may be a command's key."""
        if sign.isalpha() and self._live.view and self._live.view.takes_letters:
            with self.page.guard():
                self.page.perform(Letter(sign.lower()))
            return True
        if self._is_users_key(sign):
            return False
        if self._give_sign_to_view(sign):
            return True
        may_begin_number = sign in _SIGNS or (
            self.player.game.has_sheet and begins_number(sign) and not sign.isdecimal()
        )
        if may_begin_number and not self.table.hides_past:
            self._computer.defer(partial(self._give_sign_to_view, sign))
        return False

    def _is_users_key(self, sign: str) -> bool:
        """A sign that the user has made a key runs its command, unless numbers need it."""
        return (
            not sign.isalpha()
            and sign not in _SIGNS
            and any(sign in keys for keys in self.words.user_keys.values())
        )

    def _give_sign_to_view(self, sign: str) -> bool:
        view = self._live.view
        return view is not None and self.player.may_move and view.type_sign(sign)

    def paste(self, text: str) -> None:
        game = self.player.game
        if not ((game.has_dice or game.has_sheet or game.has_numbers) and _PASTED_ENTRIES.fullmatch(text)):
            raise RefusalError("paste-at-table")
        self.session.shell.type_text(text.replace("\t", " "))

    def _open_line(self) -> None:
        self.line.open(self.words("prompt.type"), self.words("action.ok"), self._enter_move, LONGEST_MOVE)

    def _enter_move(self, text: str) -> None:
        self.line.close()
        move = self.player.as_recorded(text)
        if self.player.game.has_dice:
            move = self.player.game.spelled(self.table.match.state, move, by_sheet=False)
        if self._looking_back.takes_typed_moves:
            self._looking_back.enter_move(move)
        elif not self._computer.defer(partial(self._enter_move, text)):
            self.player.looking_at = None
            if (name := joining(move)) is not None:
                self._join(name)
            elif self.player.may_move and self.player.game.has_sheet:
                self.submit_unless_warned(move, partial(self.player.enter, move))
            else:
                self.player.enter(move)
