"""A language is one folder. A copy of the project gets a third one, as docs/translating.md describes."""

import json
import os
import shutil
import subprocess
import sys

import polib
import pytest

from tui.text.locale import from_windows, language_of
from tui.text.update import updated
from tui.text.words import FOLDER, LANGUAGES, Words, language_name, yes_keys

THIRD = "qaa"  # ISO 639 keeps this code for private use
THREE_FORMS = "nplurals=3; plural=(n == 1 ? 0 : n < 5 ? 1 : 2);"


def python(project, *arguments, **variables):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=project,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )


def printed(project, *arguments, **variables):
    ran = python(project, *arguments, **variables)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def value(project, expression):
    imports = (
        "import json, logging; logging.disable(); "
        "from tui.text.words import *; from tui.store.settings import CHOICES"
    )
    code = f"{imports}; words = Words({THIRD!r}); print(json.dumps({expression}))"
    return json.loads(printed(project, "-c", code))


def edit(path, key, **fields):
    messages = polib.pofile(str(path))
    for name, field in fields.items():
        setattr(messages.find(key), name, field)
    messages.save()


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    for package in ("rules", "tui"):
        shutil.copytree(FOLDER.parent.parent / package, project / package)
    assert f"{THIRD}: 0 of " in printed(project, "-m", "tui.text.update", THIRD)
    folder = project / "tui" / "text" / THIRD
    own = polib.pofile(str(folder / "language.po"))
    own.metadata["Plural-Forms"] = THREE_FORMS
    own.find("language.name").msgstr = "Tertia"
    own.save()
    printed(project, "-m", "tui.text.update")
    edit(folder / "titles.po", "title.muehle", msgstr="Mola")
    edit(folder / "titles.po", "title.dame", msgstr="Domina", flags=["fuzzy"])
    edit(folder / "app.po", "key.yes", msgstr="i")
    edit(folder / "app.po", "simulate.games", msgstr_plural={0: "ludus", 1: "", 2: "{count} ludi"})
    edit(folder / "app.po", "trouble.lost", msgstr_plural={0: "{numerus}", 1: "{count", 2: "{0}"})
    (folder / "mills.po").unlink()
    (folder / "race.po").write_text("no catalogue", encoding="utf-8")
    (folder / "rules" / "muehle.md").write_text("# Mola\n\nTres in linea.\n", encoding="utf-8")
    (folder / "rules" / "halma.md").touch()
    return project


@pytest.fixture
def project(translated, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(translated, tmp_path / "project")


@pytest.mark.slow
def test_a_new_folder_is_offered_everywhere(translated):
    assert value(translated, "CHOICES['language']") == ["auto", *sorted([*LANGUAGES, THIRD])]
    assert value(translated, "[language_name(words.language), 'i' in yes_keys()]") == ["Tertia", True]
    assert THIRD in printed(translated, "-m", "tui", "--help")
    page = "Mola\n====\n\nTres in linea.\n"
    assert printed(translated, "-m", "tui", "rules", "mola", "--lang", THIRD) == page
    assert printed(translated, "-m", "tui", "rules", "mola", LANGUAGE=f"qab:{THIRD}:de") == page


def test_a_mistake_in_a_translation_is_logged_and_a_gap_is_not(translated):
    asked = "[words(key, count=1) for key in ('muehle.blurb', 'word.and', 'malefiz.blurb', 'trouble.lost')]"
    script = (
        "import logging, sys; logging.basicConfig(stream=sys.stdout); from tui.text.words import Words; "
        f"words = Words('{THIRD}'); {asked}"
    )
    catalogue, message = printed(translated, "-c", script).splitlines()
    assert f"{THIRD}/race.po has a mistake" in catalogue
    assert f"{THIRD}/app.po, trouble.lost has a mistake: KeyError('numerus')" in message


def test_a_translation_has_its_own_plurals(translated):
    assert value(translated, "[words('simulate.games', count=n) for n in (1, 7)]") == ["ludus", "7 ludi"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "count"),
    [
        pytest.param("word.and", 1, id="empty"),
        pytest.param("simulate.games", 2, id="empty plural"),
        pytest.param("title.dame", 1, id="fuzzy"),
        pytest.param("muehle.blurb", 1, id="no catalogue"),
        pytest.param("malefiz.blurb", 1, id="unreadable catalogue"),
        pytest.param("trouble.lost", 1, id="unknown placeholder"),
        pytest.param("trouble.lost", 2, id="open placeholder"),
        pytest.param("trouble.lost", 7, id="numbered placeholder"),
    ],
)
def test_english_stands_in_for_a_message(translated, key, count):
    assert value(translated, f"words({key!r}, count={count})") == Words("en")(key, count=count)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["dame", "halma"], ids=["missing", "empty"])
