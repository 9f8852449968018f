"""The matchstick table: pick a match up, carry it, turn it and lay it down."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.fields import bits, column_and_row
from rules.games.tabletop.matchsticks import Matchsticks, Move
from rules.games.tabletop.puzzles import PUZZLES, Pattern
from tui.actions import Action, Offer, PickField, Press, Target
from tui.boards.cursor import TABS, WAYS, neighbour
from tui.boards.game_view import GameView, Size
from tui.boards.panels.players import paint_players
from tui.boards.tabletop import matches
from tui.boards.tabletop.matches import MatchColours, MatchTable
from tui.cycle import stepped, tabbed
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, wrap
from tui.paint.shapes import draw_button, draw_heading
from tui.table.player_view import PlayerView

_SMALLEST = (41, 15)


class ChoosePuzzle(Target):
    number: int


class MatchsticksView(GameView[Matchsticks]):
    side_width, widest_side = 22, 30
    rows_below = 9

    def __init__(self, player: PlayerView[Matchsticks]) -> None:
        super().__init__(player)
        game = player.game
        self._places = game.named(game.places)
        table = MatchTable(game.lattice, 200, 60)
        self._spots = {place: table.middle(place) for place in self._places}
        self._reading_order = sorted(
            self._places, key=lambda p: ("up" in p, self._spots[p].y, self._spots[p].x)
        )
        self.held: str | None = None  # where the match in the player's fingers lay
        self.cursor = self._home = self._stops()[0]
        self._hint = Move("", "")
        self._answer = False
        self._pivot = ""

    @property
    def _lying(self) -> list[str]:
        return self.player.game.named(self.player.state.matches)

    def _stops(self) -> list[str]:
        """For Tab: the free places for a match that is held, and else whatever can be picked."""
        lying, moving = self._lying, self.player.game.puzzle.action == "move"
        if not moving or (self.player.game.spare(self.player.state) and not self.held):
            return self._reading_order
        return [
            place
            for place in self._reading_order
            if (place in lying) != bool(self.held) or place == self.held
        ]

    def reset(self) -> None:
        self.held, self._hint = None, Move("", "")

    # Keys and clicks

    def act(self, press: Press) -> None:
        home = self._home
        if press in WAYS:
            alike = {p: rect for p, rect in self._spots.items() if ("up" in p) == ("up" in self.cursor)}
            self.cursor = neighbour(alike, self.cursor, press, home if home in alike else self.cursor, 0.4)
        elif press in TABS:
            order = [place for place in self._reading_order if place == self.cursor or place in self._stops()]
            self.cursor = tabbed(order, self.cursor, press)
        elif press is Action.TURN:
            self._turn()
        elif press is Action.STOP:
            self._answer = not self._answer
        elif press is Action.CHOOSE or isinstance(press, PickField):
            self.cursor = press.field if isinstance(press, PickField) else self.cursor
            self._answer = False
            self._pick(self.cursor)
        self._home = home if press in (Action.UP, Action.DOWN) else self.cursor

    def _turn(self) -> None:
        """About one of its ends, which stays the same from turn to turn. Where it may, it stands up last."""
        if self._pivot not in (self.cursor[:2], self.cursor[2:]):
            self._pivot = self.cursor[:2]
        column, row = column_and_row(self._pivot)

        def angle(place: str) -> float:
            if "up" in place:
                return math.inf
            x, y = column_and_row(place.replace(self._pivot, ""))
            return math.atan2(y - row, x - column) % math.tau

        around = sorted((place for place in self._places if self._pivot in (place[:2], place[2:])), key=angle)
        self.cursor = stepped(around, self.cursor, 1)

    def _pick(self, place: str) -> None:
        lying = place in self._lying
        if self.player.game.puzzle.action != "move" or not (lying or self.held):
            self.player.make(Move(place, "") if lying else Move("", place))
        elif lying:
            self.held = None if place == self.held else place
        else:
            self.player.make(Move(self.held or "", place))
        if self.held and self.held == self._hint.source:
            self.cursor = self._hint.target

    def cancel(self) -> bool:
        dropped = bool(self.held or self._answer)
        self.cursor, self.held, self._answer = self.held or self.cursor, None, False
        return dropped

    def cancel_label(self) -> str:
        return self.player.words("action.cancel") if self.held or self._answer else ""

    def sequel(self, press: Press) -> Mapping[str, str] | None:
        if isinstance(press, ChoosePuzzle):
            return {"puzzle": str(press.number)}
        if press not in (Action.REMATCH, Action.PAGE_DOWN, Action.PAGE_UP):
            return None
        step = -1 if press is Action.PAGE_UP else 1
        return {"puzzle": str(stepped(range(1, len(PUZZLES) + 1), self.player.game.number, step))}

    def show_hint(self, move: Move) -> None:
        self.held, self._hint, self._answer = None, move, False
        self.cursor = move.source or move.target

    def hint_text(self, move: Move) -> str:
        kind = "move" if all(move) else "take" if move.source else "lay"
        return self.player.game_words(f"label.hint-{kind}", source=move.source, target=move.target)

    def task(self) -> str:
        if self._answer:
            return self.player.game_words("task.solution-shown")
        return self.player.game_words.note(
            "task", self.player.game.task(self.player.state, (self.held,) if self.held else ())
        )

    def offers(self) -> Sequence[Offer]:
        game_words = self.player.game_words
        taking = self.cursor in self._lying and self.cursor != self.held
        offers = [
            Offer(Action.CHOOSE, game_words("label.pick-up" if taking else "label.lay-down"), for_keys=True)
        ]
        if self.held or self.player.game.puzzle.action == "lay":
            offers.append(Offer(Action.TURN, game_words("label.turn"), for_keys=True))
        return [*offers, Offer(Action.STOP, game_words("label.solution"))]

    # Painting

    def size(self, width: int, height: int) -> Size:
        return max(_SMALLEST[0], min(width, 3 * height)), max(_SMALLEST[1], height)

    def _match_colours(self) -> dict[str, MatchColours]:
        game, state = self.player.game, self.player.state
        looks = dict.fromkeys(game.named(game.first & ~state.matches), matches.TRACE)
        if self.player.now.result:
            return dict.fromkeys(self._lying, matches.PLAIN)
        if self._answer:
            answer = game.nearest_solution(state)
            looks = dict.fromkeys(game.named(state.matches & ~answer), matches.TRACE)
            return looks | {
                p: matches.PLAIN if p in self._lying else matches.ANSWER for p in game.named(answer)
            }
        looks |= {place: matches.TRACE if place == self.held else matches.PLAIN for place in self._lying}
        if self._hint.target:
            looks[self._hint.target] = MatchColours(colours.HINTED, colours.HINTED, faint=True)
        if self.player.may_move:
            solid = self.held or self.cursor in self._lying
            looks.pop(self.cursor, None)
            looks[self.cursor] = matches.CURRENT if solid else matches.AIMED
        if self._hint.source and not self.held:
            looks[self._hint.source] = matches.HINTED
        return looks

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.FELT)
        table = MatchTable(self.player.game.lattice, canvas.width, canvas.height)
        table.paint_points(canvas)
        table.paint(canvas, self._match_colours())
        if self.player.may_move:
            table.link(canvas, self._places, self._lying)
            if not self._answer:
                x, y, *_ = table.middle(self.cursor, self._lying)
                canvas.text(x - 2, y, "[", colours.IVORY, colours.DARK_FELT, bold=True)
                canvas.text(x + 2 - table.thick, y, "]", colours.IVORY, colours.DARK_FELT, bold=True)
        for count in range(min(self.player.game.spare(self.player.state), 8)):
            at, foot = canvas.width - 1.5 - 2 * (count % 2), 2 * canvas.height - 0.5 - 8 * (count // 2)
            matches.draw_match(canvas, (at, foot), (at, foot - 8), matches.PLAIN)

    def paint_side(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PANEL)
        inside, game_words, game = (
            canvas.part(canvas.area.inset(1, canvas.height > 12)),
            self.player.game_words,
            self.player.game,
        )
        lines = wrap(game_words(f"label.puzzle-{game.number}"), inside.width)
        for y, line in enumerate(lines):
            inside.text(0, y, line, bold=True)
        goal, y = game.puzzle.goal, len(lines) + (canvas.height > 12)
        below_board = inside.width > self.widest_side
        if isinstance(goal, Pattern) and goal.shown:
            rows = self._paint_picture(inside.part(Rect(0 if below_board else 3, y, inside.width, 7)), goal)
            if below_board:
                inside = inside.part(Rect(inside.width - 20, 0, 20, inside.height))
            else:
                y += rows
        paint_players(inside.part(Rect(0, y, inside.width)), self.player, lambda _: ("", colours.TEXT))
        across = max(4, min(6, inside.width // 5))
        top = max(y + 2, inside.height - 1 - math.ceil(len(PUZZLES) / across))
        draw_heading(inside, 0, top, inside.width, game_words("label.puzzles"))
        for at in range(len(PUZZLES)):
            number, current = at + 1, at + 1 == game.number
            solved = number in self._solved or (current and bool(self.player.match.winners))
            x, row = at % across * 5, top + 1 + at // across
            button = draw_button(inside, x, row, f"{number:2}", current=current)
            if solved:
                ink = colours.ON_SELECTED if current else colours.GOOD
                inside.text(button.right - inside.terminal.colourful, row, "✓", ink, bold=True)
            inside.link(button, ChoosePuzzle(number))

    def trophy_place(self, board: Rect, side: Rect) -> Rect:
        """Over the task, which is done, and above the other puzzles."""
        return side._replace(height=min(side.height - 6, 17))

    def _paint_picture(self, canvas: Canvas, picture: Pattern) -> int:
        lattice = self.player.game.lattice
        places = [lattice.ends[place] for place in bits(lattice.figure(picture.matches))]
        top = max(end[1] for _, end in places)
        for (x, y), end in places:
            if end[1] == y:
                canvas.text(4 * x + 1, 2 * (top - y), "━━━", colours.GOLD)
            else:
                canvas.text(4 * x, 2 * (top - y) - 1, "┃", colours.GOLD)
        return 2 * top + 1

    @cached_property
    def _solved(self) -> set[int]:
        return {int(game.options["puzzle"]) for game in self.player.earlier_games if game.is_won}
