"""Writes cells as CSV that is safe to open in a spreadsheet and to show on a terminal."""

import re
from collections.abc import Sequence

from ...text import printable

# Spreadsheets in East Asian locales take the full-width signs too.
_WIDE_SIGNS = "\uff1d\uff0b\uff0d\uff20"
_FORMULA_SIGNS = "=+-@" + _WIDE_SIGNS
# A signed amount is a number to a spreadsheet, and must stay one.
_FORMULA = r"\s*(?:[=@" + _WIDE_SIGNS + r"]|[-+](?![\d.,'\s$€£%]*(?:[eE][-+]?\d+)?{end}))"
_IS_FORMULA = re.compile(_FORMULA.format(end=r"\Z"))
_HAS_FORMULA = re.compile("\0" + _FORMULA.format(end="\0"))
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NEEDS_QUOTES = re.compile('[,"\n]')


def needs_no_escaping(text: str) -> bool:
    """Whether lines of cells with commas between them may be written just as they are."""
    if '"' in text or not text.replace("\n", "").isprintable():
        return False
    return not (
        _has_sign(text) and _HAS_FORMULA.search("\0" + text.replace(",", "\0").replace("\n", "\0"))
    )


def _has_sign(text: str) -> bool:
    return any(sign in text for sign in _FORMULA_SIGNS)


def csv_column(cells: Sequence[str]) -> Sequence[str]:
    """Each cell as it is to be written.

    Most columns need nothing done, which one look at all their text shows. That is several times
    quicker than `csv.writer`, which tests each character.
    """
    text = "".join(cells)
    if not text.isprintable() and _CONTROL.search(text):
        cells = [_CONTROL.sub(lambda found: printable(found[0]), cell) for cell in cells]
    if _has_sign(text) and _HAS_FORMULA.search("\0" + "\0".join(cells) + "\0"):
        cells = ["'" + cell if _IS_FORMULA.match(cell) else cell for cell in cells]
    if '"' in text:
        return [
            '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell
            for cell in cells
        ]
    if "," in text or "\n" in text:
        return [f'"{cell}"' if "," in cell or "\n" in cell else cell for cell in cells]
    return cells
