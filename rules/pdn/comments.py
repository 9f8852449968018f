"""The comments and variations of a game. They are looked for only when it is opened."""

import re
from itertools import chain

from rules.pdn.reader import whole_moves
from rules.pdn.text import GameText, move_spans

LONGEST_COMMENT = 5000

_PART = re.compile(r"\{([^}]*+)\}|[%;]([^\n]*+)|([()])|([^{%;()]++)")


def comments_of(text: GameText) -> dict[int, str]:
    """By the number of moves before them. A variation stands as it was written, in its brackets."""
    bounds = [text.start, *chain.from_iterable(move_spans(text)), text.end]
    gaps = (text.source[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    comments: dict[int, str] = {}
    for moves, gap in zip(whole_moves(text)[1], gaps, strict=False):
        if comment := _comment_in(gap):
            comments[moves] = f"{comments.get(moves, '')} {comment}".strip()
    return comments


def _comment_in(gap: str) -> str:
    parts, depth = [], 0
    for comment, remark, bracket, other in _PART.findall(gap[: 2 * LONGEST_COMMENT] + "}"):
        depth += bracket == "("
        parts.append(f" {comment or remark} " if comment or remark else (bracket or other) * (depth > 0))
        depth -= bracket == ")"
    said = re.sub(r"\[%[^\]]*+\]", "", "".join(parts))  # for programs, such as [%clk 0:03:00]
    said = " ".join(said.split()).replace("( ", "(").replace(" )", ")")
    return said[:LONGEST_COMMENT] if any(map(str.isalnum, said)) else ""
