"""The installed server and the real `ssh` client, on loopback."""

import re
import shutil
import signal
import stat
import subprocess

import asyncssh
import pytest

from tests.serve.guests import LOOPBACK, TO_LOBBY, public, served
from tests.tui.real_terminal import Terminal

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")


def test_two_guests_play_through_a_killed_and_a_stopped_server(ssh, own_home, capfd):
    def guests(port):
        anna = Terminal(*ssh(port, "anna"), command="ssh", LANG="de_DE.UTF-8", COLORTERM="truecolor")
        anna.sees("Esc")  # the second login is the one that Python 3.12 could stall
        ben = Terminal(*ssh(port, "ben"), command="ssh", TERM="xterm")
        anna.beside, ben.beside = ben, anna
        return anna, ben

    with served() as server:
        key = own_home / "ssh_host_key"
        assert stat.S_IMODE(key.stat().st_mode) == 0o600
        fingerprint = asyncssh.read_private_key(key).get_fingerprint()
        assert fingerprint in server.greeting
        assert LOOPBACK in server.greeting
        anna, ben = guests(server.port)
        with anna, ben:
            anna.send(f"{TO_LOBBY}ndame\r\r")
            anna.sees("freier Platz")
            ben.sees("1 table waits")
            ben.send(f"{TO_LOBBY}\r")
            anna.sees("● ben")
            anna.click(13, 13)
            anna.click(17, 11)
            ben.sees("anna moved c3-d4")
            ben.resize(120, 40)
            ben.until(lambda: "Esc Menu" in ben.text.split("\n")[39])
            ben.send("\x1b")
            ben.sees("Back to the games")
            ben.send("\x1b/b6-a5\r")
            anna.sees("ben zieht b6-a5")
            assert b"48;2;" in anna.output
            assert not re.search(rb"[34]8;[25];", ben.output)
            server.kill()
            server.wait()

    with served() as server:
        assert fingerprint in server.greeting
        anna, ben = guests(server.port)
        with anna, ben:
            anna.sees("ben zieht b6-a5")
            ben.sees("It is anna's turn")
            anna.send("qj")
            assert anna.ends() == 0
            server.send_signal(signal.SIGTERM)
            ben.ends()
            assert anna.restored
            assert ben.restored
            assert "The room is closing" in ben.text
            assert server.wait(20) == 0
    assert "'ben' left" in capfd.readouterr().err, "the log outlasts apps that swap the standard streams"


@pytest.mark.slow
def test_without_a_terminal_there_is_one_line(ssh):
    with served() as server:
        ran = subprocess.run(
            ["ssh", "-T", *ssh(server.port, "anna")], input=b"", capture_output=True, timeout=30
        )
        assert (ran.returncode, ran.stdout) == (1, b"Spielkiste needs a terminal: use ssh -t.\n")


@pytest.mark.slow
def test_a_password_and_a_rejoin_code(ssh):
    with served(SPIELKISTE_PASSWORD="Mühle 3") as server:
        with Terminal(*ssh(server.port, "oma", keyless=True), command="ssh") as oma:
            oma.sees("Room password:")
            oma.send("Mühle 3\r")
            oma.sees("Write it down")
            code = re.search(r"\w{4}-\w{4}-\w{4}", oma.text)[0]
        with Terminal(*ssh(server.port, "oma"), command="ssh") as oma:
            oma.sees("Room password:")
            oma.send("Mühle 3\r")
            oma.sees("Rejoin code of oma:")
            oma.send(code + "\r")
            oma.sees("Type to search")


@pytest.mark.slow
@pytest.mark.parametrize("password", [{}, {"SPIELKISTE_PASSWORD": "never asked"}])
def test_a_listed_key_gets_in_as_the_twelfth(ssh, tmp_path, password):
    others = [part for number in range(11) for part in ssh(0, f"other{number}")[2:4]]
    ssh(0, "anna")
    (tmp_path / "keys").write_text(public(asyncssh.read_private_key(tmp_path / "anna")))
    with (
        served("--authorized-keys", tmp_path / "keys", **password) as server,
        Terminal(*others, *ssh(server.port, "anna"), command="ssh") as anna,
    ):
        anna.sees("Type to search")


@pytest.mark.slow
def test_a_certificate_from_ssh_keygen_gets_in_under_its_name(ssh, tmp_path):
    for name in ("authority", "anna"):
        ssh(0, name)
        asyncssh.read_private_key(tmp_path / name).write_public_key(tmp_path / f"{name}.pub")
    sign = ["ssh-keygen", "-q", "-s", "authority", "-I", "Anna", "-n", "anna", "-V", "-5m:+1h", "anna.pub"]
    subprocess.run(sign, cwd=tmp_path, check=True)
    (tmp_path / "keys").write_text("Cert-Authority " + (tmp_path / "authority.pub").read_text())
    with served("--authorized-keys", tmp_path / "keys") as server:
        with Terminal(*ssh(server.port, "anna")[:-1], f"ben@{LOOPBACK}", command="ssh") as ben:
            ben.sees("Permission denied")
        with Terminal(*ssh(server.port, "anna"), command="ssh") as anna:
            anna.sees("Type to search")


@pytest.mark.slow
def test_a_hang_up_stops_the_room_but_not_under_nohup(ssh):
    with served(under=["nohup"]) as server:
        server.send_signal(signal.SIGHUP)
        with Terminal(*ssh(server.port, "anna"), command="ssh") as anna:
            anna.sees("Type to search")
        server.terminate()
        assert server.wait(20) == 0
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup themselves
    try:
        with served() as server:
            server.send_signal(signal.SIGHUP)
            assert server.wait(20) == 0
    finally:
        signal.signal(signal.SIGHUP, inherited)
