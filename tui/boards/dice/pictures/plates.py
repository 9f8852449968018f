"""Throws that stay in view: the door plate, Piefke's model and the challenger's throw."""

from rules.games.dice.hausnummer import PLACES, HoheHausnummer
from rules.games.dice.nacktfrosch import Nacktfrosch
from rules.games.dice.piefke import Piefke
from tui.boards.dice.numerals import draw_numerals
from tui.boards.dice.pictures.scene import ENAMEL, PictureScene
from tui.boards.dice.presses import Decide
from tui.paint import colours
from tui.paint.canvas import Rect
from tui.paint.shapes import DIE_SIZES, draw_brackets, draw_die

_PLACE_SIZES = {1: (9, 4), 2: (14, 9)}  # by the zoom


def door_plate(scene: PictureScene[HoheHausnummer]) -> None:
    """The die that is about to be placed shows in gold."""
    width, height = _PLACE_SIZES[scene.zoom]
    canvas, plate = scene.canvas, scene.view(len(PLACES) * width + 2, height + 2)
    canvas.fill(plate, ENAMEL)
    for y in range(plate.y, plate.bottom):
        left, middle, right = "╭─╮" if y == plate.y else "╰─╯" if y == plate.bottom - 1 else "│ │"
        canvas.text(plate.x, y, left + middle * (plate.width - 2) + right, colours.IVORY)
    digits = [str(digit or "_") for digit in scene.own.digits]
    if scene.typed is not None:
        digits = list(scene.typed.ljust(len(PLACES), "_"))
    stops = {stop.move.text: stop for stop in scene.stops if isinstance(stop, Decide)}
    for at, (name, digit) in enumerate(zip(PLACES, digits, strict=True)):
        place, stop = Rect(plate.x + 1 + at * width, plate.y + 1, width, height), stops.get(name)
        if stop is not None and scene.cursor == stop:
            draw_numerals(canvas, place, str(stop.move.values[0]), colours.CROWN)
            draw_brackets(canvas, place, ink=colours.CROWN)
        else:
            draw_numerals(canvas, place, digit, colours.IVORY)
        if stop:
            canvas.link(place, stop)


def model(scene: PictureScene[Piefke]) -> None:
    faces, (width, height) = scene.own.model, DIE_SIZES[scene.zoom - 1]
    if not faces:
        return
    view = scene.view(len(faces) * (width + 2) - 2, height + 2)
    scene.caption(view.y, scene.game_words("face.model", total=sum(faces)))
    for at, face in enumerate(faces):
        draw_die(
            scene.canvas,
            Rect(view.x + at * (width + 2), view.y + 1, width, height),
            face,
            colours.LIGHT_WOOD,
        )


def duel(scene: PictureScene[Nacktfrosch]) -> None:
    """Who is still in, and the two who meet."""
    own = scene.own
    for seat, room in scene.roster(6, 8):
        if seat not in own.living:
            scene.canvas.text(room.x, room.y, scene.game_words("standing.out"), colours.SOFT_ON_FELT)
        elif seat == own.challenger and own.thrown:
            scene.chip(room._replace(width=3), str(sum(own.thrown)), colours.CROWN)
        else:
            scene.canvas.text(room.x, room.y, "★" * scene.state.scores[seat] or "·", colours.CROWN)
