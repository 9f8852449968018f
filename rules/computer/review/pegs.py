"""The review of the games with pegs."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any

from rules.computer import pegs
from rules.computer.context import Budget, SearchContext
from rules.computer.pegs import cats, gobang, rakado, tippy
from rules.computer.review.appraisal import Appraisal, Appraiser, Chances, between_two, logistic, shares
from rules.computer.review.outlook import OutlookAppraiser
from rules.computer.review.searching import SearchAppraiser
from rules.computer.search import WIN, Search
from rules.game import AnyGame
from rules.games.pegs import rakado as rakado_rules
from rules.games.pegs.gobang import Gobang, Pegs
from rules.games.pegs.katzen_und_maeuse import ALL_MICE, CATS, Chase, KatzenUndMaeuse
from rules.games.pegs.tippy import PEGS, Points, Tippy
from rules.notes import Note
from rules.stepping import Step

_MICE_TO_SPARE = 1  # with so many caught, the game is about even; most such games are drawn
_THREATS_SHOWN = 9
_LASTS = 8  # with so few pegs in all hands, a game of Gobang turns into one of sliding
_EARLY_LEAD, _LATE_LEAD = 0.45, -0.25  # of the first player, in scales: at the start, and from then on
_SLIDING_SCALE = 9500  # without pegs to add to them, rows say little about the winner


class _Gobang(SearchAppraiser[Pegs, Step]):
    """The search is too shallow for a chain of threats, so those are looked for separately."""

    game: Gobang
    scale = 1050
    pace = 16_000

    def searcher(self, state: Pegs, context: SearchContext) -> Search[Pegs, Step]:
        return gobang.searcher(self.game, state, context)

    def reason(self, state: Pegs, line: Sequence[Step], value: int, context: SearchContext) -> Note:
        return gobang.reason(self.game, state, line[0], context)

    def scale_at(self, state: Pegs) -> float:
        return self.scale + (_SLIDING_SCALE - self.scale) * max(0, 1 - sum(state.hands) / _LASTS)

    def chance(self, state: Pegs, value: int) -> float:
        early = max(0, sum(state.hands) - _LASTS) / (sum(self.game.start().hands) - _LASTS)
        ahead = round(self.scale_at(state) * (_LATE_LEAD + early * (_EARLY_LEAD - _LATE_LEAD)))
        return super().chance(state, value + (-ahead if self.game.colour(state.seat) else ahead))

    def appraise(self, state: Pegs, move: Step, context: SearchContext) -> Appraisal:
        game, seat, after = self.game, state.seat, self.game.apply(state, move)
        if not any(state.boards):
            chance = self.chance(state, 0)
            return Appraisal(chance, between_two(game, seat, chance), move)
        win = gobang.forced_win(game, state, context)
        loses = not game.result(after) and gobang.forced_win(game, after, context)
        wins = win == move or bool(win and not loses and self._keeps_win(after, context))
        if wins or (win and after.five):
            return Appraisal(1.0, between_two(game, seat, 1.0), move)
        if loses:
            return self._lost(state, move, win, context)
        found = super().appraise(state, move, context)
        return found._replace(before=1.0, best=win, reason=Note("threats-win")) if win else found

    def _keeps_win(self, after: Pegs, context: SearchContext) -> bool:
        if self.game.result(after):
            return False
        answered = self.game.apply(after, self._best(after, context))
        return not self.game.result(answered) and bool(gobang.forced_win(self.game, answered, context))

    def _best(self, state: Pegs, context: SearchContext) -> Step:
        move: Step = gobang.advise(self.game, state, context._replace(budget=context.budget.part(0.4))).move
        return move

    def _lost(self, state: Pegs, move: Step, win: Step | None, context: SearchContext) -> Appraisal:
        game, best = self.game, win or self._best(state, context)
        lost, before = between_two(game, state.seat, 0.0), 1.0
        if not win:
            if best == move or gobang.forced_win(game, game.apply(state, best), context):
                return Appraisal(0.0, lost, best, Note("holds-out"))
            shorter = context._replace(budget=context.budget.part(0.3))
            before = super().appraise(state, best, shorter).chances[state.seat]
        line, now = list[Step](), game.apply(state, move)
        while len(line) < _THREATS_SHOWN and not game.result(now):
            line.append(self._best(now, context))
            now = game.apply(now, line[-1])
        reason = Note("threats-win") if win else gobang.reason(game, state, best, context)
        return Appraisal(before, lost, best, reason, line=line, harm=Note("loses"))


class _Cats(SearchAppraiser[Chase, Step]):
    game: KatzenUndMaeuse
    scale = 1200
    piece = 200
    pace = 12_000

    def searcher(self, state: Chase, context: SearchContext) -> Search[Chase, Step]:
        return cats.searcher(self.game, state, context)

    def reason(self, state: Chase, line: Sequence[Step], value: int, context: SearchContext) -> Note:
        return cats.reason(self.game, state, line[0])

    def chance(self, state: Chase, value: int) -> float:
        """The search counts each mouse on the board against the cats."""
        even = 0 if abs(value) > WIN // 2 or not value else (ALL_MICE - _MICE_TO_SPARE) * self.piece
        return super().chance(state, value + (even if state.seat == CATS else -even))

    def appraise(self, state: Chase, move: Step, context: SearchContext) -> Appraisal:
        if not state.hand:
            return super().appraise(state, move, context)
        chance = logistic(_MICE_TO_SPARE * self.piece / self.scale)  # a later mouse can still cover this one
        return Appraisal(
            chance, between_two(self.game, state.seat, chance), *cats.advise(self.game, state, context)
        )


class _AfterOneRound(OutlookAppraiser[Any, Step]):
    """Gobang for three or four, and Tippy: a move is judged after a round of `medium` replies."""

    limits = Appraiser.limits
    deepens = True
    pace = 10_000

    def estimate(self, state: Any, seat: int) -> Chances:
        game = self.game
        if isinstance(game, Gobang):
            return shares(gobang.worths(game, state), 600)
        assert isinstance(state, Points)
        return shares(game.scores(state), 0.4 + 1.5 * sqrt(1 - state.placed / (PEGS * game.seats)))

    def candidates(self, state: Any, context: SearchContext) -> Sequence[Step]:
        return [pegs.advise(self.game, state, context._replace(budget=context.budget.part(0.6))).move]

    def after_move(self, state: Any, move: Step, context: SearchContext) -> Chances:
        game, after = self.game, self.game.apply(state, move)
        for _ in range(game.seats):
            if not game.result(after):
                reply = pegs.advise(game, after, SearchContext("medium", Budget(nodes=0), context.rng))
                after = game.apply(after, reply.move)
        return self.chances(after, state.seat)

    def reason(self, state: Any, move: Step, context: SearchContext) -> Note:
        if isinstance(self.game, Gobang):
            return gobang.reason(self.game, state, move, context)
        assert isinstance(self.game, Tippy)
        return tippy.reason(self.game, state, move)


class _Rakado(OutlookAppraiser[rakado_rules.Track, rakado_rules.Move]):
    game: rakado_rules.Rakado

    def estimate(self, state: rakado_rules.Track, seat: int) -> Chances:
        context = SearchContext("hard", Budget(), Random(0))
        pegs_left = sum(board.bit_count() for board in state.boards)
        return shares([rakado.value(self.game, state, 0, context), 0], sqrt(pegs_left) / 3.2)

    def after_move(
        self, state: rakado_rules.Track, move: rakado_rules.Move, context: SearchContext
    ) -> Chances:
        game, after = self.game, self.game.apply(state, move)
        if game.result(after) or not game.is_chance(after):
            return self.chances(after, state.seat)
        return self.before_throw(after)

    def reason(self, state: rakado_rules.Track, move: rakado_rules.Move, context: SearchContext) -> Note:
        return rakado.reason(self.game, state, move)


def appraiser_for(game: AnyGame) -> Appraiser[Any, Any]:
    if isinstance(game, KatzenUndMaeuse):
        return _Cats(game)
    if isinstance(game, rakado_rules.Rakado):
        return _Rakado(game)
    return _Gobang(game) if isinstance(game, Gobang) and game.colours == 2 else _AfterOneRound(game)
