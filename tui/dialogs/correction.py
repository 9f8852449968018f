"""Replaces, inserts or deletes an earlier entry of the sheet."""

from collections.abc import Callable, Sequence

from rules import IllegalMove
from rules.chance import is_throw
from rules.games.dice.engine import DiceGame
from tui.actions import Offer, Press
from tui.dialogs.dialog import Dialog
from tui.dialogs.line import Ask, LineEdit
from tui.dialogs.menu import Question
from tui.dialogs.rows import RowCursor, paint_row
from tui.paint.canvas import Canvas, Rect, fit
from tui.table.sitting import Sitting


class Correction(Dialog):
    """The list of entries, with the cursor on entry `at`."""

    def __init__(self, sitting: Sitting, at: int, open_dialog: Callable[[Dialog], None]) -> None:
        super().__init__(sitting.words("action.edit"))
        self._sitting = sitting
        self._open = open_dialog
        self._cursor = RowCursor(at)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return 46, min(len(self._sitting.match.plies), 14)

    def paint(self, canvas: Canvas) -> None:
        plies, names = self._sitting.match.plies, self._sitting.names
        for y, index in enumerate(self._cursor.window(len(plies), canvas.height)):
            seat = plies[index].seat
            text = f"{index + 1:>4}  {'' if seat is None else fit(names[seat], 20)}"
            paint_row(canvas, y, text, plies[index].text, current=index == self._cursor.at)
            canvas.link(Rect(0, y, canvas.width), "row", index)

    def type_key(self, key: str, character: str | None) -> bool:
        if key in ("i", "d"):
            self.act(Press("insert" if key == "i" else "delete"))
        return key in ("i", "d")

    def act(self, press: Press) -> None:
        plies, words = self._sitting.match.plies, self._sitting.words
        clicked_again = press == Press("row", self._cursor.at)
        self._cursor.steer(press, len(plies))
        index = min(self._cursor.at, len(plies) - 1)
        if press.action == "delete":
            self._apply(index, [], count=1)
        elif press.action in ("choose", "insert") or clicked_again:
            count = int(press.action != "insert")
            question = words("correct.replace" if count else "correct.insert", number=index + 1)
            line = LineEdit(plies[index].text if count else "")
            self._open(
                Ask(
                    self.title,
                    question,
                    line,
                    lambda text: self._apply(index, [self._spelled(index, text)], count),
                )
            )

    def _spelled(self, index: int, text: str) -> str:
        """On a sheet, bare digits mean here what they meant when the entry was made."""
        game, state = self._sitting.game, self._sitting.match.after(index).state
        if not isinstance(game, DiceGame) or not is_throw(text):
            return text
        if self._sitting.table.terms.dice == "sheet" and game.dice_due(state) and game.short_entry(state):
            return f"result {text}"
        return "miss" if text == "0" and game.takes_miss else text

    def _apply(self, index: int, moves: list[str], count: int, *, drop: bool = False) -> None:
        sitting = self._sitting
        try:
            sitting.table.correct(sitting.user, index, *moves, count=count, drop=drop)
        except IllegalMove as refusal:
            if not refusal.code.startswith("later-move"):
                raise
            lost = len(sitting.match.plies) - refusal.details["index"]
            question = (
                f"{sitting.about.note('refused', refusal.note)} {sitting.words('correct.drop', count=lost)}"
            )
            asking = Question(
                sitting.words, self.title, question, lambda: self._apply(index, moves, count, drop=True)
            )
            asking.cursor.at = 1  # a hasty Enter must not cost entries
            self._open(asking)
        else:
            self.done = True

    def offers(self) -> Sequence[Offer]:
        words = self._sitting.words
        return [
            Offer("choose", words("action.replace")),
            Offer("insert", cap="i"),
            Offer("delete", cap="d"),
        ]
