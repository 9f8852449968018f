"""What a terminal's locale variables say."""

import locale
import re
from collections.abc import Mapping

from tui.text.words import ENGLISH, LANGUAGES

_WISH = re.compile(r"([A-Za-z][\w-]*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")


def _first(environment: Mapping[str, str], *names: str) -> str:
    return next((environment[name] for name in names if environment.get(name)), "")


def find_language(name: str) -> str | None:
    """The language for a name such as `pt_BR.UTF-8`: the folder `pt_BR`, or else `pt`."""
    language, _, region = re.split("[.@]", name)[0].replace("-", "_").partition("_")
    for code in (f"{language.lower()}_{region.upper()}", language.lower()):
        if code in LANGUAGES:
            return code
    return None


def _is_c(name: str) -> bool:
    return name.partition(".")[0] in ("C", "POSIX")


def language_of(environment: Mapping[str, str], default_locale: str = "C") -> str:
    """As gettext chooses: by the list in `LANGUAGE`, or else by the locale. The C locale is always English.

    `default_locale` counts where no variable names a locale.
    """
    locale_name = _first(environment, "LC_ALL", "LC_MESSAGES", "LANG") or default_locale
    if _is_c(locale_name):
        return ENGLISH
    for name in (environment.get("LANGUAGE") or locale_name).split(":"):
        if _is_c(name):
            break
        if language := find_language(name):
            return language
    return ENGLISH


def language_of_browser(wishes: str, default: str) -> str:
    """By an `Accept-Language` such as `fr-CH, de;q=0.9`. `default` is for a browser that names none."""
    weights = {name: float(weight or 1) for name, weight in _WISH.findall(wishes)}
    names = sorted(filter(weights.get, weights), key=lambda name: -weights[name])
    return language_of({"LANGUAGE": ":".join(names)}, default_locale="en" if names else default)


def from_windows(name: str) -> str:
    """Windows may spell a locale out, as in `German_Germany`."""
    language = name.partition("_")[0]
    return locale.normalize(language) if len(language) > 3 else name


def is_ascii_only(environment: Mapping[str, str]) -> bool:
    """Whether the locale names another encoding than UTF-8. One that names none counts as UTF-8."""
    name = _first(environment, "LC_ALL", "LC_CTYPE", "LANG").lower()
    # Python turns LANG=C into LC_CTYPE=C.UTF-8 when it starts.
    if name == "c.utf-8" and not environment.get("LC_ALL") and environment.get("LANG") in ("C", "POSIX"):
        return True
    return name in ("c", "posix") or ("." in name and "utf" not in name)
