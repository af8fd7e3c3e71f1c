"""Keeping other writers away from a file, in this process and in others."""

import contextlib
import errno
import os
import zlib
from collections.abc import Iterator

IN_USE = "it is in use by another wildpoker: quit that one, or give another file"
# In characters, so that a name with our additions is within any file system's 255 bytes.
_LONGEST_NAME = 50


def is_replaceable(path: str) -> bool:
    """Whether it is an ordinary file, or none yet, and so no device, pipe or folder."""
    return os.path.isfile(path) or not os.path.exists(path)


def beside(path: str, suffix: str) -> str:
    """A hidden file next to the real one. Its name is fixed, so crashes leave only one."""
    folder, name = os.path.split(os.path.realpath(path))
    rest = zlib.crc32(os.fsencode(name[_LONGEST_NAME:])) or ""
    return os.path.join(folder, f".wildpoker-{name[:_LONGEST_NAME]}{rest}{suffix}")


@contextlib.contextmanager
def naming(path: str, *own_files: str) -> Iterator[None]:
    """Makes an `OSError` name `path` if it names no file, or one that the caller does not know."""
    try:
        yield
    except OSError as fault:
        if fault.errno and fault.filename in (None, *own_files):
            raise OSError(fault.errno, fault.strerror, path) from None
        raise


@contextlib.contextmanager
def locked(path: str, seconds: float) -> Iterator[None]:
    """Holds a file's lock, or raises `BlockingIOError` if another still has it after so long.

    The lock is the operating system's, so it ends with the process.
    """
    from filelock import FileLock, Timeout

    if not is_replaceable(path):
        yield
        return
    marker = beside(path, ".lock")
    lock, folders = FileLock(marker), (os.path.dirname(path) or ".", os.path.dirname(marker))
    with naming(path, marker, *folders):
        # filelock would make a missing folder, and `realpath` passes over one before `..`.
        for folder in folders:
            os.stat(folder)
        try:
            lock.acquire(seconds)
        except Timeout:
            raise BlockingIOError(errno.EAGAIN, IN_USE, path) from None
    try:
        yield
    finally:
        # Deleted while held, which filelock allows for. On Windows the release deletes it.
        with contextlib.suppress(OSError):
            os.unlink(marker)
        lock.release()
