"""Who sits where, with which dice, and by which rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from rules import catalogue
from rules.computer.ladder import EVEN
from rules.players import LONGEST_NAME
from tui.actions import ARROWS, DEFAULT_KEYS, Action, Offer
from tui.history.summary import facts_of
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.clock_row import clock_row
from tui.screens.commands import Command, unlisted
from tui.screens.option_rows import check_options, option_rows
from tui.screens.page import Page
from tui.screens.routes import SitDown
from tui.session import UserSession
from tui.setup.draft import INVITED, PERSON, Chair, Draft
from tui.styles import sheets
from tui.table.ladder import rung_text, with_ladder
from tui.widgets.bars import lines_of
from tui.widgets.chip import Chip
from tui.widgets.form import Choice, Form, Typing
from tui.widgets.preview import Preview, PreviewSubject
from tui.widgets.rules_text import RulesExcerpt

_NARROWEST, _WIDEST, _PREVIEW = 64, 78, 54  # columns of the form, and the least of the picture beside it


class SetupScreen(Page):
    """The form, as much of the rules as fits under it, and in a large window the game as it is set up."""

    CSS_PATH = sheets("form", "setup")
    BINDINGS = keys.SETUP

    def __init__(
        self,
        session: UserSession,
        game: str,
        players: int | None,
        *,
        inviting: bool = False,
        options: Mapping[str, str] | None = None,
        guest: str = "",
    ) -> None:
        super().__init__(session)
        self._entry = catalogue[game]
        me = session.profile.seat(session.words)
        self.draft = Draft(session.host, session.settings, session.words, me, self._entry, players, options)
        if inviting:
            self.draft.invite(players, guest)
        self._in_stray_word = False
        self.form = Form(self._choices)
        self._start = Chip(Action.CHOOSE)
        self._rules = RulesExcerpt(game, session.words)
        self._card = Vertical(self.form, Horizontal(self._start, id="start"), self._rules, id="card")
        self._preview = Preview(session, chooses=False)

    def compose_body(self) -> ComposeResult:
        self._start.add_class("current")
        yield Horizontal(self._card, self._preview, id="body")

    def on_mount(self) -> None:
        self.update()

    def before_input(self) -> None:
        """One choice changes which rows there are, and the next key must find them."""
        super().before_input()
        self._update_form()

    def _choices(self) -> list[Choice]:
        words, draft = self.words, self.draft
        several = len(self._entry.players) > 1
        choices = [Choice(words("setup.players"), str(draft.count), draft.step_count, shown=several)]
        choices += [self._chair_choice(number, chair) for number, chair in enumerate(draft.chairs)]
        if draft.kinds_of_dice:
            dice, help = words(f"setup.dice.{draft.dice}"), words(f"setup.help.{draft.dice}")
            choices.append(Choice(words("setup.dice"), dice, draft.step_dice, help=help, spaced=True))
        choices += option_rows(self._entry, draft.options, words)
        clock = clock_row(draft.clock, draft.set_clock, words, shown=draft.takes_clock)
        choices.append(clock._replace(spaced=True))
        return choices + self._room_choices() if self.session.room else choices

    def _room_choices(self) -> list[Choice]:
        words, draft = self.words, self.draft
        table = "setup.rated" if draft.rated else "setup.private" if draft.private else "setup.public"
        hints = words("option.on" if draft.hints else "option.off")
        return [
            Choice(
                words("setup.table"),
                words(table),
                draft.step_private,
                help=words(f"{table}.help"),
                spaced=True,
            ),
            self._days_choice(),
            Choice(words("setup.hints"), hints, draft.step_hints, shown=draft.has_guests),
        ]

    def _days_choice(self) -> Choice:
        words, draft = self.words, self.draft
        days = words("setup.days", count=draft.days) if draft.days else words("setup.live")
        help = words("setup.days.help" if draft.days else "setup.live.help")
        shown = draft.has_guests and draft.has_computer and not draft.has_clock
        return Choice(words("setup.time"), days, draft.step_days, help=help, shown=shown)

    def _chair_choice(self, number: int, chair: Chair) -> Choice:
        words = self.words
        label = words.for_game(self._entry.id).find(f"seat.{number}") or words(
            "setup.seat", number=number + 1
        )
        kind = words.find([f"setup.{PERSON if chair.kind == INVITED else chair.kind}"])
        is_narrow = self.app.size.width < _NARROWEST
        if is_narrow:
            kind = words.find([f"setup.{chair.kind}.short"]) or kind
        short = chair.kind == EVEN and is_narrow
        kind = (
            kind
            or f"{words('seat.computer-short' if short else 'seat.computer')}, {words(f'level.{chair.kind}')}"
        )
        name, aside = chair.name if chair.kind in (PERSON, INVITED) else "", ""
        help = words("setup.type-name" if chair.kind == PERSON else "setup.type-person")
        help = help if self.draft.has_computer else words("setup.type-name-only")
        if self.session.room:
            is_guest = self.draft.is_guest(name)
            aside = words(f"setup.aside.{chair.kind}") if is_guest else ""
            help = words(f"setup.help.{chair.kind}", name=name) if is_guest else words("setup.type-guest")
        typing = Typing(name, partial(self.draft.call, chair), LONGEST_NAME, aside=aside)
        step = partial(self.draft.step_chair, chair)
        return Choice(label, kind, step, typing, help, shown=number < self.draft.count)

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        """A name typed on the wrong row must not go on as commands, such as its `m`, `q` or space."""
        character = event.character if event.is_printable else None
        if (
            character
            and self.form.current is self.form.rows[0]
            and character in map(str, self._entry.players)
        ):
            self.draft.count = int(character)
        elif character and (self._in_stray_word or not self._is_command_key(character)):
            self._in_stray_word, self.complaint = True, self.words("setup.no-typing")
            event.stop()
        else:
            self._in_stray_word = False

    def _is_command_key(self, character: str) -> bool:
        own = self.words.user_keys
        return character == " " or any(
            character.lower() in own.get(action, DEFAULT_KEYS[action].split(","))
            for action in (*ARROWS, Action.CHOOSE, Action.BACK, Action.MENU, Action.QUIT)
        )

    def on_input_submitted(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        check_options(self._entry, self.draft.options, self.words)
        self.post_message(SitDown(self.draft.open_table()))

    def action_sketch(self) -> None:
        from tui.screens.picker.sketch import SketchScreen

        self.app.push_screen(SketchScreen(self.session, self.draft.opening(), self.draft.open_table))

    def commands(self) -> Iterable[Command]:
        return [
            unlisted(Action.CHOOSE, self.action_choose),
            unlisted(Action.DOWN, lambda: self.form.action_move(1)),
            unlisted(Action.RIGHT, lambda: self.form.current.action_step(1)),
            Command(Action.RULES, lambda: self.show_rules(self._entry.id)),
            Command(Action.SKETCH, self.action_sketch, lambda: self._entry.has_positions),
            *super().commands(),
        ]

    def action_back(self) -> None:
        self.dismiss()

    @property
    def game_in_view(self) -> str:
        return self._entry.id

    # What is shown

    def heading(self) -> tuple[str, str]:
        title, aside = self.words.title(self._entry.id), self.words("setup.title")
        both = self.words.shown(f"{aside} · {facts_of(self._entry.id, self.words)}")
        return title, both if width_of(title + both) + 4 <= self.app.size.width else aside

    def offers(self) -> Sequence[Offer]:
        words = self.words
        more = [Offer(Action.PALETTE, words("setup.more"))] if self.can(Action.SKETCH) else []
        return [
            Offer(Action.CHOOSE, words("action.start")),
            Offer(Action.DOWN, words("action.row"), for_keys=True),
            Offer(Action.RIGHT, words("action.change"), for_keys=True),
            Offer(Action.RULES),
            *more,
            Offer(Action.BACK),
        ]

    def _update_form(self) -> None:
        columns, rows = self.app.size
        self._preview.display = columns >= _NARROWEST + _PREVIEW + 2 and rows >= 24
        width = min(_WIDEST, columns - _PREVIEW - 2 if self._preview.display else columns)
        self._card.styles.width = width
        self._card.set_class(rows < 24, "low")
        height = max(1, rows - (6 if rows < 24 else 9))
        self.form.styles.max_height = height
        self.form.update(width - 4, height)

    def update_body(self) -> None:
        self._update_form()
        self._start.show(self.words("action.start"), layout=True)
        self._rules.reword(self.words)
        self._preview.follow(PreviewSubject(self._entry.id, self.draft.count, dict(self.draft.options)))

    def _ladder_help(self, width: int) -> str:
        """The help for a seat of the even opponent. Empty on any other row."""
        words, number = self.words, self.form.rows.index(self.form.current) - 1
        if not 0 <= number < self.draft.count or self.draft.chairs[number].kind != EVEN:
            return ""
        if not (climber := self.draft.climber()):
            return words("ladder.help")
        text = rung_text(words, *climber)
        if width >= _NARROWEST:
            text = f"{words('ladder.help')} {text}"
        return with_ladder(text, climber[1], width, words)

    def prompt_lines(self, width: int) -> list[Content]:
        help = (
            self._ladder_help(width)
            or self.form.current.choice.help
            or self.words.for_game(self._entry.id)("blurb")
        )
        return lines_of(help, width, "$muted")
