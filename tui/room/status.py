"""What waits for a guest, for `ssh NAME@HOST status`."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from tui.model.game import StoredGame
from tui.model.seats import Seat, shown_names
from tui.room.agenda import Agenda
from tui.text.words import Words


def opponents(seats: Sequence[Seat], user: str, words: Words) -> list[str]:
    names = zip(shown_names(seats, words), seats, strict=True)
    return [name for name, seat in names if seat.guest != user]


def status_line(agenda: Agenda, words: Words) -> str:
    """Only numbers. A shell prompt or tmux would read the signs in a name as codes."""
    counts = {
        "turn": len(agenda.due),
        "invitations": len(agenda.invitations) + len(agenda.tournament_invitations),
        "unread": sum(map(len, agenda.unread.values())),
    }
    parts = [words(f"status.{name}", count=count) for name, count in counts.items() if count]
    return ", ".join(parts) or words("status.nothing")


def status_json(agenda: Agenda, user: str) -> str:
    words = Words("en")

    def described(game: StoredGame) -> dict[str, object]:
        deadline = datetime.fromtimestamp(game.deadline, UTC) if game.deadline else None
        return {
            "id": game.id,
            "game": game.game,
            "opponents": opponents(game.seats, user, words),
            "deadline": deadline and deadline.isoformat(timespec="seconds"),
        }

    unread = [
        {"id": channel.game, "from": list(dict.fromkeys(line.name for line in lines)), "count": len(lines)}
        for channel, lines in agenda.unread.items()
    ]
    turn, invitations = list(map(described, agenda.due)), list(map(described, agenda.invitations))
    for tournament in agenda.tournament_invitations:
        others = opponents(tournament.players, user, words)
        about = {"id": None, "game": tournament.game, "opponents": others, "deadline": None}
        invitations.append({**about, "tournament": tournament.id})
    return json.dumps({"turn": turn, "invitations": invitations, "unread": unread})
