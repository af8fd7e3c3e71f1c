"""Files that are not tables of hands."""

import re
from collections.abc import Sequence

from ...errors import WildPokerError

HOW_TO_GET_TEXT = (
    "name its encoding with --encoding, such as utf-16-le; or save the sheet as CSV if it is a"
    " workbook, or unpack it if it is compressed"
)
_ONE_ON_EACH_LINE = "put one hand on each line, or save it as CSV"
_FORMATS = (
    # Records, a list of lists, or a list of texts that are each several cards.
    (r'\{\s*"[^"]*"\s*:|\[\s*(\{|\[\s*"|"\S\S\S? \S\S\S?[ "])', f"JSON: {_ONE_ON_EACH_LINE}"),
    (r"\W*entry\W+at\W+order", "a PokerNow log of whole hands"),
    (r"variant\s*=\s*['\"]", "a PHH history, which 'wildpoker replay' reads"),
    (
        r"(PokerStars|Poker|Full Tilt Poker) (Zoom )?(Hand|Game) #",
        "a card room's log of whole hands",
    ),
)
_LINES_SEARCHED = 3


def check_is_not_parquet(start: bytes) -> None:
    if start.startswith(b"PAR1\x15"):
        raise WildPokerError("the file is binary: Parquet is read only from a whole file, by name")


def check_is_table(lines: Sequence[str]) -> None:
    """Refuses a file whose first lines show that it is of another format."""
    if lines and "\0" in lines[0]:
        raise WildPokerError(f"the file is binary, or UTF-16 with no BOM: {HOW_TO_GET_TEXT}")
    for first in range(min(len(lines), _LINES_SEARCHED)):
        text = "".join(lines[first : first + 2]).lstrip()
        for pattern, what in _FORMATS:
            if re.match(pattern, text):
                raise WildPokerError(f"this is not a table of hands, but {what}")
