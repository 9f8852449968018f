"""The moves of a game in a room, each with who typed it and who has changed it."""

from collections import defaultdict

from textual.content import Content

from tui.model.seats import shown_names
from tui.paint.canvas import wrap
from tui.screens.dialogs.reader import Reader
from tui.screens.table_words import correction_text, entry_text, hand_text
from tui.session import UserSession
from tui.table.player_view import AnyPlayerView

_MOST_MOVES = 400  # the latest; of earlier ones only the corrections are listed


def trail_reader(session: UserSession, player: AnyPlayerView) -> Reader:
    table, words, plies = player.table, session.words, player.match.plies

    def lay_out(width: int) -> list[Content]:
        names, margin = shown_names(table.seats, words), len(str(len(plies))) + 1
        game_words, changes = words.for_game(player.match.game, names), defaultdict(list)
        for correction in table.trail.corrections:
            changes[min(correction.at, len(plies))].append(correction_text(player, correction))
        lines = []

        def add(number: str, text: str, style: str = "") -> None:
            for line in wrap(words.shown(text), width - margin):
                lines.append(Content.assemble((number.ljust(margin), "$muted"), (line, style)))
                number = ""

        for index in sorted({*changes, *range(max(0, len(plies) - _MOST_MOVES), len(plies))}):
            if index < len(plies):
                ply, hand = player.ply(index + 1), hand_text(player, index)
                if ply.change:
                    text = game_words(f"event.company-{ply.change.word}", seat=ply.change.seat)
                else:
                    text = ("" if ply.seat is None else f"{names[ply.seat]}: ") + entry_text(player, ply.text)
                add(str(index + 1), f"{text} ({hand})" if hand else text)
            for change in changes[index]:
                add("", change, "$gold")
        return lines

    return Reader(session, words("action.trail"), lay_out, at_end=True, widest=72)
