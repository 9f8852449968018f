"""The way to the edge, in Todessprung and Das doppelte Lottchen."""

from rules.games.dice.edges import DoppeltesLottchen, Todessprung
from tui.boards.dice.pictures.scene import RED, AnyPictureScene, PictureScene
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


def leap(scene: PictureScene[Todessprung]) -> None:
    _cliff(scene, scene.own.total, scene.own.edge)


def lottchen(scene: PictureScene[DoppeltesLottchen]) -> None:
    _cliff(scene, sum(scene.state.scores), scene.game.edge)


def _cliff(scene: AnyPictureScene, total: int, edge: int) -> None:
    """The ground is red where one throw can go over."""
    canvas, view, tall = scene.canvas, scene.view(60, 6 * scene.zoom), 3 * scene.zoom
    length, ground = view.width - 4 - 2 * scene.zoom, view.y + tall
    for at in range(length):
        is_close = edge and edge - edge * at // length <= 6 * scene.game.dice
        canvas.text(
            view.x + at, ground, scene.glyph("▀", "="), RED if is_close else colours.GOOD, colours.DARK_WOOD
        )
    canvas.fill(Rect(view.x, ground + 1, length, tall - 1), colours.DARK_WOOD)
    if not canvas.terminal.blocks:
        for y in range(ground + 1, ground + tall):
            canvas.text(view.x + length - 1, y, "|", colours.IVORY)
    has_fallen = 0 < edge <= total
    way_out = length - 1 - 2 * scene.zoom
    x = view.x + (length + 2 if has_fallen else way_out * total // max(edge - 1, 1))
    if scene.zoom > 1 and canvas.terminal.blocks:
        figure, top = (_LARGE_WALKER[::-1], ground) if has_fallen else (_LARGE_WALKER, ground - tall)
        scene.picture(x, top, figure)
    else:
        rows, top = (_FALLING, ground) if has_fallen else (_WALKING, ground - len(_WALKING))
        for y, row in enumerate(rows, top):
            canvas.text(x, y, row, colours.CROWN, bold=True)
    if edge:
        canvas.text(
            view.x + 1, ground + 1, scene.game_words("face.walked", total=total, edge=edge), colours.IVORY
        )
    if total < edge:
        way = scene.game_words("face.to-edge", count=edge - total)
        canvas.right(view.x + length - 2, ground + 2, way, colours.IVORY, bold=True)
