"""The tail of Kuhschwanz, and the fire of Scheiterhaufen."""

import math

from rules.chance import FACES
from rules.games.dice.matches import Kuhschwanz, Scheiterhaufen
from tui.boards.dice.pictures.scene import FADED, RED, AnyPictureScene, PictureScene
from tui.paint import colours

_LOGS = ("..wwrbbwwwbbrww..", "wwwbbwwrbwwbbwwwr")
_FLAMES = (
    (),
    ("........o........", ".......oyo......."),
    ("........r........", ".......ror.......", "......royo.r.....", "......oyyyoo....."),
    (
        ".......r.........",
        ".......rr..r.....",
        ".....r.ror.r.....",
        ".....rrooorr.....",
        "....rrooyoorr....",
        "....rooyyyoor....",
    ),
    (
        "........r........",
        "....r..rr...r....",
        "....rr.ror..r....",
        "...rrrroorrrr.r..",
        "..rrroooyoorrrr..",
        "..rrooyoyyooorr..",
        "..rooyyyiyyyoor..",
        "...royyiiiyyor...",
    ),
)


def _match(scene: AnyPictureScene, x: int, y: int, length: int) -> None:
    end = scene.canvas.text(x, y, scene.glyph("━", "-") * (length - 1), colours.LIGHT_WOOD)
    scene.canvas.text(end, y, scene.glyph("●", "o"), RED)


def tail(scene: PictureScene[Kuhschwanz]) -> None:
    length = min(6, (scene.canvas.width - 2) // len(FACES) - 1)
    pitch = 2 if scene.canvas.height >= 2 * len(FACES) - 1 else 1
    view = scene.view(len(FACES) * (length + 1) + 2, (len(FACES) - 1) * pitch + 1)
    for line, count in enumerate(reversed(FACES)):
        x, y = view.x + 3 + line * (length + 1) // 2, view.y + line * pitch
        lies = count in scene.own[scene.seat]
        scene.canvas.text(view.x, y, str(count), colours.ON_FELT if lies else FADED, bold=lies)
        for at in range(count):
            if lies:
                _match(scene, x + at * (length + 1), y, length)
            else:
                scene.canvas.text(x + at * (length + 1) + length // 2, y, "·", FADED)


def bonfire(scene: PictureScene[Scheiterhaufen]) -> None:
    """The flames grow with the share that is burnt."""
    burnt = scene.game.burnt(scene.state)
    flames = _FLAMES[math.ceil(burnt * (len(_FLAMES) - 1) / (burnt + sum(scene.state.scores)))]
    zoom = scene.zoom
    view = scene.view(len(_LOGS[0]) * zoom, 5 * zoom + 1)
    scene.picture(view.x, view.bottom - 1 - zoom * (1 + len(flames) // 2), (*flames, *_LOGS), zoom)
    scene.caption(view.bottom - 1, scene.game_words("face.burnt", count=burnt))
