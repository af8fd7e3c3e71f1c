"""The mean and the variance of a pay, from how often each line is paid."""

from collections.abc import Sequence
from fractions import Fraction

from .spec import TableSpec


def mean_and_variance(table: TableSpec, counts: Sequence[int]) -> tuple[Fraction, float]:
    """From a count for each line, and then one for no pay."""
    total = sum(counts)
    paid = [(line.pays, count) for line, count in zip(table.lines, counts, strict=False) if count]
    pays = sum(pay * count for pay, count in paid)
    squares = sum(pay * pay * count for pay, count in paid)
    return Fraction(pays, total), float((squares * total - pays * pays) / total**2)
