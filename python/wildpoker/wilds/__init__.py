"""Sets of wild cards: from what people type to a mask with a bit for each code, and back."""

from .masks import card_words, has_single_cards, mask_codes, rank_mask, wild_text, wild_words
from .parsing import (
    WildLike,
    check_something_is_wild,
    checked_wild,
    names_a_joker,
    read_rank,
    read_ranks,
    read_wild,
)

__all__ = [
    "WildLike",
    "card_words",
    "check_something_is_wild",
    "checked_wild",
    "has_single_cards",
    "mask_codes",
    "names_a_joker",
    "rank_mask",
    "read_rank",
    "read_ranks",
    "read_wild",
    "wild_text",
    "wild_words",
]
