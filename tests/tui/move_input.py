"""Makes any move of any game at its table, by keys or by mouse. A new kind of view needs a pair here."""

from rules.games.crossing.game import Crossing
from rules.games.dice.controls import TYPED, Control
from rules.games.race.moves import field_of
from rules.games.sheet.zettel import row_of
from tui.actions import Action, Digit, PickField, PickRow
from tui.boards.board import BoardView
from tui.boards.dice.maexchen import MaexchenView, PickValue
from tui.boards.dice.presses import Decide, PickDie
from tui.boards.dice.view import DiceView
from tui.boards.race.view import PickStep, RaceView
from tui.boards.sheet import FreeSheetView
from tui.boards.tabletop.matchsticks import MatchsticksView
from tui.boards.tabletop.memory import MemoryView
from tui.boards.tabletop.mikado import ChooseGrip, MikadoView
from tui.boards.tabletop.sticks import PickStick


async def _press_until(player, key, holds):
    for _ in range(300):
        if holds():
            return
        await player.press(key)
    raise AssertionError(f"{key} does not get there:\n{player.text}")


async def _tab_to(player, place):
    await _press_until(player, "tab", lambda: player.page.view.cursor == place)


async def _board_by_keys(player, ply):
    if player.match.chance or ply.text == "pass":
        await player.press("enter" if player.match.chance else "s")
    else:
        await player.move_by_keys(ply.text)


async def _board_by_mouse(player, ply):
    match = player.match
    if match.chance or ply.text == "pass":
        await player.click_on(Action.CHOOSE if match.chance else Action.STOP)
        return
    steps = player.steps_of(ply.text)
    could_go_on = isinstance(match.rules, Crossing) and match.rules.is_halfway(match.state, steps)
    for field in steps + steps[-1:] * could_go_on:
        await player.click_on(PickField(field))


async def _race_by_keys(player, ply):
    if player.match.chance or ply.text == "pass":
        await player.press("enter" if player.match.chance else "s")
        return
    played, steps = len(player.match.plies), player.steps_of(ply.text)
    for step in steps[len(player.page.view.selection.chosen) :]:
        if len(player.match.plies) == played:
            await _tab_to(player, step)
            await player.press("enter")


async def _race_by_mouse(player, ply):
    if player.match.chance or ply.text == "pass":
        await player.click_on(Action.THROW if player.match.chance else Action.STOP)
        return
    played, view = len(player.match.plies), player.page.view
    for step in player.steps_of(ply.text)[len(view.selection.chosen) :]:
        several = len(view.stops_on(field_of(step))) > 1
        if len(player.match.plies) == played and not (several and field_of(view.cursor) == field_of(step)):
            await player.click_on(PickField(field_of(step)))
        if several:
            await player.click_on(PickStep(step))


async def _dice_by_keys(player, ply):
    move, pending, control = ply.move, player.page.view.pending, player.match.rules.control_of(ply.move)
    if player.match.chance or control is Control.THROW_ON:
        await player.press("space")
    elif control in TYPED:
        await player.press(*ply.text.partition(" ")[2], "enter")
    elif control is Control.KEEP:
        await player.press(*map(str, move.values), "space")
    elif control in (Control.STOP, Control.TURN):
        await player.press("s" if control is Control.STOP else "w")
    else:
        if control is Control.PLACE:
            await player.press(str(move.values[0]))
        await _press_until(
            player, "down" if control is Control.ROW else "right", lambda: pending.cursor == Decide(move)
        )
        await player.press("enter")


async def _dice_by_mouse(player, ply):
    move, pending, match = ply.move, player.page.view.pending, player.match
    control = match.rules.control_of(move)
    if control in (Control.KEEP, Control.PLACE):
        for face in move.values:
            alike = [at for at in pending.pickable if match.state.dice[at].face == face]
            await player.click_on(PickDie(min(alike, key=pending.marked.__contains__)))
    if control is Control.ROW:
        await player.click_on(PickRow(match.rules.row_entry(match.state, move)[0]))
    if match.chance or control in (Control.KEEP, Control.THROW_ON):
        await player.click_on(Action.THROW)
    elif control in TYPED:
        for sign in ply.text.partition(" ")[2].replace(" ", ""):
            await player.click_on(Digit({"*": "×", "/": "÷"}.get(sign, sign)))
        await player.click_on(Action.ENTER)
    else:
        await player.click_on(Decide(move))


