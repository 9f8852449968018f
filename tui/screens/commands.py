"""A command is one row: its name, what it does, and when it is available.

Keys, footer, menu, palette and help all ask these rows, so none of them has a condition of its own.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, NoReturn

from rules.notes import RefusalError
from tui.actions import Action

Condition = Callable[[], object]


class Listed(Enum):
    """Where a command is listed while it is available. The palette lists all that the menu does."""

    MENU = auto()
    PALETTE = auto()
    NOWHERE = auto()


def always() -> bool:
    return True


class Command(NamedTuple):
    """Several rows may have the same action. The first one that is available counts.

    `label` replaces the action's usual words in the menu and the palette.
    `why_not` is called if the key is pressed while no row is available, and may raise a refusal.
    """

    action: Action
    run: Callable[[], object]
    available: Condition = always
    listed: Listed = Listed.MENU
    label: Callable[[], str] | None = None
    why_not: Callable[[], object] | None = None


def unlisted(action: Action, run: Callable[[], object], available: Condition = always) -> Command:
    """A command for a key or a button only, such as a step of the cursor."""
    return Command(action, run, available, Listed.NOWHERE)


def passes(check: Callable[..., object], *arguments: object) -> bool:
    """Whether this check raises no refusal."""
    try:
        check(*arguments)
    except RefusalError:
        return False
    return True


def checked(
    action: Action, run: Callable[[], object], check: Callable[[], object], listed: Listed = Listed.MENU
) -> Command:
    """A command that is available unless `check` raises a refusal, which then is the reason."""
    return Command(action, run, partial(passes, check), listed, why_not=check)


def passed_to(handler: Callable[[Action], object], actions: Iterable[Action]) -> list[Command]:
    """Unlisted commands that all call one handler with their action."""
    return [unlisted(action, partial(handler, action)) for action in actions]


def only_while(condition: Condition, commands: Iterable[Command]) -> Iterator[Command]:
    def both(available: Condition) -> object:
        return condition() and available()

    return (command._replace(available=partial(both, command.available)) for command in commands)


def refuse(code: str) -> Callable[[], NoReturn]:
    """A `why_not` that always gives this reason."""

    def raise_refusal() -> NoReturn:
        raise RefusalError(code)

    return raise_refusal


class CommandTable:
    """The commands of one screen."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self._rows: dict[Action, list[Command]] = {}
        for command in commands:
            self._rows.setdefault(command.action, []).append(command)

    def __contains__(self, action: Action) -> bool:
        return action in self._rows

    def find(self, action: Action) -> Command | None:
        """The row that would run now."""
        for command in self._rows.get(action, ()):
            if command.available():
                return command
        return None

    def listed_in(self, place: Listed) -> list[Command]:
        """Those that are available, in the order of `Action`."""
        found = filter(None, map(self.find, Action))
        return [command for command in found if command.listed is place]

    def run(self, action: Action) -> None:
        if command := self.find(action):
            command.run()
            return
        for command in self._rows.get(action, ()):
            if command.why_not:
                command.why_not()
