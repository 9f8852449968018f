"""The evening's tally: who is here, who plays on, and how they stand."""

from collections.abc import Callable

from rich.text import Text

from tui.actions import Action
from tui.model.seats import shown_names
from tui.session import UserSession
from tui.setup.evening import EveningDraft
from tui.widgets.row_table import Column, RowTable

_COMMANDS = (Action.JOIN, Action.DETAILS, Action.SETTLE)  # the rows under the people
# What the evening is counted by stands last.
_HEADS = {"last": ("wins", "marks"), "wins": ("games", "wins"), "places": ("wins", "points")}


class PeopleTable(RowTable):
    """`cap_of` names a command's key."""

    def __init__(self, session: UserSession, draft: EveningDraft, cap_of: Callable[[Action], str]) -> None:
        super().__init__(id="people", header_height=2)
        self._session = session
        self._draft = draft
        self._cap_of = cap_of
        self._listed: object = None

    @property
    def command(self) -> Action | None:
        """Of the row under the cursor, if that is no person's."""
        below = self.index - len(self._draft.people)
        return _COMMANDS[below] if below >= 0 else None

    def invalidate(self) -> None:
        self._listed = None

    def fill(self) -> bool:
        """Returns whether anything has changed since the last time."""
        words, draft = self._session.words, self._draft
        (columns, rows), count = self.app.size, len(draft.people) + len(_COMMANDS)
        self.row_height = 2 if columns >= 60 and 2 * count <= rows - 14 else 1
        if (listed := (list(draft.people), draft.evening, words, self.row_height)) == self._listed:
            return False
        self._listed = listed
        heads = [Column(words(f"head.{head}"), 7, right=True) for head in _HEADS[draft.evening.counting]]
        self.show_rows([Column(""), *heads], count, self._cells_of_row, self.index)
        return True

    def _cells_of_row(self, index: int) -> list[Text]:
        words, draft, inks = self._session.words, self._draft, self.app.theme_variables
        if index >= len(draft.people):
            action = _COMMANDS[index - len(draft.people)]
            label = f" {self._cap_of(action)}  {words(f'action.{action.value}')}"
            return [Text(label, inks["pencil"]), Text(), Text()]
        seat, plays = draft.people[index]
        name, standing = shown_names([seat for seat, _ in draft.people], words)[index], draft.standing(seat)
        first, last = (getattr(standing, head, 0) for head in _HEADS[draft.evening.counting])
        winners = draft.report.winners
        if standing in winners and 2 * len(winners) <= len(draft.report.standings):
            name += " ★"
        return [
            Text(f"[x] {name}", "bold") if plays else Text(f"[ ] {name}", inks["pencil"]),
            Text(str(first), inks["blue-ink"]),
            Text(str(last), f"bold {inks['red-ink']}"),
        ]
