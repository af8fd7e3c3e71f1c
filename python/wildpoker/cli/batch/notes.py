"""What `batch` says on standard error of all that it left out or might have misread."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..._core import first_with_cards
from ...cards import NO_CARD, SUIT_JOKERS
from ...text import quote
from ..readings import ten_as_joker, unknown_as_joker
from ..terminal import note
from .blocks import Block
from .cell_kinds import titles_board, titles_names
from .layout import Layout

_MOST_TITLES_NOTED = 5
_MOST_IN_ONE_HAND = 7


class Notes:
    """Watches the rows of one file, and notes each thing once."""

    def __init__(self, layout: Layout, jokers: Sequence[str], players: int) -> None:
        self._layout, self._jokers = layout, jokers
        used = {*layout.hand, *layout.board}
        self._unused = [at for at in range(len(layout.header)) if at not in used]
        self._may_be_several_hands = players == 1
        self._may_have_tens_as_x = True
        self._may_have_unknown_as_xx = "xx" not in map(str.lower, jokers)
        self._waiting: list[str] = []

    def tell(self) -> None:
        """Says what has been noted since the last time."""
        for message in self._waiting:
            note(message)
        self._waiting.clear()

    def watch_top(self, top: Sequence[str], skip: int) -> None:
        """Names each line that is not ranked and might have been meant as a hand."""
        layout = self._layout

        def taken_for(line: int, what: str) -> None:
            text = quote(top[line - skip - 1].strip())
            self._waiting.append(f"line {line} is taken for {what}: {text}")

        for line in layout.titles[:_MOST_TITLES_NOTED]:
            taken_for(line, "a title and left out")
        if len(layout.titles) > _MOST_TITLES_NOTED:
            self._waiting.append(f"so are the lines after it, to line {layout.titles[-1]}")
        if layout.header_line is not None and not layout.header_is_sure:
            taken_for(layout.header_line, "the header")
        if self._unused and all(titles_board(layout.header[at]) for at in layout.hand):
            self._waiting.append("the board is ranked alone; --column names a hand's column")
        for column, cell in layout.doubtful.items():
            self._note_unused(column, f"which may hold cards, such as {quote(cell)}")

    def watch_columns(self, block: Block) -> None:
        """Names each column that is not used, once any row has cards in it."""
        for column in self._unused.copy() if block.columns else ():
            cells = block.columns[column]
            if titles_names(self._layout.header[column]):
                cells = _without_jo(cells)
            if (at := first_with_cards(list(cells), self._jokers)) is not None:
                example = f"{quote(cells[at].strip())} on line {block.lines[at]}"
                self._note_unused(column, f"which holds cards, such as {example}")

    def watch_texts(self, block: Block) -> None:
        """Notes the first `xx`."""
        for texts in (*block.hands, block.boards or []):
            if self._may_have_unknown_as_xx and unknown_as_joker(" ".join(texts)):
                self._may_have_unknown_as_xx = False
                notes = zip(block.lines, map(unknown_as_joker, texts), strict=True)
                self._waiting.append(next(f"line {line}: {it}" for line, it in notes if it))

    def _note_unused(self, column: int, why: str) -> None:
        self._unused.remove(column)
        self._waiting.append(
            f"column {column + 1} ({quote(self._layout.header[column])}), {why}, is not used; "
            "--column and --board-column choose columns, and --joker names a joker"
        )

    def watch_cards(
        self, hands: NDArray[np.uint8], boards: NDArray[np.uint8], lines: Sequence[int]
    ) -> None:
        """Looks at the codes of the hands that are ranked, which come from those `lines`."""
        if self._may_be_several_hands and hands.shape[1] > _MOST_IN_ONE_HAND:
            self._may_be_several_hands = False
            at = int(np.argmax(hands[:, _MOST_IN_ONE_HAND] != NO_CARD))
            self._waiting.append(
                f"line {lines[at]} has {np.count_nonzero(hands[at] != NO_CARD)} cards, which are "
                "ranked as one hand; if they are several players' cards, give --players N"
            )
        for codes in (hands, boards):
            is_suit_joker = (codes >= SUIT_JOKERS.start) & (codes < SUIT_JOKERS.stop)
            if self._may_have_tens_as_x and is_suit_joker.any():
                self._may_have_tens_as_x = False
                at, place = np.argwhere(is_suit_joker)[0]
                line = lines[at * len(lines) // len(codes)]
                self._waiting.append(f"line {line}: {ten_as_joker(int(codes[at, place]))}")


def _without_jo(names: Sequence[str]) -> Sequence[str]:
    return ["" if name == "Jo" else name for name in names] if "Jo" in names else names
