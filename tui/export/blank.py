"""An empty score sheet, to print and fill in by hand."""

from collections.abc import Mapping, Sequence
from itertools import chain
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from rules import Match
from rules.entry import Entry
from rules.sheet import Cell
from tui.export.paper import settings_of
from tui.text.plain import lookalike
from tui.text.words import Words

_PAGE_WIDTH, _WIDEST = 80, 16
_ROUNDS = 20  # of a sheet that goes on; with its rules it fills one page
_PLAYERS = 6


def blank_sheet(entry: Entry, names: Sequence[str] | None, options: Mapping[str, str], words: Words) -> str:
    """Without `names`, their places are left empty. Raises SetupError."""
    match = Match(entry.id, names or ["?"] * min(_PLAYERS, entry.players[-1]), options)
    game_words, form, seats = words.for_game(entry.id), match.rules.form(), len(match.players)
    rows = len(form.rows)
    if form.goes_on:
        rows += _ROUNDS
    labels = [game_words.note("label", form.label(row)) for row in range(rows)]
    total = game_words.note("label", match.rules.totals(match.state)[0].label)
    subtotals = {
        row: [game_words.note("label", each) for each in notes] for row, notes in form.subtotals.items()
    }
    first = max(map(cell_len, [*labels, total, *chain(*subtotals.values())]))
    width = min(_WIDEST, (_PAGE_WIDTH - first - 4) // seats - 1)

    def line(label: str, cells: Sequence[str]) -> str:
        return (
            f"│ {' ' * (first - cell_len(label))}{label} │"
            + "│".join(_centred(cell, width) for cell in cells)
            + "│"
        )

    def rule(left: str, stroke: str, cross: str, right: str) -> str:
        return left + cross.join([stroke * (first + 2), *[stroke * width] * seats]) + right

    def for_all(parts: Sequence[str]) -> list[str]:
        return ["".join(_centred(part, width // len(parts)) for part in parts)] * seats

    lines = [rule(*"┌─┬┐"), line("", [words.shown(name) for name in names] if names else [""] * seats)]
    if len(form.columns) > 1:
        lines.append(line("", for_all([game_words(f"label.{part}.short") for part in form.columns])))
    for row, label in enumerate(labels):
        printed = [_printed(form.printed.get((row, part))) for part in range(len(form.columns))]
        lines += [rule(*"├─┼┤"), line(label, for_all(printed))]
        for subtotal in subtotals.get(row, ()):
            lines += [rule(*"├═┼┤"), line(subtotal, [""] * seats)]
    lines += [rule(*"├═┼┤"), line(total, [""] * seats), rule(*"└─┴┘")]
    head = (words.title(entry.id, match.options), game_words("blurb"), settings_of(match, game_words))
    text = "\n".join([*(row for part in head if part for row in wrap(part, _PAGE_WIDTH)), "", *lines, ""])
    return "".join(map(lookalike, text)) if words.ascii_only else text


def _centred(text: str, width: int) -> str:
    text = set_cell_size(text, width) if cell_len(text) > width else text
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def _printed(cell: Cell | None) -> str:
    if cell is None or cell.value is None:
        return ""
    return "|" * cell.value if cell.shape == "matches" else str(cell.value)
