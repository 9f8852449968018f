"""Every screen in a typical state. `look` is as for `running`."""

from contextlib import asynccontextmanager
from datetime import date

from tests.tui.driver import new_host, playing, running
from tests.tui.rounds import keep_evening
from tui.model.seats import FREE_SEAT, Seat, Terms, read_seats
from tui.room.room import Room
from tui.room.tournaments import accept
from tui.screens import routes
from tui.setup.tournament import TournamentDraft
from tui.store.database import Database
from tui.store.settings import Settings
from tui.thinking.thinker import Thinker

DAME = ["c3-d4", "f6-e5"]


@asynccontextmanager
async def with_a_past(route=None, typed=(), **look):
    """An evening of Macao, a finished game of Dame, and a game of Mühle that was left."""
    host = new_host()
    evening = keep_evening(host, date(2026, 12, 4), [(12, 9, 8, 7, 0)])
    for game, moves in (("dame", [*DAME, "resign 0"]), ("muehle", ["a1"])):
        host.release(host.new_table(game, read_seats(["Anna", "Ben"]), Terms(), moves=moves))
    try:
        async with running(host=host, **look) as player:
            if route:
                await player.go(route(evening))
            await player.press(*typed)
            await player.until(lambda: not player.app.gate.held)
            yield player
    finally:
        host.close()


@asynccontextmanager
async def in_room(user, game="dame", second=None, dice="program", moves=DAME, route=routes.SitDown, **look):
    """Anna has opened the table."""
    room = Room(Database(None), Thinker(seconds=0.02))
    seats = [Seat("Anna", user="anna"), second or Seat("Ben", user="ben")]
    table = room.new_table(game, seats, Terms(dice, "anna"), moves=moves)
    try:
        async with running(route(table), host=room, user=user, name=user.title(), **look) as player:
            yield player
    finally:
        room.close()


@asynccontextmanager
async def after(scene, *typed):
    async with scene as player:
        await player.press(*typed)
        yield player


@asynccontextmanager
async def in_tournament(user, typed=(), *, begun=True, **look):
    """Anna has invited Ben and Clara."""
    room = Room(Database(None), Thinker(seconds=0.02))
    room.guests |= {name.lower(): name for name in ("Anna", "Ben", "Clara")}
    draft = TournamentDraft(room, Settings(room.database, "anna"), "anna", "dame", list(room.guests.values()))
    draft.clock = "5+3"
    uid = draft.create().uid
    for guest in ("ben", "clara") if begun else ("ben",):
        accept(room, uid, guest)
    try:
        async with running(
            routes.ShowTournament(uid), host=room, user=user, name=user.title(), **look
        ) as player:
            await player.press(*typed)
            yield player
    finally:
        room.close()


def finished_dame(**look):
    return playing("dame", moves=[*DAME, "resign 0"], **look)


# Each scene, with all that its menu must list. The lists follow the manual, not the code.
AT_TABLE = "leave rules settings quit export"
SEATED = f"{AT_TABLE} evening rename"
BOARD = "lesson puzzles flip"
SCENES = {
    "a new game": (
        lambda **look: playing("dame", **look),
        f"{SEATED} {BOARD} sketch hint type resign draw discard",
    ),
    "a move taken back": (
        lambda **look: after(playing("dame", moves=DAME, **look), "u"),
        f"{SEATED} {BOARD} sketch hint type resign draw discard undo redo earlier review",
    ),
    "a finished game": (finished_dame, f"{SEATED} {BOARD} sketch undo earlier review rematch"),
    "hidden cards": (
        lambda **look: playing("memory", **look),
        "leave rules settings quit evening rename lesson hint type resign draw discard",
    ),
    "a sheet": (
        lambda **look: playing("chicago", "Anna,Ben,Clara", dice="sheet", moves=["2 2 3", "stop"], **look),
        f"{SEATED} lesson type resign draw undo earlier edit totals join skip depart review fine discard",
    ),
    "a guest who waits": (
        lambda **look: in_room("ben", **look),
        f"{SEATED} {BOARD} lobby chat resign draw undo earlier review",
    ),
    "a watcher": (lambda **look: in_room("clara", **look), f"{AT_TABLE} {BOARD} lobby chat earlier review"),
    "a watcher of a sheet": (
        lambda **look: in_room("clara", "stumme-jule", dice="real", moves=["1"], **look),
        f"{AT_TABLE} lobby chat earlier totals trail",
    ),
    "a free seat": (
        lambda **look: in_room("anna", second=FREE_SEAT, moves=[], **look),
        f"{SEATED} {BOARD} lobby chat hint type invite close-table hand-over",
    ),
    "the lobby": (
        lambda **look: in_room("clara", route=lambda table: routes.ShowLobby(), **look),
        "leave ratings tournaments new-table people chat open-game settings quit",
    ),
    "no tournaments": (
        lambda **look: running(routes.ShowTournaments(), **look),
        "leave new-tournament settings quit",
    ),
    "an invitation to a tournament": (
        lambda **look: in_tournament("clara", begun=False, **look),
        "leave next-game decline house-rules rules settings quit",
    ),
    "a tournament's organiser": (
        lambda **look: in_tournament("anna", **look),
        "leave next-game result retire export delete house-rules rules settings quit",
    ),
    "a tournament's table": (
        lambda **look: in_tournament("ben", ["enter"], **look),
        f"{SEATED} {BOARD} lobby chat resign draw",
    ),
    "the picker": (
        lambda **look: after(running(**look), *"dame"),
        "history lesson puzzles open-game sketch rules settings quit",
    ),
    "a search without a game": (
        lambda **look: after(running(**look), *"keep"),
        "history open-game settings quit",
    ),
    "the set-up": (
        lambda **look: running(routes.SetUp("chicago"), **look),
        "leave lesson rules settings quit",
    ),
    "the editor": (
        lambda **look: with_a_past(lambda _: routes.SetUpPosition("dame"), ["delete"], **look),
        "back begin other-side clear-board usual-start flip quit",
    ),
    "a lesson": (
        lambda **look: with_a_past(lambda _: routes.ShowLesson("chicago"), **look),
        "back undo hint rules settings quit",
    ),
    "a puzzle": (
        lambda **look: with_a_past(lambda _: routes.ShowPuzzles("dame"), **look),
        "back page-up page-down undo hint flip puzzles rules settings quit",
    ),
    "the end of a review": (
        lambda **look: after(finished_dame(**look), "t"),
        "back earlier next-player flip rules quit",
    ),
    "an evening without games": (
        lambda **look: after(running(routes.KeepScore(), **look), *"Anna,Ben", "enter"),
        "leave join rules house-rules details fine history settings quit",
    ),
    "no past games": (
        lambda **look: running(routes.ShowHistory(), **look),
        "leave ratings open-game settings quit",
    ),
    "past games": (
        lambda **look: with_a_past(lambda _: routes.ShowHistory(), ["down"], **look),
        "leave ratings review count delete open-game settings quit",
    ),
    "the ratings": (
        lambda **look: with_a_past(lambda _: routes.ShowRatings(), **look),
        "leave filter settings quit",
    ),
    "the season": (
        lambda **look: with_a_past(lambda _: routes.ShowHistory("season"), **look),
        "leave ratings rename export filter their-games open-game settings quit",
    ),
}
