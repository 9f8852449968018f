"""A sheet with a line for each player: for games of one turn each, and for everybody's total at a glance."""

from rules.games.dice.engine import AnyDiceGame
from rules.sheet import Place, Sheet
from tui.actions import Action, EditEntry, RenameSeat
from tui.boards.panels.figures import figure, shortened, write_cell
from tui.boards.panels.names import fit_names
from tui.paint import colours
from tui.paint.canvas import Canvas, Rect, fit, width_of
from tui.table.player_view import PlayerView

_FIGURE = 8
_WIDEST = 68


def paint_standings(canvas: Canvas, player: PlayerView[AnyDiceGame], sheet: Sheet | None) -> None:
    """With a `sheet`, its one row; without, the totals."""
    game, game_words, state = player.game, player.game_words, player.state
    canvas = canvas.part(canvas.area.centred(min(canvas.width, _WIDEST), canvas.height))
    total, ahead = game.totals(state)[0], game.ahead(state)
    winners = player.now.result.winners if player.now.result else None
    margin = int(canvas.height >= len(player.names) + 4)
    if sheet is None or total.names_cells:
        canvas.right(canvas.width - 2, margin, game_words.note("label", total.label), colours.PENCIL)
    canvas.text(1, margin + 1, "─" * (canvas.width - 2), colours.RULED)
    pitch = max(1, min(4, (canvas.height - 2 - margin) // len(player.names)))
    for seat, name in enumerate(fit_names(player.names, canvas.width - _FIGURE - 5)):
        line = canvas.part(Rect(0, margin + 2 + seat * pitch, canvas.width, min(pitch, 2)))
        if seat == player.turn or seat in (winners or ()):
            line.fill(line.area, colours.LIT_PAPER)
        sign = "★" if seat in (winners or ()) else "▸" if seat == player.turn else " "
        end = line.text(1, 0, f"{sign} {name}", colours.PRINT, bold=True)
        notes = [game_words.note("standing", game.standing(state, seat)), player.absence(seat)]
        if winners is None and seat in ahead:
            notes.append(game_words("standing.leads"))
        start = line.width - 2
        if sheet is None:
            text = figure(total.values[seat], total.shape, _FIGURE, plain=line.terminal.ascii_only)
            start = line.right(start, 0, fit(text, _FIGURE), colours.PRINT, bold=True)
        elif cell := sheet.cell(Place(0, seat)):
            latest = Place(0, seat) in sheet.latest
            start = write_cell(line, start, 0, cell, latest=latest, form_ink=colours.PRINT)
            _paint_working(line, game_words.note("working", cell.working))
            move = sheet.move_behind(Place(0, seat))
            line.text(line.width - 2, 0, player.mark(move), colours.RED_INK, bold=True)
            line.link(line.area, Action.EDIT if move is None else EditEntry(move))
        line.link(Rect(0, 0, end), RenameSeat(seat))
        note = " ".join(filter(None, notes))
        if end + width_of(note) + 2 < start:
            line.text(end + 1, 0, note, colours.RED_INK)


def _paint_working(line: Canvas, working: str) -> None:
    room = line.width - 5
    if working:
        line.text(3, 1, shortened(working, room) or "…" + working[1 - room :], colours.PENCIL)
