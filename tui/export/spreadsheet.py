"""A document as CSV."""

import csv
import io
import re
from decimal import Decimal

from tui.export.document import Document, Value
from tui.text.words import Words

# What English and German spreadsheets read as part of a date, a time or a number.
_NUMBER_WORD = re.compile(
    r"""jan(uary?)? | jän(ner)? | feb(ruary?)? | m[aä]r(ch|z)? | mrz | apr(il)? | ma[iy] | jun[ei]? | jul[iy]?
    | aug(ust)? | sep(t|tember)? | o[ck]t(ober)? | nov(ember)? | de[cz](ember)?
    | (mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(day)?
    | mo | di | mi | do | fr | sa | so | (mon|diens|donners|frei|sams|sonn)tag | mittwoch
    | [ap]m? | e | t | eur | usd""",
    re.IGNORECASE | re.VERBOSE,
)
_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]|\s*(true|false|wahr|falsch|#\w+[/!?][\w!]*)\s*$", re.IGNORECASE)


def as_csv(document: Document, words: Words) -> str:
    """With the byte order mark by which Excel knows UTF-8, and the separator of the language."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=words("paper.separator"))
    writer.writerows([_written(value, words) for value in row] for row in document.values)
    return "\ufeff" + text.getvalue()


def _written(value: Value, words: Words) -> object:
    if isinstance(value, Decimal):
        return str(value).replace(".", words("figure.point"))
    return "'" + value if isinstance(value, str) and _would_be_converted(value) else value


def _would_be_converted(text: str) -> bool:
    """Into a formula, a truth value, a number or a date."""
    letters = re.findall(r"[^\W\d_]+", text)
    return bool(
        _FORMULA.match(text) or (re.search(r"\d", text) and all(map(_NUMBER_WORD.fullmatch, letters)))
    )
