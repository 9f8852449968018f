"""The rules pages, laid out as lines for the screen and for `spielkiste rules`.

A page is plain Markdown: `#` and `##` headings, paragraphs, `-` lists, and diagrams between fences.
It has no inline marks or links, so it reads the same everywhere.
"""

import textwrap
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tui.text.plain import lookalike
from tui.text.words import FOLDER, Words


class Line(NamedTuple):
    text: str
    kind: Literal["title", "heading", "text", "diagram"] = "text"


def rules_page(game: str, words: Words, width: int) -> list[Line]:
    source = (FOLDER / words.language / "rules" / f"{game}.md").read_text(encoding="utf-8")
    lines: list[Line] = []
    for number, part in enumerate(source.split("```")):
        for block in [part] if number % 2 else filter(str.strip, part.split("\n\n")):
            if lines and lines[-1].kind != "heading":
                lines.append(Line(""))
            lines += _diagram(block, words) if number % 2 else _prose(block.strip(), words, width)
    return lines


def _diagram(block: str, words: Words) -> Iterator[Line]:
    for row in block.strip("\n").split("\n"):
        yield Line("  " + ("".join(map(lookalike, row)) if words.ascii_only else row), "diagram")


def _prose(block: str, words: Words, width: int) -> Iterator[Line]:
    if block.startswith("#"):
        yield Line(words.shown(block.lstrip("# ")), "heading" if block.startswith("##") else "title")
        return
    bullet = words.shown("• ") if block.startswith("- ") else ""
    for item in block.removeprefix("- ").split("\n- "):
        text = words.shown(" ".join(item.split()))
        rows = textwrap.wrap(text, max(width, 10), initial_indent=bullet, subsequent_indent=" " * len(bullet))
        yield from map(Line, rows)
