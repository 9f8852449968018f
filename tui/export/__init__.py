"""A match as a file. The command line and the menu offer the same formats."""

from collections.abc import Callable
from typing import NamedTuple

from rules import Match
from rules.notes import RefusalError, excerpt
from rules.pdn import write_pdn
from tui.export.paper import as_csv, as_markdown, has_sheet
from tui.text.words import Words


class Format(NamedTuple):
    suffix: str
    write: Callable[[Match, Words], str]
    suits: Callable[[Match], bool] = lambda match: True


FORMATS = {
    # Whoever knows the seed knows the coming throws.
    "record": Format(".txt", lambda match, words: match.record(with_seed=match.over)),
    "csv": Format(".csv", as_csv, has_sheet),
    "markdown": Format(".md", as_markdown, has_sheet),
    "pdn": Format(".pdn", lambda match, words: write_pdn(match), lambda match: match.rules.has_pdn),
}


def export(match: Match, name: str, words: Words) -> str:
    if name not in FORMATS:
        raise RefusalError("unknown-format", format=excerpt(name), choices=", ".join(FORMATS))
    if match.rules.hides_past and not match.over:
        raise RefusalError("export-later", game=match.game)
    if not FORMATS[name].suits(match):
        raise RefusalError("format-unsuited", format=name, game=match.game)
    return FORMATS[name].write(match, words)
