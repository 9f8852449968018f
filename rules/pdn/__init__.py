"""PDN, the format in which draughts players keep games, and its like for Mühle.

>>> [game] = split_games("1. 11-15 24-20 2. 8-11 1/2-1/2")
>>> read_game(game).moves
['c3-d4', 'b6-a5', 'b2-c3', 'draw']
"""

from rules.pdn.comments import comments_of
from rules.pdn.reader import read_game, remarks_on
from rules.pdn.text import GameText, is_pdn, split_games
from rules.pdn.writer import is_standard, spares_a_mill, write_list, write_pdn, write_pgn

__all__ = [
    "GameText",
    "comments_of",
    "is_pdn",
    "is_standard",
    "read_game",
    "remarks_on",
    "spares_a_mill",
    "split_games",
    "write_list",
    "write_pdn",
    "write_pgn",
]
