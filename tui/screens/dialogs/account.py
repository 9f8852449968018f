"""A guest's own page: the keys and browsers that open their name, and a new rejoin code."""

import base64
import time
from functools import partial
from typing import Any

from textual.app import App

from tui.room.names import Account
from tui.screens.dialogs.device import code_reader
from tui.screens.dialogs.menu import Item, Menu, Question
from tui.session import UserSession
from tui.store.guests import Device
from tui.text.words import Words

_FINGERPRINT_LETTERS = 6


def _device_name(device: Device, words: Words) -> str:
    if device.kind == "browser":
        return device.label or words("account.browser")
    fingerprint = base64.b64encode(bytes.fromhex(device.digest)).decode()  # as `ssh-keygen -l` shows it
    return words("account.key", fingerprint=fingerprint[:_FINGERPRINT_LETTERS])


def _device_note(account: Account, device: Device, words: Words) -> str:
    if account.is_in_use(device):
        return words("account.in-use")
    return time.strftime(words("history.date"), time.localtime(device.added)) if device.added else ""


def account_menu(app: App[Any], session: UserSession) -> Menu:
    assert session.room
    words, account = session.words, session.room.accounts[session.user]
    code_title = words("account.new-code")

    def ask_for_code() -> None:
        app.push_screen(Question(session, code_title, words("account.new-code.question"), show_new_code))

    def show_new_code() -> None:
        above, below = words("account.code", name=session.profile.name), words("account.code.terms")
        app.push_screen(code_reader(session, code_title, above, account.new_rejoin_code(), below))

    def ask_to_remove(device: Device) -> None:
        account.check_removable(device)
        title, question = _device_name(device, words), words("account.remove.question")
        app.push_screen(Question(session, title, question, partial(remove, device)))

    def remove(device: Device) -> None:
        account.remove_device(device)
        app.push_screen(account_menu(app, session))

    items = [Item(code_title, ask_for_code)]
    for device in account.devices():
        name, note = _device_name(device, words), _device_note(account, device, words)
        items.append(Item(name, partial(ask_to_remove, device), aside=note))
    return Menu(session, words("action.account"), items, words("account.help"))
