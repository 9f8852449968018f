"""A line of the catalogue."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from pkgutil import resolve_name
from types import MappingProxyType
from typing import NamedTuple

from rules.game import AnyGame
from rules.notes import SetupError, excerpt
from rules.options import Option, Options


class Amendment(NamedTuple):
    """A rule that was mended, in games with the options `only_with`.

    Its option is never offered, but each such match has it. A game that was stored without it is replayed by
    the option's `former` rule, and so keeps its result.
    """

    option: Option
    only_with: Options


class Entry:
    """A game as the box lists it.

    `players` holds every number of players that it takes, `age` is the youngest age, `minutes` is
    about how long it lasts, and `options` maps each option's name to its default and choices. An `unlisted`
    option is taken, but never offered, and counts among a match's options only if it was given.

    `rules` may name its class in the family's package, as `chicago:Chicago`. That module is imported only
    when the game is first built, so that the app starts sooner. `arguments`, such as a variant, are passed
    to the class.
    """

    def __init__(
        self,
        id: str,
        family: str,
        rules: Callable[[int, Options], AnyGame] | str,
        arguments: Mapping[str, object] | None = None,
        *,
        players: Iterable[int],
        age: int,
        minutes: int,
        options: Iterable[Option] = (),
        unlisted: Iterable[Option] = (),
        amendments: Iterable[Amendment] = (),
    ) -> None:
        self.id = id
        self.family = family
        self.players = tuple(players)
        self.age = age
        self.minutes = minutes
        self.options: Mapping[str, Option] = MappingProxyType({option.name: option for option in options})
        self._amendments = {amendment.option.name: amendment for amendment in amendments}
        hidden = [*unlisted, *(amendment.option for amendment in self._amendments.values())]
        self._taken = {**self.options, **{option.name: option for option in hidden}}
        self._rules = rules
        self._arguments = arguments or {}

    def __repr__(self) -> str:
        return f"<{self.id}>"

    @cached_property
    def _builder(self) -> Callable[[int, Options], AnyGame]:
        rules = self._rules
        build = resolve_name(f"rules.games.{self.family}.{rules}") if isinstance(rules, str) else rules
        return partial(build, **self._arguments)

    @cached_property
    def has_positions(self) -> bool:
        return bool(self.build(self.players[0], {}).piece_kinds())

    def resolve_options(self, given: Mapping[str, object]) -> dict[str, str]:
        """Every option's value: the given ones checked, the others at their default."""
        settled = {name: option.default for name, option in self.options.items()}
        for name, value in given.items():
            option = self._taken.get(str(name).strip().lower())
            if option is None:
                code = "unknown-option" if self.options else "no-options"
                raise SetupError(code, game=self.id, option=excerpt(name), choices=", ".join(self.options))
            settled[option.name] = option.read(value)
        for name, (option, only_with) in self._amendments.items():
            value = settled.pop(name, option.default)
            if only_with.items() <= settled.items():
                settled[name] = value
        return settled

    def as_recorded(self, given: Mapping[str, str]) -> dict[str, str]:
        """The options that a record or a stored game means.

        The program writes every listed option. A record with fewer was typed by hand, for today's rules.
        """
        options = dict(self.options)
        if options.keys() <= given.keys():
            options |= {name: amendment.option for name, amendment in self._amendments.items()}
        return {name: option.former for name, option in options.items() if option.former} | dict(given)

    def for_new_game(self, options: Mapping[str, str]) -> dict[str, str]:
        """An earlier game's options for one that follows it, which is played by the mended rules."""
        return {name: value for name, value in options.items() if name not in self._amendments}

    def build(self, seats: int, options: Mapping[str, object]) -> AnyGame:
        if seats not in self.players:
            raise SetupError("player-count", game=self.id, count=seats, allowed=self.players)
        return self._builder(seats, self.resolve_options(options))
