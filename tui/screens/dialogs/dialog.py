"""What all dialogs share: a frame, a title, and a line for what went wrong."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.screens import keys
from tui.screens.base import AppScreen
from tui.screens.commands import Command
from tui.session import UserSession
from tui.styles import sheets
from tui.widgets.bars import news_bar
from tui.widgets.key_bar import Key
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label


class Dialog(AppScreen, ModalScreen[None]):
    """Esc and a click outside close it."""

    CSS_PATH = sheets("dialogs")
    BINDINGS = keys.DIALOG

    def __init__(self, session: UserSession, title: str) -> None:
        super().__init__(session)
        self.box = Vertical(id="box")
        self.box.border_title = Content(title)
        self._warning = Label(id="warning")
        self._shows_news = False

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.compose_body()
        yield self._warning
        yield self.key_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def commands(self) -> Iterable[Command]:
        yield Command(Action.CHOOSE, self.action_choose)
        yield Command(Action.OVERFLOW, partial(self.show_overflow, self))
        for action in (Action.BACK, Action.MENU):
            yield Command(action, self.action_back)
        yield Command(Action.PALETTE, self.action_palette)
        yield from super().commands()

    def own_offers(self) -> Sequence[Offer]:
        return [Offer(Action.CHOOSE)]

    def offers(self) -> Sequence[Offer]:
        return [*self.own_offers(), Offer(Action.BACK, self.words("action.close"))]

    def overflow_key(self, keys: Sequence[Key], *, is_full: bool) -> Key | None:
        return self.keyless(Action.OVERFLOW, self.words("action.overflow")) if is_full else None

    def show_overflow(self, screen: AppScreen) -> None:
        self._under.show_overflow(screen)

    def update(self) -> None:
        self.name_buttons()
        news = self.news_line()
        self._warning.display = bool(self.complaint or news)
        self._shows_news = bool(news) and not self.complaint
        if self._shows_news:
            self._warning.show(
                news_bar(news, self.cap_of(Action.NEXT_GAME), self.app.size.width - 2), layout=True
            )
        else:
            self._warning.show(Content.styled(self.complaint, "bold $warning"), layout=True)
        super().update()

    @property
    def _under(self) -> AppScreen:
        stack = self.app.screen_stack
        under = stack[stack.index(self) - 1]
        assert isinstance(under, AppScreen)
        return under

    @property
    def table_id(self) -> int | None:
        return self._under.table_id

    def before_input(self) -> None:
        super().before_input()
        self._under.before_input()

    def explain(self, refusal: RefusalError) -> str:
        return self._under.explain(refusal)

    def quit_unless_unsaved(self) -> None:
        self._under.quit_unless_unsaved()

    def action_back(self) -> None:
        self.dismiss()

    def action_palette(self) -> None:
        """The palette is that of the screen below, so this closes first."""
        under = self._under
        self.action_back()
        if under.is_active:
            under.perform(Action.PALETTE)

    def action_choose(self) -> None:
        self.dismiss()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget is self._warning and self._shows_news and event.button == 1:
            self.post_message(Pressed(Action.NEXT_GAME))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_active:
            self.dismiss()
