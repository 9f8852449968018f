"""A game being played: the moves so far, undo, corrections and the dice."""

import random
import re
import secrets
from collections.abc import Collection, Container, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from rules.chance import ticket
from rules.company import Change, join_text, read_change, sits_among
from rules.computer import Budget, SearchContext, advise
from rules.computer.ladder import FIRST_RUNG
from rules.computer.review import appraiser_for
from rules.game import Result
from rules.games import find_entry
from rules.notes import IllegalMove, Note, RecordError, RefusalError, SetupError, excerpt
from rules.players import check_name
from rules.record import MOST_MOVES, Record, read_record, write_record
from rules.review import SECONDS, Decision, Played, Review

DRAW = "draw"  # the text of an agreed draw
_LONGEST_MOVE = 200
_BOARD_MOVE = re.compile(r"(?:^| )(?:@[a-w][0-9]|[a-w][0-9]{1,2}[-x][a-w][0-9])")
_GIVING_UP = re.compile(r"(resign|timeout) ?([0-9]{1,3})")
_REASONS = {"resign": "resigned", "timeout": "timed-out"}


class Ply(NamedTuple):
    """A move as it was played, with the state, result and count of throws after it.

    `move` is None for a resignation, a loss on time, an agreed draw and a `change` of company. `seat` is None
    for whatever belongs to nobody's turn. `joined` names all who have come since the start. `about` is the
    seat that a move out of turn names, as `resign N` and `spoke N` do.
    """

    text: str
    move: Hashable | None
    seat: int | None
    state: Any
    result: Result | None
    throws: int
    change: Change | None = None
    joined: tuple[str, ...] = ()
    about: int | None = None
    is_agreed_draw: bool = False

    @property
    def is_timeout(self) -> bool:
        return self.result is not None and self.result.reason.code == _REASONS["timeout"]


def places_of(
    winners: Sequence[int], losers: Sequence[int], merits: Sequence[int], gone: Container[int] = ()
) -> list[int | None]:
    def rank(seat: int) -> tuple[int, int]:
        if seat in winners or not (winners or losers):
            return 1, 0
        return (-1, 0) if seat in losers else (0, merits[seat])

    ranks = {seat: rank(seat) for seat in range(len(merits)) if seat not in gone}
    return [
        1 + sum(other > ranks[seat] for other in ranks.values()) if seat in ranks else None
        for seat in range(len(merits))
    ]


