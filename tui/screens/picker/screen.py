"""The picker: every game by family, with search, filters, a preview, and unfinished games on top."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial
from itertools import groupby

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from rules import catalogue
from rules.notes import RefusalError
from tui.actions import Action, Offer, Target
from tui.cycle import stepped
from tui.history.book import Book
from tui.history.summary import facts_of
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.paint.canvas import width_of
from tui.scoring.report import Report
from tui.screens.commands import Command, unlisted
from tui.screens.routes import KeepScore, OpenGame, SetUp, SetUpPosition
from tui.screens.searching import SearchingPage
from tui.session import UserSession
from tui.setup.picks import FREE_SHEET, Pick, find_picks, pick_of, remembered_options
from tui.store.games import count_games
from tui.text.lookup import asks_for_evening
from tui.widgets.bars import lines_of
from tui.widgets.chip import Chip
from tui.widgets.preview import Preview, PreviewSubject
from tui.widgets.row_list import Row, RowList
from tui.widgets.text import spread

_FEW_UNFINISHED = 3
_FEW_LETTERS = 3  # with so few, a game is more likely meant than the evening
_MORE_UNFINISHED = 50  # for each press on the row that shows more
_FILTERS = {"players": (None, *range(1, 9)), "age": (None, *range(3, 11))}


class _Special(Enum):
    LOBBY = "lobby"
    MORE = "more"
    KEEP_SCORE = "keep-score"


@dataclass(frozen=True)
class _StepFilter(Target):
    name: str


_Entry = Pick | StoredGame | _Special


class PickerScreen(SearchingPage):
    """`inviting`: the game is for a table that others are to join, or the `guest` of that name."""

    PLACES_IN_MENU = (Action.LOBBY, Action.HISTORY, Action.OPEN_GAME, Action.SETTINGS)

    def __init__(self, session: UserSession, *, inviting: bool = False, guest: str = "") -> None:
        super().__init__(session)
        self._inviting, self._guest = inviting, guest
        self._filters: dict[str, int | None] = dict.fromkeys(_FILTERS)
        self._chips = {name: Chip(_StepFilter(name)) for name in _FILTERS}
        self._list = RowList[_Entry](focusable=False)
        self._preview = Preview(session)
        self._column = Vertical(id="picker-list")
        self._most = _FEW_UNFINISHED
        self._unfinished: list[StoredGame] = []
        self._hidden = 0
        self._found: list[Pick] = []
        self._book = Book(session.host, session.user)
        self._has_kept_score = False
        self._listed: object = None

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="body"):
            with self._column:
                yield self.search
                yield Horizontal(*self._chips.values(), id="filters")
                yield self._list
            yield self._preview

    def on_mount(self) -> None:
        for chip in self._chips.values():
            chip.can_focus = True
        self._load_unfinished()
        with suppress(RefusalError):
            self._has_kept_score = self._book.last_kept() is not None
        self.refill()
        self.update()
        if self.session.room:
            self.session.room.viewers.append(self._room_changed)

    def on_unmount(self) -> None:
        if self.session.room:
            self.session.room.viewers.remove(self._room_changed)

    # The list

    def _load_unfinished(self) -> None:
        """The row that shows more is used only if it would hide at least two games."""
        host, user = self.session.host, self.session.user
        games = [] if self._inviting else host.games(user, unfinished=True, most=self._most + 2)
        self._unfinished, self._hidden = games, 0
        if len(games) > self._most + 1:
            count = max(len(games), count_games(host.database, user, unfinished=True))
            self._unfinished, self._hidden = games[: self._most], count - self._most

    @property
    def _lobby_news(self) -> str:
        room, inbox = self.session.room, self.session.inbox
        if not (room and inbox):
            return ""
        if count := inbox.agenda.calls():
            return self.words("picker.calls", count=count)
        count = sum(table.has_free_seat and bool(table.present) for table in room.open_tables())
        return self.words("picker.seats-free", count=count) if count else ""

    def _room_changed(self) -> None:
        if self._listed != (self.words, self._lobby_news):
            self.session.shell.redraw()

    def _suits(self, pick: Pick) -> bool:
        entry, players, age = catalogue[pick.game], self._filters["players"], self._filters["age"]
        if self._inviting and entry.players == (1,):
            return False
        return (players is None or players in entry.players) and (age is None or entry.age <= age)

    def refill(self) -> None:
        """Families stay together, in the order of their best match. A search is for a new game."""
        typed = self.search.value
        found = list(filter(self._suits, find_picks(self.session.settings, typed)))
        found = [pick for pick in found if not (pick.is_new and self._offers_evening)]
        families = list(dict.fromkeys(pick.family for pick in found))
        self._found = sorted(found, key=lambda pick: families.index(pick.family))
        due: list[_Entry] = [] if typed else [game for game in self._unfinished if self._is_found(game)]
        if self._offers_evening and (
            len(typed) > _FEW_LETTERS or (self._has_kept_score and not self._narrowed)
        ):
            due.append(_Special.KEEP_SCORE)
        self._show_rows(next(iter([*due, *self._found]), None))

    def _is_found(self, game: StoredGame) -> bool:
        return not self.search.value and self._suits(pick_of(game))

    @property
    def _offers_evening(self) -> bool:
        return not self._inviting and asks_for_evening(self.search.value)

    def _show_rows(self, current: _Entry | None) -> None:
        words, rows, waiting = self.words, list[Row[_Entry]](), self._lobby_news
        if self.session.room and not self._inviting and not self.search.value:
            tail = f": {waiting}" if waiting else ""
            rows += [Row(words("picker.room")), Row(words("action.lobby") + tail, _Special.LOBBY)]
        if self._offers_evening:
            rows.append(Row(words("action.keep-score"), _Special.KEEP_SCORE))
        if unfinished := self._unfinished_rows():
            rows += [Row(words("picker.unfinished")), *unfinished]
        for family, found in groupby(self._found, lambda pick: pick.family):
            picks = list(found)
            rows.append(Row(words("picker.not-in-box" if picks[0].is_new else f"family.{family}")))
            rows += [Row(pick.called(words), pick) for pick in picks]
        self._list.show_rows(rows or [Row(words("picker.nothing"))], current)
        self._listed = (words, waiting)

    def _unfinished_rows(self) -> list[Row[_Entry]]:
        words = self.words
        rows = [
            Row[_Entry](
                pick_of(game).called(words),
                game,
                tail=words.shown(" · ") + ", ".join(shown_names(game.seats, words)),
            )
            for game in self._unfinished
            if self._is_found(game)
        ]
        if self._hidden and not self.search.value:
            rows.append(Row(words("picker.more", count=self._hidden), _Special.MORE))
        return rows

    @property
    def game_in_view(self) -> str | None:
        current = self._list.current
        return current.game if isinstance(current, StoredGame | Pick) else None

    # Keys and clicks

    @property
    def _filter(self) -> str | None:
        """The name of the filter that has the focus."""
        return next((name for name, chip in self._chips.items() if chip is self.focused), None)

    def on_key(self, event: events.Key) -> None:
        """On a filter a digit sets it, and a letter goes on searching."""
        if (name := self._filter) and event.is_printable and (character := event.character):
            event.stop()
            if character in "0123456789":
                self._filters[name] = int(character) if int(character) in _FILTERS[name] else None
                self.refill()
            else:
                self.set_focus(self.search)
                self.session.shell.type_text(character)

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self.action_choose, lambda: self._list.current),
            unlisted(Action.NEXT, partial(self._step_focus, 1)),
            unlisted(Action.PREVIOUS, partial(self._step_focus, -1)),
            unlisted(Action.LEFT, lambda: self._step_filter(self._filter or "players", -1)),
            unlisted(Action.RIGHT, lambda: self._step_filter(self._filter or "players", 1)),
            Command(Action.RULES, self.action_rules, lambda: self.game_in_view),
            Command(Action.SKETCH, self.action_sketch, self._has_positions),
            *super().commands(),
        ]

    def _step_focus(self, by: int) -> None:
        self.set_focus(stepped([self.search, *self._chips.values()], self.focused, by))

    def act_on(self, target: Target) -> None:
        if isinstance(target, _StepFilter):
            self._step_filter(target.name, 1)

    def _step_filter(self, name: str, by: int) -> None:
        self.set_focus(self._chips[name])
        self._filters[name] = stepped(_FILTERS[name], self._filters[name], by)
        self.refill()

    @property
    def _narrowed(self) -> bool:
        return bool(self.search.value or self._filter or any(self._filters.values()))

    def action_back(self) -> None:
        if self._narrowed:
            self._filters, self.search.value = dict.fromkeys(_FILTERS), ""
            self.set_focus(self.search)
            self.refill()
        elif self._inviting:
            self.action_lobby()
        else:
            self.action_menu()

    def action_choose(self) -> None:
        current, session = self._list.current, self.session
        if current is _Special.LOBBY:
            self.action_lobby()
        elif current is _Special.KEEP_SCORE:
            self.post_message(KeepScore())
        elif current is _Special.MORE:
            shown, self._most = self._most, self._most + _MORE_UNFINISHED
            self._load_unfinished()
            self._show_rows(next((game for game in self._unfinished[shown:] if self._is_found(game)), None))
        elif isinstance(current, StoredGame):
            self.post_message(OpenGame(session.host.find(session.user, current.id)))
        elif current:
            options = remembered_options(session.settings, current) if current.title else None
            self.post_message(
                SetUp(current.game, self._filters["players"], self._inviting, options, self._guest)
            )

    def action_rules(self) -> None:
        assert self.game_in_view
        self.show_rules(self.game_in_view)

    def _has_positions(self) -> bool:
        return self.game_in_view is not None and catalogue[self.game_in_view].has_positions

    def action_sketch(self) -> None:
        assert self.game_in_view
        self.post_message(SetUpPosition(self.game_in_view))

    # What is shown

    def offers(self) -> Sequence[Offer]:
        words, current = self.words, self._list.current
        choose = "continue" if isinstance(current, StoredGame) else "play" if self.game_in_view else "open"
        back = "clear" if self._narrowed else "back" if self._inviting else "menu"
        offers = [Offer(Action.CHOOSE, words(f"action.{choose}"))]
        if self._filter:
            offers.append(Offer(Action.RIGHT, words("action.change")))
        return [
            *offers,
            Offer(Action.NEXT, words("action.filter")),
            Offer(Action.RULES),
            Offer(Action.BACK, words(f"action.{back}")),
            Offer(Action.QUIT, cap=words.key_name("ctrl+c")),
        ]

    def heading(self) -> tuple[str, str]:
        count = sum(not pick.is_new for pick in self._found)
        games = self.words("picker.inviting" if self._inviting else "picker.games", count=count)
        games = self.words("picker.inviting-guest", name=self._guest) if self._guest else games
        return "Spielkiste", self.words.shown(" · ".join(filter(None, (self.session.profile.name, games))))

    def update_body(self) -> None:
        super().update_body()
        words, width, current = self.words, self.app.size.width, self._list.current
        if self._listed != (words, self._lobby_news):
            self._show_rows(current)
        for name, value in self._filters.items():
            self._chips[name].show(words(f"picker.{name}", value=value or words("picker.any")), layout=True)
            self._chips[name].set_class(value is not None, "set")
        self._preview.display = width >= 70
        self._column.styles.width = max(27, min(width - 53, 37)) if width >= 70 else width
        if self.is_active:
            self._preview.follow(self._previewed(current))

    @cached_property
    def _evening(self) -> Report | None:
        """The report of the running evening, or else of the last one."""
        with suppress(RefusalError):
            evening = self._book.to_keep()
            if shown := evening if evening.id else self._book.last_kept():
                return self._book.report(shown)
        return None

    def _previewed(self, entry: _Entry | None) -> PreviewSubject | StoredGame | Report | None:
        if entry is _Special.KEEP_SCORE:
            return self._evening if self._evening and self._evening.standings else PreviewSubject(FREE_SHEET)
        if isinstance(entry, Pick):
            options = remembered_options(self.session.settings, entry) if entry.title else None
            return PreviewSubject(entry.game, options=options)
        return entry if isinstance(entry, StoredGame) else None

    def prompt_lines(self, width: int) -> list[Content]:
        words, current = self.words, self._list.current
        if code := self.session.profile.rejoin_code:
            return lines_of(words("room.code", code=code), width, "$gold")
        if current is _Special.KEEP_SCORE:
            is_running = self._evening and self._evening.evening.running
            return lines_of(words("picker.evening.running" if is_running else "picker.evening"), width)
        if isinstance(current, _Special):
            return lines_of(words("lobby.help" if current is _Special.LOBBY else "picker.more.help"), width)
        if isinstance(current, StoredGame):
            title, names = pick_of(current).called(words), words.listed(shown_names(current.seats, words))
            return lines_of(words("picker.stored", title=title, names=names, count=current.moves), width)
        if current is None:
            return []
        if current.is_new:
            return lines_of(words("picker.new-sheet.help", title=current.title), width)
        first, second, *_ = *lines_of(words.for_game(current.game)("blurb"), width), Content()
        facts = facts_of(current.game, words)
        if second.cell_length + width_of(facts) + 2 <= width:
            second = spread(second, Content.styled(facts, "$gold"), width)
        return [first, second]
