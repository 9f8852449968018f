"""What can be played next in an evening, and the words for it in the list and on the card."""

from collections.abc import Sequence

from textual.content import Content

from rules import catalogue
from tui.export.tournament import title_of
from tui.model.game import StoredGame
from tui.model.seats import Seat, shown_names
from tui.model.tournament import Tournament
from tui.scoring.outcome import Tie
from tui.screens.option_rows import option_rows
from tui.setup.evening import EveningDraft, NewTournament
from tui.setup.picks import Pick, pick_of
from tui.text.words import Words

_CARD_LINES = 4

EveningEntry = Pick | Tie | StoredGame | Tournament | NewTournament


def label_of(entry: EveningEntry, words: Words) -> str:
    if isinstance(entry, Tie):
        return words(f"evening.stechen.{entry.place}")
    if isinstance(entry, StoredGame):
        return words("evening.go-on", title=pick_of(entry).called(words))
    if isinstance(entry, Tournament):
        return words("evening.go-on", title=title_of(entry, words))
    if isinstance(entry, NewTournament):
        return words.title(entry.game) if entry.game else words("action.new-tournament")
    return entry.called(words)


def card_lines(entry: EveningEntry | None, draft: EveningDraft, words: Words) -> list[Content]:
    """Who starts and the house rules, as far as there is room."""
    if entry and not isinstance(entry, Pick):
        names = shown_names(_seats_of(entry, draft), words)
        return [Content.styled(label_of(entry, words), "bold"), Content(words.listed(names))]
    if not (entry and draft.seats):
        return []
    title, starter = words.title(entry.game, draft.options(entry)), shown_names(draft.order, words)[0]
    rows = option_rows(catalogue[entry.game], draft.options(entry), words)
    lines = [
        Content.styled(words("evening.starts", title=title, name=starter), "bold"),
        *(
            Content.assemble(f"{row.label} ", (row.value, "bold $crown"))
            for row in rows
            if row.value != title
        ),
        Content(words("evening.length", minutes=catalogue[entry.game].minutes).strip()),
    ]
    return lines[:_CARD_LINES]


def _seats_of(entry: Tie | StoredGame | Tournament | NewTournament, draft: EveningDraft) -> Sequence[Seat]:
    if isinstance(entry, Tie):
        return draft.tied(entry)
    if isinstance(entry, NewTournament):
        return draft.seats
    return entry.players if isinstance(entry, Tournament) else entry.seats
