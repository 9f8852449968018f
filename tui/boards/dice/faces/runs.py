"""Turns of several throws: the throws in a row, and what they lead up to."""

from rules.games.dice.runs import Run
from rules.games.dice.stumme_jule import STATIONS
from tui.boards.dice.faces.scene import FADED, RED, Scene
from tui.paint import colours
from tui.paint.canvas import Rect
from tui.paint.shapes import DIE_SIZES, draw_die

_CHIP = 4


def _throws(scene: Scene, room: Rect, places: int = 0) -> None:
    """The latest throws, with an empty place for each that may still come. The last shows how it ended.

    They are drawn as dice where all of them fit, and else as figures.
    """
    run: Run = scene.state.own
    shown, (width, height) = max(places, len(run.trail), 1), DIE_SIZES[0]
    across = min(shown, (room.width + 1) // (width + 1))
    as_dice = scene.game.dice == 1 and -(-shown // across) * (height + 1) - 1 <= room.height
    if not as_dice:
        width, height, across = _CHIP - 1, 1, shown if shown <= 7 else (shown + 1) // 2
    block = room.centred(across * (width + 1) - 1, -(-shown // across) * (height + 1) - 1)
    for at in range(shown):
        place = Rect(
            block.x + at % across * (width + 1), block.y + at // across * (height + 1), width, height
        )
        ended = at == len(run.trail) - 1 and run.points is not None
        body = (RED if run.points == scene.game.failure else colours.CROWN) if ended else colours.LIGHT_WOOD
        if at >= len(run.trail):
            scene.canvas.text(*place.middle, "·", colours.SOFT_ON_FELT, bold=True)
        elif as_dice:
            draw_die(scene.canvas, place, abs(run.trail[at]), body)
        else:
            scene.chip(place.x, place.y, str(abs(run.trail[at])), body)


def trail(scene: Scene) -> None:
    _throws(scene, scene.canvas.area, scene.game.most_throws)


def macao(scene: Scene) -> None:
    """A gauge up to the limit, and a little beyond."""
    run, limit = scene.state.own, scene.game.limit
    total = run.total if run.throws else run.points or 0
    step = 2 if scene.canvas.width < 50 else 3
    stage = scene.stage((limit + 3) * step, 6)
    _throws(scene, Rect(0, stage.y, scene.canvas.width, 3), 4)
    for pip in range(1, limit + 4):
        ink = RED if total > limit or pip > limit else colours.CROWN if pip <= total else FADED
        glyph = scene.glyph("█", "#") if pip <= total else "·"
        scene.canvas.text(stage.x + (pip - 1) * step, stage.y + 4, glyph * (step - 1), ink)
    scene.canvas.text(stage.x + (limit - 1) * step - 1, stage.y + 5, str(limit), colours.ON_FELT, bold=True)


def seesaw(scene: Scene) -> None:
    """The plank goes down on the side that weighs more."""
    run, throws = scene.state.own, scene.game.most_throws
    total = run.total if run.throws else run.points or 0
    stage = scene.stage(throws * _CHIP - 1, 6)
    for at in range(throws):
        sign = "+" if scene.game.signed(at + 1, 1) > 0 else "−"
        scene.canvas.text(stage.x + at * _CHIP + 1, stage.y, sign, colours.SOFT_ON_FELT)
    _throws(scene, Rect(stage.x, stage.y + 1, stage.width), throws)
    half, tilt = stage.width // 2, max(-2, min(2, -(-abs(total) // 6) * (1 if total > 0 else -1)))
    plank = [
        "".join("w" if 2 + round(tilt * (at - half) / half) == row else "." for at in range(stage.width))
        for row in range(6)
    ]
    scene.picture(stage.x + half - 2, stage.y + 3, ("", "", "", "..r..", ".rrr.", "rrrrr"))
    scene.picture(stage.x, stage.y + 3, plank)
    scene.canvas.text(stage.x - 1, stage.y + 4, "−", colours.ON_FELT, bold=True)
    scene.canvas.text(stage.right, stage.y + 4, "+", colours.ON_FELT, bold=True)


def stairs(scene: Scene) -> None:
    """Up and down, with the station that the player needs in gold."""
    step = min(4, scene.canvas.width // len(STATIONS))
    stage, made = scene.stage(len(STATIONS) * step, max(STATIONS)), scene.state.own.made[scene.seat]
    for at, face in enumerate(STATIONS):
        stair = Rect(stage.x + at * step, stage.bottom - face, step, face)
        ground = colours.CROWN if at == made else colours.LIGHT_WOOD if at < made else colours.DARK_FELT
        scene.canvas.fill(stair, ground, marked=at == made)
        ink = colours.EBONY if at <= made else colours.ON_FELT
        scene.canvas.centre(stair, str(face), ink, bold=at == made)
