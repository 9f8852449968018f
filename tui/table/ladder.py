"""The ladder of `cpu:even` at a table, and in words."""

from collections.abc import Sequence
from statistics import median_low

from rules import Match
from rules.computer.ladder import FIRST_RUNG, RUNGS, climbed
from tui.model.seats import Seat, Terms
from tui.scoring.ladder import even_seats
from tui.text.words import Words

CLIMBER, TOP = "●", "★"


def playing_rung(terms: Terms) -> int:
    """On which the computer plays. Among several people it takes the middle one's."""
    return median_low([rung for rung in terms.rungs if rung] or [FIRST_RUNG])


def rung_by_result(match: Match, seats: Sequence[Seat], terms: Terms, seat: int) -> int:
    """Where the end of this game leads, if nothing bars the way."""
    return climbed(terms.rung_of(seat), seat, even_seats(seats), match.winners, match.losers)


def ladder_parts(rung: int, width: int) -> tuple[str, str]:
    """A ladder that lies on its side: up to the climber, and from there to the top."""
    rail = "═" if width >= 2 * RUNGS + 1 else ""
    return f"╪{rail}" * (rung - 1) + CLIMBER, f"{rail}╪" * (RUNGS - rung) + rail + TOP


def rung_text(words: Words, name: str, rung: int, before: int = 0) -> str:
    """Where somebody stands, or has got to from `before`."""
    way = "stands" if before in (0, rung) else "climbs" if rung > before else "descends"
    return words(f"ladder.{way}", name=name, rung=rung, rungs=RUNGS)


def with_ladder(text: str, rung: int, room: int, words: Words) -> str:
    """The picture follows, if there is `room` for it."""
    return f"{text} {words.shown(''.join(ladder_parts(rung, room - 1)))}" if room > RUNGS + 1 else text
