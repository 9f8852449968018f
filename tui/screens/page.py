"""A screen that fills the window: a title, a body, two lines of words, the keys, and a menu."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.content import Content

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.learning.shelf import ways_to_learn
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.base import AppScreen
from tui.screens.commands import Command, Listed, unlisted
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.routes import (
    GoHome,
    KeepScore,
    ShowHistory,
    ShowLesson,
    ShowLobby,
    ShowPuzzles,
    ShowRatings,
    ShowTournaments,
)
from tui.session import UserSession
from tui.widgets.bars import Prompt, TitleBar, lines_of
from tui.widgets.key_bar import Key

Job = Callable[[], Awaitable[object]]


def _item_for(key: Key, screen: AppScreen) -> Item:
    return Item(key.label, partial(screen.perform, key.press), key.cap)


class Page(AppScreen):
    BLANK = True  # Textual renders it under every change, and it is only a background
    BINDINGS = keys.PAGE
    # The palette leads to every other screen. The menu lists only these.
    PLACES_IN_MENU: ClassVar[Collection[Action]] = (Action.LEAVE, Action.SETTINGS)

    def __init__(self, session: UserSession) -> None:
        super().__init__(session)
        self._title_bar = TitleBar()
        self._prompt = Prompt()
        self._file_warning = ""  # about trouble with the games file
        self._was_unsaved = self._is_saved_again = False

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield from self.compose_body()
        yield self._prompt
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> tuple[str, str]:
        """The texts at the left and the right of the title bar."""
        raise NotImplementedError

    def prompt_lines(self, width: int) -> list[Content]:
        raise NotImplementedError

    def update_body(self) -> None:
        raise NotImplementedError

    @property
    def prompt_rows(self) -> int:
        """A phone has rows to spare, and needs two for a sentence."""
        columns, rows = self.app.size
        return 4 if columns < 60 and rows >= 28 else 2

    @property
    def warning_rows(self) -> int:
        """How many of the prompt's rows a warning covers."""
        return self.prompt_rows

    def on_mount(self) -> None:
        session = self.session
        if session.room and session.settings.get("table") != self.table_id:
            session.settings.set("table", self.table_id)  # to come back to, if the connection drops

    def before_input(self) -> None:
        super().before_input()
        self._file_warning, self._is_saved_again = "", False

    def update(self) -> None:
        width = self.app.size.width - 2
        self.update_body()
        self.name_buttons()
        self._check_games_file()
        self._update_title(width)
        warning = lines_of(self._file_warning or self.complaint, width, "bold $warning")
        covered = max(len(warning), self.warning_rows) if warning else 0
        lines = warning + [Content()] * (covered - len(warning)) + self.prompt_lines(width)[covered:]
        self._prompt.styles.height = rows = max(self.prompt_rows, len(warning))
        self._prompt.show(Content("\n").join(lines[:rows]))
        super().update()

    def _update_title(self, width: int) -> None:
        if news := self.news_line():
            self._title_bar.show_news(news, self.cap_of(Action.NEXT_GAME), width)
            return
        title, aside = self.heading()
        if self._is_saved_again:
            aside = self.words("trouble.over")
        if trouble := self.session.host.database.trouble:
            aside = self.words("trouble.not-saved", cause=self.words(f"trouble.{trouble.code}.short"))
            if width_of(title + aside) + 2 > width:
                aside = self.words("trouble.not-saved.short")
        self._title_bar.show_title(title, aside, width, is_warning=trouble is not None)

    def _check_games_file(self) -> None:
        """Trouble with the games file is explained once on each screen, and so is its end."""
        database, note = self.session.host.database, self.words.for_game(None).note
        if database.trouble and not self._was_unsaved and not self.session.room:
            self._file_warning = f"{note('trouble', database.trouble)} {self.words('trouble.kept')}"
        elif self._was_unsaved and not database.trouble:
            self._file_warning, self._is_saved_again = "", True
        self._was_unsaved = database.trouble is not None
        if database.news and not self.session.room:
            self._file_warning, database.news = note("trouble", database.news), None

    def next_game_offer(self) -> Offer | None:
        inbox, words = self.session.inbox, self.words
        count = inbox.agenda.calls(but=self.table_id) if inbox else 0
        return Offer(Action.NEXT_GAME, words("home.calls", count=count)) if count else None

    def in_turns(self, *jobs: Job | None) -> None:
        """Input waits for them, and other guests do not."""

        async def work() -> None:
            try:
                for job in filter(None, jobs):
                    with self.guard():
                        await job()
            finally:
                self.session.shell.release_input()

        self.session.shell.hold_input()
        self.run_worker(work())

    # Commands

    @property
    def game_in_view(self) -> str | None:
        """The game whose lesson and puzzles the menu lists."""
        return None

    def commands(self) -> Iterable[Command]:
        profile = self.session.profile
        return [
            unlisted(Action.BACK, self.action_back),
            unlisted(Action.MENU, self.action_menu),
            unlisted(Action.PALETTE, self.action_palette),
            Command(
                Action.LESSON,
                self._open_lesson,
                partial(self._teaches, Action.LESSON),
                why_not=self._why_no_lesson,
            ),
            Command(Action.PUZZLES, self._open_puzzles, partial(self._teaches, Action.PUZZLES)),
            Command(
                Action.ADD_DEVICE,
                self.action_add_device,
                lambda: profile.device_code and self.table_id is None,
            ),
            Command(
                Action.ACCOUNT, self._show_account, lambda: profile.device_code and self.table_id is None
            ),
            Command(Action.LINK, self.action_link, lambda: profile.link),
            Command(Action.QUIT, self.action_quit),
            *self._places(),
            *super().commands(),
        ]

    def _places(self) -> Iterator[Command]:
        places = [
            Command(Action.LEAVE, self.action_leave),
            Command(Action.LOBBY, self.action_lobby, lambda: self.session.room),
            Command(Action.KEEP_SCORE, lambda: self.post_message(KeepScore())),
            Command(Action.HISTORY, lambda: self.post_message(ShowHistory())),
            Command(Action.PAST_EVENINGS, lambda: self.post_message(ShowHistory("evenings"))),
            Command(Action.SEASON, lambda: self.post_message(ShowHistory("season"))),
            Command(Action.KITTY, lambda: self.post_message(ShowHistory("kitty"))),
            Command(Action.RATINGS, lambda: self.post_message(ShowRatings(self.game_in_view))),
            Command(Action.TOURNAMENTS, lambda: self.post_message(ShowTournaments())),
            Command(Action.OPEN_GAME, self.action_open_game),
            Command(Action.SETTINGS, self.action_settings),
        ]
        for place in places:
            yield place if place.action in self.PLACES_IN_MENU else place._replace(listed=Listed.PALETTE)

    def label_of(self, command: Command) -> str:
        if command.label:
            return command.label()
        name = command.action.value
        return self.words.find([f"menu.{name}"]) or self.words(f"action.{name}")

    def _item(self, command: Command) -> Item:
        """It goes through `perform`, since the command may no longer be available when it is chosen."""
        return Item(
            self.label_of(command), partial(self.perform, command.action), self.cap_of(command.action)
        )

    def _items(self, place: Listed) -> list[Item]:
        return list(map(self._item, self.command_table.listed_in(place)))

    def action_back(self) -> None:
        raise NotImplementedError

    def action_menu(self) -> None:
        search = Item(self.words("action.palette"), self.action_palette, self.cap_of(Action.PALETTE))
        *others, last = self._items(Listed.MENU)
        items = [*self._overflow_items(), *others, search]
        self.app.push_screen(Menu(self.session, self.words("action.menu"), items, last=last))

    def _overflow_items(self) -> list[Item]:
        """What the footer has no room for, and the menu would not list anyway."""
        commands = self.command_table.listed_in(Listed.MENU)
        actions, labels = {command.action for command in commands}, set(map(self.label_of, commands))
        dropped = [key for key in self.dropped_keys() if key.press not in actions and key.label not in labels]
        return [_item_for(key, self) for key in dropped]

    def show_overflow(self, screen: AppScreen) -> None:
        items = [_item_for(key, screen) for key in screen.dropped_keys()]
        self.app.push_screen(Menu(self.session, self.words("action.overflow"), items))

    def overflow_key(self, keys: Sequence[Key], *, is_full: bool) -> Key | None:
        """A finger has no other way to the menu."""
        label = self.words("action.menu")
        if (is_full or self.session.profile.by_touch) and not any(key.label == label for key in keys):
            return self.keyless(Action.MENU, label)
        return None

    def action_palette(self) -> None:
        from tui.screens.dialogs.palette import PaletteDialog

        self.app.push_screen(
            PaletteDialog(self.session, self._items(Listed.MENU) + self._items(Listed.PALETTE), self.table_id)
        )

    def action_settings(self) -> None:
        from tui.screens.dialogs.settings import SettingsDialog

        self.app.push_screen(SettingsDialog(self.session))

    def action_add_device(self) -> None:
        from tui.screens.dialogs.device import device_reader

        self.app.push_screen(device_reader(self.session))

    def _show_account(self) -> None:
        from tui.screens.dialogs.account import account_menu

        self.app.push_screen(account_menu(self.app, self.session))

    def action_link(self) -> None:
        from tui.screens.dialogs.link import LinkDialog

        self.app.push_screen(LinkDialog(self.session, self.table_id))

    def action_open_game(self) -> None:
        from tui.screens.dialogs.opening import OpenDialog

        self.app.push_screen(OpenDialog(self.session))

    def show_rules(self, game: str) -> None:
        from tui.screens.dialogs.reader import rules_reader

        self.app.push_screen(rules_reader(self.session, game))

    def _teaches(self, way: Action) -> bool:
        return self.game_in_view is not None and way in ways_to_learn(self.game_in_view)

    def _why_no_lesson(self) -> None:
        if self.game_in_view:
            raise RefusalError("no-lesson")

    def _open_lesson(self) -> None:
        assert self.game_in_view
        self.post_message(ShowLesson(self.game_in_view))

    def _open_puzzles(self) -> None:
        assert self.game_in_view
        self.post_message(ShowPuzzles(self.game_in_view))

    def action_leave(self) -> None:
        self.post_message(GoHome())

    def action_lobby(self) -> None:
        self.post_message(ShowLobby())

    def go_to_start(self) -> None:
        """A guest's is the lobby."""
        self.post_message(ShowLobby() if self.session.room else GoHome())

    def action_quit(self) -> None:
        self.quit_unless_unsaved()

    def quit_unless_unsaved(self) -> None:
        """Asks first if that would lose moves. A room keeps its guests' moves when they leave."""
        host, leave = self.session.host, self.session.shell.leave
        host.catch_up()
        if self.session.room or not (unsaved := host.unsaved_games()):
            leave()
            return
        question = self.words("quit.unsaved", count=len(unsaved))
        self.app.push_screen(
            Question(self.session, self.words("action.quit"), question, leave, confirms_quit=True)
        )
