"""Installs the last commit in every way, outside the checkout: `python -m tests.installs [PYTHON ...]`.

A wheel and a git URL, each by pip and by `uv tool install` (which must be on the PATH). Each must then play.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from rules import catalogue
from tests.tui.real_terminal import Terminal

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
    run("uv", "tool", "install", "--python", python, source, **places)


def check(command):
    assert len(json.loads(run(command, "list", "--json"))) == len(catalogue)
    assert "Zwickmühle" in run(command, "rules", "muehle", "--lang", "de")
    with Terminal("--lang", "de", command=str(command)) as terminal:
        terminal.sees("Spielkiste")
        terminal.send("dame\r\r/c3-d4\r")
        terminal.sees("Computer zog")


def main(pythons):
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        run("git", "clone", PROJECT, "clone")
        run("uv", "build", "--wheel", "--out-dir", "dist", "clone")
        sources = {
            "wheel": next(Path("dist").resolve().glob("*.whl")),
            "git": f"git+{Path('clone').resolve().as_uri()}",
        }
        for number, (python, source, install) in enumerate(product(pythons, sources, (by_pip, by_uv))):
            folder = Path(str(number)).resolve()
            os.environ["SPIELKISTE_HOME"] = str(folder / "home")
            install(python, sources[source], folder)
            check(folder / "bin" / "spielkiste")
            print(run(python, "--version").strip(), source, install.__name__, "plays", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
