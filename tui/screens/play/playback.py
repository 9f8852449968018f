"""Plays the moves since a guest's last visit back on the board."""

from tui.table.player_view import AnyPlayerView

_MOST_MOVES = 24  # of a longer absence only the end is shown


class Playback:
    """Starts at the last move that was `seen`, and steps forward to the present."""

    def __init__(self, player: AnyPlayerView, seen: int, pause: float) -> None:
        self._player = player
        self.running = seen < len(player.match.plies) and pause > 0 and player.looking_at is None
        self._first = max(seen, len(player.match.plies) - _MOST_MOVES)
        if self.running:
            player.looking_at = self._first

    @property
    def progress(self) -> tuple[int, int]:
        """Which move comes next, and of how many."""
        return self._player.shown - self._first + 1, len(self._player.match.plies) - self._first

    def step(self) -> None:
        player = self._player
        if player.shown + 1 < len(player.match.plies):
            player.looking_at = player.shown + 1
        else:
            self.stop()

    def stop(self) -> None:
        if self.running:
            self._player.looking_at, self.running = None, False
