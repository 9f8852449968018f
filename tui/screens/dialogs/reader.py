"""A page to read and scroll: the rules and the keys, an export, the chat."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.style import Style

from tui.actions import Action, Offer
from tui.boards.game_view import SAMPLE_WIDTH, Sample
from tui.learning.shelf import ways_to_learn
from tui.paint.canvas import Canvas, wrap
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.dialog import Dialog
from tui.screens.dialogs.key_help import key_help_lines
from tui.screens.routes import Practise, ShowLesson, ShowPuzzles
from tui.session import UserSession
from tui.text.pages import rules_page
from tui.widgets.chip import Chip
from tui.widgets.rules_text import page_lines
from tui.widgets.text import Label

_FRAME = 7  # columns, with the scrollbar


class Reader(Dialog):
    """`lay_out` gives the lines for a width."""

    BINDINGS = keys.READER

    def __init__(
        self,
        session: UserSession,
        title: str,
        lay_out: Callable[[int], Sequence[Content]],
        *,
        at_end: bool = False,
        widest: int = 84,
    ) -> None:
        super().__init__(session, title)
        self._lay_out = lay_out
        self._at_end = at_end
        self._widest = self.box.styles.max_width = widest
        self._page = Label(id="page")
        self._scroll = VerticalScroll(self._page)
        self._width = 0

    def compose_body(self) -> ComposeResult:
        yield self._scroll

    def on_mount(self) -> None:
        self.set_focus(self._scroll)
        self.update()
        if self._at_end:
            self._scroll.scroll_end(animate=False)

    def update(self) -> None:
        if (width := min(self.app.size.width, self._widest) - _FRAME) != self._width:
            self._width, lines = width, self._lay_out(max(10, width))
            self._page.show(Content("\n").join(lines), layout=True)
            self.box.styles.max_height = len(lines) + 2
        super().update()

    def own_offers(self) -> Sequence[Offer]:
        return [Offer(Action.DOWN, for_keys=True), Offer(Action.PAGE_DOWN)]

    def _move(self, rows: int) -> None:
        self._scroll.scroll_relative(y=rows, animate=False, immediate=True)

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.DOWN, partial(self._move, 1)),
            Command(Action.UP, partial(self._move, -1)),
            Command(Action.PAGE_DOWN, lambda: self._move(max(1, self._scroll.size.height - 2))),
            Command(Action.RULES, self.action_back),
            Command(Action.QUIT, self.action_back),
            *super().commands(),
        ]


class RulesReader(Reader):
    """Above the rules stand the buttons for the game's lesson and its puzzles."""

    BINDINGS = keys.RULES_READER

    def __init__(self, session: UserSession, game: str, lay_out: Callable[[int], Sequence[Content]]) -> None:
        super().__init__(session, session.words.title(game), lay_out)
        self._game = game

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="ways"):
            for action in ways_to_learn(self._game):
                chip, label = Chip(action), self.words(f"action.{action.value}")
                chip.show(Content.assemble((self.cap_of(action), "bold $gold"), " ", label))
                yield chip
        yield from super().compose_body()

    def commands(self) -> Iterable[Command]:
        ways = ways_to_learn(self._game)
        return [
            Command(Action.LESSON, partial(self._practise, ShowLesson), lambda: Action.LESSON in ways),
            Command(Action.PUZZLES, partial(self._practise, ShowPuzzles), lambda: Action.PUZZLES in ways),
            *super().commands(),
        ]

    def _practise(self, route: type[Practise]) -> None:
        self.dismiss()
        self.app.post_message(route(self._game))


def rules_reader(
    session: UserSession,
    game: str,
    legend: Sequence[Sample] = (),
    *,
    leads_on: bool = True,
    can: Callable[[Action], bool] | None = None,
) -> Reader:
    """With `leads_on` it offers the game's lesson and puzzles. `can` tells which keys work now."""
    words = session.words

    def lay_out(width: int) -> list[Content]:
        lines = page_lines(rules_page(game, words, width)[2:])
        if legend:
            lines += [Content(), Content.styled(words("help.marks"), "bold $gold")]
        lines += _legend_lines(session, legend, width)
        lines += [Content(), Content.styled(words("help.keys"), "bold $gold")]
        return lines + key_help_lines(words, width, can)

    if leads_on and ways_to_learn(game):
        return RulesReader(session, game, lay_out)
    return Reader(session, words.title(game), lay_out)


def review_reader(session: UserSession, legend: Sequence[Sample]) -> Reader:
    words = session.words

    def lay_out(width: int) -> list[Content]:
        lines = _legend_lines(session, legend, width)
        for part in ("board", "chart", "luck", "keys"):
            lines += map(Content, ["", *wrap(words(f"review.help.{part}"), width)])
        return lines

    return Reader(session, words("action.review"), lay_out)


def _legend_lines(session: UserSession, legend: Sequence[Sample], width: int) -> list[Content]:
    lines = []
    for draw, meaning in legend:
        draw(canvas := Canvas(SAMPLE_WIDTH, 1, session.terminal))
        cells = [
            (cell[0], Style.from_rich_style(session.terminal.style(*cell[1:]))) for cell in canvas.rows[0]
        ]
        first, *more = wrap(meaning, max(10, width - SAMPLE_WIDTH - 1))
        lines.append(Content.assemble(*cells, " ", first))
        lines += [Content(" " * (SAMPLE_WIDTH + 1) + row) for row in more]
    return lines
