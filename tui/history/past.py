"""A user's stored games as a list of any length, of which only the part in view is read."""

from collections import defaultdict
from contextlib import suppress

from rules.notes import RefusalError
from tui.model.game import StoredGame
from tui.model.seats import player_key
from tui.scoring.outcome import Outcome
from tui.scoring.players import PlayerRecord, PlayerRecords
from tui.store.games import count_games, games_in_pages, page_of_games, stechen_by_game
from tui.table.host import Host
from tui.table.turns import Turns

_PAGE = 50
_PAGES_KEPT = 4


class PastGames:
    """The latest first, and None in the place of a damaged one. With a `player`, only their games.

    `records` is None until `count_records` has gone through them all.
    """

    def __init__(self, host: Host, user: str) -> None:
        self._host = host
        self._user = user
        self._unsaved = {game.id: game for game in host.unsaved_games(user)}
        self._new = [game for game in self._unsaved.values() if game.id < 0]
        self._count = len(self._new) + count_games(host.database, user)
        self._pages: dict[int, list[StoredGame | None]] = {}
        self._ids_of: dict[str, list[int]] = defaultdict(list)
        self._stechen: dict[int, list[StoredGame]] = {}
        self.player: PlayerRecord | None = None
        self.records: list[PlayerRecord] | None = None

    def __len__(self) -> int:
        return len(self._ids_of[player_key(self.player.name)]) if self.player else self._count

    def __getitem__(self, index: int) -> StoredGame | None:
        with suppress(RefusalError, IndexError):
            if self.player:
                return self._host.find(self._user, self._ids_of[player_key(self.player.name)][index])
            if index < len(self._new):
                return self._new[index]
            number, place = divmod(index - len(self._new), _PAGE)
            game = self._page(number)[place]
            return game and self._unsaved.get(game.id, game)
        return None

    def _page(self, number: int) -> list[StoredGame | None]:
        if number not in self._pages:
            if len(self._pages) == _PAGES_KEPT:
                del self._pages[next(iter(self._pages))]
            self._pages[number] = page_of_games(self._host.database, self._user, number * _PAGE, _PAGE)
        return self._pages[number]

    async def count_records(self) -> None:
        records, turns = PlayerRecords(), Turns()
        self._ids_of.clear()
        self._add(self._new, records)
        with suppress(RefusalError):
            self._host.database.check()
            self._stechen = stechen_by_game(self._host.database, self._user)
            for page in games_in_pages(self._host.database, self._user, _PAGE):
                self._add([self._unsaved.get(game.id, game) for game in page], records)
                await turns.give_way()
        self.records = records.ranked()

    def _add(self, games: list[StoredGame], records: PlayerRecords) -> None:
        for game in games:
            records.add(Outcome(game, self._stechen.get(game.id, ())))
            for name in set(map(player_key, game.players)):
                self._ids_of[name].append(game.id)
