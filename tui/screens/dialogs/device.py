"""Shows a guest the code with which a further device gets their name."""

from textual.content import Content

from tui.paint.canvas import wrap
from tui.screens.dialogs.reader import Reader
from tui.session import UserSession


def device_reader(session: UserSession) -> Reader:
    words, profile = session.words, session.profile
    assert session.room and profile.device_code
    code, minutes = profile.device_code(), session.room.limits.device_seconds // 60
    how, terms = words("device.how", name=profile.name), words("device.terms", minutes=minutes)
    if profile.link:
        how = words("device.how.web", name=profile.name, link=profile.link(None))
        terms = words("device.terms.web", minutes=minutes)
    return code_reader(session, words("action.add-device"), how, code, terms)


def code_reader(session: UserSession, title: str, above: str, code: str, below: str) -> Reader:
    def lay_out(width: int) -> list[Content]:
        return [
            *map(Content, wrap(above, width)),
            Content(),
            Content.styled(code.center(width), "bold $gold"),
            Content(),
            *(Content.styled(line, "$muted") for line in wrap(below, width)),
        ]

    return Reader(session, title, lay_out, widest=60)
