"""How a widget asks its screen for an action."""

from dataclasses import dataclass

from textual.message import Message

from tui.actions import Press


@dataclass(eq=False, repr=False)
class Pressed(Message):
    press: Press
