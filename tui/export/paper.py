"""A game's score sheet as a document."""

from datetime import date

from rules import Match
from rules.computer import LEVELS
from rules.sheet import Cell, Sheet
from tui.export.document import Box, Document, Grid, Row, Value
from tui.model.seats import Seat, computer, shown_names
from tui.table.player_view import result_text
from tui.text.figures import day
from tui.text.words import GameWords, Words


def settings_of(match: Match, game_words: GameWords) -> str:
    """A title heads the sheet, and named rows are on it."""
    settings = (
        f"{game_words('option.' + name)}: {game_words.option_value(name, value)}"
        for name, value in match.options.items()
        if name in match.entry.options and name not in ("title", "rows")
    )
    return game_words.words.shown(" · ".join(settings))


def sheet_document(match: Match, words: Words, played: date | None) -> Document:
    game_words = words.for_game(match.game, shown_names(list(map(_seat, match.players)), words))
    sheet = Sheet(match.rules, match.after(0).state)
    sheet.follow(match.plies)
    parts = [
        (game_words(f"label.{part}"), game_words(f"label.{part}.short"))
        for part in sheet.form.columns
        if part
    ]
    table = sheet.table(len(game_words.names))
    labels = [_label(sheet, row, game_words) for row in range(len(table))]
    foot = _foot(match, table, [long for long, _ in parts], game_words)
    head = [Box(), *(Box(name, span=len(sheet.form.columns)) for name in game_words.names)]
    rows = [
        [Box(label), *(_box(cell, game_words) for cell in cells)]
        for label, cells in zip(labels, table, strict=True)
    ]
    numbers: list[list[Value]] = [
        [_number(label), *map(_figure, cells)] for label, cells in zip(labels, table, strict=True)
    ]
    for row, notes in sorted(sheet.form.subtotals.items(), reverse=True):
        subtotals = [
            line for line in foot if line[0].text in [game_words.note("label", each) for each in notes]
        ]
        foot = [line for line in foot if line not in subtotals]
        rows[row + 1 : row + 1] = [list(line) for line in subtotals]
        numbers[row + 1 : row + 1] = map(_totals, subtotals)
    grid = Grid(head, [[row] for row in rows], foot, parts=parts)
    values: list[list[Value]] = [
        [words("paper.corner"), *grid.flat_head[1:]],
        *numbers,
        *map(_totals, foot),
    ]
    return Document(
        title=words.title(match.game, match.options),
        facts=words.shown(" · ").join(
            filter(None, [day(played, words) if played else "", settings_of(match, game_words)])
        ),
        grids=[grid],
        closing=result_text(match.after(len(match.plies)), game_words),
        values=values,
    )


def _label(sheet: Sheet, row: int, game_words: GameWords) -> str:
    """A row without a name goes by the figure that is printed in it, or else by its number."""
    printed = sheet.form.printed.get((row, 0))
    return game_words.note("label", sheet.label(row)) or str(printed.value if printed else row + 1)


def _foot(match: Match, table: list[list[Cell | None]], parts: list[str], game_words: GameWords) -> list[Row]:
    """Where a player has several columns, each gets its own count, and the totals say that they span them."""
    totals = [
        (game_words.note("label", total.label), total.values) for total in match.rules.totals(match.state)
    ]
    rows: list[Row] = []
    if parts:
        counts = (sum(_figure(cell) is not None for cell in column) for column in zip(*table, strict=True))
        rows.append([Box(totals[0][0]), *(Box(str(count)) for count in counts)])
        totals = [(f"{label}, {' + '.join(parts)}", values) for label, values in totals]
    return rows + [
        [Box(label), *(Box(str(value), span=len(parts) or 1) for value in values)] for label, values in totals
    ]


def _totals(row: Row) -> list[Value]:
    values: list[Value] = [row[0].text]
    for box in row[1:]:
        values += [int(box.text), *[None] * (box.span - 1)]
    return values


def _box(cell: Cell | None, game_words: GameWords) -> Box:
    if cell is None:
        return Box()
    figure = {"dash": "–", "tick": "✓"}.get(cell.shape) or ("" if cell.value is None else str(cell.value))
    figure += {"dot": " ●", "rubbed": " ○"}.get(cell.shape, "")
    return Box(figure, game_words.note("working", cell.working), cell.ink)


def _seat(name: str) -> Seat:
    return next((seat for seat in map(computer, LEVELS) if seat.name == name), Seat(name))


def _number(label: str) -> Value:
    return int(label) if label.isdecimal() and label == str(int(label)) else label


def _figure(cell: Cell | None) -> int | None:
    """What a cell adds to a spreadsheet: the matches that still lie there, or what was written."""
    if cell is None:
        return None
    if cell.shape == "matches":
        return 0 if cell.ink == "struck" else cell.value
    return None if cell.ink == "printed" else cell.value
