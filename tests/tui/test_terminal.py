"""The installed command in a real pseudo-terminal."""

import json
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.tui.real_terminal import COMMAND, DOWN, ESC, RIGHT, Terminal, click
from tui.paint.terminal_style import depth_of
from tui.shell.key_reader import KeyReader

PAIR = ("--players", "Anna,Ben")


def stored_moves():
    return json.loads(subprocess.check_output([COMMAND, "history", "--json"]))[0]["moves"]


@pytest.mark.slow
def test_from_the_picker_to_a_move_in_one_write():
    with Terminal() as terminal:
        terminal.sees("Type to search")
        terminal.send("dame\r\r/c3-d4\r")
        terminal.sees("1 c3-d4")
        terminal.sees("Computer moved")
        terminal.send("q")
        terminal.sees("The game is saved")
        terminal.send("\r")
        assert terminal.ends() == 0
        assert terminal.restored


@pytest.mark.slow
@pytest.mark.parametrize("how", ["kill", "hang-up"])
def test_resume_shows_the_same_position(how):
    with Terminal("play", "dame", *PAIR) as terminal:
        terminal.sees("Anna, choose")
        terminal.click(13, 13)
        terminal.click(17, 11)
        terminal.send("/b6-a5\r")
        terminal.sees("Ben moved b6-a5")
        terminal.wait_idle()
        shown = re.sub("[┏┓┗┛▗▖▝▘]", " ", terminal.text)
        terminal.child.kill(signal.SIGKILL) if how == "kill" else terminal.child.ptyproc.fileobj.close()
        terminal.until(lambda: not terminal.child.isalive()) if how == "kill" else terminal.child.wait()
    with Terminal("resume") as terminal:
        terminal.until(lambda: re.sub("[┏┓┗┛▗▖▝▘]", " ", terminal.text) == shown)
        assert "c3-d4" in shown


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_move_that_was_shown_is_lost_to_a_kill_at_any_moment(seed):
    rng = random.Random(seed)
    with Terminal("sheet", "stumme-jule", "--players", "Anna") as terminal:
        terminal.sees("Throws")
        terminal.send("0")
        terminal.until(lambda: re.search(r"Throws +1", terminal.text))
        for _ in range(rng.randint(20, 60)):
            terminal.send("0" * rng.randint(1, 4))
            terminal.read(rng.random() / 50)
        terminal.child.kill(signal.SIGKILL)
        terminal.ends()
        shown = int(re.search(r"Throws +(\d+)", terminal.text)[1])
    assert 0 < shown <= stored_moves()


@pytest.mark.skipif(not Path("/proc").exists(), reason="needs /proc")
def test_the_computers_process_does_not_outlive_a_killed_app():
    def alive(pid):
        status = Path(f"/proc/{pid}/status")
        return status.exists() and "zombie" not in status.read_text()

    with Terminal("play", "muehle", "--players", "cpu:hard,cpu:hard") as terminal:
        terminal.sees("Computer 1 placed")
        children = Path(f"/proc/{terminal.child.pid}/task/{terminal.child.pid}/children").read_text().split()
        assert children
        terminal.child.kill(signal.SIGKILL)
        terminal.until(lambda: not any(map(alive, children)))


@pytest.mark.slow
@pytest.mark.parametrize("how", ["ctrl+c", "sigterm"])
def test_the_terminal_is_restored(how):
    with Terminal("play", "muehle") as terminal:
        terminal.sees("place a stone")
        terminal.send("\x03") if how == "ctrl+c" else terminal.child.kill(signal.SIGTERM)
        assert terminal.ends() == 0
        assert terminal.restored
        assert terminal.child.getecho()


def test_the_app_ends_with_its_input_even_where_a_hang_up_is_ignored():
    script = (
        "import signal, sys, tui.cli; signal.signal(signal.SIGHUP, signal.SIG_IGN); sys.exit(tui.cli.main())"
    )
    with Terminal("-c", script, command=sys.executable) as terminal:
        terminal.sees("Type to search")
        terminal.child.ptyproc.fileobj.close()
        end = time.monotonic() + 20
        while terminal.child.isalive():
            assert time.monotonic() < end
            time.sleep(0.05)


