"""Lasting ids. They are the same on every machine, unlike the numbers that one file gives its rows."""

import hashlib
import json
import secrets

_BYTES = 12


def new_uid() -> str:
    return secrets.token_hex(_BYTES)


def derived_uid(*parts: object) -> str:
    """For something that two machines may each make by themselves. Stored ids rest on this formula."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=_BYTES).hexdigest()
