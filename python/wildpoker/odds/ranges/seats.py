"""Reading the hands as entered, where some seats hold a range."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from ..._core import read_cards
from ...cards import CardsLike, cards_text, count_cards
from ...errors import CardError, DealError, DuplicateCardError
from ...showdown.deal_input import per_seat
from ...spec.game import GameSpec
from ...text import quote
from ..runner import Runner
from . import Range, hands_left, range_size
from .clauses import RANK, VARIABLES
from .notation import MAX_RANGE_TEXT, SEPARATOR, WEIGHT_TAG, read_terms

SeatLike: TypeAlias = CardsLike | Range

_FIRST_BRACKETS = re.compile(
    rf"\s*+[(\[](?P<down>(?:{WEIGHT_TAG.pattern}|[^][()])*+)[)\]](?P<rest>.*)", re.DOTALL
)
_PLAIN_CARDS = re.compile(rf"(?:(?:{RANK}[cdhs]|\?\?)(?: |$))*+|(?:{RANK}[cdhs]){{2,8}}")
_X_AS_A_RANK = re.compile("x[xrbcdhs]", re.IGNORECASE)
_FILLED_UP = re.compile(rf"\s*+(?:{RANK}[cdhs])++(?:xx)++\s*+", re.IGNORECASE)
_NUMBER = re.compile(
    r"\s*+(?:[-+]?+[\d.]++(?:e[-+]?+\d++)?+%?+|nan|inf)(?=[\s,;:)\]]|$)", re.IGNORECASE
)
_END_OF_HANDS = re.compile(r"[,;\r\n@]|:\s*+[\d.]")
_RANGE_SIGN = re.compile(r"[+!$%@]|\[/|\b(?i:[0-9TJQKA]{2}[so]?)-\w|:\s*+[\d.]++(?:[\s,;]|$)")
# Initials such as AJ and a seat's number are ranges too, but `AKs` is nobody's name.
_MAY_BE_A_NAME = re.compile(r"(?![2-9TJQKA]{2}[so]$)[A-Za-z0-9 ]++")
# The letters of Jack and Kat are ranks and suits, but nobody writes those in this way.
_PROPER_NOUN = re.compile("[A-Z][a-z]*[akqjt][a-z]*")


def read_ranges(
    game: GameSpec, hands: Sequence[SeatLike], runner: Runner
) -> tuple[list[CardsLike], dict[int, Range]]:
    """The hands, with `??` for the cards of each range, and the ranges by seat."""
    entered = per_seat(hands, "hands", "a hand")
    ranges: dict[int, Range] = {}
    for hand in entered:
        if not (isinstance(hand, str) and _PLAIN_CARDS.fullmatch(hand)):
            break
    else:
        return entered, ranges
    reader = _SeatReader(game, range_size(game), runner)
    for seat, hand in enumerate(entered[: game.max_players]):
        try:
            if found := reader.find_range(hand):
                name, ranges[seat], rest = found
                if not reader.has_hands(ranges[seat]):
                    raise DealError(f"its range has no hand of {game.id}, so there is no deal")
                # Beside a card room's `[Kh]`, which is up, the down cards have its brackets too.
                start, end = "[]" if rest.lstrip().startswith("[") else "()"
                entered[seat] = f"{name}{start}{' ??' * reader.size}{end}{rest}"
        except (CardError, DealError) as fault:
            raise fault._around(fault, f"seat {seat}: ", seat=seat) from None
    return entered, ranges


class _SeatReader(NamedTuple):
    game: GameSpec
    size: int
    runner: Runner

    def find_range(self, hand: Any) -> tuple[str, Range, str] | None:
        """A seat's name with its colon, its range and its other cards, if it has a range."""
        if isinstance(hand, Range):
            return "", hand, ""
        if not isinstance(hand, str) or _PLAIN_CARDS.fullmatch(hand):
            return None
        before, colon, after = hand.replace("：", ":").partition(":")
        is_named = colon and self._is_a_name(before, after)
        name, text = (before + colon, after) if is_named else ("", hand)
        down, rest = self._split_down(text)
        if not down.strip() or self._is_cards(down):
            return None
        try:
            held = Range(down)
        except CardError:
            if _is_meant_as_a_range(down) or (not name and ":" in down):
                raise
            return None  # Reading it as cards says better what is wrong.
        if self.game.compiled.has_up_cards and down == text:
            _check_it_has_no_up_cards(text)
        return name, held, rest

    def has_hands(self, held: Range) -> bool:
        return len(hands_left(self.game, held, b"", self.runner)) > 0

    def _split_down(self, text: str) -> tuple[str, str]:
        """What is in a text's first brackets, and the rest, if those can be of down cards."""
        found = _FIRST_BRACKETS.fullmatch(text)
        down, rest = (found["down"], found["rest"]) if found else (text, "")
        may_be_cards = not rest.strip() or self.game.compiled.has_up_cards or _reads_as_cards(rest)
        return (down, rest) if may_be_cards and "[/" not in rest else (text, "")

    def _is_cards(self, text: str) -> bool:
        """Whether a text is for the reader of cards, even if only to be refused there."""
        if not _reads_as_cards(text):
            return False
        if _FILLED_UP.fullmatch(text) and not self.game.compiled.jokers:
            # `AsAhxx` is like `AAxx`, unless it may have a joker.
            return len(re.findall(f"{RANK}[cdhs]|x", text, re.IGNORECASE)) != self.size
        groups = SEPARATOR.sub(" ", text).split()
        if self.game.compiled.has_up_cards or any(count_cards(it) != self.size for it in groups):
            groups = [it.strip() for it in SEPARATOR.split(text) if it.strip()]
        if len(groups) < 2:
            return True
        sizes = {*map(count_cards, groups)}
        is_grouped_alike = len(sizes) == 1 or not any(" " in it for it in groups)
        if not (is_grouped_alike and all(1 < it <= self.size for it in sizes)):
            return True
        if not count_cards(text):
            # `As Ks, Qd As` is a slip in one hand of Omaha, but `AsKs, AsKh` is two of hold'em.
            return sizes != {self.size}
        example = cards_text(read_cards([text], ["the cards"], True)[0][: self.size])
        raise DealError(
            f"{quote(text.strip())} has two readings: for a range of these hands end one in the "
            "weight :1, as in 'AsKs, QdQh:1'; for cards, give each seat a text of its own with "
            f"only spaces between them, as in {quote(example)}"
        )

    def _is_a_name(self, before: str, after: str) -> bool:
        """Whether the colon between them ends a name, and is not within a range."""
        name, down = before.strip(), self._split_down(after)[0].strip()
        is_bracketed, is_tight = down != after.strip(), not after[:1].isspace()
        if _PROPER_NOUN.fullmatch(name):
            return True
        if not _is_a_range(name):
            return not _is_in_a_range(name, after)
        # Only a few cards can narrow a term, as in `AA:As`, and nobody writes `JdAs` as `JD:As`.
        is_a_hand = is_bracketed or " " in down or "?" in down or count_cards(down) >= self.size
        is_named_hand = _reads_as_cards(down) and (is_a_hand or count_cards(name) == 1)
        if not _MAY_BE_A_NAME.fullmatch(name):
            return is_named_hand and not is_tight
        if is_named_hand:
            return True
        if not down:
            if self.size == 4 and len(name) > 1:
                raise CardError(
                    f"nothing follows {quote(name + ':')}: a shell drops $ds unless it is in "
                    f"single quotes; for a seat of that name, write {quote(name + ': ??')}"
                )
            return True
        if is_bracketed:
            return self.game.compiled.has_up_cards or not is_tight
        return self._is_a_name_like_a_term(name, down, is_tight)

    def _is_a_name_like_a_term(self, name: str, terms: str, is_tight: bool) -> bool:
        """`A:K` is a range and `AJ: QQ+` has a name, but `A: K` and `AJ:QQ+` may be either."""
        term = f"{name}:{_END_OF_HANDS.split(terms)[0]}"
        if _NUMBER.match(terms):
            if is_tight or _is_a_range(term) or not _is_a_range(terms):
                return False
            other = "for a weight, write one such as AKo:0.5 or AKo@50"
        else:
            other = "for hands that match both sides, put no space after it, as in A:K"
            try:
                if self.has_hands(Range(term)) == is_tight:
                    return not is_tight
            except CardError:
                return not is_tight
        raise CardError(
            f"the colon after {quote(name)} has two readings: for a seat of that name, write "
            f"{quote(f'{name}: ({terms})')}; {other}"
        )


