import sys

import pytest


class SkippedModule(pytest.File):
    def collect(self):
        pytest.skip("the room does not run on Windows, which gets no asyncssh")


def pytest_pycollect_makemodule(module_path, parent):
    """A mark would come too late: the modules import asyncssh."""
    if sys.platform == "win32":
        return SkippedModule.from_parent(parent, path=module_path)
    return None
