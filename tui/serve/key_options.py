"""The options before a key in an authorized_keys file, as sshd(8) defines them."""

import ipaddress
import math
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase

from rules.notes import RefusalError, excerpt

_OPTION = re.compile(r'([\w-]+)(?:="((?>(?:\\"|[^"])*))")?(?:,|$)')
_TIME = re.compile(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(z|utc)?", re.IGNORECASE | re.ASCII)
_ADDRESS_PATTERN = re.compile(r"[0-9.*?]+|[0-9a-f*?]+|[0-9a-f*?]*:[0-9a-f:.*?]*")

# They forbid, allow or narrow what a room never does, or ask for what it does anyway.
_IGNORED_FLAGS = {
    *("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc"),
    *("no-agent-forwarding", "no-port-forwarding", "no-x11-forwarding", "no-user-rc"),
    *("touch-required", "no-verify-required"),
}
_IGNORED_VALUES = {"permitopen", "permitlisten", "tunnel"}
_FLAGS = {"restrict", "pty", "no-pty", "cert-authority", *_IGNORED_FLAGS}
_VALUES = {"from", "expiry-time", "principals", *_IGNORED_VALUES}
_UNSUPPORTED = {"command", "environment", "no-touch-required", "verify-required"}


@dataclass(frozen=True)
class Source:
    """One entry of `from=`: a network, or an address with wildcards."""

    pattern: ipaddress.IPv4Network | ipaddress.IPv6Network | str
    negated: bool

    def matches(self, address: str) -> bool:
        if isinstance(self.pattern, str):
            return fnmatchcase(address, self.pattern)
        return ipaddress.ip_address(address) in self.pattern


@dataclass(frozen=True)
class KeyOptions:
    sources: tuple[Source, ...] | None = None
    expiry: float = math.inf
    terminal: bool = True
    authority: bool = False
    principals: frozenset[str] | None = None

    def allows_address(self, address: str) -> bool:
        if self.sources is None:
            return True
        matching = [source for source in self.sources if source.matches(address)]
        return bool(matching) and not any(source.negated for source in matching)


def read_options(text: str) -> KeyOptions:
    """Whatever would not be honoured is refused."""
    options, at = KeyOptions(), 0
    while at < len(text):
        found = _OPTION.match(text, at)
        if not found:
            raise RefusalError("key-option-syntax", option=excerpt(text[at:]))
        name, value, at = found[1].lower(), found[2], found.end()
        if name in _UNSUPPORTED:
            raise RefusalError("key-option-unsupported", option=name)
        if name not in _FLAGS | _VALUES:
            raise RefusalError("key-option-unknown", option=excerpt(found[1]))
        if (name in _FLAGS) != (value is None):
            raise RefusalError("key-option-syntax", option=excerpt(found[0]))
        if value is None:
            options = _with_flag(options, name)
        else:
            options = _with_value(options, name, value.replace('\\"', '"'))
    if options.principals is not None and not options.authority:
        raise RefusalError("key-principals-alone")
    return options


def _with_flag(options: KeyOptions, name: str) -> KeyOptions:
    if name in ("restrict", "no-pty", "pty"):  # the last of them counts
        return replace(options, terminal=name == "pty")
    if name == "cert-authority":
        return replace(options, authority=True)
    return options


def _with_value(options: KeyOptions, name: str, value: str) -> KeyOptions:
    if name == "expiry-time":
        return replace(options, expiry=min(options.expiry, _read_time(value)))
    if name == "from" and options.sources is None:
        return replace(options, sources=tuple(map(_read_source, value.split(","))))
    if name == "principals" and options.principals is None:
        if not value.strip(", "):
            raise RefusalError("key-option-syntax", option=f'{name}="{excerpt(value)}"')
        return replace(options, principals=frozenset(filter(None, value.split(","))))
    if name in _IGNORED_VALUES:
        return options
    raise RefusalError("key-option-twice", option=name)


def _read_time(text: str) -> float:
    """In this machine's time zone, unless it ends in Z."""
    if found := _TIME.fullmatch(text):
        year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
        try:
            zone = UTC if found[7] else None
            return datetime(year, month, day, hour, minute, second, tzinfo=zone).timestamp()
        except (ValueError, OverflowError):
            pass
    raise RefusalError("key-expiry", time=excerpt(text))


def _read_source(text: str) -> Source:
    """No host name is looked up, so one in the list would silently match nobody."""
    entry = text.strip().lower()
    pattern, negated = entry.removeprefix("!"), entry.startswith("!")
    if ("*" in pattern or "?" in pattern) and _ADDRESS_PATTERN.fullmatch(pattern):
        return Source(pattern, negated)
    try:
        return Source(ipaddress.ip_network(pattern), negated)
    except ValueError:
        raise RefusalError("key-source", source=excerpt(text)) from None
