"""`PayTable`, and the ways to get one."""

import dataclasses
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import allocate, code_chunks, hand_rows, thread_count
from ..cards import CardsLike
from ..checks import wrong_type
from ..display.report import Column, Report, Reported, Table
from ..errors import RulesError
from ..files import PathLike
from ..text import shortened
from . import toml_files
from .analysis import Analysis, analyze
from .coins import check_new_pay, for_one_coin, read_coins
from .holds import Holds, every_hold, read_hand
from .lines import SIZE, Line, line_words
from .machines import machine_of
from .names import built_in_id
from .pays import MAX_PAY, PayLike, pay_text
from .spec import MAX_TITLE, TableSpec
from .strategy import Strategy

# A title such as "Jacks or Better 9/6" would otherwise be untrue.
_CHANGED = ", with other pays"


class PayTable(Reported, TableSpec):
    """A video-poker machine: five cards, one draw, and the pay of one line.

    A hand is paid by the line that pays most of all that it can make, and of lines that pay the
    same, by the first. Tables are equal if all but their titles are.

    With `coins=5`, the pays given are for five coins, as a machine shows them, and `lines` has a
    fifth of each. Pays that are all multiples of five need `coins=5` or `coins=1`.

    Attributes:
        lines: Up to 64 of `Line`, each with a name of its own.
        wild: Ranks, cards and names, as `Rules` takes them.
        jokers: How many jokers the deck has, up to two. They are always wild.
        title: What results call it.
    """

    def pays(self, hand: CardsLike) -> Line | None:
        """The line that pays five cards as they are, or `None`."""
        return (*self.lines, None)[self._plan.outcome(read_hand(hand))]

    def holds(self, hand: CardsLike) -> Holds:
        """All 32 ways to play five cards, by the highest mean pay and then the least variance."""
        return every_hold(self, hand)

    def holds_many(
        self, hands: Any, *, threads: int | None = None
    ) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        """The best hold of each of many hands: `(n, 5)`, true for a card kept, and its mean pay.

        Args:
            hands: An `(n, 5)` array of codes, or a text for each hand.
            threads: How many to use; by default every core.
        """
        codes, n_threads = hand_rows(hands, SIZE, "video poker"), thread_count(threads)
        kept, values = allocate(codes.shape, np.bool_), allocate((len(codes),), np.float64)
        machine = machine_of(self)
        for rows, (some,) in code_chunks(codes):
            machine.hold_rows(some, kept[rows], values[rows], rows.start, n_threads)
        return kept, values

    def analyze(self, strategy: Strategy | None = None, *, threads: int | None = None) -> Analysis:
        """The exact return over every deal, with the best play or with a `strategy`.

        Args:
            strategy: A function from an `(n, 5)` array of `uint8` codes to one that is true for
                each card kept. It is given every deal once, many at a time, with its codes in
                rising order.
            threads: How many to use; by default every core. The result does not depend on it.
        """
        return analyze(self, strategy, threads)

    def with_pays(self, pays: Mapping[str, PayLike], *, coins: int | None = None) -> Self:
        """The same table with other pays for some lines, which are given by name.

        Args:
            pays: The new pay of each line that changes.
            coins: How many coins these pays are for. A pay of about five times the line's own
                needs `coins=5` or `coins=1`.
        """
        if not isinstance(pays, Mapping):
            raise wrong_type("pays", "a dict from the name of a line to its pay", pays)
        stake = 1 if coins is None else read_coins(coins)
        changed: dict[str, Line] = {}
        for name, pay in pays.items():
            line = self._line_named(name)
            if line.name in changed:
                raise RulesError(f"{line_words(line.name)}: its pay is given twice")
            given = dataclasses.replace(line, pays=pay)  # type: ignore[arg-type]
            if coins is None:
                check_new_pay(line, given.pays)
            changed[line.name] = for_one_coin(given, stake)
        lines, title = tuple(changed.get(line.name, line) for line in self.lines), self.title
        if title and lines != self.lines:
            title = shortened(title.removesuffix(_CHANGED), MAX_TITLE - len(_CHANGED)) + _CHANGED
        return type(self)(lines, self.wild, self.jokers, title=title, coins=1)

    def break_even(self, line: str, *, threads: int | None = None) -> Fraction:
        """The pay for a line, given by name, at which the best play returns exactly 1."""
        # Newton's method. With the play fixed, the return is linear in the pay, and the line's
        # chance is the slope. There are finitely many plays, so the steps end exactly on the root.
        found = self._line_named(line)
        name, called, pay = found.name, line_words(found.name), Fraction(found.pays)
        while True:
            result = self.with_pays({name: pay}, coins=1).analyze(threads=threads)
            excess, chance = result.expected_return - 1, result.probabilities[name]
            if not excess:
                return pay
            if excess > 0 and not (pay and chance):
                least = f"the table returns {float(result.expected_return):.4%}"
                raise RulesError(f"{called}: {least} even if that line pays nothing")
            if excess < 0 and pay == MAX_PAY:
                raise RulesError(f"{called}: no hand makes it, so no pay for it breaks even")
            pay = pay - excess / chance if chance else Fraction(MAX_PAY)
            pay = min(max(pay, Fraction(0)), Fraction(MAX_PAY))

    def to_toml(self) -> str:
        """The text of a file that `pay_table` reads."""
        return toml_files.to_toml(self)

    def __repr__(self) -> str:
        return f"<PayTable {self._title}>"

    def _report(self) -> Report:
        names = Column("line", (line.name for line in self.lines))
        pays = Column("pays", (pay_text(line.pays) for line in self.lines), ">")
        return Report(self._title, body=[Table([names, pays])])


def pay_tables() -> list[str]:
    """The id of every built-in pay table."""
    return list(toml_files.built_in())


def pay_table(name: PathLike) -> PayTable:
    """A built-in pay table by its id, its title or a usual name, or the one in a TOML file."""
    if (found := built_in_id(name)) is None:
        return toml_files.load(name, PayTable)
    keys = toml_files.built_in()[found]
    lines = [Line(**line) for line in keys["lines"]]
    return PayTable(lines, keys.get("wild", ""), keys.get("jokers", 0), title=keys["title"])
