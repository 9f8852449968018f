"""What the table screen does about people at other keyboards: consent, chat, free and deserted seats."""

from collections.abc import Callable, Sequence
from functools import partial

from tui.actions import Offer, Press
from tui.dialogs.dialog import Dialog
from tui.dialogs.line import LineEdit
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import Reader
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit
from tui.panels.chat import chat_lines, paint_chat
from tui.table.sitting import Sitting
from tui.text.pages import Line
from tui.visit import Visit


class Company:
    def __init__(self, visit: Visit, sitting: Sitting, open_dialog: Callable[[Dialog], None]) -> None:
        self._visit = visit
        self._room = visit.room
        self._sitting = sitting
        self._table = sitting.table
        self._user = sitting.user
        self._open = open_dialog
        self._line: LineEdit | None = None
        self._told: object = None

    def enter(self) -> None:
        if self._room:
            self._room.take_back(self._table, self._user)

    def sync(self) -> None:
        """The lobby shows who sits where, but not every move."""
        table = self._table
        if self._room and (now := (tuple(table.seats), table.match.over, len(table.present))) != self._told:
            self._told = now
            self._room.tell()

    def leave(self) -> None:
        if self._room:
            self._room.tell()

    @property
    def _asked(self) -> bool:
        return self._table.proposal is not None and self._user in self._table.proposal.waiting

    @property
    def _may_join(self) -> bool:
        free = any(seat.is_free for seat in self._table.seats) and not self._table.match.over
        return self._room is not None and free and not self._sitting.own_seats

    def type_key(self, key: str, character: str | None) -> bool:
        if self._line:
            return self._line.type_key(key, character)
        answer = {"y": "agree", "j": "agree", "n": "decline"}.get(key.lower())
        return self._asked and answer is not None and self.act(Press(answer))

    def act(self, press: Press) -> bool:
        """False if the press is none of its business."""
        room, action = self._room, press.action
        if action in ("agree", "decline"):
            self._table.reply(self._user, agreed=action == "agree")
        elif room is None:
            return False
        elif self._line and action in ("choose", "back"):
            if action == "choose" and self._line.text.strip():
                room.say(self._table, self._user, self._line.text.strip(), self._sitting.seen)
            self._line = None
        elif action == "chat":
            self._line = LineEdit(longest=2 * room.limits.chat_length)
        elif action == "read-chat":
            self._read_chat()
        elif action == "choose" and self._may_join:
            room.take_seat(self._table, self._user)
        elif action == "hand-over":
            self._hand_over()
        else:
            return False
        return True

    def _read_chat(self) -> None:
        words, chat = self._visit.words, list(self._table.chat)
        reader = Reader(
            words("action.chat"),
            lambda width: [Line("".join(line)) for line in chat_lines(chat, words, width)],
        )
        reader.act(Press("last"))
        self._open(reader)

    def _hand_over(self) -> None:
        assert self._room
        words, names, hand_over = self._visit.words, self._sitting.names, self._room.hand_over
        seats = self._room.absent_seats(self._table, self._user)
        if not seats:
            hand_over(self._table, self._user, 0)  # refused, with the cause
        items = [Item(names[seat], partial(hand_over, self._table, self._user, seat)) for seat in seats]
        self._open(Menu(words("action.hand-over"), items, words("hand-over.who")))

    def menu_actions(self) -> Sequence[str]:
        table = self._table
        if self._room is None:
            return ()
        missing = any(seat.is_person and seat.user not in table.present for seat in table.seats)
        may_hand_over = missing and bool(self._sitting.own_seats) and not table.match.over
        return ["lobby", "chat", *["read-chat"] * bool(table.chat), *["hand-over"] * may_hand_over]

    def urgent_offers(self) -> Sequence[Offer]:
        """Keys that take the place of the game's own for now."""
        words = self._visit.words
        if self._line:
            return [Offer("choose", words("action.send")), Offer("back", words("action.cancel"))]
        if self._asked:
            return [
                Offer("agree", words("word.yes"), words("key.yes")),
                Offer("decline", words("word.no"), "n"),
            ]
        return ()

    def offers(self) -> Sequence[Offer]:
        joining = [Offer("choose", self._visit.words("action.take-seat"))] * self._may_join
        return [*joining, Offer("chat")] if self._room else ()

    def _prompt(self) -> str:
        table, about, turn = self._table, self._sitting.about, self._table.match.turn
        if proposal := table.proposal:
            key = f"proposal.{proposal.kind}" if self._asked else "proposal.waiting"
            return about(key, seat=table.seats_of(proposal.user)[0])
        if self._may_join:
            return about("prompt.free-seat")
        if turn is None or self._room is None or not table.seats[turn].is_person:
            return ""
        if table.seats[turn].is_free:
            return about("prompt.waiting-for-guest")
        return "" if table.seats[turn].user in table.present else about("prompt.away", seat=turn)

    def paint_prompt(self, canvas: Canvas) -> None:
        """Over the table's own line, when there is something more pressing."""
        row = canvas.part(Rect(0, 1, canvas.width))
        if self._line:
            row.fill(row.area, colours.BACKDROP)
            x = row.text(1, 0, self._visit.words("action.chat") + ": ", bold=True)
            self._line.paint(row, Rect(x, 0, row.width - x - 1))
        elif text := self._prompt():
            row.fill(row.area, colours.BACKDROP)
            row.text(1, 0, fit(text, row.width - 2), colours.GOLD if self._asked else colours.TEXT, bold=True)

    def paint_chat(self, side: Canvas) -> Canvas:
        """At the foot of the side panel, once anything has been said. Returns the rest of it."""
        if not self._table.chat:
            return side
        height = max(3, side.height * 2 // 7)
        paint_chat(
            side.part(Rect(0, side.height - height, side.width, height)), self._table.chat, self._visit.words
        )
        return side.part(Rect(0, 0, side.width, side.height - height))
