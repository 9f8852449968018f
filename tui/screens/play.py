"""The table screen: a stage and its side panel, what just happened, and what to do now."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rules import IllegalMove
from rules.notes import RefusalError
from tui.actions import Offer, Press, press_of
from tui.boards import view_for
from tui.boards.broken import BrokenView
from tui.boards.cursor import WAYS
from tui.boards.game_view import GameView
from tui.boards.panels.trophy import CONFETTI_FRAMES, paint_confetti
from tui.dialogs.line import LineEdit
from tui.dialogs.menu import Question
from tui.paint.canvas import Canvas
from tui.screens.company import Company
from tui.screens.errands import Errands
from tui.screens.page import Page
from tui.screens.session import UserSession
from tui.screens.table_view import paint_table, paint_words
from tui.screens.type_ahead import TypeAhead
from tui.table.faults import FaultError, contained
from tui.table.player_view import PlayerView
from tui.table.table import Table

_CONFETTI_SECONDS = 0.09


class Play(Page):
    def __init__(self, session: UserSession, table: Table) -> None:
        super().__init__(session)
        self.table = table
        self.player = PlayerView(table, session.user, session.words)
        self.view: GameView = BrokenView(self.player)
        self._errands = Errands(session, self.player, self.open, lambda new: session.show(Play(session, new)))
        self._company = Company(session, self.player, self.open)
        self._line: LineEdit | None = None  # the move being typed after `/`
        self._early = TypeAhead(session)
        self._hint = ""
        self._result_unseen = False
        self._confetti = 0  # its frame, while it falls
        self._seen: tuple[int, int | None, list[int]] | None = None
        self._played = len(table.match.plies)
        self._stop_frame: Callable[[], object] | None = None
        self._stop_hint: Callable[[], object] | None = None

    @property
    def table_id(self) -> int | None:
        return self.table.id

    def enter(self) -> None:
        self._company.enter()
        self.table.subscribe(self._table_changed, self.session.user)
        self.sync()

    def leave(self) -> None:
        self._stop_waiting()
        if self.session.user == self.table.terms.owner:
            self.table.opponent.hold(False)
        self.table.unsubscribe(self._table_changed)
        self.session.host.release(self.table, keep=self.session.dropped)
        self._company.leave()

    def _table_changed(self) -> None:
        self.session.shell.redraw()

    def _stop_waiting(self) -> None:
        for stop in filter(None, (self._stop_frame, self._stop_hint)):
            stop()
        self._stop_frame = self._stop_hint = None

    # Keeping up with the table

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A stage that fails is put away until the position changes."""
        try:
            with contained(self.table.match.game):
                yield
        except FaultError:
            if not isinstance(self.view, BrokenView):
                self.view, self._confetti = BrokenView(self.player), 0
                self.session.shell.redraw()

    def sync(self) -> None:
        with self._guarded():
            self._sync()

    def _sync(self) -> None:
        player, table = self.player, self.table
        player.words = self.words
        self._company.sync()
        if self.session.user == table.terms.owner:
            table.opponent.pause = self.session.pause
        self._catch_up()
        if self._early:
            player.mark_seen()
        self._early.take(table)
        if self.session.page is not self:
            return
        if self._early and table.computer_to_move:
            table.opponent.hurry()
        if self.session.user == table.terms.owner:
            table.opponent.hold(self._holding)
        delay = self.view.delay() or (_CONFETTI_SECONDS if self._confetti else None)
        if self._stop_frame is None and delay is not None:
            self._stop_frame = self.session.shell.after(delay, self._next_frame)

    @property
    def _holding(self) -> bool:
        waiting = self.table.computer_to_move and bool(self.player.own_seats) and not self._early
        return waiting and self.view.holds()

    def _catch_up(self) -> None:
        player, table = self.player, self.table
        seen = (table.version, player.looking_at, player.own_seats)
        if seen == self._seen:
            return
        moved, self._played = len(table.match.plies) > self._played, len(table.match.plies)
        self._seen, self._hint, self.complaint = seen, "", ""
        self._stop_waiting()
        if isinstance(self.view, BrokenView):
            self.view = view_for(player)
            self.view.session = self.session
        self.view.reset()
        self._confetti, self._result_unseen = 0, moved and table.match.over
        if moved and player.looking_at is None and self.session.pause:
            self.view.begin()
            self._confetti = int(not set(table.match.winners).isdisjoint(player.own_seats))
        remote = player.now.seat is not None and table.seats[player.now.seat].user in table.others(
            player.user
        )
        if moved and remote and player.may_move and self.session.settings.choice("bell") == "on":
            self.session.shell.bell()

    def _next_frame(self) -> None:
        self._stop_frame = None
        with self._guarded():
            if self._confetti and self.view.delay() is None:
                self._confetti = (self._confetti + 1) % CONFETTI_FRAMES
            self.view.advance()
        self.session.shell.redraw()

    # Keys and clicks

    def take_key(self, key: str, character: str | None) -> None:
        if not self._early.holds_back(lambda page: page.take_key(key, character)):
            super().take_key(key, character)

    def take_press(self, press: Press) -> None:
        if not self._early.holds_back(lambda page: page.take_press(press)):
            super().take_press(press)

    def attempt(self, run: Callable[[], object]) -> bool:
        """What a player's own key has changed, they need not be shown before their next."""
        knew_all = self.player.seen == len(self.table.match.plies)
        done = super().attempt(run)
        if knew_all:
            self.player.mark_seen()
        return done

    def type_key(self, key: str, character: str | None) -> bool:
        if self._line:
            return self._line.type_key(key, character)
        if self._company.urgent_offers():
            return self._company.type_key(key, character)
        if self.player.may_move and self.view.type_key(key, character):
            return True
        if key == "paste" and self.player.real_dice:
            for digit in filter(str.isdecimal, character or ""):
                self.take_key(digit, digit)
        elif self._waits_for_computer and character and press_of(key) is None:  # such as a minus sign
            self._early.keep(lambda page: page.take_key(key, character))
        return False

    @property
    def _waits_for_computer(self) -> bool:
        return self.table.computer_to_move and bool(self.player.own_seats) and not self.table.hides_past

    def press(self, press: Press) -> None:
        """Keys that came with the last move must not lead away from its result."""
        if not (self._result_unseen and press.action in ("rematch", "evening", "back", "menu")):
            super().press(press)

    def act(self, press: Press) -> None:
        self.view.skip()
        self._confetti = 0
        if self._line or not self._company.act(press):
            self._act_alone(press)

    def _act_alone(self, press: Press) -> None:
        action = press.action
        if self._line and action in ("choose", "back"):
            text, self._line = self._line.text.strip(), None
            if action == "choose" and text:
                self._play_or_keep(Press("typed", text))
        elif self.view.take_at_any_time(press):
            pass
        elif action == "back":
            self._go_back()
        elif action == "type":
            self._line = LineEdit()
        elif action == "hint":
            self._ask_for_hint()
        elif action in ("earlier", "later", "look-at", "first", "last", "scroll"):
            self._look_back(press)
        elif action == "choose" and self.player.looking_at is not None:
            self._errands.play_on_from_here()
        elif options := self.view.sequel(press):
            self._errands.start_sequel(options)
        elif self._errands.takes(action):
            self._errands.run(press)
        else:
            self._play_or_keep(press)

    def _play_or_keep(self, press: Press) -> None:
        """During the computer's turn a key ends its pause, and waits for the player's own turn."""
        # Where nobody can look back, a stray key must not sweep the others' turns away.
        unhurried = self.table.hides_past and self.table.computer_to_move and press.action != "typed"
        if unhurried or press.action == "flip" or press.action in WAYS:
            self.view.act(press)
        elif self.table.computer_to_move and self.player.own_seats:
            self._early.keep(lambda page: page.take_press(press))
        else:
            self._play(press)

    def _play(self, press: Press) -> None:
        player, turn = self.player, self.table.match.turn
        if press.action == "typed":
            player.looking_at = None
            player.enter(press.value)
        elif player.may_move:
            self.view.act(press)
        elif turn is not None and player.looking_at is None and press.action != "nothing":
            raise (
                IllegalMove("not-your-turn", seat=turn) if player.own_seats else IllegalMove("only-watching")
            )

    def _go_back(self) -> None:
        if self.player.looking_at is not None:
            self.player.looking_at = None
        elif not self.view.cancel():
            self.open_menu()

    def _look_back(self, press: Press) -> None:
        if self.table.hides_past:
            raise IllegalMove("no-undo-here")
        shown, played = self.player.shown, len(self.table.match.plies)
        counts = {
            "earlier": shown - 1,
            "later": shown + 1,
            "first": 0,
            "last": played,
            "look-at": press.value,
        }
        if press.action in counts:
            self.player.looking_at = max(0, counts[press.action]) if counts[press.action] < played else None

    def _ask_for_hint(self) -> None:
        if not self._may_hint:
            raise RefusalError("nothing-to-hint" if self.table.terms.hints else "no-hints")
        if self._stop_hint is None:
            self._hint = self.words("prompt.hint-coming")
            self._stop_hint = self.session.shell.spawn(self._fetch_hint())

    async def _fetch_hint(self) -> None:
        version = self.table.version
        try:
            with contained(self.table.match.game):
                move, reason = await self.table.hint()
                if version == self.table.version:
                    self.view.show_hint(move)
                    why = self.player.game_words.note("hint", reason)
                    self._hint = f"{self.words('prompt.hint', move=self.view.hint_text(move))} {why}"
        except RefusalError as refusal:
            self._hint, self.complaint = "", self.explain(refusal)
        self._stop_hint = None
        self.session.shell.redraw()

    def quit(self) -> None:
        would_lose = not self.session.room and self.session.host.unsaved_games()
        if would_lose or (self.table.match.over and not self._result_unseen):
            super().quit()
        else:
            question = self.words("quit.kept" if self.table.unsaved else "quit.saved")
            self.open(Question(self.words, self.words("action.quit"), question, super().quit, again="q"))

    def explain(self, refusal: RefusalError) -> str:
        with self._guarded():
            return self.player.game_words.note("refused", refusal.note)
        return self.words("refused.fault")

    def menu_actions(self) -> Sequence[str]:
        extras = [*self.view.extras(), *self._errands.available(), "leave", "settings", "quit"]
        extras += self._company.menu_actions()
        extras += ["earlier"] * (bool(self.table.match.plies) and not self.table.hides_past)
        return extras + ["type"] * self.player.may_move + ["hint"] * self._may_hint

    @property
    def _may_hint(self) -> bool:
        return self.player.may_move and self.table.terms.hints and not self.table.match.chance

    def offers(self) -> Sequence[Offer]:
        with self._guarded():
            return self._offers()
        return [Offer("back", self.words("action.menu"))]

    def _offers(self) -> Sequence[Offer]:
        words, player = self.words, self.player
        if self._line:
            return [Offer("choose", words("action.enter")), Offer("back", words("action.cancel"))]
        if urgent := self._company.urgent_offers():
            return urgent
        if player.looking_at is not None:
            return [Offer("earlier"), Offer("later"), Offer("choose", words("action.play-on")), Offer("back")]
        available = self._errands.available()
        if self.table.match.over:
            offers = [Offer("rematch", player.game_words("action.rematch"))] * ("rematch" in available)
            offers += [Offer("evening")] * ("evening" in available)
            offers += [Offer("edit")] * ("edit" in self.view.extras()) + [Offer("earlier")]
        else:
            # During the computer's turn the keys stay, since they are kept for one's own.
            acting = player.may_move or (self.table.computer_to_move and bool(player.own_seats))
            offers = list(self.view.offers()) if acting else []
        offers += self._company.offers()
        offers += [Offer("undo")] * ("undo" in available) + [Offer("redo")] * ("redo" in available)
        return [
            *offers,
            *[Offer("hint")] * self._may_hint,
            Offer("rules"),
            Offer("back", words("action.menu")),
        ]

    # Painting

    def heading(self) -> tuple[str, str]:
        player, headline = self.player, ""
        if not isinstance(self.view, BrokenView):
            with self._guarded():
                headline = player.game_words.notes("headline", player.game.headline(player.state), " · ")
        return self.words.title(self.table.match.game), headline

    def paint_body(self, canvas: Canvas) -> None:
        self._result_unseen = False
        self.player.mark_seen()
        if not isinstance(self.view, BrokenView):
            with self._guarded():
                paint_table(canvas, self.view, self._company.paint_chat)
        if isinstance(self.view, BrokenView):
            self.view.paint(canvas)
        if self._confetti:
            paint_confetti(canvas, self._confetti)

    def paint_prompt(self, canvas: Canvas) -> None:
        if self._line or not isinstance(self.view, BrokenView):
            with self._guarded():
                paint_words(canvas, self.view, self._hint, self._line, holding=self._holding)
        if not self._line:
            self._company.paint_prompt(canvas)
