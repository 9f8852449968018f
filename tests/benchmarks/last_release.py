"""An earlier release, taken from git, to measure against in the same run."""

import os
import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

COMMIT = "5f43857"
PROJECT = Path(__file__).parents[2]


def unpack(folder, commit=COMMIT):
    archive = subprocess.run(
        ["git", "archive", commit, "rules", "tui"], cwd=PROJECT, capture_output=True, check=True
    )
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return Path(folder)


def environment(code, home):
    """In which `python -P -m tui` runs the code in that folder."""
    return os.environ | {"PYTHONPATH": str(code), "SPIELKISTE_HOME": str(home)}