def _reads_as_cards(text: str) -> bool:
    """It does if its only faults are a card that is there twice, or an `x` with two readings."""
    try:
        return bool(read_cards([_X_AS_A_RANK.sub("??", text)], ["the cards"], True)[0])
    except CardError as fault:
        return isinstance(fault, DuplicateCardError)


def _is_a_range(text: str) -> bool:
    try:
        return bool(read_terms(text))
    except CardError:
        return False


def _is_in_a_range(before: str, after: str) -> bool:
    """Whether a colon is in a range, though what is before it is unfinished or has a fault."""
    ends_in_cards = not after.strip() or _reads_as_cards(after)
    if before.startswith(("(", "[")) and _is_a_range(WEIGHT_TAG.sub("", before).strip("([]) ")):
        return not (ends_in_cards and before.rstrip().endswith((")", "]")))
    if ends_in_cards:
        return False
    if number := _NUMBER.match(after):
        return not _is_a_range(number[0]) or _is_meant_as_a_range(before.lstrip("(["))
    if VARIABLES.fullmatch(before):
        return not after[:1].isspace()
    first, *others = SEPARATOR.split(before)
    return bool(others) and _is_a_range(first.lstrip("(["))


def _is_meant_as_a_range(text: str) -> bool:
    if len(text) > MAX_RANGE_TEXT:
        return False
    terms = (it.strip("(){} ") for it in SEPARATOR.split(text))
    words = (it for it in re.findall(r"[^][(){}\s,;]++", text) if len(it) > 1)
    has_a_term = any(_is_a_range(it) and not _reads_as_cards(it) for it in (*terms, *words))
    has_a_sign = _RANGE_SIGN.search(text) is not None and "(" not in text
    return has_a_term or has_a_sign or VARIABLES.fullmatch(text.strip()) is not None


def _check_it_has_no_up_cards(text: str) -> None:
    """Without brackets, the `Kh` of `QQ+ Kh` may be a term or an up card."""
    for words in SEPARATOR.split(text):
        for word in words.split()[1:]:
            if count_cards(word) or re.fullmatch(RANK, word):
                raise CardError(
                    f"{quote(word)} has two readings: before up cards, a range goes in brackets, "
                    "as in (QQ+) Kh; if it is a term, put a comma before it"
                )
