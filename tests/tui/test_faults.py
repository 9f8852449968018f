"""A fault stays in its game: it shows as a short message, is logged, and leaves everything else usable."""

import pytest

from rules.games.mills.muehle import Muehle
from tests.tui.driver import playing, running
from tests.tui.storing import start
from tui.boards.board import BoardView
from tui.cli import main
from tui.thinking.thinker import Thinker


def break_after_two_moves(monkeypatch, method):
    sound = getattr(BoardView, method)

    def faulty(view, *arguments):
        if view.player.match.game == "muehle" and view.player.shown >= 2:
            raise ZeroDivisionError
        return sound(view, *arguments)

    monkeypatch.setattr(BoardView, method, faulty)


@pytest.mark.parametrize("method", ["reset", "size", "paint", "paint_side", "task", "offers", "delay"])
async def test_a_position_that_cannot_be_drawn_can_be_taken_back(monkeypatch, caplog, method):
    break_after_two_moves(monkeypatch, method)
    async with playing("muehle", moves=["@a1"]) as anna:
        await anna.type("/d1\n")
        await anna.sees("cannot be drawn")
        assert caplog.text.count("ZeroDivisionError\n") == 2  # its line of source, and its name
        await anna.press("u")
        assert "Ben, place" in anna.text


async def test_a_stored_fault_leaves_the_picker_and_other_games_usable(monkeypatch, open_host):
    host = open_host()
    host.release(start(host, "@a1", "@d1"))
    break_after_two_moves(monkeypatch, "paint")
    async with running(host=host) as anna:
        await anna.sees("This game cannot be shown.")
        await anna.press("enter")
        await anna.sees("cannot be drawn")
        await anna.press("ctrl+p", "enter")
        await anna.type("dame\n\n/c3-d4\n")
        assert anna.match.moves[0] == "c3-d4"


async def test_a_fault_in_the_rules_refuses_that_move(monkeypatch, caplog):
    async with playing("muehle") as anna:
        with monkeypatch.context() as patch:
            patch.setattr(Muehle, "apply", lambda *_: {}["field"])
            await anna.type("/a1\n")
            assert "Something went wrong in this game" in anna.text
        assert "KeyError" in caplog.text
        await anna.type("/d1\n")
        assert anna.match.moves == ["@d1"]


async def test_a_stored_game_that_the_rules_fail_at_does_not_open(monkeypatch, open_host):
    host = open_host()
    host.release(start(host, "@a1"))
    monkeypatch.setattr(Muehle, "apply", lambda *_: {}["field"])
    async with running(host=host) as anna:
        await anna.press("enter")
        assert "Something went wrong in this game" in anna.text
        assert "Type to search" in anna.text


async def test_a_fault_in_the_computers_turn_is_told(monkeypatch, caplog):
    monkeypatch.setattr(Thinker, "advise", lambda *_: 1 / 0)
    async with playing("muehle", "Anna,cpu:easy") as anna:
        await anna.type("/a1\n")
        await anna.sees("The computer has met a fault")
        assert "ZeroDivisionError" in caplog.text
        await anna.press("u")
        assert anna.match.moves == []


def test_a_command_that_fails_prints_one_line_and_logs_the_rest(monkeypatch, own_home, capsys):
    monkeypatch.setattr("tui.cli.stored.list_games", lambda *_: 1 / 0)
    assert main(["history"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "spielkiste.log" in line
    assert "ZeroDivisionError" in (own_home / "spielkiste.log").read_text()
