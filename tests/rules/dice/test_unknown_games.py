"""The computer and the review at dice games that they have never seen."""

from random import Random

import pytest

from rules.computer import Budget, SearchContext, advise
from rules.computer.review import appraiser_for
from rules.games.dice.engine import STOP, THROW, DiceGame, Move, State
from rules.games.dice.runs import AGAIN, BoeseDrei
from tests.rules.dice.playing import DICE_GAMES, play_out, played


def context(seed=0):
    return SearchContext("hard", Budget(nodes=2000), Random(seed))


class HarmlessThree(BoeseDrei):
    """A 3 does no harm, and the turn ends after ten throws."""

    def ending(self, run):
        return run.total if run.throws == 10 else None


class WickedHalf(BoeseDrei):
    def ending(self, run):
        return 0 if run.trail[-1] <= 3 else None


def after(game, *texts):
    state = game.start()
    for text in texts:
        state = game.apply(state, game.read(state, text))
    return state


def test_a_variant_is_played_by_its_own_rules():
    # Die böse Drei stops at 30 and goes on at 6, where a throw that fails half the time is worth only 5.5.
    harmless, wicked = HarmlessThree(2, {}), WickedHalf(2, {})
    thirty = after(harmless, *["6", "again"] * 4, "6")
    assert advise("dice", harmless, thirty, context()).move == AGAIN
    assert advise("dice", wicked, after(wicked, "6"), context()).move == STOP
    assert appraiser_for("dice", harmless).appraise(thirty, STOP, context()).best == AGAIN


class Cup(DiceGame):
    """The first player throws under the cup. The second wins by saying whether it hides a 6."""

    dice = 1

    def start(self):
        return State((0, 0), 0)

    def dice_due(self, state):
        return 0 if state.own else 1

    def legal(self, state):
        return [Move("believe"), Move("doubt")] if state.own else []

    def apply(self, state, move):
        if move.word == THROW:
            return state._replace(own=move.values[0], seat=1)
        is_right = (move.word == "believe") == (state.own == 6)
        return state._replace(scores=(0, 1) if is_right else (1, 0), over=True)

    def imagined(self, state, rng):
        return state._replace(own=rng.randint(1, 6)) if state.own else state

    def written(self, before, move, after):
        return ()


def test_a_game_with_hidden_dice_is_played_and_reviewed_without_peeking():
    game = Cup(2, {})
    six = after(game, "6")
    assert advise("dice", game, six, context()).move == Move("doubt")
    appraisal = appraiser_for("dice", game).appraise(six, Move("believe"), context())
    assert appraisal.best == Move("doubt")
    assert (appraisal.before, appraisal.chances[1]) == pytest.approx((5 / 6, 1 / 6), abs=0.06)


@pytest.mark.parametrize("entry", DICE_GAMES, ids=lambda entry: entry.id)
def test_a_game_declares_each_decision_and_is_reviewed_only_if_it_has_some(entry):
    words = set()
    for seed in range(8):
        match = played(entry.id, entry.players[0], "")
        match.seed = seed
        play_out(match, seed, most=30)
        words |= {ply.move.word for ply in match.plies} - {THROW}
    assert words <= match.rules.controls.keys()
    assert (match.begin_review() is not None) == bool(words)
