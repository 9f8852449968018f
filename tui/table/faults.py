"""A fault in one game must not end the app: it is logged, and becomes a refusal like any other."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from rules.notes import RefusalError

log = logging.getLogger("spielkiste")


class FaultError(RefusalError):
    def __init__(self) -> None:
        super().__init__("fault")


@contextmanager
def contained(where: str) -> Iterator[None]:
    """The log gets a plain traceback, without local variables: one of them may be a secret seed."""
    try:
        yield
    except RefusalError:
        raise
    except Exception as error:
        log.error("fault in %s", where, exc_info=error)
        raise FaultError from error
