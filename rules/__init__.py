"""The games of the Spielkiste, without a screen.

>>> match = Match("chicago", players=["Anna", "Ben"])
>>> match.play("1 6 4")
>>> match.play("stop")
>>> match.scores
[164, 0]

Only the names in `__all__` are public.
"""

from rules.games import catalogue
from rules.match import Match
from rules.notes import IllegalMove

__all__ = ["IllegalMove", "Match", "catalogue"]
