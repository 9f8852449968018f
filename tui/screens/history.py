"""All stored games, the latest first, and each player's record. Enter opens a game, finished or not."""

from collections.abc import Callable, Sequence

from rules.computer import LEVELS
from tui.actions import Offer, Press
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.paint.shapes import draw_button
from tui.screens.opening import open_game
from tui.screens.page import Page, paint_lines
from tui.screens.preview import Preview
from tui.screens.session import UserSession
from tui.store.records import Record
from tui.store.seats import shown_names
from tui.store.stored_game import StoredGame
from tui.table.past import PastGames
from tui.table.summary import summary

_TABS = ("games", "players")
_FIGURES = 10
_WITH_PREVIEW = 116  # columns


class History(Page):
    """Enter on a player narrows the games down to theirs."""

    def __init__(self, session: UserSession) -> None:
        super().__init__(session)
        self._games = PastGames(session.host, session.user)
        self._stop_counting: Callable[[], object] | None = None
        self._tab = "games"
        self._cursors = {tab: RowCursor() for tab in _TABS}
        self._preview: tuple[object, Preview] | None = None

    @property
    def _records(self) -> list[Record]:
        return self._games.records or []

    def leave(self) -> None:
        if self._stop_counting:
            self._stop_counting()
        if self._preview:
            self._preview[1].close()

    async def _count_records(self) -> None:
        await self._games.count_records()
        self.session.shell.redraw()

    @property
    def _count(self) -> int:
        return len(self._games if self._tab == "games" else self._records)

    def act(self, press: Press) -> None:
        cursor = self._cursors[self._tab]
        if press.action in ("next", "previous", "left", "right", "tab"):
            self._tab = press.value or _TABS[self._tab == "games"]
            self._stop_counting = self._stop_counting or self.session.shell.spawn(self._count_records())
        elif press.action == "back" and self._games.player:
            self._narrow(None)
        elif press.action == "back":
            self.session.go_home()
        elif not self._count or not (press.action == "choose" or press == Press("row", cursor.at)):
            cursor.steer(press, self._count)
        elif self._tab == "games":
            if stored := self._games[cursor.at]:
                self.session.show(
                    open_game(self.session, self.session.host.find(self.session.user, stored.id))
                )
        else:
            self._narrow(self._records[cursor.at])

    def _narrow(self, only: Record | None) -> None:
        self._games.player, self._tab, self._cursors["games"] = (
            only,
            "games" if only else "players",
            RowCursor(),
        )

    def heading(self) -> tuple[str, str]:
        count = self.words("picker.games", count=len(self._games))
        whose = [self._games.player.called(self.words)] if self._games.player else []
        return self.words("action.history"), self.words.shown(" · ").join([*whose, count])

    def offers(self) -> Sequence[Offer]:
        words, on_games = self.words, self._tab == "games"
        return [
            Offer("choose", words("action.open" if on_games else "records.their-games")),
            Offer("next", words(f"records.{_TABS[on_games]}")),
            Offer("menu"),
            Offer("back"),
        ]

    def paint_body(self, canvas: Canvas) -> None:
        if canvas.width >= _WITH_PREVIEW and self._tab == "games" and self._games:
            self._paint_preview(canvas.part(Rect(canvas.width - 55, 0, 55, canvas.height)))
            canvas = canvas.part(Rect(0, 0, canvas.width - 55, canvas.height))
        x = 1
        for tab in _TABS:
            button = draw_button(canvas, x, 1, self.words(f"records.{tab}"), current=tab == self._tab)
            canvas.link(button, "tab", tab)
            x = button.right + 1
        rows, cursor = canvas.part(Rect(1, 3, canvas.width - 2, canvas.height - 4)), self._cursors[self._tab]
        if not self._count:
            key = "refused.nothing-stored" if self._tab == "games" else "records.none"
            if self._tab == "players" and self._games.records is None:
                key = "records.counting"
            rows.text(0, 0, self.words(key), colours.MUTED)
        elif self._tab == "players":
            heads = (self.words(f"records.{head}") for head in ("played", "won", "lost"))
            canvas.right(canvas.width - 2, 2, "".join(head.rjust(_FIGURES) for head in heads), colours.MUTED)
        for y, index in enumerate(cursor.window(self._count, rows.height)):
            paint_row(rows, y, *self._row(index, rows.width), current=index == cursor.at)
            rows.link(Rect(0, y, rows.width), "row", index)

    def _paint_preview(self, canvas: Canvas) -> None:
        stored = self._games[self._cursors["games"].at]
        if stored is None:
            return
        if self._preview is None or self._preview[0] != (stored.id, self.words):
            if self._preview:
                self._preview[1].close()
            self._preview = (stored.id, self.words), Preview.of_stored(self.session, stored)
        self._preview[1].paint(canvas)
        canvas.link(canvas.area, "choose")

    def _row(self, index: int, width: int) -> tuple[str, str]:
        if self._tab == "players":
            tally = self._records[index].tally
            figures = "".join(str(figure).rjust(_FIGURES) for figure in (tally.played, tally.won, tally.lost))
            return self._records[index].called(self.words), figures
        stored = self._games[index]
        if stored is None:
            return self.words("history.damaged"), ""
        line = summary(stored, self.words)
        text = self.words.shown(f"{line.date}  {line.title} · {line.players}")
        outcome, winners = line.outcome, len(stored.winners)
        if winners > 1 and width_of(outcome) > width // 3:
            outcome = self.words("history.many-won", count=winners)
        return text, fit(outcome, width // 3) if width > 60 else ""

    def paint_prompt(self, canvas: Canvas) -> None:
        if self._count:
            at = self._cursors[self._tab].at
            text = (
                self._of_game(self._games[at]) if self._tab == "games" else self._of_player(self._records[at])
            )
            paint_lines(canvas, text, colours.MUTED)

    def _of_game(self, game: StoredGame | None) -> str:
        if game is None:
            return ""
        line = summary(game, self.words)
        scores = zip(shown_names(game.seats, self.words), game.scores, strict=False)
        return f"{line.outcome}. " + (", ".join(f"{name} {score}" for name, score in scores) or line.players)

    def _of_player(self, record: Record) -> str:
        words = self.words
        against = [
            words("records.level", level=words(f"level.{level}"), won=tally.won, played=tally.played)
            for level in LEVELS
            if (tally := record.against.get(level))
        ]
        sentences = [words("records.against", levels=", ".join(against))] if against else []
        game, tally = max(record.by_game.items(), key=lambda item: (item[1].won, -item[1].played))
        if tally.won:
            sentences.append(
                words("records.best", title=words.title(game), won=tally.won, played=tally.played)
            )
        return " ".join(sentences)
