"""Names over narrow columns. However short they get, different names stay different."""

import re
from collections import Counter
from collections.abc import Sequence

from tui.paint.canvas import fit, fit_name, width_of

_BREAK = re.compile(r"(?<=[^- ]-)(?=[^- ])| +")


def fit_names(names: Sequence[str], width: int) -> list[str]:
    """Those that begin alike keep their ends too, or failing that get their seat's number."""
    short = {name: fit_name(name, width) for name in names}
    for tail in range(1, width):
        alike = Counter(short.values())
        for name, shown in short.items():
            if alike[shown] > 1 and shown != name:
                end = name[-tail:] if width_of(name[-tail:]) <= width - 3 else str(names.index(name) + 1)
                short[name] = fit(name[:width] + "  ", width - width_of(end)) + end
    return [short[name] for name in names]


def name_lines(names: Sequence[str], width: int) -> list[list[str]]:
    """Each on one line, or on two where it has a hyphen or a space to break at."""
    firsts, seconds = zip(*(_halves(name, width) for name in names), strict=True)
    lines = zip(fit_names(firsts, width), fit_names(seconds, width), strict=True)
    return [[first, second] if second else [first] for first, second in lines]


def _halves(name: str, width: int) -> tuple[str, str]:
    """The first is as long as fits."""
    halves = [(name[: found.start()], name[found.end() :]) for found in _BREAK.finditer(name)]
    if width_of(name) <= width or not halves:
        return name, ""
    fitting = [pair for pair in halves if width_of(pair[0]) <= width]
    if not fitting and not fit_name(name, width).endswith("…"):
        return name, ""
    return fitting[-1] if fitting else halves[0]
