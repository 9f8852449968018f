"""Wood, felt and paper. A painter may define more colours of its own."""


class Colour:
    """A colour for every terminal: `rgb`, the name of one of the 16 or "brown", and where the nearest of
    the 256 is a poor likeness, its `index`. `light` takes its place in the light theme."""

    __slots__ = ("ansi", "index", "light", "rgb")

    def __init__(self, rgb: str, ansi: str, index: int | None = None, light: "Colour | None" = None) -> None:
        self.rgb = rgb
        self.ansi = ansi
        self.index = index
        self.light = light


# The room
BACKDROP = Colour("#171d1b", "black", 233, Colour("#f7f4ec", "bright_white", 231))
PANEL = Colour("#212b28", "black", 235, Colour("#e8e3d5", "bright_white", 254))
RAISED = Colour("#2f3d39", "blue", 237, Colour("#d6cfba", "white", 252))
TEXT = Colour("#e9e4d6", "bright_white", 254, Colour("#23211d", "black", 234))
MUTED = Colour("#9aa59e", "white", 247, Colour("#625e54", "bright_black", 241))
FAINT = Colour("#66746e", "bright_black", 242, Colour("#968f7d", "bright_black", 245))
GOLD = Colour("#f2c14e", "bright_yellow", 221, Colour("#8a5a00", "blue", 94))
WARNING = Colour("#ff8f7a", "bright_red", 210, Colour("#b3261e", "red", 124))
GOOD = Colour("#8fd6a4", "bright_green", 115, Colour("#1c6b3a", "green", 22))
SELECTED = Colour("#f2c14e", "yellow", 221)
ON_SELECTED = Colour("#221b1c", "black", 234)

# Wood and stones
FRAME = Colour("#4b2f1b", "black", 94)
LIGHT_WOOD = Colour("#dcc08f", "white", 223)
WOOD = Colour("#bd8f58", "brown", 180)
DARK_WOOD = Colour("#8b5a36", "brown", 137)
IVORY = Colour("#fbf3e0", "bright_white", 231)
EBONY = Colour("#221b1c", "black", 233)
CROWN = Colour("#f2c14e", "bright_yellow", 221)

# Marks on a board
CURSOR = Colour("#1c9a58", "green", 29)
OFFERED = Colour("#8c9c5e", "cyan", 107)
CHOSEN = Colour("#d9a521", "magenta", 178)
DOOMED = Colour("#c04a36", "red", 160)
TRAIL = Colour("#6f86a0", "blue", 67)
HINTED = Colour("#9a6fc4", "bright_magenta", 134)

# Felt
FELT = Colour("#1e5140", "green", 22)
DARK_FELT = Colour("#174032", "black", 235)
ON_FELT = Colour("#f1ecdd", "bright_white", 255)
SOFT_ON_FELT = Colour("#9fcbb7", "black", 115)

# Paper
PAPER = Colour("#f2ebd8", "bright_white", 230)
LIT_PAPER = Colour("#f6e2a6", "white", 222)
PRINT = Colour("#26252b", "black", 234)
PENCIL = Colour("#787061", "bright_black", 242)
RULED = Colour("#bdb49e", "bright_black", 248)
BLUE_INK = Colour("#25408f", "blue", 25)
RED_INK = Colour("#c62828", "red", 160)
