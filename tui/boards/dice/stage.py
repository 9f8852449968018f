"""Throwing, keeping and deciding at the dice tray, with the program's dice or with real ones."""

import random
from collections.abc import Sequence

from rules.games.dice.engine import MISS, AnyDiceGame, DiceGame, Die, Move, ShortEntry
from tui.actions import Offer, Press
from tui.boards.dice.tray import Button, ShownDie, Tray, paint_tray
from tui.boards.stage import Size, Stage
from tui.boards.throw_entry import ThrowEntry
from tui.paint.canvas import Canvas
from tui.panels.sheet import SheetPanel
from tui.table.sitting import Sitting

_SMALLEST = (31, 12)
_TUMBLES, _TUMBLE_SECONDS = 3, 0.07
_LONGEST_NUMBER = 4
_THROW = Press("throw")


class DiceStage(Stage):
    side_width = 26
    widest_side = 120

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        assert isinstance(sitting.game, DiceGame)
        self.game: AnyDiceGame = sitting.game
        self.sheet = SheetPanel(sitting, self.game)
        self._entry = ThrowEntry()
        self._marked: set[int] = set()  # the dice that the player means to keep
        self._cursor = _THROW
        self._tumbles = 0

    def reset(self) -> None:
        self._entry, self._marked, self._tumbles = ThrowEntry(), set(), 0
        self.sheet.follow()
        stops = self._stops()
        self._cursor = _THROW if _THROW in stops or not stops else stops[0]

    # What can be done now

    def _decisions(self) -> Sequence[Move]:
        return self.game.legal(self.sitting.state) if self.sitting.may_move else ()

    def _keepable(self) -> list[int]:
        if not any(move.word == "keep" for move in self._decisions()):
            return []
        return [index for index, die in enumerate(self.sitting.state.dice) if not die.kept]

    def _short_entry(self) -> ShortEntry | None:
        by_sheet = self.sitting.table.terms.dice == "sheet" and self.sitting.dice_due
        return self.game.short_entry(self.sitting.state) if by_sheet else None

    def _takes_number(self) -> bool:
        return self._short_entry() == ShortEntry(faces=0)

    def _may_throw(self) -> bool:
        return bool(self.sitting.dice_due or self._keepable())

    def _stops(self) -> list[Press]:
        """The dice and buttons that the cursor goes through."""
        throws = self._takes_number() or (self._may_throw() and not self.sitting.real_dice)
        return [
            *(Press("die", index) for index in self._keepable()),
            *[_THROW] * throws,
            *(Press("decide", move) for move in self._decisions() if move.word != "keep"),
        ]

    # Keys and clicks

    def act(self, press: Press) -> None:
        action, value = self._cursor if press.action == "choose" else press
        if action in ("left", "right", "up", "down", "next", "previous"):
            self._steer(action)
        elif action == "die" and value in self._keepable():
            self._marked ^= {value}
            self._entry = ThrowEntry()
        elif action == "throw":
            self._throw()
        elif action == "decide":
            self.sitting.make(value)
        elif action in ("stop", "turn"):
            self.sitting.play(action)
        elif action == "digit":
            self._type(value) if self.sitting.real_dice else self._keep_face(int(value))
        elif action == "erase":
            self._entry.erase()

    def _steer(self, way: str) -> None:
        stops = self._stops()
        if self._cursor not in stops:
            return
        if way in ("up", "down"):
            row = [stop for stop in stops if (stop.action == "die") == (way == "up")]
            self._cursor = row[0] if row and self._cursor not in row else self._cursor
        else:
            self._cursor = stops[
                (stops.index(self._cursor) + (1 if way in ("right", "next") else -1)) % len(stops)
            ]

    def _keep_face(self, face: int) -> None:
        """Marks one more die of that face; when all of them are marked, lets them go."""
        dice = self.sitting.state.dice
        alike = {index for index in self._keepable() if dice[index].face == face}
        if not alike:
            self.sitting.play(f"keep {face}" if self._keepable() else str(face))  # refused, with the cause
        elif free := alike - self._marked:
            self._marked.add(min(free))
        else:
            self._marked -= alike
        self._cursor = _THROW

    def _keep(self) -> Move | None:
        dice = self.sitting.state.dice
        faces = tuple(dice[index].face for index in sorted(self._marked))
        return self.game.keeping(self.sitting.state, faces) if self._keepable() else None

    def _throw(self, typed: str | None = None) -> None:
        if self._takes_number() and self._entry.typed:
            self.sitting.play(f"result {self._entry.typed}")
            return
        if (typed or not self.sitting.real_dice) and (keep := self._keep()):
            self.sitting.make(keep)
        self.sitting.play(typed)

    def _dice_to_type(self) -> int:
        return self.sitting.dice_due or len(self._keepable()) - len(self._marked)

    def _type(self, digit: str) -> None:
        if self._takes_number():
            self._entry.typed = (self._entry.typed + digit)[:_LONGEST_NUMBER]
        elif digit == "0" and self.game.takes_miss and not self._entry.typed:
            self.sitting.make(MISS)
        elif throw := self._entry.feed(digit, self._dice_to_type()):
            self._throw(f"result {throw}" if self._short_entry() else throw)

    def cancel(self) -> bool:
        chosen = bool(self._entry.typed or self._marked)
        self._entry, self._marked = ThrowEntry(), set()
        return chosen

    def show_hint(self, move: Move) -> None:
        self._marked = set()
        for face in move.values if move.word == "keep" else ():
            self._keep_face(face)
        wanted = _THROW if move.word == "keep" else Press("decide", move)
        self._cursor = wanted if wanted in self._stops() else self._cursor

    # Words

    def _label(self, move: Move) -> str:
        faces = " ".join(map(str, move.values))
        return self.sitting.about(
            f"move.{move.word}" + ("-none" if move == Move("keep") else ""), faces=faces
        )

    def hint_text(self, move: Move) -> str:
        return self._label(move)

    def task(self) -> str:
        about = self.sitting.about
        if self._takes_number():
            return about("prompt.type-number")
        if self.sitting.real_dice and self.sitting.dice_due:
            key = "prompt.type-result" if self._short_entry() else "prompt.type-throw"
            return about(key, count=self.sitting.dice_due)
        return super().task()

    def offers(self) -> Sequence[Offer]:
        words, real = self.sitting.words, self.sitting.real_dice
        offers = []
        if self._takes_number():
            offers += [Offer("digit", words("action.number"), "0-9"), Offer("choose", words("action.enter"))]
        elif real and self._may_throw():
            offers += [Offer("digit"), *[Offer("digit", words("action.miss"), "0")] * self.game.takes_miss]
        elif self._cursor == _THROW:
            offers += [Offer("choose", words("action.throw"), words("key.space"))]
        if self._cursor.action != "throw":
            offers += [Offer("choose", words("action.keep") if self._cursor.action == "die" else "")]
        offers += [Offer("digit", words("action.keep"))] * (bool(self._keepable()) and not real)
        offers += [Offer(move.word) for move in self._decisions() if move.word in ("stop", "turn")]
        return offers + [Offer(action) for action in self.extras() if action == "spoke" or real]

    def extras(self) -> Sequence[str]:
        match = self.sitting.match
        return ["spoke"] * (not match.over and bool(self.game.asides(match.state))) + ["edit"] * bool(
            match.plies
        )

    # Animation

    def begin(self) -> None:
        last = self.sitting.last_move()
        self._tumbles = _TUMBLES if last and not last[1].word and not self.sitting.real_dice else 0

    def delay(self) -> float | None:
        return _TUMBLE_SECONDS if self._tumbles else None

    def advance(self) -> None:
        self._tumbles = max(0, self._tumbles - 1)

    def skip(self) -> None:
        self._tumbles = 0

    # Painting

    def size(self, width: int, height: int) -> Size:
        height = height - 2 if height >= 20 else height
        return max(_SMALLEST[0], min(width, 37 if height < 26 else 51)), max(_SMALLEST[1], min(height, 44))

    def _dice(self) -> list[ShownDie]:
        sitting, groups = self.sitting, self.game.groups
        lying: Sequence[Die] = sitting.state.dice
        typing = bool(self._entry.typed) and not self._takes_number()
        fresh = not lying or (typing and not self.game.throw_count(sitting.state))
        if fresh:
            count = self.game.dice_due(sitting.state) or self.game.dice
            lying = [Die(0, group=groups[index] if groups else "") for index in range(count)]
        typed, keepable, shown = iter(self._entry.faces(len(lying))), self._keepable(), []
        for index, die in enumerate(lying):
            kept, face = die.kept or index in self._marked, die.face or None
            if not kept and (typing or self._tumbles):
                face = next(typed) if typing else random.randint(1, 6)
            press = Press("die", index) if index in keepable else None
            shown.append(
                ShownDie(
                    face,
                    kept,
                    die.group,
                    sitting.about(f"label.{die.group}") if die.group else "",
                    sitting.about("label.kept") if kept else "",
                    press == self._cursor,
                    press or (_THROW if self._cursor == _THROW and not keepable else None),
                )
            )
        return shown

    def _buttons(self) -> list[Button]:
        throw = self.sitting.words("action.enter" if self._takes_number() else "action.throw")
        return [
            Button(throw if stop == _THROW else self._label(stop.value), stop, stop == self._cursor)
            for stop in self._stops()
            if stop.action != "die"
        ]

    def _keypad(self) -> str:
        if self._takes_number():
            return "1234567890"
        return "123456" + "0" * self.game.takes_miss if self.sitting.real_dice and self._may_throw() else ""

    def paint(self, canvas: Canvas) -> None:
        sitting, game, state, about = self.sitting, self.game, self.sitting.state, self.sitting.about
        typed, count = self._entry.typed, game.throw_count(state)
        title = [sitting.names[state.thrower if state.dice and not typed else state.seat]]
        working = "" if typed or self._tumbles else about.note("working", game.working(state))
        tray = Tray(
            title=sitting.words.shown(" · ").join(title + [about.note("label", count)] * bool(count)),
            dice=self._dice(),
            working=typed if self._takes_number() else working,
            need="" if sitting.turn is None else _need(sitting, game),
            buttons=self._buttons(),
            keypad=self._keypad(),
            cheer=bool(working) and self.sheet.cheers,
        )
        paint_tray(canvas, tray)

    def paint_side(self, canvas: Canvas) -> None:
        self.sheet.paint(canvas)


def _need(sitting: Sitting, game: AnyDiceGame) -> str:
    need = game.need(sitting.state)
    return (
        "" if need is None else sitting.about(f"need.{need.code}", **{"seat": sitting.turn, **need.details})
    )
