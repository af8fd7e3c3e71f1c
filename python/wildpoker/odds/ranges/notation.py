"""Reading the text of a range: its terms, and their weights."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...cards import SUITS, count_cards, parse_cards
from ...errors import CardError
from ...text import NUMBER, quote
from .clauses import RANK, Clause, read_clause

MAX_RANGE_TEXT = 100_000

SEPARATOR = re.compile(r"[,;\r\n]")
"""What always ends a term. A space may instead be within one."""
WEIGHT_TAG = re.compile(r"\[\s*+(/?)\s*+([0-9.,]++)\s*+%?\s*+\]")

_RESPELLED = str.maketrans("♣♦♥♠♧♢♡♤–—−，：；", SUITS * 2 + "---,:;", "\ufe0e\ufe0f\ufeff\u200b")
_X_AND_A_SUIT_SIGN = re.compile("X[♣♦♥♠♧♢♡♤]")
# In `AA:1,55` and `QQ@1,22` the comma ends a term, as it does in `AA:0,55,KK:0.5`.
_DECIMAL_COMMA = re.compile(
    r"(?::\s*+(?:0,(?P<pair>([2-9])\2\b)?|1,(?![2-9]{2}))|@\s*+[0-9]++,(?!([2-9])\3\b|[2-9]{4}))"
    r"[0-9]*+(?<=[0-9])%?(?=[\s,;]|$)"
)
_SPACED_SIGN = re.compile(r" ?([:!@]) ?| (-) ?| ([+%])")
_WEIGHTED = re.compile(r"(.*)([:@])((?<=@).*|[-+]?[0-9.]++(?:e[-+]?[0-9]++)?%?|nan|inf|)", re.I)
_STARTS_WITH_A_WEIGHT = re.compile(rf"({NUMBER}):")


class Term(NamedTuple):
    """The hands that match `all_of` some clauses and `none_of` others, with any weight."""

    text: str
    all_of: list[Clause]
    none_of: list[Clause]
    weight: float | None

    @property
    def clauses(self) -> list[Clause]:
        return [*self.all_of, *self.none_of]


def read_terms(text: str, size: int | None = None) -> list[Term]:
    """The terms of a range for hands of `size` cards. A fault is a `CardError` that names the term.

    Without a size, only what no game could read is a fault.
    """
    if len(text) > MAX_RANGE_TEXT:
        raise CardError(f"a range has at most {MAX_RANGE_TEXT:,} characters, not {len(text):,}")
    if ten_or_joker := _X_AND_A_SUIT_SIGN.search(text):
        parse_cards(ten_or_joker[0])  # It is refused, and would not be once respelled.
    text = text.translate(_RESPELLED)
    _check_decimal_commas(text)
    terms = []
    for stretch, weight in _stretches(text):
        for words in SEPARATOR.split(stretch):
            for term in _spaced_terms(words, size):
                if weight is not None and term.weight is not None:
                    raise term_fault(term.text, CardError("has a weight within another"))
                terms.append(term if weight is None else term._replace(weight=weight))
    if not terms:
        raise CardError("the range is empty: give terms such as 'QQ+, AKs', or 'random'")
    _check_it_is_no_list_of_ranks([term.text.upper() for term in terms], size)
    return terms


def term_fault(term: str, cause: CardError) -> CardError:
    """The error for what is wrong with a term."""
    return cause._around(cause, f"the term {quote(term)} of the range ")


def _check_it_is_no_list_of_ranks(terms: list[str], size: int | None) -> None:
    """`A,A,K,7,4` is more likely one hand than any hand with one of those ranks."""
    fills_a_hand = len(terms) == size != 2 or len(set(terms)) < len(terms)
    if len(terms) > 1 and fills_a_hand and all(re.fullmatch(RANK, it) for it in terms):
        either = ", ".join(f"{rank}*" for rank in dict.fromkeys(terms))
        raise CardError(
            f"ranks with commas have two readings: write {quote(''.join(terms))} for hands with "
            f"all of them, or {quote(either)} for hands with any"
        )


def _check_decimal_commas(text: str) -> None:
    has_points = "." in text
    for weight in _DECIMAL_COMMA.finditer(text):
        if not (has_points and weight["pair"]):
            raise CardError(
                f"the range has {quote(weight[0])}: write a weight with a point, as in AKo:0.5, or "
                "put a space after a comma that ends a term"
            )


def _stretches(text: str) -> Iterator[tuple[str, float | None]]:
    """The text outside and inside each `[50]` and `[/50]`, with its weight."""
    start, weight = 0, None
    for tag in WEIGHT_TAG.finditer(text) if re.search(r"\[\s*+/", text) else ():
        number = _weight(tag[2].replace(",", "."), 100)
        if number is None or weight != (number if tag[1] else None):
            break
        yield text[start : tag.start()], weight
        start, weight = tag.end(), None if tag[1] else number
        opened = tag
    else:
        if weight is None:
            yield text[start:], None
            return
        tag = opened
    raise CardError(
        f"the range has {quote(tag[0])}: a weight in brackets is from 0 to 100, and ends before "
        "the next one starts, as in [50]AKo, AQo[/50]"
    )


def _weight(text: str, whole: int) -> float | None:
    return float(text) / whole if re.fullmatch(NUMBER, text) and float(text) <= whole else None


def _spaced_terms(text: str, size: int | None) -> list[Term]:
    """The terms of a text that has only spaces between them, if anything."""
    if len(words := text.split()) < 2:
        return [_term(word, size) for word in words]
    text = _SPACED_SIGN.sub(r"\1\2\3", " ".join(words))
    words = text.split()
    if _is_one_hand(re.split("[:@!]", text)[0].split(), len(words)):
        return [_term(text, size)]
    try:
        terms = [_term(word, None) for word in words]
    except CardError as fault:
        # Such as `AAKK ds` or `ace of spades`.
        if not _term_or_none(text):
            raise fault from None
        return [_term(text, size)]
    if size is None:
        return terms
    for before, after in itertools.pairwise(terms):
        _check_space(before, after, size)
    return [_term(word, size) for word in words]


def _is_one_hand(words: list[str], count: int) -> bool:
    """Whether they are cards as a hand is written: `As Ks`, or `As Ks * *`."""
    is_card = [len(word) <= len("joker") and count_cards(word) == 1 for word in words]
    is_any = [not word.strip("*") for word in words]
    return len(words) == count and is_card[0] and all(map(max, is_card, is_any))


def _check_space(before: Term, after: Term, size: int) -> None:
    if before.weight is not None:
        return
    apart, joined = f"{before.text}, {after.text}", before.text + after.text
    if re.fullmatch(f"{NUMBER}%", after.text) and not before.clauses[-1].shares:
        other = f"{quote(f'{before.text}@{after.text[:-1]}')} for a weight"
    elif (term := _term_or_none(joined)) and all(clause.fits(size) for clause in term.clauses):
        other = f"{quote(joined)} for one"
    else:
        return
    raise CardError(
        f"the space in {quote(f'{before.text} {after.text}')} has two readings: write "
        f"{quote(apart)} for two terms, or {other}"
    )


def _term_or_none(text: str) -> Term | None:
    try:
        return _term(text, None)
    except CardError:
        return None


def _term(text: str, size: int | None) -> Term:
    try:
        # A number after a colon is a weight, even if it could be ranks or a percentage.
        weighted = _WEIGHTED.fullmatch(text)
        body = weighted[1] if weighted else text
        _check_first_number(body, size)
        first, *rest = re.split("([:!])", body)
        all_of, none_of = [read_clause(first, size)], list[Clause]()
        for sign, clause in zip(rest[::2], rest[1::2], strict=True):
            (all_of if sign == ":" else none_of).append(read_clause(clause, size))
        if rest and any(re.fullmatch("xx+", clause.text) for clause in (*all_of, *none_of)):
            raise CardError(
                "has xx, which other tools use for suited cards: write suits as in AKs or AA$ds"
            )
        return Term(text, all_of, none_of, _last_weight(*weighted.groups()) if weighted else None)
    except CardError as cause:
        raise term_fault(text, cause) from None


def _last_weight(body: str, sign: str, number: str) -> float:
    weight = _weight(number, 1) if sign == ":" else _weight(number.removesuffix("%"), 100)
    if weight is not None:
        return weight
    fault = "has a weight that is not from 0 to 1, as in AKo:0.5, or from 0 to 100, as in AKo@50"
    has_room = "%" in number or not body.endswith(("s", "o"))
    if sign == ":" and has_room and re.fullmatch(f"{RANK}+|{NUMBER}%", number):
        both = f"{number}:{body}" if "%" in number else f"{body}:{number}*"
        fault += f"; for hands that match both, write {quote(both)}"
    raise CardError(fault)


def _check_first_number(text: str, size: int | None) -> None:
    """Power-Equilab writes a weight before its terms. Only in a larger hand is `75:AQ` ranks."""
    found = _STARTS_WITH_A_WEIGHT.match(text)
    if found and (not re.fullmatch(f"{RANK}+", found[1]) or len(found[1]) == size == 2):
        raise CardError("starts with a weight: write it as in [75]AKo, AQo[/75] or AKo@75")
