"""Who sits where, with which dice, and by which rules."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rules import catalogue
from rules.computer import LEVELS
from rules.notes import RefusalError
from rules.players import LONGEST_NAME
from tui.actions import Offer, Press
from tui.boards.cycle import stepped
from tui.dialogs.form import Field, Form
from tui.dialogs.help import rules_reader
from tui.dialogs.line import LineEdit
from tui.dialogs.reader import opening, paint_page
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, width_of
from tui.paint.shapes import draw_button, draw_heading
from tui.screens.page import Page, paint_lines
from tui.screens.play import Play
from tui.screens.preview import Preview, facts_of
from tui.screens.session import UserSession
from tui.store.seats import FREE_SEAT, Dice, Seat, Terms, computer, read_seat
from tui.table.lineup import remember, usual_seats
from tui.text.pages import rules_page

_PERSON, _GUEST = "person", "guest"
_NARROWEST, _WIDEST, _PREVIEW = 64, 78, 54  # columns of the form, and the least of the picture beside it


class _Chair:
    """A seat being set up. It keeps its name while the computer is tried there."""

    def __init__(self, seat: Seat, spare_name: str) -> None:
        self.kind = seat.level or _PERSON
        self.name = LineEdit(seat.name if seat.is_person else spare_name, LONGEST_NAME)

    def seat(self, user: str) -> Seat:
        if self.kind == _PERSON:
            return read_seat(self.name.text.strip(), user)
        return FREE_SEAT if self.kind == _GUEST else computer(self.kind)


class Setup(Page):
    def __init__(
        self, session: UserSession, game: str, back: Page, count: int | None = None, *, inviting: bool = False
    ) -> None:
        super().__init__(session)
        self._entry = entry = catalogue[game]
        self._back = back
        self._count = count or len(usual_seats(session.settings, session.profile, session.words, entry))
        seats = usual_seats(session.settings, session.profile, session.words, entry, max(entry.players))
        self._chairs = [
            _Chair(seat, session.words("seat.player", number=n)) for n, seat in enumerate(seats, 1)
        ]
        self._kinds = (
            _PERSON,
            *(level for level in LEVELS if level != "random"),
            *[_GUEST] * bool(session.room),
        )
        if inviting:
            self._count = count or min(allowed for allowed in entry.players if allowed > 1)
            self._chairs[0] = _Chair(Seat(session.profile.name, user=session.user), "")
            for chair in self._chairs[1:]:
                chair.kind = _GUEST
        self._hints = False  # for a table with guests
        self._dice: Dice = "program"
        self._has_dice = entry.build(entry.players[0], {}).has_dice
        self._options = {name: LineEdit(option.default, 8) for name, option in entry.options.items()}
        self._form = Form(self._fields)
        self._previewed: object = None
        self._preview: Preview | None = None

    def _fields(self) -> list[Field]:
        words, entry, game_words = self.words, self._entry, self.words.for_game(self._entry.id)
        fields = [Field(words("setup.players"), str(self._count), self._step_count)] * (
            len(entry.players) > 1
        )
        for number, chair in enumerate(self._chairs[: self._count]):
            label = game_words.find(f"seat.{number}") or words("setup.seat", number=number + 1)
            person = chair.kind == _PERSON
            value = (
                words.find([f"setup.{chair.kind}"])
                or f"{words('seat.computer')}, {words(f'level.{chair.kind}')}"
            )
            fields.append(
                Field(label, value, partial(self._step_chair, chair), chair.name if person else None)
            )
        if self._has_dice:
            fields.append(
                Field(words("setup.dice"), words(f"setup.dice.{self._dice}"), self._step_dice, spaced=True)
            )
        for number, (name, line) in enumerate(self._options.items()):
            typed = entry.options[name].span is not None and line.text.isdecimal() | (not line.text)
            value = "" if typed else game_words.option_value(name, line.text)
            step = partial(self._step_option, name)
            fields.append(
                Field(game_words(f"option.{name}"), value, step, line if typed else None, spaced=not number)
            )
        if self._has_guests:
            hints = words("option.on" if self._hints else "option.off")
            fields.append(Field(words("setup.hints"), hints, self._step_hints))
        return fields

    @property
    def _has_guests(self) -> bool:
        return any(chair.kind == _GUEST for chair in self._chairs[: self._count])

    def _step_hints(self, by: int) -> None:
        self._hints = not self._hints

    def _step_count(self, by: int) -> None:
        self._count = int(stepped(list(map(str, self._entry.players)), str(self._count), by))

    def _step_chair(self, chair: _Chair, by: int) -> None:
        chair.kind = stepped(self._kinds, chair.kind, by)

    def _step_dice(self, by: int) -> None:
        choices: tuple[Dice, ...] = (
            ("program", "sheet", "real") if self._entry.family == "dice" else ("program", "real")
        )
        self._dice = stepped(choices, self._dice, by)

    def _step_option(self, name: str, by: int) -> None:
        self._options[name] = LineEdit(
            stepped(self._entry.options[name].choices, self._options[name].text, by), 8
        )

    def type_key(self, key: str, character: str | None) -> bool:
        field = self._fields()[self._form.cursor.at]
        if any(field.line is line for line in self._options.values()) and character and character.isalpha():
            return False  # a number is wanted here
        return key != "question_mark" and self._form.type_key(key, character)

    def act(self, press: Press) -> None:
        if press.action == "choose":
            self._start()
        elif press.action == "back":
            self.session.show(self._back)
        elif press.action == "rules":
            self.open(rules_reader(self._entry.id, self.words))
        else:
            self._form.act(press)

    def _start(self) -> None:
        session = self.session
        seats = [chair.seat(session.user) for chair in self._chairs[: self._count]]
        options = {name: line.text for name, line in self._options.items()}
        table = session.host.new_table(
            self._entry.id,
            seats,
            Terms(self._dice, session.user, hints=self._hints or not self._has_guests),
            options,
        )
        remember(session.settings, seats)
        session.show(Play(session, table))

    def heading(self) -> tuple[str, str]:
        aside = (self.words("setup.title"), facts_of(self._entry.id, self.words))
        title, both = self.words.title(self._entry.id), self.words.shown(" · ").join(aside)
        return title, both if len(title + both) <= 75 else aside[0]

    def offers(self) -> Sequence[Offer]:
        words = self.words
        return [
            Offer("choose", words("action.start")),
            Offer("down", words("action.row")),
            Offer("right", words("action.change")),
            Offer("rules"),
            Offer("back"),
        ]

    def paint_body(self, canvas: Canvas) -> None:
        """The form, as much of the rules as fits under it, and in a large window the game as it is set up."""
        card = canvas.area.centred(min(_WIDEST, canvas.width), canvas.height - 2 * (canvas.height > 22))
        if canvas.width >= _NARROWEST + _PREVIEW + 2 and canvas.height >= 20:
            card = card._replace(x=1, width=min(_WIDEST, canvas.width - _PREVIEW - 2))
            self._paint_preview(
                canvas.part(Rect(card.right + 1, 0, canvas.width - card.right - 1, canvas.height))
            )
        if card.y == 0 and card.height >= 20:
            card = card._replace(y=1, height=card.height - 1)
        canvas.fill(card, colours.PANEL)
        inside = canvas.part(card.inset(2, int(card.height > 4)))
        rows = min(len(self._form.rows(inside.height - 2)), max(1, inside.height - 2))
        self._form.paint(inside.part(Rect(0, 0, inside.width, rows)))
        label = f" {self.words('action.start')} "
        button = draw_button(inside, (inside.width - width_of(label)) // 2 - 1, rows + 1, label, current=True)
        inside.link(button, "choose")
        self._paint_rules(inside.part(Rect(0, rows + 3, inside.width, inside.height - rows - 3)))

    def _paint_preview(self, canvas: Canvas) -> None:
        options = {name: line.text for name, line in self._options.items()}
        if self._previewed != (self._count, options, self.words):
            self._previewed = (self._count, options, self.words)
            with suppress(RefusalError):  # while a number is half typed, the last picture stays
                self._preview = Preview.of_game(self.session, self._entry.id, self._count, options)
        if self._preview:
            self._preview.paint(canvas)

    def _paint_rules(self, canvas: Canvas) -> None:
        lines = opening(rules_page(self._entry.id, self.words, canvas.width)[2:], canvas.height - 1)
        if lines:
            draw_heading(canvas, 0, 0, canvas.width, self.words("setup.rules"))
            paint_page(canvas.part(Rect(0, 1, canvas.width, len(lines))), lines)
            canvas.link(canvas.area, "rules")

    def paint_prompt(self, canvas: Canvas) -> None:
        field, words = self._fields()[self._form.cursor.at], self.words
        if any(field.line is chair.name for chair in self._chairs):
            text = words("setup.type-name")
        elif field.step == self._step_dice:
            text = words(f"setup.help.{self._dice}")
        else:
            text = words.for_game(self._entry.id)("blurb")
        paint_lines(canvas, text, colours.MUTED)
