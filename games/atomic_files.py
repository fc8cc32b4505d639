"""Writing a file whole or not at all: it is made under another name, synced, and then renamed."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

_UNFINISHED = ".unfinished-"
# The prefix of every temporary file of one write: its lock, and SQLite's side files too.
_STEM = re.compile(re.escape(_UNFINISHED) + r"\w*")


@contextmanager
def writing_whole(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file to stream into, which replaces `path` only if the block raises nothing."""
    if path.exists() and not path.is_file():
        # A pipe or a device cannot be replaced.
        with path.open("wb") as file:
            yield file
        return
    with replacing(path, private=private) as scratch, scratch.open("wb") as file:
        yield file


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    with writing_whole(path, private=private) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """`writing_whole`, for a writer that opens the file itself."""
    target = path.resolve()
    try:
        # Or else the lock would make the folder.
        target.parent.stat()
        with scratch_file(target.parent, private=private) as scratch:
            if target.exists() and not private:
                shutil.copymode(target, scratch)
            yield scratch
            sync(scratch)
            scratch.replace(target)
    except OSError as error:
        ours = not error.filename or _UNFINISHED in str(error.filename)
        if ours and error.errno:
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    # Sync the folder, which holds the new name. Windows and some shared drives cannot.
    with suppress(OSError):
        sync(target.parent)


@contextmanager
def scratch_file(folder: Path, *, private: bool = True) -> Iterator[Path]:
    """An empty file that goes when the block ends or, after a crash, at the next write there."""
    clear_unfinished(folder, _UNFINISHED + "[0-9a-f]" * 16 + "*")
    scratch = folder / f"{_UNFINISHED}{secrets.token_hex(8)}"
    try:
        with FileLock(f"{scratch}.lock"):
            scratch.touch(0o600 if private else 0o666, exist_ok=False)
            yield scratch
    finally:
        _remove(scratch)


def clear_unfinished(folder: Path, pattern: str = _UNFINISHED + "*") -> None:
    """Remove what crashed writers left. One that is still at work holds its lock."""
    for stem in {found[0] for path in folder.glob(pattern) if (found := _STEM.match(path.name))}:
        with suppress(OSError):
            with FileLock(folder / f"{stem}.lock", blocking=False):
                _remove(folder / stem)
            # Windows keeps a lock's file while it is held.
            _remove(folder / stem)


def lock_in(folder: Path, name: str) -> FileLock:
    """A file lock between processes. It is released when its holder exits, even by a crash."""
    # The folder is private, and a command once run as root must not lock its owner out.
    return FileLock(folder / f"{name}.lock", mode=0o666)


def sync(path: Path) -> None:
    """Wait until what has been written is on the disk."""
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":
            import fcntl

            # On macOS fsync stops at the drive's own cache. Not every drive can do more.
            with suppress(OSError):
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)


def _remove(scratch: Path) -> None:
    for suffix in ("", "-journal", "-wal", "-shm", ".lock"):
        with suppress(OSError):
            Path(f"{scratch}{suffix}").unlink()
