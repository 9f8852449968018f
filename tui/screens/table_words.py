"""The words under a game: what just happened, and what to do now or how it ended."""

from itertools import accumulate

from textual.content import Content

from tui.boards.game_view import AnyGameView
from tui.paint.canvas import fit, width_of, wrap
from tui.table.player_view import AnyPlayerView
from tui.widgets.text import padded

_LOST_IN_WRAPPING = 8  # columns


def fitted_lines(text: str, width: int, rows: int, style: str) -> list[Content]:
    """Always so many."""
    lines = [text] if width_of(text) <= width else wrap(text, width)
    lines = [*lines[: rows - 1], " ".join(lines[rows - 1 :])] if len(lines) > rows else lines
    return [Content.styled(fit(line, width), style) for line in lines + [""] * (rows - len(lines))]


def table_lines(view: AnyGameView, hint: str, width: int, rows: int = 1, *, holding: bool) -> list[Content]:
    """Each of the two has so many `rows`."""
    player, room = view.player, width if rows == 1 else rows * width - _LOST_IN_WRAPPING
    news = player.game_words.note("notice", player.table.notice) or _news(player, room)
    lines = fitted_lines(hint or news, width, rows, "$good" if hint else "$muted")
    if not (result := player.result_text()):
        return lines + fitted_lines(_prompt(view, room, holding=holding), width, rows, "bold")
    marked = "bold reverse $selected on $on-selected"  # reversed, so that it stands out without colours too
    banner = [Content.styled(padded(line, width), marked) for line in wrap(f"★ {result}", width)[: 2 * rows]]
    return lines[: 2 * rows - len(banner)] + banner


def _news(player: AnyPlayerView, width: int) -> str:
    """What the last move did, in as many whole sentences as fit."""
    first, *more = [player.game_words.note("event", event) for event in player.latest_events()] or [""]
    told = accumulate(more, "{} {}".format, initial=first)
    return max((text for text in told if width_of(text) <= width), key=len, default=first)


def _prompt(view: AnyGameView, width: int, *, holding: bool) -> str:
    player, game_words = view.player, view.player.game_words
    if player.looking_at is not None:
        return game_words("prompt.looking-back", number=player.shown, count=len(player.match.plies))
    if player.may_move:
        task = view.task()  # a long name gives way to it
        names = [fit(name, max(10, width - width_of(task) - 2)) for name in player.names]
        return player.words.for_game(player.match.game, names)("prompt.task", seat=player.turn, task=task)
    if holding:
        return game_words("prompt.holding")
    return game_words(
        "prompt.computer" if player.table.computer_to_move else "prompt.waiting", seat=player.turn
    )
