"""Turns of several throws: the throws in a row, and what they lead up to."""

import math
from collections.abc import Sequence

from rules.games.dice.runs import Macao, Schaukel, ThrowUntil
from rules.games.dice.stumme_jule import STATIONS, StummeJule
from tui.boards.dice.pictures.scene import CHIP_SIZES, FADED, RED, PictureScene
from tui.paint import colours
from tui.paint.canvas import Rect
from tui.paint.shapes import DIE_SIZES, draw_die


def _fitted(room: Rect, count: int, sizes: Sequence[tuple[int, int]]) -> tuple[int, int, int]:
    """The first of the sizes of which so many fit, or else the smallest chip; and how many lie across."""
    for width, height in sizes:
        lines = math.ceil(count / max(1, (room.width + 1) // (width + 1)))
        if lines * (height + 1) - 1 <= room.height:
            return width, height, math.ceil(count / lines)
    return *CHIP_SIZES[1], count if count <= 7 else (count + 1) // 2


def _throws(scene: PictureScene[ThrowUntil], room: Rect, places: int = 0, *, as_dice: bool = True) -> None:
    """The latest throws, with an empty place for each that may still come. The last shows how it ended.

    They are drawn as dice where all of them fit, and else as figures.
    """
    run = scene.own
    shown = max(places, len(run.trail), 1)
    dice = DIE_SIZES[: scene.zoom][::-1] if as_dice and scene.game.dice == 1 else ()
    width, height, across = _fitted(room, shown, (*dice, CHIP_SIZES[scene.zoom]))
    block = room.centred(across * (width + 1) - 1, math.ceil(shown / across) * (height + 1) - 1)
    for at in range(shown):
        place = Rect(
            block.x + at % across * (width + 1), block.y + at // across * (height + 1), width, height
        )
        ended = at == len(run.trail) - 1 and run.points is not None
        body = (RED if run.points == scene.game.failure else colours.CROWN) if ended else colours.LIGHT_WOOD
        if at >= len(run.trail):
            scene.vacancy(place, "·", colours.SOFT_ON_FELT)
        elif (width, height) in dice:
            draw_die(scene.canvas, place, abs(run.trail[at]), body)
        else:
            scene.chip(place, str(abs(run.trail[at])), body)


def trail(scene: PictureScene[ThrowUntil]) -> None:
    _throws(scene, scene.canvas.area, scene.game.most_throws)


def macao(scene: PictureScene[Macao]) -> None:
    """A gauge up to the limit, and a little beyond."""
    run, limit, zoom = scene.own, scene.game.limit, scene.zoom
    total = run.total if run.throws else run.points or 0
    step = max(2, min(4, scene.canvas.width // (limit + 3)))
    view, thick = scene.view((limit + 3) * step, 6 * zoom), 2 * zoom - 1
    gauge = view.bottom - 1 - thick
    _throws(scene, Rect(0, view.y, scene.canvas.width, gauge - 1 - view.y), 4)
    for pip in range(1, limit + 4):
        ink = RED if total > limit or pip > limit else colours.CROWN if pip <= total else FADED
        glyph = scene.glyph("█", "#") if pip <= total else "·"
        for y in range(gauge, gauge + thick):
            scene.canvas.text(view.x + (pip - 1) * step, y, glyph * (step - 1), ink)
    scene.canvas.text(
        view.x + (limit - 1) * step - 1, view.bottom - 1, str(limit), colours.ON_FELT, bold=True
    )


def seesaw(scene: PictureScene[Schaukel]) -> None:
    """The plank goes down on the side that weighs more."""
    run, throws, zoom = scene.own, scene.game.most_throws, scene.zoom
    total = run.total if run.throws else run.points or 0
    width, height = CHIP_SIZES[zoom]
    view = scene.view(throws * (width + 1) - 1, 6 * zoom)
    for at in range(throws):
        sign = "+" if scene.game.signed(at + 1, 1) > 0 else "−"
        scene.canvas.text(view.x + at * (width + 1) + width // 2, view.y, sign, colours.SOFT_ON_FELT)
    _throws(scene, Rect(view.x, view.y + 1, view.width, height), throws, as_dice=False)
    half, top = view.width // 2, view.bottom - 3 * zoom
    tilt = zoom * min(2, math.ceil(abs(total) / 6)) * (1 if total > 0 else -1)
    plank = [
        "".join(
            "w" if 0 <= row - 2 * zoom - round(tilt * (at - half) / half) < zoom else "."
            for at in range(view.width)
        )
        for row in range(6 * zoom)
    ]
    scene.picture(view.x + half - 2 * zoom, top, ("", "", "", "..r..", ".rrr.", "rrrrr"), zoom)
    scene.picture(view.x, top, plank)
    scene.canvas.text(view.x - 1, top + zoom, "−", colours.ON_FELT, bold=True)
    scene.canvas.text(view.right, top + zoom, "+", colours.ON_FELT, bold=True)


def stairs(scene: PictureScene[StummeJule]) -> None:
    """Up and down, with the station that the player needs in gold."""
    step = min(4, scene.canvas.width // len(STATIONS))
    view, made = (
        scene.view(len(STATIONS) * step, max(STATIONS) * scene.zoom),
        scene.own.made[scene.seat],
    )
    for at, face in enumerate(STATIONS):
        stair = Rect(view.x + at * step, view.bottom - face * scene.zoom, step, face * scene.zoom)
        ground = colours.CROWN if at == made else colours.LIGHT_WOOD if at < made else colours.DARK_FELT
        scene.canvas.fill(stair, ground, marked=at == made)
        ink = colours.EBONY if at <= made else colours.ON_FELT
        scene.canvas.centre(stair, str(face), ink, bold=at == made)
