"""The table screen: its title, its keys, what just happened, and what to do now."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from rules.notes import RefusalError
from tui.actions import Action, Offer
from tui.boards.game_view import AnyGameView
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.play.lesson_offer import LessonOffer
from tui.screens.play.table_input import TableInput
from tui.screens.table_words import fitted_lines, score_text, table_lines
from tui.store.standings import Outcome
from tui.styles import sheets

_NARROW, _WIDE = 70, 110  # columns


class PlayScreen(TableInput):
    """The top of its layers, each of which has a module: see docs/architecture.md."""

    CSS_PATH = sheets("play")
    BINDINGS: ClassVar[list[BindingType]] = list(keys.AT_THE_TABLE)

    @property
    def game_in_view(self) -> str:
        return self.table.match.game

    @property
    def is_awaited(self) -> bool:
        return self.is_asked or (self.player.is_on_turn and bool(self.table.others(self.session.user)))

    @cached_property
    def _lesson_offer(self) -> LessonOffer:
        return LessonOffer(self.session, self.player)

    def explain(self, refusal: RefusalError) -> str:
        with self._view_guarded():
            return self.player.game_words.note("refused", refusal.note)
        return self.words("refused.fault")

    def menu_actions(self) -> Collection[Action]:
        actions = {*super().menu_actions(), *self.commands(), *(self.view.extras() if self.view else ())}
        wanted = {
            Action.EARLIER: bool(self.table.match.plies) and not self.table.hides_past,
            Action.TYPE: self.player.may_move,
            Action.HINT: self.may_hint,
            Action.REVIEW: self.may_review,
        }
        return actions | self.study_actions() | {action for action, holds in wanted.items() if holds}

    def menu_label(self, action: Action) -> str:
        if action is Action.EVENING and not self.table.match.over:
            return self.words("menu.standings")
        if action is Action.NUMBERS and self.player.numbered:
            return self.words("menu.numbers.off")
        return super().menu_label(action)

    def offers(self) -> Sequence[Offer]:
        if urgent := self.urgent_offers():
            return urgent
        if self.playback.running:
            return [Offer(Action.LAST, self.words("playback.skip"), self.words("playback.any-key"))]
        if self.player.looking_at is not None:
            return self._offers_looking_back()
        commands, offers = self.commands(), [Offer(Action.TYPE)]
        if self.view:
            with self._view_guarded():
                offers = self._game_offers(self.view, commands)
        if self.area.hides_panel:
            part = (
                "board" if self.area.panel_alone else "sheet" if self.table.match.rules.has_sheet else "moves"
            )
            offers.insert(0, Offer(Action.PANEL, self.words(f"action.panel.{part}")))
        offers += self.room_offers()
        offers += [Offer(action) for action in (Action.UNDO, Action.REDO) if action in commands]
        if self.may_hint:
            offers.append(Offer(Action.HINT))
        elif self.table.match.over and self.may_review:
            offers.append(Offer(Action.HINT, self.words("action.review")))
            if self.app.size.width < _NARROW:  # the last two always stay, and the rules are in the menu
                return [*offers, Offer(Action.BACK, self.words("action.menu"))]
        return [*offers, Offer(Action.RULES), Offer(Action.BACK, self.words("action.menu"))]

    def _offers_looking_back(self) -> list[Offer]:
        words, columns = self.words, self.app.size.width
        study = [Offer(each) for each in (Action.COMMENT, Action.SHELF) if each in self.study_actions()]
        best = [Offer(Action.HINT, words("action.best-move"))] if self.may_hint else []
        is_tight = columns < (_WIDE if study else _NARROW)
        earlier, later, play_on = (
            words(f"looking-back.{name}" if is_tight else f"action.{name}")
            for name in ("earlier", "later", "play-on")
        )
        more = [*study, *best] if columns >= _NARROW else []
        return [
            Offer(Action.EARLIER, earlier),
            Offer(Action.LATER, later),
            *more,
            Offer(Action.CHOOSE, play_on),
            Offer(Action.BACK),
        ]

    def _game_offers(self, view: AnyGameView, commands: set[Action]) -> list[Offer]:
        player = self.player
        if self.table.match.over:
            follows = player.user in self.table.followers or self.next_to_watch
            label = "action.follow" if follows else "action.rematch"
            rematch = Offer(Action.REMATCH, player.game_words(label))
            allowed = {*commands, *view.extras(), Action.EARLIER}
            offers = [
                rematch,
                Offer(Action.EVENING, self._after_the_game()),
                Offer(Action.EDIT),
                Offer(Action.EARLIER),
            ]
            return [offer for offer in offers if offer.action in allowed]
        # During the computer's turn the keys stay, since they are kept for one's own.
        acting = player.may_move or (self.table.computer_to_move and bool(player.own_seats))
        offers = list(view.offers()) if acting else []
        if Action.EVENING in commands and self.table.terms.dice == "sheet":
            at = next((at for at, offer in enumerate(offers) if offer.action is Action.ERASE), len(offers))
            offers.insert(at, Offer(Action.EVENING, self.words("action.standings")))
        return offers

    def _after_the_game(self) -> str:
        """Where `g` leads, if that is more than the next game."""
        stored = self.table.saver.latest if self.table.saver else None
        if self.is_past or not (
            self.table.is_alone(self.session.user) or self.table.terms.owner == self.session.user
        ):
            return self.words("evening.standings.short")
        return self.words("evening.or-stechen") if stored and Outcome(stored, (), "last").ties else ""

    def heading(self) -> tuple[str, str]:
        player, headline = self.player, ""
        if self.view:
            with self._view_guarded():
                headline = player.game_words.notes("headline", player.game.headline(player.state), " · ")
        if self.is_past:
            headline = self.words("past.headline", date=self.date_played())
        table, words = self.table, self.words
        title, stored = words.title(table.match.game, table.match.options), table.saver and table.saver.latest
        if stored and stored.settles and title != words.title("stechen"):
            title = words("evening.stechen-of", title=title)
        room = self.app.size.width - width_of(title) - 5
        if (table.match.over or not headline) and not self.is_past:
            headline = score_text(player, room) or headline
        elif (score := score_text(player, room - width_of(headline) - 3)) and width_of(
            headline + score
        ) + 3 <= room:
            headline = words.shown(f"{score} · {headline}")
        return title, headline

    @property
    def warning_rows(self) -> int:
        """Whose turn it is stays in view."""
        return self.prompt_rows // 2

    def prompt_lines(self, width: int) -> list[Content]:
        rows = self.prompt_rows // 2
        lines = [Content()] * 2 * rows
        if self.view:
            with self._view_guarded():
                quiet = self.area.shows_chat or self.playback.running
                comment = self.words.shown(self.player.comment) if self.area.hides_panel else ""
                news = self._hint or comment or ("" if quiet else self.unseen_chat())
                lines = table_lines(self.view, news, width, rows, holding=self._holding)
        lines[rows - 1] = self._lesson_offer.beside(lines[rows - 1], width)
        if self.line.is_open:
            lines[rows:] = []
        elif pressing := self.room_prompt():
            lines[rows:] = fitted_lines(pressing, width, rows, "bold $gold" if self.is_asked else "bold")
        return lines
