"""A document as one HTML page that needs no other file, and prints on A4."""

from html import escape

from tui.export.document import Box, Document, Grid, Row
from tui.text.words import Words

_STYLE = """
@page { size: A4; margin: 15mm; }
body { font: 10.5pt/1.3 system-ui, sans-serif; color: #1c1c1c; background: #fff; }
body { max-width: 180mm; margin: 0 auto; }
@media screen { body { padding: 10mm 4mm; } }
h1, h2 { font-family: Georgia, serif; break-after: avoid; }
h1 { font-size: 22pt; margin: 0; border-bottom: 1.5pt solid #a32a22; }
h2 { font-size: 14pt; margin: 7mm 0 0; }
h1, p, th, td { overflow-wrap: anywhere; }
p { margin: 2mm 0; }
div + p { margin-top: 5mm; font-weight: bold; break-before: avoid; }
table { width: 100%; margin-top: 3mm; border-collapse: collapse; font-variant-numeric: tabular-nums; }
tbody, tr { break-inside: avoid; }
tbody { border-bottom: 0.5pt solid #aaa; }
th, td { padding: 1.1mm 1.5mm; text-align: right; vertical-align: baseline; }
thead { border-bottom: 1.2pt solid; }
thead th { vertical-align: bottom; }
.label { text-align: left; }
.foot { font-weight: bold; border-top: 1.2pt solid; border-bottom: 0; break-before: avoid; }
.sheet { table-layout: fixed; }
.sheet th, .sheet td { text-align: center; padding-inline: 0.6mm; }
.sheet tr > * + * { border-left: 0.5pt solid #aaa; }
.sheet tr > :first-child { width: 28mm; text-align: left; }
.crowded { font-size: 8.5pt; }
.list td:not(.label), .list th:not(.label) { white-space: nowrap; }
small { display: block; color: #555; font-size: 75%; font-weight: normal; }
.star { font-weight: bold; color: #a32a22; }
.struck { text-decoration: line-through #a32a22; font-weight: bold; }
.printed { color: #777; }
@media screen {
  div { overflow-x: auto; }
  th, td { overflow-wrap: break-word; }
  .sheet { table-layout: auto; }
  .sheet th, .sheet td { padding-inline: 1.5mm; }
  .sheet tr > :first-child { width: auto; }
  tr > :first-child { position: sticky; left: 0; background: #fff; }
}
"""
_CROWDED = 7  # columns


def as_html(document: Document, words: Words) -> str:
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{words.language.replace("_", "-")}">',
        '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(document.title)}</title><style>{_STYLE}</style></head>",
        f"<body><h1>{escape(document.title)}</h1>",
        document.facts and f"<p>{escape(document.facts)}</p>",
        *(line for grid in document.grids for line in _table(grid)),
        document.closing and f"<p>{escape(document.closing)}</p>",
        "</body></html>",
    ]
    return "\n".join(filter(None, lines)) + "\n"


def _table(grid: Grid) -> list[str]:
    def row(boxes: Row, tag: str = "td") -> str:
        return (
            "<tr>"
            + "".join(_cell(box, tag, is_label=at < grid.labels) for at, box in enumerate(boxes))
            + "</tr>"
        )

    kind = "list" if grid.labels else "sheet crowded" if len(grid.head) > _CROWDED else "sheet"
    parts = [Box(), *[Box(note=short) for _, short in grid.parts] * (len(grid.head) - 1)]
    head = row(grid.head, "th") + (row(parts, "th") if grid.parts else "")
    return [
        grid.heading and f"<h2>{escape(grid.heading)}</h2>",
        f'<div><table class="{kind}"><thead>{head}</thead>',
        *(f"<tbody>{''.join(map(row, block))}</tbody>" for block in grid.blocks),
        # A <tfoot> would put the totals under every page.
        f'<tbody class="foot">{"".join(map(row, grid.foot))}</tbody>' if grid.foot else "",
        "</table></div>",
    ]


def _cell(box: Box, tag: str, *, is_label: bool) -> str:
    attributes = ' class="label"' if is_label else ""
    if box.span > 1:
        attributes += f' colspan="{box.span}"'
    text = (
        escape(box.text)
        if box.ink in ("plain", "open")
        else f'<span class="{box.ink}">{escape(box.text)}</span>'
    )
    note = box.note and f"<small>{escape(box.note)}</small>"
    return f"<{tag}{attributes}>{text}{note}</{tag}>"
