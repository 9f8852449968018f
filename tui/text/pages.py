"""The rules pages, laid out as lines for the screen and for `spielkiste rules`.

A page is CommonMark, with diagrams between fences. Inline marks and links come out as their text.
"""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from tui.text.plain import lookalike
from tui.text.words import ENGLISH, FOLDER, Words, report_mistake

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_NARROWEST = 10
_LISTS = ("bullet_list", "ordered_list")


class PageLine(NamedTuple):
    text: str
    kind: Literal["title", "heading", "text", "diagram"] = "text"


def rules_page(game: str, words: Words, width: int) -> list[PageLine]:
    # Imported here, so that the start does not wait for the parser.
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    tokens = MarkdownIt("commonmark", {"html": False}).parse(_source(game, words.language))
    return _blocks(SyntaxTreeNode(tokens), words, width)


def _source(game: str, language: str) -> str:
    path = FOLDER / language / "rules" / f"{game}.md"
    try:
        if path.exists() and (text := path.read_text(encoding="utf-8-sig")).strip():
            return text
    except (OSError, UnicodeError) as error:
        report_mistake(f"{language}/rules/{path.name}", str(error))
    return (FOLDER / ENGLISH / "rules" / f"{game}.md").read_text(encoding="utf-8")


def _blocks(parent: "SyntaxTreeNode", words: Words, width: int) -> list[PageLine]:
    """An empty line parts two blocks, except after a heading and before a list within a list."""
    lines: list[PageLine] = []
    for node in parent.children:
        block = list(_block(node, words, width))
        is_nested_list = parent.type == "list_item" and node.type in _LISTS
        if block and lines and lines[-1].kind != "heading" and not is_nested_list:
            lines.append(PageLine(""))
        lines += block
    return lines


def _block(node: "SyntaxTreeNode", words: Words, width: int) -> Iterator[PageLine]:
    if node.type == "heading":
        yield PageLine(words.shown(_text(node)), "title" if node.tag == "h1" else "heading")
    elif node.type == "paragraph":
        for part in words.with_key_names(_text(node)).split("\n"):
            yield from map(PageLine, textwrap.wrap(words.shown(part), max(width, _NARROWEST)))
    elif node.type in ("fence", "code_block"):
        for row in node.content.strip("\n").split("\n"):
            yield PageLine("  " + ("".join(map(lookalike, row)) if words.ascii_only else row), "diagram")
    elif node.type in _LISTS:
        for item, marker in zip(node.children, _markers(node, words), strict=True):
            yield from _hanging(marker, _blocks(item, words, width - len(marker)))
    elif node.type == "blockquote":
        yield from _hanging("  ", _blocks(node, words, width - 2))


def _markers(node: "SyntaxTreeNode", words: Words) -> list[str]:
    """One for each item of a list, all of the same width."""
    if node.type == "bullet_list":
        return [words.shown("• ")] * len(node.children)
    first = int(node.attrs.get("start", 1))
    numbers = range(first, first + len(node.children))
    return [f"{number:>{len(str(numbers[-1]))}}. " for number in numbers]


def _hanging(marker: str, lines: Sequence[PageLine]) -> Iterator[PageLine]:
    """The marker stands before the first line, and the others are indented to match."""
    for line in lines:
        yield line._replace(text=marker + line.text) if line.text else line
        marker = " " * len(marker)


def _text(node: "SyntaxTreeNode") -> str:
    if node.type == "softbreak":
        return " "
    if node.type == "hardbreak":
        return "\n"
    if node.type in ("text", "code_inline"):
        return node.content
    return "".join(map(_text, node.children))
