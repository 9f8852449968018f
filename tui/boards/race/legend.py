"""What the marks on a race board mean, drawn as the board draws them."""

from functools import partial

from rules.games.race.engine import AnyRace, Stack
from rules.games.race.plans import BLUE, GREEN, RED
from tui.boards.game_view import Sample
from tui.boards.race.painter import BENCH, CLOTH, ON_CLOTH, OPEN, Look, draw_field, draw_pair
from tui.boards.race.pieces import PIECE_COLOURS
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, width_of
from tui.table.player_view import PlayerView

_IN_THE_KEY = 5


def samples(player: PlayerView[AnyRace]) -> list[Sample]:
    game, red, marks = player.game, PIECE_COLOURS[RED], set(player.game.plan.marks.values())
    looks = {
        "movable": Look(pair="▸◂"),
        "landing": Look(OPEN, "+"),
        "prey": Look(pair="××"),
        "last": Look(sign="→", ink=red.body, pair=" !", beside=colours.IVORY),
        "way": Look(sign="2"),
        "cursor": Look(pair="[]", beside=colours.CROWN),
        "hint": Look(colours.HINTED),
        "start": Look(red.tint, "•", red.body),
        "own-goal": "r" in marks and Look(red.tint, "○", red.body),
        "goal": "*" in marks and Look(colours.CROWN, "★"),
        "bench": "=" in marks and Look(BENCH, "="),
        "crowd": "=" in marks and Look(stacks=[Stack("", RED), Stack("", BLUE)]),
        "barricade": "#" in marks and Look(barricade=True),
        "catch": game.piece == "hat" and Look(stacks=[Stack("", RED, (GREEN,))]),
        "turn": game.options.get("golden_hat") == "on" and Look(OPEN, "~"),
    }

    def draw(look: Look, canvas: Canvas) -> None:
        canvas.fill(Rect(0, 0, 5), CLOTH)
        draw_field(canvas, Rect(1, 0, 4), look, game.piece, 1)
        draw_pair(canvas, Rect(1, 0, 4), look)

    words = player.game_words
    return [Sample(partial(draw, look), words(f"label.mark-{name}")) for name, look in looks.items() if look]


def paint_key(canvas: Canvas, player: PlayerView[AnyRace]) -> None:
    """The marks of a move, as far as there is room under the board."""
    x = y = 0
    for draw, text in samples(player)[:_IN_THE_KEY]:
        if x + 6 + width_of(text) > canvas.width:
            x, y = 0, y + (2 if canvas.height > 2 else 1)
        if y >= canvas.height:
            return
        draw(canvas.part(Rect(x, y, 5)))
        x = canvas.text(x + 6, y, text, ON_CLOTH) + 1
