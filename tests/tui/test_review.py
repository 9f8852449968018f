import asyncio
import json
import re

import pytest

from rules import Match, catalogue
from rules.notes import RefusalError
from tests.rules.test_review import at_random, reviewed
from tests.tui.driver import new_host, playing, running
from tui.actions import LookAt
from tui.boards.review import ReviewView
from tui.cli import main
from tui.learning.review_words import better_text, luck_text, verdict_text
from tui.learning.walkthrough import Walkthrough
from tui.model.seats import LOCAL, Seat, Terms, read_seats
from tui.paint.terminal_style import TerminalStyle
from tui.room.room import Room
from tui.screens.learning.review import ReviewScreen
from tui.screens.routes import ShowHistory, SitDown
from tui.store.database import Database
from tui.text.words import Words
from tui.thinking.thinker import Thinker
from tui.widgets.game_area import arrange, paint_game

# White gives a man away, and then the other.
POSITION, LOST = "W:Wc3,a1:Be5,h8", ["c3-d4", "e5xc3", "a1-b2", "c3xa1"]


async def open_review(player):
    await player.press("t")
    assert isinstance(player.page, ReviewScreen), player.text
    await player.until(lambda: player.page.walk.review.is_done)


async def test_one_key_leads_from_the_end_to_the_mistake_and_its_punishment():
    async with playing("checkers", "Anna,cpu:easy", position=POSITION, moves=LOST) as player:
        assert "t Review" in player.text
        await open_review(player)
        assert "Chances: Anna" in player.text and "an estimate" in player.text
        assert re.search(r"▸Anna +(one|2) (blunder|mistake)", player.text)
        await player.press("t")
        assert "Anna: c3-d4. A " in player.text and "Better: " in player.text
        scene = player.page.view.shown.scene()
        assert scene.last == ("c3", "d4") and scene.hint and "c3" in scene.pieces
        await player.press("enter", "enter")
        assert "e5xc3" in player.lines[-3]
        await player.press("escape", "escape")
        assert player.match.moves == LOST and player.page.table.match.over


async def test_trying_again_leaves_the_stored_game_alone_and_does_not_count():
    async with playing("checkers", position=POSITION, moves=LOST) as player:
        host = player.app.session.host
        await open_review(player)
        await player.click_on(LookAt(2))
        await player.click_text("r Try it again" if "r Try" in player.text else "r Retry")
        assert player.match.moves == LOST[:2] and len(host.games(LOCAL)) == 1
        assert [seat.is_person for seat in player.page.table.seats] == [True, False]
        await player.move_by_keys("a1-b2")
        await player.until(lambda: player.match.over)
        assert [(game.moves, game.counts) for game in host.games(LOCAL)] == [(4, False), (4, True)]


async def test_leaving_cancels_the_work_and_coming_back_goes_on_with_it():
    host = new_host()
    host.thinker.seconds = 1000
    async with playing("dame", moves=[*at_random("dame", 2, 6).moves, "resign 0"], host=host) as player:
        await player.press("t")
        walk = player.page.walk
        assert "0%" in player.lines[0] and "Esc Cancel" in player.text
        await player.press("escape")
        await player.until(lambda: not host.thinker._reviews.is_full)
        host.thinker.seconds = 0.02
        await open_review(player)
        assert player.page.walk is walk
    host.close()


async def test_a_review_waits_while_the_games_keep_the_computer_busy():
    thinker, match = Thinker(seconds=1000), at_random("dame", 2, 0)
    thought = asyncio.ensure_future(thinker.advise(match, "hard"))
    review = at_random("kleine-muehle", 2, 1).begin_review()
    asked = asyncio.ensure_future(
        thinker.appraise(at_random("kleine-muehle", 2, 1), next(review.looks()), 0.01)
    )
    await asyncio.sleep(0.3)
    assert not (asked.done() or thinker._reviews.is_full)
    thought.cancel()
    assert (await asked).exact
    thinker.close()


async def test_stepping_back_gives_the_best_move_and_counts_as_the_list_does():
    async with playing("checkers", position=POSITION, moves=LOST) as player:
        await player.press(",")
        assert "move 2 of 2" in player.text
        await player.press("t")
        await player.sees("Best here: c3xa1.")
        await player.press(",")
        assert "move 1 of 2" in player.text and "Best here" not in player.text


