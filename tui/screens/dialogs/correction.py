"""Replaces, inserts or deletes an earlier entry of the sheet."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult

from rules import IllegalMove, Match
from rules.games.dice.engine import RESULT, THROW, AnyDiceGame, DiceGame, Move
from tui.actions import Action, Offer
from tui.boards.dice.move_labels import MoveLabels
from tui.boards.dice.typing import begins_number
from tui.paint.canvas import width_of
from tui.screens import keys
from tui.screens.commands import Command
from tui.screens.dialogs.ask import Ask, Then
from tui.screens.dialogs.dialog import Dialog
from tui.screens.dialogs.menu import Item, Menu
from tui.screens.table_words import hand_text
from tui.session import UserSession
from tui.styles import sheets
from tui.table.player_view import AnyPlayerView
from tui.widgets.field import Field
from tui.widgets.row_table import Column, RowTable

_LONGEST_ENTRY = 200


class CorrectionDialog(Dialog):
    """The list of entries, with the cursor on entry `at`. A number starts to replace that one."""

    CSS_PATH = sheets("row_table", "dialogs")
    BINDINGS = keys.CORRECTION

    def __init__(self, session: UserSession, player: AnyPlayerView, at: int) -> None:
        super().__init__(session, session.words("action.edit"))
        assert isinstance(player.game, DiceGame)
        self._game: AnyDiceGame = player.game
        self._player = player
        self._at = at
        self._version = player.table.version
        self._entries = RowTable(header_height=0)

    def compose_body(self) -> ComposeResult:
        yield self._entries

    def on_mount(self) -> None:
        self._list_entries()
        self.set_focus(self._entries)

    def _list_entries(self) -> None:
        count, narrow = len(self._player.match.plies), self.app.size.width < 60
        names = min(max(map(width_of, self._player.game_words.names)), 12) if narrow else 18
        columns = [Column("", len(str(count)), right=True), Column("", names), Column("")]
        self._entries.show_rows([*columns, Column("", 9, right=True)], count, self._row, self._at)

    def update(self) -> None:
        """Others may be typing into the same sheet."""
        table = self._player.table
        if self._version != table.version and table.seating.is_shared_sheet and table.match.plies:
            self._version, self._at = table.version, min(self._entries.index, len(table.match.plies) - 1)
            self._list_entries()
        super().update()

    def _entry(self) -> int:
        if self._entries.index >= len(self._player.match.plies):
            raise IllegalMove("late")
        return self._entries.index

    def _row(self, index: int) -> list[str]:
        match, game_words = self._player.match, self._player.game_words
        if index >= len(match.plies):
            return ["", "", "", ""]  # the same user has taken it back elsewhere
        ply = match.plies[index]
        seat = None if isinstance(ply.move, Move) and self._game.is_whole_round(ply.move) else ply.seat
        round_ = game_words("correct.round", number=match.after(index).state.round + 1)
        text, hand = (
            self._text(index) + self._player.mark(index),
            hand_text(self._player, index, "trail.typed-by.short"),
        )
        text = self._player.words.shown(f"{text} ({hand})" if hand else text)
        return [str(index + 1), "" if seat is None else game_words.names[seat], text, round_]

    def _text(self, index: int) -> str:
        """An entry as its player would say it."""
        ply = self._player.match.plies[index]
        game_words = self._player.game_words
        if ply.change:
            return game_words(f"entry.{ply.change.word}", seat=ply.change.seat)
        if not isinstance(ply.move, Move):
            return ply.text
        if ply.move.word in (THROW, RESULT):
            return self._player.words.shown(self._player.as_typed(self._game.typed(ply.move)))
        return MoveLabels(self._game, self._player.match.after(index).state, game_words).entry(ply.move)

    def commands(self) -> Iterable[Command]:
        return [
            Command(Action.INSERT, partial(self._ask, "", count=0)),
            Command(Action.DELETE, self._delete),
            Command(Action.NEXT, partial(self._entries.action_step, 1)),
            Command(Action.PREVIOUS, partial(self._entries.action_step, -1)),
            *super().commands(),
        ]

    def own_offers(self) -> Sequence[Offer]:
        return [
            Offer(Action.CHOOSE, self.words("action.replace")),
            Offer(Action.INSERT),
            Offer(Action.DELETE),
        ]

    def on_key(self, event: events.Key) -> None:
        if event.character and (begins_number(event.character) or event.character == ","):
            event.stop()
            self.on_data_table_row_selected()
            self.session.shell.type_text(event.character)

    def on_data_table_row_selected(self) -> None:
        with self.guard():
            self.action_choose()

    def action_choose(self) -> None:
        ply = self._player.match.plies[self._entry()]
        text = self._game.typed(ply.move) if isinstance(ply.move, Move) else ply.text
        self._ask(self._player.as_typed(text) if text[:1].isdecimal() else text, count=1)

    def _delete(self) -> None:
        self._apply_now(self._entry(), [], count=1)

    def _ask(self, text: str, count: int) -> None:
        player, index = self._player, self._entry()
        old, state = player.match.plies[index], player.match.after(index).state
        # Digits mean here what they meant when the entry was made.
        was_throw = count and isinstance(old.move, Move) and old.move.word == THROW
        by_sheet = player.table.terms.dice == "sheet" and not was_throw

        def accept(typed: str) -> Then:
            if old not in player.match.plies[index : index + 1]:  # somebody else has changed it meanwhile
                raise IllegalMove("late")
            move = self._game.spelled(state, player.as_recorded(typed), by_sheet=by_sheet)
            if count and isinstance(old.move, Move):
                move = self._game.in_place_of(old.move, move)
            return self._apply(index, [move], count)

        key = "correct.replace" if count else "correct.insert"
        question = player.game_words(key, number=index + 1, seat=self._game.turn(state))
        field = Field(text, longest=_LONGEST_ENTRY)
        self.app.push_screen(Ask(self.session, self.words("action.edit"), question, field, accept))

    def _apply(self, index: int, moves: list[str], count: int, *, drop: bool = False) -> Then:
        """Returns what is left to do: to close, or to ask about the entries that no longer fit."""
        try:
            self._player.table.correct(self._player.user, index, *moves, count=count, drop=drop)
        except IllegalMove as refusal:
            if not refusal.code.startswith("later-move"):
                raise
            return partial(self._ask_about_later, refusal, index, moves, count)
        return self.action_back

    def _apply_now(self, index: int, moves: list[str], count: int, *, drop: bool = False) -> None:
        self._apply(index, moves, count, drop=drop)()

    def _ask_about_later(self, refusal: IllegalMove, index: int, moves: list[str], count: int) -> None:
        """To change nothing comes first, so that a hasty Enter costs no entries."""
        game_words, match = self._player.game_words, self._player.match
        first, later = refusal.details["index"], match.moves[index + count :]
        question = game_words(f"refused.{refusal.code}", **refusal.details | {"move": self._text(first)})
        is_deletion = not moves
        items = [Item(game_words("correct.cancel"), lambda: None, "n")]
        if shifted := self._count_shifts(index, moves, count):
            label = game_words("correct.shift", count=shifted)
            if is_deletion:
                label = game_words("correct.delete-one")
                question += " " + game_words("correct.delete-shifts", count=shifted)
            items.append(Item(label, partial(self._apply_now, index, [*moves, *later], count + len(later))))
        dropped = len(match.plies) - first
        label = game_words("correct.delete-more" if is_deletion else "correct.drop", count=dropped)
        dropping = partial(self._apply_now, index, moves, count, drop=True)
        items.append(Item(label, dropping, game_words("key.yes")))
        self.app.push_screen(Menu(self.session, self.words("action.edit"), items, question))

    def _count_shifts(self, index: int, moves: list[str], count: int) -> int:
        """How many later entries would pass to another player; 0 if one would not fit at all."""
        match = self._player.match
        trial, later = Match(match.game, match.starters, match.options), match.plies[index + count :]
        try:
            for text in (*match.moves[:index], *moves, *(ply.text for ply in later)):
                trial.play(text)
        except IllegalMove:
            return 0
        pairs = zip(later, trial.plies[index + len(moves) :], strict=True)
        return sum(old.seat != new.seat for old, new in pairs)
