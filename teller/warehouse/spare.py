"""Bringing the snapshot before last up to date, by writing only the blocks that differ.

Whenever this cannot be sure of the result it declines, and the whole file is copied and read through.
"""

import fcntl
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

# DuckDB's file is three headers and then blocks. Each begins with a checksum of the rest of it.
_HEADERS, _HEADER_BYTES, _BLOCK_BYTES = 3, 4096, 262_144
_CHECKSUM_START, _CHECKSUM_FACTOR = np.uint64(5381), np.uint64(0xBF58476D1CE4E5B9)


def spare_of(snapshot: Path) -> Path:
    return snapshot.with_name(".teller-spare")


def keep_as_spare(snapshot: Path) -> None:
    """Call it just before the snapshot is replaced. A file system with no hard links gets no spare."""
    spare_of(snapshot).unlink(missing_ok=True)
    with suppress(OSError):
        os.link(snapshot, spare_of(snapshot))


def patched_spare(snapshot: Path, warehouse: Path, blocks: int, draft: Path) -> bool:
    """Makes the spare into `draft`, equal to a warehouse that has at least that many blocks in use."""
    size = warehouse.stat().st_size
    held, over = divmod(size - _HEADERS * _HEADER_BYTES, _BLOCK_BYTES)
    if over or held < blocks:
        return False
    try:
        spare_of(snapshot).rename(draft)
    except FileNotFoundError:
        return False
    if is_patched := _patch(warehouse, draft, size):
        os.utime(draft, ns=(warehouse.stat().st_atime_ns, warehouse.stat().st_mtime_ns))
    else:
        draft.unlink()
    return is_patched


def _patch(warehouse: Path, copy: Path, size: int) -> bool:
    if not os.access(copy, os.W_OK):
        return False
    with warehouse.open("rb", buffering=0) as source, copy.open("r+b", buffering=0) as target:
        if not _is_unshared(target.fileno()):
            return False
        for start, length in _pieces(size):
            piece = os.pread(source.fileno(), length, start)
            if piece == os.pread(target.fileno(), length, start):
                continue
            if not _is_whole(piece) or os.pwrite(target.fileno(), piece, start) != length:
                return False
        target.truncate(size)
    return True


def _is_unshared(file: int) -> bool:
    """An analyst may still be reading it. Linux grants a lease only on a file that nobody else has open."""
    try:
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_UNLCK)
    except (OSError, AttributeError):
        return False
    return os.fstat(file).st_nlink == 1


def _pieces(size: int) -> Iterator[tuple[int, int]]:
    first = _HEADERS * _HEADER_BYTES
    yield from ((start, _HEADER_BYTES) for start in range(0, first, _HEADER_BYTES))
    yield from ((start, _BLOCK_BYTES) for start in range(first, size, _BLOCK_BYTES))


def _is_whole(piece: bytes) -> bool:
    words = np.frombuffer(piece, "<u8")
    return bool(words[0] == _CHECKSUM_START ^ np.bitwise_xor.reduce(words[1:] * _CHECKSUM_FACTOR))
