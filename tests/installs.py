"""Installs the last commit outside the checkout, with the newest versions that pyproject.toml allows.

    python -m tests.installs [--all] [PYTHON ...]

It builds the wheel from the sdist and installs it by pip. `--all` adds a git URL and `uv tool install`.
Each install must then play a game locally, over OpenSSH with a key, and over a WebSocket.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from itertools import product
from pathlib import Path

from rules import catalogue
from tests.serve.guests import openssh_arguments, served
from tests.serve.web_guests import Client
from tests.tui.real_terminal import Terminal

UV = Path(sys.executable).with_name("uv")
FIRST_MOVE, ANSWER = "dame\r\r/c3-d4\r", "Computer moved"
PROJECT = Path(__file__).resolve().parent.parent


def run(*command, **environment):
    ran = subprocess.run(
        list(map(str, command)), env=os.environ | environment, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def by_pip(python, source, folder):
    run(python, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", source)


def by_uv(python, source, folder):
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run(UV, "tool", "install", "--python", python, source, **places)


def play_locally(command):
    assert len(json.loads(run(command, "list", "--json"))) == len(catalogue)
    assert "Zwickmühle" in run(command, "rules", "muehle", "--lang", "de")
    with Terminal(command=str(command)) as terminal:
        terminal.sees("Type to search")
        terminal.send(FIRST_MOVE)
        terminal.sees(ANSWER)


def play_over_openssh(server, folder):
    with Terminal(*openssh_arguments(folder, server.port, "anna"), command="ssh") as anna:
        anna.sees("Type to search")
        assert "rejoin code" not in anna.text, "the key was not taken"
        anna.send(FIRST_MOVE)
        anna.sees(ANSWER)


async def play_over_a_websocket(server):
    client = Client(server.link)
    async with client.http:
        await client.join("Ben")
        assert (await client.get()).is_room
        ben = await client.enter("Type to search")
        await ben.does(FIRST_MOVE, ANSWER)


def build():
    """Returns what can be installed, by its kind."""
    run("git", "clone", PROJECT, "clone")
    run(UV, "build", "--out-dir", "dist", "clone")
    with tarfile.open(next(Path("dist").glob("*.tar.gz"))) as sdist:
        assert "constraints.txt" in {name.partition("/")[2] for name in sdist.getnames()}
    wheel = next(Path("dist").resolve().glob("*.whl"))
    return {"wheel": wheel.as_uri(), "git": f"git+{Path('clone').resolve().as_uri()}"}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--all", action="store_true")
    parser.add_argument("pythons", nargs="*", default=[sys.executable])
    arguments = parser.parse_args()
    ways = list(product(("wheel", "git"), (by_pip, by_uv))) if arguments.all else [("wheel", by_pip)]
    os.environ.update(LANGUAGE="en", LC_ALL="C.UTF-8")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        sources = build()
        for number, (python, (source, install)) in enumerate(product(arguments.pythons, ways)):
            folder = Path(str(number)).resolve()
            os.environ["SPIELKISTE_HOME"] = str(folder / "home")
            install(python, f"spielkiste[web] @ {sources[source]}", folder)
            play_locally(command := folder / "bin" / "spielkiste")
            with served("--web", 0, command=command) as server:
                play_over_openssh(server, folder)
                asyncio.run(play_over_a_websocket(server))
            print(run(python, "--version").strip(), source, install.__name__, "plays", flush=True)


if __name__ == "__main__":
    main()
