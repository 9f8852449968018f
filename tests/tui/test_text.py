import random
import re
import string
from collections import Counter, defaultdict

import polib
import pytest

from rules import IllegalMove, Match, catalogue
from rules.computer import Budget, SearchContext, advise
from rules.games import UNLISTED
from rules.notes import SetupError
from tests.rules.test_contract import matches, option_sets
from tui.table.player_view import result_text
from tui.text import pages
from tui.text.lookup import find_game, search
from tui.text.pages import rules_page
from tui.text.words import FOLDER, LANGUAGES, Words


def blanks(path):
    """Each key that is translated, with the names of the details that its wording uses."""
    return {
        entry.msgid: {
            name
            for form in [entry.msgstr, *entry.msgstr_plural.values()]
            for _, name, _, _ in string.Formatter().parse(form)
            if name
        }
        for entry in polib.pofile(str(path)).translated_entries()
    }


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("en/*.po")))
def test_translations_use_the_english_placeholders(name):
    english = blanks(FOLDER / "en" / name)
    for path in FOLDER.glob(f"*/{name}"):
        translated = blanks(path)
        assert translated == {key: english.get(key) for key in translated}


def test_german_is_complete():
    for path in FOLDER.glob("en/*.po"):
        assert blanks(FOLDER / "de" / path.name).keys() == blanks(path).keys()
    assert {path.stem for path in FOLDER.glob("de/rules/*.md")} == {*catalogue, *UNLISTED}


def test_every_english_message_is_found():
    details = defaultdict(lambda: 2)
    keys = [entry.msgid for path in FOLDER.glob("en/*.po") for entry in polib.pofile(str(path))]
    assert [key for key in keys if not Words("en").find([key], details | {"count": 2})] == []


def test_no_key_hides_another():
    keys = [key for path in FOLDER.glob("en/*.po") for key in blanks(path)]
    assert [key for key, count in Counter(keys).items() if count > 1] == []


def test_every_refusal_in_the_source_has_wording():
    worded = {key.rpartition("refused.")[2] for path in FOLDER.glob("en/*.po") for key in blanks(path)}
    sources = [*FOLDER.parent.rglob("*.py"), *(FOLDER.parent.parent / "rules").rglob("*.py")]
    raised = re.compile(r'(?:IllegalMove|SetupError|RecordError|RefusalError)\(\s*"([a-z-]+)"')
    codes = {code for path in sources for code in raised.findall(path.read_text(encoding="utf-8"))}
    assert len(codes) > 40
    assert codes - worded == set()


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", catalogue)
def test_every_game_is_described(game, language):
    words = Words(language)
    game_words = words.for_game(game)
    assert len(game_words("blurb")) <= 110
    for name, option in catalogue[game].options.items():
        assert len(game_words(f"option.{name}")) <= 30
        for value in option.choices:
            assert (
                value.isdecimal()
                or game_words.option_value(name, value) != value
                or re.fullmatch(r"\w\d", value)
            )
    page = rules_page(game, words, 68)
    if (FOLDER / language / "rules" / f"{game}.md").exists():
        assert page[0].text == words.title(game)
    assert max(len(line.text) for line in page) <= 68
    assert all(line.text.isascii() for line in rules_page(game, Words(language, ascii_only=True), 68))


def notes_of(match, rng):
    """Plays a random game, and gives every note that a table would word."""
    game, seats = match.rules, range(len(match.players))
    while not match.over and len(match.plies) < 250:
        before = match.state
        yield from (("headline", note) for note in game.headline(before))
        yield from (("standing", game.standing(before, seat)) for seat in seats)
        yield "task", game.task(before)
        if match.chance:
            match.roll()
        else:
            legal = game.legal(before)
            move, other = rng.choice(legal), rng.choice(legal)
            steps = game.steps(before, move)
            yield from (("task", game.task(before, steps[:length])) for length in range(len(steps)))
            if len(match.plies) % 20 == 1:
                yield (
                    "hint",
                    advise(
                        match.entry.family, game, before, SearchContext("hard", Budget(nodes=30), rng)
                    ).reason,
                )
            if steps:
                yield "refused", game.obstacle(before, steps[:-1] + game.steps(before, other)[-1:])
            try:
                match.read(rng.choice(match.moves or ["a1-a1"]))
            except IllegalMove as refusal:
                yield "refused", refusal.note
            match.play(game.write(move))
        yield from (("event", note) for note in game.events(before, match.plies[-1].move, match.state))


