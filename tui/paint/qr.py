"""A QR code as lines of text."""

_MARGIN = 2  # light modules around the code; a wider one would not fit 24 rows
_HALVES = " ▀▄█"


def qr_lines(text: str) -> list[str]:
    """Two modules a cell, with the light ones drawn."""
    import segno  # of the extra `web`

    rows = [list(row) for row in segno.make_qr(text, error="L").matrix_iter(border=_MARGIN)]
    rows.append([0] * len(rows[0]))  # their number is odd
    return [
        "".join(_HALVES[(not upper) + 2 * (not lower)] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]
