"""Sends word to guests who are away, to the addresses that the host has set."""

import asyncio
import contextvars
import json
import logging
import shlex
import sys
import time
from importlib.util import find_spec

from rules.notes import RefusalError
from tui.room.reminders import Reminder, note_sent, reminder_for, reminder_text
from tui.serve.session import Hall
from tui.store.addresses import read_addresses
from tui.store.settings import Settings
from tui.text.words import Words

log = logging.getLogger("spielkiste")

_SENDERS = 4  # processes at a time


class Notifier:
    """`ssh_host` and `ssh_port` are what a message tells its reader to connect to."""

    def __init__(self, hall: Hall, ssh_host: str, ssh_port: int) -> None:
        self._hall = hall
        self._room = hall.room
        self._ssh_host, self._ssh_port = ssh_host, ssh_port
        self._senders = asyncio.Semaphore(_SENDERS)
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._trouble = ""
        self._polling = asyncio.create_task(self._poll(), context=contextvars.Context())

    async def close(self) -> None:
        """What has not been sent by now is sent after the next start."""
        tasks = [self._polling, *self._sending.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(self._room.limits.notify_poll_seconds)
            try:
                await self._look_at_everybody()
            except RefusalError as refusal:
                self._log_once(self._hall.words.refusal(refusal))
            except Exception:
                log.exception("fault in looking for guests to notify")

    def _log_once(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("nobody is notified: %s", trouble)
        self._trouble = trouble

    async def _look_at_everybody(self) -> None:
        addresses = read_addresses(self._room.database.folder)
        if addresses and not find_spec("apprise"):
            raise RefusalError("no-notify-extra")
        for user in addresses:
            if user not in self._sending and reminder_for(self._room, user, time.time()):
                self._sending[user] = asyncio.create_task(self._notify(user))
            await asyncio.sleep(0)

    async def _notify(self, user: str) -> None:
        """Each try looks afresh: the guest may have come, or the host have changed the address."""
        pauses = self._room.limits.notify_retry_seconds
        try:
            for number, pause in enumerate([*pauses, None], 1):
                async with self._senders:
                    address = read_addresses(self._room.database.folder).get(user)
                    if not (address and (reminder := reminder_for(self._room, user, time.time()))):
                        return
                    failure = await self._send(address, reminder)
                if failure:
                    # Only the kind of service, since the rest of an address is a secret.
                    service, tries = address.partition("://")[0][:12], len(pauses) + 1
                    log.warning("word to %a by %a %s (try %d of %d)", user, service, failure, number, tries)
                else:
                    log.info("word was sent to %a", user)
                if not failure or pause is None:
                    note_sent(self._room, reminder)
                    return
                await asyncio.sleep(pause)
        except (RefusalError, OSError) as error:
            self._log_once(str(error))
        finally:
            del self._sending[user]

    async def _send(self, address: str, reminder: Reminder) -> str:
        """Returns how it failed, or nothing."""
        language = Settings(self._room.database, reminder.user).choice("language")
        words = Words(self._hall.words.language if language == "auto" else language)
        message = reminder_text(reminder, words, time.time(), self._ways_in(reminder))
        unheard = asyncio.subprocess.DEVNULL  # Apprise's own errors may quote the address
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "tui.serve.send_word"),
            stdin=asyncio.subprocess.PIPE,
            stdout=unheard,
            stderr=unheard,
        )
        try:
            async with asyncio.timeout(self._room.limits.notify_seconds):
                await process.communicate(json.dumps([address, *message]).encode())
        except TimeoutError:
            return "took too long"
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        return "failed" if process.returncode else ""

    def _ways_in(self, reminder: Reminder) -> list[str]:
        """The link leads to the most pressing game, or for an invitation to the room."""
        target = f"{self._room.people.name(reminder.user)}@{self._ssh_host}"
        ssh = shlex.join(["ssh", "-p", str(self._ssh_port), *(["--"] if target[0] == "-" else []), target])
        link = self._hall.link
        return [link(reminder.due[0].id if reminder.due else None), ssh] if link else [ssh]
