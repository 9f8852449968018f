"""The computer at the games with pegs. They have little in common, so each has its own module."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.computer.context import Advice, SearchContext
from rules.computer.pegs import cats, gobang, rakado, tippy
from rules.game import AnyGame
from rules.games.pegs.gobang import Gobang
from rules.games.pegs.katzen_und_maeuse import KatzenUndMaeuse
from rules.games.pegs.rakado import Rakado
from rules.games.pegs.tippy import Tippy

_STRATEGIES: Mapping[type, Callable[[Any, Any, SearchContext], Advice]] = {
    Gobang: gobang.advise,
    KatzenUndMaeuse: cats.advise,
    Rakado: rakado.advise,
    Tippy: tippy.advise,
}


def advise(game: AnyGame, state: Any, context: SearchContext) -> Advice:
    return _STRATEGIES[type(game)](game, state, context)
