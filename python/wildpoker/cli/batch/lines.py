"""From the bytes of a file to blocks of whole lines, in constant memory."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from ...errors import WildPokerError
from ...files import NotText, decoded
from ...text import quote
from .formats import HOW_TO_GET_TEXT, check_is_not_parquet

MAX_LINE = 100_000
_BLOCK = 1 << 16
_DOS_END_OF_FILE = "\x1a"


def read_lines(stream: BinaryIO, encoding: str | None = None) -> Iterator[list[str]]:
    """Yields lists of lines, each of which ends in a line feed whatever it ended in before."""
    _check_encoding(encoding)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    lines_read, unfinished = 0, ""
    try:
        for text in chain(decoded(_blocks(stream), encoding), [None]):
            # Files that were joined end to end have a BOM at each join.
            more = newlines.decode(text or "", final=text is None).replace("\ufeff", "")
            lines = io.StringIO(unfinished + more).readlines()
            if lines and len(lines[0]) > MAX_LINE:
                raise WildPokerError(f"line {lines_read + 1} is over {MAX_LINE:,} characters long")
            unfinished = lines.pop() if lines and not lines[-1].endswith("\n") else ""
            if lines:
                yield lines
            lines_read += len(lines)
    except NotText as fault:
        line = lines_read + newlines.decode("", final=True).count("\n") + 1
        raise WildPokerError(f"line {line} {fault}: {HOW_TO_GET_TEXT}") from None
    if unfinished:
        yield [unfinished.removesuffix(_DOS_END_OF_FILE) + "\n"]


def _blocks(stream: BinaryIO) -> Iterator[bytes]:
    check_is_not_parquet(data := stream.read(_BLOCK))
    # A short block is the last. Asked again, a terminal would wait for a second Ctrl-D.
    while len(data) == _BLOCK:
        yield data
        data = stream.read(_BLOCK)
    yield data


def _check_encoding(encoding: str | None) -> None:
    try:
        # Unlike `codecs.lookup`, this refuses the codecs that are not for text.
        io.TextIOWrapper(io.BytesIO(), encoding or "utf-8")
    except (LookupError, ValueError):
        raise WildPokerError(f"--encoding: there is no encoding {quote(encoding)}") from None
