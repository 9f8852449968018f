"""What the picker lists: a short first page, one family, all games, or what a search finds."""

from dataclasses import dataclass
from datetime import date
from enum import Enum
from itertools import groupby

from rules import catalogue
from tui.learning.shelf import puzzle_of_the_day
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.screens.destinations import Destination, learning_asked_for, learning_of, places_asked_for
from tui.screens.routes import ShowPuzzles
from tui.session import UserSession
from tui.setup.picks import WELL_KNOWN, Pick, find_picks, pick_of
from tui.store.games import count_games
from tui.text.lookup import asks_for_evening
from tui.widgets.row_list import Row

_FEW_UNFINISHED = 3
_MORE_UNFINISHED = 50  # for each press on the row that shows more
_FEW_LATEST, _LATEST_READ = 3, 12
_FEW_LETTERS = 3  # with so few, a game is more likely meant than the evening


class Special(Enum):
    LOBBY = "lobby"
    MORE_UNFINISHED = "more-unfinished"
    KEEP_SCORE = "keep-score"
    ALL_GAMES = "all-games"


PickerEntry = Pick | StoredGame | Destination | Special


@dataclass
class Narrowing:
    """`opened` is a family, or `Special.ALL_GAMES`."""

    typed: str = ""
    players: int | None = None
    age: int | None = None
    opened: str | Special | None = None

    @property
    def is_first_page(self) -> bool:
        return self == Narrowing()


