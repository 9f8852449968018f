"""The computer of the first release as an opponent. It comes from git, and has a process of its own."""

import atexit
import json
import subprocess
import sys
import tarfile
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.opponents_peers import Player

COMMIT = "1a2a33e"
_SERVER = """
import json, sys, time
from rules import Match

played = []
for line in sys.stdin:
    game, options, moves, nodes = json.loads(line)
    if not played or (match.game, match.options) != (game, options) or moves[: len(played)] != played:
        match, played = Match(game, ["A", "B"], options), []
    for move in moves[len(played) :]:
        match.play(move)
    played, started = moves, time.process_time()
    move = None if match.over else match.suggest("hard", nodes=nodes)
    print(json.dumps([move, time.process_time() - started]), flush=True)
"""


@cache
def _server():
    folder, project = TemporaryDirectory(), Path(__file__).parents[2]
    atexit.register(folder.cleanup)
    archive = subprocess.run(["git", "archive", COMMIT, "rules"], cwd=project, capture_output=True)
    if archive.returncode:
        raise ImportError(f"commit {COMMIT} of this project")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder.name, filter="data")
    command = [sys.executable, "-S", "-c", _SERVER]  # without site-packages, where today's rules are
    return subprocess.Popen(
        command, cwd=folder.name, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


class Released(Player):
    """Its `hard`."""

    def __init__(self, nodes, seed=None):
        self._nodes = nodes

    def move(self, match):
        server = _server()
        print(
            json.dumps([match.game, match.options, match.moves, self._nodes]), file=server.stdin, flush=True
        )
        move, seconds = json.loads(server.stdout.readline())
        self.seconds_elsewhere += seconds
        self.drawn = move is None  # it calls one king each a draw a move sooner
        return move or match.legal()[0]
