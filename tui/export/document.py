"""What goes onto paper, before it has a format: a title, a few lines and tables. All text is plain."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from rules.sheet import Ink

Value = str | int | Decimal | date | None  # in a spreadsheet


class Box(NamedTuple):
    """A cell of a table. It has a small `note` beside its text, and may `span` several columns."""

    text: str = ""
    note: str = ""
    ink: Ink = "plain"
    span: int = 1


Row = Sequence[Box]


class Grid(NamedTuple):
    """The rows of a block stay on one page. The first `labels` columns are words, and the others figures.

    With no `labels` the first column numbers the rows of a sheet. Where each player has several columns,
    `parts` has their names, long and short.
    """

    head: Row
    blocks: Sequence[Sequence[Row]]
    foot: Sequence[Row] = ()
    heading: str = ""
    labels: int = 0
    parts: Sequence[tuple[str, str]] = ()

    @property
    def flat_head(self) -> list[str]:
        """One name for each column."""
        corner, *names = (box.text for box in self.head)
        return [corner, *([f"{name} {part}" for name in names for part, _ in self.parts] or names)]


class Document(NamedTuple):
    """`values` is the same as one table for a spreadsheet."""

    title: str
    facts: str
    grids: Sequence[Grid]
    closing: str
    values: Sequence[Sequence[Value]]
