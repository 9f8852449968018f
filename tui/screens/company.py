"""What the table screen does about people at other keyboards: consent, chat, free and deserted seats."""

from collections.abc import Callable, Sequence
from functools import partial

from tui.actions import Offer, Press
from tui.boards.panels.chat import chat_lines, paint_chat
from tui.dialogs.dialog import Dialog
from tui.dialogs.line import LineEdit
from tui.dialogs.menu import Item, Menu
from tui.dialogs.reader import Reader
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit
from tui.screens.session import UserSession
from tui.table.player_view import PlayerView
from tui.text.pages import Line


class Company:
    def __init__(
        self, session: UserSession, player: PlayerView, open_dialog: Callable[[Dialog], None]
    ) -> None:
        self._session = session
        self._room = session.room
        self._player = player
        self._table = player.table
        self._user = player.user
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
        return self._room is not None and free and not self._player.own_seats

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
                room.say(self._table, self._user, self._line.text.strip(), self._player.seen)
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
        words, chat = self._session.words, list(self._table.chat)
        reader = Reader(
            words("action.chat"),
            lambda width: [Line("".join(line)) for line in chat_lines(chat, words, width)],
        )
        reader.act(Press("last"))
        self._open(reader)

    def _hand_over(self) -> None:
        assert self._room
        words, names, hand_over = self._session.words, self._player.names, self._room.hand_over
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
        may_hand_over = missing and bool(self._player.own_seats) and not table.match.over
        return ["lobby", "chat", *["read-chat"] * bool(table.chat), *["hand-over"] * may_hand_over]

    def urgent_offers(self) -> Sequence[Offer]:
        """Keys that take the place of the game's own for now."""
        words = self._session.words
        if self._line:
            return [Offer("choose", words("action.send")), Offer("back", words("action.cancel"))]
        if self._asked:
            return [
                Offer("agree", words("word.yes"), words("key.yes")),
                Offer("decline", words("word.no"), "n"),
            ]
        return ()

    def offers(self) -> Sequence[Offer]:
        joining = [Offer("choose", self._session.words("action.take-seat"))] * self._may_join
        return [*joining, Offer("chat")] if self._room else ()

    def _prompt(self) -> str:
        table, game_words, turn = self._table, self._player.game_words, self._table.match.turn
        if proposal := table.proposal:
            key = f"proposal.{proposal.kind}" if self._asked else "proposal.waiting"
            return game_words(key, seat=table.seats_of(proposal.user)[0])
        if self._may_join:
            return game_words("prompt.free-seat")
        if turn is None or self._room is None or not table.seats[turn].is_person:
            return ""
        if table.seats[turn].is_free:
            return game_words("prompt.waiting-for-guest")
        return "" if table.seats[turn].user in table.present else game_words("prompt.away", seat=turn)

    def paint_prompt(self, canvas: Canvas) -> None:
        """Over the table's own line, when there is something more pressing."""
        row = canvas.part(Rect(0, 1, canvas.width))
        if self._line:
            row.fill(row.area, colours.BACKDROP)
            x = row.text(1, 0, self._session.words("action.chat") + ": ", bold=True)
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
            side.part(Rect(0, side.height - height, side.width, height)),
            self._table.chat,
            self._session.words,
        )
        return side.part(Rect(0, 0, side.width, side.height - height))
