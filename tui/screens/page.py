"""What every screen has: a header, a body, two lines of words, a footer, and dialogs on top."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from rules.notes import RefusalError
from tui.actions import ACTIONS, Offer, Press, press_of
from tui.dialogs.dialog import Dialog
from tui.dialogs.menu import Item, Menu, Question
from tui.dialogs.settings import SettingsDialog
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of, wrap
from tui.screens.session import UserSession
from tui.table.faults import contained
from tui.text.words import Words


class Page(ABC):
    """Keys and clicks are taken one by one, each to its end, so none that is typed ahead can go astray.

    A refusal raised by any of them becomes `complaint`, which stays until the next key.
    """

    def __init__(self, session: UserSession) -> None:
        self.session = session
        self.dialogs: list[Dialog] = []
        self.complaint = ""
        self._news = ""  # of damage to the games file
        self._last_question: Question | None = None

    @property
    def words(self) -> Words:
        return self.session.words

    @property
    def table_id(self) -> int | None:
        """The stored game that it shows."""
        return None

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """The header's left and right."""

    @abstractmethod
    def paint_body(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def paint_prompt(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def offers(self) -> Sequence[Offer]:
        """The footer. Where it is too long, labels shrink, and then those before the last two go."""

    @abstractmethod
    def act(self, press: Press) -> None: ...

    def menu_actions(self) -> Sequence[str]:
        return ("leave", "settings", "quit")

    def type_key(self, key: str, character: str | None) -> bool:
        """Takes a key as text, before it becomes an action."""
        return False

    def enter(self) -> None:  # noqa: B027
        pass

    def leave(self) -> None:  # noqa: B027
        pass

    def sync(self) -> None:  # noqa: B027
        """Catches up with what has changed elsewhere. Called around each key, and before painting."""

    def trouble(self) -> str:
        """A warning that takes the header's right while it lasts."""
        trouble = self.session.host.database.trouble
        if trouble is None:
            return ""
        return self.words("trouble.not-saved", cause=self.words(f"trouble.{trouble.code}.short"))

    def explain(self, refusal: RefusalError) -> str:
        return self.words.refusal(refusal)

    # Input

    def take_key(self, key: str, character: str | None) -> None:
        def take() -> None:
            if not (self.dialogs[-1] if self.dialogs else self).type_key(key, character) and (
                press := press_of(key)
            ):
                self.press(press)

        self._take(take)

    def take_press(self, press: Press) -> None:
        self._take(partial(self.press, press))

    def _take(self, take: Callable[[], None]) -> None:
        self.sync()
        self.complaint = self._news = ""
        self.attempt(take)
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.done]
        self.session.page.sync()

    def attempt(self, run: Callable[[], object]) -> bool:
        try:
            with contained(type(self).__name__):
                run()
        except RefusalError as refusal:
            self.complaint = self.explain(refusal)
            return False
        return True

    def press(self, press: Press) -> None:
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.done]
        if self.dialogs and press.action in ("back", "menu"):
            self.dialogs.pop()
        elif self.dialogs:
            self.dialogs[-1].act(press)
        elif press.action == "menu":
            self.open_menu()
        elif press.action == "settings":
            self.open(SettingsDialog(self.session))
        elif press.action == "leave":
            self.session.go_home()
        elif press.action == "lobby":
            self.session.go_to_lobby()
        elif press.action == "quit":
            self.quit()
        else:
            self.act(press)

    def quit(self) -> None:
        """Asks first if that would lose moves. A room keeps its guests' moves when they leave."""
        host, leave = self.session.host, self.session.shell.leave
        host.catch_up()
        if self.session.room or not (unsaved := host.unsaved_games()):
            leave()
            return
        question = self.words("quit.unsaved", count=len(unsaved))
        self._last_question = Question(self.words, self.words("action.quit"), question, leave)
        self._last_question.cursor.at = 1
        self.open(self._last_question)

    def interrupt(self) -> None:
        """Ctrl+C. The second time it does not ask again."""
        if self._last_question in self.dialogs:
            self.session.shell.leave()
        else:
            Page.quit(self)

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def open_menu(self) -> None:
        wanted = self.menu_actions()
        items = [
            Item(
                self.words.find([f"menu.{name}"]) or self.words(f"action.{name}"),
                partial(self.press, Press(name)),
                action.cap,
            )
            for name, action in ACTIONS.items()
            if action.in_menu and name in wanted
        ]
        self.open(Menu(self.words("action.menu"), items))

    # Painting

    def paint(self, canvas: Canvas) -> None:
        width, height = canvas.width, canvas.height
        self._paint_header(canvas.part(Rect(0, 0, width)))
        body, prompt = Rect(0, 1, width, height - 4), canvas.part(Rect(0, height - 3, width, 2))
        self.paint_body(canvas.part(body))
        self.paint_prompt(prompt)
        database = self.session.host.database
        if database.news and not self.session.room:
            self._news, database.news = self.words.for_game(None).note("trouble", database.news), None
        if warning := self._news or self.complaint:
            lines = wrap(warning, width - 2)
            if self._news and len(lines) > 2:
                prompt = canvas.part(Rect(0, height - 1 - len(lines), width, len(lines)))
            prompt.fill(Rect(0, 0, width, len(lines)), colours.BACKDROP)
            for y, line in enumerate(lines):
                prompt.text(1, y, line, colours.WARNING, bold=True)
        offers = self.offers()
        if self.dialogs:
            canvas.link(canvas.area, "back")
            self.dialogs[-1].paint_framed(
                canvas.part(body if height >= 12 else Rect(0, 0, width, height - 1))
            )
            offers = [*self.dialogs[-1].offers(), Offer("back", self.words("action.close"))]
        self._paint_footer(canvas.part(Rect(0, height - 1, width)), offers)

    def _paint_header(self, canvas: Canvas) -> None:
        title, aside = self.heading()
        trouble = self.trouble()
        canvas.fill(canvas.area, colours.PANEL)
        if trouble and width_of(title + trouble) + 4 > canvas.width:
            trouble = self.words("trouble.not-saved.short")
            title = fit(title, canvas.width - width_of(trouble) - 4)
        end = canvas.text(1, 0, fit(title, canvas.width - 2), colours.GOLD, bold=True)
        text = fit(trouble or aside, canvas.width - end - 3)
        canvas.right(
            canvas.width - 1, 0, text, colours.WARNING if trouble else colours.MUTED, bold=bool(trouble)
        )

    def _paint_footer(self, canvas: Canvas, offers: Sequence[Offer]) -> None:
        canvas.fill(canvas.area, colours.PANEL)
        entries = [
            (action, cap or ACTIONS[action].cap, label or self.words(f"action.{action}"))
            for action, label, cap in offers
        ]

        def needed(gap: int) -> int:
            return sum(width_of(cap) + 1 + width_of(label) + gap for _, cap, label in entries) - gap + 2

        for at, (action, cap, label) in reversed(list(enumerate(entries))):
            if needed(2) > canvas.width and label == self.words.find([f"action.{action}"]):
                entries[at] = action, cap, self.words.find([f"action.{action}.short"]) or label
        while len(entries) > 1 and needed(2) > canvas.width:
            del entries[max(0, len(entries) - 3)]
        x, gap = 1, 3 if needed(3) <= canvas.width else 2
        for action, cap, label in entries:
            end = canvas.text(canvas.text(x, 0, cap, colours.GOLD, bold=True) + 1, 0, label)
            if action != "digit" or cap.isdecimal():
                canvas.link(Rect(x, 0, end - x), action, cap if action == "digit" else None)
            x = end + gap


def paint_lines(canvas: Canvas, text: str, ink: colours.Colour = colours.TEXT) -> None:
    """Running text in the two lines above the footer."""
    for y, line in enumerate(wrap(text, canvas.width - 2)):
        canvas.text(1, y, line, ink)
