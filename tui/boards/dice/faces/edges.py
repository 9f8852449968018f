"""The way to the edge, in Todessprung and Das doppelte Lottchen."""

from tui.boards.dice.faces.scene import RED, Scene
from tui.paint import colours
from tui.paint.canvas import Rect

_WALKING = (" o ", "/|\\", "/ \\")
_FALLING = ("\\ /", "\\|/", " o ")
_LARGE_WALKER = (
    ".www.",
    ".www.",
    ".www.",
    "..r..",
    "rrrrr",
    "r.r.r",
    "w.r.w",
    ".yyy.",
    ".y.y.",
    ".y.y.",
    ".y.y.",
    "ii.ii",
)


def leap(scene: Scene) -> None:
    _cliff(scene, scene.state.own.total, scene.state.own.edge)


def lottchen(scene: Scene) -> None:
    _cliff(scene, sum(scene.state.scores), scene.game.edge)


def _cliff(scene: Scene, total: int, edge: int) -> None:
    """The ground is red where one throw can go over."""
    canvas, stage, tall = scene.canvas, scene.stage(60, 6 * scene.zoom), 3 * scene.zoom
    length, ground = stage.width - 4 - 2 * scene.zoom, stage.y + tall
    for at in range(length):
        is_close = edge and edge - edge * at // length <= 6 * scene.game.dice
        canvas.text(
            stage.x + at, ground, scene.glyph("▀", "="), RED if is_close else colours.GOOD, colours.DARK_WOOD
        )
    canvas.fill(Rect(stage.x, ground + 1, length, tall - 1), colours.DARK_WOOD)
    if not canvas.look.blocks:
        for y in range(ground + 1, ground + tall):
            canvas.text(stage.x + length - 1, y, "|", colours.IVORY)
    has_fallen = 0 < edge <= total
    way_out = length - 1 - 2 * scene.zoom
    x = stage.x + (length + 2 if has_fallen else way_out * total // max(edge - 1, 1))
    if scene.zoom > 1 and canvas.look.blocks:
        scene.picture(
            x, ground - tall * (not has_fallen), _LARGE_WALKER[::-1] if has_fallen else _LARGE_WALKER
        )
    else:
        for y, row in enumerate(_FALLING if has_fallen else _WALKING, ground - 3 * (not has_fallen)):
            canvas.text(x, y, row, colours.CROWN, bold=True)
    if edge:
        canvas.text(
            stage.x + 1, ground + 1, scene.about("face.walked", total=total, edge=edge), colours.IVORY
        )
    if total < edge:
        way = scene.about("face.to-edge", count=edge - total)
        canvas.right(stage.x + length - 2, ground + 2, way, colours.IVORY, bold=True)
