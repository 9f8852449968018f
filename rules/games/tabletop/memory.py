"""Memory. A card gets its picture when it is first turned, so nobody can know more than was shown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.fields import field_name
from rules.game import Game, Result, Steps
from rules.games.tabletop.scoring import added, leaders
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options

LAYOUTS = {36: (12, 6), 18: (9, 4), 12: (6, 4), 6: (4, 3)}

_FLIP = re.compile(r"(?:flip)? ?([a-z][0-9]{1,2})")
_CARD = re.compile(r"card ?([0-9]{1,4})")


class Card(NamedTuple):
    picture: int = 0  # counted from 1, and 0 until it has been seen
    shown: int = 0  # the number of the flip that last showed it
    taken: bool = False


class Cards(NamedTuple):
    """`up` are the cards turned in this turn. `last` are the two of the turn before, until the next flip."""

    cards: tuple[Card, ...]
    scores: tuple[int, ...]
    seat: int = 0
    up: tuple[int, ...] = ()
    last: tuple[int, ...] = ()
    flips: int = 0

    @property
    def turns(self) -> int:
        return (self.flips - len(self.up)) // 2


class Move(NamedTuple):
    word: str
    number: int  # the card to flip, or the picture that it shows


class Memory(Game[Cards, Move]):
    has_chance = True
    has_secrets = True
    hides_past = True

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.pairs = int(options["pairs"])
        self.columns, self.rows = LAYOUTS[self.pairs]
        self.fields = tuple(
            field_name(column, row) for row in reversed(range(self.rows)) for column in range(self.columns)
        )

    def start(self) -> Cards:
        return Cards((Card(),) * len(self.fields), (0,) * self.seats)

    def is_chance(self, state: Cards) -> bool:
        return bool(state.up) and not state.cards[state.up[-1]].picture

    def outcomes(self, state: Cards) -> Sequence[tuple[Move, int]]:
        seen = [card.picture for card in state.cards]
        unseen = {picture: 2 - seen.count(picture) for picture in range(1, self.pairs + 1)}
        return [(Move("card", picture), count) for picture, count in unseen.items() if count]

    def legal(self, state: Cards) -> Sequence[Move]:
        if self.is_chance(state):
            return ()
        return [
            Move("flip", at) for at, card in enumerate(state.cards) if not card.taken and at not in state.up
        ]

    def apply(self, state: Cards, move: Move) -> Cards:
        cards = list(state.cards)
        if move.word == "flip":
            state = state._replace(up=(*state.up, move.number), last=(), flips=state.flips + 1)
            cards[move.number] = cards[move.number]._replace(shown=state.flips)
        else:
            cards[state.up[-1]] = cards[state.up[-1]]._replace(picture=move.number)
        pictures = [cards[at].picture for at in state.up]
        if len(pictures) < 2 or not pictures[1]:
            return state._replace(cards=tuple(cards))
        if pictures[0] == pictures[1]:
            for at in state.up:
                cards[at] = cards[at]._replace(taken=True)
            state = state._replace(scores=added(state.scores, state.seat, 1))
        else:
            state = state._replace(seat=(state.seat + 1) % self.seats)
        return state._replace(cards=tuple(cards), up=(), last=state.up)

    def scores(self, state: Cards) -> tuple[int, ...]:
        return state.scores

    def result(self, state: Cards) -> Result | None:
        if sum(state.scores) < self.pairs:
            return None
        if self.seats == 1:
            return Result(Note("cleared-in", count=state.turns), (0,))
        return Result(Note("most-pairs", count=max(state.scores)), leaders(state.scores))

    def turns_in(self, moves: int) -> int:
        """The turns of a finished game of so many moves: two flips a turn, and a picture for each card."""
        return (moves - len(self.fields)) // 2

    def write(self, move: Move) -> str:
        return f"flip {self.fields[move.number]}" if move.word == "flip" else f"card {move.number}"

    def read(self, state: Cards, text: str) -> Move:
        card, flip = _CARD.fullmatch(text), _FLIP.fullmatch(text)
        if self.is_chance(state):
            if card is None:
                raise IllegalMove("picture-due")
            picture = int(card[1])
            if not 1 <= picture <= self.pairs:
                raise IllegalMove("no-such-picture", most=self.pairs)
            if sum(seen.picture == picture for seen in state.cards) == 2:
                raise IllegalMove("picture-used-up", number=picture)
            return Move("card", picture)
        if flip is None:
            raise IllegalMove("no-picture-due" if card else "unreadable", move=excerpt(text))
        if why := self.obstacle(state, (flip[1],)):
            raise IllegalMove(why.code, **why.details)
        return Move("flip", self.fields.index(flip[1]))

    def obstacle(self, state: Cards, steps: Steps) -> Note | None:
        if steps[0] not in self.fields:
            return Note("no-such-field", field=steps[0])
        at = self.fields.index(steps[0])
        if state.cards[at].taken:
            return Note("card-gone", field=steps[0])
        return Note("card-is-up", field=steps[0]) if at in state.up else None

    def task(self, state: Cards, steps: Steps = ()) -> Note:
        return Note("flip-second" if state.up else "flip-first")

    def events(self, before: Cards, move: Move, after: Cards) -> Sequence[Note]:
        """They name pictures, but never where they lie: that is for the players to remember."""
        pictures = [after.cards[at].picture for at in after.last or after.up]
        if not all(pictures):
            return []
        names = [Note(f"picture-{picture}") for picture in pictures]
        if len(pictures) == 1:
            return [Note("turned-up", seat=before.seat, picture=names[0])]
        if pictures[0] == pictures[1]:
            return [Note("found-pair", seat=before.seat, picture=names[0])]
        return [Note("no-pair", seat=before.seat, first=names[0], second=names[1])]

    def spoken(self, move: Move) -> Note | None:
        return Note("flip", field=self.fields[move.number]) if move.word == "flip" else None

    def headline(self, state: Cards) -> Sequence[Note]:
        left = Note("pairs-left", count=self.pairs - sum(state.scores))
        return [left, Note("turns-taken", count=state.turns)] if self.seats == 1 else [left]

    def standing(self, state: Cards, seat: int) -> Note:
        return Note("pairs-won", count=state.scores[seat])
