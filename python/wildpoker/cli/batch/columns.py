"""Which columns of a table hold the hand, the board and the wild cards."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import WildPokerError
from ...rules import Rules
from ...text import did_you_mean, quote
from . import headings
from .cell_kinds import count_cards, may_be_card, may_be_hand

HOW_TO_CHOOSE = (
    "choose with --column (repeat it to join columns), give a board's with --board-column, or"
    " compare hands with --players N"
)
_MOST_LISTED = 16
_DESCRIPTION = re.compile(r"[A-Za-z][a-z]{2,},?( [A-Za-z][a-z]{2,},?| of)+")  # "Three kings"
_VALUE = re.compile(r"[-+#]?\d+(\.\d+)?|\d{4}-\d\d-.*|true|false|yes|no|y|n", re.IGNORECASE)


class Job(NamedTuple):
    """What the command's flags ask for. With `keep_going`, bad rows are marked in a new column."""

    rules: Rules
    columns: Sequence[str] = ()
    board_columns: Sequence[str] = ()
    wild_columns: Sequence[str] = ()
    board: str | None = None
    use: int | None = None
    players: int | None = None
    jokers: tuple[str, ...] = ()
    keep_going: bool = False

    @property
    def needs_board(self) -> bool:
        return self.use is not None and self.use < 5


class Column(NamedTuple):
    """A column's place, its heading or "", and its top cells that are not empty."""

    at: int
    name: str
    cells: list[str]
    """With their cards in the usual notation."""
    may_be_codes: bool
    """Whether its only cards are single ones that may be codes or names, such as `S2` and `Jo`."""

    def __str__(self) -> str:
        return f"{self.at + 1} ({quote(self.name)})" if self.name else str(self.at + 1)

    @property
    def size(self) -> int:
        """The most cards in one of its cells."""
        return max(map(count_cards, self.cells), default=0)

    @property
    def holds_cards(self) -> bool:
        """Whether half of its cells are meant as cards, even if they cannot be read."""
        hands = (it for it in self.cells if may_be_hand(it) and not _DESCRIPTION.fullmatch(it))
        return 2 * len(list(hands)) >= len(self.cells) > 0

    @property
    def holds_values(self) -> bool:
        """Whether it is the number of a hand or a board, or says if a flop was seen."""
        return bool(self.cells) and all(map(_VALUE.fullmatch, self.cells))


class ChosenColumns(NamedTuple):
    hands: list[list[int]]
    """The columns of each player's cards, or one list for all the players."""
    board: list[int]
    wild: list[int]
    unused: dict[int, int]
    """The columns in which cards would be a fault, each with the fewest cards that count."""


def choose_columns(table: list[Column], job: Job) -> ChosenColumns:
    hand = _named("--column", job.columns, table)
    board = _named("--board-column", job.board_columns, table)
    wild = _wild([it for it in table if it not in hand + board], table, job)
    others = [it for it in table if it not in hand + board + wild]
    others = [it for it in others if it.size > 1 or not headings.NOT_CARDS.fullmatch(it.name)]
    if not board and job.board is None:
        board = _board(others)
        if board and hand and not job.needs_board:
            raise WildPokerError(
                f"column {board[0]} is a board that --column leaves out: give --board-column"
                f' {",".join(str(it.at + 1) for it in board)} to use it, or --board "" not to'
            )
    unused = {}
    if not hand:
        others = [it for it in others if it not in board]
        hand = _hand(others, job.players)
        if not hand and not job.board_columns and all(it.holds_values for it in others):
            hand, board = board, []  # A file of boards alone.
        for column in others:
            if column not in hand and not re.match("note|comment|remark", column.name.lower()):
                # Among words, one card is somebody's initials or a code.
                unused[column.at] = 1 if all(map(may_be_card, column.cells)) else 2
    hands = _by_player(hand, job.players or 1)
    return ChosenColumns(list(map(_places, hands)), _places(board), _places(wild), unused)


def named_as_cards(table: list[Column], job: Job) -> list[int]:
    hand = _named("--column", job.columns, table)
    return _places(hand + _named("--board-column", job.board_columns, table))


def _wild(columns: list[Column], table: list[Column], job: Job) -> list[Column]:
    if job.wild_columns:
        return _named("--wild-column", list(filter(None, job.wild_columns)), table)
    wild = [it for it in columns if headings.WILD.fullmatch(it.name)]
    for column in columns:
        if column not in wild and headings.MAY_BE_WILD.fullmatch(column.name):
            raise WildPokerError(
                f"column {column} may say what is wild in each row: give --wild-column"
                f' {column.at + 1} if it does, or --wild-column "" if not'
            )
    return wild


