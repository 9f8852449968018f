"""PDN, the format in which draughts players keep games.

>>> [game] = split_games("1. 11-15 24-20 2. 8-11 1/2-1/2")
>>> read_game(game).moves
['c3-d4', 'b6-a5', 'b2-c3', 'draw']
"""

from rules.pdn.reader import read_game
from rules.pdn.text import GameText, is_pdn, split_games
from rules.pdn.writer import write_pdn

__all__ = ["GameText", "is_pdn", "read_game", "split_games", "write_pdn"]
