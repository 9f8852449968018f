"""Race positions in a few words, for tests of single rules."""

import pytest

from rules import IllegalMove, catalogue
from rules.games.race.engine import Stack

LETTERS = "rbgy*"


def stack(text):
    """`d2:rgg` is Red on d2 with two Greens under it. A capital is that colour's golden hat."""
    field, hats = text.split(":")
    top, *under = (LETTERS.index(letter) for letter in hats.lower())
    return Stack(field, top, tuple(under), hats[0].isupper())


class Race:
    """With `pieces`, the opening throws are over and only these pieces are in play."""

    def __init__(self, game, pieces=None, seats=2, options=None, **state):
        self.game = catalogue[game].build(seats, options or {})
        self.state = self.game.start()
        if pieces is not None:
            self.state = self.state._replace(pieces=tuple(map(stack, pieces.split())), opening=(), **state)
            self.state = self.game.begin_turn(self.state, self.state.seat)
        self.events = []

    def play(self, *moves):
        for text in moves:
            before, move = self.state, self.game.read(self.state, str(text))
            self.state = self.game.apply(before, move)
            self.events = [note.code for note in self.game.events(before, move, self.state)]
        return self

    def refusal(self, text):
        with pytest.raises(IllegalMove) as refused:
            self.game.read(self.state, text)
        return refused.value.code

    def on(self, field):
        """The stacks on a field in order of arrival, spelled as for `stack`."""
        return [
            (LETTERS[s.colour].upper() if s.golden else LETTERS[s.colour])
            + "".join(LETTERS[h] for h in s.under)
            for s in self.state.pieces
            if s.field == field
        ]

    @property
    def legal(self):
        return {self.game.write(move) for move in self.game.legal(self.state)}

    @property
    def turn(self):
        return self.state.seat

    @property
    def scores(self):
        return self.game.scores(self.state)

    @property
    def winners(self):
        """None while the game goes on."""
        result = self.game.result(self.state)
        return result and result.winners
