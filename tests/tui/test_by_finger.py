"""On a phone, in German, every command is within reach of a finger, and no prompt names a key."""

import re

import pytest

from tests.tui.driver import playing, running
from tests.tui.scenes import DAME, SCENES, after, in_room, with_a_past
from tui.actions import ARROWS, MOVE_ACTIONS, Action
from tui.screens import routes
from tui.screens.commands import Listed
from tui.screens.dialogs.reader import RulesReader
from tui.screens.page import Page
from tui.text.words import Words
from tui.widgets.bars import Prompt
from tui.widgets.chip import Chip
from tui.widgets.form import Form

PHONE = {"size": (44, 30), "language": "de", "by_touch": True, "in_browser": True}
# A finger does these by tapping or swiping the thing itself.
STEERING = {
    *ARROWS,
    Action.NEXT,
    Action.PREVIOUS,
    Action.PAGE_UP,
    Action.PAGE_DOWN,
    Action.FIRST,
    Action.LAST,
}
# Unless the footer offers them, these keys do nothing, or the same as a command that is listed.
TWINS = {Action.LATER, Action.TYPE, Action.WATCH, Action.EDIT, Action.MENU, Action.PALETTE, Action.OVERFLOW}
KEY_NAMES = (
    r"\b(Tab|Enter|Eingabe|Leertaste|Esc|Alt|Strg)\b|(?<!\d )[↑↓]"  # Stumme Jule has rows such as `1 ↑`
)


def sheet(*typed, game="macao", moves=("result 9",), **look):
    return after(playing(game, "Anna,Ben,Clara", dice="sheet", moves=moves, **look), *typed)


TIE = ["result 12", "result 5", "result 5"]
PLACES = {name: scene for name, (scene, _) in SCENES.items()} | {
    "looking back": lambda **look: after(playing("dame", moves=DAME, **look), ","),
    "a tie": lambda **look: sheet(moves=TIE, **look),
    "the evening after a tie": lambda **look: sheet("g", moves=TIE, **look),
    "mikado": lambda **look: playing("mikado", **look),
    "a game to resume": lambda **look: with_a_past(**look),
    "the people of an evening": lambda **look: with_a_past(lambda _: routes.KeepScore(), ["tab"], **look),
    "a report": lambda **look: with_a_past(routes.ShowReport, **look),
    "past evenings": lambda **look: with_a_past(lambda _: routes.ShowHistory("evenings"), **look),
    "the kitty": lambda **look: with_a_past(lambda _: routes.ShowHistory("kitty"), **look),
    "a person": lambda **look: with_a_past(lambda _: routes.ShowHistory("season"), ["enter"], **look),
    "the filter": lambda **look: with_a_past(lambda _: routes.ShowHistory("season"), ["f"], **look),
    "the rules": lambda **look: sheet("?", **look),
    "the standings": lambda **look: sheet("g", **look),
    "the stake": lambda **look: sheet("g", "#", **look),
    "the corrections": lambda **look: sheet("e", **look),
    "a new entry": lambda **look: sheet("e", "i", **look),
    "a fine": lambda **look: sheet("!", **look),
    "a typed move": lambda **look: sheet("/", **look),
    "the palette": lambda **look: sheet("ctrl+p", **look),
    "the settings": lambda **look: sheet("ctrl+p", *"einstell", "enter", **look),
    "opening a game": lambda **look: sheet("ctrl+p", *"partie öffnen", "enter", **look),
    "the chat": lambda **look: after(in_room("ben", **look), "c"),
    "the people": lambda **look: after(in_room("ben", route=lambda _: routes.ShowLobby(), **look), "p"),
}


async def tap_overflow(player):
    """The labels behind the button that leads to the rest."""
    screen = player.app.screen
    label = screen.words("action.menu" if isinstance(screen, Page) else "action.overflow")
    for key in screen.key_bar.keys:
        if key.label == label:
            await player.click_text(key.text)
            return await player.menu_labels()
    assert not isinstance(screen, Page), f"no button opens the menu:\n{player.text}"
    return []


@pytest.mark.parametrize("name", PLACES)
async def test_every_command_can_be_tapped(name):
    async with PLACES[name](**PHONE) as player:
        await player.until(lambda: not player.app.gate.held)
        screen, shown = player.app.screen, player.text
        direct = {key.press for key in screen.key_bar.keys if key.text in player.lines[-1]}
        direct |= {press for _, press in player.links} | {chip.press for chip in screen.query(Chip)}
        offers = {offer.action: offer for offer in screen.offers()}
        commands = list(filter(None, map(screen.command_table.find, Action)))
        behind = await tap_overflow(player)

        def is_reached(command):
            action, offer = command.action, offers.get(command.action)
            if action in direct or (
                offer and (offer.label or screen.words(f"action.{action.value}")) in behind
            ):
                return True
            if isinstance(screen, Page) and command.listed is Listed.PALETTE:
                return screen.words("action.palette") in behind
            if isinstance(screen, Page) and command.listed is Listed.MENU:
                return screen.label_of(command) in behind
            if offer is None and (action in TWINS or command.run == screen.action_back):
                return True
            # Every table takes the keys of all games, and offers those that its own game needs.
            return action in (*STEERING, Action.DIGIT) or (
                action in MOVE_ACTIONS and (offer is None or offer.for_keys)
            )

        assert [command.action for command in commands if not is_reached(command)] == [], shown


