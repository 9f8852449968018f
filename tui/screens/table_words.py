"""The two lines of words under a game: what just happened, and what to do now or how it ended."""

from itertools import accumulate

from textual.content import Content

from tui.boards.game_view import AnyGameView
from tui.paint.canvas import fit, width_of, wrap
from tui.table.player_view import AnyPlayerView
from tui.widgets.text import padded


def table_lines(view: AnyGameView, hint: str, width: int, *, holding: bool) -> list[Content]:
    player = view.player
    news = player.game_words.note("notice", player.table.notice) or _news(player, width)
    first = Content.styled(fit(hint or news, width), "$good" if hint else "$muted")
    if result := player.result_text():
        lines = wrap(f"★ {result}", width)[:2]
        marked = (
            "bold reverse $selected on $on-selected"  # reversed, so that it stands out without colours too
        )
        return [first, *(Content.styled(padded(line, width), marked) for line in lines)][-2:]
    return [first, Content.styled(fit(_prompt(view, width, holding=holding), width), "bold")]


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
