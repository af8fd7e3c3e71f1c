"""From bytes to text, for every file that the package reads."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ..errors import WildPokerError

# Among all that it knows, chardet would take a short file with one accent for Greek or Thai.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_UNKNOWN_BINARY = "application/octet-stream"


class NotText(WildPokerError):
    """Bytes cannot be decoded. `kind` is their media type if they are no text at all."""

    kind: str | None = None


def decoded(blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text of each block. Before a `NotText`, it gives all the text that precedes the fault."""
    decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
    for data, following in pairwise(chain(blocks, [b""])):
        # Plain ASCII reads the same in UTF-8 and Windows-1252, and a stream may yet prove either.
        if decoder is None and data.isascii() and b"\0" not in data:
            yield data.decode()
            continue
        if decoder is None:
            encoding = _encoding_of(data + following)
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            yield decoder.decode(data, final=not following)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                yield error.object[: error.start].decode(error.encoding, "replace")
            raise NotText(f"is not {encoding} text") from None


def _encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data.removesuffix(b"\x1a"),  # DOS ends a file with it.
        max_bytes=len(data),
        include_encodings=_ENCODINGS,
    )
    if found["encoding"] is not None:
        return found["encoding"].lower()
    # chardet takes UTF-16 with no mark for binary if it is short, or much of it is suit symbols.
    if found["mime_type"] == _UNKNOWN_BINARY and data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    raise NotText(f"is not text, but {found['mime_type']}", kind=found["mime_type"])
