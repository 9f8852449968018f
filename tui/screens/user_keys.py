"""A user's own keys: reads and checks `keys.toml`, and makes Textual's keymap from it."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from textual.binding import Binding, BindingType
from textual.keys import key_to_character

from rules.notes import RefusalError, excerpt
from tui.actions import DEFAULT_KEYS, STANDARD_KEYS, Action
from tui.screens import keys
from tui.text.words import UserKeys
from tui.widgets.bindings import action_of, kept_keys, with_capitals
from tui.widgets.form import Form, FormRow
from tui.widgets.row_list import RowList
from tui.widgets.row_table import RowTable

# A terminal sends Ctrl with H, I, J and M as Backspace, Tab and Enter.
_NAMED_KEY = re.compile(r"f([1-9]|1[0-2])|ctrl\+[a-gk-ln-z]")
_RESERVED = frozenset({"ctrl+c", "ctrl+l", "ctrl+z", *"0123456789"})
_ALSO_WHILE_TYPING = (Action.PALETTE, Action.NEXT_GAME)
_NO_KEY = "none"  # Textual ignores an empty entry in a keymap, and nobody can press this key

# Lists and forms take their keys before the screen does, so they must not clash with it either.
_LIST_KEYS = [*RowList.BINDINGS, *RowTable.BINDINGS]
_FORM_KEYS = [*Form.BINDINGS, *FormRow.BINDINGS]
_USED_TOGETHER = (
    *keys.SCREENS,
    *keys.DIALOGS,
    [*keys.SETUP, *_FORM_KEYS],
    [*keys.LOBBY, *_LIST_KEYS],
    [*keys.EVENING, *_LIST_KEYS],
    [*keys.CORRECTION, *_LIST_KEYS],
)


def read_user_keys(file: Path) -> UserKeys:
    """Raises RefusalError with the first thing that is wrong in the file."""
    user_keys = {}
    for name, value in _read_toml(file).items():
        action = _action_named(name, file)
        written = value if isinstance(value, list) else [value]
        if not written or not all(isinstance(key, str) for key in written):
            raise RefusalError("keys-form", file=file, action=name)
        user_keys[action] = [_key_for(action, str(key), file) for key in written]
    for bindings in _USED_TOGETHER:
        _check_for_clashes(bindings, user_keys, file)
    return user_keys


def keymap_for(user_keys: UserKeys) -> dict[str, str]:
    """For `App.set_keymap`."""
    return {
        binding.id: ",".join(with_capitals(_keys_of(binding, user_keys))) or _NO_KEY
        for binding in _all_bindings()
        if binding.id and action_of(binding) in user_keys
    }


def _read_toml(file: Path) -> dict[str, object]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise RefusalError("keys-unreadable", file=file, reason=error.strerror) from error
    except UnicodeDecodeError as error:
        raise RefusalError("keys-encoding", file=file) from error
    except tomllib.TOMLDecodeError as error:
        raise RefusalError("keys-syntax", file=file, reason=str(error)) from error


def _action_named(name: str, file: Path) -> Action:
    actions = {action_of(each).value: action_of(each) for each in _all_bindings()}
    if name in actions:
        return actions[name]
    if name in {action.value for action in Action}:
        raise RefusalError("keys-menu-only", file=file, action=name)
    for near in get_close_matches(name.lower(), actions, n=1):
        raise RefusalError("keys-nearly-an-action", file=file, action=excerpt(name), near=near)
    raise RefusalError(
        "keys-unknown-action", file=file, action=excerpt(name), choices=", ".join(sorted(actions))
    )


def _key_for(action: Action, written: str, file: Path) -> str:
    """One character or the name of a key, in lower case, if this action may have it."""
    key = "space" if written == " " else written.lower()
    is_character = len(key) == 1 and key.isprintable()
    if not (is_character or key in STANDARD_KEYS or _NAMED_KEY.fullmatch(key)):
        raise RefusalError("keys-unknown-key", file=file, key=excerpt(written))
    if key in _RESERVED or (key in STANDARD_KEYS and key not in DEFAULT_KEYS[action].split(",")):
        raise RefusalError("keys-reserved", file=file, key=key, action=action.value)
    if is_character and action in _ALSO_WHILE_TYPING:
        raise RefusalError("keys-typed", file=file, key=key, action=action.value)
    return key


def _textual_name(key: str) -> str:
    """`question_mark` for `?`."""
    if key == ",":  # it would be read as the separator of two keys
        return "comma"
    return next(iter(Binding.make_bindings([Binding(key, "")]))).key


def _rebindable(bindings: Iterable[BindingType]) -> list[Binding]:
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.id]


def _all_bindings() -> list[Binding]:
    return [binding for bindings in _USED_TOGETHER for binding in _rebindable(bindings)]


def _keys_of(binding: Binding, user_keys: UserKeys) -> list[str]:
    own = user_keys.get(action_of(binding))
    if own is None:
        return binding.key.split(",")
    return list(
        dict.fromkeys([*kept_keys(binding), *(_textual_name(key) for key in own if key not in STANDARD_KEYS)])
    )


def _check_for_clashes(bindings: Sequence[BindingType], user_keys: UserKeys, file: Path) -> None:
    actions: dict[str, Action] = {}
    for binding in _rebindable(bindings):
        action = action_of(binding)
        for key in _keys_of(binding, user_keys):
            if key not in STANDARD_KEYS and actions.setdefault(key, action) is not action:
                first, second = sorted((actions[key], action), key=lambda each: each not in user_keys)
                shown = key_to_character(key) or key
                raise RefusalError("keys-clash", file=file, key=shown, action=first.value, other=second.value)