async def _cup_by_keys(player, ply):
    if ply.move.word == "say":
        await player.press(*str(ply.move.values[0]), "enter")
    elif player.match.chance:
        await player.press("space")
    else:
        await _press_until(player, "tab", lambda: player.page.view.pending.cursor == Decide(ply.move))
        await player.press("enter")


async def _cup_by_mouse(player, ply):
    if ply.move.word == "say" and player.page.view.pending.value != ply.move.values[0]:
        await player.click_on(PickValue(ply.move.values[0]))
    await player.click_on(Action.THROW if player.match.chance else Decide(ply.move))


async def _sheet_by_keys(player, ply):
    if ply.move.word == "lost":
        await player.press("s", str(ply.move.values[0] + 1))
    else:
        await _press_until(player, "down", lambda: player.page.view.pending.row == row_of(ply.move))
        await player.press(*str(ply.move.values[0]), "enter")


async def _sheet_by_mouse(player, ply):
    if ply.move.word == "lost":
        await player.click_on(Action.STOP)
        await player.click_text(f"{player.match.players[ply.move.values[0]]} has lost")
    else:
        for press in (PickRow(row_of(ply.move)), *map(Digit, str(ply.move.values[0])), Action.ENTER):
            await player.click_on(press)


async def _memory_by_keys(player, ply):
    await player.press("tab")  # it turns a missed pair back, too
    await _tab_to(player, ply.text.split()[1])
    await player.press("enter")


async def _memory_by_mouse(player, ply):
    if any(press is Action.TURN_BACK for _, press in player.links):
        await player.click_on(Action.TURN_BACK)
    await player.click_on(PickField(ply.text.split()[1]))


async def _mikado_by_keys(player, ply):
    if player.match.chance or ply.text == "rethrow":
        await player.press("enter" if player.match.chance else "w")
    else:
        await _tab_to(player, ply.move.number)
        await player.press(str(["lift", "slide", "press", "flick"].index(ply.move.word) + 1))


async def _mikado_by_mouse(player, ply):
    if player.match.chance or ply.text == "rethrow":
        await player.click_on(Action.CHOOSE if player.match.chance else Action.TURN)
    else:
        stick = PickStick(ply.move.number)
        spots = (rect.middle for rect, press in player.links if press == stick)
        await player.click(*next(spot for spot in spots if player.pressed(*spot) == stick))
        await player.click_on(ChooseGrip(ply.move.word))


async def _matches_by_keys(player, ply):
    for place in filter(None, ply.move):
        await _tab_to(player, place)
        await player.press("enter")


async def _matches_by_mouse(player, ply):
    for place in filter(None, ply.move):
        await player.click_on(PickField(place))


_INPUTS = {
    RaceView: {"keys": _race_by_keys, "mouse": _race_by_mouse},
    BoardView: {"keys": _board_by_keys, "mouse": _board_by_mouse},
    FreeSheetView: {"keys": _sheet_by_keys, "mouse": _sheet_by_mouse},
    MaexchenView: {"keys": _cup_by_keys, "mouse": _cup_by_mouse},
    DiceView: {"keys": _dice_by_keys, "mouse": _dice_by_mouse},
    MemoryView: {"keys": _memory_by_keys, "mouse": _memory_by_mouse},
    MikadoView: {"keys": _mikado_by_keys, "mouse": _mikado_by_mouse},
    MatchsticksView: {"keys": _matches_by_keys, "mouse": _matches_by_mouse},
}


async def make(player, ply, by):
    """`by` is `keys` or `mouse`. The table may add a throw that follows from the move."""
    if "▸Watch" in player.text:  # a trick's lesson
        await (player.press("s") if by == "keys" else player.click_text("Practise"))
    inputs = next(inputs for kind, inputs in _INPUTS.items() if isinstance(player.page.view, kind))
    await inputs[by](player, ply)
