"""The part of the table that differs from game to game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from rules.game import AnyGame, Game, Move
from tui.actions import Action, Offer, Press
from tui.boards.panels.moves import worded
from tui.paint.canvas import Canvas, Rect
from tui.paint.colours import Colour
from tui.table.player_view import PlayerView, Rules_co

Size = tuple[int, int]

SAMPLE_WIDTH = 7


class Sample(NamedTuple):
    """A mark of the board, which `draw` paints on one row of `SAMPLE_WIDTH` cells, and what it means."""

    draw: Callable[[Canvas], object]
    text: str


class GameView(ABC, Generic[Rules_co]):
    """Draws a game and its side panel, and turns presses into moves. It works out no rule.

    It is typed by its game, as its `player` is. Painting, measuring and wording never change what a key
    means. At 80x24 the board and its side panel share 77 columns and 20 rows.
    """

    side_width = 22  # the least; with less room the side panel folds away
    widest_side = 44
    choice_marks: tuple[Colour | None, Colour | None] = (None, None)  # of `show_choice`: played, and better
    rows_below = 6  # the least for a panel that lies under the board, in a narrow window

    def __init__(self, player: PlayerView[Rules_co]) -> None:
        self.player = player

    @abstractmethod
    def size(self, width: int, height: int) -> Size:
        """The size at which it is drawn in so much room; its smallest if even that is too large."""

    @property
    def side_rows(self) -> int:
        """What the side panel keeps for itself, before a chat gets any."""
        return 20

    def places(self, width: int, height: int) -> tuple[Rect, Rect] | None:
        """The board and the side panel, beside or below it, where the usual places do not suit."""
        return None

    def resize(self, board: Rect, side: Rect) -> None:
        """Where it is about to be painted, for keys that depend on that. `side` may be empty."""

    @abstractmethod
    def paint(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def paint_side(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def reset(self) -> None:
        """The position in view has changed: forget half-made moves."""

    @abstractmethod
    def act(self, press: Press) -> None:
        """A key or a click that the table screen has no use for. A refusal is raised, and shown."""

    @abstractmethod
    def offers(self) -> Sequence[Offer]:
        """The keys for the footer, the most needed first."""

    @abstractmethod
    def show_hint(self: "GameView[Game[Any, Move]]", move: Move) -> None:
        """Marks the move, and puts the cursor where it begins."""

    def show_choice(self: "GameView[Game[Any, Move]]", played: Move, better: Move | None) -> None:
        """For a review: marks the move that was about to be made, and any that would have been better."""
        self.show_hint(played if better is None else better)

    def hint_text(self: "GameView[Game[Any, Move]]", move: Move) -> str:
        return worded(self.player, self.player.game.write(move))

    def trophy_place(self, board: Rect, side: Rect) -> Rect | None:
        """Where the result is shown at the end, and hides nothing that explains it. `side` may be empty."""
        rows = min(side.height // 2 if side.height > 20 else 7, side.height, 17)
        return Rect(side.x, side.bottom - rows, side.width, rows)

    def task(self) -> str:
        """What the player is to do, to follow their name in the prompt line."""
        return self.player.game_words.note("task", self.player.game.task(self.player.state))

    def legend(self) -> Sequence[Sample]:
        """The marks, as the rules explain them at the table."""
        return ()

    def extras(self) -> Sequence[Action]:
        """Actions of its own that the menu should list now."""
        return ()

    def type_sign(self, character: str) -> bool:
        """Takes a character as text before it becomes an action, where a number or a sum is being typed."""
        return False

    @property
    def takes_letters(self) -> bool:
        """Whether letters choose something in it just now. It gets them as `Letter`, and no command does."""
        return False

    def take_at_any_time(self, press: Press) -> bool:
        """Takes a press that needs no turn, such as leafing through a panel: also after the end."""
        return False

    def cancel(self) -> bool:
        """Drops the choice. False if nothing was chosen."""
        return False

    def cancel_label(self) -> str:
        """What `cancel` would do now, for the footer. Empty if it would do nothing."""
        return ""

    def holds(self) -> bool:
        """Whether something is on show that the computer must not clear away before a key is pressed."""
        return False

    def sequel(self, press: Press) -> Mapping[str, str] | None:
        """The options of the new game that this press asks for, where games come as a series."""
        return None

    # Animation: after `begin`, `advance` is called whenever `delay` has passed, until that is None.

    def begin(self) -> None:
        """A move was just made, and may be played out."""

    def delay(self) -> float | None:
        return None

    def advance(self) -> None:
        pass

    def skip(self) -> None:
        """A key was pressed: show the end at once."""


AnyGameView = GameView[AnyGame]
