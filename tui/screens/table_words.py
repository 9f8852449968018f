"""The words under a game: what just happened, and what to do now or how it ended."""

from bisect import bisect_left
from itertools import accumulate

from textual.content import Content

from tui.boards.game_view import AnyGameView
from tui.model.seats import shown_names
from tui.model.trail import Correction
from tui.paint.canvas import fit, width_of, wrap
from tui.table.indexes import rows_of
from tui.table.ladder import with_ladder
from tui.table.player_view import AnyPlayerView
from tui.table.seating import CORRECTED
from tui.widgets.text import padded

_LOST_IN_WRAPPING = 8  # columns


def fitted_lines(text: str, width: int, rows: int, style: str) -> list[Content]:
    """Exactly `rows` lines, padded or cut."""
    lines = [text] if width_of(text) <= width else wrap(text, width)
    lines = [*lines[: rows - 1], " ".join(lines[rows - 1 :])] if len(lines) > rows else lines
    return [Content.styled(fit(line, width), style) for line in lines + [""] * (rows - len(lines))]


def table_lines(view: AnyGameView, hint: str, width: int, rows: int = 1, *, holding: bool) -> list[Content]:
    """The news or the hint, and then the task or the result. Each takes `rows` lines."""
    player, room = view.player, width if rows == 1 else rows * width - _LOST_IN_WRAPPING
    news = _notice(player) or _ladder(player, room) or _news(player, room) or _opening(player)
    lines = fitted_lines(hint or news, width, rows, "$good" if hint else "$muted")
    if player.now.result and view.delay():  # the last die still tumbles
        return [Content()] * 2 * rows
    if not (result := player.result_text()):
        return lines + fitted_lines(_prompt(view, room, holding=holding), width, rows, "bold")
    star = "★ " if player.has_winner else ""
    marked = "bold reverse $selected on $on-selected"  # reversed, so that it stands out without colours too
    banner = [
        Content.styled(padded(line, width), marked) for line in wrap(f"{star}{result}", width)[: 2 * rows]
    ]
    return lines[: 2 * rows - len(banner)] + banner


def score_text(player: AnyPlayerView, width: int) -> str:
    """`Anna 2–1 Ben`, or without the names. It counts private games too, so a watcher does not get it."""
    table, words = player.table, player.words
    wins = table.storage.wins_so_far(is_over=table.match.over)
    if not any(wins) or not table.permissions.takes_part(player.user):
        return ""
    names = shown_names(table.seats, words)
    # The seats turn with each rematch, so the leader stands first, and among equals the user.
    order = sorted(
        range(len(wins)), key=lambda seat: (-wins[seat], seat not in player.own_seats, names[seat])
    )
    figures = words.shown("–".join(str(wins[seat]) for seat in order))
    if len(order) == 2:
        full = f"{names[order[0]]} {figures} {names[order[1]]}"
    else:
        full = ", ".join(f"{names[seat]} {wins[seat]}" for seat in order)
    lead = (
        words("score.for", score=figures, name=names[order[0]])
        if wins[order[0]] > wins[order[1]]
        else figures
    )
    return next((text for text in (full, lead) if width_of(text) <= width), figures)


def _ladder(player: AnyPlayerView, width: int) -> str:
    """The user's rung against the even opponent, shown before the first move and after the last."""
    if (player.shown and not player.now.result) or not (news := player.ladder_news()):
        return ""
    text = player.words.shown(" · ").join(filter(None, (_opening(player), news)))
    if not player.shown or (seat := player.climber) is None:
        return text
    return with_ladder(text, player.rung(seat), width - width_of(text), player.words)


def _opening(player: AnyPlayerView) -> str:
    score = "" if player.shown else score_text(player, 40)
    return score and player.words("score.so-far", score=score)


def _notice(player: AnyPlayerView) -> str:
    table = player.table
    if player.looking_at is not None and table.terms.shared:
        return ""  # there the news tells whose move it was
    if table.notice == CORRECTED and table.trail.corrections:
        return correction_text(player, table.trail.corrections[-1])
    return player.game_words.note("notice", table.notice)


def correction_text(player: AnyPlayerView, correction: Correction) -> str:
    words, seat, names = player.words, correction.seat, shown_names(player.table.seats, player.words)
    old, new = (
        ", ".join(entry_text(player, text) for text in texts) for texts in (correction.old, correction.new)
    )
    name = player.table.seating.name_of(correction.user)
    whose = names[seat] if seat is not None and seat < len(names) else None
    whose = words("trail.whose", name=whose) if whose and whose != name else ""
    return words(f"trail.{correction.kind}", name=name, whose=whose, old=old, new=new)


def entry_text(player: AnyPlayerView, move: str) -> str:
    return player.as_typed(move.removeprefix("result "))


def hand_text(player: AnyPlayerView, index: int, key: str = "trail.typed-by") -> str:
    """Who has made this move, if not the person whose seat it is."""
    table, ply = player.table, player.match.plies[index]
    seat = ply.change.seat if ply.change else ply.seat
    if table.trail.by_computer(index):
        return player.words("trail.by-computer")
    hand = table.seating.hand_of(index)
    is_watching = player.real_dice and hand != player.user
    if hand is None or not (index in table.trail.hands or table.seating.is_shared_sheet or is_watching):
        return ""
    name = table.seating.name_of(hand)
    return "" if seat is not None and name == table.seats[seat].name else player.words(key, name=name)


def _news(player: AnyPlayerView, width: int) -> str:
    """What the last move did, in as many whole sentences as fit."""
    game_words, index, hand = player.news_words, player.latest_move(), ""
    if player.shown and player.table.terms.shared and not player.table.trail.by_computer(index):
        hand = hand_text(player, index, "trail.typed-by.news")
        hand = hand and f" {hand}"
    first, *more = [game_words.note("event", event) for event in player.latest_events()] or [""]
    width -= width_of(hand)
    told = accumulate(more, "{} {}".format, initial=first)
    return max((text for text in told if width_of(text) <= width), key=len, default=first) + (first and hand)


def _looking_back(player: AnyPlayerView) -> str:
    """Moves are numbered as in the list of moves. At a sheet every entry counts."""
    if player.game.has_sheet:
        number, count = player.shown, len(player.match.plies)
    else:
        rows = rows_of(player.match)
        number, count = bisect_left(rows, player.shown, key=lambda row: row[0]), len(rows)
    return player.game_words("prompt.looking-back", number=number, count=count)


def _prompt(view: AnyGameView, width: int, *, holding: bool) -> str:
    player, game_words = view.player, view.player.game_words
    if player.looking_at is not None:
        return _looking_back(player)
    seat = None if player.turn is None else player.table.seats[player.turn]
    if player.may_move and not player.is_on_turn and seat and seat.user in player.table.present:
        return game_words(
            "prompt.types-own", seat=player.turn
        )  # so that two people do not type the same throw
    if player.may_move:
        task = view.task()  # a long name is shortened to leave room for it
        names = [fit(name, max(10, width - width_of(task) - 2)) for name in player.names]
        return player.words.for_game(player.match.game, names)("prompt.task", seat=player.turn, task=task)
    if holding:
        return game_words("prompt.holding")
    return game_words(
        "prompt.computer" if player.table.computer_to_move else "prompt.waiting", seat=player.turn
    )
