"""One SSH connection, from its first packet until it has proved who it is.

Nothing but one session is ever granted: asyncssh refuses forwarding of every kind unless a server allows it.
"""

import logging
from collections.abc import Callable, Sequence
from typing import Any

import asyncssh

from rules.notes import RefusalError
from tui.serve.door import Door, digest, user_of
from tui.text.plain import to_ascii
from tui.text.words import Words

log = logging.getLogger("spielkiste")

Challenge = bool | tuple[str, str, str, Sequence[tuple[str, bool]]]


class Login(asyncssh.SSHServer):
    """`key` is the digest of a key whose signature was checked, and `code` the rejoin code that was given."""

    connection: asyncssh.SSHServerConnection

    def __init__(
        self, door: Door, words: Words, begin: "Callable[[Login], asyncssh.SSHServerSession[bytes]]"
    ) -> None:
        self.door = door
        self.words = words  # the server's: a guest's locale arrives only after the login
        self.address = ""
        self.key: str | None = None
        self.code = ""
        self._begin = begin
        self._listed = False
        self._tries = 0
        self._was_wrong = False
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, (conn.get_extra_info("peername") or [""])[0]
        self.door.connections[self.address] += 1
        self._watch_signatures(conn)
        if self.door.connections.total() > 2 * self.door.limits.connections:
            conn.abort()  # too many even to be told so

    def connection_lost(self, exc: Exception | None) -> None:
        self.door.connections.subtract([self.address])
        self.door.connections += {}  # forgets addresses at zero

    def _watch_signatures(self, connection: Any) -> None:
        """asyncssh tells a server which key is offered, but not that its holder has signed.

        A name is bound to a key, and a room password is asked for after it, only on that proof.
        """
        verify = connection.validate_public_key

        async def verify_and_note(name: str, key: bytes, signed: bytes, signature: bytes) -> bool:
            if not await verify(name, key, signed, signature):
                return False
            if not signed:
                return True  # only asked whether this key is worth trying
            self.key = digest(key)
            return self._listed or not self.door.has_password

        connection.validate_public_key = verify_and_note

    def _turn_away(self, refusal: RefusalError) -> None:
        log.info("refused %s: %s", self.address, refusal.code)
        # OpenSSH shows anything but ASCII in this message as octal numbers.
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, to_ascii(self.words.refusal(refusal)))

    def _may_try(self, name: str) -> bool:
        self._tries += 1
        try:
            user_of(name)
            self.door.check_address(self.address)
            if self._tries > self.door.limits.login_tries + 1:  # the first is the client's empty request
                raise RefusalError("too-many-tries", most=self.door.limits.login_tries)
        except RefusalError as refusal:
            self._turn_away(refusal)
            return False
        return True

    def begin_auth(self, username: str) -> bool:
        self.key, self.code = None, ""
        self._may_try(username)
        return True

    # Keys

    def public_key_auth_supported(self) -> bool:
        return self.key is None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        if not self._may_try(username):
            return False
        self._listed = self.door.lists(key, self.address)
        if self.door.keys_only and not self._listed:
            return False
        owns = self.door.may_use(username, digest(key.public_data))
        if self._listed and not owns:
            self.connection.send_auth_banner(self.words("refused.name-taken", name=username) + "\n")
        return owns

    # Passwords and rejoin codes

    def kbdint_auth_supported(self) -> bool:
        return not self.door.keys_only

    password_auth_supported = kbdint_auth_supported

    def _questions(self, name: str) -> list[str] | None:
        """What is still to be asked; None if nothing can help."""
        if not self._may_try(name):
            return None
        claim = self.door.claim_of(name)
        if claim and claim.kind == "key" and not self.door.may_use(name, self.key):
            self._turn_away(RefusalError("name-taken", name=name))
            return None
        return ["password"] * self.door.has_password + ["code"] * bool(claim and claim.kind == "code")

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        questions = self._questions(username)
        if not questions:
            return questions is not None
        prompts = [(self.words(f"login.{question}", name=username) + " ", False) for question in questions]
        return "", self.words("login.wrong") if self._was_wrong else "", "", prompts

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return self._check(username, self._questions(username), responses)

    def validate_password(self, username: str, password: str) -> bool:
        """For clients that can ask only one thing: the room password, a space, and the code."""
        questions = self._questions(username)
        return self._check(username, questions, password.rsplit(" ", len(questions) - 1) if questions else [])

    def _check(self, name: str, questions: list[str] | None, responses: Sequence[str]) -> bool:
        if questions is None:
            return False
        answers = dict(zip(questions, responses, strict=False))
        self.code = answers.get("code", "")
        knows = not self.door.has_password or self.door.is_password(answers.get("password", ""))
        if knows and self.door.may_use(name, self.key, self.code):
            return True
        log.info("wrong password or code from %s", self.address)
        self._was_wrong = True
        self.door.note_wrong_secret(self.address)
        return False

    def session_requested(self) -> "asyncssh.SSHServerSession[bytes] | bool":
        if self._has_session:
            return False
        self._has_session = True
        return self._begin(self)
