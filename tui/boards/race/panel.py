"""The side panel of the race games: the players and what they carry, the die, and the moves in words."""

from collections.abc import Iterable, Sequence

from rules.games.race.engine import AnyRace
from rules.games.race.moves import THROW, Move
from tui.actions import Action, LookAt
from tui.boards.large_keys import KEY_ROWS, draw_key, paint_large_keypad
from tui.boards.panels.players import name_with_remark
from tui.boards.race.pieces import PIECE_COLOURS, glyph_of
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit_name, width_of, wrap
from tui.paint.shapes import PaintedButton, draw_button, draw_die, draw_heading
from tui.table.player_view import PlayerView

_MOST_WORDS = 4  # more buttons are the faces of the die
_THROWS_A_MOVE = 4  # the list looks back so many moves and throws for each of its rows


def _hats(canvas: Canvas, x: int, y: int, hats: Iterable[int]) -> int:
    for hat in hats:
        x = canvas.text(x, y, glyph_of(hat, canvas.terminal), PIECE_COLOURS[hat].bright)
    return x


def paint_players(canvas: Canvas, player: PlayerView[AnyRace]) -> int:
    """Returns the rows used."""
    game, game_words, result, y = player.game, player.game_words, player.now.result, 0
    for seat, own in enumerate(game.colours):
        won = bool(result and seat in result.winners)
        canvas.text(0, y, "★" if won else "▸" if seat == player.turn else "", colours.GOLD)
        x = _hats(canvas, 1, y, own) + 1
        end = canvas.right(
            canvas.width, y, game_words.note("standing", game.standing(player.state, seat)), colours.MUTED
        )
        canvas.text(x, y, name_with_remark(player, seat, end - x - 1), bold=won or seat == player.turn)
        y += 1
        if loads := [stack.under for stack in player.state.pieces if stack.colour in own and stack.under]:
            x = canvas.text(x, y, game_words("label.carries"), colours.MUTED)
            for load in loads:
                x = _hats(canvas, x + 1, y, load)
            y += 1
    return y


def paint_die(canvas: Canvas, face: int | None, caption: str, buttons: Sequence[PaintedButton]) -> int:
    """The die with the buttons beside it; six buttons take its place. Returns the rows used."""
    x = left = 0 if len(buttons) > _MOST_WORDS else 8
    if left:
        draw_die(canvas, Rect(0, 0, 7, 3), face, colours.IVORY if face else colours.RAISED)
        canvas.link(Rect(0, 0, 7, 3), Action.THROW)
    canvas.text(left, 0, fit_name(caption, canvas.width - left), colours.MUTED)
    y = 1
    for label, press, current in buttons:
        if x > left and x + width_of(label) + 2 > canvas.width:
            x, y = left, y + 1
        button = draw_button(canvas, x, y, label, current=current)
        canvas.link(button, press)
        x = button.right + (canvas.width > 22)
    return max(3, y + 1)


def paint_large_buttons(canvas: Canvas, buttons: Sequence[PaintedButton]) -> int:
    """For a finger, at the bottom. Returns the first row that they take."""
    if len(buttons) > _MOST_WORDS:
        return paint_large_keypad(canvas, canvas.height, buttons, on_felt=False)
    top, pitch = canvas.height - KEY_ROWS, (canvas.width - 1) // len(buttons)
    for at, button in enumerate(buttons):
        draw_key(canvas, Rect(1 + at * pitch, top, pitch - 1, KEY_ROWS), button, on_felt=False)
    return top


def paint_moves(canvas: Canvas, player: PlayerView[AnyRace]) -> None:
    """The last ones in view, the newest first. A click on one shows the position after it."""
    y = int(canvas.height > 3)
    if y:
        legend = player.legend()
        draw_heading(
            canvas, 0, 0, canvas.width, player.words("panel.moves") + (f" ({legend})" if legend else "")
        )
    newest, game_words = y, player.game_words
    for index in reversed(range(max(0, player.shown - _THROWS_A_MOVE * canvas.height), player.shown)):
        move, state = player.match.plies[index].move, player.state_after(index)
        if isinstance(move, Move) and move.word != THROW:
            told = game_words.notes("label", player.game.told(state, move), ", ")
            lines = wrap(f"{player.names[state.seat]}{player.mark(index)}: {told}", canvas.width - 2)
            if y > newest and y + len(lines) > canvas.height:
                return
            _hats(canvas, 0, y, player.game.colours[state.seat][:1])
            canvas.link(Rect(0, y, canvas.width, len(lines)), LookAt(index + 1))
            for row, line in enumerate(lines, y):
                canvas.text(2, row, line, colours.TEXT if y == newest else colours.MUTED, bold=y == newest)
            y += len(lines)
