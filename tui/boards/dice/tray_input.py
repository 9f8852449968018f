"""A player's half-made move at the dice tray, with the program's dice or with real ones.

It knows no game's moves: the rules say by which `Control` each is made.
"""

from collections.abc import Sequence
from string import digits
from unicodedata import category

from rules import IllegalMove
from rules.games.dice.controls import BUTTONS, TYPED, Control
from rules.games.dice.engine import MISS, RESULT, THROW, AnyDiceGame, Move, ShortEntry, faces_of
from tui.actions import Action, Digit, PickRow, Press
from tui.boards.cursor import TABS, WAYS
from tui.boards.dice.presses import Decide, MoveCursor, PickDie
from tui.boards.dice.typing import begins_number, separates_faces
from tui.boards.throw_entry import ThrowEntry
from tui.cycle import stepped
from tui.table.player_view import PlayerView

KEYS = {Action.STOP: Control.STOP, Action.TURN: Control.TURN}

_LONGEST = 250  # characters; the rules refuse a move long before that


class TrayInput:
    """It lasts for one position.

    `field` is the word of the move whose number is typed, and `marked` are the dice to keep, or the one to
    place. `row` is the row of the sheet that is written next, of the free `rows`. `stray` is a key that was
    pressed in the middle of a throw, and is no face.
    """

    def __init__(self, player: PlayerView[AnyDiceGame]) -> None:
        self._player = player
        game, state, may_move = player.game, player.state, player.may_move
        by_sheet = player.table.terms.dice == "sheet"
        self.decisions: Sequence[Move] = game.legal(state) if may_move else ()
        self.field = game.typed_word(state, by_sheet=by_sheet) if may_move else None
        self.field_control = game.controls.get(self.field, Control.CALL) if self.field else None
        self.short: ShortEntry | None = game.short_entry(state) if by_sheet and player.dice_due else None
        self.turn = (state.seat, state.round)
        self.entry, self.stray = ThrowEntry(), ""
        self._has_typed = False  # as opposed to a number that a hint has put there

        self.keeps, self.places = bool(self.made_by(Control.KEEP)), bool(self.made_by(Control.PLACE))
        placeable = {move.values[0] for move in self.made_by(Control.PLACE)}
        self.pickable = [
            at for at, die in enumerate(state.dice) if not die.kept and (self.keeps or die.face in placeable)
        ]
        best = min if game.lowest_wins else max
        self.marked: set[int] = set()
        if self.places:
            self.marked = {best(self.pickable, key=lambda at: state.dice[at].face)}

        entries = {move: game.row_entry(state, move) for move in self.made_by(Control.ROW)}
        self._row_moves = {row: move for move, (row, _) in entries.items()}
        points = {row: cell.value or 0 for row, cell in entries.values()}
        self.rows = sorted(points)
        self.row = best(self.rows, key=points.__getitem__, default=None)

        self.cursor: Press = next(
            (stop for stop in self.stops() if not isinstance(stop, PickDie)), Action.THROW
        )
        if player.real_dice and self.may_throw and not self.field:
            # On no button, since an Enter typed from habit must decide nothing.
            self.cursor = PickDie(self.pickable[0]) if self.keeps and self.pickable else Action.THROW

    # What can be done now

    def made_by(self, *controls: Control) -> list[Move]:
        return [move for move in self.decisions if self._player.game.control_of(move) in controls]

    @property
    def may_throw(self) -> bool:
        return bool(self._player.dice_due or self.made_by(Control.KEEP, Control.THROW_ON))

    @property
    def may_throw_out(self) -> bool:
        player = self._player
        return bool(player.dice_due) and not player.real_dice and player.game.is_long_turn(player.state)

    def stops(self) -> list[Press]:
        """The dice and buttons that the cursor goes through."""
        stops: list[Press] = []
        if self.places:
            face = self._player.state.dice[min(self.marked)].face
            stops += [Decide(move) for move in self.made_by(Control.PLACE) if move.values == (face,)]
        else:
            stops += [PickDie(at) for at in self.pickable]
        if self.field:
            stops.append(Action.ENTER)
        if self.may_throw and not self._player.real_dice:
            stops.append(Action.THROW)
        if self.may_throw_out:
            stops.append(Action.THROW_OUT)
        if self.row in self._row_moves:
            stops.append(Decide(self._row_moves[self.row]))
        return stops + [Decide(move) for move in self.made_by(*BUTTONS)]

    def keypad(self) -> str:
        if self.field_control is Control.SUM:
            return "".join(map(str, sorted(set(faces_of(self._player.state))))) + "+-×÷()"
        if self.field:
            return "1234567890-" if self.short and self.short.signed else "1234567890"
        if self._player.real_dice and self.may_throw:
            return "1234560" if self._player.game.takes_miss else "123456"
        return ""

    # Keys and clicks

    def type_sign(self, character: str) -> bool:
        """Once a number or a throw has begun, it takes every character. Digits come as presses."""
        if category(character) == "Zs":  # a no-break space, or a thin one
            character = " "
        if character in digits or not character.isprintable():
            return False
        if self.field and (self.entry.typed or begins_number(character)):
            self._type(character)
        elif self.entry.typed:
            self.stray = "" if separates_faces(character) else character
        else:
            return False
        return True

    def end_number(self) -> None:
        """After an arrow or Tab, further digits are not taken for the rest of the number before it."""
        if self.field and self.entry.typed:
            self._type(" ")

    def erase(self) -> bool:
        """False if nothing was typed."""
        if self.stray:
            self.stray = ""
            return True
        return self.entry.erase()

    def act(self, press: Press) -> None:
        self.stray = ""
        if press is Action.CHOOSE:
            press = self.cursor
        match press:
            case PickRow(row) if row in self.rows:
                self._pick_row(row)
            case _ if press in WAYS or press in TABS:
                self._steer(press)
            case MoveCursor(to) if to in self.stops():
                self.cursor = to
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
            case Action() if press in KEYS:
                self._press_button(KEYS[press])

    def _pick_row(self, row: int) -> None:
        self.row = row
        if row in self._row_moves:
            self.cursor = Decide(self._row_moves[row])

    def _press_button(self, control: Control) -> None:
        """If its move is not legal now, the rules say why."""
        if moves := self.made_by(control):
            self._decide(moves[0])
        elif word := self._player.game.word_for(control):
            self._player.play(word)
        else:
            raise IllegalMove("no-such-decision")

    def _steer(self, way: Press) -> None:
        stops = self.stops()
        step = 1 if way in (Action.RIGHT, Action.DOWN, Action.NEXT) else -1
        if self.row is not None and way in (Action.UP, Action.DOWN):
            self._pick_row(stepped(self.rows, self.row, step))
        elif self.places and way in (Action.UP, Action.DOWN):
            self._pick(stepped(self.pickable, min(self.marked), step))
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
            stops = self.stops()
            self.cursor = stops[min(place, len(stops) - 1)]
        else:
            self.marked ^= {die}
            self.entry = ThrowEntry()

    def _digit(self, digit: str) -> None:
        if self.field or (self._player.real_dice and self.may_throw):
            self._type(digit)
        elif self.pickable:
            self._pick_face(int(digit))
        else:
            raise (
                IllegalMove("no-throw-due")
                if self.decisions and not self.may_throw
                else IllegalMove("program-throws")
            )

    def _pick_face(self, face: int) -> None:
        """Marks one more die of that face; when all of them are marked, lets them go."""
        dice = self._player.state.dice
        alike = {at for at in self.pickable if dice[at].face == face}
        if not alike:
            raise IllegalMove("not-thrown", faces=" ".join(str(dice[at].face) for at in self.pickable))
        if self.places:
            self._pick(min(alike))
            return
        free = alike - self.marked
        self.marked = self.marked | {min(free)} if free else self.marked - alike
        self.cursor = Action.THROW

    def _type(self, key: str) -> None:
        typed = self.entry.typed
        if key == "0" and not typed and self.short and self.short.zero_at_once:
            self._player.play(f"{RESULT} 0")
        elif self.field:
            if not (key.isspace() and typed[-1:].isspace()):
                self.entry.typed = (typed + key)[:_LONGEST]
            self.cursor, self._has_typed = Action.ENTER, True
        elif key == "0" and self._player.game.takes_miss and not typed:
            self._player.make(MISS)
        elif throw := self.entry.feed(key, self._dice_to_type()):
            self._throw(f"{RESULT} {throw}" if self.short else throw)

    def _decision_to_throw(self) -> Move | None:
        """Where a decision is due, to throw is to decide on throwing. Raises IllegalMove."""
        game, state = self._player.game, self._player.state
        if self.keeps:
            return game.keeping(state, tuple(state.dice[at].face for at in self.marked))
        return next(iter(self.made_by(Control.THROW_ON)), None)

    def _dice_to_type(self) -> int:
        game, state, decision = self._player.game, self._player.state, self._decision_to_throw()
        return game.dice_due(state if decision is None else game.apply(state, decision))

    def _enter(self) -> None:
        """A refused number is cleared for the next try, and a refused sum stays to be mended."""
        typed = self.entry.typed
        if not typed:
            raise IllegalMove("type-first")
        if self.field_control is not Control.SUM:
            self.entry = ThrowEntry()
        self._player.play(f"{self.field} {typed}")

    def _throw(self, typed: str | None = None) -> None:
        player = self._player
        if typed is None and player.real_dice:
            raise IllegalMove("type-the-throw")
        if (decision := self._decision_to_throw()) is not None:
            player.make(decision)
        if decision is None or self._turn_goes_on:
            player.play(typed)

    @property
    def _turn_goes_on(self) -> bool:
        """Whether a further throw of the same turn is due."""
        player = self._player
        return bool(player.dice_due) and (player.state.seat, player.state.round) == self.turn

    def _throw_out(self) -> None:
        self._throw()
        while self._turn_goes_on:
            self._player.play(None)

    def _decide(self, move: Move) -> None:
        self._player.make(move)
        if self.places and not self._player.real_dice and self._turn_goes_on:
            self._player.play(None)

    @property
    def has_begun(self) -> bool:
        """Whether something is typed or chosen."""
        return bool(self.entry.typed or (self.marked and self.keeps))

    def clear(self) -> bool:
        """False if there was nothing to clear."""
        chosen = self.has_begun
        self.entry, self.stray = ThrowEntry(), ""
        if not self.places:
            self.marked = set()
        return chosen

    def take_over(self, old: "TrayInput") -> None:
        """Keeps a half-typed number when somebody else changes the sheet, or only its end would be stored."""
        if old._has_typed and old.entry.typed and (old.field, old.turn) == (self.field, self.turn):
            self.entry, self._has_typed = old.entry, True
            if old.row is not None and old.row in self.rows:
                self._pick_row(old.row)

    def _keys_of(self, move: Move) -> str:
        """What is typed for a move; nothing for one that has a key or a button of its own."""
        if move.word in (THROW, RESULT) or self._player.game.control_of(move) in TYPED:
            return move.text or "".join(map(str, move.values))
        return ""

    def reopen(self, move: Move) -> None:
        """As it was before the move's last key."""
        self.entry.typed = self._keys_of(move) if self.field else self._keys_of(move)[:-1]

    def prepare(self, move: Move) -> None:
        """Leaves only Enter to be pressed, or with real dice the throw to be typed."""
        self.clear()
        if move in self.made_by(Control.KEEP, Control.PLACE):
            for face in move.values:
                self._pick_face(face)
        self.row = next((row for row, each in self._row_moves.items() if each == move), self.row)
        if self.field and self._keys_of(move):
            self.entry.typed, self.cursor = self._keys_of(move), Action.ENTER
        else:
            self.cursor = Decide(move) if Decide(move) in self.stops() else Action.THROW
