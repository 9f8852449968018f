"""`keys.toml`, and texts that take the names of keys from their bindings."""

import os
import re
from pathlib import Path

import polib
import pytest

from rules.notes import RefusalError
from tests.serve.guests import open_room
from tests.tui.driver import playing, running
from tests.tui.real_terminal import Terminal
from tui.actions import Action
from tui.cli.context import config_folder
from tui.screens.routes import ShowLesson
from tui.screens.user_keys import read_user_keys
from tui.text.words import FOLDER, Words

DAME = ["c3-d4", "f6-e5"]


def write_keys(text):
    file = Path(os.environ["SPIELKISTE_CONFIG"]) / "keys.toml"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return file


def keys_from(text):
    return read_user_keys(write_keys(text))


def test_the_default_keys_do_not_clash():
    assert keys_from("") == {}


def test_the_manuals_example_and_actions_are_accepted():
    manual = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")
    assert keys_from(manual.split("```toml")[1].split("```")[0])[Action.HINT] == ["h"]
    table = manual.split("| where | actions")[1].split("\n\n")[0]
    names = re.findall(r"`([a-z-]+)`", table)
    assert len(names) > 50
    for name in names:
        assert keys_from(f'{name} = "f9"') == {Action(name): ["f9"]}


def test_a_file_from_notepad_is_read():
    text = '\ufeff# für Oma\r\nundo = "Ü"\r\nhint = ["F2", "§"]\r\n'
    assert keys_from(text) == {Action.UNDO: ["ü"], Action.HINT: ["f2", "§"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('hnit = "f2"', "there is no action “hnit”. Did you mean “hint”?"),
        ('[bindings]\nhint = "f2"', "there is no action “bindings”. There are: back, begin,"),
        ('resign = "f2"', "“resign” has no key that can be changed."),
        ('hint = "f13"', "“f13” is no key that can be chosen."),
        ('hint = ""', "“” is no key that can be chosen."),
        ('hint = "ctrl+m"', "“ctrl+m” is no key that can be chosen."),
        ('hint = "u"', "“u” would be both “hint” and “undo”."),
        ('hint = "H"', "“h” would be both “hint” and “left”."),
        ('undo = "?"', "“?” would be both “undo” and “rules”."),
        ('people = "j"', "“j” would be both “people” and “down”."),
        ('hint = "f2"\nundo = "f2"', "“f2” would be both"),
        ('hint = "enter"', "“enter” has a fixed meaning"),
        ('hint = "3"', "“3” has a fixed meaning"),
        ('hint = "ctrl+c"', "“ctrl+c” has a fixed meaning"),
        ('palette = ":"', "“palette” must work in a text field too"),
        ("hint = 3", "“hint” needs a key in quotes"),
        ("hint = []", "“hint” needs a key in quotes"),
        ('undo = "f1"\nhint = f2', "line 2"),
        ('hint = "f2"'.encode("utf-16"), "is not UTF-8."),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(RefusalError) as refused:
        keys_from(text)
    english, german = (Words(language).refusal(refused.value) for language in ("en", "de"))
    assert message in english
    assert "keys.toml" in english and "keys.toml" in german and german != english


def test_a_folder_in_place_of_the_file_is_named(tmp_path):
    with pytest.raises(RefusalError, match="keys-unreadable"):
        read_user_keys(tmp_path)


async def test_keys_footer_menu_and_help_follow_the_file():
    keys = keys_from('undo = ["<", "ctrl+o"]\nrules = "f1"\nlesson = "ä"\nleft = "left"\nhint = "h"')
    async with playing("dame", moves=DAME, keys=keys, size=(120, 60)) as anna:
        assert "< Undo   h Hint   F1 Rules" in anna.lines[-1]
        await anna.press("u", "?")
        assert (anna.match.moves, anna.dialogs) == (DAME, [])
        await anna.press("<")
        assert anna.match.moves == DAME[:1]
        await anna.press("m")
        assert re.search(r"Take back a move +< ", anna.text)
        await anna.press("escape", "ctrl+o", "H")
        assert anna.match.moves == []
        await anna.sees("Hint: ")
        await anna.press("f1", "end", *["pagedown"] * 3)
        assert re.search(r"< +Take back your last move", anna.text)
        assert "so do ← j k l" in anna.text
        await anna.press("f1")
        assert not anna.dialogs
    async with playing("dame", keys=keys) as anna:
        assert "Press ä to learn it" in anna.text


async def test_at_a_sheet_a_users_sign_is_a_key_but_a_minus_stays_a_minus():
    async with playing(
        "zettel", dice="sheet", keys=keys_from('undo = "<"\nflip = "-"\nfewer = "f2"')
    ) as anna:
        await anna.type("-5\n7\n<")
        assert anna.match.moves == ["result -5"]


async def test_two_keys_can_be_swapped():
    async with playing("dame", moves=DAME, keys=keys_from('undo = "r"\nredo = "u"\nretry = "f5"')) as anna:
        await anna.press("r")
        assert anna.match.moves == DAME[:1]
        await anna.press("u")
        assert anna.match.moves == DAME


async def test_the_arrows_stay_beside_own_cursor_keys():
    async with playing("dame", keys=keys_from('down = "ö"')) as anna:
        await anna.press("m")
        menu = anna.dialogs[-1].choices
        for key, row in (("ö", 1), ("down", 2), ("j", 2)):
            await anna.press(key)
            assert menu.highlighted == row


async def test_in_a_search_letters_stay_text_and_other_keys_work():
    async with running(keys=keys_from('rules = "ä"\nmenu = "f2"\npalette = "ctrl+o"')) as anna:
        await anna.press("ä")
        assert anna.page.search.value == "ä"
        await anna.press("escape")
        assert "? Rules" in anna.lines[-1]
        await anna.press("f2")
        assert re.search(r"Find a game or an action +Ctrl\+O", anna.text)
        await anna.press("ctrl+o")
        assert type(anna.dialogs[-1]).__name__ == "PaletteDialog"


async def test_prompts_and_rules_name_the_users_keys():
    keys = keys_from('stop = "ß"\nhint = "f4"\nturn = "f6"')
    async with playing("streichhoelzer", "Anna", keys=keys, size=(120, 60)) as anna:
        await anna.press("ß")
        assert "Press ß to see your own figure again" in anna.text
        await anna.press("?")
        assert "F6 turns it" in " ".join(anna.text.replace("│", "").split())
    async with running(ShowLesson("chicago"), keys=keys, language="de") as anna:
        assert "Drück Enter und wirf" in anna.text


@pytest.mark.slow
def test_the_command_reads_the_file_and_names_a_mistake():
    write_keys('\ufeffquit = "f10"\r\nhint = "§"\r\n')
    with Terminal("play", "dame") as terminal:
        terminal.sees("§ Hint")
    write_keys('hint = "u"')
    with Terminal("play", "dame", size=(250, 24)) as terminal:
        terminal.sees("“u” would be both “hint” and “undo”")


async def test_the_hosts_file_does_not_rebind_a_guest(own_home):
    write_keys('rules = "f1"\npalette = "ctrl+o"')
    async with open_room(own_home) as room:
        anna = await room.guest("Anna")
        await anna.does("\x10dame\r", "? Rules")
        await anna.sees("Ctrl+P")


def test_the_file_is_in_the_usual_config_folder(monkeypatch, tmp_path):
    assert config_folder() == tmp_path / "config"
    monkeypatch.delenv("SPIELKISTE_CONFIG")
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, **_: tmp_path / "usual" / name)
    assert config_folder() == tmp_path / "usual" / "spielkiste"


# Names of keys in texts

NAMED_KEY = r"\b(Enter|Esc|Tab|Space|Leertaste|Backspace|Rücktaste|PgUp|PgDn)\b|(Ctrl|Strg|Alt)\+|[←↑↓→]"
# A letter that stands alone and is no word, or a sign after a word that asks for a key.
LETTER_KEY = r"(?<![^\s(])[b-z](?=[\s:,]|\.(?:\s|$))|(?<![^\s(])[?/#](?=[\s.])"
NO_KEYS_OF_OURS = re.compile(
    r"(browser\.)?key\."  # the names themselves
    r"|plain\.|serve\.|cli\."  # typed by lines, or for the shell
    r"|action\.enter$|review\.chance-falls|stumme-jule\.label\.|dice\.working\.|(since|ago)\.hours"
)


def spells_out_a_key(text):
    return bool(re.search(f"{NAMED_KEY}|{LETTER_KEY}", text))


@pytest.mark.parametrize(
    "text", ["Press t to see.", "Mit Enter geht es.", "Puzzles (n: next)", "press / first"]
)
def test_a_key_that_is_spelled_out_is_noticed(text):
    assert spells_out_a_key(text)


def test_no_text_spells_out_a_key():
    found = {
        entry.msgid
        for path in FOLDER.glob("*/*.po")
        for entry in polib.pofile(str(path))
        if not NO_KEYS_OF_OURS.match(entry.msgid)
        and any(map(spells_out_a_key, [entry.msgstr, *entry.msgstr_plural.values()]))
    }
    assert found == set()


def test_no_rules_page_spells_out_a_key_that_can_be_changed():
    asks_for_letter = re.compile(r"(?:[Pp]ress|key|Taste|and|und|or|oder|[,.]) [b-z] (?!for times)")
    assert [
        page.name for page in FOLDER.glob("*/rules/*.md") if asks_for_letter.search(page.read_text("utf-8"))
    ] == []
