"""Lays out the table screen: the stage beside its panel, and the two lines of words under them."""

from collections.abc import Callable
from itertools import accumulate

from tui.boards.game_view import GameView
from tui.boards.panels.trophy import paint_trophy
from tui.dialogs.line import LineEdit
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of, wrap
from tui.table.player_view import PlayerView


def paint_table(canvas: Canvas, view: GameView, paint_chat: Callable[[Canvas], Canvas]) -> None:
    """`paint_chat` takes what it needs of the side panel, and returns the rest."""
    width, height = view.size(canvas.width, canvas.height)
    if width > canvas.width or height > canvas.height:
        text = view.player.words("prompt.too-small", columns=width, rows=height + 4)
        for y, line in enumerate(wrap(text, canvas.width)):
            canvas.text(0, y, line, colours.WARNING)
        return
    # The board shrinks for its side panel, but not below its size at 80x24: then the panel folds away.
    beside = view.size(canvas.width - view.side_width - 3, canvas.height)
    usual = view.size(min(canvas.width, 77 - view.side_width), min(canvas.height, 20))
    side = 0
    if beside[0] >= usual[0] and beside[0] + view.side_width + 3 <= canvas.width:
        width, height = beside
        side = min(view.widest_side, canvas.width - width - 3)
    gap = 2 if side > view.side_width + 8 else 1
    side -= gap == 2 and width + side + 4 > canvas.width
    both = canvas.area.centred(width + (side + gap if side else 0), height)
    panel = Rect(both.right - side, both.y, side, height)
    if side:
        panel = panel._replace(height=paint_chat(canvas.part(panel)).height)
    _paint_stage(canvas, view, both._replace(width=width), panel)


def _paint_stage(canvas: Canvas, view: GameView, board: Rect, side: Rect) -> None:
    result = view.player.now.result
    view.paint(canvas.part(board))
    trophy = view.trophy_place(board, side) if result and result.winners and not view.delay() else None
    if trophy and (trophy.x, trophy.bottom) == (side.x, side.bottom):
        side = side._replace(height=side.height - trophy.height)
    if side.width:
        view.paint_side(canvas.part(side))
    if trophy:
        paint_trophy(canvas.part(trophy), view.player)


def paint_words(canvas: Canvas, view: GameView, hint: str, typing: LineEdit | None, *, holding: bool) -> None:
    """What just happened, or the hint; and below it what to do now, or how the game ended."""
    player, game_words, room = view.player, view.player.game_words, canvas.width - 2
    news = game_words.note("notice", player.table.notice) or _news(player, room)
    canvas.text(1, 0, fit(hint or news, room), colours.GOOD if hint else colours.MUTED)
    if typing:
        x = canvas.text(1, 1, player.words("prompt.type") + " ", bold=True)
        typing.paint(canvas, Rect(x, 1, min(40, room - x)))
    elif result := player.result_text():
        lines = wrap(f"★ {result}", room)[:2]
        canvas.fill(Rect(0, 2 - len(lines), canvas.width, 2), colours.SELECTED, marked=True)
        for y, line in enumerate(lines, 2 - len(lines)):
            canvas.text(1, y, line, colours.ON_SELECTED, bold=True)
    else:
        canvas.text(1, 1, fit(_prompt(view, room, holding=holding), room), bold=True)


def _news(player: PlayerView, room: int) -> str:
    """What the last move did, in as many whole sentences as fit."""
    first, *more = [player.game_words.note("event", event) for event in player.latest_events()] or [""]
    return max(
        (told for told in accumulate(more, "{} {}".format, initial=first) if width_of(told) <= room),
        key=len,
        default=first,
    )


def _prompt(view: GameView, room: int, *, holding: bool) -> str:
    player, game_words = view.player, view.player.game_words
    if player.looking_at is not None:
        return game_words("prompt.looking-back", number=player.shown, count=len(player.table.match.plies))
    if player.may_move:
        task = view.task()  # a long name gives way to it
        names = [fit(name, max(10, room - width_of(task) - 2)) for name in player.names]
        return player.words.for_game(player.match.game, names)("prompt.task", seat=player.turn, task=task)
    if holding:
        return game_words("prompt.holding")
    return game_words(
        "prompt.computer" if player.table.computer_to_move else "prompt.waiting", seat=player.turn
    )
