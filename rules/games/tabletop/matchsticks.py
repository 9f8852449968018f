"""The matchstick puzzles: one player takes, lays and moves matches until the figure meets its goal."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.fields import bits
from rules.game import Game, Result, Steps
from rules.games.tabletop.lattice import Lattice, Outline
from rules.games.tabletop.puzzles import PUZZLES, Pattern, Shapes
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options

_PLACE = r" ?([a-z][0-9]) ?-?([a-z][0-9]|up)"
_TYPED = re.compile(rf"(take|lay|move){_PLACE}(?:{_PLACE})?")


class Figure(NamedTuple):
    matches: int
    seat: int = 0


class Move(NamedTuple):
    """Places by their names; an empty one is the player's hand."""

    source: str
    target: str


class Matchsticks(Game[Figure, Move]):
    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.number = int(options["puzzle"])
        self.puzzle = puzzle = PUZZLES[self.number - 1]
        self.lattice = Lattice(*puzzle.field, triangular=puzzle.triangular, standing=puzzle.standing)
        self.first = self.lattice.figure(puzzle.start)
        self._supply = self.first.bit_count() or puzzle.matches
        self.places = self.first if puzzle.action == "remove" else self.lattice.everything
        self._to_take = 0 if puzzle.action == "lay" else puzzle.matches
        self._to_lay = 0 if puzzle.action == "remove" else puzzle.matches

    def start(self) -> Figure:
        return Figure(self.first)

    def spare(self, state: Figure) -> int:
        return self._supply - state.matches.bit_count()

    def used(self, state: Figure) -> int:
        """How many matches have been removed, moved or laid so far."""
        return (self.first & ~state.matches if self.first else state.matches).bit_count()

    def named(self, figure: int) -> list[str]:
        return [self.lattice.names[place] for place in bits(figure)]

    def legal(self, state: Figure) -> Sequence[Move]:
        """The moves of the puzzle's own kind, and putting back. `read` takes the others too."""
        lying, free = self.named(state.matches), self.named(self.places & ~state.matches)
        targets = free if self.puzzle.action == "move" else [""]
        laying = [Move("", target) for target in free if self.spare(state)]
        moving = [Move(source, target) for source in lying for target in targets]
        return laying + moving if self.puzzle.action == "lay" else moving + laying

    def apply(self, state: Figure, move: Move) -> Figure:
        return Figure(state.matches ^ self.lattice.figure(" ".join(move)))

    def result(self, state: Figure) -> Result | None:
        return (
            Result(Note("puzzle-solved", number=self.number), (0,)) if self._solves(state.matches) else None
        )

    # Judging a figure

    @cached_property
    def _outlines(self) -> list[Outline]:
        goal = self.puzzle.goal
        return list(self.lattice.outlines(goal.shape)) if isinstance(goal, Shapes) else []

    @cached_property
    def _pictures(self) -> set[int]:
        goal = self.puzzle.goal
        if isinstance(goal, Shapes):
            return set()
        return set(self.lattice.copies(self.lattice.figure(goal.matches), mirror=goal.mirror))

    def shapes_in(self, figure: int) -> list[Outline]:
        """The outlines of the puzzle's shape that count in the figure."""
        goal = self.puzzle.goal
        hollow = isinstance(goal, Shapes) and goal.shape == "quadrilateral"
        return [o for o in self._outlines if not o.matches & ~figure and not (hollow and o.inside & figure)]

    def loose(self, figure: int) -> int:
        """The matches that are part of no such outline."""
        for outline in self.shapes_in(figure):
            figure &= ~outline.matches
        return figure

    def flaw(self, figure: int) -> Note | None:
        """Why the figure does not meet the goal."""
        goal = self.puzzle.goal
        if isinstance(goal, Pattern):
            return None if figure in self._pictures else Note("not-the-picture")
        found = self.shapes_in(figure)
        if len(found) != goal.number:
            return Note(f"wrong-{goal.shape}-count", count=len(found), wanted=goal.number)
        if loose := self.loose(figure):
            return Note("loose-matches", count=loose.bit_count())
        return Note("not-equal") if goal.equal and len({outline.sides for outline in found}) > 1 else None

    def _has_count(self, figure: int) -> bool:
        taken, laid = self.first & ~figure, figure & ~self.first
        return (taken.bit_count(), laid.bit_count()) == (self._to_take, self._to_lay)

    def _solves(self, figure: int) -> bool:
        return self._has_count(figure) and self.flaw(figure) is None

    @cached_property
    def solutions(self) -> list[int]:
        """Every winning figure."""
        goal = self.puzzle.goal
        figures = self._pictures if isinstance(goal, Pattern) else set(self._unions(0, self._outlines, goal))
        return sorted(filter(self._solves, figures))

    def _unions(self, figure: int, outlines: list[Outline], goal: Shapes) -> Iterator[int]:
        """The figures made of so many more outlines, within the matches that there are."""
        if not goal.number:
            yield figure
            return
        size, rest = (
            self.first.bit_count() - self._to_take + self._to_lay,
            goal._replace(number=goal.number - 1),
        )
        fitting = [
            outline
            for outline in outlines
            if (union := figure | outline.matches).bit_count() <= size
            and (union & ~self.first).bit_count() <= self._to_lay
        ]
        for index, outline in enumerate(fitting):
            later = [
                other for other in fitting[index + 1 :] if not goal.equal or other.sides == outline.sides
            ]
            yield from self._unions(figure | outline.matches, later, rest)

    def nearest_solution(self, state: Figure) -> int:
        return min(self.solutions, key=lambda solution: (solution ^ state.matches).bit_count())

    # Text

    def write(self, move: Move) -> str:
        if all(move):
            return f"move {move.source} {move.target}"
        return f"take {move.source}" if move.source else f"lay {move.target}"

    def read(self, state: Figure, text: str) -> Move:
        found = _TYPED.fullmatch(text)
        if found is None or (found[1] == "move") != bool(found[4]):
            raise IllegalMove("unreadable", move=excerpt(text))
        first, second = self._place(found[2], found[3]), self._place(found[4], found[5]) if found[4] else ""
        move = Move("", first) if found[1] == "lay" else Move(first, second)
        if why := self._refusal(state, move):
            raise IllegalMove(why.code, **why.details)
        return move

    def _place(self, one: str, other: str) -> str:
        for name in (one + other, other + one):
            if name in self.lattice.numbers:
                return name
        raise IllegalMove("no-such-place", place=one + other)

    def _refusal(self, state: Figure, move: Move) -> Note | None:
        source, target = map(self.lattice.figure, move)
        if source & ~state.matches:
            return Note("no-match-there", place=move.source)
        if target & state.matches:
            return Note("match-there", place=move.target)
        if target & ~self.places:
            return Note("only-put-back")
        return None if source or self.spare(state) else Note("hand-empty")

    def obstacle(self, state: Figure, steps: Steps) -> Note | None:
        if len(steps) > 1:
            return self._refusal(state, Move(steps[0], steps[1]))
        return self._refusal(
            state, Move(steps[0], "") if self.puzzle.action == "move" else Move("", steps[0])
        )

    # What a table shows

    def steps(self, state: Figure, move: Move) -> Steps:
        return tuple(filter(None, move))

    def path(self, state: Figure, move: Move) -> Steps:
        return ()

    def task(self, state: Figure, steps: Steps = ()) -> Note:
        if steps:
            return Note("lay-it-down")
        to_go = self.puzzle.matches - self.used(state)
        if to_go > 0:
            return Note(f"{self.puzzle.action}-more", count=to_go)
        if self.puzzle.action == "move" and self.spare(state):
            return Note("lay-more", count=self.spare(state))
        return Note("too-many-used", count=-to_go) if to_go else Note("try-otherwise")

    def events(self, before: Figure, move: Move, after: Figure) -> Sequence[Note]:
        if move.target and self.lattice.figure(move.target) & self.first:
            done = Note("match-put-back", place=move.target)
        elif all(move):
            done = Note("match-moved", source=move.source, target=move.target)
        else:
            done = Note("match-taken" if move.source else "match-laid", place=move.source or move.target)
        flaw = self.flaw(after.matches) if self._has_count(after.matches) else None
        return [done, flaw] if flaw else [done]

    def headline(self, state: Figure) -> Sequence[Note]:
        return [Note("puzzle-of", number=self.number, of=len(PUZZLES))]

    def standing(self, state: Figure, seat: int) -> Note:
        return Note("matches-used", count=self.used(state), of=self.puzzle.matches)
