"""The review of a game. It opens over the table or the past games, and leaves the game as it is."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.style import Style

from rules.review import FAULTS
from tui.actions import Action, LookAt, Offer, Press, Target
from tui.boards.panels.review import FollowSeat
from tui.boards.review import ReviewView
from tui.learning.review_words import basis_text, better_text, luck_text, seat_text, verdict_text
from tui.learning.walkthrough import Walkthrough
from tui.paint.canvas import width_of
from tui.paint.colours import Colour
from tui.screens import keys
from tui.screens.commands import Command, Condition, always, passed_to, refuse, unlisted
from tui.screens.page import Page
from tui.screens.routes import SitDown
from tui.screens.table_words import fitted_lines
from tui.session import UserSession
from tui.styles import sheets
from tui.table.playing_on import try_again
from tui.text.words import GameWords
from tui.widgets.game_area import GameArea

_PAINT_SECONDS = 0.25  # between two paintings of the progress, for a slow link
_PAGE = 10
_NARROW = 70
_SWATCH, _WRAPPING, _SHORTEST_MOVE = 3, 8, 11  # columns


class ReviewScreen(Page):
    CSS_PATH = sheets("play")
    BINDINGS = keys.REVIEW
    PLACES_IN_MENU = ()

    def __init__(self, session: UserSession, walk: Walkthrough) -> None:
        super().__init__(session)
        self.walk = walk
        self.view = ReviewView(walk, session.user, session.words)
        self.area = GameArea(session, lambda: self.prompt_rows)
        self.area.panel_alone = walk.at == walk.end  # where it does not fit beside the board
        self._painted_at = 0.0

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
        if time.monotonic() - self._painted_at > _PAINT_SECONDS:
            self.session.shell.redraw()

    # Keys and clicks

    def perform(self, press: Press) -> None:
        if isinstance(press, LookAt) or press in (Action.HINT, Action.NEXT, Action.PREVIOUS, Action.CHOOSE):
            self.area.panel_alone = False
        super().perform(press)

    def commands(self) -> Iterable[Command]:
        walk, view, area = self.walk, self.view, self.area

        def worded(action: Action, run: Callable[[], object], available: Condition = always) -> Command:
            return Command(action, run, available, label=lambda: self.words(f"review.action.{action.value}"))

        return [
            unlisted(Action.CHOOSE, self.action_choose),
            *passed_to(lambda _: walk.go_to_fault(1), (Action.HINT, Action.NEXT)),
            unlisted(Action.PREVIOUS, partial(walk.go_to_fault, -1)),
            *passed_to(lambda _: self.action_earlier(), (Action.LEFT, Action.UP)),
            *passed_to(lambda _: self.action_later(), (Action.RIGHT, Action.DOWN)),
            unlisted(Action.PAGE_UP, partial(walk.step, -_PAGE)),
            unlisted(Action.PAGE_DOWN, partial(walk.step, _PAGE)),
            unlisted(Action.FIRST, partial(walk.go_to, 0)),
            unlisted(Action.LAST, lambda: walk.go_to(walk.end)),
            worded(Action.BACK, self.action_back),
            worded(
                Action.EARLIER, self.action_earlier, lambda: walk.line_shown or walk.at > walk.decisions[0]
            ),
            worded(Action.LATER, self.action_later, lambda: walk.at < walk.end),
            worded(Action.RULES, self.action_rules),
            worded(Action.PANEL, area.toggle_panel, lambda: area.hides_panel),
            Command(
                Action.RETRY, self.action_retry, lambda: walk.at < walk.end, why_not=refuse("retry-which")
            ),
            Command(Action.NEXT_PLAYER, self.action_next_player, lambda: len(view.names) > 1),
            Command(Action.FLIP, partial(view.act, Action.FLIP), lambda: Action.FLIP in view.extras()),
            *super().commands(),
        ]

    def act_on(self, target: Target) -> None:
        if isinstance(target, LookAt):
            self.walk.go_to(target.moves)
        elif isinstance(target, FollowSeat):
            self.walk.follow(target.seat)
        else:
            self.view.act(target)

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

    def action_choose(self) -> None:
        """Steps through the moves that punish a mistake, and then back to the position before it."""
        walk = self.walk
        if walk.line:
            walk.line_shown = (walk.line_shown + 1) % (len(walk.line) + 1)
        elif walk.at == walk.end:
            walk.go_to_fault(1)
        else:
            walk.step(1)

    def action_next_player(self) -> None:
        self.walk.follow((self.walk.seat + 1) % len(self.view.names))

    def action_retry(self) -> None:
        walk, session = self.walk, self.session
        self.post_message(
            SitDown(try_again(session.host, walk.table, walk.match.until(walk.at), session.user))
        )

    def action_back(self) -> None:
        if self.area.panel_alone and self.walk.at < self.walk.end:
            self.area.toggle_panel()
        elif self.walk.line_shown:
            self.walk.line_shown = 0
        else:
            self.dismiss()

    def action_rules(self) -> None:
        from tui.screens.dialogs.reader import review_reader

        self.app.push_screen(review_reader(self.session, self.view.legend()))

    # What is shown

    @property
    def prompt_rows(self) -> int:
        columns, rows = self.app.size
        return 4 if columns < 80 and rows >= 28 else 2

    @property
    def warning_rows(self) -> int:
        return self.prompt_rows // 2

    def update_body(self) -> None:
        table = self.walk.table
        if self.is_active and not (table.match.over or table.terms.hints):
            self.dismiss()  # its last move was taken back
            return
        self._painted_at = time.monotonic()
        self.view.reset()
        self.area.show_game(self.view)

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
        if any(marks):
            width -= _SWATCH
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
        seats = [
            seat_text(review, seat, game_words)
            for seat in sorted(walk.pupils, key=lambda seat: seat != walk.seat)
        ]
        if walk.match.rules.has_chance:
            return seats[0], luck_text(review, walk.seat, game_words)
        return seats[0], " ".join(seats[1:2]) or (game_words("review.start") if walk.faults() else "")

    def _decision(self, room: int) -> tuple[str, str]:
        """The board shows both moves, so their text is shortened to fit the verdict and the reason."""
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
        offers = [
            Offer(Action.HINT, words("review.action.next.short" if is_narrow else "review.action.next"))
        ]
        if walk.line:
            step = "again" if walk.line_shown == len(walk.line) else "on" if walk.line_shown else "why"
            offers.append(Offer(Action.CHOOSE, words(f"review.action.{step}")))
        offers.append(Offer(Action.RETRY))
        if walk.at == walk.end:
            offers.append(Offer(Action.NEXT_PLAYER, words("review.action.player")))
        part = "board" if self.area.panel_alone else "moves"
        offers.append(Offer(Action.PANEL, words(f"action.panel.{part}")))
        offers.append(Offer(Action.RIGHT, words("review.action.step")))
        leave = "action.back" if walk.review.is_done or walk.line_shown else "review.action.cancel"
        more = Offer(Action.MENU) if is_narrow else Offer(Action.RULES, words("review.action.rules"))
        return [*offers, more, Offer(Action.BACK, words(leave))]
