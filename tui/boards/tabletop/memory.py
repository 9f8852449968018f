"""The Memory table: all cards on felt, under a line of scores."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rules.games.tabletop.memory import Memory, Move
from tui.actions import Action, Offer, PickField, Press
from tui.boards.cursor import TABS, WAYS, nearest, neighbour
from tui.boards.game_view import GameView, Size
from tui.boards.panels.players import name_with_remark
from tui.boards.tabletop import cards
from tui.cycle import tabbed
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit_name, width_of
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView

_SCORE = Colour("#9fcbb7", "green", 115)
_LEAST_COLUMNS, _LEAST_ROWS = 3, 2  # for one card and its gap
_MARGIN = 2  # columns for the rows' numbers, and rows for the scores and the columns' letters
_ROOMY_COLUMNS = 6  # for a card and its gap; with fewer the cards are laid out in other rows


class _Layout(NamedTuple):
    """So many cards lie in a row, each in `across` columns and `down` rows with its gap."""

    columns: int
    across: int
    down: int


class MemoryView(GameView[Memory]):
    side_width = widest_side = rows_below = 0  # 72 cards need the whole width

    def __init__(self, player: PlayerView[Memory]) -> None:
        super().__init__(player)
        self.cursor = player.game.fields[0]
        self._hint: str | None = None
        self._has_steered = False  # a finger gets no cursor
        self._columns = player.game.columns  # as they lie on the screen
        self._turned_back_at = -1  # the number of flips at which the last two cards were turned back

    def _places(self, across: int, down: int, corner: tuple[int, int] = (0, 0)) -> dict[str, Rect]:
        columns = self._columns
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
        self._has_steered = self._has_steered or press in WAYS or press in TABS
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
        if self._columns != self.player.game.columns:
            return self.player.game_words("label.marked-card")
        return self.player.game.fields[move.number]

    def task(self) -> str:
        return self.player.game_words(
            "task.look" if self._missed else f"task.{self.player.game.task(self.player.state).code}"
        )

    def offers(self) -> Sequence[Offer]:
        game_words = self.player.game_words
        if self._missed:
            return [Offer(Action.CHOOSE, game_words("label.turn-back"))]
        return [
            Offer(Action.CHOOSE, game_words("label.turn-up"), for_keys=True),
            Offer(Action.NEXT, for_keys=True),
        ]

    def _layout(self, width: int, height: int) -> _Layout:
        """In the game's own rows. Where that makes slivers, in those that give the largest cards."""
        game, count = self.player.game, len(self.player.game.fields)

        def laid(columns: int, margin: Size) -> _Layout:
            across = (width - margin[0]) // columns
            down = max(_LEAST_ROWS, min((height - margin[1]) // (count // columns), (across + 1) // 2))
            return _Layout(columns, max(_LEAST_COLUMNS, min(2 * down + 2, across)), down)

        own = laid(game.columns, (_MARGIN, _MARGIN))
        others = [laid(columns, (0, 1)) for columns in range(2, count) if count % columns == 0]
        fitting = [
            each
            for each in others
            if each.columns != game.columns
            and each.across * each.columns <= width
            and each.down * count // each.columns < height
        ]
        if own.across >= _ROOMY_COLUMNS:
            return own
        return max([own, *fitting], key=lambda each: (min(each.across, 2 * each.down), each.across))

    def size(self, width: int, height: int) -> Size:
        layout, game = self._layout(width, height), self.player.game
        if layout.columns != game.columns:
            return width, height
        columns, rows = layout.across * game.columns + _MARGIN, layout.down * game.rows + _MARGIN
        return max(columns, min(width, max(columns + 12, 77))), max(rows, min(height, rows + 6))

    def resize(self, board: Rect, side: Rect) -> None:
        self._columns = self._layout(board.width, board.height).columns

    def paint(self, canvas: Canvas) -> None:
        player, game = self.player, self.player.game
        canvas.fill(canvas.area, colours.FELT)
        self._paint_scores(canvas.part(Rect(0, 0, canvas.width)))
        self._columns, across, down = self._layout(canvas.width, canvas.height)
        is_labelled = self._columns == game.columns  # in other rows the fields' names would mislead
        left, top = (_MARGIN, _MARGIN) if is_labelled else (1, 1)
        table = Rect(left, top, canvas.width - left, canvas.height - top)
        block = table.centred(across * self._columns, down * len(game.fields) // self._columns)
        places, showing = self._places(across, down, (block.x, block.y)), self._showing
        has_cursor = player.may_move and not self._missed and (self._has_steered or not player.words.by_touch)
        for at, (field, rect) in enumerate(places.items()):
            if is_labelled and rect.y == block.y:
                canvas.centre(rect._replace(y=rect.y - 1), field[0], colours.ON_FELT)
            if is_labelled and rect.x == block.x:
                canvas.text(rect.x - _MARGIN, rect.y + (rect.height - 1) // 2, field[1:], colours.ON_FELT)
            if player.state.cards[at].taken and at not in showing:
                canvas.centre(rect._replace(y=rect.y + (rect.height - 1) // 2), "·", colours.SOFT_ON_FELT)
            elif at not in showing:
                current = has_cursor and field == self.cursor
                shades = cards.GOLD_BACK if current else cards.BLUE_BACK
                cards.draw_back(
                    canvas, rect, cards.HINT_BACK if field == self._hint else shades, "[]" if current else ""
                )
                canvas.link(rect, PickField(field))
        faces = cards.face_places(
            [places[game.fields[at]] for at in showing], canvas.below(1).area._replace(y=1)
        )
        for at, face in zip(showing, faces, strict=True):
            card = player.state.cards[at]
            cards.draw_face(canvas, face, card.picture, cards.PAIRED_FACE if card.taken else cards.FACE)
            canvas.link(cards.whole_cells(face), Action.TURN_BACK)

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
