"""Puts a document on the terminal, and an export on standard output or into a file."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from rules.notes import RefusalError
from tui.cli.columns import print_columns
from tui.cli.context import Context
from tui.export import SUFFIXES
from tui.export.document import Document, Grid
from tui.store.backup import is_database


def print_document(document: Document, grids: Sequence[Grid]) -> None:
    print(document.title, document.facts, sep="\n")
    for grid in grids:
        rows = [grid.head, *(row for block in grid.blocks for row in block)]
        print()
        print_columns([[box.text for box in row] for row in rows], figures_from=grid.labels)


def write_export(
    context: Context,
    output: str | None,
    format: str | None,
    export: Callable[[str], str],
    usual: str = "markdown",
) -> None:
    """Without a `format`, the ending of the file's name chooses it. A shell's `>` may change the encoding."""
    suffix = Path(output or "").suffix.lower()
    by_suffix = (name for name, each in SUFFIXES.items() if each == suffix and suffix != ".txt")
    data = export(format.lower() if format else next(by_suffix, usual)).encode()
    context.warn_of_trouble()
    if output in (None, "-"):
        sys.stdout.buffer.write(data)
    else:
        _write_file(context, Path(output or ""), data)


def _write_file(context: Context, path: Path, data: bytes) -> None:
    if not context.files:
        raise RefusalError("no-files-written")
    try:
        if path.is_dir():
            raise RefusalError("is-a-folder", file=path)
        if is_database(path):
            raise RefusalError("output-over-games", file=path)
        path.write_bytes(data)
    except OSError as error:
        raise RefusalError("file-unwritable", file=path, reason=error.strerror) from error
