"""Between two games: the evening's tally, who plays on, and what."""

import time
from collections.abc import Sequence

from rules import catalogue
from rules.notes import RefusalError
from rules.players import LONGEST_NAME
from tui.actions import Offer, Press
from tui.dialogs.help import rules_reader
from tui.dialogs.line import Ask, LineEdit
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit
from tui.screens.opening import open_game
from tui.screens.page import Page, paint_lines
from tui.screens.play import Play
from tui.screens.session import UserSession
from tui.store.records import Tally, evening_of, records_of
from tui.store.seats import Seat, check_distinct, name_key, read_seat, shown_names
from tui.table.lineup import remember
from tui.table.table import Table
from tui.text.lookup import search

_MOST_GAMES = 500  # of one evening
_FIGURES = 9  # the width of each of the tally's columns


class Evening(Page):
    """Enter starts the next game of the box that has not been played yet, with the same people."""

    def __init__(self, session: UserSession, table: Table) -> None:
        super().__init__(session)
        self._table = table
        self._played = evening_of(session.host.games(session.user, most=_MOST_GAMES), time.time())
        records = records_of(self._played)
        self._tallies = {name_key(record.name): record.tally for record in records}
        here = {name_key(seat.name) for seat in table.seats}
        gone = [
            read_seat(record.name, session.user) for record in records if name_key(record.name) not in here
        ]
        self._people = [(seat, True) for seat in table.seats] + [(seat, False) for seat in gone]
        self._search = LineEdit(longest=30)
        self._games: list[str] = []
        self._game, self._person = RowCursor(), RowCursor()
        self._on_people = False
        self._refill()
        self._suggest()

    @property
    def _seats(self) -> list[Seat]:
        return [seat for seat, plays in self._people if plays]

    def _suits(self, game: str) -> bool:
        """Whether these people can play it with the dice that they have been using."""
        entry, dice, count = catalogue[game], self._table.terms.dice, len(self._seats)
        if count not in entry.players or (dice == "sheet" and entry.family != "dice"):
            return False
        return dice != "real" or entry.build(count, {}).has_dice

    def _refill(self) -> None:
        """The cursor stays on its game if it can."""
        chosen = self._chosen
        self._games = list(filter(self._suits, search(self._search.text)))
        self._game = RowCursor(
            self._games.index(chosen) if chosen in self._games and not self._search.text else 0
        )

    def _suggest(self) -> None:
        last = self._table.match.entry
        after = self._games.index(last.id) + 1 if last.id in self._games else 0
        played = {game.game for game in self._played} | {last.id}
        ranks = {
            game: (game in played, catalogue[game].family != last.family, (at - after) % len(self._games))
            for at, game in enumerate(self._games)
        }
        if ranks:
            self._game.at = self._games.index(min(ranks, key=ranks.__getitem__))

    @property
    def _chosen(self) -> str | None:
        return self._games[self._game.at] if self._games else None

    # Keys and clicks

    def type_key(self, key: str, character: str | None) -> bool:
        if character == "+":
            self._ask_name()
        elif self._on_people or key in ("question_mark", "left", "right", "home", "end"):
            return False
        elif (key != "space" or self._search.text) and self._search.type_key(key, character):
            self._refill()
        else:
            return False
        return True

    def act(self, press: Press) -> None:
        action = press.action
        if action in ("next", "previous", "left", "right"):
            self._on_people = not self._on_people
        elif action == "back":
            self._go_back()
        elif action == "rules" and self._chosen:
            self.open(rules_reader(self._chosen, self.words))
        elif action == "join":
            self._ask_name()
        elif action == "person" or (action == "choose" and self._on_people):
            self._on_people, self._person.at = True, self._person.at if press.value is None else press.value
            self._toggle()
        elif action == "choose" or (press == Press("row", self._game.at) and not self._on_people):
            self._start()
        elif self._on_people and action != "row":
            self._person.steer(press, len(self._people) + 1)
        else:
            self._on_people = False
            self._game.steer(press, len(self._games))

    def _go_back(self) -> None:
        if self._search.text:
            self._search = LineEdit(longest=30)
            self._refill()
        elif self._table.id is not None:
            self.session.show(
                open_game(self.session, self.session.host.find(self.session.user, self._table.id))
            )
        else:
            self.session.show(Play(self.session, self._table))

    def _toggle(self) -> None:
        if self._person.at == len(self._people):
            self._ask_name()
            return
        seat, plays = self._people[self._person.at]
        self._people[self._person.at] = (seat, not plays)
        self._refill()

    def _ask_name(self) -> None:
        self.open(
            Ask(
                self.words("action.join"),
                self.words("evening.who"),
                LineEdit(longest=LONGEST_NAME),
                self._join,
            )
        )

    def _join(self, name: str) -> None:
        """Next to the person under the cursor, or else last. Somebody who comes back keeps their tally."""
        seat = read_seat(name, self.session.user)
        check_distinct([*self._seats, seat])
        after = self._person.at + 1 if self._on_people else len(self._people)
        self._people.insert(after, (seat, True))
        self._people = [
            (other, plays) for other, plays in self._people if plays or name_key(other.name) != name_key(name)
        ]
        self._on_people, self._person.at = False, 0
        self._refill()

    def _start(self) -> None:
        """With the options that the game was last played by this evening."""
        if self._chosen is None:
            raise RefusalError("no-game-fits", count=len(self._seats))
        alike = (
            game for game in self._played if game.game == self._chosen and len(game.seats) == len(self._seats)
        )
        options = next((game.options for game in alike), None)
        table = self.session.host.new_table(self._chosen, self._seats, self._table.terms, options)
        remember(self.session.settings, self._seats)
        self.session.show(Play(self.session, table))

    # Painting

    def heading(self) -> tuple[str, str]:
        return self.words("evening.title"), self.words("evening.games", count=len(self._played))

    def offers(self) -> Sequence[Offer]:
        words = self.words
        return [
            Offer("choose", words("evening.toggle" if self._on_people else "action.start")),
            Offer("next", words("evening.to-games" if self._on_people else "evening.to-people")),
            Offer("join", cap="+"),
            Offer("rules"),
            Offer("back"),
        ]

    def paint_body(self, canvas: Canvas) -> None:
        both = canvas.area.centred(min(canvas.width - 2, 100), min(canvas.height - 2, 34))
        width = min(32, both.width // 2)
        self._paint_games(canvas.part(both._replace(width=width)))
        self._paint_people(canvas.part(Rect(both.x + width + 2, both.y, both.width - width - 2, both.height)))

    def _paint_games(self, canvas: Canvas) -> None:
        self._search.paint(canvas, Rect(0, 0, canvas.width))
        if not self._search.text:
            canvas.text(2, 0, self.words("picker.search"), colours.MUTED)
        played = {game.game for game in self._played}
        for y, at in enumerate(self._game.window(len(self._games), canvas.height - 2), 2):
            game, current = self._games[at], at == self._game.at
            paint_row(
                canvas,
                y,
                self.words.title(game),
                "✓" * (game in played),
                current=current and not self._on_people,
            )
            if current and self._on_people:
                canvas.text(0, y, "▸", colours.GOLD)
            canvas.link(Rect(0, y, canvas.width), "row", at)

    def _paint_people(self, canvas: Canvas) -> None:
        words, count = self.words, len(self._people) + 1
        canvas.fill(canvas.area, colours.PAPER)
        ends = (canvas.width - 2 - _FIGURES, canvas.width - 2)
        for end, head in zip(ends, ("won", "lost"), strict=True):
            canvas.right(end, 1, words(f"records.{head}"), colours.PENCIL)
        canvas.text(1, 2, "─" * (canvas.width - 2), colours.RULED)
        names = shown_names([seat for seat, _ in self._people], words)
        most = max((tally.won for tally in self._tallies.values()), default=0)
        pitch = 2 if 2 * count <= canvas.height - 3 else 1
        for number, at in enumerate(self._person.window(count, canvas.height - 3)):
            y, current = 3 + number * pitch, self._on_people and at == self._person.at
            canvas.fill(
                Rect(0, y, canvas.width), colours.LIT_PAPER if current else colours.PAPER, marked=current
            )
            canvas.link(Rect(0, y, canvas.width), "person", at)
            if at == len(self._people):
                canvas.text(2, y, f" +  {words('action.join')}", colours.PENCIL)
                continue
            seat, plays = self._people[at]
            tally = self._tallies.get(name_key(seat.name), Tally())
            name = fit(f"[{'x' if plays else ' '}] {names[at]}", ends[0] - 7)
            canvas.text(2, y, name, colours.PRINT if plays else colours.PENCIL, bold=plays)
            leads = tally.won == most > 0
            canvas.right(
                ends[0],
                y,
                "★ " * leads + str(tally.won),
                colours.RED_INK if leads else colours.BLUE_INK,
                bold=True,
            )
            canvas.right(ends[1], y, str(tally.lost), colours.BLUE_INK)

    def paint_prompt(self, canvas: Canvas) -> None:
        if self._on_people:
            paint_lines(canvas, self.words("evening.help"), colours.MUTED)
        elif self._chosen:
            paint_lines(canvas, self.words.for_game(self._chosen)("blurb"))
        else:
            paint_lines(canvas, self.words("refused.no-game-fits", count=len(self._seats)), colours.MUTED)
