"""One match and any number of viewers. Every change to a game goes through here."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import copy
from typing import Literal, NamedTuple

from rules import IllegalMove, Match
from rules.company import Change, join_text, joining
from rules.computer import Advice
from rules.notes import Note, RefusalError
from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.model.seats import (
    LOCAL,
    Seat,
    Terms,
    check_distinct,
    name_key,
    player_key,
    read_seat,
    seat_in_record,
)
from tui.store.saver import GameSaver
from tui.store.talk import Message
from tui.store.trail import Correction, Trail
from tui.table.ladder import playing_rung
from tui.table.opponent import Opponent
from tui.table.running_score import RunningScore
from tui.table.seating import CORRECTED, Seating
from tui.thinking.thinker import Thinker, ThinkingError

Viewer = Callable[[], object]

STAND_IN = "medium"  # the level at which the computer plays for a guest


class Proposal(NamedTuple):
    """Something that `user` wants, and that the people in `waiting` have yet to agree to.

    A watcher called `name` may want to `take-over` a seat of a sheet, or to `join` it.
    """

    kind: Literal["undo", "draw", "stand-in", "take-over", "join"]
    user: str
    waiting: frozenset[str]
    seat: int = 0
    name: str = ""
    since: float = 0.0


class Table(Seating):
    """Checks who may do what, saves each change, and only then tells the viewers.

    A viewer is called after every change, perhaps from another app's task, and reads what it needs.
    `version` counts the changes to the moves. `notice` is the latest news that is not a move.
    """

    def __init__(
        self,
        match: Match,
        seats: Sequence[Seat],
        terms: Terms,
        thinker: Thinker,
        saver: GameSaver | None = None,
        pause: float = 0.0,
    ) -> None:
        if match.rules.has_chance and match.seed is None:
            match.seed = secrets.randbits(63)
        super().__init__(match, seats, terms, saver.trail if saver else Trail())
        self.saver = saver
        self.series: RunningScore | None = None
        self.changing_evening: Callable[[int | None], AbstractContextManager[object]] = nullcontext
        self.check_name: Callable[[str, str], object] | None = None
        self.opponent = Opponent(match, thinker, pause, playing_rung(terms))
        self.version = 0
        self.notice: Note | None = None
        self.proposal: Proposal | None = None
        self._thinker = thinker
        self.chat: list[Message] = []
        self.is_from_file = False
        self.comments: dict[int, str] = {}  # of the file that it came from, by the moves before each
        self.herald: Callable[[Table], object] | None = None  # hears of each change, for those who are away
        self.closed = False  # by its host, before all had come
        self.rematch: int | None = None  # the stored game that follows this one
        self.followers: set[str | None] = set()  # the users who have a seat in it
        self._viewers: dict[Viewer, str] = {}
        self._opened = time.monotonic()
        self._left: dict[str, float] = {}
        self._undone: list[list[str]] = []
        self._undoer: str | None = None  # who took them back at a shared sheet
        self._asked_in: dict[str, int] = {}  # the version at which each watcher last did
        self._reopened = False  # the moves that were undone had finished its sheet
        self.left = False  # by the last who looked at it
        self.seed_shown = False
        self._was_over = match.over
        self._settle_chance()
        self._seat_newcomers()

    @property
    def id(self) -> int | None:
        return self.saver.id if self.saver else None

    @property
    def stored(self) -> StoredGame | None:
        """The game as it is or will be stored."""
        return self.saver.latest if self.saver else None

    def evening(self) -> Evening | None:
        return self.saver.evening() if self.saver else None

    def reload(self) -> None:
        """Takes over what was changed away from the table, such as a name."""
        if self.saver:
            self.saver.reload()
            if self._take_stored_names():
                self.tell()

    def _take_stored_names(self) -> bool:
        """Whether any has changed."""
        renamed = False
        for number, (seat, stored) in enumerate(
            zip(self.seats, self.stored.seats if self.stored else (), strict=False)
        ):
            if seat.name != stored.name and seat.guest == stored.guest:
                with suppress(IllegalMove):  # a newcomer's name is taken by one who has joined since
                    self.match.rename(number, stored.name)
                    self.seats[number], renamed = seat._replace(name=stored.name), True
        return renamed

    def close_as_deleted(self, user: str) -> None:
        """Guests who are still here can neither play on nor store it again."""
        if self.saver:
            self.saver.forget()
        if self.others(user):
            self.saver, self.herald, self.closed = None, None, True
            self.tell()

    @property
    def unsaved(self) -> bool:
        return self.saver is not None and self.saver.is_behind

    @property
    def is_stechen(self) -> bool:
        return bool(self.saver and self.saver.latest and self.saver.latest.settles)

    def exhibit(self, match: Match) -> "Table":
        """A table with the same people, at which another match is only looked at."""
        return Table(match, self.seats[: len(match.players)], Terms(owner=self.terms.owner), self._thinker)

    # Viewers

    def subscribe(self, viewer: Viewer, user: str = LOCAL) -> None:
        """The computer plays only while somebody is looking."""
        self.tell()
        self._viewers[viewer], self.left = user, False
        if len(self._viewers) == 1:
            self._wake_computer()

    def unsubscribe(self, viewer: Viewer) -> None:
        self._left[self._viewers.pop(viewer)] = time.monotonic()
        self.tell()
        if not self._viewers:
            self.opponent.stop()
            self._restore_result()

    @property
    def present(self) -> set[str]:
        return set(self._viewers.values())

    def away_for(self, user: str) -> float:
        """For how many seconds this user has not been at the table."""
        return 0.0 if user in self.present else time.monotonic() - self._left.get(user, self._opened)

    @property
    def watched(self) -> bool:
        return bool(self._viewers)

    @property
    def computer_to_move(self) -> bool:
        return self.match.turn is not None and not self.seats[self.match.turn].is_person

    # Watchers who would like to play

    def place_for(self, user: str, name: str) -> int | None:
        """The seat that a watcher may ask the keeper for: the one of their name, or else a new one."""
        match, keeper = self.match, self.terms.owner
        if self.terms.dice == "program" or match.over or user == keeper or user in self.others(keeper):
            return None
        for number, seat in enumerate(self.seats):
            if name_key(seat.name) == name_key(name):
                return number if seat.user == keeper and number not in match.gone else None
        with suppress(IllegalMove):
            match.read(self._as_seated(join_text(name)))
            return len(self.seats)
        return None

    def ask_in(self, user: str, name: str) -> None:
        if (seat := self.place_for(user, name)) is None:
            raise RefusalError("no-free-seat")
        if self.terms.owner not in self.present:
            raise RefusalError("keeper-away", name=self.name_of(self.terms.owner))
        if self._asked_in.get(user) == self.version:
            raise RefusalError("asked-already")
        if self.proposal is None:
            self._asked_in[user] = self.version
            kind: Literal["take-over", "join"] = "take-over" if seat < len(self.seats) else "join"
            self.ask(Proposal(kind, user, frozenset([self.terms.owner]), seat, name))

    # Moves

    def submit(self, user: str, seat: int, number: int, text: str | None) -> None:
        """Plays a move for a seat; without a text, the program throws. Raises IllegalMove.

        `number` is how many moves the player has seen.
        """
        match = self.match
        if number != len(match.plies):
            raise IllegalMove("late")
        ply = None if text is None else match.read(text)
        if seat not in self.plays_for(user):
            raise IllegalMove("not-your-seat")
        if ply and ply.text == "draw":
            self.propose(user, "draw")
            return
        if ply and ply.move in match.rules.closings(match.state).values() and not self.keeps(user):
            raise IllegalMove("not-your-sheet")
        if ply and ply.change:
            self._check_change(user, ply.change)
            text = self._as_seated(ply.text)
        elif ply is None or ply.seat is not None:
            self._check_turn(seat, typed=ply is not None)
        elif ply.about is not None and ply.about not in self.may_speak_for(user, resigning=ply.move is None):
            raise IllegalMove("not-your-seat")
        if self._is_keepers_guest(user) and match.rules.has_sheet:
            if ply and ply.move is None and ply.result:
                raise IllegalMove("keeper-ends", name=self.name_of(self.terms.owner))
            if self.is_shared_sheet:
                self._check_not_settled(user)
        self._check_no_walkover(text)
        self._play(text, user)

    def _is_keepers_guest(self, user: str) -> bool:
        return self.terms.kept and user != self.terms.owner

    def is_settled_for(self, user: str) -> bool:
        """Whether only the keeper may still change this game. One that is only slow goes on."""
        evening = self.evening() if self._is_keepers_guest(user) else None
        return evening is not None and (evening.closed or (self.match.over and not evening.running))

    def _check_not_settled(self, user: str) -> None:
        if self.is_settled_for(user):
            raise IllegalMove("evening-settled", name=self.name_of(self.terms.owner))

    def _check_no_walkover(self, text: str | None) -> None:
        """A seat that nobody has taken cannot win."""
        if awaited := self.awaited:
            trial = copy(self.match)
            if text is None:
                trial.roll()
            else:
                trial.play(text)
            if not set(awaited).isdisjoint(trial.winners):
                raise IllegalMove("seat-still-free")

    def _check_change(self, user: str, change: Change) -> None:
        if change.word == "join" and not self.keeps(user):
            raise IllegalMove("not-your-sheet")
        if change.word != "join" and change.seat not in self.may_speak_for(user):
            raise IllegalMove("not-your-seat")

    def _as_seated(self, text: str) -> str:
        """A `join` with the name that its seat will have, which may be the computer's."""
        if (name := joining(text)) is None:
            return text
        if self.is_stechen:
            raise IllegalMove("stechen-closed")
        seat = read_seat(name)
        if not (seat.is_person or self.match.rules.has_computer):
            raise IllegalMove("no-computer", game=self.match.game)
        return join_text(seat.name)

    def _check_turn(self, seat: int, *, typed: bool) -> None:
        match = self.match
        if match.turn != seat:
            raise IllegalMove("game-over") if match.over else IllegalMove("not-your-turn", seat=match.turn)
        if match.rules.dice_due(match.state) and typed == (self.terms.dice == "program"):
            raise IllegalMove("program-throws") if typed else IllegalMove("type-the-throw")

    def _play(self, text: str | None, hand: str | None = None) -> None:
        if text is None:
            self.match.roll()
        else:
            self.match.play(text)
        self._note_hand(len(self.match.plies) - 1, hand)
        self._undone.clear()
        self._moved()

    def _seat_newcomers(self) -> None:
        """The seats follow each `join` that is played, undone or corrected."""
        began, match = len(self.match.starters), self.match
        known = {seat.name: seat for seat in self.seats[began:]}
        self.seats[began:] = [
            known.get(name) or seat_in_record(name, self.terms.owner) for name in match.players[began:]
        ]

    def _settle_chance(self) -> None:
        while self.match.chance and self.match.rules.is_automatic(self.match.state):
            self.match.roll()
            self.trail.hands.pop(len(self.match.plies) - 1, None)

    def renew_seed(self) -> None:
        """For when somebody may know the coming throws."""
        if self.match.rules.has_chance:
            self.match.seed, self.seed_shown = secrets.randbits(63), False

    def _moved(self, notice: Note | None = None) -> None:
        # A finished game's record holds its seed, and in a room any watcher can export that.
        if self._was_over and not self.match.over and (self.terms.shared or self.seed_shown):
            self.renew_seed()
        self._settle_chance()
        self._seat_newcomers()
        self._was_over = self.match.over
        self.comments = {at: text for at, text in self.comments.items() if at <= len(self.match.plies)}
        self.version += 1
        self.notice, self.proposal = notice, None
        self.changed()
        self._wake_computer()

    def changed(self) -> None:
        """Saves, and then tells the viewers."""
        if self.saver and not self.keeps_result:
            with self.changing_evening(self.stored.evening if self.stored and self.terms.kept else None):
                self.saver.save(self.seats, self.terms)
            self._take_stored_names()
        if self.herald:
            self.herald(self)
        self.tell()

    def announce(self, code: str, /, **details: object) -> None:
        self.notice = Note(code, **details)
        self.tell()

    def tell(self) -> None:
        if self.saver and (other := self.saver.other_copy):
            self.saver.other_copy, self.notice = None, Note("other-copy", id=other)
        for viewer in list(self._viewers):
            viewer()

    def _wake_computer(self) -> None:
        self.opponent.stop()
        level = None if self.match.turn is None else self.seats[self.match.turn].level
        if level is None:
            self.opponent.relax()
        elif self._viewers:
            self.opponent.start(level, self._play, self._computer_failed)

    def _computer_failed(self) -> None:
        self.notice = Note("computer-fault")
        self.tell()

    async def hint(self, moves: int | None = None) -> Advice:
        """For the position now, or after so many moves."""
        match = self.match if moves is None else self.match.until(moves)
        if not match.rules.has_computer:
            raise RefusalError("no-computer", game=match.game)
        if not (self.terms.hints or self.match.over):
            raise RefusalError("no-hints")
        if match.over or match.chance:
            raise RefusalError("nothing-to-hint")
        try:
            return await self._thinker.advise(match, "hard")
        except ThinkingError as error:
            raise RefusalError("thinking-failed") from error

    # Second thoughts

    @property
    def hides_past(self) -> bool:
        return self.match.rules.hides_past and not self.match.over

    @property
    def keeps_result(self) -> bool:
        """A finished sheet that was only taken back stays stored as it ended, until something is entered."""
        return self._reopened and bool(self._undone)

    def _restore_result(self) -> None:
        if not self.keeps_result:
            return
        with suppress(IllegalMove):  # a newcomer's name may be taken by now; the store has the result anyway
            while self._undone:
                self._play_undone()
            self._moved()

    def _play_undone(self) -> None:
        for text in self._undone.pop():
            self.match.play(text)
        if self._undoer is not None:
            del self.trail.corrections[-1:]  # nothing has changed after all

    def undo_point(self, user: str) -> int | None:
        """How many moves stay if this user takes back their last turn, with all that followed."""
        match, own = self.match, self.plays_for(user) if self.is_shared_sheet else self.seats_of(user)
        if match.over and match.rules.has_chance and self.others(user) and not self.is_shared_sheet:
            return None  # or a lost game could be thrown for again
        for kept in reversed(range(0 if match.rules.hides_past or not own else len(match.plies))):
            now = match.after(kept)
            if match.rules.turn(now.state) not in own or match.rules.is_automatic(now.state):
                continue
            # A decision to throw on and its throw took one key, so they go back together.
            decided = kept > 0 and now.throws == match.after(kept - 1).throws and now.seat in own
            thrown = match.rules.is_chance(now.state) and match.rules.turn(now.state) == now.seat
            if not (decided and thrown and self.terms.dice == "program"):
                return kept
        return None

    def may_reopen(self, user: str) -> bool:
        """Whether the last turn is this user's to take back, without asking and without anybody else's."""
        if (kept := self.undo_point(user)) is None or not self.is_shared_sheet:
            return kept is not None and self.is_alone(user)
        return all(self.hand_of(index) in (user, None) for index in range(kept, len(self.match.plies)))

    def propose(self, user: str, kind: Literal["undo", "draw"]) -> None:
        """Takes back a turn, or agrees on a draw: at once, or when the people at other keyboards agree."""
        if kind == "undo" and self.undo_point(user) is None:
            raise (
                IllegalMove("no-undo-here") if self.match.rules.hides_past else IllegalMove("nothing-to-undo")
            )
        if kind == "draw" and not self.may_draw(user):
            raise IllegalMove("game-over") if self.match.over else IllegalMove("draw-between-people")
        self._check_not_settled(user)
        asked = self.others(user)
        if kind == "undo" and self.is_shared_sheet:
            asked = frozenset([] if self.may_reopen(user) else [self.terms.owner])
        self.ask(Proposal(kind, user, asked))

    def ask(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self.reply(proposal.user, agreed=True)

    def may_draw(self, user: str) -> bool:
        people = all(seat.is_person for seat in self.seats) and len(self.seats) > 1
        return people and not (self.match.over or self.awaited) and bool(self.seats_of(user))

    def reply(self, user: str, *, agreed: bool) -> None:
        proposal = self.proposal
        if proposal is None or user not in {proposal.user, *proposal.waiting}:
            return
        if not agreed:
            self.proposal, self.notice = None, Note("declined", name=self.name_of(user))
            self.tell()
        elif waiting := proposal.waiting - {user}:
            self.proposal = proposal._replace(waiting=waiting)
            self.tell()
        elif proposal.kind == "draw":
            self._play("draw", proposal.user)
        elif proposal.kind == "stand-in":
            self.stand_in(proposal.seat)
        elif proposal.kind == "take-over":
            self.reseat(proposal.seat, self.seats[proposal.seat]._replace(user=proposal.user))
            self.announce("types-now", seat=proposal.seat)
        elif proposal.kind == "join":
            self.seats.append(Seat(proposal.name, user=proposal.user))
            self._play(join_text(proposal.name), proposal.user)
        elif (kept := self.undo_point(proposal.user)) is not None:
            if not self._undone:
                self._reopened = self.match.over and self.match.rules.has_sheet
            self._undone.append([ply.text for ply in self.match.plies[kept:]])
            self._undoer = proposal.user if self.is_shared_sheet else None
            if self.is_shared_sheet:
                seat = self.match.plies[kept].seat
                self.trail.add(Correction("undone", proposal.user, kept, seat, self._undone[-1], []))
            while len(self.match.plies) > kept:
                self.match.undo()
            self._moved(CORRECTED if self.is_shared_sheet else None)

    def may_rematch(self, user: str) -> bool:
        has_next = user in self.followers or not self.is_stechen
        return self.match.over and has_next and (bool(self.seats_of(user)) or self.keeps(user))

    def lead_to(self, following: "Table", user: str, code: str) -> None:
        """Tells the others who are still here of the game that `user` has set up."""
        if self.others(user):
            self.rematch, self.followers = following.id, {seat.guest for seat in following.seats}
        if self.others(user) or (self.present - {user} and not following.terms.private):
            self.announce(code, name=self.name_of(user), game=following.match.game)

    @property
    def running_score(self) -> list[int]:
        """Each seat's wins among these people, with this game once it is over. Only a rematch has one."""
        if not (self.series and self.stored and self.stored.is_rematch):
            return []
        return self.series.wins(self.stored, is_over=self.match.over)

    def may_redo(self, user: str) -> bool:
        return bool(self._undone) and (user == self._undoer or self.is_alone(user))

    def redo(self, user: str) -> None:
        if not self.may_redo(user):
            raise IllegalMove("nothing-to-redo")
        self._check_not_settled(user)
        self._play_undone()
        self._moved()

    def correct(self, user: str, index: int, *moves: str, count: int = 1, drop: bool = False) -> None:
        """As `Match.correct`: for whoever keeps the sheet, and for a guest's own entries."""
        match, moves = self.match, tuple(map(self._as_seated, moves))
        if not self.may_correct(user):
            raise IllegalMove("not-your-sheet")
        self._check_not_settled(user)
        if not self.keeps(user):
            self._check_own(user, index, moves, count)
        old = match.plies[index:]
        hands = [self.hand_of(at) for at in range(max(0, index), len(match.plies))]
        match.correct(index, *moves, count=count, drop=drop)
        self._undone.clear()
        self._seat_newcomers()
        self._moved(self._note_correction(user, index, old, hands))

    # Seats

    def rename(self, user: str, seat: int, name: str) -> None:
        if seat not in self.seats_of(user):
            raise RefusalError("not-your-seat")
        named = read_seat(name)
        if not named.is_person:
            raise RefusalError("name-of-computer", name=name)
        old, renamed = self.seats[seat].name, self.seats[seat]._replace(name=named.name)
        check_distinct([*self.seats[:seat], renamed, *self.seats[seat + 1 :]])
        if player_key(old) != player_key(named.name):
            if self._is_keepers_guest(user):  # their marks would go to somebody else
                raise RefusalError("keeper-renames", name=self.name_of(self.terms.owner))
            if self.check_name and not self.terms.kept:
                self.check_name(user, named.name)
        if self.saver and self.terms.kept and user == self.terms.owner:
            with self.changing_evening(self.stored.evening if self.stored else None):
                self.saver.rename_in_evening(old, named.name)
        self.reseat(seat, renamed)

    def stand_in(self, number: int) -> None:
        self.reseat(number, self.seats[number]._replace(level=STAND_IN))
        self.announce("stand-in", seat=number)

    def reseat(self, number: int, seat: Seat) -> None:
        check_distinct([*self.seats[:number], seat, *self.seats[number + 1 :]])
        if seat.user not in (None, self.seats[number].user):
            self.renew_seed()  # whoever waited here alone could throw, look, and take it back
        self.match.rename(number, seat.name)
        plies = enumerate(self.match.plies if seat.user != self.seats[number].user else ())
        hands = {at: self.hand_of(at) for at, ply in plies if ply.seat == number}
        self.seats[number] = seat
        for at, hand in hands.items():
            self._note_hand(at, hand)
        self.proposal = None
        self.changed()
        self._wake_computer()
