"""Brings every language's catalogues in line with the English ones, or starts a new language.

python -m tui.text.update [NEW_LANGUAGE]
"""

import argparse
import re
import sys
from collections.abc import Mapping
from pathlib import Path

import polib

from tui.text.words import ENGLISH, FOLDER, LANGUAGE_CODE, LANGUAGES


def updated(language: str) -> dict[Path, str]:
    """What each catalogue of the language should hold. Raises ValueError if one cannot be read."""
    old = {path.name: _read(path) for path in sorted((FOLDER / language).glob("*.po"))}
    # A key keeps its translation when it moves to another catalogue.
    known = {entry.msgid: entry for messages in old.values() for entry in messages if not entry.obsolete}
    texts = {}
    for source in sorted((FOLDER / ENGLISH).glob("*.po")):
        english, new = _read(source), polib.POFile(wrapwidth=0)
        new.metadata = english.metadata | {"Language": language}
        if source.name in old:
            new.header = old[source.name].header
            new.metadata |= old[source.name].metadata
        # The plural rule is the language's, so a translator states it once.
        if "language.po" in old and "Plural-Forms" in old["language.po"].metadata:
            new.metadata["Plural-Forms"] = old["language.po"].metadata["Plural-Forms"]
        for entry in english:
            new.append(_merged(entry, known.get(entry.msgid), _plurals(new.metadata)))
        texts[FOLDER / language / source.name] = str(new)
    return texts


def _read(path: Path) -> polib.POFile:
    try:
        return polib.pofile(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from error


def _plurals(metadata: Mapping[str, str]) -> int:
    found = re.search(r"nplurals\s*=\s*(\d)", metadata["Plural-Forms"])
    return int(found[1]) if found else 2


def _merged(english: polib.POEntry, old: polib.POEntry | None, plurals: int) -> polib.POEntry:
    """The old translation, under today's English text."""
    old = old or polib.POEntry()
    lines = list(english.msgstr_plural.values()) or [english.msgstr]
    if english.comment:
        lines.append(f"Note: {english.comment}")
    entry = polib.POEntry(
        msgid=english.msgid,
        msgid_plural=english.msgid_plural,
        comment="\n".join(line.strip() for line in lines),
        tcomment=old.tcomment,
        flags=old.flags,
    )
    forms = old.msgstr_plural or {0: old.msgstr}
    if english.msgid_plural:
        entry.msgstr_plural = {number: forms.get(number, "") for number in range(plurals)}
    else:
        entry.msgstr = forms.get(0, "")
    return entry


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tui.text.update", description="Bring the catalogues in line with the English ones."
    )
    parser.add_argument("new", nargs="?", metavar="NEW_LANGUAGE", help="start this one, such as fr or pt_BR")
    new = parser.parse_args().new
    languages = set(LANGUAGES)
    if new is not None:
        if not LANGUAGE_CODE.fullmatch(new):
            parser.error(f"{new!r} is not a language code such as fr or pt_BR")
        languages.add(new)
    for language in sorted(languages - {ENGLISH}):
        try:
            texts = updated(language)
        except ValueError as error:
            sys.exit(str(error))
        (FOLDER / language / "rules").mkdir(parents=True, exist_ok=True)
        for path, text in texts.items():
            path.write_text(text, encoding="utf-8", newline="\n")
        entries = [entry for text in texts.values() for entry in polib.pofile(text)]
        done = sum(entry.translated() for entry in entries)
        print(f"{language}: {done} of {len(entries)} messages are translated")


if __name__ == "__main__":
    main()
