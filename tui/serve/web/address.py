"""Where browsers find the room, and which requests are meant for it."""

import ipaddress
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address

import ifaddr
from yarl import URL

from rules.notes import RefusalError, excerpt
from tui.serve.door import is_loopback

_HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tun", "utun", "vboxnet", "virbr", "vmnet", "wg")


class WebAddress:
    """The room listens on `host` and `port`. Guests come by `url`, if a proxy or a name leads there.

    `proxy` is the address of the one peer whose `X-Forwarded-For` is trusted.
    """

    def __init__(self, host: str, port: int, url: str | None = None, proxy: str | None = None) -> None:
        self.host = host
        self.port = port
        self._url = None if url is None else _origin(url.lower())
        self._proxy = None if proxy is None else _ip(proxy)
        if url is not None and self._url is None:
            raise RefusalError("bad-web-url", url=excerpt(url))
        if proxy is not None and self._proxy is None:
            raise RefusalError("bad-proxy", address=excerpt(proxy))

    @property
    def is_public(self) -> bool:
        """Whether other machines get here. Through a proxy they do, even on loopback."""
        has_public_name = self._url is not None and not is_loopback(self._url.host or "")
        return not is_loopback(self.host) or has_public_name or self._proxy is not None

    @property
    def is_unencrypted(self) -> bool:
        """Whether other machines can get here by plain HTTP."""
        has_https = self._url is not None and self._url.scheme == "https"
        return not is_loopback(self.host) or (self.is_public and not has_https)

    def is_own_host(self, header: str) -> bool:
        """Guards against DNS rebinding: a foreign site cannot use an IP address or this machine's name."""
        asked = _origin(f"http://{header}")
        if not (asked and (name := asked.host)):
            return False
        if is_loopback(name) or (self._url and name == self._url.host):
            return True
        machine = socket.gethostname().lower()
        names = (self.host.lower(), machine, machine.partition(".")[0] + ".local")
        return not is_loopback(self.host) and (name in names or _ip(name) is not None)

    def has_tls(self, origin: str) -> bool:
        """Whether the origin has the name of an `https` URL in `--web-url`."""
        page, url = _origin(origin), self._url
        return bool(page and url and url.scheme == "https" and page.host == url.host)

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Whether a request comes from one of the room's own pages."""
        page = _origin(origin)
        if self.has_tls(origin):
            return page == self._url  # the same name without TLS could be anybody
        return page is not None and page in (self._url, _origin(f"http://{host}"))

    def is_proxy(self, peer: str) -> bool:
        return self._proxy is not None and _ip(peer) == self._proxy

    def guest_address(self, peer: str, forwarded: Sequence[str]) -> str:
        """Only the last of `X-Forwarded-For` is the proxy's own. The guest may have made up the others."""
        last = _ip(forwarded[-1].rpartition(",")[2].strip()) if forwarded and self.is_proxy(peer) else None
        return str(last) if last else peer

    def link(self, table: int | None = None, seen_at: str = "") -> str:
        """For other people. `seen_at` is the origin by which the one who shows it has come."""
        own = _origin(seen_at)
        base = self._url or (own if own and not is_loopback(own.host or "") else self._direct_url())
        return f"{base}/" if table is None else f"{base}/?table={table}"

    def _direct_url(self) -> URL:
        on_all = not self.host or ((number := _ip(self.host)) and number.is_unspecified)
        host = _local_network_address(ipv6=":" in self.host) if on_all else self.host
        return URL.build(scheme="http", host=host, port=self.port)


def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _origin(text: str) -> URL | None:
    """None for anything but a scheme, a host and a port."""
    try:
        url = URL(text)
        if url.scheme in ("http", "https") and url.host and url.path_qs == "/" and "@" not in text:
            return url.origin().with_port(None if url.is_default_port() else url.port)
    except ValueError:
        return None
    return None


def _local_network_address(*, ipv6: bool) -> str:
    """The one that a phone on the same Wi-Fi most likely reaches. A laptop's changes from place to place."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if each.is_IPv6 == ipv6 and not (address.is_loopback or address.is_link_local):
                elsewhere = [address not in network for network in _HOME_NETWORKS]
                found.append((adapter.name.startswith(_VIRTUAL_ADAPTERS), elsewhere, str(address)))
    return min(found)[2] if found else "localhost"
