"""`cpu:even` follows each player's results in each game."""

import json
import random

import pytest

from rules import Match
from rules.computer import Budget, SearchContext
from rules.computer.ladder import RUNGS, climbed, on_rung
from tests.tui.driver import new_host, running
from tests.tui.storing import rewrite_game
from tests.tui.test_plain import talk  # noqa: F401
from tui.cli import main
from tui.learning.walkthrough import Walkthrough
from tui.model.seats import FREE_SEAT, LOCAL, Seat, Terms, computer
from tui.screens.routes import SitDown
from tui.table.ladder import playing_rung
from tui.table.player_view import PlayerView
from tui.table.playing_on import play_on
from tui.table.rematch import rematch
from tui.text.words import Words

ANNA, BEN, EVEN = Seat("Anna", user=LOCAL), Seat("Ben", user=LOCAL), computer("even")
WON, LOST = ["c3-d4", "resign 1"], ["c3-d4", "resign 0"]


def play(host, moves, seats=(ANNA, EVEN), game="dame", owner=LOCAL, **more):
    return host.new_table(game, seats, Terms(owner=owner), moves=moves, **more)


def test_a_win_is_a_rung_up_and_a_loss_one_down_between_the_ends(open_host):
    host = open_host()
    rungs = [play(host, moves).terms.rungs[0] for moves in [LOST] * 3 + [WON] * 13 + [LOST, []]]
    assert rungs == [3, 2, 1, *range(1, 13), 12, 12, 11]


def test_the_rung_is_remembered_for_each_player_game_and_keyboard(open_host):
    play(open_host(), WON)
    host = open_host()
    play(host, LOST, (BEN, EVEN))
    assert [host.rung_of("dame", seat) for seat in (ANNA, Seat("ANNA", user=LOCAL), BEN)] == [4, 4, 2]
    assert host.rung_of("checkers", ANNA) == host.rung_of("dame", Seat("Anna", user="anna")) == 3
    assert host.rung_of("dame", FREE_SEAT) == host.rung_of("dame", EVEN) == 0


def test_what_does_not_move_a_player(open_host):
    host = open_host()
    play(host, WON)
    play(host, WON, (ANNA, computer("hard")))
    play(host, ["c3-d4"])
    play(host, WON, position="W:Wc3,a1,c1,e1:Bh8")
    play(host, ["c3-d4", "draw"])
    assert host.rung_of("dame", ANNA) == 4


def test_a_rematch_climbs_and_an_undo_takes_the_step_back(open_host):
    host = open_host()
    first = play(host, WON)
    assert list(rematch(host, first, LOCAL).terms.rungs) == [0, 4]
    first.propose(LOCAL, "undo")
    assert host.rung_of("dame", ANNA) == 3


def end(table, loser):
    table.play(f"resign {loser}", LOCAL)
    return PlayerView(table, LOCAL, Words("en")).ladder_news()


def test_playing_on_from_a_lost_game_is_no_new_loss(open_host):
    host = open_host()
    play(host, WON)
    lost = play(host, LOST)
    for loser in (0, 0, 1):
        copy = play_on(host, lost, 1)
        assert end(copy, loser) == "This game does not count for the ladder."
        assert (copy.stored.aids, copy.stored.counts) == ({"played-on"}, False)
        assert host.rung_of("dame", ANNA) == 3
    assert play_on(host, play(host, ["c3-d4"]), 0).stored.counts


@pytest.mark.parametrize(("loser", "rung", "news"), [(1, 3, "stays on rung 3"), (0, 2, "down to rung 2")])
@pytest.mark.parametrize("aid", ["hint", "review", "undo"])
async def test_a_win_with_an_aid_does_not_climb_even_after_a_restart(open_host, aid, loser, rung, news):
    host = open_host()
    table = play(host, ["c3-d4", "b6-a5"])
    if aid == "hint":
        await table.hint()
    elif aid == "review":
        Walkthrough(host, table, LOCAL)
    else:
        table.propose(LOCAL, "undo")
    host = open_host()
    table = host.resume(host.find(LOCAL, table.id))
    assert table.stored.aids == {"undo" if aid == "undo" else "hint"}
    assert news in end(table, loser)
    assert host.rung_of("dame", ANNA) == rung
    assert rematch(host, table, LOCAL).stored.aids == set()


def test_a_review_on_the_command_line_is_a_hint_while_the_game_runs(own_home):
    host = new_host(own_home)
    play(host, ["@b2"], game="kleine-muehle")
    assert main(["review"]) == 0
    assert [game.aids for game in host.games(LOCAL)] == [{"hint"}]
    host.close()


async def test_what_is_no_aid(open_host):
    host = open_host()
    table = play(host, ["c3-d4", "b6-a5"])
    await table.hint(user="a watcher")
    table.propose(LOCAL, "undo")
    table.redo(LOCAL)
    assert end(table, 1) == "Anna climbs to rung 4 of 12!"
    await table.hint(0)
    table.propose(LOCAL, "undo")
    table.redo(LOCAL)
    assert (table.stored.aids, host.rung_of("dame", ANNA)) == (set(), 4)


