"""The computer at the dice games.

Some games have a strategy that is calculated for exactly their rules. Any other, a variant of one of them
too, is played by `general`, which knows a game only through its rules.
"""

from collections.abc import Callable, Mapping
from typing import Any

from rules.computer.context import Advice, SearchContext
from rules.computer.dice import calls, general, kniffel, maexchen, riddles, schocken, scoring, zehntausend
from rules.games.dice.edges import Todessprung
from rules.games.dice.engine import AnyDiceGame, State
from rules.games.dice.fuenfzehn import Fuenfzehn
from rules.games.dice.kniffel import Kniffel
from rules.games.dice.maexchen import Maexchen
from rules.games.dice.schocken import Schocken
from rules.games.dice.tricks import Wuerfelturm, Wuerfelzauber
from rules.games.dice.zehntausend import Zehntausend

Strategy = Callable[[Any, State[Any], SearchContext], Advice]

_STRATEGIES: Mapping[type, Strategy] = {
    **dict.fromkeys(scoring.GAMES, scoring.advise),
    Kniffel: kniffel.advise,
    Schocken: schocken.advise,
    Zehntausend: zehntausend.advise,
    Maexchen: maexchen.advise,
    Todessprung: calls.advise,
    Fuenfzehn: riddles.advise_sum,
    Wuerfelzauber: riddles.advise_guess,
    Wuerfelturm: riddles.advise_guess,
}


def advise(game: AnyDiceGame, state: State[Any], context: SearchContext) -> Advice:
    strategy: Strategy = _STRATEGIES.get(type(game), general.advise)
    return strategy(game, state, context)
