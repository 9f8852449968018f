"""A command is offered exactly when it can be done, and the palette leads everywhere."""

from contextlib import AsyncExitStack, asynccontextmanager
from datetime import date

import pytest

from tests.tui.driver import new_host, playing, running
from tests.tui.rounds import keep_evening
from tui.actions import Action
from tui.model.seats import FREE_SEAT, Seat, Terms, read_seats
from tui.room.room import Room
from tui.screens import keys, routes
from tui.screens.commands import Command, CommandTable, Listed, refuse
from tui.store.database import Database
from tui.thinking.thinker import Thinker
from tui.widgets.bindings import action_of

DAME = ["c3-d4", "f6-e5"]


@asynccontextmanager
async def with_a_past(route=None, typed=()):
    """An evening of Macao, a finished game of Dame, and a game of Mühle that was left."""
    host = new_host()
    evening = keep_evening(host, date(2026, 12, 4), [(12, 9, 8, 7, 0)])
    for game, moves in (("dame", [*DAME, "resign 0"]), ("muehle", ["a1"])):
        host.release(host.new_table(game, read_seats(["Anna", "Ben"]), Terms(), moves=moves))
    try:
        async with running(host=host) as player:
            if route:
                await player.go(route(evening))
            await player.press(*typed)
            await player.until(lambda: not player.app.gate.held)
            yield player
    finally:
        host.close()


@asynccontextmanager
async def in_room(user, game="dame", second=None, dice="program", moves=DAME, route=routes.SitDown):
    """Anna has opened the table."""
    room = Room(Database(None), Thinker(seconds=0.02))
    seats = [Seat("Anna", user="anna"), second or Seat("Ben", user="ben")]
    table = room.new_table(game, seats, Terms(dice, "anna"), moves=moves)
    try:
        async with running(route(table), host=room, user=user, name=user.title()) as player:
            yield player
    finally:
        room.close()


@asynccontextmanager
async def after(scene, *typed):
    async with scene as player:
        await player.press(*typed)
        yield player


def finished_dame():
    return playing("dame", moves=[*DAME, "resign 0"])


# Each scene, with all that its menu must list. The lists follow the manual, not the code.
AT_TABLE = "leave rules settings quit export"
SEATED = f"{AT_TABLE} evening rename"
BOARD = "lesson puzzles flip"
SCENES = {
    "a new game": (lambda: playing("dame"), f"{SEATED} {BOARD} sketch hint type resign draw"),
    "a move taken back": (
        lambda: after(playing("dame", moves=DAME), "u"),
        f"{SEATED} {BOARD} sketch hint type resign draw undo redo earlier review",
    ),
    "a finished game": (finished_dame, f"{SEATED} {BOARD} sketch undo earlier review rematch"),
    "hidden cards": (
        lambda: playing("memory"),
        "leave rules settings quit evening rename lesson hint type resign draw",
    ),
    "a sheet": (
        lambda: playing("chicago", "Anna,Ben,Clara", dice="sheet", moves=["2 2 3", "stop"]),
        f"{SEATED} lesson type resign draw undo earlier edit totals join skip depart review fine",
    ),
    "a guest who waits": (
        lambda: in_room("ben"),
        f"{SEATED} {BOARD} lobby chat resign draw undo earlier review",
    ),
    "a watcher": (lambda: in_room("clara"), f"{AT_TABLE} {BOARD} lobby chat earlier review"),
    "a watcher of a sheet": (
        lambda: in_room("clara", "stumme-jule", dice="real", moves=["1"]),
        f"{AT_TABLE} lobby chat earlier totals trail",
    ),
    "a free seat": (
        lambda: in_room("anna", second=FREE_SEAT, moves=[]),
        f"{SEATED} {BOARD} lobby chat hint type invite close-table hand-over",
    ),
    "the lobby": (
        lambda: in_room("clara", route=lambda table: routes.ShowLobby()),
        "leave new-table people chat open-game settings quit",
    ),
    "the picker": (
        lambda: after(running(), *"dame"),
        "history lesson puzzles open-game sketch rules settings quit",
    ),
    "a search without a game": (lambda: after(running(), *"keep"), "history open-game settings quit"),
    "the set-up": (lambda: running(routes.SetUp("chicago")), "leave lesson rules settings quit"),
    "the editor": (
        lambda: with_a_past(lambda _: routes.SetUpPosition("dame"), ["delete"]),
        "back begin other-side clear-board usual-start flip quit",
    ),
    "a lesson": (
        lambda: with_a_past(lambda _: routes.ShowLesson("chicago")),
        "back undo hint rules settings quit",
    ),
    "a puzzle": (
        lambda: with_a_past(lambda _: routes.ShowPuzzles("dame")),
        "back page-up page-down undo hint flip puzzles rules settings quit",
    ),
    "the end of a review": (lambda: after(finished_dame(), "t"), "back earlier next-player flip rules quit"),
    "an evening without games": (
        lambda: after(running(routes.KeepScore()), *"Anna,Ben", "enter"),
        "leave house-rules details fine history settings quit",
    ),
    "no past games": (lambda: running(routes.ShowHistory()), "leave open-game settings quit"),
    "past games": (
        lambda: with_a_past(lambda _: routes.ShowHistory(), ["down"]),
        "leave review count delete open-game settings quit",
    ),
    "the season": (
        lambda: with_a_past(lambda _: routes.ShowHistory("season")),
        "leave rename export filter open-game settings quit",
    ),
}
# These put a game back as it was at first, which may be how it is now.
RESTARTS = {("a lesson", Action.UNDO), ("a puzzle", Action.UNDO), ("a lesson", Action.HINT)}


