import pytest

from tests.tui.driver import new_host
from tests.tui.storing import Clock


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("time.time", clock := Clock())
    return clock


@pytest.fixture
def open_host(own_home):
    hosts = []
    yield lambda: hosts.append(new_host(own_home)) or hosts[-1]
    for host in hosts:
        host.close()
