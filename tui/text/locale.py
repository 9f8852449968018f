"""What a terminal's locale variables say."""

from collections.abc import Mapping

from tui.text.words import LANGUAGES


def _first(environment: Mapping[str, str], *names: str) -> str:
    return next((environment[name] for name in names if environment.get(name)), "")


def language_of(environment: Mapping[str, str]) -> str:
    language = _first(environment, "LC_ALL", "LC_MESSAGES", "LANG")[:2].lower()
    return language if language in LANGUAGES else "en"


def is_ascii_only(environment: Mapping[str, str]) -> bool:
    """Whether the locale names another encoding than UTF-8. One that says nothing is given the benefit."""
    name = _first(environment, "LC_ALL", "LC_CTYPE", "LANG").lower()
    # Python turns LANG=C into LC_CTYPE=C.UTF-8 when it starts.
    if name == "c.utf-8" and not environment.get("LC_ALL") and environment.get("LANG") in ("C", "POSIX"):
        return True
    return name in ("c", "posix") or ("." in name and "utf" not in name)
