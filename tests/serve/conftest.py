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


@pytest.fixture
def ssh(tmp_path):
    """Gives the arguments for OpenSSH's client."""
    from tests.serve.guests import LOOPBACK, new_key  # not on Windows

    def arguments(port, name, *, keyless=False):
        key = tmp_path / name
        if not key.exists():
            new_key().write_private_key(key)
            key.chmod(0o600)
        settings = [
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "LogLevel=ERROR",
            "IdentityAgent=none",
        ]
        settings += [
            "IdentitiesOnly=yes",
            "SendEnv=LANG COLORTERM",
            f"PubkeyAuthentication={'no' if keyless else 'yes'}",
        ]
        return [
            "-F",
            "/dev/null",
            "-i",
            key,
            "-p",
            str(port),
            *(f"-o{each}" for each in settings),
            f"{name}@{LOOPBACK}",
        ]

    return arguments
