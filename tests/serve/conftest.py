import sys
from functools import partial

import pytest


class SkippedModule(pytest.File):
    def collect(self):
        pytest.skip("the room does not run on Windows, which gets no asyncssh")


def pytest_pycollect_makemodule(module_path, parent):
    """A mark would come too late: the modules import asyncssh."""
    if sys.platform == "win32":
        return SkippedModule.from_parent(parent, path=module_path)
    return None


@pytest.fixture
def ssh(tmp_path):
    """Gives the arguments for OpenSSH's client."""
    from tests.serve.guests import openssh_arguments  # not on Windows

    return partial(openssh_arguments, tmp_path)
