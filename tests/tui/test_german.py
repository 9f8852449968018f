"""German as it is spoken at a table."""

import re

import polib
import pytest

from rules import IllegalMove, Match, catalogue
from tui.table.player_view import result_text
from tui.text.words import FOLDER, Words

GERMAN = Words("de")
MESSAGES = {
    entry.msgid: " ".join([entry.msgstr, *entry.msgstr_plural.values()])
    for path in FOLDER.glob("de/*.po")
    for entry in polib.pofile(str(path))
}


def test_live_news_is_in_the_present():
    past = re.compile(
        r"\b(warf|zog|schlug|nahm|fing|sprang|strich|kam|ließ|fand|gab|traf|[a-zäöü]+[^ai]te)\b"
    )
    no_verbs = {"letzte", "zweite", "rote", "höchste", "erste", "nächste"}
    found = {(key, word) for key, text in MESSAGES.items() if "event." in key for word in past.findall(text)}
    assert {(key, word) for key, word in found if word not in no_verbs} == set()


def test_points_and_the_winner_are_told_in_one_sentence():
    match = Match("chicago", ["Karl-Heinz", "Jürgen"], {"target": "100"})
    game_words, moves = GERMAN.for_game("chicago", match.players), ["result 2 2 5", "result 1 6 4"]
    before = match.state
    match.play(moves[0])
    news = game_words.notes("event", match.rules.events(before, match.plies[-1].move, match.state))
    assert news == "9 Punkte für Karl-Heinz (2-2-5)."
    match.play(moves[1])
    assert result_text(match.plies[-1], game_words) == "Jürgen gewinnt mit 164 Punkten."


def test_undo_is_never_called_back_and_dice_know_no_remis():
    assert {MESSAGES["action.undo"], MESSAGES["action.undo.short"]} == {"Rückgängig"}
    boards = ("mills.", "pegs.")
    assert [
        key for key, text in MESSAGES.items() if "remis" in text.lower() and not key.startswith(boards)
    ] == []


@pytest.mark.parametrize(
    ("recorded", "spoken"),
    [
        ("stop", "aufhören"),
        ("place 6 front", "setzen 6 vorn"),
        ("join Back", "kommt Back"),
        ("c3-d4", "c3-d4"),
    ],
)
def test_a_move_is_shown_and_typed_in_german(recorded, spoken):
    assert (GERMAN.move(recorded), GERMAN.as_recorded(spoken)) == (spoken, recorded)
    assert GERMAN.as_recorded(recorded) == Words("en").move(recorded) == recorded


def test_no_two_move_words_are_alike():
    words = [text for key, text in MESSAGES.items() if key.startswith("typed.")]
    assert len(words) == len(set(words)) > 30


def test_a_refusal_names_the_move_in_german():
    match = Match("chicago", ["Anna", "Ben"])
    for move in ("1 6 4", "stop", "2 2 3", "stop"):
        match.play(move)
    with pytest.raises(IllegalMove) as refused:
        match.correct(0, "result 1 6 4")
    text = GERMAN.for_game("chicago", match.players).note("refused", refused.value.note)
    assert "aufhören" in text
    assert "stop" not in text


@pytest.mark.parametrize("game", catalogue)
def test_a_rules_page_names_the_set_ups_rows_and_no_switches(game):
    page = " ".join((FOLDER / "de" / "rules" / f"{game}.md").read_text(encoding="utf-8").split())
    rows = {GERMAN.for_game(game)(f"option.{name}").split(" (")[0] for name in catalogue[game].options}
    assert not re.search(r"[a-z]=[a-z0-9]", page)
    assert set(re.findall("Zeile „(.+?)“", page)) <= rows


def test_where_all_tie_nobody_is_said_to_win():
    match = Match("stechen", ["Dora", "Jürgen"])
    for throw in ("3 4", "1 6"):
        match.play(throw)
    text = result_text(match.plies[-1], GERMAN.for_game("stechen", match.players))
    assert text == "Dora und Jürgen liegen gleichauf mit 7 Punkten."


def test_koenig_pasch_announces_two_results():
    match = Match("koenig-pasch", ["Anna", "Ben"])
    for throw in ("6 6", "2 2", "1 2", "3 4"):
        match.play(throw)
    text = result_text(match.plies[-1], GERMAN.for_game(match.game, match.players))
    assert text == "Anna ist König! Anna ist auch die Böse Sieben und behält den Hut."
