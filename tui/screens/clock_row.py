"""The time control as a row of a form."""

from collections.abc import Callable

from tui.cycle import stepped
from tui.text.words import Words
from tui.widgets.form import Choice, Typing

_USUAL = ("", "5+3", "10+5", "15+10", "30+20", "1+0", "3+2")
_LONGEST = 10


def clock_row(typed: str, take: Callable[[str], object], words: Words, *, shown: bool) -> Choice:
    def step(by: int) -> None:
        take(stepped(_USUAL, typed, by))

    label, typing = words("setup.clock"), Typing(typed, take, _LONGEST)
    return Choice(label, words("setup.clock.none"), step, typing, words("setup.clock.help"), shown=shown)
