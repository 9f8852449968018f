"""What a list of games offers: the games of the box, and the free sheets that have a title."""

from contextlib import suppress
from typing import NamedTuple

from rules import catalogue
from rules.games.sheet import ZETTEL
from rules.notes import RefusalError
from tui.model.game import StoredGame
from tui.setup.remembered import remembered_sheet, remembered_sheets, usual_rules
from tui.store.settings import Settings
from tui.text.lookup import bare, is_called, search
from tui.text.words import LANGUAGES, Words

FREE_SHEET = ZETTEL.id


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
        if self.is_new:
            return words("picker.new-sheet", title=self.title)
        return words.title(self.game, {"title": self.title})


def pick_of(game: StoredGame) -> Pick:
    return Pick(game.game, game.options.get("title", ""))


def ready_sheets(words: Words) -> list[dict[str, str]]:
    """The options of the blank free sheet, and of those that come filled in."""
    game_words = words.for_game(FREE_SHEET)
    sheets = [
        {},
        {"title": game_words("ready.schocken")},
        {"title": game_words("ready.kniffel"), "rows": game_words("ready.kniffel.rows")},
        {"title": game_words("ready.zehntausend"), "target": "10000"},
    ]
    return [ZETTEL.settle({}) | sheet for sheet in sheets]


def find_picks(settings: Settings, typed: str, words: Words) -> list[Pick]:
    """Titles stand before the blank free sheet, and first in a search. What the box lacks is a new title."""
    titles = [options["title"] for options in remembered_sheets(settings)]
    sheets = [Pick(FREE_SHEET, title) for title in titles if bare(typed) in bare(title)]
    games = search(typed)
    if not sheets and games in ([], [FREE_SHEET]):
        return [_new_sheet(typed.strip(), words)]
    at = 0 if bare(typed) else games.index(FREE_SHEET)
    return [*map(Pick, games[:at]), *sheets, *map(Pick, games[at:])]


def _new_sheet(typed: str, words: Words) -> Pick:
    for language in (words, *map(Words, LANGUAGES)):
        for options, worded in zip(ready_sheets(language), ready_sheets(words), strict=True):
            if bare(options["title"]).startswith(bare(typed)):
                return Pick(
                    FREE_SHEET, options["title"], tuple((worded | {"title": options["title"]}).items())
                )
    with suppress(RefusalError):  # too long for a title
        options = ZETTEL.settle({"title": typed[:1].upper() + typed[1:]})
        if not is_called(FREE_SHEET, typed):
            return Pick(FREE_SHEET, options["title"], tuple(options.items()))
    return Pick(FREE_SHEET)


def remembered_options(settings: Settings, pick: Pick) -> dict[str, str]:
    if pick.title:
        return (
            dict(pick.new_options)
            or remembered_sheet(settings, pick.title)
            or ZETTEL.settle({"title": pick.title})
        )
    return usual_rules(settings, catalogue[pick.game])[1]
