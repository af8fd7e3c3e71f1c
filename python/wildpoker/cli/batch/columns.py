"""Which columns of a table hold the hand, and which the board."""

from collections import Counter
from collections.abc import Sequence

from ...errors import WildPokerError
from ...text import did_you_mean, quote
from .cell_kinds import (
    filled,
    look,
    may_be_joker,
    titles_board,
    titles_cards,
    titles_flop,
    titles_names,
)
from .sample import Sample, stem

_FLOP, _FULL_HAND = 3, 5
_MOST_LISTED = 16


def choose_board(sample: Sample) -> list[int]:
    """The column called `board`, or those of its cards or its streets."""
    names = [name.strip().casefold() for name in sample.header]
    board = [at for at, name in enumerate(names) if titles_board(name)]
    board = [at for at in board if sample.may_be_cards(at)]
    if len(board) > 1 and any(sample.sizes.get(at, 1) > 1 for at in board):
        return []  # Two boards, between which the user must choose.
    streets = [at for at, name in enumerate(names) if _is_street(name) and sample.may_be_cards(at)]
    return board or (streets if any(titles_flop(names[at]) for at in streets) else [])


def choose_hand(sample: Sample, board: Sequence[int], players: int) -> list[int]:
    """The one column of hands, all the columns of single cards, or those of the players.

    One that is plainly the hand is chosen even if it cannot be read, so that its rows are refused.
    """
    header = sample.header
    others = [at for at in range(len(header)) if at not in board]
    sizes = {at: size for at, size in sample.sizes.items() if at in others}
    # Initials may look like a card.
    sizes = {at: size for at, size in sizes.items() if size > 1 or not titles_names(header[at])}
    if not sizes:
        titled = [at for at in others if titles_cards(header[at])]
        suitless = [at for at in others if board and sample.is_unread_hand(at)]
        return [at for at in titled if not sample.is_numbers(at)] or suitless[:1] or titled
    hands = [at for at, size in sizes.items() if size > 1]
    if players > 1 and not any(titles_board(header[at]) or _is_street(header[at]) for at in sizes):
        unread = [at for at in others if at not in sizes and sample.is_unread_hand(at)]
        for columns in ([*sizes, *unread], hands + unread, hands):
            if len(columns) == players:
                return sorted(columns)
        if unread and hands:
            raise _must_choose(header, sorted(hands + unread))
    if unread := _unread_hand(sample, sizes, others):
        return unread
    if hands:
        return _one_of(header, sizes, hands)
    if players == 1 and _name_two_hands([header[at].strip() for at in sizes]):
        raise _must_choose(header, list(sizes))
    return [at for at in _with_neighbours(sample, list(sizes)) if at in others]


def _unread_hand(sample: Sample, sizes: dict[int, int], others: list[int]) -> list[int]:
    """The column that is plainly the hand, if the cards that can be read are all in others."""
    header = sample.header
    titled = {stem(header[at]) for at in sizes if titles_cards(header[at])}
    is_board = any(titles_board(header[at]) for at in sizes)
    is_flop = sum(sizes.values()) == _FLOP
    for at in others:
        if at in sizes or not sample.cells(at) or sample.is_numbers(at):
            continue
        is_titled, is_unread = titles_cards(header[at]), sample.is_unread_hand(at)
        if titled:
            # `hand` may be a label for `cards`, but `hand1` is none for `hand2`.
            is_plain = is_unread and stem(header[at]) in titled and min(sizes.values()) > 1
        else:
            is_plain = (is_unread or is_board or is_flop) if is_titled else is_unread and is_board
        if is_plain:
            return [at]
    return []


def _one_of(header: list[str], sizes: dict[int, int], hands: list[int]) -> list[int]:
    if len(sizes) == 1:
        return hands
    # Initials and times may look like cards, but then their heading does not say so.
    titled = [at for at in sizes if _titles_any_cards(header[at])]
    if len(titled) == 1 and titled[0] in hands and titles_cards(header[titled[0]]):
        is_whole = titled == hands and sizes[hands[0]] >= _FULL_HAND
        if is_whole or header[titled[0]].strip().casefold() == "hand":
            return titled
    raise _must_choose(header, list(sizes))


