"""A document as Markdown, with tables that also line up as plain text."""

import re

from rich.cells import cell_len

from tui.export.document import Box, Document, Grid, Row
from tui.text.words import Words

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$]")
_LIST_MARK = re.compile(r"^(\d*)([-+.)])(?= )")
_INKS = {"struck": "~~{}~~", "star": "**{}**"}


def as_markdown(document: Document, words: Words) -> str:
    parts = [f"# {_escaped(document.title)}", _paragraph(document.facts)]
    for grid in document.grids:
        parts += [grid.heading and f"## {_escaped(grid.heading)}", _table(grid, words)]
    parts.append(_paragraph(document.closing))
    return "\n\n".join(filter(None, parts)) + "\n"


def _table(grid: Grid, words: Words) -> str:
    def cells(row: Row) -> list[str]:
        return [cell for box in row for cell in (words.shown(_marked_up(box)), *[""] * (box.span - 1))]

    head, rows = list(map(_escaped, grid.flat_head)), [cells(row) for block in grid.blocks for row in block]
    rows += [cells([box._replace(ink="star") for box in row]) for row in grid.foot]
    widths = [max(3, *map(cell_len, column)) for column in zip(head, *rows, strict=True)]
    rule = [
        ":" + "-" * (width - 1) if at < grid.labels else "-" * (width - 1) + ":"
        for at, width in enumerate(widths)
    ]

    def padded(at: int, text: str) -> str:
        gap = " " * (widths[at] - cell_len(text))
        return text + gap if at < grid.labels else gap + text

    return "\n".join(
        "| " + " | ".join(padded(*cell) for cell in enumerate(row)) + " |" for row in (head, rule, *rows)
    )


def _marked_up(box: Box) -> str:
    text = box.text and _INKS.get(box.ink, "{}").format(_escaped(box.text.strip()))
    return f"{text} ({_escaped(box.note)})".lstrip() if box.note else text


def _paragraph(text: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", _escaped(text.strip()))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
