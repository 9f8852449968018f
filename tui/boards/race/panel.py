"""The side panel of the race games: where everybody's pieces are, the die, and the stack at the cursor."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.games.race.engine import AnyRace, AnyState, Stack
from rules.games.race.fang_den_hut import FangDenHut, hats_of
from rules.games.race.pachisi import Lap, Pachisi
from rules.games.race.plans import GOLD
from tui.actions import Action
from tui.boards.panels.players import remarked
from tui.boards.race.pieces import LIVERIES, glyph_of
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit_name, width_of
from tui.paint.colours import Colour
from tui.paint.shapes import PaintedButton, draw_button, draw_die, draw_heading
from tui.paint.terminal_style import TerminalStyle
from tui.table.player_view import PlayerView


class RacePanel:
    """Each part draws itself from the top of a canvas, and returns the rows that it used."""

    def __init__(self, player: PlayerView[AnyRace]) -> None:
        self._player = player

    def token(self, seat: int, terminal: TerminalStyle) -> tuple[str, Colour]:
        colour = self._player.game.colours[seat][0]
        return glyph_of(colour, terminal), LIVERIES[colour].bright

    def players(self, canvas: Canvas, state: AnyState) -> int:
        player, game_words, result = self._player, self._player.game_words, self._player.now.result
        for seat, (name, held) in enumerate(zip(player.names, player.table.seats, strict=True)):
            y, won = 2 * seat, bool(result and seat in result.winners)
            canvas.text(0, y, "★" if won else "▸" if seat == player.turn else "", colours.GOLD)
            x = _hats(canvas, 2, y, self._player.game.colours[seat]) + 1
            standing = game_words.note("standing", self._player.game.standing(state, seat))
            if held.user or width_of(f"{name}{player.remark(seat)} {standing}") <= canvas.width - x:
                name = remarked(player, seat, canvas.width - x)
            roomy = width_of(f"{name} {standing}") <= canvas.width - x
            canvas.text(x, y, fit_name(name, canvas.width - x), bold=won or seat == player.turn)
            if roomy:
                canvas.right(canvas.width, y, standing, colours.MUTED)
            self._whereabouts(
                canvas.part(Rect(2, y + 1, canvas.width - 2)), state, seat, "" if roomy else standing
            )
        return 2 * self._player.game.seats

    def _whereabouts(self, row: Canvas, state: AnyState, seat: int, standing: str) -> None:
        """With the `standing`, if there was no room for that beside the name."""
        game, game_words, own = self._player.game, self._player.game_words, self._player.game.colours[seat]
        waiting = sum(stack.colour in own and stack.field in game.plan.homes for stack in state.pieces)
        parts = [game_words("label.waiting", count=waiting)]
        if isinstance(game, Lap) and (carried := sum(hat in own for s in state.pieces for hat in s.under)):
            parts.append(game_words("label.carried-off", count=carried))
        prisoners = game.prisoners(state, own[0])
        if prisoners:
            parts.append(game_words("label.prison"))
        if standing and not prisoners and width_of("  ".join([*parts, standing])) <= row.width:
            parts.append(standing)
        x = 2 if width_of("  ".join(parts)) + len(prisoners) + 3 <= row.width else 0
        x = row.text(x, 0, ("  " if x else " ").join(parts), colours.MUTED)
        _hats(row, x + 1, 0, sorted(prisoners))

    def die(self, canvas: Canvas, face: int | None, caption: str, buttons: Sequence[PaintedButton]) -> int:
        rect = Rect(0, 0, 9, 5) if canvas.terminal.blocks else Rect(1, 1, 7, 3)
        draw_die(canvas, rect, face, colours.IVORY if face else colours.RAISED)
        if not face:
            canvas.text(*rect.middle, "?", colours.MUTED, bold=True)
        canvas.link(rect, Action.THROW)
        left = 10
        canvas.text(left, 1, fit_name(caption, canvas.width - left), colours.MUTED)
        x, y = left, 2 if len(buttons) > 2 else 3
        for label, press, current in buttons:
            if x > left and (x + width_of(label) + 2 > canvas.width or label == "4"):
                x, y = left, y + 1
            button = draw_button(canvas, x, y, label, current=current)
            canvas.link(button, press)
            x = button.right + (canvas.width - left > 10)
        return 5

    def stacks(self, canvas: Canvas, state: AnyState, field: str, stops: Sequence[PaintedButton]) -> int:
        """Spells out what stands on a field, and offers a button for each move that it can mean."""
        game_words, game = self._player.game_words, self._player.game
        kinds = {
            "home": field in game.plan.homes,
            "bench": field in game.plan.benches,
            "barricade": field in game.barricades(state),
            "blockade": isinstance(game, Pachisi) and field in game.blockades(state),
        }
        title = [game_words(f"label.{kind}") for kind, holds in kinds.items() if holds]
        if not kinds["home"] or isinstance(game, FangDenHut):  # other homes have no name in a move
            title.insert(0, field)
        draw_heading(canvas, 0, 0, canvas.width, " · ".join(title))
        x, y = 0, 1 + bool(stops)
        for label, press, current in stops:
            button = draw_button(canvas, x, 1, label, current=current)
            canvas.link(button, press)
            x = button.right + 1
        for stack, count in Counter(stack for stack in state.pieces if stack.field == field).items():
            self._stack(canvas.part(Rect(0, y, canvas.width)), stack, count)
            y += 1
        return y

    def _stack(self, row: Canvas, stack: Stack, count: int) -> None:
        game_words = self._player.game_words
        top, *under = hats_of(stack)
        x = _hats(row, 0, 0, [top] * count) + 1
        name = (
            game_words("label.golden-hat")
            if stack.colour == GOLD
            else game_words.names[self._player.game.owner[stack.colour]]
        )
        over = f" {game_words('label.over')} " if under else ""
        x = row.text(x, 0, fit_name(name, max(4, row.width - x - width_of(over) - len(under))))
        _hats(row, row.text(x, 0, over, colours.MUTED), 0, under)


def _hats(canvas: Canvas, x: int, y: int, hats: Iterable[int]) -> int:
    """One glyph each or, where they would not fit, each colour with its number."""
    texts = [(glyph_of(hat, canvas.terminal), hat) for hat in hats]
    if len(texts) > canvas.width - x:
        texts = [(f"{count}{glyph}", hat) for (glyph, hat), count in Counter(texts).items()]
    for text, hat in texts:
        x = canvas.text(x, y, text, LIVERIES[hat].bright)
    return x
