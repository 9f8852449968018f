"""Replaces, inserts or deletes an earlier entry of the sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from rules import IllegalMove, Match
from rules.games.dice.engine import RESULT, THROW, AnyDiceGame, DiceGame, Move
from tui.actions import Offer, Press
from tui.boards.dice.typed import spelled
from tui.dialogs.dialog import Dialog
from tui.dialogs.line import Ask, LineEdit
from tui.dialogs.menu import Item, Menu
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.table.player_view import PlayerView

_NAME = 20


class Correction(Dialog):
    """The list of entries, with the cursor on entry `at`. A digit starts to replace that one."""

    def __init__(self, player: PlayerView, at: int, open_dialog: Callable[[Dialog], None]) -> None:
        super().__init__(player.words("action.edit"))
        assert isinstance(player.game, DiceGame)
        self._game: AnyDiceGame = player.game
        self._player = player
        self._open = open_dialog
        self._cursor = RowCursor(at)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return 60, min(len(self._player.match.plies), 14)

    def _text(self, index: int) -> str:
        """An entry as its player would say it."""
        ply = self._player.match.plies[index]
        if not isinstance(ply.move, Move):
            return ply.text
        rest = ply.text.removeprefix(ply.move.word).strip()
        if ply.move.word in (THROW, RESULT):
            return rest
        game_words, seat = self._player.game_words, ply.move.values[0] if ply.seat is None else ply.seat
        faces = " ".join(map(str, ply.move.values))
        place = game_words.find(f"move.{ply.move.text}") if ply.move.word == "place" else ""
        word = "keep-none" if ply.move == Move("keep") else ply.move.word
        return game_words(f"entry.{word}", seat=seat, faces=faces, sum=rest, place=place)

    def paint(self, canvas: Canvas) -> None:
        match, game_words = self._player.match, self._player.game_words
        for y, index in enumerate(self._cursor.window(len(match.plies), canvas.height)):
            seat = match.plies[index].seat
            name = "" if seat is None else fit(game_words.names[seat], _NAME)
            text = f"{index + 1:>4}  {name}{' ' * (_NAME - width_of(name))} {self._text(index)}"
            round_ = game_words("correct.round", number=match.after(index).state.round + 1)
            paint_row(canvas, y, text, round_, current=index == self._cursor.at)
            canvas.link(Rect(0, y, canvas.width), "row", index)

    def type_key(self, key: str, character: str | None) -> bool:
        action = {"i": "insert", "insert": "insert", "d": "delete", "delete": "delete"}.get(key.lower())
        if action:
            self.act(Press(action))
        elif key == "minus":
            self.act(Press("digit", "-"))
        return bool(action) or key == "minus"

    def act(self, press: Press) -> None:
        plies = self._player.match.plies
        clicked_again = press == Press("row", self._cursor.at)
        self._cursor.steer(press, len(plies))
        index = min(self._cursor.at, len(plies) - 1)
        if index < 0:
            self.done = True
        elif press.action == "delete":
            self._apply(index, [], count=1)
        elif press.action == "insert":
            self._ask(index, LineEdit(), count=0)
        elif press.action in ("choose", "digit") or clicked_again:
            line = LineEdit(plies[index].text.removeprefix(f"{RESULT} "))
            if press.action == "digit":
                line.type_key(press.value, press.value)
            self._ask(index, line, count=1)

    def _ask(self, index: int, line: LineEdit, count: int) -> None:
        player, old = self._player, self._player.match.plies[index]
        state = player.match.after(index).state
        # Digits mean here what they meant when the entry was made.
        was_throw = count and isinstance(old.move, Move) and old.move.word == THROW
        by_sheet = player.table.terms.dice == "sheet" and not was_throw

        def accept(text: str) -> None:
            self._apply(index, [spelled(self._game, state, text, by_sheet=by_sheet)], count)

        key = "correct.replace" if count else "correct.insert"
        question = player.game_words(key, number=index + 1, seat=self._game.turn(state))
        self._open(Ask(self.title, question, line, accept))

    def _apply(self, index: int, moves: list[str], count: int, *, drop: bool = False) -> None:
        try:
            self._player.table.correct(self._player.user, index, *moves, count=count, drop=drop)
        except IllegalMove as refusal:
            if not refusal.code.startswith("later-move"):
                raise
            self._ask_about_later(refusal, index, moves, count)
        else:
            self.done = True

    def _ask_about_later(self, refusal: IllegalMove, index: int, moves: list[str], count: int) -> None:
        """To change nothing comes first, so that a hasty Enter costs no entries."""
        game_words, match = self._player.game_words, self._player.match
        first, later = refusal.details["index"], match.moves[index + count :]
        cause = game_words(f"refused.{refusal.code}", **refusal.details | {"move": self._text(first)})
        items = [Item(game_words("correct.cancel"), lambda: None, "n")]
        if shifted := self._count_shifts(index, moves, count):
            everything = partial(self._apply, index, [*moves, *later], count + len(later))
            items.append(Item(game_words("correct.shift", count=shifted), everything))
        dropping = partial(self._apply, index, moves, count, drop=True)
        items.append(
            Item(game_words("correct.drop", count=len(match.plies) - first), dropping, game_words("key.yes"))
        )
        self._open(Menu(self.title, items, cause))

    def _count_shifts(self, index: int, moves: list[str], count: int) -> int:
        """How many later entries would pass to another player; 0 if one would not fit at all."""
        match = self._player.match
        trial, later = Match(match.game, match.players, match.options), match.plies[index + count :]
        try:
            for text in (*match.moves[:index], *moves, *(ply.text for ply in later)):
                trial.play(text)
        except IllegalMove:
            return 0
        return sum(
            old.seat != new.seat for old, new in zip(later, trial.plies[index + len(moves) :], strict=True)
        )

    def offers(self) -> Sequence[Offer]:
        words = self._player.words
        return [
            Offer("choose", words("action.replace")),
            Offer("insert", cap="i"),
            Offer("delete", cap="d"),
        ]
