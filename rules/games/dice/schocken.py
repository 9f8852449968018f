"""Schocken: the worst throw of each round takes coasters, and whoever holds them all has lost a half."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rules.chance import Faces, write_faces
from rules.company import Change
from rules.game import Result
from rules.games.dice.controls import Control
from rules.games.dice.engine import (
    RESULT,
    STOP,
    THROW,
    Die,
    Move,
    State,
    faces_of,
    loose,
    next_of,
    present,
    read_seat,
    replaced,
    rethrown,
    set_aside,
)
from rules.games.dice.losing_rounds import LosingRounds, Loss
from rules.games.dice.schocken_throws import ALL, DICE, SCHOCK_AUS, THROWS, HouseRules, Rank
from rules.notes import IllegalMove, Note, excerpt
from rules.options import Options
from rules.sheet import Cell, Place, Total

TURN = Move("turn")
FIRST_HALF, SECOND_HALF, FINAL = range(3)

_ENTRY = re.compile(r"result ?([0-9]{1,3}) takes (all|[0-9]{1,3})(?: from ([0-9]{1,3}))?")


class Hand(NamedTuple):
    """A finished turn. While its third throw is under the cup it has no `rank`, and only the dice aside."""

    seat: int
    faces: Faces
    throws: int
    rank: Rank | None = None


class Taking(NamedTuple):
    """How a round ended. `giver` is None for the stock. A short entry has no `hands` and no `best`."""

    seat: int
    coasters: int
    giver: int | None
    lost_half: bool
    hands: tuple[Hand, ...] = ()
    best: Rank | None = None


class Coasters(NamedTuple):
    coasters: tuple[int, ...]
    schock_aus: tuple[int, ...]  # how often each seat has thrown it
    playing: tuple[int, ...]  # those who are not out of this half
    losers: tuple[int, ...] = ()  # of the halves so far
    is_new_half: bool = True
    hands: tuple[Hand, ...] = ()
    most_throws: int = THROWS
    throws: int = 0  # of the turn under way
    deciding: bool = False
    last: Taking | None = None


GameState = State[Coasters]


class Schocken(LosingRounds[Coasters]):
    dice = DICE
    lowest_wins = True
    has_only_loser = True
    controls: ClassVar = {STOP.word: Control.STOP, "keep": Control.KEEP, TURN.word: Control.TURN}

    def __init__(self, seats: int, options: Options) -> None:
        super().__init__(seats, options)
        self.coasters = int(options["coasters"])
        self.has_halves = options["halves"] == "on"
        self.house = HouseRules(options["jule"] == "on", options["aside"] == "any", options["sixes"] == "on")

    def start(self) -> GameState:
        nothing = (0,) * self.seats
        return State(nothing, Coasters(nothing, nothing, tuple(range(self.seats))))

    def playing(self, state: GameState) -> Sequence[int]:
        return state.own.playing

    def stock(self, state: GameState) -> int:
        return self.coasters - sum(state.own.coasters)

    def in_turn(self, state: GameState) -> bool:
        return state.own.throws > 0

    def in_round(self, state: GameState) -> bool:
        return self.in_turn(state) or bool(state.own.hands)

    def dice_due(self, state: GameState) -> int:
        if state.own.deciding:
            return 0
        return len(loose(state)) if self.in_turn(state) else DICE

    def legal(self, state: GameState) -> Sequence[Move]:
        if not state.own.deciding:
            return ()
        thrown = loose(state)
        keeps = (Move("keep", kept) for kept in self.house.keeps(thrown))
        return [STOP, *keeps, *([TURN] if self.house.turned(thrown) else [])]

    def result(self, state: GameState) -> Result | None:
        if not state.over:
            return None
        loser = next(seat for seat in reversed(state.own.losers) if seat not in state.gone)
        code = "both-halves" if state.own.losers == (loser, loser) else "lost"
        return Result(
            Note(code, seat=loser), tuple(seat for seat in present(state) if seat != loser), (loser,)
        )

    def feats(self, state: GameState) -> Mapping[str, Sequence[int]]:
        seats = range(len(state.scores))
        both = [int(state.own.losers == (seat, seat)) for seat in seats]
        return {"schock-aus": state.own.schock_aus, "both-halves": both}

    # A turn

    def apply(self, state: GameState, move: Move) -> GameState:
        if move.word == THROW:
            return self._throw(state, move.values)
        if move.word == RESULT:
            loser, cost, best = self.loss_of(move)
            if best is None and len(state.own.playing) == 2:
                best = next_of(state.own.playing, loser)
            if cost == ALL and best is not None:
                state = _with_schock_aus(state, best)
            return self._end_round(self.lay(state, ()), Loss(loser, cost, best))
        if move == STOP:
            return self._end_turn(state, self.rank_of(state))
        if move == TURN:
            aside = [die.face for die in state.dice if die.kept] + list(self.house.turned(loose(state)) or ())
            rest = sorted(face for face in loose(state) if face != 1)[: DICE - len(aside)]
            dice = (*(Die(face, kept=True) for face in aside), *map(Die, rest))
        else:
            dice = set_aside(state.dice, move.values)
        state = state._replace(dice=dice, own=state.own._replace(deciding=False))
        return self._end_turn(state, None) if state.own.throws == THROWS - 1 else state

    def rank_of(self, state: GameState) -> Rank:
        """Of the dice that have just been thrown, with those aside."""
        return self.house.rank(faces_of(state), at_once=len(loose(state)) == DICE)

    def _throw(self, state: GameState, faces: Faces) -> GameState:
        own = state.own
        state = state._replace(dice=rethrown(state.dice, faces)) if own.throws else self.lay(state, faces)
        state = state._replace(own=own._replace(throws=own.throws + 1, deciding=True))
        if faces_of(state) == SCHOCK_AUS:
            return self._end_turn(_with_schock_aus(state, state.seat), self.rank_of(state))
        return self._end_turn(state, self.rank_of(state)) if own.throws + 1 >= own.most_throws else state

    def _end_turn(self, state: GameState, rank: Rank | None) -> GameState:
        """Without a `rank`, the third throw goes under the cup."""
        own = state.own
        if rank is None:
            hand = Hand(state.seat, tuple(die.face for die in state.dice if die.kept), THROWS)
            state = state._replace(dice=tuple(die if die.kept else Die(0) for die in state.dice))
        else:
            hand = Hand(state.seat, faces_of(state), own.throws, rank)
        hands = tuple({**{each.seat: each for each in own.hands}, hand.seat: hand}.values())
        most = own.most_throws if own.hands else hand.throws
        return self._next_turn(
            state._replace(own=own._replace(hands=hands, most_throws=most, throws=0, deciding=False))
        )

    def _next_turn(self, state: GameState) -> GameState:
        own = state.own
        if waiting := self.still_to_throw(state):
            return state._replace(seat=next_of(waiting, state.seat))
        if cup := next((hand for hand in own.hands if hand.rank is None), None):
            dice = (*(Die(face, kept=True) for face in cup.faces), *[Die(0)] * (DICE - len(cup.faces)))
            return state._replace(
                seat=cup.seat, thrower=cup.seat, dice=dice, own=own._replace(throws=THROWS - 1)
            )
        # The sort is stable, so of equal throws the earlier one stays the better.
        best, *_, worst = sorted(own.hands, key=lambda hand: (hand.rank, -hand.throws), reverse=True)
        assert best.rank is not None
        return self._end_round(state, Loss(worst.seat, best.rank.cost, best.seat), best.rank)

    def still_to_throw(self, state: GameState) -> list[int]:
        """Those whose turn in this round has not ended."""
        done = {hand.seat for hand in state.own.hands}
        return [seat for seat in state.own.playing if seat not in done]

    def is_lifting(self, state: GameState) -> bool:
        """Whether the throw that is due is one under a cup."""
        return not self.still_to_throw(state)

    # The end of a round and of a half

    def _end_round(self, state: GameState, loss: Loss, best: Rank | None = None) -> GameState:
        own, stock, loser = state.own, self.stock(state), loss.seat
        piles, giver = list(own.coasters), None
        if loss.amount == ALL:
            piles = [self.coasters if seat == loser else 0 for seat in range(len(piles))]
        elif stock:
            piles[loser] += min(loss.amount, stock)
        elif (giver := loss.winner) is not None:
            count = min(loss.amount, piles[giver])
            piles[giver] -= count
            piles[loser] += count
        playing = own.playing
        if sum(piles) == self.coasters:
            playing = tuple(seat for seat in playing if piles[seat])
        taking = Taking(loser, piles[loser] - own.coasters[loser], giver, len(playing) == 1, own.hands, best)
        table = Coasters(tuple(piles), own.schock_aus, playing, own.losers, is_new_half=False, last=taking)
        state = state._replace(own=table, seat=loser, round=state.round + 1)
        return self._end_half(state, loser) if taking.lost_half else state

    def _end_half(self, state: GameState, loser: int) -> GameState:
        own = state.own
        losers = (*own.losers, loser)
        state = state._replace(scores=replaced(state.scores, loser, state.scores[loser] + 1))
        finalists = tuple(sorted(set(losers) - state.gone))
        if not self.has_halves or len(losers) > FINAL or (len(losers) == FINAL and len(finalists) == 1):
            return state._replace(own=own._replace(losers=losers), over=True)
        playing = finalists if len(losers) == FINAL else tuple(present(state))
        table = Coasters((0,) * len(state.scores), own.schock_aus, playing, losers, last=own.last)
        return state._replace(own=table, seat=losers[0])

    # Coming and going

    def changed(self, state: GameState, change: Change) -> GameState:
        own = state.own
        if change.word == "skip":
            raise IllegalMove("no-skipping")
        if change.word == "leave":
            return self._left_by(state._replace(gone=state.gone | {change.seat}), change.seat)
        if len(own.losers) != SECOND_HALF or not own.is_new_half or self.in_round(state):
            raise (
                IllegalMove("join-at-half")
                if self.has_halves and not own.losers
                else IllegalMove("no-joining")
            )
        table = own._replace(
            coasters=(*own.coasters, 0), schock_aus=(*own.schock_aus, 0), playing=(*own.playing, change.seat)
        )
        return state._replace(scores=(*state.scores, 0), own=table)

    def _left_by(self, state: GameState, seat: int) -> GameState:
        own = state.own
        if seat not in own.playing or len(present(state)) < 2:
            return state
        playing = tuple(other for other in own.playing if other != seat)
        hands = tuple(hand for hand in own.hands if hand.seat != seat)
        own = own._replace(coasters=replaced(own.coasters, seat, 0), playing=playing, hands=hands)
        if not hands:
            own = own._replace(most_throws=THROWS)
        if seat == state.seat or len(playing) == 1:
            state, own = state._replace(dice=()), own._replace(throws=0, deciding=False)
        state = state._replace(own=own)
        if len(own.losers) == FINAL:
            return state._replace(over=True)
        if len(playing) == 1:
            return self._end_half(state, playing[0])
        return self._next_turn(state) if seat == state.seat else state

    def rewritten(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell | None]]:
        return self._cells(before, after)

    # Short entries

    def amounts(self) -> Sequence[int]:
        return [*range(1, 8 if self.house.jule else 7), ALL]

    def needs_winner(self, state: GameState, amount: int) -> bool:
        return amount != ALL and not self.stock(state)

    def takes_winner(self, state: GameState, amount: int) -> bool:
        """Who has thrown Schock aus may be named, for the season's records."""
        return self.needs_winner(state, amount) or (amount == ALL and len(state.own.playing) > 2)

    def write_loss(self, loss: Loss) -> str:
        text = f"{loss.seat} takes {'all' if loss.amount == ALL else loss.amount}"
        return text if loss.winner is None else f"{text} from {loss.winner}"

    def read_loss(self, state: GameState, text: str) -> Loss:
        if not (found := _ENTRY.fullmatch(text)):
            raise IllegalMove("entry-form", move=excerpt(text))
        loser, amount = read_seat(state, found[1]), ALL if found[2] == "all" else int(found[2])
        winner = None if found[3] is None else read_seat(state, found[3])
        if found[2] != "all" and (amount == ALL or amount not in self.amounts()):
            raise IllegalMove("impossible-result", value=found[2])
        for seat in (loser, winner):
            if seat is not None and seat not in state.own.playing:
                raise IllegalMove("is-out", seat=seat)
        if winner == loser:
            raise IllegalMove("from-oneself")
        if amount != ALL and (winner is None) == self.needs_winner(state, amount):
            raise IllegalMove("from-whom" if winner is None else "from-stock")
        return Loss(loser, amount, winner)

    def read_decision(self, state: GameState, text: str) -> Move:
        if text == TURN.word and TURN not in self.legal(state):
            raise IllegalMove("no-turning")
        return super().read_decision(state, text)

    # What a table shows

    def written(self, before: GameState, move: Move, after: GameState) -> Iterable[tuple[Place, Cell]]:
        return self._cells(before, after)

    def _cells(self, before: GameState, after: GameState) -> Iterable[tuple[Place, Cell]]:
        if after.round == before.round or (taking := after.own.last) is None:
            return
        throws = {hand.seat: Note("throw", name=hand.rank.name) for hand in taking.hands if hand.rank}
        changes = {taking.seat: taking.coasters}
        if taking.giver is not None:
            changes[taking.giver] = -taking.coasters
        for seat, change in changes.items():
            is_half = taking.lost_half and seat == taking.seat
            working = Note("half-lost") if is_half else throws.get(seat)
            yield Place(before.round, seat), Cell(change, "star" if is_half else "plain", working)

    def totals(self, state: GameState) -> Sequence[Total]:
        return [Total(Note("halves"), state.scores), Total(Note("coasters"), state.own.coasters)]

    def standing(self, state: GameState, seat: int) -> Note | None:
        is_out = seat not in state.own.playing and not state.over
        return super().standing(state, seat) or (Note("out") if is_out else None)

    def hands_in_view(self, state: GameState) -> Sequence[Hand]:
        """Those of this round, or until it begins those of the last."""
        last = state.own.last
        return last.hands if last and not self.in_round(state) else state.own.hands

    def working(self, state: GameState) -> Note | None:
        if state.own.deciding:
            return Note("throw", name=self.rank_of(state).name)
        if self.in_turn(state) or not state.dice:
            return None
        rank = next((hand.rank for hand in self.hands_in_view(state) if hand.seat == state.thrower), None)
        return Note("throw", name=rank.name) if rank else Note("under-cup")

    def throw_count(self, state: GameState) -> Note | None:
        if self.in_turn(state) and not self.is_lifting(state):
            return Note("throw-of", number=state.own.throws, most=state.own.most_throws)
        return None

    def need(self, state: GameState) -> Note | None:
        ranks = [hand.rank for hand in state.own.hands if hand.rank]
        return Note("worst-so-far", name=min(ranks).name) if ranks else None

    def task(self, state: GameState, steps: tuple[str, ...] = ()) -> Note:
        if state.own.deciding:
            return Note("stop-or-keep", name=self.rank_of(state).name)
        return Note("lift") if self.is_lifting(state) else super().task(state, steps)

    def events(self, before: GameState, move: Move, after: GameState) -> Sequence[Note]:
        seat, faces = before.seat, write_faces(move.values)
        if after.round > before.round and after.own.last:
            return self._round_events(after.own.last, after)
        hand = next((hand for hand in after.own.hands if hand.seat == seat), None)
        if hand:
            return [Note("has", seat=seat, name=hand.rank.name) if hand.rank else Note("cup-down", seat=seat)]
        if move.word == "keep":
            return [Note("kept" if move.values else "kept-none", seat=seat, faces=faces)]
        return [Note("turned" if move == TURN else "threw", seat=seat, faces=faces)]

    def _round_events(self, taking: Taking, after: GameState) -> list[Note]:
        if taking.giver is None:
            events = [Note("takes", seat=taking.seat, count=taking.coasters)]
        else:
            events = [Note("takes-from", seat=taking.seat, count=taking.coasters, from_seat=taking.giver)]
        if taking.lost_half:
            events.append(Note("half-lost", seat=taking.seat))
        if taking.lost_half and len(after.own.losers) == FINAL and not after.over:
            events.append(Note("final", seats=after.own.losers))
        return [*events, Note("best-was", name=taking.best.name)] if taking.best else events

    def headline(self, state: GameState) -> Sequence[Note]:
        if state.over or not self.has_halves:
            return [Note("aim")]
        return [Note(("first-half", "second-half", "final")[len(state.own.losers)]), *super().headline(state)]


def _with_schock_aus(state: GameState, seat: int) -> GameState:
    counts = state.own.schock_aus
    return state._replace(own=state.own._replace(schock_aus=replaced(counts, seat, counts[seat] + 1)))
