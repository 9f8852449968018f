"""Passwords and codes: how they are made, and how they are hashed for storing and comparing."""

import hashlib
import hmac
import secrets
import stringprep
import unicodedata

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be mistaken for another


def digest(secret: str | bytes) -> str:
    return hashlib.sha256(
        secret if isinstance(secret, bytes) else secret.encode(errors="replace")
    ).hexdigest()


def normalised(secret: str) -> str:
    """As in RFC 4013. SSH's `password` method delivers a secret in this form, and other ways as typed."""
    visible = "".join(letter for letter in secret if not stringprep.in_table_b1(letter))
    spaced = "".join(" " if stringprep.in_table_c12(letter) else letter for letter in visible)
    return unicodedata.normalize("NFKC", spaced).strip()


def new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3))


def code_digest(code: str) -> str:
    """Letter case, dashes and spaces do not count."""
    return digest("".join(filter(str.isalnum, normalised(code).lower())))


def is_code(typed: str, expected_digest: str) -> bool:
    return hmac.compare_digest(code_digest(typed), expected_digest)
