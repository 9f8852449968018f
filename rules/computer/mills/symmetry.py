"""The 16 ways to turn and mirror the Mühle board, and to swap its inner and outer square."""

from itertools import product

from rules.fields import field_name
from rules.games.mills.plans import LARGE


def _image(point: str, across: int, up: int, transposed: bool, inside_out: bool) -> int:
    x, y = (ord(point[0]) - ord("d")) * across, (int(point[1]) - 4) * up
    if transposed:
        x, y = y, x
    if inside_out:
        square = max(abs(x), abs(y))
        x, y = x // square * (4 - square), y // square * (4 - square)
    return LARGE.numbers[field_name(x + 3, y + 3)]


# For each way, where each point goes. The first changes nothing.
SYMMETRIES = tuple(
    tuple(_image(point, across, up, transposed, inside_out) for point in LARGE.points)
    for across, up, transposed, inside_out in product((1, -1), (1, -1), (False, True), (False, True))
)
