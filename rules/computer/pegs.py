"""The computer at the games with pegs. They have little in common, so each has its own module."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.computer import pegs_cats, pegs_gobang, pegs_rakado, pegs_tippy
from rules.computer.thought import Advice, Thought
from rules.game import AnyGame
from rules.games.pegs.gobang import Gobang
from rules.games.pegs.katzen_und_maeuse import KatzenUndMaeuse
from rules.games.pegs.rakado import Rakado
from rules.games.pegs.tippy import Tippy

_STRATEGIES: Mapping[type, Callable[[Any, Any, Thought], Advice]] = {
    Gobang: pegs_gobang.advise,
    KatzenUndMaeuse: pegs_cats.advise,
    Rakado: pegs_rakado.advise,
    Tippy: pegs_tippy.advise,
}


def advise(game: AnyGame, state: Any, thought: Thought) -> Advice:
    return _STRATEGIES[type(game)](game, state, thought)
