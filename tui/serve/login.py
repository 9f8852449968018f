"""One SSH connection, from its first packet until it has proved who it is.

Nothing but one session is ever granted: asyncssh refuses forwarding of every kind unless a server allows it.
"""

import logging
from collections.abc import Callable, Sequence

import asyncssh

from rules.notes import RefusalError
from tui.room.codes import digest
from tui.room.names import user_of
from tui.serve.door import Door
from tui.serve.offer import read_offer
from tui.serve.ssh_connection import KeyRequest, SshConnection
from tui.text.plain import to_ascii
from tui.text.words import Words

log = logging.getLogger("spielkiste")

Challenge = bool | tuple[str, str, str, Sequence[tuple[str, bool]]]


class Login(asyncssh.SSHServer):
    """`key` is the digest of a key whose signature was checked, and `code` the rejoin code that was given."""

    connection: SshConnection

    def __init__(
        self, door: Door, words: Words, begin: "Callable[[Login], asyncssh.SSHServerSession[bytes]]"
    ) -> None:
        self.door = door
        self.words = words  # the server's: a guest's locale arrives only after the login
        self.address = ""
        self.key: str | None = None
        self.code = ""
        self._new_key: str | None = None  # it has signed, and gets the name if a code follows
        self._names = door.names
        self._begin = begin
        self._verifying = False
        self._names_tried = self._failed_keys = self._secrets_tried = 0
        self._was_wrong = False
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        assert isinstance(conn, SshConnection)
        self.connection, self.address = conn, (conn.get_extra_info("peername") or [""])[0]
        self.door.connect(self.address)
        conn.check_key = self._check_key
        if self.door.connections.total() > 2 * self.door.limits.connections:
            conn.abort()  # too many even to be told so

    def connection_lost(self, exc: Exception | None) -> None:
        """asyncssh ends a connection at any exception in a login or a session, and reports it only here."""
        self.door.disconnect(self.address)
        if exc and not isinstance(exc, asyncssh.Error | ConnectionError | TimeoutError):
            log.error("fault in the connection from %s", self.address, exc_info=exc)

    async def _check_key(self, request: KeyRequest) -> bool:
        """A name is bound to a key, and a room password is asked for after it, only once it has signed."""
        try:
            self._check_try(request.name, self._failed_keys + 1)
            if await self._try_key(request):
                return True
        except RefusalError as refusal:
            self._turn_away(refusal)
        self._failed_keys += 1  # as in sshd: to offer a key and then sign with it is one try
        return False

    def _turn_away(self, refusal: RefusalError) -> None:
        log.info("refused %s: %s", self.address, refusal.code)
        # OpenSSH shows anything but ASCII in this message as octal numbers.
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, to_ascii(self.words.refusal(refusal)))

    def _check_try(self, name: str, number: int) -> None:
        user_of(name)
        self.door.check_capacity(self.address)
        if number > self.door.limits.login_tries:
            raise RefusalError("too-many-tries", most=self.door.limits.login_tries)

    def begin_auth(self, username: str) -> bool:
        self.key, self._new_key, self.code = None, None, ""
        self._names_tried += 1
        try:
            self._check_try(username, self._names_tried)
        except RefusalError as refusal:
            self._turn_away(refusal)
        return True

    # Keys

    def public_key_auth_supported(self) -> bool:
        if self.door.keys_only:
            return True
        if self._failed_keys >= self.door.limits.login_tries:
            return False  # a client with a full agent goes on to the password or the code
        return self.key is None or bool(self.door.keys)  # a later key may be listed, and need no password

    async def _try_key(self, request: KeyRequest) -> bool:
        name, offer = request.name, read_offer(request.key_data)
        if offer is None:
            return False
        line = offer.find_line(self.door.keys, name, self.address)
        if line is None and (self.door.keys_only or offer.certificate or self.key):
            return False
        is_new = not self._names.may_use(name, digest(offer.key))
        if is_new and (self._new_key or not self._takes_new_key(name)):
            if line and not (self.key or self._new_key):
                self.connection.send_auth_banner(self.words("refused.name-taken", name=name) + "\n")
            return False
        self._verifying = True  # `find_line` has checked a certificate's principals
        try:
            if not await request.verify(offer.certificate.principals[0] if offer.certificate else name):
                return False
        finally:
            self._verifying = False
        if not request.signed:
            return True
        if line and not offer.may_have_terminal(line.options):
            raise RefusalError("key-without-terminal")
        if is_new:
            self._new_key = digest(offer.key)
            return False  # the client goes on to its other keys, and then to the code
        self.key = digest(offer.key)
        return line is not None or not self.door.has_password

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh asks this on behalf of `_try_key`, which has decided already."""
        return self._verifying

    validate_ca_key = validate_public_key

    def _takes_new_key(self, name: str) -> bool:
        """Whether a device code or the host's code could give the name to another key."""
        return self._names.is_freed(name) or self._names.awaits_device(name)

    # Passwords and rejoin codes

    def kbdint_auth_supported(self) -> bool:
        return not self.door.keys_only or self._new_key is not None

    password_auth_supported = kbdint_auth_supported

    def _questions(self, name: str) -> list[str] | None:
        """What is still to be asked; None if the client was turned away."""
        try:
            self._check_try(name, self._secrets_tried)
            questions = ["password"] if self.door.has_password else []
            if not self._names.may_use(name, self.key):
                questions.append(self._code_to_ask(name))
            elif self.door.keys_only:
                raise RefusalError("name-taken", name=name)
            if questions:
                self.door.check_lockout(self.address)
        except RefusalError as refusal:
            self._turn_away(refusal)
            return None
        return questions

    def _code_to_ask(self, name: str) -> str:
        """Which code can open a name that is taken. Raises a refusal if none can."""
        claim = self._names.claim_of(name)
        if claim and claim.freed and (self._new_key or not self.door.keys_only):
            return "host-code"
        if self._new_key and self._names.awaits_device(name):
            return "device"
        if claim and claim.code and not self.door.keys_only:
            return "code"
        self._check_try(name, self._failed_keys + 1)  # the right key may not have had its turn
        raise RefusalError("name-taken", name=name)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        self._secrets_tried += 1
        questions = self._questions(username)
        if not questions:
            return questions is not None
        prompts = [(self.words(f"login.{question}", name=username) + " ", False) for question in questions]
        return "", self.words("login.wrong") if self._was_wrong else "", "", prompts

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return self._check(username, self._questions(username), responses)

    def validate_password(self, username: str, password: str) -> bool:
        """For clients that can ask only one thing: the room password, a space, and the code."""
        self._secrets_tried += 1
        questions = self._questions(username)
        return self._check(username, questions, password.rsplit(" ", len(questions) - 1) if questions else [])

    def _check(self, name: str, questions: list[str] | None, responses: Sequence[str]) -> bool:
        if questions is None:
            return False
        answers = dict(zip(questions, responses, strict=False))
        self.code = answers.get("code") or answers.get("device") or answers.get("host-code", "")
        password_is_right = not self.door.has_password or self.door.is_password(answers.get("password", ""))
        try:
            if (
                password_is_right
                and self._new_key
                and self._names.use_device_code(name, self._new_key, self.code)
            ):
                log.info("%a has added a device from %s", name, self.address)
                self.key = self._new_key
            if password_is_right and self._names.may_use(name, self.key, self.code):
                if "host-code" in answers:
                    self.key = self._new_key
                return True
        except RefusalError as refusal:
            self._turn_away(refusal)
            return False
        self._was_wrong = True
        if any(responses):  # without a terminal, OpenSSH sends empty answers, which guess nothing
            self.door.note_wrong_secret(self.address)
        return False

    def session_requested(self) -> "asyncssh.SSHServerSession[bytes] | bool":
        if self._has_session:
            return False
        self._has_session = True
        return self._begin(self)
