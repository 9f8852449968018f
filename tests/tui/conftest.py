import pytest

from tests.tui.driver import new_host


@pytest.fixture
def open_host(own_home):
    hosts = []
    yield lambda: hosts.append(new_host(own_home)) or hosts[-1]
    for host in hosts:
        host.close()
