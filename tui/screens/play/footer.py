"""Which commands the table screen puts into its footer, in which order, and with which words."""

from tui.actions import Action, Offer
from tui.boards.game_view import AnyGameView
from tui.screens.commands import passes
from tui.screens.page import Page
from tui.screens.play.live_view import LiveView
from tui.screens.play.part import Part
from tui.screens.play.room import RoomPart
from tui.screens.play.saved_game import SavedGame
from tui.table.player_view import AnyPlayerView

_NARROW, _WIDE = 70, 110  # columns


class Footer(Part):
    def __init__(
        self, page: Page, player: AnyPlayerView, live: LiveView, saved: SavedGame, room: RoomPart | None
    ) -> None:
        super().__init__(page, player)
        self._live = live
        self._saved = saved
        self._room = room

    def offers(self) -> list[Offer]:
        words = self.words
        if self._room and self._room.playback.running:
            return [Offer(Action.LAST, words("playback.skip"), words("playback.any-key"))]
        if self.player.looking_at is not None:
            return self._while_looking_back()
        if self._live.view and self._live.view.takes_letters:
            return [*self._live.view.offers(), Offer(Action.BACK)]
        offers = [*self._panel_offer(), *self._game_offers()]
        if self._room:
            offers += self._room.offers()
        return [
            *offers,
            Offer(Action.UNDO),
            Offer(Action.REDO),
            Offer(Action.HINT, words("action.review") if self.table.match.over else ""),
            Offer(Action.RULES),
            *self._ways_out(),
        ]

    def _ways_out(self) -> list[Offer]:
        """The key that goes back says where to."""
        view = self._live.view
        if self._live.area.panel_alone:
            return [Offer(Action.BACK)]
        if label := view.cancel_label() if view else "":
            return [Offer(Action.BACK, label)]
        return [Offer(Action.BACK, self.words("action.menu"))]

    def _panel_offer(self) -> list[Offer]:
        area = self._live.area
        if not area.hides_panel:
            return []
        panel = "sheet" if self.table.match.rules.has_sheet else "moves"
        return [Offer(Action.PANEL, self.words(f"action.panel.{'board' if area.panel_alone else panel}"))]

    def _while_looking_back(self) -> list[Offer]:
        words, columns = self.words, self.page.app.size.width
        study = [Offer(action) for action in (Action.COMMENT, Action.SHELF) if self.page.can(action)]
        kind = "looking-back" if columns < (_WIDE if study else _NARROW) else "action"
        more = [*study, Offer(Action.HINT, words("action.best-move"))]
        return [
            Offer(Action.EARLIER, words(f"{kind}.earlier")),
            Offer(Action.LATER, words(f"{kind}.later")),
            *more,
            Offer(Action.CHOOSE, words(f"{kind}.play-on")),
            *self._panel_offer(),
            Offer(Action.BACK),
        ]

    def _game_offers(self) -> list[Offer]:
        if view := self._live.view:
            with self._live.guard():
                return self._after_the_game() if self.table.match.over else self._during_the_game(view)
        return [Offer(Action.TYPE)]

    def _during_the_game(self, view: AnyGameView) -> list[Offer]:
        """During the computer's turn the keys stay, since a key pressed then counts for one's own turn."""
        player = self.player
        is_acting = player.may_move or (self.table.computer_to_move and bool(player.own_seats))
        offers = list(view.offers()) if is_acting else []
        if self.table.terms.dice == "sheet":
            at = next((at for at, offer in enumerate(offers) if offer.action is Action.ERASE), len(offers))
            offers.insert(at, Offer(Action.EVENING, self.words("action.standings")))
        return offers

    def _after_the_game(self) -> list[Offer]:
        if self._saved.is_in_tournament:
            return [
                Offer(Action.REMATCH, self.words("tournament.one")),
                Offer(Action.EDIT),
                Offer(Action.EARLIER),
            ]
        follows = self.user in self.table.followers or (self._room and self._room.next_to_watch())
        rematch = Offer(
            Action.REMATCH, self.player.game_words("action.follow" if follows else "action.rematch")
        )
        may_correct = passes(self.table.permissions.check_may_correct, self.user)
        edit = [Offer(Action.EDIT)] if self.table.match.rules.has_sheet and may_correct else []
        evening = Offer(Action.EVENING, self._evening_label(), urgent=self._saved.has_ties)
        return [rematch, evening, *edit, Offer(Action.EARLIER)]

    def _evening_label(self) -> str:
        """Empty where the command simply leads to the next game."""
        chooses_next_game = self.table.is_alone(self.user) or self.table.terms.owner == self.user
        if self._saved.is_past or not chooses_next_game:
            return self.words("evening.standings.short")
        return self.words("evening.or-stechen") if self._saved.has_ties else ""
