"""What a move that was played did to the winning chances.

Each family with a computer has a module of its name here, with `appraiser_for(game)`.
"""

from importlib import import_module
from typing import Any

from rules.computer.review.appraisal import Appraisal, Appraiser
from rules.game import AnyGame

__all__ = ["Appraisal", "Appraiser", "appraiser_for"]


def appraiser_for(family: str, game: AnyGame) -> Appraiser[Any, Any] | None:
    """None for a game in which nothing is decided."""
    return import_module(f"{__name__}.{family}").appraiser_for(game) if game.has_computer else None
