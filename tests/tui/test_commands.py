"""A command is offered exactly when it can be done, and the palette leads everywhere."""

from contextlib import AsyncExitStack

import pytest

from tests.tui.driver import new_host, playing
from tests.tui.scenes import DAME, SCENES, in_room, with_a_past
from tui.actions import Action
from tui.model.seats import LOCAL
from tui.screens import keys, routes
from tui.screens.commands import Command, CommandTable, Listed, refuse
from tui.widgets.bindings import action_of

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
    dropped = [key.label for key in page.dropped_keys()]
    page.perform(Action.MENU)
    await player.wait_idle()
    labels = await player.menu_labels()
    labels.remove("Find a game or an action")
    actions = {
        page.label_of(command): command.action for command in page.command_table.listed_in(Listed.MENU)
    }
    return [actions[label] for label in labels if label in actions or label not in dropped]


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


@pytest.mark.slow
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


async def test_a_wrongly_started_game_is_discarded_from_its_menu():
    host = new_host()
    async with playing("macao", dice="sheet", moves=["result 9"], host=host) as anna:
        for answer, kept in (("enter", 1), ("y", 0)):
            await anna.press("m")
            await anna.click_text("Discard this game")
            await anna.press(answer)
            assert len(host.games(LOCAL)) == kept
        await anna.sees("Next game")
    host.close()


async def test_a_key_works_in_the_menu_although_its_row_is_one_step_further():
    async with playing("chicago", "Anna,Ben,Clara", dice="sheet", moves=["2 2 3", "stop"]) as anna:
        await anna.press("m")
        assert "Step back" not in anna.text
        await anna.press(",")
        assert anna.page.player.looking_at == 1