@pytest.mark.slow
def test_one_write_does_not_sweep_the_result_away():
    with Terminal("play", "kleine-muehle", *PAIR) as terminal:
        terminal.sees("place a stone")
        terminal.send("/a1\r/b1\r/a2\r/b2\r/a3\rn")
        terminal.sees("Anna wins!")


@pytest.mark.slow
def test_two_copies_play_on_one_file():
    with Terminal("sheet", "toto", *PAIR) as first, Terminal("sheet", "stumme-jule", *PAIR) as second:
        first.sees("Esc")
        second.sees("Esc")
        for _ in range(30):
            first.send("0")
            second.send("0")
        first.sees("round 16")
        second.until(lambda: re.search(r"Throws +15 +15", second.text))
    assert [
        game["moves"] for game in json.loads(subprocess.check_output([COMMAND, "history", "--json"]))
    ] == [30, 30]


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_inside_tmux(tmp_path):
    tmux = ("-u", "-S", tmp_path / "socket", "-f", "/dev/null")
    try:
        with Terminal(
            *tmux, "new", COMMAND, "play", "dame", *PAIR, command="tmux", size=(80, 25)
        ) as terminal:
            terminal.sees("Anna, choose")
            terminal.click(13, 13)
            terminal.click(17, 11)
            terminal.sees("Anna moved c3-d4")
            terminal.send(ESC)
            terminal.sees("Back to the games")
    finally:
        subprocess.run(["tmux", *tmux, "kill-server"], capture_output=True)


@pytest.mark.slow
def test_a_crash_restores_the_terminal_and_keeps_the_seed_secret(own_home):
    script = (
        "import sys, tui.cli, tui.screens.play.screen as p; "
        "p.PlayScreen.before_input = 0; sys.exit(tui.cli.main())"
    )
    with Terminal("-c", script, "play", "chicago", "--seed", "987654321", command=sys.executable) as terminal:
        terminal.sees("Throw")
        terminal.send(" ")
        assert terminal.ends() == 1
        assert terminal.restored
        assert b"spielkiste.log" in terminal.output
        assert b"Traceback" not in terminal.output
    logged = (own_home / "spielkiste.log").read_text()
    assert "TypeError" in logged
    assert "987654321" not in logged


@pytest.mark.slow
def test_spoilt_bytes_and_a_hasty_esc_cost_nothing():
    with Terminal("play", "dame", *PAIR) as terminal:
        terminal.sees("Anna, choose")
        terminal.send(b"\xfc/c3-d4\r" + f"m{ESC}/b6-a5\rm{ESC}u".encode())
        terminal.until(lambda: "Redo" in terminal.text)
        assert stored_moves() == 1


def test_an_idle_screen_sends_nothing_and_a_cursor_step_little():
    with Terminal("play", "dame", *PAIR) as terminal:
        terminal.sees("Anna, choose")
        terminal.wait_idle(1)
        assert terminal.read(1) == b""
        before = len(terminal.output)
        terminal.send(RIGHT)
        terminal.until(lambda: len(terminal.output) > before)
        terminal.wait_idle()
        assert len(terminal.output) - before < 500


@pytest.mark.slow
@pytest.mark.parametrize(
    ("environment", "wanted", "unwanted"),
    [
        ({"COLORTERM": "truecolor"}, rb"48;2;", rb"48;5;"),
        ({}, rb"48;5;", rb"[34]8;2;"),
        ({"TERM": "linux"}, rb";4[0-7]m", rb"[34]8;[25];"),
        ({"NO_COLOR": "1"}, "▟██▙".encode(), rb"[\[;](3[0-8]|4[0-8]|9[0-7]|10[0-7])(;\d+)*m"),
        ({"LANG": "C"}, rb"/##\\", rb"[\x80-\xff]"),
    ],
    ids=["truecolour", "256", "16", "none", "ascii"],
)
def test_each_terminal_gets_what_it_can_show(environment, wanted, unwanted):
    with Terminal("play", "dame", "--players", "Jürgen,Ben", "--lang", "de", **environment) as terminal:
        terminal.sees("Regeln")
        assert re.search(wanted, terminal.output)
        assert not re.search(unwanted, terminal.output)


