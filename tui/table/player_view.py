"""One user's place at a table: what they see of it, in their words, and how they act on it."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeGuard, TypeVar, cast

from rules import IllegalMove
from rules.game import AnyGame, Game, Move, State
from rules.match import Ply
from rules.notes import Note
from tui.model.seats import shown_names
from tui.scoring.ladder import bar_to_climbing, is_on_ladder
from tui.table.earlier_games import EarlierGame
from tui.table.ladder import rung_by_result, rung_text
from tui.table.receipts import Receipts
from tui.table.table import Table
from tui.text.move_words import with_names, with_seat_numbers
from tui.text.words import GameWords, Words

BY_COMPUTER, CORRECTED, COMMENTED = "°", "*", "»"

Rules_co = TypeVar("Rules_co", bound=AnyGame, covariant=True)
Rules = TypeVar("Rules", bound=AnyGame)


class ScreenLink(Protocol):
    """The line to a user's screen, for whatever depends on when they saw something."""

    receipts: Receipts
    lag: float  # seconds to the screen and back, as last measured

    def measure_lag(self) -> None: ...


class PlayerView(Generic[Rules_co]):
    """While the user looks back through the game, `looking_at` counts the moves that they see.

    It is typed by its game, as in `PlayerView[Mikado]`, and the types of state and move follow from that.
    """

    def __init__(self, table: Table, user: str, words: Words, earlier: Sequence[EarlierGame] = ()) -> None:
        self.table = table
        self._named: object = None
        self._names: list[str] = []
        self.earlier_games = earlier
        self.user = user
        self.words = words
        self.match = table.match
        self.game = cast(Rules_co, table.match.rules)
        self.looking_at: int | None = None
        self.link: ScreenLink | None = None
        self._seen = len(table.match.plies)
        self._looked_in: int | None = None  # the table's version at which the user uncovered a secret

    @property
    def seen(self) -> int:
        """How many moves the user knows of. Keys typed ahead of the computer are meant for after its move."""
        return self._seen if self.table.others(self.user) else len(self.match.plies)

    def mark_seen(self) -> None:
        self._seen = len(self.match.plies)

    @property
    def names(self) -> list[str]:
        """Of those who sit there in the position in view."""
        if self._named != (wanted := (self.words, *self.table.seats)):  # a paint asks for them many times
            self._named, self._names = wanted, shown_names(self.table.seats, self.words)
        return self._names[: len(self.match.starters) + len(self.now.joined)]

    @property
    def game_words(self) -> GameWords:
        return self.words.for_game(self.match.game, self.names)

    @property
    def news_words(self) -> GameWords:
        """For the last move in view, which the computer may have made for a guest."""
        names, trail = self.names, self.table.trail
        if trail.hands and self.shown and trail.by_computer(index := self.latest_move()):
            seat = self.match.plies[index].seat or 0
            names[seat] = self.words("seat.stand-in", name=names[seat])
        return self.words.for_game(self.match.game, names)

    @property
    def shown(self) -> int:
        """How many moves are in view."""
        played = len(self.match.plies)
        return played if self.looking_at is None else min(self.looking_at, played)

    @property
    def shares_keyboard(self) -> bool:
        return len(self.own_seats) > 1

    @property
    def is_looking(self) -> bool:
        return self._looked_in == self.table.version and self.is_on_turn

    def toggle_look(self) -> None:
        """At a shared keyboard, shows the player on turn their secret. Any move covers it again."""
        self._looked_in = None if self.is_looking else self.table.version

    def _seeing_seats(self) -> Sequence[int]:
        if not self.shares_keyboard:
            return self.own_seats
        return [self.game.turn(self.match.state)] if self.is_looking else []

    def ply(self, moves: int) -> Ply:
        """How things stood after so many moves, as far as this user may know."""
        if not self.game.has_secrets:
            return self.match.after(moves)
        return self.match.seen_after(moves, self._seeing_seats())

    @property
    def now(self) -> Ply:
        return self.ply(self.shown)

    @property
    def state(self: "PlayerView[Game[State, Any]]") -> State:
        state: State = self.now.state
        return state

    def state_after(self: "PlayerView[Game[State, Any]]", moves: int) -> State:
        state: State = self.ply(moves).state
        return state

    @property
    def turn(self) -> int | None:
        return None if self.now.result else self.game.turn(self.state)

    @property
    def own_seats(self) -> list[int]:
        return self.table.seating.seats_of(self.user)

    @property
    def may_move(self) -> bool:
        return self.looking_at is None and self.match.turn in self.table.permissions.plays_for(self.user)

    @property
    def is_on_turn(self) -> bool:
        """With a seat of their own, and not only as the keeper of the dice."""
        return self.looking_at is None and self.match.turn in self.own_seats

    def is_away(self, seat: int) -> bool:
        """Whether the guest who plays this seat from elsewhere has left the table, or was dropped."""
        table, user = self.table, self.table.seats[seat].user
        if user in (None, self.user) or self.match.over or not table.seats[seat].is_person:
            return False
        present = table.present
        return (
            self.user in present
            and user not in present
            and table.seating.name_of(user or "") == table.seats[seat].name
        )

    def remark(self, seat: int) -> str:
        """What follows a name in the list of players."""
        held = self.table.seats[seat]
        if held.user is None:
            return f", {self.words(f'level.{held.level}')}" if held.level else ""
        return f" ({absence})" if (absence := self.absence(seat)) else ""

    @property
    def climber(self) -> int | None:
        """The user's seat on the ladder of `cpu:even`. Of several: the one to move, or a winner."""
        seats = [seat for seat in self.own_seats if self.table.terms.rung_of(seat)]
        if not (seats and is_on_ladder(self.table.aids)):
            return None
        return min(seats, key=lambda seat: seat not in (self.turn, *self.match.winners))

    def rung(self, seat: int) -> int:
        """Of a climber, with this game once its end is in view."""
        table, began = self.table, self.table.terms.rung_of(seat)
        reached = rung_by_result(self.match, table.seats, table.terms, seat) if self.now.result else began
        return min(began, reached) if bar_to_climbing(table.aids, table.terms) else reached

    def ladder_news(self) -> str:
        """Where the climber stands, or has got to with this game, or why it has moved nobody."""
        table, words = self.table, self.words
        if (seat := self.climber) is None:
            return words("ladder.off") if any(map(table.terms.rung_of, self.own_seats)) else ""
        name, rung = self.names[seat], self.rung(seat)
        if self.now.result and rung < rung_by_result(self.match, table.seats, table.terms, seat):
            return words(f"ladder.stays.{bar_to_climbing(table.aids, table.terms)}", name=name, rung=rung)
        return rung_text(words, name, rung, table.terms.rung_of(seat))

    def absence(self, seat: int) -> str:
        held = self.table.seats[seat]
        if held.level and held.user is not None:
            return self.words("seat.computer")
        return self.words("seat.away") if self.is_away(seat) else ""

    def mark(self, index: int | None) -> str:
        """The sign beside a move that the computer made for a guest, was corrected, or has a comment."""
        trail = self.table.trail
        if index is not None and index + 1 in self.table.comments:
            return COMMENTED
        if index is None or not (trail.hands or trail.corrections):
            return ""
        return BY_COMPUTER if trail.by_computer(index) else CORRECTED if trail.was_corrected(index) else ""

    def legend(self) -> str:
        """What the signs in this game mean."""
        trail, words = self.table.trail, self.words
        signs = [f"{BY_COMPUTER} {words('seat.computer')}"] if None in trail.hands.values() else []
        if any(each.kind != "deleted" for each in trail.corrections):
            signs.append(f"{CORRECTED} {words('trail.corrected')}")
        if self.table.comments:
            signs.append(f"{COMMENTED} {words('action.comment')}")
        return "  ".join(signs)

    @property
    def comment(self) -> str:
        """What the game's file says about the position in view."""
        return self.table.comments.get(self.shown, "")

    @property
    def numbered(self) -> bool:
        return self.game.has_numbers and self.words.field_numbers

    @property
    def dice_due(self) -> int:
        """How many dice this user is to throw now."""
        return self.game.dice_due(self.state) if self.may_move else 0

    @property
    def real_dice(self) -> bool:
        return self.table.terms.dice != "program"

    def last_move(self: "PlayerView[Game[State, Move]]") -> tuple[State, Move] | None:
        """The state before the last move in view, and that move."""
        if self.now.move is None:
            return None
        return self.state_after(self.shown - 1), cast("Move", self.now.move)

    def events_of(self, index: int) -> Sequence[Note]:
        ply = self.ply(index + 1)
        if ply.change:
            return [Note(f"company-{ply.change.word}", seat=ply.change.seat)]
        return () if ply.move is None else self.game.events(self.state_after(index), ply.move, ply.state)

    def latest_move(self) -> int:
        """The index of the last move in view, but for any chance that followed from it by itself."""
        index, after = max(0, self.shown - 1), self.match.after
        while index and after(index + 1).move is not None and self.game.is_automatic(after(index).state):
            index -= 1
        return index

    def latest_events(self) -> Sequence[Note]:
        return [event for index in range(self.latest_move(), self.shown) for event in self.events_of(index)]

    def play(self, text: str | None) -> None:
        """Submits a move, or with None has the program throw. Raises IllegalMove."""
        self.table.submit(self.user, self._acting_seat(), self.seen, text)
        self.mark_seen()

    def check(self, text: str) -> None:
        """Raises the refusal that `play` would, and plays nothing."""
        self.table.permissions.check_move(self.user, self._acting_seat(), self.match.read(text))

    def _acting_seat(self) -> int:
        own, turn = self.table.permissions.plays_for(self.user), self.match.turn
        if not own:
            raise IllegalMove("only-watching")
        return turn if turn is not None and turn in own else own[0]

    def as_recorded(self, typed: str) -> str:
        """A move that was typed in the user's words, and with names for its seats."""
        if self.game.names_seats:
            typed = with_seat_numbers(typed, self.names)
        return self.words.as_recorded(typed)

    def as_typed(self, entry: str) -> str:
        """The reverse of `as_recorded`."""
        worded = self.words.move(entry)
        return with_names(worded, self.names) if self.game.names_seats else worded

    def enter(self, text: str) -> None:
        """Submits a typed move. Only real dice can be typed for chance: not Mikado's heap or steady hand."""
        match = self.match
        if match.chance and not self.game.dice_due(match.state) and match.read(text).seat is not None:
            raise IllegalMove("chance-decides")
        self.play(text)

    def warning_for(self, text: str) -> str:
        """What to confirm before this move is submitted; empty for most. Raises IllegalMove."""
        move = self.match.read(text).move
        warning = None if move is None else self.game.warning(self.match.state, move)
        return self.game_words.note("warning", warning)

    def make(self: "PlayerView[Game[Any, Move]]", move: Move) -> None:
        self.play(self.game.write(move))

    @property
    def has_winner(self) -> bool:
        """Where all of several share the win, nobody has."""
        winners = len(self.now.result.winners) if self.now.result else 0
        return 0 < winners < max(2, len(self.names))

    def result_text(self) -> str:
        """Who won and why; empty while the game in view goes on."""
        return result_text(self.now, self.game_words)


