"""A command loads only what it needs."""

import subprocess
import sys

import pytest

CODE = "import sys; from tui.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"


@pytest.mark.parametrize(
    ("command", "needed", "not_needed"),
    [
        ("history", "tui.cli.stored", {"textual", "tui.room", "tui.learning", "tui.cli.playing"}),
        ("list", "tui.cli.games", {"textual", "sqlite3", "tui.export", "tui.table"}),
    ],
)
def test_a_command_imports_no_other_commands_modules(command, needed, not_needed):
    ran = subprocess.run([sys.executable, "-c", CODE, command], capture_output=True, text=True, check=True)
    loaded = set(ran.stderr.split())
    assert needed in loaded
    assert loaded & not_needed == set()