def _titles_any_cards(name: str) -> bool:
    return titles_cards(name) or titles_board(name) or _is_street(name)


def _must_choose(header: list[str], columns: list[int]) -> WildPokerError:
    return WildPokerError(
        f"there are cards in columns {_listed(header, columns)}: choose with --column (repeat it"
        " to join columns), give a board's with --board-column, or compare hands with --players N"
    )


def _name_two_hands(names: list[str]) -> bool:
    """Whether a whole series of headings has others beside it, or starts again."""
    series = Counter(map(stem, names))
    if len(series) > 1 and max(series.values()) >= _FULL_HAND:
        return True
    numbered = [name.casefold() for name in names if name[-1:].isdecimal()]
    return len(set(numbered)) < len(numbered)


def _is_street(name: str) -> bool:
    return titles_flop(name) or name.strip().casefold() in ("turn", "river")


def _with_neighbours(sample: Sample, found: list[int]) -> list[int]:
    """Adds the card columns that are empty or mistyped near the top, so that no hand runs short."""
    header, stems = sample.header, {stem(sample.header[at]) for at in found}
    is_short = len(found) < _FULL_HAND

    def belongs(column: int) -> bool:
        name, cells = header[column].strip(), sample.cells(column)
        if name and (stem(name) in stems or _is_street(name)):
            return True
        unread = [cell for cell in cells if not look(cell).only_cards]
        has_cards = len(unread) < len(cells)
        ends_hand = not name and len(found) == _FULL_HAND - 1
        if unread and all(map(may_be_joker, unread)) and (has_cards or ends_hand):
            return found[0] - 1 <= column <= found[-1] + 2
        if name:
            return False
        return (has_cards and is_short and column == found[-1] + 1) or is_mistyped(column, cells)

    def is_mistyped(column: int, cells: list[str]) -> bool:
        looks = list(map(look, cells))
        if found[0] < column < found[-1]:
            return True
        if any(seen.other for seen in looks):
            return False
        # Names of two letters look like mistyped cards, but nobody mistypes a whole column.
        is_names = len(looks) > 1 and not any(seen.cards for seen in looks)
        return is_short or (column > found[0] and not is_names)

    return [at for at in range(len(header)) if at in found or belongs(at)]


def doubtful_columns(sample: Sample, hand: list[int], board: list[int]) -> dict[int, str]:
    """Unused columns whose cells are not read as cards but may be, each with one of those."""
    header = sample.header
    is_titled = any(titles_cards(header[at]) for at in hand)
    may_lack_a_card = len(hand) > 1 or sample.sizes.get(hand[0], 0) < _FULL_HAND

    def is_doubtful(column: int) -> bool:
        name = header[column]
        # Perhaps a joker, or the card that makes five or seven.
        if not name and column == hand[-1] + 1 and len(hand) in (4, 6):
            return True
        if sample.is_numbers(column):
            return False
        if titles_board(name) or sample.is_unread_hand(column):
            return True
        are_jokers = may_lack_a_card and all(map(may_be_joker, sample.cells(column)))
        return are_jokers or (titles_cards(name) and not is_titled)

    unused = (at for at in range(len(header)) if at not in hand and at not in board)
    unread = (at for at in unused if sample.cells(at) and not sample.has_cards(at))
    return {at: sample.cells(at)[0] for at in unread if is_doubtful(at)}


def by_player(hand: list[int], header: list[str], players: int) -> list[list[int]]:
    """Each player's columns, if there is one each or the headings tell; or else all together."""
    size = len(hand) // players
    if players * size != len(hand):
        return [hand]
    groups = [hand[start : start + size] for start in range(0, len(hand), size)]
    stems = [{stem(header[at]) for at in group} for group in groups]
    are_named = all(len(each) == 1 for each in stems) and len(set.union(*stems)) == players
    return groups if size == 1 or are_named else [hand]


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
