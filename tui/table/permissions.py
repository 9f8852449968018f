"""Who may do what at a table. Each `check_` method raises a refusal that gives the reason."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import Protocol

from rules import IllegalMove
from rules.company import join_text, joining
from rules.match import Ply
from rules.notes import RefusalError
from tui.model.seats import name_key, player_key, read_seat
from tui.table.seating import Seating
from tui.table.storage import Storage


class NameCheck(Protocol):
    def __call__(self, user: str, name: str, *, kept: bool = False) -> None: ...


class Permissions:
    def __init__(self, seating: Seating, storage: Storage, check_name: NameCheck | None) -> None:
        self._seating = seating
        self._storage = storage
        self._check_name = check_name
        self._match, self._seats, self._terms = seating.match, seating.seats, seating.terms

    # Roles

    def keeps(self, user: str) -> bool:
        """Whether this user may change anybody's entries."""
        seating = self._seating
        return (seating.keeps_dice(user) and self._match.rules.has_sheet) or seating.is_alone(user)

    def plays_for(self, user: str) -> list[int]:
        """Their own seats. Who keeps real dice types anybody's throws, but moves only their own pieces."""
        match = self._match
        if self._seating.keeps_dice(user) and (match.rules.has_sheet or match.rules.dice_due(match.state)):
            return [number for number, seat in enumerate(self._seats) if seat.is_person]
        return self._seating.seats_of(user)

    def may_speak_for(self, user: str, *, resigning: bool = False) -> Sequence[int]:
        """The seats that this user may name in a move such as `resign N`, `leave N` or `spoke N`."""
        for_all = not resigning and (self.keeps(user) or not self._seating.others(user))
        return range(len(self._seats)) if for_all else self._seating.seats_of(user)

    def takes_part(self, user: str) -> bool:
        return bool(self._seating.seats_of(user)) or self.keeps(user)

    # The guests of a kept evening

    def is_keepers_guest(self, user: str) -> bool:
        return self._terms.kept and user != self._terms.owner

    @property
    def _keeper(self) -> str:
        return self._seating.name_of(self._terms.owner)

    def check_not_settled(self, user: str) -> None:
        """Only the keeper changes a game of a settled evening. A game that is only slow goes on."""
        evening = self._storage.evening() if self.is_keepers_guest(user) else None
        if evening and (evening.closed or (self._match.over and not evening.running)):
            raise IllegalMove("evening-settled", name=self._keeper)

    # Moves

    def check_move(self, user: str, seat: int, ply: Ply | None) -> None:
        """Without a `ply`, the program is to throw."""
        rules = self._match.rules
        if seat not in self.plays_for(user):
            raise IllegalMove("not-your-seat")
        if ply and ply.is_timeout:
            raise IllegalMove("only-the-clock")
        if ply and ply.move in rules.closings(self._match.state).values() and not self.keeps(user):
            raise IllegalMove("not-your-sheet")
        if ply and ply.change:
            if ply.change.word == "join" and not self.keeps(user):
                raise IllegalMove("not-your-sheet")
            if ply.change.word != "join" and ply.change.seat not in self.may_speak_for(user):
                raise IllegalMove("not-your-seat")
        elif ply is None or ply.seat is not None:
            self._check_turn(seat, typed=ply is not None)
        elif ply.about is not None and ply.about not in self.may_speak_for(user, resigning=ply.move is None):
            raise IllegalMove("not-your-seat")
        if self.is_keepers_guest(user) and rules.has_sheet:
            if ply and ply.move is None and ply.result:
                raise IllegalMove("keeper-ends", name=self._keeper)
            if self._seating.is_shared_sheet:
                self.check_not_settled(user)
        self._check_no_walkover(ply)

    def _check_turn(self, seat: int, *, typed: bool) -> None:
        match = self._match
        if match.turn != seat:
            raise IllegalMove("game-over") if match.over else IllegalMove("not-your-turn", seat=match.turn)
        if match.rules.dice_due(match.state) and typed == (self._terms.dice == "program"):
            raise IllegalMove("program-throws") if typed else IllegalMove("type-the-throw")

    def _check_no_walkover(self, ply: Ply | None) -> None:
        """A seat that nobody has taken cannot win."""
        if not (awaited := self._seating.awaited):
            return
        if ply is None:
            trial = copy(self._match)
            trial.roll()
            ply = trial.plies[-1]
        if ply.result and not set(awaited).isdisjoint(ply.result.winners):
            raise IllegalMove("seat-still-free")

    def check_draw(self, user: str) -> None:
        if self._match.over:
            raise IllegalMove("game-over")
        between_people = len(self._seats) > 1 and all(seat.is_person for seat in self._seats)
        if not between_people or self._seating.awaited or not self._seating.seats_of(user):
            raise IllegalMove("draw-between-people")
        self.check_not_settled(user)

    # Corrections

    def check_may_take_back(self) -> None:
        """In a tournament the other side must agree, and the computer cannot."""
        if self._terms.tournament and not all(seat.is_person for seat in self._seats):
            raise IllegalMove("no-undo-in-tournament")

    def check_may_correct(self, user: str) -> None:
        self.check_may_take_back()
        if self._match.fixed_moves:  # the list of entries would show the secrets too
            raise IllegalMove("no-undo-after-look")
        if not (self.keeps(user) or (self._seating.is_shared_sheet and self._seating.seats_of(user))):
            raise IllegalMove("not-your-sheet")
        self.check_not_settled(user)

    def check_correction(self, user: str, index: int, moves: Sequence[str], count: int) -> None:
        """Who does not keep the sheet may change only their own entries."""
        self.check_may_correct(user)
        plies, trial = self._match.plies, copy(self._match)
        trial.correct(index, *moves, count=count, drop=True)
        if any(ply.is_timeout for ply in trial.plies[index : index + len(moves)]):
            raise IllegalMove("only-the-clock")
        if self.keeps(user):
            return
        kept = len(trial.plies) - len(moves) + count
        touched = [*plies[index : index + count], *trial.plies[index : index + len(moves)], *plies[kept:]]
        if any(ply.seat not in self._seating.seats_of(user) for ply in touched):
            raise IllegalMove("only-own", name=self._keeper)

    # Names and newcomers

    def check_name(self, user: str, name: str) -> None:
        """Whether this user may give a seat that name."""
        if self._check_name:
            self._check_name(user, name, kept=self._terms.kept)

    def check_may_rename(self, user: str) -> None:
        """In a kept evening, a guest's marks would otherwise go to somebody else."""
        if not self._seating.seats_of(user):
            raise RefusalError("not-your-seat")
        if self.is_keepers_guest(user):
            raise RefusalError("keeper-renames", name=self._keeper)

    def check_rename(self, user: str, seat: int, name: str) -> None:
        self.check_may_rename(user)
        if seat not in self._seating.seats_of(user):
            raise RefusalError("not-your-seat")
        if not read_seat(name).is_person:
            raise RefusalError("name-of-computer", name=name)
        if player_key(name) != player_key(self._seats[seat].name):
            self.check_name(user, name)
            self._check_keeps_own_name(user, {player_key(name), player_key(self._seats[seat].name)})

    def _check_keeps_own_name(self, user: str, keys: set[str]) -> None:
        """Or a guest could hand a lost game to another name, and take a won one from it."""
        if self._terms.shared and not self._terms.kept and self._match.plies and player_key(user) in keys:
            raise RefusalError("own-name-in-game")

    def approved_join(self, user: str, name: str) -> str:
        """The `join` move with the name that its seat will have, which may be the computer's."""
        if self._storage.game and self._storage.game.settles:
            raise IllegalMove("stechen-closed")
        seat = read_seat(name)
        if not (seat.is_person or self._match.rules.has_computer):
            raise IllegalMove("no-computer", game=self._match.game)
        if seat.is_person and seat.name not in self._match.players:
            self.check_name(user, seat.name)
        return join_text(seat.name)

    def approved_entry(self, user: str, typed: str) -> str:
        """As `approved_join`, for the text of a correction, which cannot be read at the present position."""
        name = joining(typed)
        return typed if name is None else self.approved_join(user, name)

    def seat_to_ask_for(self, user: str, name: str) -> int | None:
        """The seat that a watcher may ask the keeper for: the one of their name, or else a new one."""
        match, keeper = self._match, self._terms.owner
        if self._terms.dice == "program" or match.over or user in (keeper, *self._seating.others(keeper)):
            return None
        for number, seat in enumerate(self._seats):
            if name_key(seat.name) == name_key(name):
                return number if seat.user == keeper and number not in match.gone else None
        with suppress(RefusalError):
            match.read(self.approved_join(user, name))
            return len(self._seats)
        return None
