"""Reading text files as people save them, and replacing a file all at once."""

import codecs
import contextlib
import errno
import os
import stat
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import BinaryIO, TypeAlias

from .._core import detect_encoding
from ..checks import wrong_type
from ..errors import WildPokerError
from ..text import printable
from .locks import beside, is_replaceable, locked, naming

PathLike: TypeAlias = str | os.PathLike[str]

_SECONDS_TO_WAIT = 2


class NotText(WildPokerError):
    """Bytes cannot be decoded."""


def decoded(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text of each block. Before a `NotText`, it gives all the text that precedes the fault."""
    decoder = None
    for block, next_block in pairwise(chain(blocks, [b""])):
        if not (encoding := encoding or detect_encoding(block, next_block)):
            yield block.decode()
            continue
        decoder = decoder or codecs.getincrementaldecoder(encoding)()
        try:
            yield decoder.decode(block, final=not next_block)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                yield error.object[: error.start].decode(error.encoding, "replace")
            raise NotText(f"is not {encoding.lower()} text") from None


def tidy(text: str) -> str:
    """`text` without a BOM, and with every line end a line feed."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, error: type[WildPokerError] = WildPokerError, name: str = "input") -> str:
    """The tidy text of UTF-8, UTF-16 or Windows-1252."""
    try:
        return tidy("".join(decoded([data])))
    except NotText:
        cause = "is not text in UTF-8, UTF-16 with a BOM or Windows-1252"
        raise error(f"{name} {cause}", file=name) from None


def path_text(path: PathLike) -> str:
    """A path as text. A number is refused, since `open` would take it for a file descriptor."""
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("a path", "text or a Path", path)
    return os.fsdecode(path)


def read_text(path: PathLike, limit: int, error: type[WildPokerError]) -> str:
    """The tidy text of a file of at most `limit` bytes. Whatever goes wrong is an `error`."""
    location = path_text(path)
    name = printable(location)
    try:
        with open(location, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as fault:
        cause = getattr(fault, "strerror", None) or fault
        raise error(f"cannot read {name}: {cause}", file=name) from fault
    if len(data) > limit:
        raise error(f"{name} is larger than the limit of {limit:,} bytes", file=name)
    return decode(data, error, name)


@contextlib.contextmanager
def write_atomically(path: PathLike) -> Iterator[BinaryIO]:
    """`replacing`, under the file's lock. It waits a moment for another writer to finish."""
    given = path_text(path)
    with locked(given, _SECONDS_TO_WAIT), replacing(given) as file:
        yield file


@contextlib.contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error.

    The caller holds the file's lock. A link is followed and permissions are kept. A device or a
    pipe cannot be replaced, so it is written directly.
    """
    if not is_replaceable(path):
        with naming(path), open(path, "wb") as file:
            yield file
        return
    draft, mode = beside(path, ".tmp"), None
    with contextlib.suppress(FileNotFoundError):
        mode = stat.S_IMODE(os.stat(path).st_mode)
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    _delete(draft)  # One that a crash left.
    try:
        with naming(path, draft):
            with open(draft, "xb") as file:
                if mode is not None:
                    os.chmod(draft, mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, os.path.realpath(path))
    finally:
        _delete(draft)


def _delete(path: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(path)
