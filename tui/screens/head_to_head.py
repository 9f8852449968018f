"""A guest's record against another, for each page about a person."""

from tui.history.ratings import record_against
from tui.session import UserSession


async def record_sentence(session: UserSession, other: str) -> str:
    """Empty if the two have finished no game together."""
    record = await record_against(session.host.database, session.user, other)
    if session.user == other or not any(record):
        return ""
    return session.words("ratings.against-you", won=record.behind, drawn=record.level, lost=record.ahead)
