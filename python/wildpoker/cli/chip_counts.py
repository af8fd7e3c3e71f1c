"""Reading what each player bought and holds, as people note it down."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import WildPokerError
from ..files import tidy
from ..table import Account
from ..table.session import MAX_MEMBERS, read_name
from ..text import quote
from .batch.lines import MAX_LINE
from .batch.rows import DELIMITERS, split_rows

# Also 1,000 and 100.0, and a sum such as 100+50 for a rebuy.
_CHIPS = re.compile(r"([1-9]\d{0,2}(?:[,\xa0\u202f]\d{3}){1,12}|\d{1,39})(?:[.,]00?)?", re.ASCII)
_LOOKS_NUMERIC = re.compile(r"[-−$£€]?\d([\d.,+\xa0\u202f]*\d)?")
_HEADINGS = {
    "name": r"(player )?(nick)?names?|players?|person|who",
    "bought": r"(total |chips )?(bought( in)?|buy ?ins?|in)|start(ing)?( chips| stack)?",
    "holds": r"holds?|held|has|left|(chips |cash(ed)? ?)?out|(final|end(ing)?)? ?(chips|stack)?",
}
_TOTAL = re.compile("(totals?|sum)?:?", re.IGNORECASE)
_HOW_TO_HEAD = "head the columns name, bought and holds, or leave this line out"
_FORM = 'a name, the chips bought and the chips held, as in "Ann 100+50 138"'


class _Row(NamedTuple):
    place: str
    cells: list[str]

    @property
    def numbers(self) -> int:
        return sum(_LOOKS_NUMERIC.fullmatch(cell) is not None for cell in self.cells)


def read_players(texts: Sequence[str]) -> dict[str, Account]:
    """From a text for each player."""
    rows = [_Row(quote(it), [c for row in _rows(it, "") for c in row.cells]) for it in texts]
    return _accounts(rows, range(3), 3)


def read_table(text: str, source: str) -> dict[str, Account]:
    """From rows, under any title. With headings, the columns may be in any order, among others."""
    rows = _rows(text, source)
    first = next((at for at, row in enumerate(rows) if row.numbers >= 2), len(rows))
    for at, row in enumerate(rows[:first]):
        if columns := _columns(row):
            return _accounts(rows[at + 1 :], columns, max(len(row.cells), 3))
    first = next((at for at, row in enumerate(rows) if row.numbers), 0)
    # These may be headings, and to guess their order wrong would reverse every payment.
    if above := [row for row in rows[:first] if len(row.cells) > 1]:
        raise WildPokerError(f"{above[-1].place}: the headings are not known: {_HOW_TO_HEAD}")
    return _accounts(rows[first:], range(3), 3)


def _rows(text: str, source: str) -> list[_Row]:
    """Those that are not empty, cut in the way that gives the most rows two numbers."""
    lines = [f"{line}\n" for line in tidy(text).split("\n")]
    if max(map(len, lines)) > MAX_LINE:
        raise WildPokerError(f"a line is over {MAX_LINE:,} characters long")
    ways = [] if "\t" in text else [[(n, _last_two_apart(it)) for n, it in enumerate(lines, 1)]]
    for delimiter in DELIMITERS:
        table = split_rows(lines, delimiter, 1)
        ways.append([*zip(table.lines, table.cells, strict=True)])
    tables = [[_Row(f"{source}, line {n}", _trimmed(it)) for n, it in way] for way in ways]
    rows = max(tables, key=lambda rows: sum(row.numbers >= 2 for row in rows))
    rows = [row for row in rows if row.cells]
    margin = min((next(at for at, it in enumerate(row.cells) if it) for row in rows), default=0)
    return [_Row(row.place, row.cells[margin:]) for row in rows]


def _last_two_apart(line: str) -> list[str]:
    """A name may have spaces in it. It may end in a seat's number, but not in more chips."""
    words = [*filter(None, line.strip().split(" "))]
    if len(words) < 3 or (len(words) > 3 and re.fullmatch(r"(?!10$)\d[\d,]+", words[-3])):
        return words
    return [" ".join(words[:-2]), *words[-2:]]


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _columns(row: _Row) -> list[int] | None:
    """Those of the name, bought and holds, if the row has their headings."""
    headings = [" ".join(re.findall(r"[^\W_]+", cell.lower())) for cell in row.cells]
    name, bought, holds = (
        [at for at, it in enumerate(headings) if it and re.fullmatch(pattern, it)]
        for pattern in _HEADINGS.values()
    )
    if not (bought and holds):
        return None
    if max(map(len, (name, bought, holds))) > 1:
        raise WildPokerError(f"{row.place}: two headings have one meaning: rename one")
    if len(headings) == 2:
        return [0, bought[0] + 1, holds[0] + 1]
    name = name or [at for at in range(len(headings)) if at not in bought + holds]
    if len(name) > 1:
        raise WildPokerError(f"{row.place}: no heading is for the names: {_HOW_TO_HEAD}")
    if any(re.fullmatch("re ?buys?|add ?ons?", heading) for heading in headings):
        raise WildPokerError(f"{row.place}: put rebuys in the column for bought, as 100+50")
    return [*name, *bought, *holds]


def _accounts(rows: Sequence[_Row], columns: Iterable[int], width: int) -> dict[str, Account]:
    if not 2 <= len(rows) <= MAX_MEMBERS:
        raise WildPokerError(f"give 2 to {MAX_MEMBERS:,} players, each with {_FORM}")
    accounts: dict[str, Account] = {}
    folded = set()
    for row in rows:
        try:
            if not max(columns) < len(row.cells) <= width:
                raise WildPokerError(f"each player needs {_FORM}")
            name, bought, holds = (row.cells[at] for at in columns)
            account = Account(_chips(bought), _chips(holds))
            if row is rows[-1] and _TOTAL.fullmatch(name):
                _check_total(account, accounts.values())
                break
            name = read_name(name.removesuffix(":"))
            if name.casefold() in folded:
                raise WildPokerError(f"{quote(name)} is given twice: write a rebuy as 100+50")
        except WildPokerError as error:
            raise WildPokerError._around(error, f"{row.place}: ") from None
        accounts[name] = account
        folded.add(name.casefold())
    return accounts


def _chips(text: str) -> int:
    parts = [_CHIPS.fullmatch(part.strip()) for part in text.split("+")]
    if None in parts:
        advice = "for cash, count in cents and add --chip-value 0.01"
        raise WildPokerError(f"{quote(text)} is not a whole number of chips; {advice}")
    return sum(int(re.sub(r"\D", "", part[1])) for part in parts if part)


def _check_total(total: Account, accounts: Iterable[Account]) -> None:
    bought, holds = sum(it.bought for it in accounts), sum(it.holds for it in accounts)
    if (total.bought, total.holds) != (bought, holds):
        raise WildPokerError(
            f"this is not a player, or the totals, which are {bought:,} and {holds:,}"
        )
