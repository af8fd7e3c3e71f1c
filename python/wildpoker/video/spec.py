"""A pay table's data, and the checks of it."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from .._core import PayTable as Plan
from ..cards import FIRST_JOKER, PLAIN_JOKERS
from ..checks import is_in_order, one_line, whole_number, wrong_type
from ..errors import RulesError
from ..forks import cached_property
from ..text import counted, did_you_mean, listing, number_word, quote
from ..wilds.masks import wild_words
from ..wilds.parsing import WildLike, checked_wild, names_a_joker, read_wild
from .coins import check_new_table, for_one_coin, read_coins
from .lines import Line, line_words
from .pays import check_denominator

MAX_LINES = 64
MAX_JOKERS = 2
MAX_TITLE = 400


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class TableSpec:
    """The fields of a `PayTable`, checked."""

    lines: tuple[Line, ...]
    wild: str
    jokers: int
    title: str = dataclasses.field(compare=False)

    def __init__(
        self,
        lines: Iterable[Line],
        wild: WildLike = "",
        jokers: int = 0,
        *,
        title: str = "",
        coins: int | None = None,
    ) -> None:
        given, stake = _read_lines(lines), 1 if coins is None else read_coins(coins)
        vars(self).update(
            lines=tuple(for_one_coin(line, stake) for line in given),
            wild=checked_wild(wild),
            jokers=read_joker_count(jokers),
            title=read_title(title),
        )
        check_wild_jokers(wild, self.jokers)
        for _, fault in line_faults(self.lines, self.jokers):
            raise fault
        check_denominator(self._denominator, "the pays together need")
        if coins is None:
            check_new_table(self.lines)

    @cached_property
    def _denominator(self) -> int:
        """The least common denominator of the pays."""
        return math.lcm(*(line.pays.denominator for line in self.lines))

    @cached_property
    def _plan(self) -> Plan:
        lines = [line._lower(self._denominator) for line in self.lines]
        return Plan(bytes(PLAIN_JOKERS[: self.jokers]), self._wild_mask, lines)

    @cached_property
    def _wild_mask(self) -> int:
        return read_wild(self.wild)

    @cached_property
    def _pays(self) -> dict[str | None, Fraction]:
        """The pay of each outcome: each line by its name, and then `None` for no pay."""
        return {line.name: Fraction(line.pays) for line in self.lines} | {None: Fraction(0)}

    @property
    def _wild_words(self) -> str:
        jokers = [counted(self.jokers, "joker")] * bool(self.jokers)
        return listing([wild_words(self._wild_mask)] * bool(self.wild) + jokers) or "nothing"

    @property
    def _title(self) -> str:
        deck = f"{FIRST_JOKER + self.jokers} cards, {self._wild_words} wild"
        return f"{self.title or 'Video poker'} ({deck})"

    def _mean_and_variance(self, counts: Sequence[int]) -> tuple[Fraction, float]:
        """Of the pay, from how often each outcome comes."""
        total = sum(counts)
        paid = [(line.pays, n) for line, n in zip(self.lines, counts, strict=False) if n]
        pays, squares = sum(pay * n for pay, n in paid), sum(pay * pay * n for pay, n in paid)
        return Fraction(pays, total), float((squares * total - pays * pays) / total**2)

    def _line_named(self, name: object) -> Line:
        if not isinstance(name, str):
            raise wrong_type("a line's name", "text", name)
        for line in self.lines:
            if line.name.casefold() == name.strip().casefold():
                return line
        of_that_hand = [line.name for line in self.lines if line.hand == name.strip().lower()]
        names = of_that_hand or [line.name for line in self.lines]
        raise RulesError(f"the table has no line {quote(name)}{did_you_mean(name, names)}")

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}


def _read_lines(lines: object) -> tuple[Line, ...]:
    if not is_in_order(lines):
        raise wrong_type("lines", "a list of Line", lines)
    found = tuple(itertools.islice(lines, MAX_LINES + 1))
    if not found:
        raise RulesError("a pay table needs at least one line")
    if len(found) > MAX_LINES:
        raise RulesError(f"the pay table has more than the limit of {MAX_LINES} lines")
    for number, line in enumerate(found, 1):
        if not isinstance(line, Line):
            raise wrong_type(f"pay line {number}", "a Line", line)
    return found


def read_joker_count(jokers: object) -> int:
    return whole_number(jokers, "jokers", 0, MAX_JOKERS, RulesError)


def read_title(title: object) -> str:
    return one_line(title, "title", MAX_TITLE)


def check_wild_jokers(wild: WildLike, jokers: int) -> None:
    """Ignoring the joker would analyse a game other than the one meant."""
    if not jokers and names_a_joker(wild):
        raise RulesError("wild names a joker, but the deck has none: set jokers to 1 or 2")


def line_faults(lines: Iterable[Line], jokers: int) -> Iterator[tuple[int, RulesError]]:
    """The index of each line that does not fit its table, and why."""
    names: set[str] = set()
    for index, line in enumerate(lines):
        called = line_words(line.name)
        if line.name.casefold() in names:
            yield index, RulesError(f"{called}: two lines have that name; give one another")
        names.add(line.name.casefold())
        if (held := sum(code >= FIRST_JOKER for code in line._held)) > jokers:
            needs, has = counted(held, "joker"), number_word(jokers) if jokers else "none"
            yield index, RulesError(f"{called}: it holds {needs}, but the deck has {has}")
