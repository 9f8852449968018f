"""One match and any number of viewers. Every change to a game goes through here."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from rules import IllegalMove, Match
from rules.computer import Advice
from rules.notes import Note, RefusalError
from tui.model.game import StoredGame
from tui.model.seats import LOCAL, Seat, Terms, check_distinct, read_seat
from tui.model.trail import Aid
from tui.store.talk import Message
from tui.table.ladder import playing_rung
from tui.table.opponent import Opponent
from tui.table.permissions import NameCheck, Permissions
from tui.table.proposals import Draw, Proposals, TakeBack
from tui.table.seating import CORRECTED, Seating
from tui.table.storage import Storage
from tui.table.timekeeper import Timekeeper
from tui.table.undo import Undo
from tui.table.viewers import Viewer, Viewers
from tui.thinking.thinker import Thinker, ThinkingError

STAND_IN = "medium"  # the level at which the computer plays for a guest


class Table:
    """Has each change checked by `permissions`, makes it, saves it, and only then notifies the viewers.

    `version` counts the changes to the moves. `notice` is the latest news that is not a move.
    """

    def __init__(
        self,
        match: Match,
        seats: Sequence[Seat],
        terms: Terms,
        thinker: Thinker,
        storage: Storage | None = None,
        check_name: NameCheck | None = None,
    ) -> None:
        if match.rules.has_chance and match.seed is None:
            match.seed = secrets.randbits(63)
        self.storage = storage or Storage()
        self.seating = Seating(match, seats, terms, self.storage.trail)
        self.match, self.seats, self.terms, self.trail = match, self.seating.seats, terms, self.storage.trail
        self.permissions = Permissions(self.seating, self.storage, check_name)
        self.undo = Undo(self.seating, self.permissions)
        self.viewers = Viewers()
        self.opponent = Opponent(match, thinker, 0.0, playing_rung(terms))
        self.timekeeper = Timekeeper(self.seating, self.storage.readings, self._save, self.time_out)
        self.clock = self.timekeeper.clock
        self._thinker = thinker
        self.version = 0
        self.notice: Note | None = None
        self.chat: list[Message] = []
        self.is_from_file = False
        self.comments: dict[int, str] = {}  # of the file that it came from, by the moves before each
        self.on_change: Callable[[Table], object] | None = None  # for a room to tell those who are away
        self.on_result: Callable[[Table], object] | None = None  # when the game ends, or goes on after all
        self.on_delete: Callable[[Table, str], object] | None = None  # also given the user who did it
        self.closed = False  # its game is deleted, and its viewers must leave
        self.released = False  # its host may clear it away
        self.rematch: int | None = None  # the stored game that follows this one
        self.followers: set[str | None] = set()  # the users who have a seat in that
        self.asked_to_play: dict[str, int] = {}  # the version at which each watcher last did
        self.seed_shown = False
        self._was_over = match.over
        self._throw_automatic()
        self.seating.seat_newcomers()
        self.proposals = Proposals(self, self.storage.question)

    @property
    def stored(self) -> StoredGame | None:
        """The game as it is or will be stored."""
        return self.storage.game

    @property
    def id(self) -> int | None:
        return self.stored.id if self.stored else None

    @property
    def unsaved(self) -> bool:
        return self.storage.is_behind

    @property
    def is_stechen(self) -> bool:
        return bool(self.stored and self.stored.settles)

    @property
    def aids(self) -> set[Aid]:
        return self.trail.aids(self.match.position)

    @property
    def hides_past(self) -> bool:
        return self.match.rules.hides_past and not self.match.over

    @property
    def computer_to_move(self) -> bool:
        return self.match.turn is not None and not self.seats[self.match.turn].is_person

    @property
    def goes_on_unwatched(self) -> bool:
        """Its clock is running, or two computers play for a tournament."""
        is_automatic = bool(self.terms.tournament) and not any(seat.is_person for seat in self.seats)
        return self.timekeeper.is_ticking or (is_automatic and not (self.match.over or self.closed))

    def others(self, user: str) -> frozenset[str]:
        return self.seating.others(user)

    def is_alone(self, user: str) -> bool:
        return self.seating.is_alone(user)

    def view_only_copy(self, match: Match) -> "Table":
        """A table with the same people, at which another match is only looked at."""
        return Table(match, self.seats[: len(match.players)], Terms(owner=self.terms.owner), self._thinker)

    # Viewers

    def subscribe(self, viewer: Viewer, user: str = LOCAL) -> None:
        """In most games the computer plays only while somebody is looking."""
        was_ticking = self.timekeeper.is_ticking
        self.timekeeper.follow({user, *self.present})
        self.notify_viewers()
        self.viewers.add(viewer, user)
        self.released = False
        if len(self.viewers) == 1 or self.timekeeper.is_ticking != was_ticking:
            self.wake_computer()

    def unsubscribe(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        self.timekeeper.follow(self.present)
        self.notify_viewers()
        if not (self.viewers or self.goes_on_unwatched):
            self.opponent.stop()
            if self.undo.restore_result():
                self._after_moves_changed()

    @property
    def present(self) -> set[str]:
        return self.viewers.present

    @property
    def watched(self) -> bool:
        return bool(self.viewers)

    def notify_viewers(self) -> None:
        if other := self.storage.take_other_copy():
            self.notice = Note("other-copy", id=other)
        self.viewers.notify()

    def announce(self, code: str, /, **details: object) -> None:
        self.notice = Note(code, **details)
        self.notify_viewers()

    def lead_to(self, following: "Table", user: str, code: str) -> None:
        """Tells the others who are still here of the game that `user` has set up."""
        if self.others(user):
            self.rematch, self.followers = following.id, {seat.guest for seat in following.seats}
        if self.others(user) or (self.present - {user} and not following.terms.private):
            self.announce(code, name=self.seating.name_of(user), game=following.match.game)

    # What a user asks for

    def submit(self, user: str, seat: int, number: int, text: str | None) -> None:
        """Plays a move for a seat; without a text, the program throws. Raises a refusal.

        `number` is how many moves the player has seen.
        """
        if number != len(self.match.plies):
            raise IllegalMove("late")
        ply = None if text is None else self.match.read(text)
        if ply and ply.is_agreed_draw:
            self.propose(user, "draw")
            return
        self.permissions.check_move(user, seat, ply)
        if ply and ply.change and ply.change.word == "join":
            text = self.permissions.approved_join(user, ply.change.name)
        self.play(text, user)

    def propose(self, user: str, kind: Literal["undo", "draw"]) -> None:
        """Takes back a turn, or agrees on a draw: at once, or when the people at other keyboards agree."""
        if kind == "undo":
            self.undo.check_undo(user)
            self.proposals.ask(TakeBack(user, self.undo.who_must_agree(user)))
        else:
            self.permissions.check_draw(user)
            self.proposals.ask(Draw(user, self.others(user)))

    def undo_point(self, user: str) -> int | None:
        return self.undo.point(user)

    def may_reopen(self, user: str) -> bool:
        return self.undo.is_own_last_turn(user)

    def redo(self, user: str) -> None:
        self.undo.check_redo(user)
        self.undo.redo()
        self._after_moves_changed()

    def correct(self, user: str, index: int, *moves: str, count: int = 1, drop: bool = False) -> None:
        """As `Match.correct`: for whoever keeps the sheet, and for a guest's own entries."""
        match, seating = self.match, self.seating
        moves = tuple(self.permissions.approved_entry(user, move) for move in moves)
        self.permissions.check_correction(user, index, moves, count)
        old = match.plies[index:]
        hands = [seating.hand_of(at) for at in range(max(0, index), len(match.plies))]
        ending = match.over, match.winners, match.losers
        match.correct(index, *moves, count=count, drop=drop)
        if self._was_over and ending != (match.over, match.winners, match.losers):
            self.trail.noted.add("reopened")
        self.undo.forget()
        seating.seat_newcomers()
        self._after_moves_changed(seating.note_correction(user, index, old, hands))

    def rename(self, user: str, seat: int, name: str) -> None:
        self.permissions.check_rename(user, seat, name)
        renamed = self.seats[seat]._replace(name=read_seat(name).name)
        check_distinct([*self.seats[:seat], renamed, *self.seats[seat + 1 :]])
        if self.terms.kept:
            self.storage.rename_in_evening(self.seats[seat].name, renamed.name)
        self.reseat(seat, renamed)

    async def hint(self, moves: int | None = None, user: str = LOCAL) -> Advice:
        """For the position now, or after so many moves."""
        match = self.match if moves is None else self.match.until(moves)
        if not match.rules.has_computer:
            raise RefusalError("no-computer", game=match.game)
        if not (self.terms.hints or self.match.over):
            raise RefusalError("no-hints")
        if match.over or match.chance or (moves is not None and self.match.holds_secrets):
            raise RefusalError("nothing-to-hint")
        try:
            advice = await self._thinker.advise(match, "hard", explains=True)
        except ThinkingError as error:
            raise RefusalError("thinking-failed") from error
        if len(match.rules.choices(match.state)) > 1:
            self.note_advice(user)
        return advice

    def note_advice(self, user: str) -> None:
        """Stores that a player has had a hint or a review while the game runs. A watcher's does not count."""
        if self.match.over or "hint" in self.trail.noted or not self.permissions.takes_part(user):
            return
        self.trail.noted.add("hint")
        if self.stored:
            self.save_and_notify()

    # Changes that have been allowed

    def play(self, text: str | None, hand: str | None = None) -> None:
        """`hand` is the user who made the move, or None for the computer. One that is too late loses."""
        if self.timekeeper.has_run_out:
            self.time_out()
            return
        if text is None:
            self.match.roll()
        else:
            self.match.play(text)
        self.seating.note_hand(len(self.match.plies) - 1, hand)
        self._after_new_move()

    def time_out(self) -> None:
        """The side on turn loses. It is nobody's move."""
        self.match.play(f"timeout {self.match.turn}")
        self.trail.hands.pop(len(self.match.plies) - 1, None)
        self._after_new_move()

    def _after_new_move(self) -> None:
        self.timekeeper.note_move()
        self.undo.forget()
        self._after_moves_changed()

    def take_back(self, user: str) -> None:
        self.undo.take_back(user)
        self._after_moves_changed(CORRECTED if self.seating.is_shared_sheet else None)

    def reopen(self) -> None:
        """Takes back the move that ended the game."""
        self.match.undo()
        self._after_moves_changed()

    def stand_in(self, number: int) -> None:
        """The seat stays its guest's, also if they were only invited."""
        seat = self.seats[number]
        self.reseat(number, seat._replace(level=STAND_IN, user=seat.guest))
        self.announce("stand-in", seat=number)

    def reseat(self, number: int, seat: Seat) -> None:
        check_distinct([*self.seats[:number], seat, *self.seats[number + 1 :]])
        if seat.user not in (None, self.seats[number].user):
            self.renew_seed()  # whoever waited here alone could throw, look, and take it back
        self.seating.replace(number, seat)
        self.proposals.open = None
        self.save_and_notify()
        self.wake_computer()

    def renew_seed(self) -> None:
        """For when somebody may know the coming throws."""
        if self.match.rules.has_chance:
            self.match.seed, self.seed_shown = secrets.randbits(63), False

    def _throw_automatic(self) -> None:
        while self.match.chance and self.match.rules.is_automatic(self.match.state):
            self.match.roll()
            self.trail.hands.pop(len(self.match.plies) - 1, None)

    def _after_moves_changed(self, notice: Note | None = None) -> None:
        # A finished game's record holds its seed, and in a room any watcher can export that.
        if self._was_over and not self.match.over and (self.terms.shared or self.seed_shown):
            self.renew_seed()
        self._throw_automatic()
        self.seating.seat_newcomers()
        was_over, self._was_over = self._was_over, self.match.over
        self.timekeeper.begin_turn(self.present)
        self.comments = {at: text for at, text in self.comments.items() if at <= len(self.match.plies)}
        self.version += 1
        self.notice, self.proposals.open = notice, None
        self.save_and_notify()
        self.wake_computer()
        if self.on_result and (was_over or self.match.over):
            self.on_result(self)

    def wake_computer(self) -> None:
        self.opponent.stop()
        level = None if self.match.turn is None else self.seats[self.match.turn].level
        if level is None:
            self.opponent.relax()
        elif self.viewers or self.goes_on_unwatched:
            time = self.timekeeper.thinking_time()
            self.opponent.start(level, self.play, lambda: self.announce("computer-fault"), time)

    # The stored game

    def _save(self) -> None:
        self.storage.save(self.seats, self.terms, self.proposals.text())

    def save_and_notify(self) -> None:
        if not self.undo.keeps_result:
            self._save()
            self._take_stored_names()
        if self.on_change:
            self.on_change(self)
        self.notify_viewers()

    def reload(self) -> None:
        """Takes over what was changed away from the table, such as a name."""
        self.storage.reload()
        if self._take_stored_names():
            self.notify_viewers()

    def _take_stored_names(self) -> bool:
        """Returns whether any has changed."""
        renamed, stored_seats = False, self.stored.seats if self.stored else ()
        for number, (seat, stored) in enumerate(zip(self.seats, stored_seats, strict=False)):
            if seat.name != stored.name and seat.guest == stored.guest:
                with suppress(IllegalMove):  # a newcomer's name is taken by one who has joined since
                    self.seating.replace(number, seat._replace(name=stored.name))
                    renamed = True
        return renamed

    def close(self, *, discard: bool = False) -> None:
        """Guests who are still here can neither play on nor store it again. `discard` deletes the game."""
        if discard:
            self.storage.discard()
        self.storage.close()
        self.on_change, self.closed = None, True
        self.timekeeper.close()
        self.opponent.stop()
        self.notify_viewers()

    def close_as_deleted(self, user: str) -> None:
        self.storage.forget()
        if self.others(user) or self.present - {user}:
            self.close()
            if self.on_delete:
                self.on_delete(self, user)
