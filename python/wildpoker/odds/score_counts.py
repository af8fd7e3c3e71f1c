"""Turning counts of hands by score into counts by category."""

import collections
from collections.abc import Mapping, Sequence

import numpy as np

from ..scores import CATEGORIES, Category, categories

CategoryCounts = dict[Category | None, int]


def category_of_each(scores: Sequence[int]) -> list[Category | None]:
    """The category of each score, or `None` for no hand."""
    numbers = categories(np.array(scores, np.uint32)).tolist()
    return [CATEGORIES[n] if score else None for score, n in zip(scores, numbers, strict=True)]


def by_category(counts: Mapping[int, int]) -> CategoryCounts:
    """Counts by score as counts by category, best first."""
    scores = sorted(counts, reverse=True)
    totals: CategoryCounts = collections.defaultdict(int)
    for score, category in zip(scores, category_of_each(scores), strict=True):
        totals[category] += counts[score]
    return dict(totals)
