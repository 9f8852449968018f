"""Sends one message through Apprise. It reads the address, subject and body as JSON from standard input.

It is a process of its own, so that neither loading Apprise nor a service that hangs can hold up the room.
"""

import json
import sys

import apprise


def is_address(address: str) -> bool:
    return bool(apprise.Apprise().add(address))


def send(address: str, subject: str, body: str) -> bool:
    return bool(apprise.Apprise(address).notify(body, subject, body_format=apprise.NotifyFormat.TEXT))


if __name__ == "__main__":
    sys.exit(0 if send(*json.load(sys.stdin)) else 1)
