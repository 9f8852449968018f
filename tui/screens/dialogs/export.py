"""Shows an export, since not every terminal has a clipboard, and writes it to a file if that is allowed."""

from functools import partial
from itertools import count
from pathlib import Path

from rich.cells import chop_cells
from textual.content import Content

from tui.export import SUFFIXES, Subject, export, file_stem, formats_for
from tui.paint.canvas import width_of, wrap
from tui.screens.base import AppScreen
from tui.screens.dialogs.menu import Item, Menu
from tui.screens.dialogs.reader import Reader
from tui.session import UserSession

_MOST_LINES = 1000  # on the screen


def export_menu(screen: AppScreen, subject: Subject) -> Menu:
    """The formats to choose from. Each is also copied to the clipboard."""
    session, words = screen.session, screen.words

    def export_as(format: str) -> None:
        text = export(subject, format, words)
        screen.app.copy_to_clipboard(text)
        screen.app.push_screen(export_reader(session, subject, format, text))

    items = [Item(words(f"export.{name}"), partial(export_as, name)) for name in formats_for(subject)]
    return Menu(session, words("action.export"), items)


def export_reader(session: UserSession, subject: Subject, format: str, text: str) -> Reader:
    """Long lines go on in the next, so that nothing is cut off."""
    words, folder = session.words, session.profile.folder
    file = None
    if download := session.profile.download:
        download(name := file_stem(subject) + SUFFIXES[format], text)
        file = Path(name)
    try:
        file = file or (folder and _write_new(folder.resolve(), file_stem(subject), SUFFIXES[format], text))
        news = words("export.written", file=file) if file else words("export.copied")
    except OSError as error:
        news = words("export.failed", reason=error.strerror)
    # A page's source tells a reader nothing, but is all that a guest on SSH gets.
    rows = [words("export.print-it")] if format == "html" and file else text.lstrip("\ufeff").splitlines()
    if len(rows) > _MOST_LINES:
        rows[_MOST_LINES:] = [words("export.more", count=len(rows) - _MOST_LINES)]

    def lay_out(width: int) -> list[Content]:
        lines = [Content(part) for line in wrap(news, width) for part in chop_cells(line, width)]
        parts = (part for row in ["", *rows] for part in chop_cells(words.shown(row), width) or [""])
        return lines + [Content.styled(part, "$good") for part in parts]

    return Reader(session, words(f"export.{format}"), lay_out, widest=max([77, *map(width_of, rows)]) + 7)


def _write_new(folder: Path, stem: str, suffix: str, text: str) -> Path:
    """Takes the first free number, so that no file is overwritten."""
    for number in count(1):
        path = folder / f"{stem}-{number}{suffix}"
        try:
            with path.open("xb") as file:
                file.write(text.encode())
        except FileExistsError:
            continue
        break
    return path
