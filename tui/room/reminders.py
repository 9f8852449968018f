"""Who is to be told that a game waits for them, and in which words."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.model.game import DAY, StoredGame
from tui.model.tournament import Tournament
from tui.room.agenda import agenda_of
from tui.room.room import Room
from tui.room.status import opponents
from tui.store.settings import Settings
from tui.text.figures import time_left
from tui.text.words import Words

_TOLD = "notified"  # the setting that keeps a `_Told`
_MOST_NAMED = 10  # games in one message


class _Told(NamedTuple):
    """`visit` is the guest's last visit before the last message. `turns` have had their reminder."""

    visit: float
    turns: list[str]


class Reminder(NamedTuple):
    user: str
    due: list[StoredGame]
    invitations: list[StoredGame]
    tournaments: Sequence[Tournament]  # to which the guest is invited
    told: _Told  # to be stored once it has been sent


def _told_in(settings: Settings) -> _Told:
    match settings.get(_TOLD):
        case [float(visit), list(turns)]:
            return _Told(visit, turns)
    return _Told(-1.0, [])


def _turn_of(game: StoredGame) -> str:
    return f"{game.uid} {game.moves}"


def reminder_for(room: Room, user: str, now: float) -> Reminder | None:
    """One for anything that came while the guest was away, and one more a day before each deadline."""
    settings = Settings(room.database, user)
    visit = stored if isinstance(stored := settings.get("visit"), float) else 0.0
    is_away = user not in room.guests and now - visit >= room.limits.notify_after_seconds
    if not (is_away and settings.choice("notify") == "on" and room.people.knows(user)):
        return None
    agenda, told = agenda_of(room, user), _told_in(settings)
    # A dead line is noticed late, and the guest has not seen what happened in between.
    last_seen = visit - 2 * room.limits.silent_seconds
    changes = [game.changed for game in (*agenda.due, *agenda.invitations)]
    changes += [tournament.changed for tournament in agenda.tournament_invitations]
    is_news = told.visit != visit and any(changed > last_seen for changed in changes)
    pressing = [_turn_of(game) for game in agenda.due if game.deadline and 0 < game.deadline - now <= DAY]
    if not (is_news or set(pressing) - set(told.turns)):
        return None
    due = sorted(agenda.due, key=lambda game: game.deadline or float("inf"))
    return Reminder(user, due, agenda.invitations, agenda.tournament_invitations, _Told(visit, pressing))


def note_sent(room: Room, reminder: Reminder) -> None:
    Settings(room.database, reminder.user).set(_TOLD, reminder.told)


def reminder_text(reminder: Reminder, words: Words, now: float, ways_in: list[str]) -> tuple[str, str]:
    """The subject and the body. They name games and opponents, and nothing that was said."""

    def about(kind: str, game: StoredGame) -> tuple[str, str]:
        """A sentence, and the time that is left."""
        names = words.listed(opponents(game.seats, reminder.user, words))
        sentence = words(f"notify.{kind}", game=words.title(game.game, game.options), names=names)
        return sentence, f" ({time_left(game.deadline - now, words)})" if game.deadline else ""

    waiting = [
        *(about("turn", game) for game in reminder.due),
        *(about("invited", game) for game in reminder.invitations),
        *((words("notify.tournament", game=words.title(each.game)), "") for each in reminder.tournaments),
    ]
    lines = [f"{sentence}{left}." for sentence, left in waiting[:_MOST_NAMED]]
    if len(waiting) > _MOST_NAMED:
        lines.append(words("notify.more", count=len(waiting) - _MOST_NAMED))
    return f"Spielkiste: {waiting[0][0]}", "\n".join([*lines, "", *ways_in])
