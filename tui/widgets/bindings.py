"""Textual bindings whose keys a user can change through Textual's keymap."""

from textual.binding import Binding

from tui.actions import STANDARD_KEYS, Action


def with_capitals(keys: list[str]) -> list[str]:
    """So that Caps Lock does no harm."""
    return keys + [key.upper() for key in keys if len(key) == 1 and key.upper() != key]


def rebindable(
    action: Action, keys: str, textual_action: str, *, priority: bool = False, keep_all: bool = False
) -> Binding:
    """A user's keys for `action` replace these, except for the standard keys, or for all with `keep_all`.

    Textual's keymap replaces all keys of an id, so the id also names the keys that must stay.
    """
    names = keys.split(",")
    kept = [name for name in names if keep_all or name in STANDARD_KEYS]
    id = " ".join([action.value, *kept])
    return Binding(",".join(with_capitals(names)), textual_action, priority=priority, id=id)


def action_of(binding: Binding) -> Action:
    assert binding.id
    return Action(binding.id.split()[0])


def kept_keys(binding: Binding) -> list[str]:
    assert binding.id
    return binding.id.split()[1:]