def test_english_stands_in_for_a_page(translated, game):
    third, english = (
        printed(translated, "-m", "tui", "rules", game, "--lang", code) for code in (THIRD, "en")
    )
    assert third == english


@pytest.mark.slow
def test_an_update_follows_the_english_and_keeps_what_is_translated(project):
    english, third = (project / "tui" / "text" / code for code in ("en", THIRD))
    (third / "race.po").unlink()
    edit(english / "titles.po", "title.muehle", msgstr="Merels")
    edit(english / "titles.po", "title.halma", msgid="title.new")
    assert value(project, "words('title.new')") == "Halma"
    printed(project, "-m", "tui.text.update")
    titles = {entry.msgid: entry for entry in polib.pofile(str(third / "titles.po"))}
    assert (titles["title.muehle"].comment, titles["title.muehle"].msgstr) == ("Merels", "Mola")
    assert (titles["title.new"].comment, titles["title.new"].msgstr) == ("Halma", "")
    assert titles["title.dame"].fuzzy
    assert "title.halma" not in titles


@pytest.mark.slow
@pytest.mark.parametrize(("arguments", "named"), [([], "race.po"), (["../french"], "not a language code")])
def test_an_update_refuses_what_it_cannot_read(project, arguments, named):
    ran = python(project, "-m", "tui.text.update", *arguments)
    assert ran.returncode != 0
    assert named in ran.stderr and "Traceback" not in ran.stderr
    assert (project / "tui" / "text" / THIRD / "race.po").read_text(encoding="utf-8") == "no catalogue"


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_translators_see_todays_english(language):
    def contents(text):
        return [(entry.msgid, entry.comment.split()) for entry in polib.pofile(text)]

    for path, text in updated(language).items():
        assert contents(path.read_text(encoding="utf-8")) == contents(text), "run python -m tui.text.update"


def test_each_language_names_itself_and_its_yes():
    assert (language_name("de"), language_name("en")) == ("Deutsch", "English")
    assert {"j", "y"} <= yes_keys()
    assert "n" not in yes_keys(), "it means no in every language"


def test_a_german_start_parses_no_english_and_no_markdown():
    code = (
        "import sys, tui.text.pages; from tui.text.words import Words, _load; "
        "loaded = lambda: _load.cache_info().currsize; before = loaded(); "
        "Words('de').find(['no.such.key', 'word.and']); print(before, loaded(), 'markdown_it' in sys.modules)"
    )
    assert printed(FOLDER.parent.parent, "-c", code) == "0 1 False\n"


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8@euro"}, "de"),
        ({"LANG": "de_DE", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "qab:de_CH:en"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "en:de"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "qab"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "C:de"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": ""}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C", "LANGUAGE": "de"}, "en"),
        ({"LANG": "POSIX", "LANGUAGE": "de"}, "en"),
        ({"LANG": "C.UTF-8", "LANGUAGE": "de"}, "en"),
        ({"LANGUAGE": "de"}, "en"),
    ],
)
def test_the_language_is_chosen_as_gettext_does(environment, language):
    assert language_of(environment) == language


def test_a_default_locale_counts_where_none_is_named():
    assert language_of({}, default_locale="de") == "de"
    assert language_of({"LANGUAGE": "de"}, default_locale="en") == "de"
    assert language_of({"LANG": "C"}, default_locale="de") == "en"
    for name in ("German_Germany", "de_DE", "de-DE"):
        assert language_of({}, from_windows(name)) == "de"
