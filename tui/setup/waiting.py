"""Newcomers who could not join the game under way, and wait for the next."""

from contextlib import suppress

from tui.model.seats import Seat, read_seat
from tui.store.settings import Settings


def seat_next_game(settings: Settings, name: str) -> None:
    settings.set("waiting", [*(seat.name for seat in waiting_seats(settings, "")), name])


def waiting_seats(settings: Settings, user: str) -> list[Seat]:
    with suppress(ValueError, TypeError, AttributeError):  # the setting may be damaged
        return [read_seat(name, user) for name in settings.get("waiting", ())]
    return []


def clear_waiting(settings: Settings) -> None:
    if settings.get("waiting"):
        settings.set("waiting", [])
