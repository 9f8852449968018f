"""A button of one line. Textual's own takes as long to style as all the rest of the picker."""

from textual import events

from tui.actions import Press
from tui.widgets.pressed import Pressed
from tui.widgets.text import Label


class Chip(Label):
    ALLOW_SELECT = False

    def __init__(self, press: Press, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.press = press

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        if event.button == 1:
            self.post_message(Pressed(self.press))
