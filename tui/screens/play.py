"""The table screen: a game and its side panel, what just happened, and what to do now."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.timer import Timer

from rules import IllegalMove
from rules.company import joining
from rules.notes import RefusalError
from tui.actions import Action, Digit, EditEntry, Leaf, LookAt, Offer, Press, RenameSeat
from tui.boards import view_for
from tui.boards.cursor import WAYS
from tui.boards.game_view import AnyGameView
from tui.boards.panels.trophy import CONFETTI_FRAMES
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.dialogs.menu import Question
from tui.screens.remote_play import RemotePlay
from tui.screens.routes import ShowLobby, SitDown
from tui.screens.table_words import fitted_lines, score_text, table_lines
from tui.session import UserSession
from tui.store.standings import Outcome
from tui.styles import sheets
from tui.table.faults import FaultError, contained
from tui.table.table import Table
from tui.widgets.game_area import GameArea
from tui.widgets.rest import after

_CONFETTI_SECONDS = 0.09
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


class PlayScreen(RemotePlay):
    """The last of its layers: the moves. After a fault `view` is None, until the position changes."""

    CSS_PATH = sheets("play")
    BINDINGS: ClassVar[list[BindingType]] = list(keys.AT_THE_TABLE)

    def __init__(self, session: UserSession, table: Table, looking_at: int | None = None) -> None:
        super().__init__(session, table)
        self.player.looking_at = looking_at
        self.player.link = session.shell if session.profile.animated else None
        self.view: AnyGameView | None = None
        self.area = GameArea(has_sheet=table.match.rules.has_sheet)
        self._early: Callable[[], object] | None = None  # came in the computer's turn; more input waits
        self._hint = ""
        self._result_unseen = False
        self._entered_by_digit = False
        self._confetti = 0  # its frame, while it falls
        self._shown: object = None
        self._painted: object = None  # None once the board may have changed
        self._played = len(table.match.plies)
        self._frame: Timer | None = None
        self._turned_out = False
        self._stepped = False  # the playback has gone on by a move

    def compose_body(self) -> ComposeResult:
        yield self.area
        yield self.line

    # Keeping up with the table

    @contextmanager
    def _view_guarded(self) -> Iterator[None]:
        try:
            with contained(self.table.match.game):
                yield
        except FaultError:
            if self.view:
                self.view = None
                self.session.shell.redraw()

    def before_input(self) -> None:
        self.playback.stop()
        self._catch_up()
        super().before_input()

    def table_changed(self) -> None:
        self._painted = None
        super().table_changed()

    def _catch_up(self) -> None:
        player, table = self.player, self.table
        player.words = self.words
        if (shown := (table.version, player.looking_at, player.own_seats)) == self._shown:
            return
        moved, self._played = len(table.match.plies) > self._played, len(table.match.plies)
        self._shown, self._hint, self.complaint, self._confetti = shown, "", "", 0
        self._result_unseen = moved and table.match.over
        self.chat_passed = len(table.chat) if moved else self.chat_passed
        stepped, self._stepped = self._stepped, False
        self.workers.cancel_node(self)
        self._stop_animation()
        self._painted = None
        with self._view_guarded():
            self.view = self.view or view_for(player)
            self.view.reset()
            if (stepped or (moved and player.looking_at is None)) and self.session.pause:
                self.view.begin()
                if self.view.delay() and self.session.room and not self.session.room.allows_animation():
                    self.view.skip()
                won = player.looking_at is None and not set(table.match.winners).isdisjoint(player.own_seats)
                self._confetti = int(won)
        mover = player.now.seat
        remote = mover is not None and table.seats[mover].user in table.others(player.user)
        if moved and remote and player.is_on_turn and self.session.settings.choice("bell") == "on":
            self.app.bell()

    def _take_early_input(self) -> None:
        """What is left at the end was meant for a game that is over."""
        table, early = self.table, self._early
        if early and table.computer_to_move and not table.opponent.failed:
            table.opponent.hurry()
        elif early:
            self._early = None
            self.session.shell.release_input(drop=table.match.over)
            if not (table.match.over or table.computer_to_move):
                self.player.mark_seen()
                with self.guard():
                    early()
                self._catch_up()

    @property
    def _holding(self) -> bool:
        waiting = self.table.computer_to_move and bool(self.player.own_seats) and not self._early
        return waiting and self.view is not None and self.view.holds()

    def _stop_animation(self) -> None:
        if self._frame:
            self._frame.stop()
            self._frame = None

    def _next_frame(self) -> None:
        self._frame = self._painted = None
        with self._view_guarded():
            if self.view and self._confetti and self.view.delay() is None:
                self._confetti = (self._confetti + 1) % CONFETTI_FRAMES
            if self.view:
                self.view.advance()
        self.session.shell.redraw()

    def _play_back(self) -> None:
        self._frame = self._painted = None
        if self.playback.running:
            self.playback.step()
            self._stepped = True
        self.session.shell.redraw()

    # Keys and clicks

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
        elif self.view and not isinstance(press, Leaf):
            # Where nobody can look back, a stray key must not sweep the others' turns away.
            unhurried = self.table.hides_past and self.table.computer_to_move
            if unhurried or press is Action.FLIP or press in WAYS:
                self.view.act(press)
            elif not self._keep_for_own_turn(partial(self.perform, press)):
                self._move(self.view, press)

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
        if not (
            (self.table.match.rules.has_dice or self.table.match.rules.has_sheet) and _ENTRIES.fullmatch(text)
        ):
            raise RefusalError("paste-at-table")
        self.session.shell.type_text(text.replace("\t", " "))

    def action_digit(self, digit: str) -> None:
        self.perform(Digit(digit))

    def on_input_submitted(self) -> None:
        with self.guard():
            self.perform(Action.CHOOSE)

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
        self.line.open(self.words("prompt.type"), self.words("action.enter"), self._enter_move, _LONGEST_MOVE)

    def _enter_move(self, text: str) -> None:
        self.line.close()
        if not self._keep_for_own_turn(partial(self._enter_move, text)):
            self.player.looking_at = None
            if (name := joining(text)) is None:
                self.player.enter(self.words.as_recorded(text))
            else:
                self.join(name)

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

    @property
    def _may_hint(self) -> bool:
        match = self.table.match
        return (
            self.player.may_move and self.table.terms.hints and match.rules.has_computer and not match.chance
        )

    def action_hint(self) -> None:
        if not self._may_hint:
            raise RefusalError("nothing-to-hint" if self.table.terms.hints else "no-hints")
        if self._hint != self.words("prompt.hint-coming"):
            self._hint = self.words("prompt.hint-coming")
            self.run_worker(self._fetch_hint())

    async def _fetch_hint(self) -> None:
        version, hint = self.table.version, ""
        with self.guard():
            move, reason = await self.table.hint()
            if self.view and version == self.table.version:
                self.view.show_hint(move)
                why = self.player.game_words.note("hint", reason)
                hint = f"{self.words('prompt.hint', move=self.view.hint_text(move))} {why}"
        self._hint = hint
        self.session.shell.redraw()

    def action_quit(self) -> None:
        self.session.host.catch_up()
        would_lose = not self.session.room and self.session.host.unsaved_games()
        if would_lose or (self.table.match.over and not self._result_unseen):
            self.quit_unless_unsaved()
            return
        title, question = (
            self.words("action.quit"),
            self.words(
                "quit.result-stays"
                if self.table.keeps_result
                else "quit.kept"
                if self.table.unsaved
                else "quit.saved"
            ),
        )
        self.app.push_screen(Question(self.session, title, question, self.quit_unless_unsaved, again="q"))

    # What is shown

    def explain(self, refusal: RefusalError) -> str:
        with self._view_guarded():
            return self.player.game_words.note("refused", refusal.note)
        return self.words("refused.fault")

    def menu_actions(self) -> Collection[Action]:
        actions = {*super().menu_actions(), *self.commands(), *(self.view.extras() if self.view else ())}
        wanted = {
            Action.EARLIER: bool(self.table.match.plies) and not self.table.hides_past,
            Action.TYPE: self.player.may_move,
            Action.HINT: self._may_hint,
        }
        return actions | {action for action, holds in wanted.items() if holds}

    def menu_label(self, action: Action) -> str:
        if action is Action.EVENING and not self.table.match.over:
            return self.words("menu.standings")
        return super().menu_label(action)

    def offers(self) -> Sequence[Offer]:
        if urgent := self.urgent_offers():
            return urgent
        if self.playback.running:
            return [Offer(Action.LAST, self.words("playback.skip"), self.words("playback.any-key"))]
        if self.player.looking_at is not None:
            play_on = Offer(Action.CHOOSE, self.words("action.play-on"))
            return [Offer(Action.EARLIER), Offer(Action.LATER), play_on, Offer(Action.BACK)]
        commands, offers = self.commands(), [Offer(Action.TYPE)]
        if self.view:
            with self._view_guarded():
                offers = self._game_offers(self.view, commands)
        if self.area.hides_panel:
            part = (
                "board" if self.area.panel_alone else "sheet" if self.table.match.rules.has_sheet else "moves"
            )
            offers.insert(0, Offer(Action.PANEL, self.words(f"action.panel.{part}")))
        offers += self.room_offers()
        offers += [Offer(action) for action in (Action.UNDO, Action.REDO) if action in commands]
        if self._may_hint:
            offers.append(Offer(Action.HINT))
        return [*offers, Offer(Action.RULES), Offer(Action.BACK, self.words("action.menu"))]

    def _game_offers(self, view: AnyGameView, commands: set[Action]) -> list[Offer]:
        player = self.player
        if self.table.match.over:
            label = "action.follow" if player.user in self.table.followers else "action.rematch"
            rematch = Offer(Action.REMATCH, player.game_words(label))
            allowed = {*commands, *view.extras(), Action.EARLIER}
            offers = [
                rematch,
                Offer(Action.EVENING, self._after_the_game()),
                Offer(Action.EDIT),
                Offer(Action.EARLIER),
            ]
            return [offer for offer in offers if offer.action in allowed]
        # During the computer's turn the keys stay, since they are kept for one's own.
        acting = player.may_move or (self.table.computer_to_move and bool(player.own_seats))
        offers = list(view.offers()) if acting else []
        if Action.EVENING in commands and self.table.terms.dice == "sheet":
            at = next((at for at, offer in enumerate(offers) if offer.action is Action.ERASE), len(offers))
            offers.insert(at, Offer(Action.EVENING, self.words("action.standings")))
        return offers

    def _after_the_game(self) -> str:
        """Where `g` leads, if that is more than the next game."""
        stored = self.table.saver.latest if self.table.saver else None
        if self.is_past or not (
            self.table.is_alone(self.session.user) or self.table.terms.owner == self.session.user
        ):
            return self.words("evening.standings.short")
        return self.words("evening.or-stechen") if stored and Outcome(stored, (), "last").ties else ""

    def heading(self) -> tuple[str, str]:
        player, headline = self.player, ""
        if self.view:
            with self._view_guarded():
                headline = player.game_words.notes("headline", player.game.headline(player.state), " · ")
        if self.is_past:
            headline = self.words("past.headline", date=self.date_played())
        table, words = self.table, self.words
        title, stored = words.title(table.match.game, table.match.options), table.saver and table.saver.latest
        if stored and stored.settles and title != words.title("stechen"):
            title = words("evening.stechen-of", title=title)
        room = self.app.size.width - width_of(title) - 5
        if (table.match.over or not headline) and not self.is_past:
            headline = score_text(player, room) or headline
        elif (score := score_text(player, room - width_of(headline) - 3)) and width_of(
            headline + score
        ) + 3 <= room:
            headline = words.shown(f"{score} · {headline}")
        return title, headline

    def update_body(self) -> None:
        table, session = self.table, self.session
        if table.closed and not self._turned_out:
            self._turned_out = True
            self.post_message(ShowLobby())
        if session.user == table.terms.owner:
            table.opponent.pause = session.pause
        self._catch_up()
        self._take_early_input()
        self.tell_lobby()
        self._result_unseen = self._result_unseen and bool(self.view and self.view.delay())
        self.player.mark_seen()
        room = (self.app.size.width, max(0, self.app.size.height - 2 - self.prompt_rows))
        with self._view_guarded():
            if session.user == table.terms.owner:
                table.opponent.hold(self._holding)
            if self.view:
                # What is typed into the entry line changes nothing on the board.
                if not self.line.is_open or self._painted != (room, session.terminal):
                    chat = session.heard(table.chat)
                    self.area.show_game(self.view, room, session.terminal, self._confetti, chat)
                self._painted = None if self._hint else (room, session.terminal)
                self.chat_read = len(table.chat) if self.area.shows_chat else self.chat_read
                delay = self.view.delay() or (_CONFETTI_SECONDS if self._confetti else None)
                if self._frame is None and delay is not None:
                    self._frame = after(delay, self, self._next_frame)
                elif self._frame is None and self.playback.running:
                    self._frame = after(session.pause, self, self._play_back)
        if self.view is None:
            self.area.show_message(self.words("prompt.cannot-draw"), room, session.terminal)

    @property
    def prompt_rows(self) -> int:
        """A phone has rows to spare, and needs two for a sentence."""
        columns, rows = self.app.size
        return 4 if columns < 60 and rows >= 28 else 2

    def prompt_lines(self, width: int) -> list[Content]:
        rows = self.prompt_rows // 2
        lines = [Content()] * 2 * rows
        if self.view:
            with self._view_guarded():
                quiet = self.area.shows_chat or self.playback.running
                news = self._hint or ("" if quiet else self.unseen_chat())
                lines = table_lines(self.view, news, width, rows, holding=self._holding)
        if self.line.is_open:
            lines[rows:] = []
        elif pressing := self.room_prompt():
            lines[rows:] = fitted_lines(pressing, width, rows, "bold $gold" if self.is_asked else "bold")
        return lines
