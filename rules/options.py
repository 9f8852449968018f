"""A game's options. Their values are text, as they stand in a record."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.notes import SetupError, excerpt

MOST_ROUNDS = 1000

Options = Mapping[str, str]


@dataclass(frozen=True)
class Option:
    """One of `choices`, or a whole number within `span`; then `choices` are the usual values.

    A default never changes. Where another value makes the better game, the set-up starts with `recommended`.
    """

    name: str
    default: str
    choices: tuple[str, ...]
    span: tuple[int, int] | None = None
    recommended: str | None = None

    def recommending(self, value: str) -> "Option":
        return replace(self, recommended=self.read(value))

    def read(self, value: object) -> str:
        """The value as a record spells it. `True` and `False` stand for `on` and `off`."""
        text = ("on" if value else "off") if isinstance(value, bool) else str(value).strip().lower()
        if text in self.choices:
            return text
        if self.span is None:
            raise SetupError(
                "option-value", option=self.name, value=excerpt(value), choices=", ".join(self.choices)
            )
        least, most = self.span
        if text.isdecimal() and len(text) < 10 and least <= int(text) <= most:
            return str(int(text))
        raise SetupError("option-number", option=self.name, value=excerpt(value), least=least, most=most)


def choice(name: str, default: str, *others: str) -> Option:
    return Option(name, default, (default, *others))


def switch(name: str, default: str = "off") -> Option:
    return Option(name, default, ("off", "on"))


def number(name: str, default: int, usual: tuple[int, ...], most: int, least: int = 1) -> Option:
    return Option(name, str(default), tuple(map(str, usual)), (least, most))