async def test_a_stored_game_is_reviewed_from_the_past_games():
    host = new_host()
    host.new_table("checkers", read_seats(["Anna", "Ben"]), Terms(), position=POSITION, moves=LOST)
    async with running(ShowHistory(), host=host, size=(44, 30)) as player:
        await open_review(player)
        assert "e5xc3 =" in player.text
        await player.press("escape")
        assert "Past games" in player.lines[0] and len(host.games(LOCAL)) == 1
    host.close()


async def test_no_review_while_a_game_without_hints_runs_not_even_of_a_copy():
    room = Room(Database(None), Thinker(seconds=0.02))
    seats, moves = [Seat("Anna", user="anna"), Seat("Ben", user="ben")], ["c3-d4", "f6-e5"]
    table = room.new_table("dame", seats, Terms(owner="anna", hints=False), moves=moves)
    async with running(SitDown(table), host=room, user="ben", name="Ben") as player:
        await player.press(",", "t")
        assert player.page.complaint == Words("en")("refused.no-hints")
    copied = room.set_table(Match.from_record(table.match.record()), seats[:1] * 2, Terms(owner="anna"))
    for each, code in ((table, "no-hints"), (copied, "review-of-running-game")):
        with pytest.raises(RefusalError) as refusal:
            Walkthrough(room, each, "anna")
        assert refusal.value.code == code
    table.submit("anna", 0, 2, "resign 0")
    assert Walkthrough(room, table, "anna").decisions == Walkthrough(room, copied, "anna").decisions == [0, 1]
    room.close()


@pytest.mark.slow
@pytest.mark.parametrize("game", [game for game in catalogue if game != "zettel"])
def test_every_game_can_be_painted_and_worded_at_each_decision(game):
    entry, host = catalogue[game], new_host()
    match = at_random(game, entry.players[:3][-1], 40 if entry.family in ("dice", "race") else 6, seed=2)
    if not match.over:
        match.play("resign 0")
    table = host.set_table(match, read_seats(match.players), Terms())
    try:
        walk = Walkthrough(host, table, LOCAL)
    except RefusalError as refusal:
        assert not match.review(nodes=1) and Words("de").refusal(refusal)
        return
    walk.review = review = reviewed(match, 20)
    view = ReviewView(walk, LOCAL, Words("de"))
    game_words = view.player.game_words
    for number, room in zip(
        [*walk.decisions[:8], walk.end], [(80, 20), (44, 24), (120, 36)] * 3, strict=False
    ):
        walk.go_to(number)
        for shown in {0, len(walk.line)}:
            walk.line_shown = shown
            view.reset()
            board, _ = paint_game(view, *arrange(view, room), TerminalStyle())
            assert any(cell[0] != " " for row in board.rows for cell in row)
        if number < walk.end:
            assert verdict_text(review, number, game_words) and luck_text(review, 0, game_words)
            assert better_text(
                review, number, view.label(number, 9, review.appraisals[number].best), game_words
            )


@pytest.mark.slow
def test_the_command_prints_each_decision(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("SPIELKISTE_HOME", str(tmp_path))
    host = new_host(tmp_path)
    match = host.new_table(
        "checkers", read_seats(["Anna", "Ben"]), Terms(), position=POSITION, moves=LOST
    ).match
    host.close()
    (file := tmp_path / "lost.txt").write_text(match.record())
    for which in ([], ["1"], [str(file)]):
        assert main(["review", *which, "--json"]) == 0
        decisions = json.loads(capsys.readouterr().out)
        assert [list(each) for each in decisions] == [
            ["number", "seat", "move", "best", "verdict", "chance"]
        ] * 4
        assert decisions[-1] == {
            "number": 3, "seat": 1, "move": "c3xa1", "best": "c3xa1", "verdict": "forced", "chance": 1.0,
        }  # fmt: skip
    assert main(["--lang", "en", "review"]) == 0
    assert re.search(r"1\. \?[? ] Anna: c3-d4", capsys.readouterr().out)
    for wrong, cause in (
        (["7"], "7"),
        (["1", "--game", "2"], "give a file"),
        ([str(file), "--game", "2"], "2"),
    ):
        assert main(["--lang", "en", "review", *wrong]) != 0
        assert cause in capsys.readouterr().err
