"""A score sheet outside the app: as CSV and as Markdown."""

import csv
import io
import re

from rich.cells import cell_len

from rules import Match
from rules.computer import LEVELS
from rules.sheet import Cell, Sheet
from tui.store.seats import Seat, computer, shown_names
from tui.table.player_view import result_text
from tui.text.words import GameWords, Words

# A spreadsheet would take these for a formula, a number or a date.
_NOT_PLAINLY_TEXT = re.compile(r"\s*[-+=@＝＋－＠]|[\d\s.,:/%eE+-]*\d[\d\s.,:/%eE+-]*$")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~#$]")


def has_sheet(match: Match) -> bool:
    return match.rules.has_sheet


def settings_of(match: Match, game_words: GameWords) -> str:
    settings = (
        f"{game_words('option.' + name)}: {game_words.option_value(name, value)}"
        for name, value in match.options.items()
    )
    return game_words.words.shown(" · ".join(settings))


def as_csv(match: Match, words: Words) -> str:
    """A file for a spreadsheet keeps its umlauts, whatever the terminal can show."""
    return _Paper(match, Words(words.language)).as_csv()


def as_markdown(match: Match, words: Words) -> str:
    return _Paper(match, words).as_markdown()


class _Paper:
    def __init__(self, match: Match, words: Words) -> None:
        self._match = match
        self._game_words = words.for_game(match.game, shown_names(list(map(_seat, match.players)), words))
        self._sheet = Sheet(match.rules, match.after(0).state)
        self._sheet.follow(match.plies)
        self._totals = match.rules.totals(match.state)
        self._parts = self._sheet.form.columns

    def _heads(self) -> list[str]:
        return [
            f"{name} {self._game_words('label.' + part)}" if part else name
            for name in self._game_words.names
            for part in self._parts
        ]

    def _rows(self) -> list[tuple[str, list[Cell | None]]]:
        sheet = self._sheet
        return [
            (self._game_words.note("label", sheet.label(row)), cells)
            for row, cells in enumerate(sheet.table(len(self._game_words.names)))
        ]

    def _foot(self) -> list[tuple[str, list[int | None]]]:
        """A total stands in the last of its player's columns."""
        gap: list[int | None] = [None] * (len(self._parts) - 1)
        return [
            (
                self._game_words.note("label", total.label),
                [cell for value in total.values for cell in (*gap, value)],
            )
            for total in self._totals
        ]

    def as_csv(self) -> str:
        """With the byte order mark by which Excel knows UTF-8, and the separator of the language."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._game_words("paper.separator"))
        writer.writerow([self._game_words("paper.corner"), *map(_as_text, self._heads())])
        writer.writerows([label, *map(_figure, cells)] for label, cells in self._rows())
        writer.writerows([label, *values] for label, values in self._foot())
        return "\ufeff" + text.getvalue()

    def as_markdown(self) -> str:
        heads = ["", *map(_escaped, self._heads())]
        rows = [[label, *map(self._marked_up, cells)] for label, cells in self._rows()]
        for label, values in self._foot():
            rows.append([f"**{label}**", *("" if value is None else f"**{value}**" for value in values)])
        widths = [max(3, *map(cell_len, column)) for column in zip(heads, *rows, strict=True)]
        table = [heads, ["-" * (width - 1) + ":" for width in widths], *rows]
        lines = ["| " + " | ".join(map(_padded, row, widths)) + " |" for row in table]
        result = _escaped(result_text(self._match.after(len(self._match.plies)), self._game_words))
        parts = [
            f"# {self._game_words.words.title(self._match.game)}",
            settings_of(self._match, self._game_words),
            "\n".join(lines),
            result,
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    def _marked_up(self, cell: Cell | None) -> str:
        if cell is None:
            return ""
        figure = {"dash": "–", "tick": "✓"}.get(cell.shape) or ("" if cell.value is None else str(cell.value))
        figure += {"dot": " ●", "rubbed": " ○"}.get(cell.shape, "")
        figure = {"struck": "~~{}~~", "star": "**{}**"}.get(cell.ink, "{}").format(figure)
        working = _escaped(self._game_words.note("working", cell.working))
        return self._game_words.words.shown(f"{figure} ({working})".lstrip() if working else figure)


def _seat(name: str) -> Seat:
    return next((seat for seat in map(computer, LEVELS) if seat.name == name), Seat(name))


def _figure(cell: Cell | None) -> int | None:
    """What a cell adds to a spreadsheet: the matches that still lie there, or what was written."""
    if cell is None:
        return None
    if cell.shape == "matches":
        return 0 if cell.ink == "struck" else cell.value
    return None if cell.ink == "printed" else cell.value


def _as_text(name: str) -> str:
    return "'" + name if _NOT_PLAINLY_TEXT.match(name) else name


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _padded(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text