@pytest.mark.parametrize(
    ("packets", "keys"),
    [
        ([b"\x1bu"], ["escape", "u"]),
        ([b"\x1b\r"], ["escape", "enter"]),
        ([b"\x1b", b"/"], ["escape", "slash"]),
        ([b"\x1b\x1b[A"], ["escape", "up"]),
        ([b"\x1b", b"[", b"A"], ["up"]),
        ([b"\xc3", b"\xbc"], ["ü"]),
        ([b"\n\n"], ["enter", "enter"]),
        ([b"\r\n\r", b"\n\r\0"], ["enter", "enter", "enter"]),
        ([b"\x1b\t"], ["shift+tab"]),
        ([b"\x1b", b"\t"], ["escape", "tab"]),
        ([b"\x1bf\x1bb\x1b\x7f"], ["ctrl+right", "ctrl+left", "ctrl+w"]),
        ([b"\x1b\x1b[C", b"\x1b[1;3D"], ["ctrl+right", "ctrl+left"]),
    ],
)
def test_keys_are_read_however_they_arrive(packets, keys):
    reader = KeyReader()
    assert [event.key for packet in packets for event in reader.feed(packet)] == keys


def test_a_lone_esc_comes_after_a_wait():
    reader = KeyReader()
    assert list(reader.feed(b"\x1b")) == []
    while reader.waiting and not (keys := [event.key for event in reader.tick()]):
        time.sleep(0.01)
    assert keys == ["escape"]


@pytest.mark.slow
def test_enter_may_come_as_a_line_feed():
    with Terminal() as terminal:
        terminal.sees("Type to search")
        terminal.send("dame\n\n/c3-d4\r\n")
        terminal.sees("Computer moved")
        assert "choose a piece" in terminal.text or "must capture" in terminal.text


@pytest.mark.slow
def test_keys_and_clicks_in_one_write_cross_screens_and_dialogs():
    with Terminal() as terminal:
        terminal.sees("Type to search")
        terminal.send(f"dame\r{DOWN}Ben\r{click(13, 13)}{click(17, 11)}\x10rena\r2Oma\r/b6-a5\r")
        terminal.sees("Oma moved b6-a5")


def test_only_the_modes_that_are_needed_are_switched_on_or_asked_for():
    with Terminal("play", "dame", *PAIR) as terminal:
        terminal.sees("Anna, choose")
        terminal.send("\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<35;5;5M/c3-d4\r")
        terminal.sees("Anna moved")
        modes = set(re.findall(rb"\x1b\[([?><][0-9;]*\$?[a-z])", terminal.output))
        assert modes == {b"?1049h", b"?1000h", b"?1003h", b"?1006h", b"?2004h", b"?25l", b"?7l"}


def test_ctrl_l_paints_all_again():
    with Terminal("play", "dame", *PAIR) as terminal:
        terminal.sees("Anna, choose")
        terminal.wait_idle()
        shown = terminal.text
        terminal.screen.reset()
        terminal.send("\x0c")
        terminal.until(lambda: terminal.text == shown)


def test_ctrl_z_suspends_and_fg_brings_the_screen_back():
    with Terminal("--norc", "-i", command="bash") as shell:
        shell.send(f"{COMMAND} play dame --players Anna,Ben\r")
        shell.sees("Anna, choose")
        shell.send("\x1a")
        shell.sees("Stopped")
        assert shell.restored
        shell.screen.reset()
        shell.send("fg\r")
        shell.sees("Anna, choose")
        shell.send("/c3-d4\r")
        shell.sees("Anna moved")


def test_the_screen_does_not_go_where_errors_go(tmp_path):
    with Terminal("-c", f"{COMMAND} 2>{tmp_path / 'log'}", command="sh") as terminal:
        terminal.sees("Type to search")
    assert (tmp_path / "log").read_bytes() == b""


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "screen.xterm-256color", "STY": "1.pts", "COLORTERM": "truecolor"}, "256"),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, "16"),
        ({"TERM": "xterm-256color", "STY": "1.pts", "COLORTERM": "truecolor"}, "256"),
        ({"TERM": "screen-256color", "TMUX": "/tmp/socket,1,0", "COLORTERM": "truecolor"}, "truecolor"),
    ],
)
def test_gnu_screen_does_not_pass_truecolour_on(environment, depth):
    assert depth_of(environment) == depth
