"""Players' names, and lists of them as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from rules.notes import SetupError, excerpt

LONGEST_NAME = 24

# Control characters, lone surrogates and line breaks would not stay text in a terminal or a record.
_NOT_TEXT = ("Cc", "Cs", "Zl", "Zp")
_QUOTED = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?=[,;#]|$)')
_BARE = re.compile(r"(?:(?!\s#(?:\s|$))[^,;])*")


def is_text(character: str) -> bool:
    return unicodedata.category(character) not in _NOT_TEXT


def check_name(name: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise SetupError("name-empty")
    if len(name) > LONGEST_NAME:
        raise SetupError("name-long", name=excerpt(name), most=LONGEST_NAME)
    if not all(map(is_text, name)):
        raise SetupError("name-control", name=ascii(name))
    return name


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unquoted(text: str) -> str:
    """Text that does not stand in quotes stays as it is."""
    found = _QUOTED.fullmatch(text)
    return found[1].replace('""', '"') if found else text


def write_names(names: Iterable[str]) -> str:
    """Quoted as in CSV where a name needs it."""
    return ", ".join(
        quoted(name) if name != name.strip() or set(name) & set(',;"#') else name for name in names
    )


def read_names(text: str) -> list[str]:
    """Names between `,` or `;`, up to a comment. A quoted name keeps all its characters.

    The `csv` module cannot tell whether a space stood inside the quotes, and knows one separator.
    """
    names, at = [], 0
    while at < len(text):
        if found := _QUOTED.match(text, at):
            names.append(found[1].replace('""', '"'))
        elif (found := _BARE.match(text, at)) and found[0].strip():
            names.append(found[0].strip())
        at = found.end() if found else at
        if text[at : at + 1] not in (",", ";"):
            break
        at += 1
    return names
