"""The dice tray and the score sheet beside it: what they show, and which keys they offer."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.games.dice.controls import Control
from rules.games.dice.engine import THROW, AnyDiceGame, Die, Move, State
from tui.actions import Action, Offer, Press
from tui.boards.cursor import TABS, WAYS
from tui.boards.dice.layout import TrayLayout, sheet_first, tray_size
from tui.boards.dice.move_labels import MoveLabels
from tui.boards.dice.pictures import BARS, Picture, picture_of
from tui.boards.dice.pictures.scene import PictureScene
from tui.boards.dice.presses import Decide, PickDie
from tui.boards.dice.tray import (
    ShownDie,
    Tray,
    paint_finger_strip,
    paint_strip,
    paint_tray,
)
from tui.boards.dice.tray_input import KEYS, TrayInput
from tui.boards.game_view import GameView, Size
from tui.boards.panels.sheet import SheetPanel
from tui.paint.canvas import Canvas, Rect
from tui.paint.shapes import PaintedButton
from tui.table.player_view import PlayerView

TROPHY_ROWS = 4
_TUMBLES, _TUMBLE_SECONDS = 3, 0.07


class DiceView(GameView[AnyDiceGame]):
    side_width = 26
    widest_side = 120
    rows_below = 10

    def __init__(self, player: PlayerView[AnyDiceGame]) -> None:
        super().__init__(player)
        self.sheet = self.new_sheet()
        self.pending = self.new_input()
        self._reopened: tuple[int, object] | None = None  # the table's version, and the entry taken back
        self._tumbles = 0
        self.layout = TrayLayout(player)

    def new_sheet(self) -> SheetPanel:
        return SheetPanel(self.player)

    def new_input(self) -> TrayInput:
        return TrayInput(self.player)

    def reset(self) -> None:
        old, self.pending, self._tumbles = self.pending, self.new_input(), 0
        self.pending.take_over(old)
        self.sheet.follow()
        if self._reopened and self._reopened[0] == self.player.table.version and self.player.may_move:
            if isinstance(move := self._reopened[1], Move):
                self.pending.reopen(move)
        else:
            self._reopened = None
        self._point_at_row()

    def _point_at_row(self) -> None:
        self.sheet.point_at(self.pending.row, self.pending.rows)

    # Keys and clicks

    def type_sign(self, character: str) -> bool:
        return self.pending.type_sign(character)

    def act(self, press: Press) -> None:
        self.pending.act(press)
        self._point_at_row()

    def take_at_any_time(self, press: Press) -> bool:
        if press is Action.ERASE:
            if not self.pending.erase() and self._may_reopen:
                self._reopen()
            return True
        if press in WAYS or press in TABS:
            self.pending.end_number()
        if press in (Action.UP, Action.DOWN) and self.pending.row is not None:
            return False
        arrows_are_free = len(self.pending.stops()) < 2 and not self.pending.places
        return self.sheet.act(press, with_arrows=arrows_are_free)

    @property
    def _may_reopen(self) -> bool:
        table, user = self.player.table, self.player.user
        in_play = self.player.real_dice and self.player.looking_at is None
        return in_play and table.may_reopen(user)

    def _reopen(self) -> None:
        """Takes back the last entry, and leaves it as it was before its last key."""
        table, user = self.player.table, self.player.user
        move = table.match.plies[table.undo_point(user) or 0].move
        table.propose(user, "undo")
        self._reopened = (table.version, move)

    def cancel(self) -> bool:
        """Esc puts a reopened entry back as it was."""
        if self.sheet.close_overview():
            return True
        if self._reopened:
            self.player.table.redo(self.player.user)
            return True
        return self.pending.clear()

    def cancel_label(self) -> str:
        if self.sheet.shows_overview:
            return self.player.words("action.back")
        return self.player.words("action.cancel") if self._reopened or self.pending.has_begun else ""

    def show_hint(self, move: Move) -> None:
        self.pending.prepare(move)
        self._point_at_row()

    # Words

    @property
    def _labels(self) -> MoveLabels:
        return MoveLabels(self.player.game, self.player.state, self.player.game_words)

    def hint_text(self, move: Move) -> str:
        return self._labels.advice(move)

    def task(self) -> str:
        player, pending, game_words = self.player, self.pending, self.player.game_words
        if pending.stray:
            return game_words("prompt.no-face", key=pending.stray)
        if pending.short:
            return game_words(f"prompt.type-{pending.short.kind}", count=pending.short.faces)
        if player.real_dice and player.dice_due:
            return game_words("prompt.type-throw", count=player.dice_due)
        return super().task()

    def offers(self) -> Sequence[Offer]:
        words, pending, real = self.player.words, self.pending, self.player.real_dice
        offers, extras = self._main_offers(), self.extras()
        erase = Offer(Action.ERASE, cap=words("key.backspace"), for_keys=bool(pending.keypad()))
        if pending.entry.typed:  # letters are no commands now
            return [*offers, erase]
        if pending.may_throw_out:
            offers.append(Offer(Action.THROW_OUT))
        if pending.keeps and not real:
            offers.append(Offer(Action.DIGIT, words("action.keep")))
        for action, control in KEYS.items():
            for move in pending.made_by(control)[:1]:
                label = self.player.game_words.find(f"action.{move.word}") or self._labels.button(move)
                offers.append(Offer(action, label))
        if Action.SPOKE in extras:
            offers.append(Offer(Action.SPOKE))
        if self.sheet.hides_players:
            offers.append(Offer(Action.TOTALS))
        if real and Action.EDIT in extras:
            offers.append(Offer(Action.EDIT))
        return [*offers, erase] if self._may_reopen else offers

    def _main_offers(self) -> list[Offer]:
        words, game_words, pending = self.player.words, self.player.game_words, self.pending
        if pending.places:
            die, place = (
                Offer(Action.DIGIT, game_words("action.die")),
                Offer(Action.RIGHT, game_words("action.place"), for_keys=True),
            )
            return [die, place, Offer(Action.CHOOSE, game_words("action.put"))]
        offers = []
        if pending.field_control in (Control.CALL, Control.NUMBER):
            offers.append(Offer(Action.DIGIT, words("action.number"), "0-9"))
        if self.player.real_dice and pending.may_throw and not pending.field:
            offers.append(Offer(Action.DIGIT))
            if self.player.game.takes_miss:
                offers.append(Offer(Action.DIGIT, words("action.miss"), "0"))
        if pending.cursor == Action.THROW and Action.THROW in pending.stops():
            offers += [Offer(Action.CHOOSE, words("action.throw"), words("key.space"))]
        elif pending.cursor in pending.stops():
            label = "action.enter" if pending.cursor is Action.ENTER else "action.choose"
            if isinstance(pending.cursor, PickDie):
                label = "action.keep"
            offers += [Offer(Action.CHOOSE, game_words(label))]
        if len(pending.rows) > 1:
            offers.insert(1, Offer(Action.DOWN, game_words("action.row"), for_keys=True))
        return offers

    def extras(self) -> Sequence[Action]:
        match = self.player.match
        may_speak = not match.over and bool(self.player.game.asides(match.state))
        wanted = {
            Action.TOTALS: self.player.game.seats > 1,
            Action.SPOKE: may_speak,
            Action.EDIT: bool(match.plies),
        }
        return [action for action, holds in wanted.items() if holds]

    # Animation

    def begin(self) -> None:
        """Dice tumble when the program throws them, and when an answer turns them over."""
        self._tumbles = 0
        if last := self.player.last_move():
            move = last[1]
            is_thrown = move.word == THROW and not self.player.real_dice
            if is_thrown or self.player.game.control_of(move) is Control.NUMBER:
                self._tumbles = _TUMBLES

    def delay(self) -> float | None:
        return _TUMBLE_SECONDS if self._tumbles else None

    def advance(self) -> None:
        self._tumbles = max(0, self._tumbles - 1)

    def skip(self) -> None:
        self._tumbles = 0

    # Painting

    def size(self, width: int, height: int) -> Size:
        return tray_size(width, height)

    def places(self, width: int, height: int) -> tuple[Rect, Rect] | None:
        """With real dice the sheet comes first."""
        real_dice = self.player.real_dice
        if self.layout.suits_fingers(width):
            with_keypad = self._tray() if real_dice or self.pending.keypad() else None
            return self.layout.places_for_fingers(width, height, with_keypad)
        if not real_dice:
            return None
        needed = max(self.side_width, self.sheet.width_for_all())
        return sheet_first(width, height, self.size(width, height), needed)

    def resize(self, board: Rect, side: Rect) -> None:
        self.layout.resize(board, side)
        self.sheet.resize(side.width, side.height)

    @property
    def _is_typing_dice(self) -> bool:
        return bool(self.pending.entry.typed) and not self.pending.field

    def _lying(self) -> Sequence[Die]:
        """The dice on the table, or blank ones for a throw that is being typed or is the first."""
        state, groups = self.player.state, self.player.game.groups
        some_stay = self.player.game.in_turn(state) and self.player.game.keeps_dice
        if self._is_typing_dice and self._are_all_kept():
            some_stay = False
        if state.dice and (some_stay or not self._is_typing_dice):
            return self.player.game.on_table(state)
        count = self.player.game.dice_due(state) or self.player.game.dice
        return [Die(0, group=groups[at] if groups else "") for at in range(count)]

    def _are_all_kept(self) -> bool:
        """Then all are thrown anew."""
        return all(die.kept or at in self.pending.marked for at, die in enumerate(self.player.state.dice))

    def _dice(self) -> list[ShownDie]:
        pending, game_words, lying = self.pending, self.player.game_words, self._lying()
        typed, shown = iter(pending.entry.faces(len(lying)) if self._is_typing_dice else ()), []
        for at, die in enumerate(lying):
            kept, face = bool(die.face) and (die.kept or at in pending.marked), die.face or None
            if self._is_typing_dice and not kept:
                face = next(typed, None)
            elif self._tumbles and face and self._is_tumbling(at, die):
                face = random.randint(1, 6)
            press = PickDie(at) if at in pending.pickable else None
            throws = Action.THROW in pending.stops() and not pending.decisions
            group = game_words(f"label.{die.group}") if die.group else ""
            label = game_words("label.kept") if kept and self.player.game.keeps_dice else ""
            current = press == pending.cursor or (kept and pending.places)
            shown.append(
                ShownDie(face, kept, die.group, group, label, current, Action.THROW if throws else press)
            )
        return shown

    def _is_tumbling(self, at: int, die: Die) -> bool:
        """After a throw the loose dice, and after an answer those that are turned over."""
        last = self.player.last_move()
        if last and last[1].word != THROW:
            return die not in self.player.game.on_table(last[0])
        if last and 0 < len(last[1].values) < len(last[0].dice) and self.player.game.keeps_dice:
            return not last[0].dice[at].kept
        return not die.kept

    def _button_label(self, stop: Press) -> str:
        words, game_words = self.player.words, self.player.game_words
        if isinstance(stop, Decide):
            return self._labels.button(stop.move)
        if stop is Action.THROW:
            return (
                game_words("move.go-on") if self.pending.made_by(Control.THROW_ON) else words("action.throw")
            )
        return game_words("action.enter") if stop is Action.ENTER else words("action.throw-out")

    def _buttons(self) -> list[PaintedButton]:
        stops = (stop for stop in self.pending.stops() if not isinstance(stop, PickDie))
        return [PaintedButton(self._button_label(stop), stop, stop == self.pending.cursor) for stop in stops]

    def _title(self, *, fresh: bool) -> str:
        player, state = self.player, self.player.state
        count = player.game_words.note("label", self.player.game.throw_count(state))
        if not fresh and not self.player.game.in_turn(state) and not self.pending.decisions:
            return player.news_words("face.threw", seat=state.thrower)
        return player.words.shown(" · ").join(filter(None, (player.news_words.names[state.seat], count)))

    def _slip(self) -> str:
        return self.player.words.shown(self.pending.entry.typed)

    def _need(self) -> str:
        player = self.player
        need = None if player.turn is None else self.player.game.need(player.state)
        return (
            ""
            if need is None
            else player.game_words(f"need.{need.code}", **{"seat": player.turn, **need.details})
        )

    def state_while_tumbling(self) -> State[Any]:
        """While the dice tumble, nothing must give away how they will fall."""
        player = self.player
        return player.state_after(player.shown - 1) if self._tumbles else player.state

    def _paint_picture(self, picture: Picture, canvas: Canvas) -> None:
        player, pending, state = self.player, self.pending, self.state_while_tumbling()
        typed = pending.entry.typed if pending.short else None
        stops = pending.stops() if pending.places else []
        picture.paint(
            PictureScene(canvas, player.game, state, player.game_words, typed, stops, pending.cursor)
        )

    def paint(self, canvas: Canvas) -> None:
        strip = paint_finger_strip if self.layout.for_fingers else paint_strip
        (strip if self.layout.is_strip else paint_tray)(canvas, self._tray())

    def _tray(self) -> Tray:
        player, pending, state = self.player, self.pending, self.player.state
        on_slip = pending.field_control is Control.CALL
        by_result = (
            player.table.terms.dice == "sheet" and not state.dice and self.player.game.short_entry(state)
        )
        without_dice = on_slip or bool(by_result and by_result.kind != "dice")
        picture = picture_of(player.match.game)
        if without_dice and picture and picture.shows_throws:
            picture = BARS
        quiet = on_slip or self._is_typing_dice or self._tumbles
        working = "" if quiet else player.game_words.note("working", self.player.game.working(state))
        return Tray(
            title=self._title(fresh=on_slip or self._is_typing_dice or not state.dice),
            dice=() if without_dice else self._dice(),
            lifts=self.player.game.keeps_dice,
            slip=self._slip() if on_slip else None,
            field=self._slip() if pending.field and not on_slip else None,
            working=working,
            cheer=bool(working) and self.sheet.cheers,
            picture=picture and partial(self._paint_picture, picture),
            picture_rows=picture.rows if picture else 0,
            need="" if self._tumbles else self._need(),
            buttons=self._buttons(),
            keypad=pending.keypad(),
            controls=2 if player.real_dice or pending.field else 1,
            for_fingers=self.layout.for_fingers,
        )

    def trophy_place(self, board: Rect, side: Rect) -> Rect:
        """Where the buttons were, so that the last throw stays in view."""
        if self.layout.is_strip and not self._tray().dice:
            return board
        if self.layout.is_strip and board.height < 2 * TROPHY_ROWS:
            return board._replace(x=board.width // 2, width=board.width - board.width // 2)
        rows = TROPHY_ROWS if board.height < 26 else 6
        return Rect(board.x, board.bottom - rows, board.width, rows)

    def paint_side(self, canvas: Canvas) -> None:
        self.sheet.paint(canvas)
