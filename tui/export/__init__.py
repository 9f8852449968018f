"""A match, an evening, a season, a kitty or a tournament as a file, for commands and menus alike."""

from datetime import date

from rules import Match
from rules.notes import RefusalError, excerpt
from rules.pdn import is_standard, spares_a_mill, write_list, write_pdn, write_pgn
from tui.export.document import Document
from tui.export.kitty import kitty_document
from tui.export.markdown import as_markdown
from tui.export.paper import sheet_document
from tui.export.rounds import evening_document, season_document
from tui.export.spreadsheet import as_csv
from tui.export.tournament import tournament_document
from tui.export.web_page import as_html
from tui.model.game import StoredGame
from tui.scoring.cross_table import CrossTable
from tui.scoring.kitty import Kitty
from tui.scoring.report import Report
from tui.scoring.season import Season
from tui.text.words import Words

Subject = Match | Report | Season | Kitty | CrossTable

SUFFIXES = {
    "record": ".txt",
    "csv": ".csv",
    "markdown": ".md",
    "html": ".html",
    "pdn": ".pdn",
    "pgn": ".pgn",
    "list": ".txt",
}
WITH_TAGS = {"pdn": write_pdn, "pgn": write_pgn}
ON_PAPER = {"csv": as_csv, "markdown": as_markdown, "html": as_html}


def formats_for(subject: Subject) -> list[str]:
    if not isinstance(subject, Match):
        return list(ON_PAPER)
    rules = subject.rules
    record = [] if subject.holds_secrets else ["record"]
    return [*record, *(ON_PAPER if rules.has_sheet else ()), *rules.formats]


def readers_of(match: Match, words: Words) -> str:
    """Whether other programs can read this game in the formats that are meant for them."""
    if not match.rules.formats:
        return ""
    if spares_a_mill(match):
        return words("export.spared-mill")
    return words(f"export.{'standard' if is_standard(match) else 'own'}.{match.entry.family}")


def file_stem(subject: Subject) -> str:
    """Nothing that a player has typed becomes part of a path."""
    if isinstance(subject, Match):
        return subject.game
    if isinstance(subject, Report):
        return f"evening-{subject.evening.date}"
    if isinstance(subject, CrossTable):
        return "tournament"
    return "season" if isinstance(subject, Season) else "kitty"


def export(subject: Subject, name: str, words: Words, stored: StoredGame | None = None) -> str:
    """A match knows neither its date nor its clock, so these come from the game as it is `stored`."""
    choices = SUFFIXES if isinstance(subject, Match) else ON_PAPER
    if name not in choices:
        raise RefusalError("unknown-format", format=excerpt(name), choices=", ".join(choices))
    if isinstance(subject, Match):
        if subject.holds_secrets and name == "record":
            raise RefusalError("export-later", game=subject.game)
        if name not in formats_for(subject):
            raise RefusalError("format-unsuited", format=name, game=subject.game)
        if name == "record":
            return subject.record(with_seed=subject.over)  # whoever knows it knows the coming throws
        if name in WITH_TAGS:
            return WITH_TAGS[name](subject, stored.terms.clock if stored else None)
        if name == "list":
            return write_list(subject)
    if name != "markdown":
        words = Words(words.language)  # a file for another program keeps its umlauts on any terminal
    played = date.fromtimestamp(stored.started) if stored else None
    return ON_PAPER[name](_document(subject, words, played), words)


def _document(subject: Subject, words: Words, played: date | None) -> Document:
    if isinstance(subject, Match):
        return sheet_document(subject, words, played)
    if isinstance(subject, Report):
        return evening_document(subject, words)
    if isinstance(subject, CrossTable):
        return tournament_document(subject, words)
    return season_document(subject, words) if isinstance(subject, Season) else kitty_document(subject, words)
