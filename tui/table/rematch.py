"""The same people at the same game once more. Of two guests who ask for it, the second joins the first."""

from collections.abc import Sequence
from contextlib import suppress

from rules.notes import RefusalError
from tui.model.evening import Evening
from tui.model.game import StoredGame
from tui.model.seats import Seat, Terms
from tui.scoring.series import rivals_of
from tui.table.host import Host
from tui.table.lineup import listed_options, rematch_seats, terms_for
from tui.table.table import Table


def check_rematch(host: Host, table: Table, user: str) -> None:
    """Raises a refusal unless this user can set up the next game, or follow to it."""
    if not table.match.over:
        raise RefusalError("rematch-later")
    if host.director.find(table.terms.tournament):
        raise RefusalError("no-rematch-in-tournament")
    if not table.permissions.takes_part(user):
        raise RefusalError("only-watching")
    if table.is_stechen and user not in table.followers:
        raise RefusalError("no-rematch-of-stechen")
    if table.permissions.is_keepers_guest(user) and not next_game(host, table, user):
        _rematch_terms(table, user)


def _rematch_terms(table: Table, user: str) -> Terms:
    evening = table.storage.evening()
    is_kept = table.terms.kept and evening is not None and evening.running
    terms = terms_for(table.match, table.seats, table.terms._replace(kept=is_kept))
    if terms.kept and user != terms.owner:
        raise RefusalError("keeper-starts", name=table.seating.name_of(terms.owner))
    return terms


def rematch(host: Host, table: Table, user: str, newcomers: Sequence[Seat] = ()) -> Table:
    """By the same rules, and the next player starts."""
    table.reload()
    host.note_names()
    if waiting := next_game(host, table, user):
        return host.seat_if_invited(host.resume(waiting), user)
    match, terms = table.match, _rematch_terms(table, user)
    seats = rematch_seats(match, table.seats, newcomers)
    if terms.dice == "program" or not table.others(user):  # real dice stay with whoever has them
        terms = terms._replace(owner=user)
    following = host.new_table(
        match.game,
        host.seats_after(table, seats, user),
        terms,
        listed_options(match),
        position=match.position,
        rematch_in=_shared_evening(table),
        is_rematch=True,
    )
    table.lead_to(following, user, "rematch")
    return following


def next_game(host: Host, table: Table, user: str) -> StoredGame | None:
    """The game after this one that has been set up with other guests already, perhaps days ago."""
    if not (table.stored and table.others(user)):
        return None
    if table.rematch is not None:
        with suppress(RefusalError):  # it goes on without this user, or they are only invited
            return host.find(user, table.rematch)
    ended, rivals = table.stored, set(rivals_of(rematch_seats(table.match, table.seats, ())))
    for game in host.waiting_games(user):
        is_rematch = game.is_rematch and game.game == ended.game and set(rivals_of(game.seats)) == rivals
        is_later = game.id != ended.id and game.started >= ended.started
        if game.id == table.rematch or (is_later and is_rematch):
            return game
    return None


def _shared_evening(table: Table) -> Evening | None:
    """Guests stay in one evening, whichever of them asks for the next game."""
    evening = table.storage.evening() if table.others(table.terms.owner) and not table.terms.kept else None
    return evening if evening and evening.running else None
