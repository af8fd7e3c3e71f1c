"""From bytes to text, for every file that the package reads."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ..errors import WildPokerError

# Among all that it knows, chardet would take a short file with one accent for Greek or Thai.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_UNKNOWN_BINARY = "application/octet-stream"
# A terminal's colours, and the end of a DOS file, would make a short text look binary.
_CONTROLS_IN_TEXT = b"\x1a\x1b"
_UP_TO_A_LINE_NOT_ASCII = re.compile(rb"[\0-\x7f]*+[^\r\n]*+[\r\n]?")


class NotText(WildPokerError):
    """Bytes cannot be decoded. `kind` is their media type if they are no text at all."""

    kind: str | None = None


def decoded(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text of each block. Before a `NotText`, it gives all the text that precedes the fault.

    A stream cannot be seen whole, so its first line that is not ASCII decides the encoding.
    """
    decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
    for data, following in pairwise(chain(blocks, [b""])):
        if decoder is None and _is_ascii(data):
            yield data.decode()
            continue
        if decoder is None:
            line = None if b"\0" in data else _UP_TO_A_LINE_NOT_ASCII.match(data + following)
            encoding = encoding_of(line[0] if line else data)
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            yield decoder.decode(data, final=not following)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                yield error.object[: error.start].decode(error.encoding, "replace")
            raise NotText(f"is not {encoding} text") from None


def encoding_of(data: bytes) -> str:
    """What chardet takes some bytes for."""
    if _is_ascii(data):
        return "ascii"  # chardet takes longer to load than such a file to read.
    import chardet

    sample = data if b"\0" in data else data.translate(None, _CONTROLS_IN_TEXT)
    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)
    if found["encoding"] is not None:
        return found["encoding"].lower()
    # chardet takes UTF-16 with no mark for binary if it is short, or much of it is suit symbols.
    if found["mime_type"] == _UNKNOWN_BINARY and data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    raise NotText(f"is not text, but {found['mime_type']}", kind=found["mime_type"])


def _is_ascii(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data
