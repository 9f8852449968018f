"""The table of Schocken: the stock, each player's coasters and throw, and the dice."""

from rules.games.dice.schocken import Schocken
from rules.games.dice.schocken_throws import DICE
from tui.boards.dice.pictures.scene import FADED, RED
from tui.boards.dice.rounds import RoundsView
from tui.boards.dice.tray import paint_dice
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView

_THROW_WIDTH = 11


class SchockenView(RoundsView):
    player: PlayerView[Schocken]

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.FELT)
        tray, seats = self._tray(), len(self.player.names)
        bottom = self.paint_controls(canvas, has_both=self.player.real_dice and not self.is_by_sheet)
        margin = int(canvas.height >= seats + 14 + 4 * self.has_large_keys(canvas))
        self._paint_stock(canvas.part(Rect(4, margin, canvas.width - 6)))
        top = 1 + 2 * margin
        if self.is_by_sheet:
            self.paint_players(canvas.part(Rect(1, top, canvas.width - 2, bottom - top - 1)))
            return
        rows = 2 * seats - 1 if bottom - top >= 2 * seats + 10 else seats
        self.paint_players(canvas.part(Rect(1, top, canvas.width - 2, rows)))
        room = Rect(1, top + rows + margin, canvas.width - 2, bottom - top - rows - 2 * margin)
        under = paint_dice(canvas, room._replace(height=room.height - 1), tray.dice, lifts=True)
        caption = self.player.words.shown(" · ").join(filter(None, (tray.title, tray.working)))
        y = min(under + (room.height < 8), room.bottom - 1 + margin)
        canvas.centre(Rect(1, y, canvas.width - 2), caption, colours.CROWN, bold=True)

    def _paint_stock(self, line: Canvas) -> None:
        player = self.player
        end = line.text(0, 0, player.game_words("face.stock"), colours.SOFT_ON_FELT) + 1
        _paint_pile(
            line.part(Rect(end, 0, line.width - end)),
            player.game.stock(self.state_while_tumbling()),
            colours.LIGHT_WOOD,
        )

    def paint_holding(self, line: Canvas, seat: int) -> None:
        player, game_words, state = self.player, self.player.game_words, self.state_while_tumbling()
        halves = ("x" if line.terminal.ascii_only else "✗") * state.scores[seat]
        line.text(0, 0, halves, RED, bold=True)
        hand = next((hand for hand in player.game.hands_in_view(state) if hand.seat == seat), None)
        standing = game_words.note("standing", player.game.standing(state, seat))
        if hand and hand.rank:
            text, ink = game_words.note("label", hand.rank.name), colours.ON_FELT
        elif hand:
            cups = ("#" if line.terminal.ascii_only else "▲") * (DICE - len(hand.faces))
            text, ink = " ".join([*map(str, hand.faces), *cups]), colours.CROWN
        else:
            text, ink = "", FADED
        right = _THROW_WIDTH if not self.is_by_sheet else 0
        line.right(line.width - 1, 0, fit(text, _THROW_WIDTH), ink, bold=bool(hand and not hand.rank))
        pile = line.part(Rect(3, 0, line.width - 4 - right))
        if standing:
            pile.text(0, 0, standing, colours.SOFT_ON_FELT)
        else:
            _paint_pile(pile, state.own.coasters[seat], colours.CROWN)


def _paint_pile(line: Canvas, count: int, ink: Colour) -> None:
    """The figure, and as many coasters beside it as fit."""
    end = line.text(0, 0, f"{count:>2} ", ink if count else colours.SOFT_ON_FELT, bold=bool(count))
    coasters = ("o" if line.terminal.ascii_only else "●") * count
    line.text(end, 0, fit(coasters, line.width - end), ink)
