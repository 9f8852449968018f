"""A player's half-made move at the dice tray, with the program's dice or with real ones."""

from collections.abc import Sequence

from rules import IllegalMove
from rules.games.dice.engine import (
    MISS,
    RESULT,
    THROW,
    TYPED_DECISIONS,
    AnyDiceGame,
    Move,
    ShortEntry,
    faces_of,
)
from rules.games.dice.runs import AGAIN
from tui.actions import Action, Digit, Press
from tui.boards.cursor import TABS, WAYS
from tui.boards.dice.presses import Decide, PickDie
from tui.boards.throw_entry import ThrowEntry
from tui.cycle import stepped
from tui.table.player_view import PlayerView

_LONGEST = {RESULT: 4, "call": 2, "guess": 2, "sum": 17}
_SIGNS = "+-*/x:×÷·()= "


def keys_of(move: Move) -> str:
    """What is typed for a move; nothing for one that has a key of its own."""
    if move.word in (THROW, RESULT, *TYPED_DECISIONS):
        return move.text or "".join(map(str, move.values))
    return ""


class TrayInput:
    """It lasts for one position. `marked` are the dice to keep, or the one to place."""

    def __init__(self, player: PlayerView[AnyDiceGame]) -> None:
        self._player = player
        self._by_sheet = player.table.terms.dice == "sheet"
        game, state, may_move = player.game, player.state, player.may_move
        self.decisions: Sequence[Move] = game.legal(state) if may_move else ()
        self.field = game.typed_word(state, by_sheet=self._by_sheet) if may_move else None
        self.short: ShortEntry | None = (
            game.short_entry(state) if self._by_sheet and player.dice_due else None
        )
        words = {move.word for move in self.decisions}
        self.keeps, self.places = "keep" in words, "place" in words
        self.pickable = [
            at for at, die in enumerate(state.dice) if not die.kept and (self.keeps or self.places)
        ]
        self.entry = ThrowEntry()
        self.marked: set[int] = set()
        if self.places:
            faces = faces_of(state)
            self.marked = {faces.index((min if game.lowest_wins else max)(faces))}
        self.cursor: Press = next(
            (stop for stop in self.stops() if not isinstance(stop, PickDie)), Action.THROW
        )
        if player.real_dice and self.may_throw and not self.field:
            # On no button, since an Enter typed from habit must decide nothing.
            self.cursor = PickDie(self.pickable[0]) if self.keeps else Action.THROW

    # What can be done now

    @property
    def may_throw(self) -> bool:
        return bool(self._player.dice_due or self.keeps or AGAIN in self.decisions)

    @property
    def may_throw_out(self) -> bool:
        player = self._player
        return bool(player.dice_due) and not player.real_dice and self._player.game.is_long_turn(player.state)

    @property
    def longest(self) -> int:
        """How many characters the field takes."""
        return _LONGEST[self.field or RESULT]

    def stops(self) -> list[Press]:
        """The dice and buttons that the cursor goes through."""
        if self.places:
            face = self._player.state.dice[min(self.marked)].face
            return [Decide(move) for move in self.decisions if move.values == (face,)]
        stops: list[Press] = [PickDie(at) for at in self.pickable]
        if self.field:
            stops.append(Action.ENTER)
        if self.may_throw and not self._player.real_dice:
            stops.append(Action.THROW)
        if self.may_throw_out:
            stops.append(Action.THROW_OUT)
        return stops + [Decide(move) for move in self.decisions if move.word in ("stop", "turn", "pass")]

    def keypad(self) -> str:
        if self.field == "sum":
            return "".join(map(str, sorted(set(faces_of(self._player.state))))) + "+-×÷()"
        if self.field:
            return "1234567890-" if self.short and self.short.signed else "1234567890"
        if self._player.real_dice and self.may_throw:
            return "1234560" if self._player.game.takes_miss else "123456"
        return ""

    # Keys and clicks

    def type_sign(self, character: str) -> bool:
        """Signs, where the field takes them. An empty one leaves `/` and Space their usual meaning."""
        if self.field == "sum":
            taken = character in (_SIGNS if self.entry.typed else "-(")
        else:
            taken = character == "-" and self.field == RESULT and not self.entry.typed
        if taken:
            self._type(character)
        return taken

    def act(self, press: Press) -> None:
        if press is Action.CHOOSE:
            press = self.cursor
        match press:
            case _ if press in WAYS or press in TABS:
                self._steer(press)
            case PickDie(index) if index in self.pickable:
                self._pick(index)
            case Digit(digit):
                self._digit(digit)
            case Action.ENTER:
                self._enter()
            case Action.THROW:
                self._throw()
            case Action.THROW_OUT if self._player.dice_due:
                self._throw_out()
            case Decide(move):
                self._decide(move)
            case Action.STOP:
                self._player.play("pass" if self.field == "sum" else "stop")
            case Action.TURN:
                self._player.play("turn")

    def _steer(self, way: Press) -> None:
        stops = self.stops()
        step = 1 if way in (Action.RIGHT, Action.DOWN, Action.NEXT) else -1
        if self.places and way in (Action.UP, Action.DOWN):
            self._pick((min(self.marked) + step) % len(self.pickable))
        elif self.cursor not in stops:
            self.cursor = stops[0] if stops else self.cursor
        elif way in (Action.UP, Action.DOWN):
            row = [stop for stop in stops if isinstance(stop, PickDie) == (way is Action.UP)]
            self.cursor = row[0] if row and self.cursor not in row else self.cursor
        else:
            self.cursor = stepped(stops, self.cursor, step)

    def _pick(self, die: int) -> None:
        if self.places:
            place = self.stops().index(self.cursor)
            self.marked = {die}
            self.cursor = self.stops()[place]
        else:
            self.marked ^= {die}
            self.entry = ThrowEntry()

    def _digit(self, digit: str) -> None:
        if self.field or (self._player.real_dice and not self.places):
            self._type(digit)
        else:
            self._pick_face(int(digit))

    def _pick_face(self, face: int) -> None:
        """Marks one more die of that face; when all of them are marked, lets them go."""
        dice = self._player.state.dice
        alike = {at for at in self.pickable if dice[at].face == face}
        if not self.pickable:
            raise IllegalMove("program-throws")
        if not alike:
            raise IllegalMove("not-thrown", faces=" ".join(str(dice[at].face) for at in self.pickable))
        if self.places:
            self._pick(min(alike))
            return
        free = alike - self.marked
        self.marked = self.marked | {min(free)} if free else self.marked - alike
        self.cursor = Action.THROW

    def _type(self, key: str) -> None:
        if self.field:
            self.entry.typed, self.cursor = (self.entry.typed + key)[: self.longest], Action.ENTER
        elif key == "0" and self._player.game.takes_miss and not self.entry.typed:
            self._player.make(MISS)
        elif throw := self.entry.feed(key, self.dice_to_type):
            self._throw(f"{RESULT} {throw}" if self.short else throw)

    @property
    def dice_to_type(self) -> int:
        return self._player.dice_due or (
            len(self.pickable) - len(self.marked) if self.keeps else self._player.game.dice
        )

    def _enter(self) -> None:
        """A refused number is cleared for the next try, and a refused sum stays to be mended."""
        typed = self.entry.typed
        if not typed:
            raise IllegalMove("type-first")
        if self.field != "sum":
            self.entry = ThrowEntry()
        self._player.play(self._player.game.spelled(self._player.state, typed, by_sheet=self._by_sheet))

    def _throw(self, typed: str | None = None) -> None:
        """Where a decision is due, to throw is to decide on throwing on."""
        player = self._player
        if typed is None and player.real_dice:
            raise IllegalMove("type-the-throw")
        faces = tuple(player.state.dice[at].face for at in sorted(self.marked))
        if self.keeps and (keep := self._player.game.keeping(player.state, faces)):
            player.make(keep)
        elif AGAIN in self.decisions:
            player.make(AGAIN)
        player.play(typed)

    def _throw_out(self) -> None:
        self._throw()
        while self._player.dice_due and self._player.game.in_turn(self._player.state):
            self._player.play(None)

    def _decide(self, move: Move) -> None:
        self._player.make(move)
        if self.places and not self._player.real_dice:
            self._player.play(None)

    def clear(self) -> bool:
        chosen = bool(self.entry.typed or (self.marked and self.keeps))
        self.entry, self.marked = ThrowEntry(), self.marked if self.places else set()
        return chosen

    def reopen(self, move: Move) -> None:
        """As it was before the move's last key."""
        self.entry.typed = keys_of(move) if self.field else keys_of(move)[:-1]

    def prepare(self, move: Move) -> None:
        """Leaves only Enter to be pressed, or with real dice the throw to be typed."""
        self.clear()
        for face in move.values if self.pickable else ():
            self._pick_face(face)
        if self.field and keys_of(move):
            self.entry.typed, self.cursor = keys_of(move), Action.ENTER
        else:
            self.cursor = Decide(move) if Decide(move) in self.stops() else Action.THROW