class Listing:
    """While `inviting`, only games for a new table with others are listed."""

    def __init__(self, session: UserSession, *, inviting: bool) -> None:
        self._session = session
        self._inviting = inviting
        self.narrowing = Narrowing()
        self._most_unfinished = _FEW_UNFINISHED
        self._unfinished: list[StoredGame] = []
        self._hidden = 0
        self._latest: list[Pick] = []
        self.found: list[Pick] = []

    # Stored games

    def load(self) -> None:
        self._load_unfinished()
        going_on = set(map(pick_of, self._unfinished))
        games = self._session.host.games(self._session.user, most=_LATEST_READ)
        picks = (pick_of(game) for game in games if game.over and not game.settles)
        latest = [pick for pick in dict.fromkeys(picks) if self._suits(pick) and pick not in going_on]
        self._latest = latest[:_FEW_LATEST]

    def _load_unfinished(self) -> None:
        """The row that shows more is used only if it would hide at least two games."""
        host, user, most = self._session.host, self._session.user, self._most_unfinished
        games = [] if self._inviting else host.games(user, unfinished=True, most=most + 2)
        self._unfinished, self._hidden = games, 0
        if len(games) > most + 1:
            count = max(len(games), count_games(host.database, user, unfinished=True))
            self._unfinished, self._hidden = games[:most], count - most

    def show_more_unfinished(self) -> StoredGame | None:
        """Returns the first of those that were hidden."""
        shown = self._most_unfinished
        self._most_unfinished += _MORE_UNFINISHED
        self._load_unfinished()
        return next((game for game in self._unfinished[shown:] if self._suits(pick_of(game))), None)

    # Searching

    def _suits(self, pick: Pick) -> bool:
        entry, players, age = catalogue[pick.game], self.narrowing.players, self.narrowing.age
        if self._inviting and entry.players == (1,):
            return False
        return (players is None or players in entry.players) and (age is None or entry.age <= age)

    def search(self) -> None:
        """Families stay together, in the order of their best match."""
        typed, opened = self.narrowing.typed, self.narrowing.opened
        found = list(filter(self._suits, find_picks(self._session.settings, typed)))
        if typed and (self._offers_evening or self._learning_asked_for() or self._places_asked_for()):
            found = [pick for pick in found if not pick.is_new]
        if isinstance(opened, str):
            found = [pick for pick in found if pick.family == opened]
        families = list(dict.fromkeys(pick.family for pick in found))
        self.found = sorted(found, key=lambda pick: families.index(pick.family))

    @property
    def _offers_evening(self) -> bool:
        return not (self._inviting or self.narrowing.opened) and asks_for_evening(self.narrowing.typed)

    def _learning_asked_for(self) -> list[Destination]:
        return [] if self._inviting else learning_asked_for(self.narrowing.typed, self._session.words)

    def _places_asked_for(self) -> list[Destination]:
        return [] if self._inviting else places_asked_for(self.narrowing.typed, self._session.words)

    def relatives_of(self, pick: Pick) -> int:
        """How many other games of its family would be listed."""
        return sum(each.family == pick.family and each != pick for each in self.found)

    def first_choice(self, *, keeps_score: bool) -> PickerEntry | None:
        """Where the cursor starts. A search is for a new game."""
        narrowing, due = self.narrowing, list[PickerEntry]()
        if not (narrowing.typed or narrowing.opened):
            due += [game for game in self._unfinished if self._suits(pick_of(game))]
        if self._offers_evening and (
            len(narrowing.typed) > _FEW_LETTERS or (keeps_score and narrowing.is_first_page)
        ):
            due.append(Special.KEEP_SCORE)
        if narrowing.is_first_page:
            due += [*self._latest, Pick(WELL_KNOWN[0])]
        return next(iter([*due, *self.found, *self._learning_asked_for(), *self._places_asked_for()]), None)

    # Rows

    def rows(self, lobby_news: str) -> list[Row[PickerEntry]]:
        words, narrowing, rows = self._session.words, self.narrowing, list[Row[PickerEntry]]()
        is_browsing = not (narrowing.typed or narrowing.opened)
        if self._session.room and is_browsing and not self._inviting:
            tail = f": {lobby_news}" if lobby_news else ""
            rows += [Row(words("picker.room")), Row(words("action.lobby") + tail, Special.LOBBY), Row()]
        if narrowing.is_first_page and not self._inviting:
            game, number = puzzle_of_the_day(date.today())
            puzzle = Destination(words("picker.daily"), ShowPuzzles(game, number), game)
            rows.append(Row(puzzle.label, puzzle))
        if self._offers_evening:
            rows.append(Row(words("action.keep-score"), Special.KEEP_SCORE))
        rows += [Row(each.label, each) for each in self._places_asked_for()]
        if is_browsing:
            rows += self._section("picker.unfinished", self._unfinished_rows())
        rows += self._first_page() if narrowing.is_first_page else self._found_rows()
        return rows or [Row(words("picker.nothing"))]

    def _section(self, heading: str, rows: list[Row[PickerEntry]]) -> list[Row[PickerEntry]]:
        return [Row(self._session.words(heading)), *rows] if rows else []

    def _pick_rows(self, picks: list[Pick]) -> list[Row[PickerEntry]]:
        return [Row(pick.called(self._session.words), pick) for pick in picks]

    def _unfinished_rows(self) -> list[Row[PickerEntry]]:
        words = self._session.words
        rows = [
            Row[PickerEntry](
                pick_of(game).called(words),
                game,
                tail=words.shown(" · ") + ", ".join(shown_names(game.seats, words)),
            )
            for game in self._unfinished
            if self._suits(pick_of(game))
        ]
        if self._hidden:
            rows.append(Row(words("picker.more", count=self._hidden), Special.MORE_UNFINISHED))
        return rows

    def _first_page(self) -> list[Row[PickerEntry]]:
        known = [pick for pick in map(Pick, WELL_KNOWN) if pick not in self._latest]
        everything = Row[PickerEntry](self._session.words("picker.all"), Special.ALL_GAMES)
        return [
            *self._section("picker.latest", self._pick_rows(self._latest)),
            *self._section("picker.well-known", [*self._pick_rows(known), everything]),
        ]

    def _found_rows(self) -> list[Row[PickerEntry]]:
        """A search for a game also offers the lesson and the puzzles of its best match."""
        rows: list[Row[PickerEntry]] = []
        for family, found in groupby(self.found, lambda pick: pick.family):
            picks = list(found)
            heading = "picker.not-in-box" if picks[0].is_new else f"family.{family}"
            rows += self._section(heading, self._pick_rows(picks))
        learning = self._learning_asked_for()
        if self.narrowing.typed and self.found and not (learning or self._inviting):
            learning = list(learning_of(self.found[0].game, self._session.words))
        return rows + self._section("picker.learning", [Row(each.label, each) for each in learning])
