"""The picker: a list of games with a search, filters and a preview."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from rules import catalogue
from rules.notes import RefusalError
from tui.actions import Action, Offer, Target
from tui.cycle import stepped
from tui.history.summary import facts_of
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.screens.commands import Command, unlisted
from tui.screens.destinations import Destination
from tui.screens.picker.listing import Listing, Narrowing, PickerEntry, Special
from tui.screens.routes import KeepScore, OpenGame, SetUp, SetUpPosition, ShowPuzzles
from tui.screens.searching import SearchingPage
from tui.session import UserSession
from tui.setup.picks import FREE_SHEET, Pick, pick_of, remembered_options
from tui.store.evenings import last_kept
from tui.widgets.bars import lines_of
from tui.widgets.chip import Chip
from tui.widgets.preview import Preview, PreviewSubject
from tui.widgets.row_list import RowList
from tui.widgets.text import spread

if TYPE_CHECKING:
    from tui.scoring.report import Report

_FILTERS = {"players": (None, *range(1, 9)), "age": (None, *range(3, 11))}
_HELP = {
    Special.LOBBY: "lobby.help",
    Special.MORE_UNFINISHED: "picker.more.help",
    Special.ALL_GAMES: "picker.all.help",
}


class _StepFilter(Target):
    name: str


class PickerScreen(SearchingPage):
    """`inviting`: the game is for a table that others are to join, or the `guest` of that name."""

    PLACES_IN_MENU = (Action.LOBBY, Action.HISTORY, Action.OPEN_GAME, Action.SETTINGS)

    def __init__(self, session: UserSession, *, inviting: bool = False, guest: str = "") -> None:
        super().__init__(session)
        self._inviting, self._guest = inviting, guest
        self._filters: dict[str, int | None] = dict.fromkeys(_FILTERS)
        self._chips = {name: Chip(_StepFilter(name)) for name in _FILTERS}
        self._list = RowList[PickerEntry](focusable=False)
        self._preview = Preview(session)
        self._column = Vertical(id="picker-list")
        self._listing = Listing(session, inviting=inviting)
        self._opened_from: PickerEntry | None = None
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
        self._listing.load()
        with suppress(RefusalError):
            self._has_kept_score = last_kept(self.session.host.database, self.session.user) is not None
        self.refill()
        self.update()
        if self.session.room:
            self.session.room.viewers.append(self._room_changed)

    def on_unmount(self) -> None:
        if self.session.room:
            self.session.room.viewers.remove(self._room_changed)

    # The list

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

    def refill(self) -> None:
        self._narrow()
        self._show_rows(self._listing.first_choice(keeps_score=self._has_kept_score))

    def _narrow(self, opened: str | Special | None = None) -> None:
        self._listing.narrowing = Narrowing(self.search.value, opened=opened, **self._filters)
        self._listing.search()

    def _show_rows(self, current: PickerEntry | None) -> None:
        news = self._lobby_news
        self._list.show_rows(self._listing.rows(news), current)
        self._listed = (self.words, news)

    def _count_relatives(self) -> int:
        current = self._list.current
        is_closed = self._listing.narrowing.is_first_page
        return self._listing.relatives_of(current) if is_closed and isinstance(current, Pick) else 0

    def _open_family(self) -> None:
        current = self._opened_from = self._list.current
        assert isinstance(current, Pick)
        self._narrow(current.family)
        self._show_rows(current)

    def _open_all(self) -> None:
        self._opened_from = Special.ALL_GAMES
        self._narrow(Special.ALL_GAMES)
        self._show_rows(None)

    def _close_family(self) -> None:
        self._narrow()
        self._show_rows(self._opened_from)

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
            unlisted(Action.LEFT, lambda: self._step_filter(self._filter or "", -1), lambda: self._filter),
            unlisted(Action.RIGHT, lambda: self._step_filter(self._filter or "", 1), lambda: self._filter),
            unlisted(Action.LEFT, self._close_family, lambda: self._listing.narrowing.opened),
            unlisted(Action.RIGHT, self._open_family, self._count_relatives),
            unlisted(Action.RIGHT, self._open_all, lambda: self._list.current is Special.ALL_GAMES),
            unlisted(Action.RELATIVES, self._open_family, self._count_relatives),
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
        if self._listing.narrowing.opened:
            self._close_family()
        elif self._narrowed:
            self._filters, self.search.value = dict.fromkeys(_FILTERS), ""
            self.set_focus(self.search)
            self.refill()
        elif self._inviting:
            self.action_lobby()
        else:
            self.action_menu()

    def action_choose(self) -> None:
        current, session = self._list.current, self.session
        if current is Special.LOBBY:
            self.action_lobby()
        elif current is Special.KEEP_SCORE:
            self.post_message(KeepScore())
        elif current is Special.MORE_UNFINISHED:
            self._show_rows(self._listing.show_more_unfinished())
        elif current is Special.ALL_GAMES:
            self._open_all()
        elif isinstance(current, Destination):
            self.post_message(replace(current.route))  # a message can be posted only once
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
        if self._listing.narrowing.opened:
            back = "back"
        offers = [Offer(Action.CHOOSE, words(f"action.{choose}"))]
        if self._filter:
            offers.append(Offer(Action.RIGHT, words("action.change"), for_keys=True))
        else:
            offers.append(Offer(Action.RELATIVES, cap=words.key_for(Action.RIGHT)))
        return [
            *offers,
            Offer(Action.NEXT, words("action.filter"), for_keys=True),
            Offer(Action.RULES),
            Offer(Action.BACK, words(f"action.{back}")),
            Offer(Action.QUIT, cap=words.key_name("ctrl+c"), for_keys=True),
        ]

    def heading(self) -> tuple[str, str]:
        count = sum(not pick.is_new for pick in self._listing.found)
        games = self.words("picker.games", count=count) if count else ""
        games = self.words("picker.inviting") if self._inviting else games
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
    def _evening(self) -> "Report | None":
        """The report of the running evening, or else of the last one."""
        from tui.history.book import Book  # the picker starts sooner without it

        book = Book(self.session.host, self.session.user)
        with suppress(RefusalError):
            evening = book.to_keep()
            if shown := evening if evening.id else book.last_kept():
                return book.report(shown)
        return None

    def _previewed(self, entry: PickerEntry | None) -> "PreviewSubject | StoredGame | Report | None":
        if entry is Special.KEEP_SCORE:
            return self._evening if self._evening and self._evening.standings else PreviewSubject(FREE_SHEET)
        if entry is Special.ALL_GAMES:
            return PreviewSubject("pachisi")
        if isinstance(entry, Destination) and entry.game:
            return PreviewSubject(entry.game, puzzle=getattr(entry.route, "number", None))
        if isinstance(entry, Pick):
            options = remembered_options(self.session.settings, entry) if entry.title else None
            return PreviewSubject(entry.game, options=options)
        return entry if isinstance(entry, StoredGame) else None

    def prompt_lines(self, width: int) -> list[Content]:
        words, current = self.words, self._list.current
        if code := self.session.profile.rejoin_code:
            return lines_of(words("room.code", code=code), width, "$gold")
        if current is Special.KEEP_SCORE:
            is_running = self._evening and self._evening.evening.running
            return lines_of(words("picker.evening.running" if is_running else "picker.evening"), width)
        if isinstance(current, Special):
            return lines_of(words(_HELP[current]), width)
        if isinstance(current, Destination) and current.game:
            kind = "puzzles" if isinstance(current.route, ShowPuzzles) else "lesson"
            return lines_of(words(f"picker.{kind}.help", title=words.title(current.game)), width)
        if isinstance(current, StoredGame):
            title, names = pick_of(current).called(words), words.listed(shown_names(current.seats, words))
            return lines_of(words("picker.stored", title=title, names=names, count=current.moves), width)
        if not isinstance(current, Pick):
            return []
        if current.is_new:
            return lines_of(words("picker.new-sheet.help", title=current.title), width)
        lines = lines_of(words.for_game(current.game)("blurb"), width)
        facts = Content.styled(facts_of(current.game, words), "$gold")
        if len(lines) < self.prompt_rows:
            lines.append(Content())
        if lines[-1].cell_length + facts.cell_length + 2 <= width:
            lines[-1] = spread(lines[-1], facts, width)
        return lines
