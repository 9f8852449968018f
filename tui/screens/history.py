"""All stored games, the latest first. Enter opens one, finished or not."""

from collections.abc import Sequence

from tui.actions import Offer, Press
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect
from tui.screens.page import Page, paint_lines
from tui.screens.play import Play
from tui.store.games import list_games
from tui.text.summary import summary
from tui.visit import Visit


class History(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._games = list_games(visit.host.database, visit.user)
        self._cursor = RowCursor()

    def act(self, press: Press) -> None:
        if press.action == "back":
            self.visit.go_home()
        elif self._games and (press.action == "choose" or press == Press("row", self._cursor.at)):
            self.visit.show(Play.resumed(self.visit, self._games[self._cursor.at].id))
        else:
            self._cursor.steer(press, len(self._games))

    def heading(self) -> tuple[str, str]:
        return self.words("action.history"), self.words("picker.games", count=len(self._games))

    def offers(self) -> Sequence[Offer]:
        return [Offer("choose", self.words("action.open")), Offer("menu"), Offer("back")]

    def paint_body(self, canvas: Canvas) -> None:
        rows = canvas.part(canvas.area.inset(1, 1))
        if not self._games:
            rows.text(0, 0, self.words("refused.nothing-stored"), colours.MUTED)
        for y, index in enumerate(self._cursor.window(len(self._games), rows.height)):
            line = summary(self._games[index], self.words)
            text = self.words.shown(f"{line.date}  {line.title} · {line.players}")
            paint_row(
                rows, y, text, line.outcome if rows.width > 70 else "", current=index == self._cursor.at
            )
            rows.link(Rect(0, y, rows.width), "row", index)

    def paint_prompt(self, canvas: Canvas) -> None:
        if self._games:
            line = summary(self._games[self._cursor.at], self.words)
            paint_lines(canvas, f"{line.title}: {line.players}. {line.outcome}", colours.MUTED)
