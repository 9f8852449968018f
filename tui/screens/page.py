"""A screen that fills the window: a title, a body, two lines of words, the keys, and a menu."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.learning.shelf import ways_to_learn
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.base import AppScreen
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.screens.routes import GoHome, ShowLesson, ShowLobby, ShowPuzzles
from tui.session import UserSession
from tui.widgets.bars import Prompt, TitleBar, lines_of


class Page(AppScreen):
    BLANK = True  # Textual renders it under every change, and it has only a ground
    BINDINGS: ClassVar[list[BindingType]] = [keys.BACK, keys.MENU, keys.PALETTE, keys.QUIT]

    def __init__(self, session: UserSession) -> None:
        super().__init__(session)
        self._title_bar = TitleBar()
        self._prompt = Prompt()
        self._news = ""  # of damage to the games file
        self._was_unsaved = self._caught_up = False

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield from self.compose_body()
        yield self._prompt
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> tuple[str, str]:
        """The title bar's left and right."""
        raise NotImplementedError

    def prompt_lines(self, width: int) -> list[Content]:
        raise NotImplementedError

    def update_body(self) -> None:
        raise NotImplementedError

    @property
    def prompt_rows(self) -> int:
        return 2

    @property
    def warning_rows(self) -> int:
        """How many of those rows give way to a warning or a piece of news."""
        return self.prompt_rows

    def on_mount(self) -> None:
        session = self.session
        if session.room and session.settings.get("table") != self.table_id:
            session.settings.set("table", self.table_id)  # to come back to, if the connection drops

    def before_input(self) -> None:
        super().before_input()
        self._news, self._caught_up = "", False

    def update(self) -> None:
        width = self.app.size.width - 2
        self.update_body()
        self._note_news()
        self._update_title(width)
        warning = lines_of(self._news or self.complaint, width, "bold $warning")
        covered = max(len(warning), self.warning_rows) if warning else 0
        lines = warning + [Content()] * (covered - len(warning)) + self.prompt_lines(width)[covered:]
        self._prompt.styles.height = rows = max(self.prompt_rows, len(warning))
        self._prompt.show(Content("\n").join(lines[:rows]))
        super().update()

    def _update_title(self, width: int) -> None:
        if news := self.news_line():
            self._title_bar.show_news(news, self.words("key.ctrl-n"), width)
            return
        title, aside = self.heading()
        if self._caught_up:
            aside = self.words("trouble.over")
        if trouble := self.session.host.database.trouble:
            aside = self.words("trouble.not-saved", cause=self.words(f"trouble.{trouble.code}.short"))
            if width_of(title + aside) + 2 > width:
                aside = self.words("trouble.not-saved.short")
        self._title_bar.show_title(title, aside, width, is_warning=trouble is not None)

    def _note_news(self) -> None:
        """Trouble with the games file is explained once on each screen, and so is its end."""
        database, note = self.session.host.database, self.words.for_game(None).note
        if database.trouble and not self._was_unsaved and not self.session.room:
            self._news = f"{note('trouble', database.trouble)} {self.words('trouble.kept')}"
        elif self._was_unsaved and not database.trouble:
            self._news, self._caught_up = "", True
        self._was_unsaved = database.trouble is not None
        if database.news and not self.session.room:
            self._news, database.news = note("trouble", database.news), None

    def next_game_offer(self) -> Offer | None:
        inbox, words = self.session.inbox, self.words
        count = inbox.agenda.calls(but=self.table_id) if inbox else 0
        return (
            Offer(Action.NEXT_GAME, words("home.calls", count=count), words("key.ctrl-n")) if count else None
        )

    # Actions

    @property
    def game_in_view(self) -> str | None:
        """The one whose lesson and puzzles the menu lists."""
        return None

    def menu_actions(self) -> Collection[Action]:
        return (Action.LEAVE, Action.SETTINGS, Action.QUIT)

    def menu_label(self, action: Action) -> str:
        return self.words.find([f"menu.{action.value}"]) or self.words(f"action.{action.value}")

    def _menu_items(self) -> Sequence[Item]:
        wanted, caps = set(self.menu_actions()), self.caps
        if self.session.inbox and self.session.inbox.agenda.calls(but=self.table_id):
            wanted, caps = wanted | {Action.NEXT_GAME}, caps | {Action.NEXT_GAME: self.words("key.ctrl-n")}
        if self.game_in_view:
            wanted.update(ways_to_learn(self.game_in_view))
        if self.session.profile.device_code and self.table_id is None:
            wanted.add(Action.ADD_DEVICE)
        if self.session.profile.link:
            wanted.add(Action.LINK)
        return [
            Item(
                self.menu_label(action),
                partial(self.perform, action),
                caps.get(action, ""),
            )
            for action in Action
            if action in wanted
        ]

    def action_menu(self) -> None:
        search = Item(self.words("action.palette"), self.action_palette, self.words("key.ctrl-p"))
        *others, last = self._menu_items()
        self.app.push_screen(Menu(self.session, self.words("action.menu"), [*others, search, last]))

    def action_palette(self) -> None:
        from tui.screens.dialogs.palette import PaletteDialog

        self.app.push_screen(PaletteDialog(self.session, self._menu_items()))

    def action_settings(self) -> None:
        from tui.screens.dialogs.settings import SettingsDialog

        self.app.push_screen(SettingsDialog(self.session))

    def action_add_device(self) -> None:
        from tui.screens.dialogs.device import device_reader

        self.app.push_screen(device_reader(self.session))

    def action_link(self) -> None:
        from tui.screens.dialogs.link import LinkDialog

        self.app.push_screen(LinkDialog(self.session, self.table_id))

    def action_open_game(self) -> None:
        from tui.screens.dialogs.opening import OpenDialog

        self.app.push_screen(OpenDialog(self.session))

    def show_rules(self, game: str) -> None:
        from tui.screens.dialogs.reader import rules_reader

        self.app.push_screen(rules_reader(self.session, game))

    def action_lesson(self) -> None:
        if (game := self.game_in_view) and Action.LESSON in ways_to_learn(game):
            self.post_message(ShowLesson(game))
        else:
            raise RefusalError("no-lesson")

    def action_puzzles(self) -> None:
        if self.game_in_view:
            self.post_message(ShowPuzzles(self.game_in_view))

    def action_leave(self) -> None:
        self.post_message(GoHome())

    def action_lobby(self) -> None:
        self.post_message(ShowLobby())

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
            Question(self.session, self.words("action.quit"), question, leave, last_word=True)
        )
