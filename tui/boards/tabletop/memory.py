"""The Memory table: all cards on felt, under a line of scores."""

from collections.abc import Sequence
from functools import cached_property

from rules.games.tabletop.memory import Memory, Move
from tui.actions import Action, Offer, PickField, Press
from tui.boards.cursor import TABS, WAYS, nearest, neighbour
from tui.boards.game_view import GameView, Size
from tui.boards.panels.players import name_with_remark
from tui.boards.tabletop import cards
from tui.cycle import tabbed
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit_name, width_of, wrap
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView

_SCORE = Colour("#9fcbb7", "green", 115)
_LEAST_COLUMNS, _LEAST_ROWS = 3, 3  # for one card and its gap
_MARGIN = 2  # columns for the rows' numbers, and rows for the scores and the columns' letters
_CLOSE_UP_BESIDE, _CLOSE_UP_BELOW = 24, 4


class MemoryView(GameView[Memory]):
    side_width = widest_side = rows_below = 0  # 72 cards need the whole width

    def __init__(self, player: PlayerView[Memory]) -> None:
        super().__init__(player)
        self.cursor = player.game.fields[0]
        self._hint: str | None = None
        self._turned_back_at = -1  # the number of flips at which the last two cards were turned back

    def _places(self, across: int, down: int, corner: tuple[int, int] = (0, 0)) -> dict[str, Rect]:
        columns = self.player.game.columns
        return {
            field: Rect(corner[0] + at % columns * across, corner[1] + at // columns * down, across - 1, down)
            for at, field in enumerate(self.player.game.fields)
        }

    def _face_down(self) -> list[str]:
        state = self.player.state
        return [
            f
            for at, f in enumerate(self.player.game.fields)
            if not state.cards[at].taken and at not in state.up
        ]

    def reset(self) -> None:
        """The cursor stays on a card that was just turned, so that the arrows go on from there."""
        self._hint = None
        if (free := self._face_down()) and self.cursor not in free and not self.player.state.up:
            self.cursor = nearest(self._places(6, 3), self.cursor, free)

    @property
    def _showing(self) -> Sequence[int]:
        state = self.player.state
        if self.player.now.result and self.player.now.result.winners:
            return []  # the cup stands there
        shown: Sequence[int] = state.up or (state.last if self._turned_back_at != state.flips else ())
        return [at for at in sorted(shown) if state.cards[at].picture]

    @property
    def _missed(self) -> bool:
        state = self.player.state
        return bool(state.last and self._showing and not state.cards[state.last[0]].taken)

    def holds(self) -> bool:
        return self._missed

    def act(self, press: Press) -> None:
        missed, free = self._missed, self._face_down()
        self._turned_back_at = -1 if self.player.state.up else self.player.state.flips
        if not free or (not self.player.may_move and press not in WAYS):
            return
        if press in WAYS:
            places = {
                field: rect for field, rect in self._places(6, 3).items() if field in (self.cursor, *free)
            }
            self.cursor = neighbour(places, self.cursor, press, self.cursor)
        elif press in TABS:
            order = [field for field in self.player.game.fields if field in (self.cursor, *free)]
            self.cursor = tabbed(order, self.cursor, press)
        elif isinstance(press, PickField):
            self.player.play(f"flip {press.field}")
            self.cursor = press.field
        elif press is Action.CHOOSE and self.cursor not in free:
            self.cursor = nearest(self._places(6, 3), self.cursor, free)
        elif press is Action.CHOOSE and not missed:
            self.player.play(f"flip {self.cursor}")

    def show_hint(self, move: Move) -> None:
        self.cursor = self._hint = self.player.game.fields[move.number]

    def hint_text(self, move: Move) -> str:
        return self.player.game.fields[move.number]

    def task(self) -> str:
        return self.player.game_words(
            "task.look" if self._missed else f"task.{self.player.game.task(self.player.state).code}"
        )

    def offers(self) -> Sequence[Offer]:
        game_words = self.player.game_words
        if self._missed:
            return [Offer(Action.CHOOSE, game_words("label.turn-back"))]
        return [Offer(Action.CHOOSE, game_words("label.turn-up")), Offer(Action.NEXT)]

    def _pitch(self, width: int, height: int) -> Size:
        game = self.player.game
        across = (width - _MARGIN) // game.columns
        down = max(_LEAST_ROWS, min((height - _MARGIN) // game.rows, (across + 1) // 2))
        return max(_LEAST_COLUMNS, min(2 * down + 2, across)), down

    def _layout(self, width: int, height: int) -> tuple[Size, Rect, Rect | None]:
        """The cards' pitch and block, and where turned cards are shown large if their places are small."""
        game, close_up = self.player.game, None
        across, down = self._pitch(width, height)
        if not cards.holds_picture(across - 1, down):
            if width - _CLOSE_UP_BESIDE >= _LEAST_COLUMNS * game.columns + _MARGIN:
                width -= _CLOSE_UP_BESIDE
                close_up = Rect(width, 1, _CLOSE_UP_BESIDE, height - 1)
            else:
                height -= _CLOSE_UP_BELOW
                close_up = Rect(0, height, width, _CLOSE_UP_BELOW)
            across, down = self._pitch(width, height)
        table = Rect(_MARGIN, _MARGIN, width - _MARGIN, height - _MARGIN)
        return (across, down), table.centred(across * game.columns, down * game.rows), close_up

    def size(self, width: int, height: int) -> Size:
        game, (across, down) = self.player.game, self._pitch(width, height)
        columns, rows = across * game.columns + _MARGIN, down * game.rows + _MARGIN
        narrow = width - _CLOSE_UP_BESIDE < _LEAST_COLUMNS * game.columns + _MARGIN
        if narrow and not cards.holds_picture(across - 1, down):
            rows = _LEAST_ROWS * game.rows + _MARGIN + _CLOSE_UP_BELOW
        return max(columns, min(width, max(columns + 12, 77))), max(rows, min(height, rows + 4))

    def paint(self, canvas: Canvas) -> None:
        state, game = self.player.state, self.player.game
        canvas.fill(canvas.area, colours.FELT)
        self._paint_scores(canvas.part(Rect(0, 0, canvas.width)))
        pitch, block, close_up = self._layout(canvas.width, canvas.height)
        places, showing = self._places(*pitch, (block.x, block.y)), self._showing
        for at, (field, rect) in enumerate(places.items()):
            if rect.y == block.y:
                canvas.centre(rect._replace(y=rect.y - 1), field[0], colours.ON_FELT)
            if rect.x == block.x:
                canvas.text(rect.x - _MARGIN, rect.y + (rect.height - 1) // 2, field[1:], colours.ON_FELT)
            current = field == self.cursor and self.player.may_move and not self._missed
            if at in showing:
                self._paint_face(canvas, rect, at)
                canvas.link(rect, Action.TURN_BACK)
            elif state.cards[at].taken:
                canvas.centre(rect._replace(y=rect.y + (rect.height - 1) // 2), "·", colours.SOFT_ON_FELT)
            else:
                shades = cards.GOLD_BACK if current else cards.BLUE_BACK
                cards.draw_back(
                    canvas, rect, cards.HINT_BACK if field == self._hint else shades, "[]" if current else ""
                )
                canvas.link(rect, PickField(field))
        if close_up:
            canvas.fill(close_up, colours.DARK_FELT)
            self._paint_close_up(canvas.part(close_up), [game.fields[at] for at in showing])

    def _paint_face(self, canvas: Canvas, rect: Rect, at: int) -> None:
        card = self.player.state.cards[at]
        paper = cards.PAIRED_FACE if card.taken else cards.FACE
        cards.draw_face(canvas, rect, card.picture, paper, self.player.game.fields[at])

    def _paint_close_up(self, canvas: Canvas, fields: Sequence[str]) -> None:
        for place, field in enumerate(fields):
            if canvas.height > _CLOSE_UP_BELOW:
                face = Rect(1, 1 + place * 8, 13, 7)
                caption = Rect(face.right + 1, face.y + 1, canvas.width - face.right - 1)
            else:
                face = Rect(place * canvas.width // 2, 0, 9, _CLOSE_UP_BELOW)
                caption = Rect(face.right + 1, 0, canvas.width // 2 - face.width - 1)
            at = self.player.game.fields.index(field)
            self._paint_face(canvas, face, at)
            name = self.player.game_words(f"label.picture-{self.player.state.cards[at].picture}")
            for y, line in enumerate([field, *wrap(name, caption.width)], caption.y):
                canvas.text(caption.x, y, line, colours.ON_FELT, bold=y == caption.y)
            canvas.link(face, Action.TURN_BACK)

    def trophy_place(self, board: Rect, side: Rect) -> Rect:
        return board.centred(min(board.width - 4, 48), min(board.height - 4, 17))

    def paint_side(self, canvas: Canvas) -> None:
        """There is none."""

    def _paint_scores(self, row: Canvas) -> None:
        player, game_words = self.player, self.player.game_words
        row.fill(row.area, colours.DARK_FELT)
        result, share = player.now.result, row.width // self.player.game.seats
        for seat, name in enumerate(player.names):
            score = game_words.note("standing", self.player.game.standing(player.state, seat))
            score = score if share >= 22 else str(player.state.scores[seat])
            current = seat == player.turn or bool(result and seat in result.winners)
            label = " "
            if current:
                sign = "★" if result else "▸"
                label = f"{sign} " if share > 12 else sign
            room = share - len(label) - len(score) - 2
            label += name_with_remark(player, seat, room) if player.absence(seat) else fit_name(name, room)
            if name[-1].isdecimal():
                label += ":"  # or its number would run into the score
            x = seat * share
            if player.game.seats > 1:
                x += (share - width_of(f"{label} {score}")) // 2
            x = row.text(
                x + (share > 12), 0, label, colours.CROWN if current else colours.ON_FELT, bold=current
            )
            row.text(x + 1, 0, score, _SCORE)
        if self.player.game.seats == 1 and self._best:
            row.right(row.width - 1, 0, game_words("label.best", count=self._best), _SCORE)

    @cached_property
    def _best(self) -> int | None:
        """The fewest turns in which this player has cleared such a table before."""
        match = self.player.match
        won = (game for game in self.player.earlier_games if game.is_won)
        alike = (game for game in won if (game.players, game.options) == (match.players, match.options))
        return min((self.player.game.turns_in(game.moves) for game in alike), default=None)