@pytest.mark.slow
@pytest.mark.parametrize("name", PLACES)
async def test_a_prompt_names_buttons_that_are_there_and_ends_its_sentence(name):
    async with PLACES[name](**PHONE) as player:
        await player.until(lambda: not player.app.gate.held)
        screen = player.app.screen
        assert isinstance(screen, RulesReader) or not re.search(KEY_NAMES, player.text), player.text
        if isinstance(screen, Page):
            prompt = " ".join(screen.query_one(Prompt).shown.plain.split())
            whole = " ".join(" ".join(line.plain for line in screen.prompt_lines(1000)).split())
            assert prompt.split()[-1:] == whole.split()[-1:] or prompt.endswith((".", "!", "?")), player.text
            for label in re.findall("„(.*?)“", prompt):
                assert player.text.count(label) > prompt.count(label), player.text


async def test_unread_chat_stays_in_the_footer_of_a_dice_table():
    async with in_room("anna", "chicago", dice="real", moves=["2 2 3"], **PHONE) as anna:
        table, room = anna.page.table, anna.page.session.room
        for text in ("Prost", "Wer ist dran?"):
            room.say(table, "ben", text, len(table.match.plies))
        await anna.wait_idle()
        assert "Chat (2 neu)" in anna.lines[-1]
        await anna.click_on(Action.CHAT)
        assert "Prost" in anna.text
        assert anna.dialogs


async def test_the_way_on_after_a_tie_stays_in_the_footer():
    async with sheet(moves=TIE, **PHONE) as anna:
        await anna.click_on(Action.EVENING)
        assert "Stechen" in anna.text


async def test_a_forgotten_turn_is_inserted_by_taps():
    async with sheet("e", **PHONE) as anna:
        if Action.INSERT not in [key.press for key in anna.app.screen.key_bar.keys]:
            await anna.click_on(Action.OVERFLOW)
        await anna.click_text(anna.page.words("action.insert")[:5])
        await anna.type("7")
        await anna.click_on(Action.CHOOSE)
        await anna.click_text("Behalten: Ein")
        assert anna.match.moves == ["result 7", "result 9"]


@pytest.mark.parametrize("name", PLACES)
async def test_no_button_stands_for_an_arrow_key_in_a_form(name):
    async with PLACES[name](**PHONE) as player:
        await player.until(lambda: not player.app.gate.held)
        screen = player.app.screen
        assert not (screen.query(Form) and {key.press for key in screen.key_bar.keys} & {*ARROWS})


async def test_the_names_dialog_names_its_own_buttons():
    async with running(routes.KeepScore(), **PHONE) as oma:
        assert re.findall("„(.*?)“", " ".join(oma.text.replace("│", "").split())) == [
            "Nächster Name",
            "Fertig",
        ]
        assert "Fertig" in oma.lines[-1]
        await oma.type("Oma")
        assert "Nächster Name" in oma.lines[-1]


async def test_a_sentence_in_a_dialog_names_the_dialogs_button():
    async with sheet("e", **PHONE) as anna:
        assert anna.page.words.way_to(Action.CHOOSE) == "„Ersetzen“"


@pytest.mark.parametrize(("by_touch", "says_tap"), [(True, True), (False, False)])
def test_only_a_finger_is_told_to_tap_for_a_lesson(by_touch, says_tap):
    assert ("Tap" in Words("en", in_browser=True, by_touch=by_touch)("learn.offer.short")) == says_tap


async def test_a_tap_on_a_name_marks_it_and_one_on_its_box_sits_it_out():
    async with after(running(routes.KeepScore(), **PHONE), *"Oma,Opa,Ben", "enter") as oma:
        await oma.click_text("Ben")
        await oma.click_on(Action.EARLIER)
        assert re.findall(r"\[x\] (\w+)", oma.text) == ["Oma", "Ben", "Opa"]
        await oma.click_text("[x] Ben")
        assert re.findall(r"\[x\] (\w+)", oma.text) == ["Oma", "Opa"]


async def test_a_tapped_number_is_typed_over_and_refused_by_its_label():
    async with after(running(routes.KeepScore(), **PHONE), *"Oma,Opa", "enter", "right") as oma:
        field = oma.app.screen.form.current.field
        await oma.click(field.region.x + 6, field.region.y)
        await oma.type("0")
        assert field.value == "0"
        await oma.press("enter")
        assert "Punkte zum Sieg: Das muss eine Zahl" in oma.text


@pytest.mark.parametrize("game", ["zehntausend", "schocken", "kleine-muehle"])
async def test_a_form_cuts_off_no_label(game):
    async with running(routes.SetUp(game, 2), **PHONE) as oma:
        for row in oma.page.form.rows:
            assert row.choice.label in oma.text or not row.choice.shown


async def test_the_left_arrow_makes_a_number_smaller():
    async with running(routes.SetUp("memory", 2), **PHONE) as oma:
        y = next(at for at, line in enumerate(oma.lines) if re.search("Paare +◂", line))
        await oma.click(oma.lines[y].index("◂"), y)
        assert oma.page.draft.options["pairs"] == "6"


async def test_a_sheet_shows_its_round_and_no_keys_for_names():
    async with sheet(game="kniffel", moves=(), **PHONE) as oma:
        assert "Runde 1" in oma.lines[0]
    async with sheet("0", game="schocken", moves=(), **PHONE) as oma:
        assert not re.search(r"\bB +Ben", oma.text)