class Match:
    """One game between named players. Moves go in and come out as text.

    Raises a `ValueError` with a `code` for an unknown game or option, a wrong number of players, or an
    impossible position. `uid` is the lasting id of a stored game, which its record carries.
    """

    def __init__(
        self,
        game: str,
        players: Iterable[str],
        options: Mapping[str, object] | None = None,
        seed: int | None = None,
        position: str | None = None,
    ) -> None:
        if isinstance(players, str):
            raise TypeError("players is a list of names")
        if seed is not None and not (isinstance(seed, int) and abs(seed) < 10**40):
            raise SetupError("bad-seed")
        self.entry = find_entry(game)
        self.game = self.entry.id
        self._starters = [check_name(name) for name in players]
        self.options = self.entry.resolve_options(options or {})
        self.rules = self.entry.build(len(self._starters), self.options)
        self.seed = None if seed is None else int(seed)
        self.position = None if position is None else "".join(position.split())
        start = self.rules.start() if position is None else self.rules.set_up(position)
        self._start = Ply("", None, None, start, self.rules.result(start), 0)
        self._plies: list[Ply] = []
        self.uid: str | None = None

    def __repr__(self) -> str:
        return f"<Match of {self.game}, {len(self._plies)} moves>"

    def __copy__(self) -> Self:
        """A match that can go its own way from here."""
        twin = object.__new__(type(self))
        twin.__dict__ |= self.__dict__ | {"_starters": list(self._starters), "_plies": list(self._plies)}
        return twin

    def until(self, moves: int) -> Self:
        """A copy that ends after so many moves."""
        twin = self.__copy__()
        del twin._plies[moves:]
        return twin

    @property
    def plies(self) -> Sequence[Ply]:
        return self._plies

    def after(self, moves: int) -> Ply:
        """How things stood after so many moves; 0 is the start."""
        return self._plies[moves - 1] if moves else self._start

    def seen_after(self, moves: int, seats: Collection[int]) -> Ply:
        """As `after`, with only what these seats may know until the game is over."""
        ply, rules = self.after(moves), self.rules
        if not rules.has_secrets or self.over:
            return ply
        if ply.move is not None:
            move = rules.move_seen_by(self.after(moves - 1).state, ply.move, seats)
            ply = ply._replace(move=move, text=rules.write(move))
        return ply._replace(state=rules.state_seen_by(ply.state, seats))

    @property
    def fixed_moves(self) -> int:
        """How many moves a table does not take back: all up to the last look at a secret.

        The end of the game shows every secret, so it counts as a look.
        """
        for index in reversed(range(len(self._plies) if self.rules.has_secrets else 0)):
            move = self._plies[index].move
            if move is not None and self.rules.is_look(self.after(index).state, move):
                return len(self._plies) if self.over else index + 1
        return 0

    @property
    def holds_secrets(self) -> bool:
        """Whether its moves would give something away, so that its record and review must wait."""
        return not self.over and (self.rules.hides_past or self.fixed_moves > 0)

    @property
    def _now(self) -> Ply:
        return self.after(len(self._plies))

    @property
    def players(self) -> list[str]:
        """A name for each seat: the `starters`, and then those who have joined."""
        return [*self._starters, *self._now.joined]

    @property
    def starters(self) -> list[str]:
        """The names of those who began."""
        return list(self._starters)

    @property
    def gone(self) -> list[int]:
        """The seats that have left."""
        return sorted(self.rules.gone(self.state))

    @property
    def state(self) -> Any:
        return self._now.state

    @property
    def result(self) -> Result | None:
        return self._now.result

    @property
    def moves(self) -> list[str]:
        return [ply.text for ply in self._plies]

    @property
    def over(self) -> bool:
        return self.result is not None

    @property
    def turn(self) -> int | None:
        """The seat to act or throw; None when the game is over."""
        return None if self.over else self.rules.turn(self.state)

    @property
    def chance(self) -> bool:
        """Whether a throw or another chance event is due."""
        return not self.over and self.rules.is_chance(self.state)

    @property
    def winners(self) -> list[int]:
        return list(self.result.winners) if self.result else []

    @property
    def losers(self) -> list[int]:
        return list(self.result.losers) if self.result else []

    @property
    def scores(self) -> list[int]:
        """One number a seat; empty in a game without scores."""
        return list(self.rules.scores(self.state))

    @property
    def places(self) -> list[int | None]:
        """Each seat's place, from 1; None for one that has left. Empty until the game is over.

        Winners come first and named losers last. Seats that tie share a place, as in 1, 1, 3.
        """
        if self.result is None:
            return []
        _, winners, losers = self.result
        return places_of(winners, losers, self.rules.merits(self.state), self.rules.gone(self.state))

    @property
    def lowest_wins(self) -> bool:
        """Whether a lower score is the better one."""
        return self.rules.lowest_wins

    def legal(self) -> list[str]:
        """The moves to decide between; none while chance is due, or at the end."""
        if self.over or self.chance:
            return []
        return [self.rules.write(move) for move in self.rules.legal(self.state)]

    def play(self, text: str) -> None:
        """Plays any move, a throw too. Raises IllegalMove, and then changes nothing."""
        self._plies.append(self.read(text))

    def read(self, text: str) -> Ply:
        """What a move would do, without playing it. Raises IllegalMove."""
        return self._follow(self._now, text, len(self._plies))

    def roll(self) -> str:
        """Plays the chance event that is due from the seed, and returns its text."""
        if not self.chance:
            raise IllegalMove("game-over" if self.over else "no-throw-due")
        if self.seed is None:
            self.seed = secrets.randbits(63)
        self.play(self.rules.write(self.rules.draw(self.state, ticket(self.seed, self._now.throws))))
        return self._now.text

    def undo(self) -> None:
        """Takes back one move."""
        if not self._plies:
            raise IllegalMove("nothing-to-undo")
        self._plies.pop()

    def correct(self, index: int, *moves: str, count: int = 1, drop: bool = False) -> None:
        """Puts `moves` in the place of the `count` moves from `index`, and replays the rest.

        `count=0` inserts, and no `moves` deletes. If a later move would become illegal or pass to another
        player, IllegalMove names it and nothing changes; with `drop` the match is cut there instead.
        """
        if index < 0 or count < 0 or index + count > len(self._plies):
            raise IllegalMove("no-such-move", index=index, number=index + 1)
        mended = [self.after(index)]
        for text in moves:
            mended.append(self._follow(mended[-1], text, index + len(mended) - 1))
        for later, old in enumerate(self._plies[index + count :], index + count):
            named = {"index": later, "number": later + 1, "move": old.text}
            try:
                new = self._follow(mended[-1], old.text, index + len(mended) - 1)
            except IllegalMove as refusal:
                if drop:
                    break
                raise IllegalMove("later-move-illegal", **named, cause=refusal.note) from refusal
            if new.seat != old.seat and not (new.move and self.rules.is_whole_round(new.move)):
                if drop:
                    break
                raise IllegalMove("later-move-shifts", **named, seat=old.seat, new_seat=new.seat)
            mended.append(new)
        self._plies[index:] = mended[1:]

    def rename(self, seat: int, name: str) -> None:
        """For a newcomer, this corrects their `join`."""
        if seat < len(self._starters):
            self._starters[seat] = check_name(name)
        elif name != self.players[seat]:
            came = (at for at, ply in enumerate(self._plies) if len(self._starters) + len(ply.joined) > seat)
            self.correct(next(came), join_text(name))

    def suggest(
        self, level: str = "hard", seconds: float = 1.0, nodes: int | None = None, *, rung: int = FIRST_RUNG
    ) -> str:
        """The computer's move, as text. With `nodes` in place of `seconds` it is repeatable.

        `rung` is how strongly the level `even` plays.
        """
        if self.over or self.chance:
            raise IllegalMove("game-over" if self.over else "throw-due")
        if not self.rules.has_computer:
            raise IllegalMove("no-computer", game=self.game)
        rng = random.Random(None if nodes is None else " ".join(self.moves))
        budget = Budget(seconds=seconds) if nodes is None else Budget(nodes=nodes)
        advice = advise(self.entry.family, self.rules, self.state, SearchContext(level, budget, rng, rung))
        return self.rules.write(advice.move)

    def review(self, seconds: float = SECONDS, nodes: int | None = None) -> list[Decision]:
        """A verdict on each decision. The budget is for one, on average; with `nodes` it is repeatable."""
        if (review := self.begin_review()) is None:
            return []
        for look in review.looks():
            review.add(look, look.appraise(review.appraiser, seconds, nodes))
        return review.decisions()

    def begin_review(self) -> Review | None:
        """The work of `review`, to be done piece by piece. None in a game without decisions."""
        if self.holds_secrets:
            raise IllegalMove("review-later", game=self.game)
        if (appraiser := appraiser_for(self.entry.family, self.rules)) is None:
            return None
        played = [
            Played(number, ply.seat, self.after(number).state, ply.move)
            for number, ply in enumerate(self._plies)
            if ply.seat is not None and ply.move is not None
        ]
        return Review(self.rules, appraiser, played)

    def record(self, *, with_seed: bool = True) -> str:
        """The match as text. Whoever knows the seed knows the coming throws."""
        seed = self.seed if with_seed else None
        record = Record(self.game, self.starters, self.options, seed, self.position, self.moves, self.uid)
        return write_record(record)

    @classmethod
    def from_record(cls, text: str | bytes) -> Self:
        """The match that a record describes. Raises a `ValueError` with its `line` and `code`."""
        record, lines = read_record(text)
        try:
            options = find_entry(record.game).as_recorded(record.options)
            match = cls(record.game, record.players, options, record.seed, record.position)
        except SetupError as refusal:
            raise RecordError(refusal.code, lines.of_setup(refusal.code), **refusal.details) from refusal
        match.uid = record.uid
        for line, move in zip(lines.moves, record.moves, strict=True):
            try:
                match.play(move)
            except RefusalError as refusal:
                error = RecordError(refusal.code, line, **refusal.details)
                error.game, error.players = match.game, match.players
                raise error from refusal
        return match

    def _follow(self, now: Ply, typed: str, played: int) -> Ply:
        text = " ".join(typed.lower().split())
        if now.result is not None:
            raise IllegalMove("game-over")
        if played >= MOST_MOVES:
            raise IllegalMove("too-many-moves", most=MOST_MOVES)
        if len(text) > _LONGEST_MOVE:
            raise IllegalMove("unreadable", move=excerpt(text))
        rules, seats = self.rules, len(self._starters) + len(now.joined)
        if change := read_change(typed, rules.turn(now.state), seats):
            return self._change(now, change)
        if len(_BOARD_MOVE.findall(text)) > 1:
            raise IllegalMove("several-moves", move=excerpt(text))
        if given_up := _GIVING_UP.fullmatch(text):
            word, seat = given_up[1], int(given_up[2])
            return _unmoved(now, f"{word} {seat}", self._loss(now, seat, _REASONS[word]))._replace(about=seat)
        if text == DRAW and seats > 1:
            return _unmoved(now, text, Result(Note("agreed")))._replace(is_agreed_draw=True)
        move = rules.read(now.state, text)
        state = rules.apply(now.state, move)
        mover = None if rules.is_aside(move) else rules.turn(now.state)
        thrown = mover is not None and rules.is_chance(now.state)
        ply = Ply(
            rules.write(move), move, mover, state, rules.result(state), now.throws + thrown, None, now.joined
        )
        if mover is None:
            asides = rules.asides(now.state).items()
            return ply._replace(about=next((seat for seat, aside in asides if aside == move), None))
        return ply

    def _others(self, now: Ply, seat: int) -> tuple[int, ...]:
        """Who else is still there. Raises IllegalMove unless this seat is."""
        seats, gone = len(self._starters) + len(now.joined), self.rules.gone(now.state)
        if seat >= seats:
            raise IllegalMove("no-such-seat", number=seat, last=seats - 1)
        if seat in gone:
            raise IllegalMove("has-left", seat=seat)
        return tuple(other for other in range(seats) if other != seat and other not in gone)

    def _loss(self, now: Ply, seat: int, reason: str) -> Result:
        others, sides = self._others(now, seat), self.rules.sides()
        own = next((side for side in sides if seat in side), (seat,))
        rivals = tuple(other for other in others if other not in own)
        return Result(Note(reason, seat=seat), rivals if len(rivals) == len(own) else (), own)

    def _change(self, now: Ply, change: Change) -> Ply:
        others = self._others(now, change.seat) if change.word == "leave" else None
        state, joined = self.rules.changed(now.state, change), now.joined
        if change.word == "join":
            if sits_among(change.name, (*self._starters, *joined)):
                raise IllegalMove("name-twice", name=change.name)
            if change.seat + 1 not in self.entry.players:
                raise IllegalMove("sheet-full", most=change.seat)
            joined += (change.name,)
        if others is not None and len(others) < 2:
            result: Result | None = Result(Note("deserted" if others else "abandoned"), others)
        else:
            result = self.rules.result(state)
        mover = change.seat if change.word == "skip" else None
        return Ply(change.text, None, mover, state, result, now.throws, change, joined)


def _unmoved(now: Ply, text: str, result: Result) -> Ply:
    return Ply(text, None, None, now.state, result, now.throws, None, now.joined)
