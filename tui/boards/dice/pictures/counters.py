"""Things that are counted up: scores, ones, dots and counters, and who has the hat."""

import math

from rules.games.dice.die_21_eins import LAST, STAGES, Die21Eins
from rules.games.dice.ledgers import ElfHoch
from rules.games.dice.puenktchen import Puenktchen
from rules.games.dice.zehntausend import Zehntausend
from tui.boards.dice.pictures.scene import CHIP_SIZES, COPPER, FADED, RED, AnyPictureScene, PictureScene
from tui.paint import colours
from tui.paint.canvas import Rect

_POT = (
    "..kkkkkkkkkkkkkkkkk..",
    "kk.kkkkkkkkkkkkkkk.kk",
    "k.kkkkkkkkkkkkkkkkk.k",
    ".kkkkkkkkkkkkkkkkkkk.",
    "..kkkkkkkkkkkkkkkkk..",
    "..kkkkkkkkkkkkkkkkk..",
    "...kkkkkkkkkkkkkkk...",
    "....kk.........kk....",
)
_HEAP = (7, 6, 5, 4, 3, 2, 1)  # coins in each layer above the rim
_COUNTERS_A_COIN = 4
_HAT = (
    "....yyyyyyyyy....",
    "....yyyyyyyyy....",
    "....yyyyyyyyy....",
    "....yyyyyyyyy....",
    "....rrrrrrrrr....",
    "y...rrrrrrrrr...y",
    "yyyyyyyyyyyyyyyyy",
    ".yyyyyyyyyyyyyyy.",
)


def bars(scene: AnyPictureScene, at_risk: int = 0) -> None:
    """Towards the target where there is one, and else against the highest score.

    The points that the thrower has `at_risk` lengthen their bar in red.
    """
    canvas, scores = scene.canvas, scene.state.scores
    low = min(0, *scores)
    span = max(1, scene.game.target, *scores) - low
    digits, ahead = max(len(str(score)) for score in scores), scene.game.ahead(scene.state)
    for seat, room in scene.roster(digits):
        ink, length = colours.CROWN if seat in ahead else colours.SOFT_ON_FELT, room.width - digits - 1
        if length <= 3:
            length = 0
        canvas.text(room.x, room.y, scene.glyph("·", ".") * length, FADED)
        if at_risk and seat == scene.seat:
            reach = min(length, math.ceil(length * (scores[seat] + at_risk) / span))
            canvas.text(room.x, room.y, scene.glyph("╍", "-") * reach, RED)
        canvas.text(room.x, room.y, scene.glyph("━", "=") * (length * (scores[seat] - low) // span), ink)
        figure = "–" if scene.game.is_dash(scores[seat]) else str(scores[seat])
        canvas.right(room.right, room.y, figure, ink, bold=seat in ahead)


def way_to_target(scene: PictureScene[Zehntausend]) -> None:
    bars(scene, scene.game.at_risk(scene.state))


def ones(scene: PictureScene[Die21Eins]) -> None:
    width, height = CHIP_SIZES[scene.zoom]
    view = scene.view(7 * (width + 1) - 1, 3 * (height + 1) - 1)
    for number in range(1, LAST + 1):
        row, column = divmod(number - 1, 7)
        place = Rect(view.x + column * (width + 1), view.y + row * (height + 1), width, height)
        counts = number == LAST or (scene.game.in_stages and number in STAGES)
        if number <= scene.own:
            scene.chip(
                place, scene.glyph("●", "O"), colours.CROWN if counts else colours.IVORY, colours.RED_INK
            )
        else:
            scene.vacancy(place, f"{number:>2}", colours.CROWN if counts else FADED, bold=counts)


def dots(scene: PictureScene[Puenktchen]) -> None:
    """Those that were rubbed out leave a ring."""
    for seat, room in scene.roster(max(6, *scene.own.earned), 20):
        held, earned = scene.state.scores[seat], scene.own.earned[seat]
        pitch = 2 if room.width >= 20 else 1
        for at in range(earned):
            glyph, ink = (scene.glyph("●", "O"), RED) if at < held else (scene.glyph("○", "."), FADED)
            scene.canvas.text(room.x + at * pitch, room.y, glyph, ink, bold=True)


def pot(scene: PictureScene[ElfHoch]) -> None:
    canvas, counters = scene.canvas, scene.own.pot
    view = scene.view(len(_POT[0]), 4 + len(_HEAP))
    rim, coins = view.bottom - 4, math.ceil(counters / _COUNTERS_A_COIN)
    scene.picture(view.x, rim, _POT)
    for layer, most in enumerate(_HEAP, 1):
        if coins > 0:
            heap = " ".join(scene.glyph("●", "o") * min(coins, most))
            canvas.centre(Rect(view.x, rim - layer, view.width), heap, colours.CROWN)
        coins -= most
    label = Rect(view.x + 4, rim + 1, view.width - 8)
    canvas.fill(label, COPPER)
    canvas.centre(label, str(counters), colours.IVORY, bold=True)


def hat(scene: AnyPictureScene) -> None:
    wearers, state, zoom = scene.game.hat(scene.state), scene.state, scene.zoom
    view = scene.view(len(_HAT[0]) * zoom, 4 * zoom + 2)
    scene.picture(view.x, view.y, _HAT, zoom)
    title = "face.wicked-seven" if state.over else "face.king" if state.round else "face.king-so-far"
    if wearers:
        scene.caption(
            view.bottom - 2, scene.game_words.words.listed(map(scene.name, wearers)), colours.CROWN, bold=True
        )
    scene.caption(view.bottom - 1, scene.game_words(title if wearers else "face.no-king"))
