"""The side panel of a review: the chart, how each seat has done, and the moves with their marks."""

from collections.abc import Callable

from rules.review import FAULTS, Verdict
from tui.actions import LookAt, Target
from tui.boards.panels.chances import paint_chances
from tui.learning.review_words import MARKS, faults_in_words, percent, signed
from tui.learning.walkthrough import Walkthrough
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit_name, width_of
from tui.paint.colours import Colour
from tui.paint.shapes import draw_heading
from tui.text.words import GameWords

INKS: dict[Verdict | None, Colour] = {
    None: colours.FAINT,
    "forced": colours.FAINT,
    "best": colours.GOOD,
    "good": colours.MUTED,
    "inaccuracy": colours.GOLD,
    "mistake": colours.WARNING,
    "blunder": colours.WARNING,
}
_TWO_COLUMNS = 12  # a panel under the board with fewer rows has the moves beside the chart
_FIGURE = 6
_LEAST_MOVES = 6  # rows for their list


class FollowSeat(Target):
    seat: int


def _ink_of_change(chance: float) -> Colour:
    if not percent(chance):
        return colours.MUTED
    return colours.GOOD if chance > 0 else colours.WARNING


class ReviewPanel:
    """`label` words the move of an index, within a width."""

    def __init__(self, walk: Walkthrough, game_words: GameWords, label: Callable[[int, int], str]) -> None:
        self._walk = walk
        self._words = game_words
        self._label = label
        self._has_chance = walk.match.rules.has_chance

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, colours.PANEL)
        inside = canvas.part(canvas.area.inset(1, int(canvas.height > 20)))
        seats = len(self._words.names) + self._has_chance
        if inside.height < _TWO_COLUMNS and inside.width > 36:
            half = inside.width * 2 // 5
            self._paint_chart(inside.part(Rect(0, 0, half, min(7, inside.height))))
            beside = inside.part(Rect(half + 1, 0, inside.width - half - 1, inside.height))
            (self._paint_seats if self._walk.at == self._walk.end else self._paint_moves)(beside)
            return
        chart = 9 if inside.height - seats > 22 else 7 if inside.height - seats > 14 else 5
        self._paint_chart(inside.part(Rect(0, 0, inside.width, chart)))
        rows = self._paint_seats(inside.below(chart))
        self._paint_moves(inside.below(chart + rows + (inside.height > 22)))

    def _paint_chart(self, canvas: Canvas) -> None:
        walk, words = self._walk, self._words
        if walk.review.is_done:
            name = fit_name(
                words.names[walk.seat], canvas.width - width_of(words("review.chances", name="")) - 1
            )
            draw_heading(canvas, 0, 0, canvas.width, words("review.chances", name=name))
        else:
            end = canvas.right(canvas.width, 0, f"{percent(walk.review.progress):>4}%", colours.GOLD)
            done = round(walk.review.progress * end)
            canvas.text(0, 0, "─" * end, colours.FAINT)
            canvas.text(0, 0, ("▄" if canvas.terminal.blocks else "#") * done, colours.GOLD)
        paint_chances(canvas.below(1), walk)

    def _paint_seats(self, canvas: Canvas) -> int:
        """Returns the rows used. Where they are few, only the followed seat has all its faults listed."""
        walk, review, y = self._walk, self._walk.review, int(self._has_chance)
        if self._has_chance:
            canvas.right(canvas.width - _FIGURE, 0, self._words("review.luck"), colours.FAINT)
            canvas.right(canvas.width, 0, self._words("review.skill"), colours.FAINT)
        has_room = canvas.height >= len(FAULTS) * len(self._words.names) + _LEAST_MOVES
        for seat, name in enumerate(self._words.names):
            is_followed, end, rows = seat == walk.seat, canvas.width, 1
            if self._has_chance:
                for figure in (-review.cost(seat), review.luck(seat)):
                    canvas.right(end, y, signed(figure), _ink_of_change(figure))
                    end -= _FIGURE
            else:
                end, rows = self._paint_faults(canvas.below(y), seat, in_full=has_room or is_followed)
            canvas.text(0, y, "▸" if is_followed else "", colours.GOLD)
            canvas.text(1, y, fit_name(name, end - 1), bold=is_followed)
            canvas.link(Rect(0, y, canvas.width, rows), FollowSeat(seat))
            y += rows
        return y

    def _paint_faults(self, canvas: Canvas, seat: int, *, in_full: bool) -> tuple[int, int]:
        """A row for each kind, the worst first. Returns where the name has to end, and the rows used."""
        review = self._walk.review
        texts = [(text, INKS[kind]) for kind, text in faults_in_words(review, seat, self._words).items()]
        if not texts:
            texts = [(self._words("review.count.none") if review.is_done else "", colours.GOOD)]
        elif len(texts) > 1 and not in_full:
            texts = [(f"{texts[0][0]} …", texts[0][1])]
        starts = [canvas.right(canvas.width, y, text, ink) for y, (text, ink) in enumerate(texts)]
        return starts[0] - 1, len(texts)

    def _paint_moves(self, canvas: Canvas) -> None:
        walk, rows, room = self._walk, self._walk.rows, canvas.height - 1
        draw_heading(canvas, 0, 0, canvas.width, self._words("panel.moves"))
        end = min(len(rows), max(room, walk.row_of(walk.at) + 1 + room // 2))
        left = len(str(len(rows))) + 1
        paired = len(self._words.names) == 2 and not self._has_chance
        width = min((canvas.width - left + 1) // 2, 16) if paired else canvas.width - left + 1
        for y, row in enumerate(range(max(0, end - room), end), 1):
            canvas.right(left - 1, y, str(row + 1), colours.FAINT)
            for number in rows[row]:
                seat = walk.review.played[number].seat
                place = Rect(left + seat * width if paired else left, y, width - 1)
                self._paint_move(canvas.part(place), number, named=not paired and len(self._words.names) > 1)
                canvas.link(place, LookAt(number))

    def _paint_move(self, canvas: Canvas, number: int, *, named: bool) -> None:
        review, is_current, x = self._walk.review, number == self._walk.at, 0
        verdict = review.verdict(number)
        mark = MARKS[verdict] if verdict and not review.was_lost(number) else ""
        if is_current:
            canvas.fill(canvas.area, colours.RAISED, marked=True)
        if named:
            width = min(max(map(width_of, self._words.names)), canvas.width // 4)
            canvas.text(0, 0, fit_name(self._words.names[review.played[number].seat], width), colours.FAINT)
            x = width + 1
        cost = signed(review.gain(number)) if verdict and self._has_chance else "0"
        end = canvas.width if cost == "0" else canvas.right(canvas.width, 0, cost, INKS[verdict]) - 1
        ink = INKS[verdict] if verdict in FAULTS else colours.TEXT if is_current else colours.MUTED
        x = canvas.text(x, 0, self._label(number, end - x - len(mark)), ink, bold=is_current)
        canvas.text(min(x + 1, end - len(mark)), 0, mark, INKS[verdict], bold=True)
