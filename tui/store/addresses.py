"""Where each guest is sent word that it is their turn.

An address may hold a password. So these have a private file of their own, which no backup or export takes
along, and which nothing that a guest does can write.
"""

import json
from pathlib import Path

from rules.notes import RefusalError
from tui.store.files import replacing

FILE_NAME = "notify.json"


def read_addresses(folder: Path | None) -> dict[str, str]:
    """Apprise URLs, by user."""
    if folder is None or not (path := folder / FILE_NAME).exists():
        return {}
    try:
        return {user: str(address) for user, address in json.loads(path.read_bytes()).items()}
    except OSError as error:
        raise RefusalError("file-unreadable", file=path, reason=error.strerror) from error
    except (ValueError, AttributeError) as error:
        raise RefusalError("addresses-damaged", file=path) from error


def set_address(folder: Path, user: str, address: str | None) -> None:
    addresses = read_addresses(folder) | {user: address}
    try:
        with replacing(folder / FILE_NAME) as draft:
            draft.write_text(json.dumps({user: each for user, each in addresses.items() if each}, indent=1))
    except OSError as error:
        raise RefusalError("not-saved") from error
