import gc
import os
import sys

import pytest
from hypothesis import settings

from tests import matrix

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Without bytecode, each of the many processes that the tests start would compile the whole project.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(trylast=True)  # after `-k`
def pytest_collection_modifyitems(config, items):
    if not matrix.FULL:
        others = set(matrix.left_out(items))
        if not (config.option.keyword or any("::" in argument for argument in config.args)):
            others.update(item for item in items if item.get_closest_marker("slow"))
        config.hook.pytest_deselected(items=list(others))
        items[:] = [item for item in items if item not in others]


def pytest_report_header():
    return "the full matrix" if matrix.FULL else "a sample of the large sweeps; FULL_MATRIX=1 runs all cases"


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of the room and the terminal often wait."""
    return min(os.cpu_count() + 1, 8)


def pytest_collection_finish():
    """Or each full collection of garbage would look through all modules and thousands of tests."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 20)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches a real games file or config folder, or depends on its terminal and locale."""
    monkeypatch.setenv("SPIELKISTE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SPIELKISTE_CONFIG", str(tmp_path / "config"))
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    for name in (
        "LANGUAGE",
        "LC_ALL",
        "LC_CTYPE",
        "LC_MESSAGES",
        "NO_COLOR",
        "COLORTERM",
        "TEXTUAL_ANIMATIONS",
    ):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def closed_widgets_go_at_once(monkeypatch):
    """So that whatever still uses one shows in the tests."""
    monkeypatch.setattr("tui.shell.internals.TAKE_APART_SECONDS", 0.01)
