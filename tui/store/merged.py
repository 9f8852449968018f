"""What an import has done."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from tui.store.namesakes import Parted

Fate = Literal["added", "updated", "known", "deleted-there", "restored", "still-deleted", "damaged"]


@dataclass
class Merged:
    games: Counter[Fate] = field(default_factory=Counter)  # without Stechen, which are no games of their own
    copies: list[tuple[int, int | None]] = field(default_factory=list)  # each with the game that stays
    parted: list[Parted] = field(default_factory=list)
    others: int = 0  # changes to evenings, names, the kitty, tournaments, Stechen and what has been learnt
    messages: int = 0

    @property
    def changed_anything(self) -> bool:
        changing: tuple[Fate, ...] = ("added", "updated", "deleted-there", "restored")
        return bool(self.copies or self.parted or self.others or any(self.games[fate] for fate in changing))
