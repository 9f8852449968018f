"""A key or a certificate that a client offers, and the line of the keys file that lets it in."""

import base64
import ipaddress
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import asyncssh

from tui.model.seats import name_key
from tui.serve.key_options import KeyOptions
from tui.serve.keys_file import ListedKey

_USER_CERTIFICATE = 1


class OfferedKey(NamedTuple):
    """`key` is what must sign, and what a name then belongs to: so a renewed certificate keeps the name."""

    key: bytes
    certificate: Any = None  # asyncssh does not export the class

    def find_line(self, lines: Iterable[ListedKey], name: str, address: str) -> ListedKey | None:
        """As in sshd, the first line counts that has the key and whose conditions are met."""
        address = address.partition("%")[0]  # without the interface of a link-local address
        for line in lines:
            if (
                self._is_meant(line, name, address)
                and time.time() <= line.options.expiry
                and line.options.allows_address(address)
            ):
                return line
        return None

    def may_have_terminal(self, options: KeyOptions) -> bool:
        return options.terminal and (self.certificate is None or "permit-pty" in self.certificate.options)

    def _is_meant(self, line: ListedKey, name: str, address: str) -> bool:
        if self.certificate is None:
            return not line.options.authority and line.key == self.key
        if not line.options.authority or line.key != self.certificate.signing_key.public_data:
            return False
        if not _is_usable(self.certificate, address):
            return False
        if line.options.principals is None:
            return name_key(name) in map(name_key, self.certificate.principals)
        return not line.options.principals.isdisjoint(self.certificate.principals)


def read_offer(data: bytes) -> OfferedKey | None:
    """None for a certificate that is damaged or wrongly signed, or has an unknown critical option."""
    algorithm = data[4 : 4 + int.from_bytes(data[:4])]
    if b"-cert-" not in algorithm:
        return OfferedKey(data)
    try:
        certificate = asyncssh.import_certificate(algorithm + b" " + base64.b64encode(data))
    except ValueError:
        return None
    return OfferedKey(certificate.key.public_data, certificate)


def _is_usable(certificate: Any, address: str) -> bool:
    try:
        certificate.validate(_USER_CERTIFICATE, None)
    except ValueError:
        return False
    if "force-command" in certificate.options:  # it was made for something else
        return False
    networks = certificate.options.get("source-address")
    return networks is None or any(ipaddress.ip_address(address) in network for network in networks)
