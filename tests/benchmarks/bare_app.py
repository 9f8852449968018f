"""The least that a Textual app can be: a header, a footer, and one label that counts keys."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding
from textual.widgets import Footer, Header, Label


class Bare(App):
    BINDINGS: ClassVar = [
        ("q", "quit", "Quit"),
        Binding("up,down,left,right", "count", show=False, priority=True),
    ]
    keys = 0

    def compose(self):
        yield Header()
        yield Label("0")
        yield Footer()

    def action_count(self):
        self.keys += 1
        self.query_one(Label).update(str(self.keys))


Bare().run()
