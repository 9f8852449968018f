"""The review of a game. It lies over the table or the past games, and leaves the game as it is."""

import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.style import Style

from rules.notes import RefusalError
from rules.review import FAULTS
from tui.actions import Action, LookAt, Offer, Press
from tui.boards.panels.review import FollowSeat
from tui.boards.review import ReviewView
from tui.learning.review_words import basis_text, better_text, luck_text, seat_text, verdict_text
from tui.learning.walkthrough import Walkthrough
from tui.paint.canvas import width_of
from tui.paint.colours import Colour
from tui.screens import keys
from tui.screens.keys import bind
from tui.screens.page import Page
from tui.screens.routes import SitDown
from tui.screens.table_words import fitted_lines
from tui.session import UserSession
from tui.styles import sheets
from tui.text.words import GameWords
from tui.widgets.game_area import GameArea

_PAINT_SECONDS = 0.25  # between two paintings of the progress, for a slow link
_PAGE = 10
_NARROW = 70
_SWATCH, _WRAPPING, _SHORTEST_MOVE = 3, 8, 11  # columns


class ReviewScreen(Page):
    CSS_PATH = sheets("play")
    BINDINGS: ClassVar[list[BindingType]] = [
        bind(Action.NEXT, "t,tab", priority=True),
        keys.PREVIOUS,
        keys.CHOOSE,
        bind(Action.EARLIER, "left,up,comma,h,k", "←"),
        bind(Action.LATER, "right,down,full_stop,l,j", "→"),
        bind(Action.PAGE_UP, "pageup", "PgUp"),
        bind(Action.PAGE_DOWN, "pagedown", "PgDn"),
        bind(Action.FIRST, "home", "Home"),
        bind(Action.LAST, "end", "End"),
        bind(Action.RETRY, "r"),
        bind(Action.NEXT_PLAYER, "p"),
        bind(Action.PANEL, "b"),
        bind(Action.FLIP, "f"),
        keys.RULES,
    ]

    def __init__(self, session: UserSession, walk: Walkthrough) -> None:
        super().__init__(session)
        self.walk = walk
        self.view = ReviewView(walk, session.user, session.words)
        self.area = GameArea(has_sheet=False)
        self.area.panel_alone = walk.at == walk.end  # where it does not fit beside the board
        self._painted = 0.0

    def compose_body(self) -> ComposeResult:
        yield self.area

    @property
    def table_id(self) -> int | None:
        return self.walk.table.id if self.walk.table.watched else None

    @property
    def game_words(self) -> GameWords:
        return self.words.for_game(self.walk.match.game, self.view.names)

    def on_mount(self) -> None:
        self.run_worker(self._work())

    async def _work(self) -> None:
        with self.guard():
            await self.walk.work(self._show_progress)
        self.session.shell.redraw()

    def _show_progress(self) -> None:
        if time.monotonic() - self._painted > _PAINT_SECONDS:
            self.session.shell.redraw()

    # Keys and clicks

    def perform(self, press: Press) -> None:
        if isinstance(press, LookAt) or press in (Action.NEXT, Action.PREVIOUS, Action.CHOOSE):
            self.area.panel_alone = False
        super().perform(press)

    def act(self, press: Press) -> None:
        if isinstance(press, LookAt):
            self.walk.go_to(press.moves)
        elif isinstance(press, FollowSeat):
            self.walk.follow(press.seat)
        else:
            self.view.act(press)

    def action_next(self) -> None:
        self.walk.go_to_fault(1)

    def action_previous(self) -> None:
        self.walk.go_to_fault(-1)

    def action_earlier(self) -> None:
        if self.walk.line_shown:
            self.walk.line_shown -= 1
        else:
            self.walk.step(-1)

    def action_later(self) -> None:
        if self.walk.line_shown:
            self.action_choose()
        else:
            self.walk.step(1)

    def action_page_up(self) -> None:
        self.walk.step(-_PAGE)

    def action_page_down(self) -> None:
        self.walk.step(_PAGE)

    def action_first(self) -> None:
        self.walk.go_to(0)

    def action_last(self) -> None:
        self.walk.go_to(self.walk.end)

    def action_choose(self) -> None:
        """Through the punishment, and back to the position before it."""
        walk = self.walk
        if walk.line:
            walk.line_shown = (walk.line_shown + 1) % (len(walk.line) + 1)
        elif walk.at == walk.end:
            self.action_next()
        else:
            walk.step(1)

    def action_next_player(self) -> None:
        self.walk.follow((self.walk.seat + 1) % len(self.view.names))

    def action_panel(self) -> None:
        self.area.panel_alone = not self.area.panel_alone

    def action_retry(self) -> None:
        walk, session = self.walk, self.session
        if walk.at == walk.end:
            raise RefusalError("retry-which")
        self.post_message(
            SitDown(session.host.try_again(walk.table, walk.match.until(walk.at), session.user))
        )

    def action_back(self) -> None:
        if self.area.panel_alone and self.walk.at < self.walk.end:
            self.action_panel()
        elif self.walk.line_shown:
            self.walk.line_shown = 0
        else:
            self.dismiss()

    def action_rules(self) -> None:
        from tui.screens.dialogs.reader import review_reader

        self.app.push_screen(review_reader(self.session, self.view.legend()))

    def menu_actions(self) -> Collection[Action]:
        own = [Action.NEXT_PLAYER] if len(self.view.names) > 1 else []
        own += [Action.PANEL] if self.area.hides_panel else []
        return [
            Action.BACK,
            Action.EARLIER,
            Action.LATER,
            Action.RETRY,
            Action.RULES,
            Action.QUIT,
            *own,
            *self.view.extras(),
        ]

    def menu_label(self, action: Action) -> str:
        return self.words.find([f"review.action.{action.value}"]) or super().menu_label(action)

    # What is shown

    @property
    def prompt_rows(self) -> int:
        columns, rows = self.app.size
        return 4 if columns < 80 and rows >= 28 else 2

    @property
    def warning_rows(self) -> int:
        return self.prompt_rows // 2

    def update_body(self) -> None:
        table, (columns, rows) = self.walk.table, self.app.size
        if self.is_active and not (table.match.over or table.terms.hints):
            self.dismiss()  # its last move was taken back
            return
        self._painted = time.monotonic()
        self.view.reset()
        self.area.show_game(self.view, (columns, max(0, rows - 2 - self.prompt_rows)), self.session.terminal)

    def heading(self) -> tuple[str, str]:
        walk, words = self.walk, self.words
        title = words("review.title", title=words.title(walk.match.game))
        if not walk.review.is_done:
            return title, words("review.working", percent=int(100 * walk.review.progress))
        if appraisal := walk.review.appraisals.get(walk.at):
            return title, words("review.exact" if appraisal.exact else "review.estimate")
        return title, basis_text(walk.review, self.game_words)

    def prompt_lines(self, width: int) -> list[Content]:
        walk, rows = self.walk, self.prompt_rows // 2
        is_fault = walk.verdict in FAULTS and not walk.line_shown
        marks = self.view.shown.choice_marks if is_fault and self.session.terminal.blocks else (None, None)
        width -= _SWATCH * any(marks)
        if walk.at == walk.end:
            texts = self._summary()
        else:
            texts = (
                self._punishment()
                if walk.line_shown
                else self._decision(rows * width - _WRAPPING * (rows - 1))
            )
        lines = []
        for text, style, mark in zip(
            texts, ("bold $warning" if is_fault else "bold", "$good"), marks, strict=True
        ):
            swatch = self._swatch(mark) if any(marks) else Content()
            for line in fitted_lines(text, width, rows, style):
                lines.append(swatch + line)
                swatch = Content(" " * swatch.cell_length)
        return lines

    def _swatch(self, mark: Colour | None) -> Content:
        """The colour in which the board shows that move."""
        if mark is None:
            return Content(" " * _SWATCH)
        return Content.assemble(
            ("  ", Style.from_rich_style(self.session.terminal.style(mark, mark, 0))), " "
        )

    def _summary(self) -> tuple[str, str]:
        walk, review, game_words = self.walk, self.walk.review, self.game_words
        if not review.is_done:
            return game_words("review.begun"), game_words("review.meanwhile")
        seats = [seat_text(review, seat, game_words) for seat in sorted(walk.pupils, key=walk.seat.__ne__)]
        if walk.match.rules.has_chance:
            return seats[0], luck_text(review, walk.seat, game_words)
        return seats[0], " ".join(seats[1:2]) or (game_words("review.start") if walk.faults() else "")

    def _decision(self, room: int) -> tuple[str, str]:
        """The board shows both moves, so their words give way to the verdict and the reason."""
        walk, review, game_words = self.walk, self.walk.review, self.game_words
        verdict = verdict_text(review, walk.at, game_words)

        def played(move: str) -> str:
            return f"{game_words('review.played', seat=review.played[walk.at].seat, played=move)} {verdict}"

        def said(sentence: Callable[[str], str], move: object = None) -> str:
            return sentence(
                self.view.label(walk.at, max(_SHORTEST_MOVE, room - width_of(sentence(""))), move)
            )

        if walk.verdict in (None, "forced", "best"):
            return said(played), ""
        better = partial(better_text, review, walk.at, game_words=game_words)
        return said(played), said(better, review.appraisals[walk.at].best)

    def _punishment(self) -> tuple[str, str]:
        walk, player = self.walk, self.view.shown.player
        events = player.game_words.notes("event", player.latest_events())
        if walk.line_shown < len(walk.line):
            return events, self.words("review.line", number=walk.line_shown, count=len(walk.line))
        return events, player.result_text() or verdict_text(walk.review, walk.at, self.game_words)

    def offers(self) -> Sequence[Offer]:
        walk, words, is_narrow = self.walk, self.words, self.app.size.width < _NARROW
        offers = [Offer(Action.NEXT, words("review.action.next" + ".short" * is_narrow))]
        if walk.line:
            step = "again" if walk.line_shown == len(walk.line) else "on" if walk.line_shown else "why"
            offers.append(Offer(Action.CHOOSE, words(f"review.action.{step}")))
        if walk.at < walk.end:
            offers.append(Offer(Action.RETRY))
        elif len(self.view.names) > 1:
            offers.append(Offer(Action.NEXT_PLAYER, words("review.action.player")))
        if self.area.hides_panel:
            part = "board" if self.area.panel_alone else "moves"
            offers.append(Offer(Action.PANEL, words(f"action.panel.{part}")))
        offers.append(Offer(Action.LATER, words("review.action.step"), "←→"))
        leave = "action.back" if walk.review.is_done or walk.line_shown else "review.action.cancel"
        more = Offer(Action.MENU) if is_narrow else Offer(Action.RULES, words("review.action.rules"))
        return [*offers, more, Offer(Action.BACK, words(leave))]
