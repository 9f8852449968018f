"""Makes a Textual theme of the colours in `paint/colours.py`, as one terminal shows them."""

from rich.color import Color
from textual.theme import Theme

from tui.paint import colours
from tui.paint.terminal_style import TerminalStyle

_GROUNDS = {
    "backdrop": colours.BACKDROP,
    "panel": colours.PANEL,
    "raised": colours.RAISED,
    "selected": colours.SELECTED,
    "felt": colours.FELT,
    "paper": colours.PAPER,
    "lit-paper": colours.LIT_PAPER,
}
_INKS = {
    "ink": colours.TEXT,
    "muted": colours.MUTED,
    "faint": colours.FAINT,
    "gold": colours.GOLD,
    "warning": colours.WARNING,
    "good": colours.GOOD,
    "on-selected": colours.ON_SELECTED,
    "on-felt": colours.ON_FELT,
    "crown": colours.CROWN,
    "print": colours.PRINT,
    "pencil": colours.PENCIL,
    "blue-ink": colours.BLUE_INK,
    "red-ink": colours.RED_INK,
}
# The variables that Textual's own widgets use, and which of ours each stands for.
_STOCK = {
    "background": "backdrop",
    "surface": "panel",
    "foreground": "ink",
    "text-disabled": "muted",
    "block-cursor-background": "selected",
    "block-cursor-foreground": "on-selected",
    "block-hover-background": "raised",
    "input-cursor-background": "selected",
    "input-cursor-foreground": "on-selected",
    "input-selection-background": "muted",
    "input-selection-foreground": "backdrop",
    "screen-selection-background": "muted",
    "screen-selection-foreground": "backdrop",
    "scrollbar": "faint",
    "scrollbar-hover": "gold",
    "scrollbar-active": "gold",
    "scrollbar-background": "panel",
    "scrollbar-background-hover": "panel",
    "scrollbar-background-active": "panel",
    "scrollbar-corner-color": "panel",
}


def theme_for(terminal: TerminalStyle) -> Theme:
    """Each colour is exactly one that the terminal has, so that nothing is rounded on the way out."""
    palette = terminal if terminal.colourful else TerminalStyle(light=terminal.light)
    ours = {name: _hex(palette.ground(colour)) for name, colour in _GROUNDS.items()}
    ours |= {name: _hex(palette.ink(colour)) for name, colour in _INKS.items()}
    marked = "bold" if terminal.colourful else "bold reverse"
    styles = {"marked": marked, "block-cursor-text-style": marked, "input-cursor-text-style": marked}
    return Theme(
        name=f"spielkiste-{'light' if terminal.light else 'dark'}-{terminal.depth}",
        dark=not terminal.light,
        primary=ours["gold"],
        background=ours["backdrop"],
        foreground=ours["ink"],
        variables=ours | styles | {name: ours[meant] for name, meant in _STOCK.items()},
    )


def _hex(color: Color) -> str:
    return color.get_truecolor().hex
