"""The lobby's list: first what waits for the guest, then what they wait for, and then the others' tables."""

import time
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tui.export.tournament import terms_of, title_of
from tui.history.summary import summary
from tui.model.game import StoredGame
from tui.model.seats import shown_names
from tui.model.tournament import Tournament
from tui.room.agenda import Agenda
from tui.room.room import OpenTable
from tui.room.status import opponents
from tui.store.talk import LOBBY, Channel, Message
from tui.text.figures import ago, time_left
from tui.text.words import Words
from tui.widgets.chat import spoken
from tui.widgets.row_list import Row

Way = Literal["continue", "accept", "answer", "read", "look", "take-seat", "watch", "new-table"]


class LobbyRow(NamedTuple):
    """`way` is what Enter does. Its label is `action.<way>`."""

    way: Way
    channel: Channel = Channel()
    tournament: str = ""


NEW_TABLE = LobbyRow("new-table")


def _game_row(game: StoredGame, way: Way, user: str, words: Words) -> Row[LobbyRow]:
    detail = ""
    if game.over:
        detail = summary(game, words).outcome
    elif any(seat.user == user and not seat.is_person for seat in game.seats):
        detail = words("home.stood-in")
    elif way != "accept" and (invited := [seat.name for seat in game.seats if seat.invited]):
        detail = words("home.invited", names=words.listed(invited), count=len(invited))
    elif game.terms.tournament:
        detail = words("tournament.one")
    others = ", ".join(opponents(game.seats, user, words))
    text = words.shown(f"{words.title(game.game, game.options)} · {others}")
    now = time.time()
    aside = time_left(game.deadline - now, words) if game.deadline else ago(now - game.changed, words)
    return Row(text, LobbyRow(way, Channel(game.id)), aside, detail)


def _invitation_row(game: StoredGame, said: Sequence[Message], user: str, words: Words) -> Row[LobbyRow]:
    """With its terms, and the last that was said at its table."""
    terms, details = game.terms, []
    if terms.private:
        details.append(words("home.private-rated" if terms.rated else "setup.private"))
    if terms.days:
        details.append(words("home.days-a-move", count=terms.days))
    if terms.clock:
        details.append(words("home.clock", clock=terms.clock))
    details += [spoken(line, words) for line in said[-1:]]
    return _game_row(game, "accept", user, words)._replace(detail=words.shown(" · ").join(details))


def _tournament_row(tournament: Tournament, way: Way, words: Words) -> Row[LobbyRow]:
    state = "over" if tournament.ended else "game.playing" if tournament.begun else "not-begun"
    row, terms = (
        LobbyRow(way, tournament=tournament.uid),
        words.shown(" · ").join(terms_of(tournament, words)),
    )
    return Row(
        title_of(tournament, words), row, "" if way == "answer" else words(f"tournament.{state}"), terms
    )


def _unread_row(messages: Sequence[Message], game: StoredGame | None, words: Words) -> Row[LobbyRow]:
    first, names = messages[0], ", ".join(dict.fromkeys(each.name for each in messages))
    parts = [words.title(game.game, game.options), names] if game else [names]
    if first.channel == LOBBY:
        parts.insert(0, words("action.lobby"))
    if len(messages) > 1:
        parts.append(words("home.lines", count=len(messages)))
    text, since = words.shown(" · ".join(parts)), ago(time.time() - first.said, words)
    return Row(text, LobbyRow("read", first.channel), since, spoken(messages[-1], words))


def _table_row(table: OpenTable, words: Words) -> Row[LobbyRow]:
    state = "playing" if table.terms.dice == "program" else "sheet"
    if table.has_free_seat:
        state = "free-seat"
    elif table.terms.dice == "program" and any(seat.invited for seat in table.seats):
        state = "invited"
    elif not table.present:
        state = "resting"
    title = f"{words.title(table.game)} {table.terms.clock or ''}".strip()
    text = words.shown(f"{title} · {', '.join(shown_names(table.seats, words))}")
    way: Way = "take-seat" if table.has_free_seat else "watch"
    return Row(text, LobbyRow(way, Channel(table.id)), words(f"lobby.{state}"))


def lobby_rows(
    agenda: Agenda, tables: Sequence[OpenTable], user: str, words: Words
) -> Iterator[Row[LobbyRow]]:
    games, unread = agenda.games, dict(agenda.unread)
    sections = {
        "due": [_game_row(game, "continue", user, words) for game in agenda.due],
        "invitations": [
            _invitation_row(game, unread.pop(Channel(game.id), ()), user, words)
            for game in agenda.invitations
        ]
        + [_tournament_row(each, "answer", words) for each in agenda.tournament_invitations],
        "unread": [
            _unread_row(lines, games.get(channel.game or 0), words) for channel, lines in unread.items()
        ],
        "ended": [_game_row(game, "look", user, words) for game in agenda.ended],
        "waiting": [_game_row(game, "continue", user, words) for game in agenda.waiting],
        "tournaments": [_tournament_row(each, "look", words) for each in agenda.tournaments],
        "tables": [_table_row(table, words) for table in tables if table.id not in games],
    }
    for name, rows in sections.items():
        if rows:
            yield from (Row(words(f"home.{name}", count=len(rows))), *rows, Row())
    yield Row(words("action.new-table"), NEW_TABLE, detail=words("lobby.new-table"))
