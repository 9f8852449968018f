"""Plain tables for the command line."""

from collections.abc import Sequence

from rich.cells import cell_len


def print_columns(rows: Sequence[Sequence[str]], figures_from: int | None = None) -> None:
    """From the column `figures_from` on, cells stand at the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(at: int, cell: str) -> str:
        gap = " " * (widths[at] - cell_len(cell))
        return cell + gap if figures_from is None or at < figures_from else gap + cell

    for row in rows:
        print("  ".join(padded(at, cell) for at, cell in enumerate(row) if widths[at] or not at).rstrip())
