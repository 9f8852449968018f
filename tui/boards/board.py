"""The view of every board game: one cursor, the mouse, scale, flipping, and moves played out."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from rules import IllegalMove
from rules.game import Steps
from rules.notes import Note
from tui.actions import Action, Offer, PickField, Press
from tui.boards.cursor import TABS, WAYS, nearest, neighbour
from tui.boards.game_view import GameView, Sample, Size
from tui.boards.painter import Painter, Scene
from tui.boards.panels.comment import paint_comment
from tui.boards.panels.moves import MoveList
from tui.boards.panels.players import paint_players
from tui.boards.selection import Candidate, Selection
from tui.cycle import tabbed
from tui.paint import colours
from tui.paint.canvas import NEAR_MISSES, Canvas, Memo, Rect
from tui.table.player_view import PlayerView, Rules_co

_STEP_SECONDS = 0.16
_ROWS_FOR_MOVES = 10  # with the margins and the heading
_FINGERTIP_ROWS = 2


class NearField(PickField):
    """A tap that has just missed this field."""


class BoardView(GameView[Rules_co]):
    """A finger gets no cursor. Where it may have slipped, its first tap only shows the move."""

    extra_rows = 2  # about what `paint_extras` takes

    def __init__(self, player: PlayerView[Rules_co], painter: Painter) -> None:
        super().__init__(player)
        self.painter, self.choice_marks = painter, painter.choice_marks
        self.flipped = painter.can_flip and player.own_seats == [1]  # a single player sits at the bottom
        self.selection = Selection()
        self.cursor: str | None = None
        self._home: str | None = None  # up and down keep the cursor in line with this field
        self._cursor_was_moved = False  # by the player, while waiting; it then stays where it is
        self._has_steered = False  # with keys, which a tablet may have too
        self.tapped_move: Any = None  # shown by a first tap
        self._has_small_fields = False
        self._hint: Steps = ()
        self._reviewed_path: Steps = ()  # in a review, the path of the move that is about to be made
        self._moves_without_fields: list[str] = []  # the moves without fields, such as `pass`
        self._frames: list[Steps] = []
        self._moves = MoveList(player)
        self._links = Memo()

    @property
    def spots(self) -> Mapping[str, Rect]:
        return self.painter.spots(len(self.painter.sizes) - 1, self.flipped)

    def _choices(self) -> dict[Any, Steps]:
        game, state = self.player.game, self.player.state
        return {
            move: game.steps(state, move) for move in (game.choices(state) if self.player.may_move else ())
        }

    def new_selection(self) -> Selection:
        game, state = self.player.game, self.player.state
        return Selection(
            Candidate(move, way, len(way) > 2 and way == game.path(state, move))
            for move, way in self._choices().items()
        )

    def reset(self) -> None:
        self.selection = self.new_selection()
        self._moves_without_fields = [self.player.game.write(move) for move in self.selection.without_fields]
        self._hint, self._reviewed_path, self._frames, self.tapped_move = (), (), [], None
        if not self._cursor_was_moved:
            self._rest_cursor()
        self._cursor_was_moved = self._cursor_was_moved and not self.player.may_move

    def stops(self) -> list[str]:
        return self.painter.in_order(self.selection.stops(), Scene(self.player.shown, {}, self.flipped))

    def _rest_cursor(self) -> None:
        stops = self.stops()
        if hinted := [field for field in self._hint[len(self.selection.chosen) :] if field in stops]:
            self._put_cursor(hinted[0])
        elif stops:
            self._put_cursor(self.resting_place(stops))

    def resting_place(self, stops: list[str]) -> str:
        """On something that can be played, as near as may be to where the cursor was."""
        return nearest(self.spots, self.cursor, stops) if self.cursor else stops[0]

    def _put_cursor(self, field: str) -> None:
        self.cursor = self._home = field
        self.tapped_move = None

    @property
    def shows_cursor(self) -> bool:
        return not self.player.words.by_touch or self._has_steered or self.tapped_move is not None

    # Keys and clicks

    def act(self, press: Press) -> None:
        self._has_steered = self._has_steered or press in WAYS or press in TABS
        if press in WAYS:
            self._steer(press)
        elif press in TABS and (stops := self.stops()):
            self._put_cursor(tabbed(stops, self.cursor, press))
        elif press is Action.FLIP:
            self.flipped = self.painter.can_flip and not self.flipped
        elif isinstance(press, PickField):
            self.tap(press.field, has_missed=isinstance(press, NearField))
        elif press is Action.HUFF:
            self._point_at_huff()
        elif press is Action.STOP or (press is Action.CHOOSE and not self.selection.stops()):
            if self._moves_without_fields:
                self.player.play(self._moves_without_fields[0])
        elif press is Action.CHOOSE and self.cursor:
            self.pick(self.cursor)

    def _steer(self, way: Press) -> None:
        field = self.cursor or next(iter(self.spots))
        self.cursor = neighbour(self.spots, field, way, self._home or field, self.painter.sideways_cost)
        self._home = self.cursor if WAYS[way][0] else self._home
        self._cursor_was_moved, self.tapped_move = not self.player.may_move, None

    def tap(self, field: str, *, has_missed: bool) -> None:
        shown, move = self.tapped_move, self.move_at(field)
        self._put_cursor(field)
        may_have_slipped = has_missed or (self._has_small_fields and len(self.selection.still_open()) > 1)
        if self.player.words.by_touch and may_have_slipped and move not in (None, shown):
            self.tapped_move = move
        else:
            self.pick(field)

    def move_at(self, field: str) -> Any:
        """The move that picking this field would make, or None."""
        complete = self.selection.completed_by(field)
        return complete.move if complete else None

    def pick(self, field: str) -> None:
        selection, game = self.selection, self.player.game
        if (move := self.move_at(field)) is not None:
            self.player.make(move)
        elif selection.pick(field):
            self._rest_cursor()
        else:
            steps = (*selection.chosen, field)
            pieces = game.pieces(self.player.state)
            is_own = field in pieces and pieces[field].seat == self.player.turn
            another_piece = is_own and len(steps) == 2 and steps[0] in pieces
            why = game.obstacle(self.player.state, steps[1:] if another_piece else steps)
            why = why or Note("not-allowed")
            raise IllegalMove(why.code, **{"move": "-".join(steps), **why.details})

    def _huffs(self) -> Sequence[Any]:
        return self.player.game.huffs(self.player.state) if self.player.may_move else ()

    def _point_at_huff(self) -> None:
        huffs = self._huffs()
        if len(huffs) == 1:
            self.player.make(huffs[0])
        elif huffs:
            self.show_hint(huffs[0])

    def cancel(self) -> bool:
        start, had_tapped, self.tapped_move = self.selection.chosen[:1], self.tapped_move is not None, None
        if not self.selection.drop():
            return had_tapped
        if start[0] in self.stops():
            self._put_cursor(start[0])
        else:
            self._rest_cursor()
        return True

    def cancel_label(self) -> str:
        has_chosen = self.selection.has_begun or self.tapped_move is not None
        return self.player.words("action.cancel") if has_chosen else ""

    def show_hint(self, move: Any) -> None:
        self.mark(self.player.game.steps(self.player.state, move))

    def mark(self, fields: Steps) -> None:
        self._hint = fields
        self.selection.drop()
        self._rest_cursor()

    def show_choice(self, played: Any, better: Any) -> None:
        game, state = self.player.game, self.player.state
        self._reviewed_path = game.path(state, played)
        self._hint = () if better is None else game.steps(state, better)

    # Words

    def _aimed_at(self) -> Candidate | None:
        return self.selection.completed_by(self.cursor) if self.cursor and self.shows_cursor else None

    def task(self) -> str:
        game, state, game_words = self.player.game, self.player.state, self.player.game_words
        task = game_words.note("task", game.task(state, self.selection.chosen))
        if self.tapped_move is not None:
            task = game_words("prompt.tap-again")
        if (aim := self._aimed_at()) and (taken := game.taken(state, aim.move)):
            return f"{task} {game_words('prompt.takes', fields=self.player.words.listed(taken))}"
        return task

    def offers(self) -> Sequence[Offer]:
        words = self.player.words
        if self.tapped_move is not None:
            return [Offer(Action.CHOOSE, words("action.make-move"))]
        offers = [
            Offer(Action.CHOOSE, words("action.move") if self.selection.chosen else "", for_keys=True),
            Offer(Action.NEXT, for_keys=True),
        ]
        if len(self.player.match.plies) < len(self.player.names):  # a newcomer's first move
            offers.insert(0, Offer(Action.RIGHT, words("action.steer"), "←↑↓→", for_keys=True))
        return [*offers, Offer(Action.STOP, words("action.pass"))] if self._moves_without_fields else offers

    def extras(self) -> Sequence[Action]:
        extras = [Action.FLIP] if self.painter.can_flip else []
        return [*extras, Action.HUFF] if self._huffs() else extras

    def legend(self) -> Sequence[Sample]:
        words = self.player.words
        return [Sample(draw, words(f"mark.{name}")) for name, draw in self.painter.samples().items()]

    # Animation

    def begin(self) -> None:
        if last := self.player.last_move():
            path = self.player.game.path(*last)
            own = self.player.now.seat in self.player.own_seats  # its player need not be shown its start
            self._frames = [path[:length] for length in range(2 if own else 1, len(path))]

    def delay(self) -> float | None:
        return _STEP_SECONDS if self._frames else None

    def advance(self) -> None:
        del self._frames[:1]

    def skip(self) -> None:
        self._frames = []

    # Painting

    def scene(self) -> Scene:
        player, chosen = self.player, self.selection.chosen
        game, state, last = player.game, player.state, player.last_move()
        if self._frames and last:
            way = self._frames[0]
            return Scene(player.shown - 1, game.midway(last[0], way), self.flipped, last=way)
        aim = self._aimed_at()
        playing = player.turn is not None and player.looking_at is None and self.shows_cursor
        return Scene(
            player.shown,
            game.midway(state, chosen),
            self.flipped,
            cursor=self.cursor if playing and (player.may_move or self._cursor_was_moved) else None,
            chosen=chosen,
            offered=frozenset(self.selection.stops()),
            route=game.path(state, aim.move) if aim and chosen else (),
            doomed=game.taken(state, aim.move) if aim else (),
            last=self._reviewed_path or (game.path(*last) if last else ()),
            gone=game.taken(*last) if last and not self._reviewed_path else (),
            hint=self._hint,
        )

    def size(self, width: int, height: int) -> Size:
        return self.painter.sizes[self.painter.scale_for(width, height)]

    def paint(self, canvas: Canvas) -> None:
        scale = self.painter.scale_for(canvas.width, canvas.height)
        canvas.recall(self._links, (scale, self.flipped), lambda: self._link_fields(canvas, scale))
        scene = self.scene()
        if self.player.words.by_touch:
            self._link_near_misses(canvas, self.painter.spots(scale, self.flipped), scene)
        self.painter.paint(canvas, scene, scale)

    def _link_fields(self, canvas: Canvas, scale: int) -> None:
        for field, rect in self.painter.spots(scale, self.flipped).items():
            canvas.link(rect, PickField(field))

    def playable_fields(self, scene: Scene) -> Collection[str]:
        return scene.offered

    def taken_fields(self, scene: Scene) -> Collection[str]:
        return scene.pieces

    def _link_near_misses(self, canvas: Canvas, spots: Mapping[str, Rect], scene: Scene) -> None:
        """The playable fields reach out over the empty ones around them. A piece is always itself."""
        self._has_small_fields = min(rect.height for rect in spots.values()) < _FINGERTIP_ROWS
        playable, taken = sorted(self.playable_fields(scene)), self.taken_fields(scene)
        if len(spots) > len({*playable, *taken}):
            for right, down in reversed(NEAR_MISSES):
                for field in playable:
                    canvas.link(spots[field].inset(-right, -down), NearField(field))
            for field in (*taken, *playable):
                canvas.link(spots[field], PickField(field))

    @property
    def side_rows(self) -> int:
        return len(self.player.match.players) + self.extra_rows + _ROWS_FOR_MOVES

    def paint_side(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PANEL)
        inside = canvas.part(canvas.area.inset(1, 1))
        used = paint_players(inside, self.player, self.painter.token) + 1
        if extras := self.paint_extras(inside.below(used)):
            used += extras + 1
        rest = inside.below(used)
        self._moves.paint(
            rest.part(Rect(0, 0, rest.width, rest.height - paint_comment(rest, self.player))),
            self.painter.token,
        )

    def paint_extras(self, canvas: Canvas) -> int:
        """What stands between the players and the moves. Returns the rows used."""
        return 0
