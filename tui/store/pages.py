"""Reads the rows of an SQLite file page by page, as https://sqlite.org/fileformat2.html lays them out.

SQLite itself reads nothing below a damaged page, and Python's module lacks its `.recover`.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

Value = int | float | str | None
StoredRow = tuple[Value, ...]

_PAGE_SIZES = (4096, 512, 1024, 2048, 8192, 16384, 32768, 65536)  # the usual one first
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # a table WITHOUT ROWID is stored as an index
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_UNREADABLE = (ValueError, LookupError, struct.error)


def read_rows(file: bytes, wal: bytes) -> Iterator[StoredRow]:
    """Every row that is whole, of whatever table. A row of a table with a rowid has that in front."""
    size = _page_size(file)
    pages = {at // size + 1: file[at : at + size] for at in range(0, len(file), size)}
    pages |= _committed_pages(wal, size)
    for number in sorted(pages.keys() - _free_pages(pages) - {1}):
        page = pages[number]
        if page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            continue
        pointers = 12 if page[0] == _INDEX_BRANCH else 8
        for cell in range(min(_number(page, 3, 2), size // 4)):
            with suppress(*_UNREADABLE):
                yield _read_cell(pages, page, _number(page, pointers + 2 * cell, 2), size)


def _number(data: bytes, at: int, length: int = 4) -> int:
    return int.from_bytes(data[at : at + length])


def _page_size(file: bytes) -> int:
    """As the header says; if that is damaged, the size at which most pages begin as pages do."""
    stated = 65536 if _number(file, 16, 2) == 1 else _number(file, 16, 2)
    if stated in _PAGE_SIZES:
        return stated

    def fit(size: int) -> int:
        kinds = file[size::size]
        good = sum(kinds.count(kind) for kind in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH, 5))
        return 3 * good - len(kinds)

    return max(_PAGE_SIZES, key=fit)


def _committed_pages(wal: bytes, size: int) -> dict[int, bytes]:
    committed: dict[int, bytes] = {}
    written: dict[int, bytes] = {}
    for at in range(32, len(wal) - size - 23, size + 24):
        if wal[at + 8 : at + 16] != wal[16:24]:  # another salt: left over from before the last checkpoint
            break
        written[_number(wal, at)] = wal[at + 24 : at + 24 + size]
        if _number(wal, at + 4):
            committed |= written
            written = {}
    return committed


def _free_pages(pages: dict[int, bytes]) -> set[int]:
    """These may still hold rows that were deleted."""
    free: set[int] = set()
    trunk = _number(pages.get(1, b""), 32)
    while trunk in pages and trunk not in free and pages[trunk][0] == 0:
        page = pages[trunk]
        leaves = min(_number(page, 4), len(page) // 4 - 2)
        free |= {trunk, *(_number(page, 8 + 4 * leaf) for leaf in range(leaves))}
        trunk = _number(page, 0)
    return free


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("no number of ours is so large")


def _read_cell(pages: dict[int, bytes], page: bytes, at: int, size: int) -> StoredRow:
    length, at = _varint(page, at + 4 if page[0] == _INDEX_BRANCH else at)
    if length > len(pages) * size:
        raise ValueError("longer than the file")
    if page[0] != _TABLE_LEAF:
        return _values(_payload(pages, page[at:], length, size, (size - 12) * 64 // 255 - 23))
    rowid, at = _varint(page, at)
    return rowid, *_values(_payload(pages, page[at:], length, size, size - 35))


def _payload(pages: dict[int, bytes], cell: bytes, length: int, size: int, most: int) -> bytes:
    """What is longer than `most` goes on in a chain of other pages."""
    if length <= most:
        return cell[:length]
    least = (size - 12) * 32 // 255 - 23
    here = least + (length - least) % (size - 4)
    if here > most:
        here = least
    payload, following = cell[:here], _number(cell, here)
    for _ in range(here, length, size - 4):
        payload += pages[following][4:]
        following = _number(pages[following], 0)
    return payload[:length]


def _values(payload: bytes) -> StoredRow:
    values: list[Value] = []
    header, at = _varint(payload, 0)
    start = header
    while at < header:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        end = start + ((kind - 13) // 2 if kind >= 13 else 8 if kind == 7 else _INTEGER_SIZES[kind])
        if kind >= 13:
            values.append(payload[start:end].decode(errors="replace"))
        elif kind == 7:
            values.append(struct.unpack(">d", payload[start:end])[0])
        else:
            values.append(int.from_bytes(payload[start:end], signed=True))
        start = end
    if start != len(payload):
        raise ValueError("the values do not fill the row")
    return tuple(values)