AnyPlayerView = PlayerView[AnyGame]


def plays(player: AnyPlayerView, kind: type[Rules]) -> TypeGuard[PlayerView[Rules]]:
    return isinstance(player.game, kind)


def result_text(now: Ply, game_words: GameWords) -> str:
    result = now.result
    if result is None:
        return ""
    if result.reason.code == "declared":
        word, seats = ("lost", result.losers) if result.losers else ("won", result.winners)
        return game_words(f"result.{word}", seats=seats, count=1)
    if result.winners:
        verdict = game_words("result.won", seats=result.winners, count=len(result.winners))
    else:
        verdict = game_words(
            "result.nobody" if result.losers or len(game_words.names) == 1 else "result.draw"
        )
    # Some reasons take the verdict into their own sentence: "Anna wins with 1109 points."
    count = len(result.winners)
    key = "result.level" if count == len(game_words.names) > 1 else "result.winning"
    winning = game_words(key, seats=result.winners, count=count) if count else verdict
    reason = game_words(f"ended.{result.reason.code}", winning=winning, **result.reason.details)
    sentences = [reason] if reason.startswith(f"{winning} ") else [verdict, reason]
    # Where all the others simply lost, or the reason names the loser, saying so adds nothing.
    named = result.reason.details.get("seat") in result.losers
    if result.losers and not named and len(result.winners) + len(result.losers) < len(game_words.names):
        sentences.append(game_words("result.lost", seats=result.losers, count=len(result.losers)))
    return " ".join(sentences)