@pytest.mark.slow
@pytest.mark.parametrize("entry", catalogue.values(), ids=catalogue)
def test_everything_a_game_says_has_wording(entry):
    said = 0
    for options in option_sets(entry):
        *_, match = matches(entry, options)
        speakers = [Words(language).for_game(entry.id, match.players) for language in LANGUAGES]
        for kind, note in notes_of(match, random.Random(str(options))):
            said += all(speaker.note(kind, note) for speaker in speakers)
        assert all(bool(result_text(match.plies[-1], speaker)) == match.over for speaker in speakers)
    assert said


def test_plurals_and_names():
    game_words = Words("de").for_game("dame", ["Anna", "{Ben}"])
    match = Match("dame", game_words.names, position="B:Wc3,e3,a1:Bd6,b4")
    before = match.state
    match.play("b4xd2")
    assert game_words.notes("event", match.rules.events(before, match.plies[-1].move, match.state)) == (
        "{Ben} schlägt einen Stein: b4xd2."
    )
    assert game_words("standing.men", count=2) == "2 Steine"


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("Mühle", "muehle"),
        ("MUHLE", "muehle"),
        ("mu\u0308hle", "muehle"),
        ("nine men's morris", "muehle"),
        ("Kleine Muehle", "kleine-muehle"),
        ("damespiel", "dame"),
        ("silent jule", "stumme-jule"),
    ],
)
def test_games_are_found_by_any_name(name, game):
    assert find_game(name) == game


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(SetupError) as refused:
        find_game("chikago")
    assert Words("en").refusal(refused.value) == "There is no game “chikago”. Did you mean Chicago (chicago)?"


def test_search_puts_the_best_match_first():
    assert search("müh") == ["muehle", "kleine-muehle"]
    assert search("three men") == ["kleine-muehle"]
    assert {"chicago", "toto"} <= set(search("knobeln"))


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("A **bold**, *slanted*\nand `typed`", ["A bold, slanted and", "typed"]),
        ("[Dame](dame.md) &amp; <b> \\*", ["Dame & <b> *"]),
        ("one\\\ntwo", ["one", "two"]),
        ("9. nine\n9. ten is longer than a line", [" 9. nine", "10. ten is longer", "    than a line"]),
        ("* a\n  1. b\n  2. c\n     - d\n* e", ["• a", "  1. b", "  2. c", "     • d", "• e"]),
        ("- a\n\n  b\n\n> c", ["• a", "", "  b", "", "  c"]),
        ("# A\n## *B*\nc\n```text\n*x*\n\n y\n```", ["A", "", "B", "c", "", "  *x*", "  ", "   y"]),
    ],
)
def test_markdown_comes_out_as_plain_lines(source, lines, tmp_path, monkeypatch):
    page = tmp_path / "en" / "rules" / "dame.md"
    page.parent.mkdir(parents=True)
    page.write_text(source, encoding="utf-8")
    monkeypatch.setattr(pages, "FOLDER", tmp_path)
    assert [line.text for line in rules_page("dame", Words("en"), 20)] == lines


def test_for_a_finger_a_prompt_names_the_button():
    assert Words("en")("review.start") == "Press t to see what was better."
    assert Words("de", by_touch=True)("review.start") == "Mit „Tipp“ siehst du, was besser war."
    assert Words("en", by_touch=True)("prompt.takes", fields="d4") == "That takes d4."


def test_every_text_for_a_finger_replaces_one():
    keys = {key for path in FOLDER.glob("en/*.po") for key in blanks(path)}
    replaced = {key.removeprefix("touch.") for key in blanks(FOLDER / "en" / "touch.po")}
    assert {key for key in replaced - keys if not key.startswith("button")} == set()
