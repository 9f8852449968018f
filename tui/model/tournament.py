"""A tournament as it is stored: who plays what, and what its organiser has ruled."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rules.notes import SetupError
from tui.model.ids import derived_uid
from tui.model.seats import Seat, Terms, player_key

FEWEST_PLAYERS, MOST_PLAYERS = 3, 16

# A game's result, from the side that began. With `+` and `-` it was not played: whoever has `-` forfeits.
Verdict = Literal["1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-"]


class Tournament(NamedTuple):
    """Everybody plays everybody, `cycles` times. Its games have its `terms`, whose owner is the organiser.

    Until it has `begun`, the seats of guests who have yet to accept are free. After that `players` is fixed,
    so that `verdicts` can go by the number of a pairing, and `withdrawn` by that of a player.
    """

    id: int  # its number in this file; 0 while it is not stored
    uid: str
    game: str
    options: Mapping[str, str]
    terms: Terms
    players: tuple[Seat, ...]  # with today's names
    cycles: int
    made: float
    begun: bool = False
    ended: float = 0  # it repeats what the results say, so that running tournaments can be looked up
    changed: float = 0  # when it was last written
    verdicts: Mapping[int, Verdict] = {}
    withdrawn: frozenset[int] = frozenset()

    @property
    def organiser(self) -> str:
        return self.terms.owner

    @property
    def users(self) -> set[str]:
        """The organiser, and all who play or are invited."""
        return {self.organiser, *(seat.guest for seat in self.players if seat.guest is not None)}

    @property
    def invited(self) -> set[str]:
        return {seat.invited for seat in self.players if seat.invited}

    @property
    def is_at_one_keyboard(self) -> bool:
        return len(self.users) == 1

    def game_uid(self, pairing: int) -> str:
        """It follows from the pairing, so that neither a crash nor a backup makes a second game of it."""
        return derived_uid("tournament", self.uid, pairing)


def check_players(players: Sequence[Seat], *, complete: bool) -> None:
    """A list that is not `complete` may still be too short."""
    if len(players) > MOST_PLAYERS or (complete and len(players) < FEWEST_PLAYERS):
        raise SetupError("tournament-size", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    if complete and not any(seat.is_person for seat in players):
        raise SetupError("tournament-needs-person")
    keys = [player_key(seat.name) for seat in players if seat.is_person]
    for seat in players:
        if keys.count(player_key(seat.name)) > 1:
            raise SetupError("name-twice", name=seat.name)