def _board(columns: list[Column]) -> list[Column]:
    """The column called `board`, or those of its cards or its streets."""
    columns = [it for it in columns if not it.holds_values]
    board = [it for it in columns if headings.BOARD.fullmatch(it.name)]
    streets = [it for it in columns if headings.STREET.fullmatch(it.name)]
    flop, turn, river = ([it for it in streets if it.name[0].lower() == first] for first in "ftr")
    parts = board or flop
    if (parts[1:] and any(it.size > 1 for it in parts)) or turn[1:] or river[1:] or flop[3:]:
        listed = column_list(board + streets)
        raise WildPokerError(f"columns {listed} may be several boards: {HOW_TO_CHOOSE}")
    return board or (streets if flop else [])


def _hand(columns: list[Column], players: int | None) -> list[Column]:
    """The one column of hands, one for each player, or all the columns of single cards."""
    found = [it for it in columns if it.holds_cards]
    found = [it for it in found if not it.may_be_codes] or found
    titled = [it for it in columns if headings.HAND.fullmatch(it.name) and not it.holds_values]
    if not found:
        return titled
    if len(titled) == players or not any(it in found for it in titled):
        # Its rows are then refused, where ranking another column would hide that they are bad.
        found = [it for it in columns if it in found or it in titled]
    if len(found) > 1 and max(it.size for it in found) == 1:
        found = _with_neighbours(found, columns)
        _check_is_one_series(found, players)
    elif len(found) not in (1, players) or any(map(_is_board, found[1:])):
        raise WildPokerError(f"there are cards in columns {column_list(found)}: {HOW_TO_CHOOSE}")
    return found


def _is_board(column: Column) -> bool:
    return bool(headings.BOARD.fullmatch(column.name) or headings.STREET.fullmatch(column.name))


def _with_neighbours(found: list[Column], columns: list[Column]) -> list[Column]:
    """Adds the card columns that are empty or mistyped near the top, so that no hand runs short."""
    known = {headings.series(it.name) for it in found}

    def belongs(column: Column) -> bool:
        if column.name:
            is_in_series = headings.series(column.name) in known or _is_board(column)
            return is_in_series and not column.holds_values
        if column.at < found[-1].at:
            return column.at > found[0].at
        # `Jo` after four cards is the fifth, but after five it may be their owner.
        may_join = not column.holds_values and (not column.size or len(found) in (4, 6))
        return may_join and all(map(may_be_card, column.cells))

    return [it for it in columns if it in found or belongs(it)]


def _check_is_one_series(hand: list[Column], players: int | None) -> None:
    """Refuses headings that tell of other players than `--players` does."""
    groups = _series(hand)
    are_alike = len(set(map(len, groups.values()))) == 1
    if players in (1, len(hand)) or (players == len(groups) and are_alike):
        return
    if len(groups) == 1:
        if players or headings.are_numbered_in_turn([it.name for it in hand]):
            return
    elif not players and all(map(headings.PART_OF_HAND.fullmatch, groups)):
        return
    if not are_alike:
        raise WildPokerError(
            f"columns {column_list(hand)} are in series of different lengths: choose the hand's"
            " with --column and a board's with --board-column, or give --players 1 for one hand"
        )
    raise WildPokerError(
        f"columns {column_list(hand)} may be several players' cards: give --players"
        f" {max(len(groups), 2)} to compare them, or --players 1 for one hand; --column and"
        " --board-column choose among them"
    )


def _series(hand: list[Column]) -> dict[str, list[Column]]:
    groups: dict[str, list[Column]] = {}
    for column in hand:
        groups.setdefault(headings.series(column.name), []).append(column)
    return groups


def _by_player(hand: list[Column], players: int) -> list[list[Column]]:
    """Each player's columns, if there is one each or the headings tell; or else all together."""
    if len(hand) == players:
        return [[column] for column in hand]
    groups = list(_series(hand).values())
    return groups if len(groups) == players else [hand]


def _named(flag: str, texts: Sequence[str], table: list[Column]) -> list[Column]:
    """The columns that a flag gives, by name or by number from 1."""
    known = [it.name.casefold() for it in table]
    names = (
        it for text in texts for it in ([text] if text.casefold() in known else text.split(","))
    )
    return [_named_column(flag, name.strip(), table) for name in names]


def _named_column(flag: str, name: str, table: list[Column]) -> Column:
    matches = [it for it in table if it.name and it.name.casefold() == name.casefold()]
    if len(matches) > 1:
        raise WildPokerError(f"{flag}: several columns are called {quote(name)}: give a number")
    if not (matches := matches or [it for it in table if str(it.at + 1) == name]):
        advice = did_you_mean(name, (it.name for it in table if it.name))
        raise WildPokerError(
            f"{flag}: there is no column {quote(name)} among {column_list(table)}{advice}"
        )
    return matches[0]


def _places(columns: list[Column]) -> list[int]:
    return [column.at for column in columns]


def column_list(columns: list[Column]) -> str:
    more = " and more" if len(columns) > _MOST_LISTED else ""
    return ", ".join(map(str, columns[:_MOST_LISTED])) + more
