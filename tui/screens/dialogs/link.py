"""Shows the link by which a browser finds a table or the room, and the same as a QR code."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.content import Content

from tui.actions import Action, Offer
from tui.paint.canvas import wrap
from tui.paint.qr import qr_lines
from tui.screens import keys
from tui.screens.dialogs.dialog import Dialog
from tui.session import UserSession
from tui.widgets.text import Label

_FRAME_COLUMNS, _FRAME_ROWS = 6, 3  # with the footer


class LinkDialog(Dialog):
    """At a private table, which nobody else can join, the link leads to the room."""

    BINDINGS = keys.LINK

    def __init__(self, session: UserSession, table: int | None) -> None:
        room, link = session.room, session.profile.link
        assert room and link
        if table is not None and (table < 0 or room.find_table(table, session.user).terms.private):
            table = None
        super().__init__(session, session.words("link.room" if table is None else "link.table"))
        self._link = link(table)
        self._code = [] if session.terminal.ascii_only else qr_lines(self._link)
        self._page = Label(id="link")

    def compose_body(self) -> ComposeResult:
        yield self._page

    def own_offers(self) -> Sequence[Offer]:
        return [Offer(Action.CHOOSE, self.words("link.copy"))]

    def update(self) -> None:
        columns, rows = self.app.size
        width = max(10, min(columns - _FRAME_COLUMNS, max(48, len(self._link))))
        self.box.styles.width = width + _FRAME_COLUMNS
        lines = [Content.styled(part, "bold $gold") for part in chop_cells(self._link, width)]
        is_local = urlsplit(self._link).hostname in ("localhost", "127.0.0.1", "::1")
        note = "link.local" if is_local else "link.how"
        if self._code and len(self._code[0]) <= width and len(self._code) + len(lines) + _FRAME_ROWS <= rows:
            lines[:0] = [Content.styled(line, "#ffffff on #000000") for line in self._code]
        elif self._code:
            note = "link.too-small"
        more = [Content.styled(line, "$muted") for line in wrap(self.words(note), width)]
        if len(lines) + len(more) + _FRAME_ROWS <= rows:
            lines += more
        self._page.show(Content("\n").join(lines), layout=True)
        super().update()

    def action_choose(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.complaint = self.words("export.copied")
