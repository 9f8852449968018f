"""A game's puzzles, one after the other."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult

from tui.actions import Action, Offer
from tui.boards.board import BoardView
from tui.learning.puzzle import PuzzleExercise, puzzles_for
from tui.screens import keys
from tui.screens.commands import Command, unlisted
from tui.screens.dialogs.menu import Item, ListDialog
from tui.screens.learning.practice import WARNING, PracticeScreen
from tui.session import UserSession
from tui.widgets.entry_line import LONGEST_MOVE, EntryLine


class PuzzleScreen(PracticeScreen[PuzzleExercise]):
    """It opens at `number`, or at the first unsolved one. A shown solution counts only on a later visit."""

    BINDINGS = keys.PUZZLES

    def __init__(self, session: UserSession, game: str, number: int | None = None) -> None:
        super().__init__(session, game)
        self.puzzles = puzzles_for(game)
        self._line = EntryLine(self.words("prompt.type"))
        self._go_to(self._unsolved_from(0) if number is None else number)

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._line

    def _unsolved_from(self, number: int) -> int:
        order = [later % len(self.puzzles) for later in range(number, number + len(self.puzzles))]
        return next((each for each in order if not self.progress.has_solved(self.puzzles[each])), order[0])

    def _go_to(self, number: int) -> None:
        self.number = number % len(self.puzzles)
        self.begin(PuzzleExercise(self.puzzles[self.number], self.learner))

    def position_changed(self) -> None:
        exercise, self._has_clue = self.exercise, False
        goal = exercise.puzzle.goal
        if exercise.outcome == "solved" and exercise.puzzle in self.session.shown_puzzles:
            self.say(self.words("puzzle.shown"))
        elif exercise.outcome == "solved":
            self.progress.note_solved(exercise.puzzle)
            self.say(self.words("puzzle.all" if self._solved == len(self.puzzles) else "puzzle.solved"))
            self.area.celebrate()
        elif exercise.outcome == "failed":
            self.say(self.words(f"puzzle.failed.{goal}"), WARNING)
        elif exercise.outcome == "slower":
            self.say(self.words(f"puzzle.slower.{goal}", count=exercise.slower_moves))
        elif exercise.took_detour and exercise.may_move:
            self.say(self.words("puzzle.detour"))
        else:
            self.say(self.words("puzzle.right") if exercise.has_begun and exercise.may_move else "")

    # Keys and clicks

    def commands(self) -> Iterable[Command]:
        def worded(action: Action, run: Callable[[], object]) -> Command:
            return Command(action, run, label=lambda: self.words(f"puzzle.action.{action.value}"))

        return [
            unlisted(Action.CHOOSE, self._line.submit, lambda: self._line.is_open),
            unlisted(Action.BACK, self._line.close, lambda: self._line.is_open),
            unlisted(Action.TYPE, self._open_line, lambda: self.exercise.may_move),
            worded(Action.PUZZLES, self.action_puzzles),
            worded(Action.PAGE_DOWN, lambda: self._go_to(self.number + 1)),
            worded(Action.PAGE_UP, lambda: self._go_to(self.number - 1)),
            worded(Action.UNDO, lambda: self._go_to(self.number)),
            Command(Action.HINT, self.action_hint, lambda: self.exercise.may_move),
            Command(Action.FLIP, partial(self.play, Action.FLIP), partial(self.view_can, Action.FLIP)),
            *super().commands(),
        ]

    @property
    def has_open_line(self) -> bool:
        return self._line.is_open

    def _open_line(self) -> None:
        self._line.open(self.words("prompt.type"), self.words("action.ok"), self._enter_move, LONGEST_MOVE)

    def _enter_move(self, text: str) -> None:
        self._line.close()
        self.exercise.enter(self.exercise.as_recorded(text))
        self.catch_up()

    def go_on(self) -> None:
        if self.exercise.outcome == "solved":
            self._go_to(self._unsolved_from(self.number + 1))
        else:
            self.exercise.take_back()
            self.catch_up()
            self.view.skip()

    def action_hint(self) -> None:
        """First a clue, and then the move."""
        if self._has_clue:
            move = self.exercise.solution()
            self.session.shown_puzzles.add(self.exercise.puzzle)
            self.view.show_hint(move)
            self.say(self.words("puzzle.solution", move=self.view.hint_text(move)))
        elif isinstance(self.view, BoardView):
            (kind, fields), self._has_clue = self.exercise.clue(), True
            self.view.mark(fields)
            self.say(self.words(f"puzzle.clue.{kind}", fields=self.words.listed(fields, "or")))

    def action_puzzles(self) -> None:
        items = [
            Item(self._row(number), partial(self._go_to, number), aside=self._tick(number))
            for number in range(len(self.puzzles))
        ]
        menu = ListDialog(self.session, self.words("action.puzzles"), items)
        menu.choices.highlighted = self.number
        self.app.push_screen(menu)

    # What is shown

    @property
    def _solved(self) -> int:
        return sum(map(self.progress.has_solved, self.puzzles))

    def _tick(self, number: int) -> str:
        return self.words("puzzle.is-solved") if self.progress.has_solved(self.puzzles[number]) else ""

    def _row(self, number: int) -> str:
        puzzle = self.puzzles[number]
        return f"{number + 1:2}  {self.words(f'puzzle.row.{puzzle.goal}', count=puzzle.moves)}"

    def heading(self) -> tuple[str, str]:
        words, puzzle = self.words, self.exercise.puzzle
        parts = [words(f"puzzle.level.{puzzle.moves}"), self._tick(self.number)]
        if self.app.size.width >= 70:
            parts.append(words("puzzle.score", solved=self._solved, count=len(self.puzzles)))
        title = words("puzzle.title", title=words.title(self.game), number=self.number + 1)
        return title, words.shown(" · ".join(filter(None, parts)))

    def task_text(self) -> str:
        words, exercise = self.words, self.exercise
        if exercise.outcome:
            return words(f"puzzle.{exercise.outcome}.go-on")
        if exercise.awaits_reply:
            return words("puzzle.defending")
        side = words(f"puzzle.side.{self.game}.{exercise.seat}")
        return f"{side} {words(f'puzzle.goal.{exercise.puzzle.goal}', count=exercise.left)}"

    def offers(self) -> Sequence[Offer]:
        words, outcome = self.words, self.exercise.outcome
        if self._line.is_open:
            return [Offer(Action.CHOOSE, self._line.verb), Offer(Action.BACK, words("action.cancel"))]
        if outcome:
            offers = [Offer(Action.CHOOSE, words(f"puzzle.{outcome}.key"))]
        else:
            own = [offer for offer in self.view_offers() if offer.action not in (Action.RIGHT, Action.NEXT)]
            offers = [*own, Offer(Action.HINT, words("puzzle.show") if self._has_clue else "")]
        leafing = Offer(Action.PAGE_DOWN, words("puzzle.next"))
        offers += [] if outcome == "solved" else [leafing]
        return [*offers, Offer(Action.PUZZLES, words("puzzle.list")), *self.last_offers()]
