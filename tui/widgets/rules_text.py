"""A game's rules as text to read."""

from collections.abc import Sequence
from itertools import pairwise

from textual.content import Content

from tui.actions import Action
from tui.text.pages import PageLine, rules_page
from tui.text.words import Words
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label, heading

_STYLES = {"title": "$gold", "heading": "bold $gold", "text": "", "diagram": "$good"}


def page_lines(lines: Sequence[PageLine]) -> list[Content]:
    return [Content.styled(line.text, _STYLES[line.kind]) for line in lines]


def _opening(page: Sequence[PageLine], rows: int) -> Sequence[PageLine]:
    """As many whole paragraphs and items as fit. Diagrams are left to the full page."""
    prose = [line for at, line in enumerate(page) if "diagram" not in (line.kind, page[at - 1].kind)]
    ends = [
        end
        for end, (line, following) in enumerate(pairwise([*prose, PageLine("")]), 1)
        if line.text and line.kind == "text" and following.text[:1] in ("", "•", "*")
    ]
    return prose[: max((end for end in ends if end <= rows), default=0)]


class RulesExcerpt(Label):
    """As much of the start of the rules as fits. A click opens the whole page."""

    def __init__(self, game: str, words: Words) -> None:
        super().__init__()
        self._game = game
        self._words = words

    def reword(self, words: Words) -> None:
        if words is not self._words:
            self._words = words
            self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        lines = page_lines(_opening(rules_page(self._game, self._words, width)[2:], height - 1))
        self.show(Content("\n").join([heading(self._words("setup.rules"), width), *lines] if lines else []))

    def on_click(self) -> None:
        if not self.screen.selections:
            self.post_message(Pressed(Action.RULES))