def state_of(player):
    """All that a command may change, apart from the message of a refusal."""
    table = getattr(player.page, "table", None)
    body = [list(row) for row in player.app.output.rows[1 : -1 - player.page.prompt_rows]]
    return (
        list(player.app.screen_stack),
        table and (table.version, table.proposals.open, list(table.seats)),
        body,
    )


async def open_scene(stack, name):
    await stack.aclose()
    return await stack.enter_async_context(SCENES[name][0]())


async def menu_of(player):
    """The actions of the menu that opens, by their labels."""
    page = player.page
    page.perform(Action.MENU)
    await player.wait_idle()
    labels = [row.text for row in player.app.screen.choices.rows]
    labels.remove("Find a game or an action")
    await player.press("escape")
    actions = {
        page.label_of(command): command.action for command in page.command_table.listed_in(Listed.MENU)
    }
    return [actions[label] for label in labels]


@pytest.mark.parametrize("name", SCENES)
async def test_a_command_is_offered_exactly_when_it_can_be_done(name):
    async with AsyncExitStack() as stack:
        player = await open_scene(stack, name)
        page, menu = player.page, await menu_of(player)
        assert {action.value for action in menu} == set(SCENES[name][1].split())
        assert all(page.can(key.press) for key in page.key_bar.keys if isinstance(key.press, Action))

        for action in Action:
            if not page.can(action):
                before = state_of(player)
                with page.guard():
                    page.perform(action)
                await player.wait_idle()
                assert (action, state_of(player)[:2]) == (action, before[:2])

        for action in set(menu) - {Action.QUIT}:
            page.complaint = ""
            await player.wait_idle()
            before, words = state_of(player), player.text
            with page.guard():
                page.perform(action)
            await player.wait_idle()
            await player.until(lambda: not player.app.gate.held)  # noqa: B023
            assert (action, player.app.screen.complaint) == (action, "")
            assert state_of(player) != before or player.text != words or (name, action) in RESTARTS, action
            if player.dialogs and player.page is page:
                await player.press("escape")
            else:
                player = await open_scene(stack, name)
                page = player.page


@pytest.mark.parametrize("name", SCENES)
async def test_every_key_of_a_screen_has_a_row_and_every_row_words(name):
    async with SCENES[name][0]() as player:
        page = player.page
        bound = {action_of(binding) for binding in page.BINDINGS if binding.id}
        without_row = {action for action in bound if action not in page.command_table}
        if page.BINDINGS is keys.HISTORY:  # the report of an evening has the same keys
            assert without_row == {Action.DETAILS}
        else:
            assert without_row <= {Action.CHAT}  # only in a room
        assert all(page.label_of(command) for command in page.command_table.listed_in(Listed.PALETTE))


