"""Opens the exports in a real LibreOffice and prints them with a real Chromium.

    python -m tests.printing [FOLDER]

It needs Debian's `libreoffice-calc`, `chromium` and `poppler-utils`. FOLDER keeps the files, and a picture of
each printed page to look at.
"""

import asyncio
import csv
import random
import re
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from xml.etree import ElementTree

from markdown_it import MarkdownIt

from rules import Match
from tests.installs import run
from tests.rules.dice.playing import play_out
from tests.tui.driver import new_host
from tui.export import ON_PAPER, SUFFIXES, export
from tui.history.book import Book
from tui.model.seats import LOCAL, Terms, read_seats
from tui.scoring.season import Span
from tui.text.words import Words

ODD = ["<b>x", "=1+1", "May 1", "1. Mai", "TRUE", "12%", "Karl-Heinz Müller-Lüdens", "Jürgen"]
NAMES = [*ODD, *(f"Gast{letter}" for letter in "ABCDEFGHIJKL")]
GAMES = ("chicago", "toto", "hohe-hausnummer", "niedrige-hausnummer", "paerchen", "himmel-und-hoelle")
# Separator, quote, UTF-8, first line, no column types, language, and "detect special numbers" switched on.
CSV_FILTERS = {"en": "44,34,76,1,,1033,false,true", "de": "59,34,76,1,,1031,false,true"}
TABLE, OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))


def play_rows(match):
    for points in range(-5, 20):
        match.play(f"result {points}")
    return match


def subjects():
    """Each with the names that are on it."""
    host, rng = new_host(), random.Random(14)
    book = Book(host, LOCAL)
    for week in range(6):
        day = date(2026, 11, 13) + timedelta(weeks=week)
        evening = book.save(book.to_keep(), date=day, group="<i>Stammtisch", stake=50)
        for game in GAMES * 2:
            names = rng.sample(NAMES if week < 5 else NAMES[:10], 6)
            match = play_out(Match(game, names, seed=rng.getrandbits(32)), most=5000)
            host.new_table(game, read_seats(names), Terms(), moves=match.moves)
    report = book.report(evening)
    return {
        "chicago": (play_out(Match("chicago", ODD, {"target": 5000}, seed=1), most=5000), ODD),
        "toto": (play_out(Match("toto", ODD, seed=1), most=5000), ODD),
        "zettel": (play_rows(Match("zettel", ODD, {"title": "<u>=2+2", "rows": ",".join(ODD[:6])})), ODD),
        "evening": (report, report.players),
        "season": (asyncio.run(book.season(Span())), NAMES),
    }


def check_spreadsheet(file, language):
    """Every figure must be a number, and all else the very text that was written."""
    profile = (file.parent / "office").as_uri()
    options = [f"-env:UserInstallation={profile}", "--headless", f"--infilter=CSV:{CSV_FILTERS[language]}"]
    run("soffice", *options, "--convert-to", "fods", "--outdir", file.parent, file)
    with file.open(encoding="utf-8-sig", newline="") as stream:
        written = list(csv.reader(stream, delimiter=Words(language)("paper.separator")))
    for texts, row in zip(
        written, ElementTree.parse(file.with_suffix(".fods")).iter(f"{TABLE}table-row"), strict=True
    ):
        cells = [cell for cell in row for _ in range(int(cell.get(f"{TABLE}number-columns-repeated", 1)))]
        for text, cell in zip(texts, cells, strict=True):
            kind = cell.get(f"{OFFICE}value-type")
            assert cell.get(f"{TABLE}formula") is None, text
            if re.fullmatch(r"-?\d+([.,]\d+)?", text):
                assert float(cell.get(f"{OFFICE}value")) == float(text.replace(",", ".")), text
            elif re.fullmatch(r"\d{4}-\d\d-\d\d", text):
                assert cell.get(f"{OFFICE}date-value") == text
            elif text:
                assert (kind, "".join(cell.itertext()).strip()) == ("string", text)


def check_markdown(file, names):
    page = MarkdownIt("commonmark").enable("table").render(file.read_text(encoding="utf-8"))
    text = "".join(ElementTree.fromstring(f"<page>{page}</page>").itertext())
    assert all(name in text for name in names)


def check_print(file, names):
    """Returns the text of each page."""
    pdf = file.with_suffix(".pdf")
    options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--disable-background-networking"]
    run(
        "chromium",
        *options,
        f"--user-data-dir={file.parent / 'browser'}",
        f"--print-to-pdf={pdf}",
        file.as_uri(),
    )
    assert "(A4)" in run("pdfinfo", pdf)
    run("pdftoppm", "-png", "-r", "70", pdf, file.with_suffix(""))
    pages = run("pdftotext", "-raw", pdf, "-").split("\f")[:-1]
    for page in pages if file.stem.startswith(("chicago", "toto", "zettel")) else ["".join(pages)]:
        assert all(squeezed(name) in squeezed(page) for name in names), file
    return pages


def squeezed(text):
    return "".join(text.split())


def check_players_whole(pages, season, words):
    """On the page that names a player among the results, all their rows follow."""
    results = "\f".join(pages).partition(words("paper.results"))[2].split("\f")
    assert len(results) > 1
    for standing in season.standings:
        name = squeezed(standing.name)
        [rest] = [squeezed(page).partition(name)[2] for page in results if name in squeezed(page)]
        assert all(
            squeezed(kind.called(words)) + str(each.games) in rest for kind, each in standing.results.items()
        )


def main(folder):
    for name, (subject, names) in subjects().items():
        for language in CSV_FILTERS:
            files = {format: folder / f"{name}-{language}{SUFFIXES[format]}" for format in ON_PAPER}
            for format, file in files.items():
                file.write_bytes(export(subject, format, Words(language)).encode())
            check_spreadsheet(files["csv"], language)
            check_markdown(files["markdown"], names)
            pages = check_print(files["html"], names)
            if name == "season":
                check_players_whole(pages, subject, Words(language))
            print(name, language, "is sound; pages:", len(pages), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        chosen = Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()
        chosen.mkdir(exist_ok=True)
        main(chosen)