@pytest.mark.parametrize("loser", [0, 1])
def test_an_old_game_that_is_ended_anew_announces_no_rung(open_host, loser):
    host = open_host()
    id = play(host, LOST).id
    for _ in range(3):
        play(host, WON)
    host = open_host()
    table = host.resume(host.find(LOCAL, id))
    table.propose(LOCAL, "undo")
    assert end(table, loser) == "This game does not count for the ladder."
    assert host.rung_of("dame", ANNA) == 5


def test_the_aids_travel_in_a_backup(own_home, tmp_path, monkeypatch):
    host = new_host(own_home)
    table = play(host, ["c3-d4", "b6-a5"], position="W:Wc3,a1:Bb6,h8")
    table.note_advice(LOCAL)
    table.propose(LOCAL, "undo")
    play_on(host, table, 0, "c3-b4")
    host.close()
    assert main(["backup", str(tmp_path / "backup.db")]) == 0
    monkeypatch.setenv("SPIELKISTE_HOME", str(tmp_path / "other"))
    assert main(["import", str(tmp_path / "backup.db")]) == 0
    host, aids = new_host(tmp_path / "other"), {"hint", "undo", "set-up"}
    assert [game.aids for game in host.games(LOCAL)] == [aids | {"played-on"}, aids]
    host.close()


async def test_a_resumed_game_is_played_on_todays_rung(open_host):
    host = open_host()
    play(host, WON)
    id = play(host, ["c3-d4"]).id
    play(host, WON)
    host, asked = open_host(), []
    table, advise = host.resume(host.find(LOCAL, id)), host.thinker.advise
    host.thinker.advise = lambda match, *more: asked.append(more[:2]) or advise(match, *more)
    async with running(SitDown(table), host=host) as player:
        await player.own_turn()
    assert asked == [("even", 5)]
    table.submit(LOCAL, 0, 2, "resign 0")
    assert host.rung_of("dame", ANNA) == 4


@pytest.mark.parametrize("rungs", [[99, 0], ["3", 0], 5, None])
def test_a_game_with_a_damaged_rung_is_passed_over(open_host, rungs):
    host = open_host()
    play(host, WON)
    rewrite_game(host.database, play(host, WON).id, terms=json.dumps({"rungs": rungs}))
    assert host.rung_of("dame", ANNA) == 4


def test_among_several_each_is_measured_against_the_computer():
    assert [climbed(5, seat, [2], winners=[0], losers=[]) for seat in (0, 1)] == [6, 5]
    assert [climbed(5, seat, [2], winners=[], losers=[1]) for seat in (0, 1)] == [5, 4]
    assert playing_rung(Terms(rungs=(9, 0, 2, 4))) == 4


def test_each_rung_looks_further_than_the_one_below():
    ways = [("easy", "none"), ("easy", "usual"), ("easy", "full"), ("medium", "usual"), ("hard", "usual")]

    def height(rung):
        contexts = (
            on_rung(SearchContext("even", Budget(), random.Random(seed), rung)) for seed in range(200)
        )
        return sum(ways.index((context.level, context.attention)) for context in contexts)

    heights = [height(rung) for rung in range(1, RUNGS + 1)]
    assert heights == sorted(set(heights))
    assert len(heights) >= 10


@pytest.mark.parametrize("rung", [-1, 13, "top"])
def test_a_rung_that_the_ladder_lacks_is_refused(rung):
    with pytest.raises(ValueError, match="unknown-rung"):
        Match("dame", ["Anna", "Ben"]).suggest("even", nodes=10, rung=rung)


async def test_the_table_shows_the_ladder_and_the_climb():
    host = new_host()
    async with running(SitDown(play(host, WON)), host=host) as player:
        await player.sees("Anna climbs to rung 4 of 12!")
        assert "╪═╪═╪═●═╪═╪═╪═╪═╪═╪═╪═╪═★ 4" in player.text


def test_plain_play_tells_the_rung(talk):  # noqa: F811
    said = talk("play dame --players Anna,cpu:even", "resign 0")
    assert "Anna is on rung 3 of 12." in said
    assert "Anna steps down to rung 2 of 12." in said
    assert "Anna steht auf Sprosse 2 von 12." in talk("play dame --players anna,cpu:even --lang de").replace(
        "anna", "Anna"
    )


def test_a_simulation_follows_its_own_results(capsys):
    def wins(level):
        main(
            [
                "simulate",
                "kleine-muehle",
                "--players",
                f"cpu:{level},cpu:medium",
                "--games",
                "30",
                "--seed",
                "1",
                "--json",
            ]
        )
        return json.loads(capsys.readouterr().out)["wins"]

    assert wins("even")[1] < wins("easy")[1] - 5
