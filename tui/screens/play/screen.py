"""The table screen. It puts its parts together, passes input to them, and shows their words."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from rules.notes import RefusalError
from tui.actions import Action, EditEntry, Leaf, LookAt, Offer, Press, RenameSeat, Target
from tui.boards.game_view import AnyGameView
from tui.boards.panels.clocks import clocks_text
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.commands import Command, unlisted
from tui.screens.dialogs.menu import Question
from tui.screens.page import Page
from tui.screens.play.coach import Coach
from tui.screens.play.computer_turn import ComputerTurn
from tui.screens.play.fines import Fines
from tui.screens.play.footer import Footer
from tui.screens.play.lesson_offer import LessonOffer
from tui.screens.play.live_view import LiveView
from tui.screens.play.looking_back import LookingBack
from tui.screens.play.move_input import MoveInput
from tui.screens.play.next_game import NextGame
from tui.screens.play.part import Part
from tui.screens.play.players import Players
from tui.screens.play.proposals import Proposals
from tui.screens.play.room import RoomPart
from tui.screens.play.saved_game import SavedGame
from tui.screens.play.sheet import Sheet
from tui.screens.play.study import Study
from tui.screens.table_words import fitted_lines, score_text, table_lines
from tui.session import UserSession
from tui.styles import sheets
from tui.table.earlier_games import earlier_games
from tui.table.player_view import AnyPlayerView, PlayerView
from tui.table.table import Table

# Keys that came together with the last move must not lead away from its result.
_LEAVING = (Action.REMATCH, Action.EVENING, Action.BACK, Action.MENU, Action.PALETTE)
# In a game of a past evening, these ask first.
_CHANGING = (Action.UNDO, Action.REDO, Action.RENAME)
# These end looking back.
_ABOUT_THE_PRESENT = (
    *_CHANGING,
    Action.EDIT,
    Action.SPOKE,
    Action.RESIGN,
    Action.DRAW,
    Action.JOIN,
    Action.SKIP,
    Action.DEPART,
)
# Any other press brings the board back if the panel has taken its place.
_ABOUT_THE_PANEL = (Action.PANEL, Action.TOTALS, Action.PAGE_UP, Action.PAGE_DOWN, Action.BACK)
_IN_SOME_GAMES = (Action.DIGIT, Action.ERASE, Action.THROW_OUT, Action.STOP, Action.TURN)


class PlayScreen(Page):
    CSS_PATH = sheets("play")
    BINDINGS = keys.TABLE
    PLACES_IN_MENU = (Action.LEAVE, Action.LOBBY, Action.SETTINGS)

    def __init__(self, session: UserSession, table: Table, looking_at: int | None = None) -> None:
        super().__init__(session)
        self.table = table
        self.player: AnyPlayerView = PlayerView(
            table, session.user, session.words, earlier_games(table, session.user)
        )
        player = self.player
        self.live = LiveView(self, player)
        self.area = self.live.area
        self.room = RoomPart(self, player, self.live, session.room) if session.room else None
        self.saved = SavedGame(self, player)
        self.proposals = Proposals(self, player)
        self.players = Players(self, player)
        self.sheet = Sheet(self, player)
        self.looking_back = LookingBack(self, player)
        self.computer = ComputerTurn(self, player, self.live)
        self.moves = MoveInput(self, player, self.live, self.computer, self.looking_back, self.players.join)
        self.footer = Footer(self, player, self.live, self.saved, self.room)
        # Where two parts have a command for the same action, the earlier one comes first.
        self.parts: list[Part] = [
            self.looking_back,
            self.sheet,
            self.players,
            self.proposals,
            self.saved,
            self.live,
            NextGame(self, player),
            Coach(self, player, self.live),
            Study(self, player),
            Fines(self, player),
            self.moves,
        ]
        player.looking_at = looking_at
        player.link = session.shell if session.profile.animated else None
        self._is_subscribed = False

    def compose_body(self) -> ComposeResult:
        yield self.area
        yield self.moves.line

    @property
    def view(self) -> AnyGameView | None:
        return self.live.view

    @property
    def table_id(self) -> int | None:
        return self.table.id

    @property
    def game_in_view(self) -> str:
        return self.table.match.game

    @property
    def is_awaited(self) -> bool:
        return self.proposals.is_asked or (
            self.player.is_on_turn and bool(self.table.others(self.session.user))
        )

    # Arriving and leaving

    def on_mount(self) -> None:
        if self.room:
            self.room.arrive()
        self.table.subscribe(self._table_changed, self.session.user)
        self._is_subscribed = True

    def _table_changed(self) -> None:
        self.area.invalidate()
        self.session.shell.redraw()

    def on_unmount(self) -> None:
        self.before_leaving()

    def before_leaving(self) -> None:
        """Releases the table, so that the next screen lists the game as it was left."""
        if not self._is_subscribed:
            return
        self._is_subscribed = False
        self.computer.leave()
        self.table.unsubscribe(self._table_changed)
        if self.room:
            self.room.leave()
        else:
            self.session.host.release(self.table, keep=self.session.dropped)

    # Commands

    def commands(self) -> Iterable[Command]:
        line = self.moves.line
        yield unlisted(Action.CHOOSE, line.submit, lambda: line.is_open)
        yield Command(Action.RULES, self.action_rules)
        if self.room:
            yield from self.room.commands()
        for part in self.parts:
            yield from part.commands()
        yield from super().commands()

    def action_back(self) -> None:
        if self.moves.line.is_open:
            self.moves.line.close()
        elif self.area.panel_alone:
            self.area.toggle_panel()
        elif self.player.looking_at is not None:
            self.player.looking_at = None
        elif not (self.view and self.view.cancel()):
            self.action_menu()

    def action_rules(self) -> None:
        from tui.screens.dialogs.reader import rules_reader

        legend = self.view.legend() if self.view else ()
        self.app.push_screen(rules_reader(self.session, self.table.match.game, legend, can=self._is_of_use))

    def _is_of_use(self, action: Action) -> bool:
        """Every game's view is passed the keys of all games, so for those the footer tells."""
        if action in _IN_SOME_GAMES:
            return any(offer.action is action for offer in self.footer.offers())
        return self.can(action)

    def action_quit(self) -> None:
        table, host, words = self.table, self.session.host, self.words
        host.catch_up()
        would_lose_moves = not self.room and host.unsaved_games()
        if would_lose_moves or (table.match.over and not self.live.result_unseen):
            self.quit_unless_unsaved()
            return
        fate = "result-stays" if table.undo.keeps_result else "kept" if table.unsaved else "saved"
        title, question, again = words("action.quit"), words(f"quit.{fate}"), self.cap_of(Action.QUIT)
        self.app.push_screen(
            Question(self.session, title, question, self.quit_unless_unsaved, again=again, harmless=True)
        )

    # Input

    def before_input(self) -> None:
        self.moves.ignores_key = self.room is not None and self.room.stop_playback()
        if self.room:
            self.room.note_input()
        self.live.catch_up()
        super().before_input()

    def perform(self, press: Press) -> None:
        if self.live.result_unseen and press in _LEAVING:
            return
        had_seen_all = self.player.seen == len(self.table.match.plies)
        self._prepare_for(press)
        if self.moves.line.is_open and press is Action.CHOOSE:
            super().perform(press)
        elif self.saved.is_past and self._would_change(press):
            self.saved.ask_to_change_past(partial(self.perform, press))
        elif not self.moves.take_at_any_time(press):
            super().perform(press)
        if had_seen_all:  # the user knows what their own key did, even before it is painted
            self.player.mark_seen()

    def _prepare_for(self, press: Press) -> None:
        if press is not Action.TYPE or self.area.is_animating:
            self.area.invalidate()
        self.area.skip_animation(self.view)
        if not (press in _ABOUT_THE_PANEL or isinstance(press, Leaf | EditEntry | RenameSeat)):
            self.area.panel_alone = False
        if press in _ABOUT_THE_PRESENT or isinstance(press, EditEntry | RenameSeat):
            self.player.looking_at = None

    def _would_change(self, press: Press) -> bool:
        if press is Action.EDIT or isinstance(press, EditEntry):
            return self.sheet.may_correct()
        if not isinstance(press, Action):
            return isinstance(press, RenameSeat) and self.can(Action.RENAME)
        if press is Action.ERASE:
            return self.player.real_dice and self.table.match.rules.has_sheet
        return press in _CHANGING and self.can(press)

    def act_on(self, target: Target) -> None:
        if isinstance(target, LookAt):
            self.looking_back.look_at(target.moves)
        elif isinstance(target, EditEntry):
            self.sheet.open_entry(target.index)
        elif isinstance(target, RenameSeat):
            self.players.show_seat(target.seat)
        else:
            self.moves.take(target)

    def on_key(self, event: events.Key) -> None:
        """An answer to a proposal, or a sign in a sum, comes before the command that has the same key."""
        if self.moves.line.is_open:
            return
        if not self.proposals.is_asked:
            if event.character and self.moves.type_sign(event.character):
                event.stop()
        elif answer := self.proposals.answer_for(event.key):
            event.stop()
            with self.guard():
                self.perform(answer)

    @property
    def has_open_line(self) -> bool:
        return self.moves.line.is_open

    def action_digit(self, digit: str) -> None:
        self.moves.type_digit(digit)

    def paste(self, text: str) -> None:
        self.moves.paste(text)

    def explain(self, refusal: RefusalError) -> str:
        with self.live.guard():
            return self.player.game_words.note("refused", refusal.note)
        return self.words("refused.fault")

    # What is shown

    def update_body(self) -> None:
        self.live.catch_up()
        self.computer.update()
        self.live.paint(self.session.heard(self.table.chat), is_typing=self.moves.line.is_open)
        if self.room:
            self.room.update()
        is_covered = self.moves.line.is_open or (self.room is not None and self.room.playback.running)
        self.proposals.note_painting(in_view=self.is_active and not is_covered)

    def offers(self) -> Sequence[Offer]:
        line = self.moves.line
        if line.is_open:
            return [Offer(Action.CHOOSE, line.verb), Offer(Action.BACK, self.words("action.cancel"))]
        return self.proposals.offers() if self.proposals.is_asked else self.footer.offers()

    def heading(self) -> tuple[str, str]:
        words, match = self.words, self.table.match
        title = words.title(match.game, match.options)
        if self.table.is_stechen and title != words.title("stechen"):
            title = words("evening.stechen-of", title=title)
        return title, self._headline(self.app.size.width - width_of(title) - 5)

    def _headline(self, width: int) -> str:
        """The state of the game, and the running score of a rematch where that fits."""
        player, headline = self.player, ""
        if self.area.hides_clocks:
            return clocks_text(player, width)
        if self.view:
            with self.live.guard():
                notes = list(player.game.headline(player.state))
                headline = player.game_words.notes("headline", notes, " · ")
                if width_of(headline) > width and notes[1:]:  # the aim gives way to the round
                    headline = player.game_words.notes("headline", notes[1:], " · ")
        if self.room and (deadline := self.room.time_left()):
            headline = self.words.shown(" · ").join(filter(None, (deadline, headline)))
        if self.saved.is_past:
            headline = self.words("past.headline", date=self.saved.date_played())
        elif player.match.over or not headline:
            return score_text(player, width) or headline
        score = score_text(player, width - width_of(headline) - 3)
        if score and width_of(headline + score) + 3 <= width:
            return self.words.shown(f"{score} · {headline}")
        return headline

    @property
    def warning_rows(self) -> int:
        """A warning covers the news, and leaves whose turn it is in view."""
        return self.prompt_rows // 2

    @cached_property
    def _lesson_offer(self) -> LessonOffer:
        return LessonOffer(self.session, self.player, self.saved.is_first_of_its_kind)

    def prompt_lines(self, width: int) -> list[Content]:
        rows = self.prompt_rows // 2
        lines = [Content()] * 2 * rows
        if self.view:
            with self.live.guard():
                lines = table_lines(self.view, self._remark(), width, rows, holding=self.computer.is_held)
        lines[rows - 1] = self._lesson_offer.beside(lines[rows - 1], width)
        if self.moves.line.is_open:
            lines[rows:] = []
        elif urgent := self._urgent_prompt():
            lines[rows:] = fitted_lines(
                urgent, width, rows, "bold $gold" if self.proposals.is_asked else "bold"
            )
        return lines

    def _remark(self) -> str:
        """What takes the place of the news of the last move."""
        comment = self.words.shown(self.player.comment) if self.area.hides_panel else ""
        return self.live.hint or comment or (self.room.latest_chat_line() if self.room else "")

    def _urgent_prompt(self) -> str:
        """What takes the place of the player's task."""
        if self.room is None:
            return self.proposals.prompt()
        return self.room.playback_prompt() or self.proposals.prompt() or self.room.seats.prompt()
