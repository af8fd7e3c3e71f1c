"""Which columns of a table hold the hand."""

from collections import Counter
from collections.abc import Sequence

from ...errors import WildPokerError
from ...text import did_you_mean, quote
from .cell_kinds import cell_at, filled, look, titles_cards

_FULL_HAND = 5
_MOST_LISTED = 16


def columns_of_cards(rows: list[list[str]]) -> dict[int, int]:
    """The columns in which most cells are cards, each with the usual number of cards in a cell."""
    rows = [cells for cells in rows if any(look(cell).mostly_cards for cell in cells)]
    sizes = {}
    for column in range(max(map(len, rows), default=0)):
        looks = [look(text) for cells in rows if (text := cell_at(cells, column))]
        counts = Counter(seen.size for seen in looks if seen.mostly_cards)
        if counts and 2 * counts.total() >= len(looks):
            sizes[column] = counts.most_common(1)[0][0]
    return sizes


def choose_hand(header: list[str], rows: list[list[str]], board: Sequence[int]) -> list[int]:
    """The one column of hands, or all the columns of single cards. `header` has "" for no name."""
    sizes = {at: size for at, size in columns_of_cards(rows).items() if at not in board}
    if not sizes:
        return [at for at, name in enumerate(header) if titles_cards(name) and at not in board]
    hands = [at for at, size in sizes.items() if size > 1]
    if len(hands) == 1:
        (hand,) = hands
        # Initials and times may look like cards, but then their heading does not say so.
        titled = [at for at in sizes if titles_cards(header[at]) or _is_street(header[at])]
        if len(sizes) == 1 or (titled == hands and sizes[hand] >= _FULL_HAND):
            return hands
    if hands or _name_two_hands([header[at].strip() for at in sizes]):
        raise WildPokerError(
            f"there are cards in columns {_listed(header, list(sizes))}: choose with --column"
            " (repeat it to join columns, or give a board's with --board-column)"
        )
    return [at for at in _with_neighbours(header, rows, list(sizes)) if at not in board]


def _name_two_hands(names: list[str]) -> bool:
    """Whether a whole series of headings has others beside it, or starts again."""
    series = Counter(map(_stem, names))
    if len(series) > 1 and max(series.values()) >= _FULL_HAND:
        return True
    numbered = [name.casefold() for name in names if name[-1:].isdecimal()]
    return len(set(numbered)) < len(numbered)


def _is_street(name: str) -> bool:
    return name.strip().casefold() in ("turn", "river")


def _with_neighbours(header: list[str], rows: list[list[str]], found: list[int]) -> list[int]:
    """Adds the card columns that are empty or mistyped near the top, so that no hand runs short."""
    stems = {_stem(header[at]) for at in found}

    def belongs(column: int) -> bool:
        if name := header[column].strip():
            return _stem(name) in stems or _is_street(name)
        looks = [look(cell) for cell in filled([cell_at(cells, column) for cells in rows])]
        if found[0] < column < found[-1]:
            return True
        if any(seen.other for seen in looks):
            return False
        # Names of two letters look like mistyped cards, but nobody mistypes a whole column.
        is_names = len(looks) > 1 and not any(seen.cards for seen in looks)
        return len(found) < _FULL_HAND or (column > found[0] and not is_names)

    return [at for at in range(len(header)) if at in found or belongs(at)]


def _stem(name: str) -> str:
    return name.casefold().rstrip("0123456789 _-#")


def named_columns(flag: str, wanted: Sequence[str], header: list[str]) -> list[int]:
    """The columns that a flag gives, by name or by number from 1."""
    names = [name.strip().casefold() for name in header]
    columns = []
    for text in wanted:
        for name in [text] if text.strip().casefold() in names else text.split(","):
            columns.append(_named_column(flag, name.strip(), names, header))
    return columns


def _named_column(flag: str, name: str, names: list[str], header: list[str]) -> int:
    matches = [at for at, known in enumerate(names) if known and known == name.casefold()]
    if len(matches) > 1:
        raise WildPokerError(f"{flag}: several columns are called {quote(name)}: give a number")
    numbers = [str(at + 1) for at in range(len(header))]
    if not matches and name not in numbers:
        raise WildPokerError(
            f"{flag}: there is no column {quote(name)} among"
            f" {_listed(header, range(len(header)))}{did_you_mean(name, filled(header))}"
        )
    return matches[0] if matches else numbers.index(name)


def _listed(header: list[str], columns: Sequence[int]) -> str:
    names = [
        f"{at + 1} ({quote(header[at])})" if header[at].strip() else str(at + 1)
        for at in columns[:_MOST_LISTED]
    ]
    return ", ".join(names) + (" and more" if len(columns) > _MOST_LISTED else "")
