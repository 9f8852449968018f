"""Lays out the table screen: the stage beside its panel, and the two lines of words under them."""

from collections.abc import Callable
from itertools import accumulate

from tui.boards.stage import Stage
from tui.dialogs.line import LineEdit
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of, wrap
from tui.panels.trophy import paint_trophy
from tui.table.sitting import Sitting


def paint_table(canvas: Canvas, stage: Stage, paint_chat: Callable[[Canvas], Canvas]) -> None:
    """`paint_chat` takes what it needs of the side panel, and returns the rest."""
    width, height = stage.size(canvas.width, canvas.height)
    if width > canvas.width or height > canvas.height:
        text = stage.sitting.words("prompt.too-small", columns=width, rows=height + 4)
        for y, line in enumerate(wrap(text, canvas.width)):
            canvas.text(0, y, line, colours.WARNING)
        return
    # The board shrinks for its side panel, but not below its size at 80x24: then the panel folds away.
    beside = stage.size(canvas.width - stage.side_width - 3, canvas.height)
    usual = stage.size(min(canvas.width, 77 - stage.side_width), min(canvas.height, 20))
    side = 0
    if beside[0] >= usual[0] and beside[0] + stage.side_width + 3 <= canvas.width:
        width, height = beside
        side = min(stage.widest_side, canvas.width - width - 3)
    gap = 2 if side > stage.side_width + 8 else 1
    side -= gap == 2 and width + side + 4 > canvas.width
    both = canvas.area.centred(width + (side + gap if side else 0), height)
    panel = Rect(both.right - side, both.y, side, height)
    if side:
        panel = panel._replace(height=paint_chat(canvas.part(panel)).height)
    _paint_stage(canvas, stage, both._replace(width=width), panel)


def _paint_stage(canvas: Canvas, stage: Stage, board: Rect, side: Rect) -> None:
    result = stage.sitting.now.result
    stage.paint(canvas.part(board))
    trophy = stage.trophy_place(board, side) if result and result.winners and not stage.delay() else None
    if trophy and (trophy.x, trophy.bottom) == (side.x, side.bottom):
        side = side._replace(height=side.height - trophy.height)
    if side.width:
        stage.paint_side(canvas.part(side))
    if trophy:
        paint_trophy(canvas.part(trophy), stage.sitting)


def paint_words(canvas: Canvas, stage: Stage, hint: str, typing: LineEdit | None, *, holding: bool) -> None:
    """What just happened, or the hint; and below it what to do now, or how the game ended."""
    sitting, about, room = stage.sitting, stage.sitting.about, canvas.width - 2
    news = about.note("notice", sitting.table.notice) or _news(sitting, room)
    canvas.text(1, 0, fit(hint or news, room), colours.GOOD if hint else colours.MUTED)
    if typing:
        x = canvas.text(1, 1, sitting.words("prompt.type") + " ", bold=True)
        typing.paint(canvas, Rect(x, 1, min(40, room - x)))
    elif result := sitting.result_text():
        lines = wrap(f"★ {result}", room)[:2]
        canvas.fill(Rect(0, 2 - len(lines), canvas.width, 2), colours.SELECTED, marked=True)
        for y, line in enumerate(lines, 2 - len(lines)):
            canvas.text(1, y, line, colours.ON_SELECTED, bold=True)
    else:
        canvas.text(1, 1, fit(_prompt(stage, room, holding=holding), room), bold=True)


def _news(sitting: Sitting, room: int) -> str:
    """What the last move did, in as many whole sentences as fit."""
    first, *more = [sitting.about.note("event", event) for event in sitting.latest_events()] or [""]
    return max(
        (told for told in accumulate(more, "{} {}".format, initial=first) if width_of(told) <= room),
        key=len,
        default=first,
    )


def _prompt(stage: Stage, room: int, *, holding: bool) -> str:
    sitting, about = stage.sitting, stage.sitting.about
    if sitting.looking_at is not None:
        return about("prompt.looking-back", number=sitting.shown, count=len(sitting.table.match.plies))
    if sitting.may_move:
        task = stage.task()  # a long name gives way to it
        names = [fit(name, max(10, room - width_of(task) - 2)) for name in sitting.names]
        return sitting.words.about(sitting.match.game, names)("prompt.task", seat=sitting.turn, task=task)
    if holding:
        return about("prompt.holding")
    return about("prompt.computer" if sitting.table.computer_to_move else "prompt.waiting", seat=sitting.turn)
