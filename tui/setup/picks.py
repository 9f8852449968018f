"""What a list of games offers: the games of the box, and the free sheets that have a title."""

from contextlib import suppress
from typing import NamedTuple

from rules import catalogue
from rules.games.sheet import ZETTEL
from rules.notes import RefusalError
from tui.model.game import StoredGame
from tui.setup.remembered import remembered_sheet, remembered_sheets, usual_rules
from tui.store.settings import Settings
from tui.text.lookup import bare, is_called, nearly_called, search
from tui.text.words import LANGUAGES, Words

FREE_SHEET = ZETTEL.id
# What a family knows. Each family of games has at least one here, which leads to its relatives.
WELL_KNOWN = (
    *("muehle", "dame", "mensch-aergere-dich-nicht", "malefiz", "fang-den-hut", "halma"),
    *("kniffel", "schocken", "memory", "mikado", "gobang", "wolf-und-schafe"),
)


class Pick(NamedTuple):
    """`new_options` are those of a free sheet under a title that has only been searched for."""

    game: str
    title: str = ""
    new_options: tuple[tuple[str, str], ...] = ()

    @property
    def is_new(self) -> bool:
        return bool(self.new_options)

    @property
    def family(self) -> str:
        return catalogue[self.game].family

    @property
    def is_blank(self) -> bool:
        """A free sheet that has yet to be set up."""
        return self.game == FREE_SHEET and (self.is_new or not self.title)

    def called(self, words: Words) -> str:
        if self.is_new or _names_a_game(self.title):
            return words("picker.new-sheet", title=self.title)
        return words.title(self.game, {"title": self.title})


def _names_a_game(title: str) -> bool:
    """Such a free sheet is from before its game came into the box, and must not pass for it."""
    return bool(title) and any(
        bare(title) == bare(Words(code).title(game)) for code in LANGUAGES for game in search(title)
    )


def pick_of(game: StoredGame) -> Pick:
    return Pick(game.game, game.options.get("title", ""))


def find_picks(settings: Settings, typed: str) -> list[Pick]:
    """Titles stand before the blank free sheet, and first in a search. What the box lacks is a new title."""
    titles = [options["title"] for options in remembered_sheets(settings)]
    sheets = [Pick(FREE_SHEET, title) for title in titles if bare(typed) in bare(title)]
    games = search(typed)
    if not sheets and games in ([], [FREE_SHEET]):
        near = [] if games else [game for game in nearly_called(typed) if game != FREE_SHEET]
        return [*map(Pick, near), _new_sheet(typed.strip())]
    at = 0 if bare(typed) else games.index(FREE_SHEET)
    if bare(typed) and any(_names_a_game(sheet.title) for sheet in sheets):
        at = 1
    return [*map(Pick, games[:at]), *sheets, *map(Pick, games[at:])]


def _new_sheet(typed: str) -> Pick:
    with suppress(RefusalError):  # too long for a title
        options = ZETTEL.resolve_options({"title": typed[:1].upper() + typed[1:]})
        if not is_called(FREE_SHEET, typed):
            return Pick(FREE_SHEET, options["title"], tuple(options.items()))
    return Pick(FREE_SHEET)


def remembered_options(settings: Settings, pick: Pick) -> dict[str, str]:
    if pick.title:
        return (
            dict(pick.new_options)
            or remembered_sheet(settings, pick.title)
            or ZETTEL.resolve_options({"title": pick.title})
        )
    return usual_rules(settings, catalogue[pick.game])[1]