@pytest.mark.parametrize(
    ("typed", "footer"),
    [
        (["m"], "Choose Close"),
        (["?"], "Scroll Next page Close"),
        (["g"], "Group and stake Another game Close"),
        (["e"], "Replace Insert before Delete Close"),
        (["ctrl+p", *"settings", "enter"], "Change Close"),
        (["g", "#"], "OK Row Change Close"),
    ],
)
async def test_a_dialog_has_a_row_for_each_of_its_keys(typed, footer):
    async with playing("macao", dice="sheet", moves=["result 9"]) as player:
        await player.press(*typed)
        dialog = player.dialogs[-1]
        assert " ".join(key.label for key in dialog.key_bar.keys) == footer
        assert all(action_of(binding) in dialog.command_table for binding in dialog.BINDINGS)


def test_the_first_available_row_runs_and_otherwise_a_reason_is_given():
    done, is_open = [], [False, False]
    table = CommandTable(
        [
            Command(
                Action.UNDO, lambda: done.append(0), lambda: is_open[0], why_not=refuse("nothing-to-undo")
            ),
            Command(Action.UNDO, lambda: done.append(1), lambda: is_open[1]),
        ]
    )
    with pytest.raises(Exception, match="nothing-to-undo"):
        table.run(Action.UNDO)
    for row in (1, 0):
        is_open[row] = True
        table.run(Action.UNDO)
    assert done == [1, 0]


async def test_a_row_of_the_menu_that_has_lapsed_is_refused():
    async with playing("dame", moves=DAME[:1]) as anna:
        await anna.press("m")
        anna.page.table.propose(anna.page.session.user, "undo")
        await anna.click_text("Take back a move")
        assert anna.page.complaint == anna.page.words("refused.nothing-to-undo")


@pytest.mark.parametrize("closing", ["s\n", "/end\n"])
async def test_closing_a_sheet_in_mid_round_asks_first(closing):
    async with playing("zettel", dice="sheet", moves=["result 5"]) as anna:
        await anna.type(closing)
        assert "Ben still has a turn to come" in anna.text
        await anna.press("enter")
        assert not anna.match.over
        await anna.type(closing + "y")
        assert anna.match.over


async def test_the_help_mutes_the_keys_that_do_nothing_now():
    def ink_of(text):
        x, y = anna.place_of(text)
        return anna.app.output.rows[y][x][1].ink

    async with playing("dame", moves=DAME, size=(100, 60)) as anna:
        await anna.press("?", *["pagedown"] * 3)
        assert ink_of("Take back your last") == ink_of("Flip the board") != ink_of("Play again what")
        assert ink_of("Play again what") == ink_of("Turn Chicago's sixes")


PLACES = {
    "back to the games": "PickerScreen",
    "chicago": "SetupScreen",
    "continue mühle": "PlayScreen",
    "keep score": "EveningScreen",
    "past games": "HistoryScreen",
    "last evening": "ReportScreen",
    "review dame": "ReviewScreen",
    "first steps chicago": "LessonScreen",
    "puzzles gobang": "PuzzleScreen",
    "set up a position dame": "SketchScreen",
}


@pytest.mark.parametrize("start", PLACES)
async def test_the_palette_reaches_every_screen_from_every_other(start):
    async def go(place):
        await player.press("ctrl+p", *place, "enter")
        await player.until(lambda: not player.app.gate.held)
        assert (place, type(player.page).__name__) == (place, PLACES[place])

    async with with_a_past() as player:
        for goal in PLACES.keys() - {start}:
            await go(start)
            await go(goal)
            await player.go(routes.GoHome())


async def test_the_palette_reaches_the_lobby_and_leads_out_of_it():
    async with in_room("anna", route=lambda table: routes.ShowPuzzles("dame")) as anna:
        await anna.press("ctrl+p", *"lobby", "enter")
        assert type(anna.page).__name__ == "LobbyScreen"
        await anna.press("ctrl+p", *"continue", "enter")
        assert anna.match.moves == DAME
