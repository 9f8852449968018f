"""Reads keys, clicks and pastes as terminals really send them."""

import codecs
import re
from collections.abc import Iterator
from time import monotonic

from textual import constants, events
from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
PASTE_SECONDS = 2.0  # after so long a silence, the end of a paste will not come
_LONGEST_SEQUENCE = 32  # Textual types out a longer one as keys
# Besides the usual forms: the Linux console's function keys, an old mouse report, and rxvt's shifted keys.
_WHOLE = re.compile(r"\x1b(?:\[\[[A-E]|\[M[^\x00-\x1f]{3}|\[[0-9]{1,2}\$|(?!\[[\[M])[\[O][ -?]{0,256}[@-~])")
_BEGUN = re.compile(r"\x1b(?:\[\[|\[M[^\x00-\x1f]{0,2}|[\[O][ -?]{0,256})?")
# The Linux console's Shift+Tab, and a Mac's Option with an arrow or Backspace.
_WITH_ESC = {"\t": "shift+tab", "f": "ctrl+right", "b": "ctrl+left", "\x7f": "ctrl+w"}
_OPTION_ARROW = re.compile(r"\x1b(?:\x1b\[|\[1;3)([CD])")
_SURROGATE = re.compile("[\ud800-\udfff]")


class KeyReader:
    """Turns a terminal's bytes into Textual's events, however they are split or spoilt.

    Textual's parser raises on some sequences, and takes the keys behind one that it does not know for a
    part of it. So the sequences are cut here, it is given one at a time, and a bad one costs only itself.
    """

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._parser = XTermParser()
        self._begun = ""  # a sequence whose end is still to come
        self._paste: list[str] | None = None
        self._heard = 0.0
        self._after_return = self._esc_waited = False

    def feed(self, data: bytes) -> Iterator[Message]:
        fresh = self._decoder.decode(data)
        self._esc_waited = self._begun == _ESC
        text, self._begun = self._begun + fresh, ""
        silence, self._heard = monotonic() - self._heard, monotonic()
        if self._paste is not None and silence > PASTE_SECONDS and PASTE_END not in text:
            text = fresh
            yield self._end_paste()
        at = 0
        while at < len(text):
            if self._paste is not None:
                at, found = self._read_paste(self._paste, text, at)
            elif text[at] == _ESC:
                at, found = self._read_sequence(text, at)
            else:
                at, found = at + 1, self._read_character(text[at])
            self._after_return = text[at - 1] == "\r"
            yield from found

    def tick(self) -> Iterator[Message]:
        """Gives a lone Esc, once nothing has followed it in time."""
        if self.waiting and monotonic() - self._heard >= constants.ESCAPE_DELAY:
            begun, self._begun = self._begun, ""
            yield from self._broken_off(begun)

    @property
    def waiting(self) -> bool:
        return bool(self._begun) and self._paste is None

    def _read_character(self, character: str) -> list[Message]:
        """Enter comes as CR, as LF, or as CR with LF or NUL behind it."""
        if self._after_return and character in "\n\0":
            return []
        return self._parse("\r" if character == "\n" else character)

    def _read_sequence(self, text: str, at: int) -> tuple[int, list[Message]]:
        # Only bytes that came together are one key: nobody types Esc and another key so fast.
        if (key := _WITH_ESC.get(text[at + 1 : at + 2])) and not (at == 0 and self._esc_waited):
            return at + 2, [events.Key(key, None)]
        if arrow := _OPTION_ARROW.match(text, at):
            return arrow.end(), [events.Key(_WITH_ESC["f" if arrow[1] == "C" else "b"], None)]
        if whole := _WHOLE.match(text, at):
            if whole[0] == PASTE_START:
                self._paste = []
                return whole.end(), []
            return whole.end(), self._parse(whole[0]) if len(whole[0]) <= _LONGEST_SEQUENCE else []
        begun = _BEGUN.match(text, at)
        assert begun
        if begun.end() < len(text):
            return begun.end(), self._broken_off(begun[0])
        self._begun = begun[0]
        return len(text), []

    def _broken_off(self, begun: str) -> list[Message]:
        """Esc, alone or with `[` or `O`, was typed. Anything longer is the remains of a sequence."""
        if len(begun) > 2:
            return []
        return [events.Key("escape", None), *(self._parse(begun[1]) if begun[1:] else ())]

    def _read_paste(self, paste: list[str], text: str, at: int) -> tuple[int, list[Message]]:
        end = text.find(PASTE_END, at)
        if end >= 0:
            paste.append(text[at:end])
            return end + len(PASTE_END), [self._end_paste()]
        last = text.rfind(_ESC, at)
        if last >= 0 and PASTE_END.startswith(text[last:]):
            self._begun = text[last:]
        paste.append(text[at : len(text) - len(self._begun)])
        return len(text), []

    def _end_paste(self) -> Message:
        text, self._paste = "".join(self._paste or ()), None
        return events.Paste(text.replace("\0", ""))

    def _parse(self, piece: str) -> list[Message]:
        """The events of one character or one whole sequence; none if Textual can make nothing of it."""
        parser = self._parser
        try:
            found = list(parser.feed(piece))
            understood = parser._timeout_time is None
        except Exception:  # after any exception the parser cannot go on
            understood = False
        if not understood:
            Parser.__init__(parser)  # starts it anew, and keeps what it knows of the window
            return []
        if parser.mouse_pixels and not (parser.terminal_size and parser.terminal_pixel_size):
            parser.mouse_pixels = False  # a reported size of 0 would make every click divide by zero
        return [event for event in found if not _is_half_a_character(event)]


def _is_half_a_character(event: Message) -> bool:
    """A key can be given by its number, and a surrogate could be neither shown nor saved."""
    return isinstance(event, events.Key) and bool(_SURROGATE.search(event.key + (event.character or "")))


def keys_of(text: str) -> list[events.Event]:
    """The keys that would type it."""
    return [event for event in KeyReader().feed(text.encode()) if isinstance(event, events.Key)]
