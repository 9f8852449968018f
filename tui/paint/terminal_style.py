"""What one terminal can show. Each app has its own, since guests' terminals differ."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from rich.color import Color
from rich.style import Style

from tui.paint.colours import Colour

Depth = Literal["truecolor", "256", "16", "console", "none"]  # the Linux console has 16 colours of its own

BOLD, STRIKE, MARKED = 1, 2, 4  # a MARKED cell is reversed where there are no colours to mark it

_CONSOLE_SIGNS = "─│┌┐└┘├┤┬┴┼·«»°"  # in the kernel's own font and in the usual Latin ones


def depth_of(environment: Mapping[str, str]) -> Depth:
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR"):
        return "none"
    # GNU screen passes on the variables of the terminal around it, but not its colours.
    in_gnu_screen = "TMUX" not in environment and (term.startswith("screen") or "STY" in environment)
    claims_truecolor = (
        environment.get("COLORTERM", "").lower() in ("truecolor", "24bit") or "WT_SESSION" in environment
    )
    if claims_truecolor and not in_gnu_screen:
        return "truecolor"
    if term.endswith("-direct") or term in ("xterm-kitty", "xterm-ghostty", "alacritty", "foot", "wezterm"):
        return "truecolor"
    if term == "linux":
        return "console"
    return "256" if "256" in term or not term else "16"


class TerminalStyle:
    def __init__(self, depth: Depth = "truecolor", *, ascii_only: bool = False, light: bool = False) -> None:
        self.depth = depth
        # The console draws as in ASCII, but for letters: its fonts lack quarter blocks and braille.
        self.ascii_only = ascii_only or depth == "console"
        self._has_console_font = depth == "console" and not ascii_only
        self.light = light
        self.signs = (depth, ascii_only)  # all that decides which characters and colours it has
        self.colourful = depth != "none"
        self.few_colours = depth in ("16", "console")
        self.blocks = self.colourful and not self.ascii_only  # whether shapes are built of coloured blocks
        self._styles: dict[tuple[Colour, Colour, int], Style] = {}

    def can_show(self, character: str) -> bool:
        if self._has_console_font:
            return character.isalpha() or character in _CONSOLE_SIGNS
        return not self.ascii_only

    def style(self, ink: Colour, ground: Colour, flags: int) -> Style:
        """Its colours are already this terminal's, so Rich has nothing to convert and cache for another."""
        style = self._styles.get((ink, ground, flags))
        if style is None:
            style = self._styles[ink, ground, flags] = Style(
                color=self.ink(ink),
                bgcolor=self.ground(ground),
                bold=bool(flags & BOLD) or None,
                strike=bool(flags & STRIKE) or None,
                reverse=bool(flags & MARKED and not self.colourful) or None,
            )
        return style

    def ink(self, colour: Colour) -> Color:
        color = self.ground(colour)
        if self.depth == "console" and colour.ansi == color.name == "yellow":
            return Color.parse("bright_yellow")  # or it would vanish on wood
        return color

    def ground(self, colour: Colour) -> Color:
        if self.light and colour.light:
            colour = colour.light
        if self.depth == "256":
            return Color.from_ansi(nearest_of_256(colour.rgb) if colour.index is None else colour.index)
        if self.few_colours:
            # Only the console's yellow is a brown. Elsewhere it glares, and grey suits both kinds of stone.
            brown = "yellow" if self.depth == "console" else "bright_black"
            return Color.parse(brown if colour.ansi == "brown" else colour.ansi)
        return Color.parse(colour.rgb if self.colourful else "default")


@lru_cache(maxsize=1024)
def nearest_of_256(rgb: str) -> int:
    """Rich rounds each channel as if the cube's levels were even, which makes dark colours too light."""
    wanted = bytes.fromhex(rgb[1:])
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (min(range(6), key=lambda step: abs(levels[step] - part)) for part in wanted)
    grey = min(23, max(0, round((sum(wanted) / 3 - 8) / 10)))
    shades = {
        16 + 36 * red + 6 * green + blue: (levels[red], levels[green], levels[blue]),
        232 + grey: (8 + 10 * grey,) * 3,
    }
    return min(
        shades, key=lambda index: sum((a - b) ** 2 for a, b in zip(shades[index], wanted, strict=True))
    )
