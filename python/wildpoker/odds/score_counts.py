"""Counts by score and by category."""

import collections
from collections.abc import Mapping, Sequence

import numpy as np

from ..scores import CATEGORIES, Category, categories

CategoryCounts = dict[Category | None, int]


def best_first(counts: Mapping[int, int]) -> dict[int | None, int]:
    """Counts by score, from the best down to `None` for no hand."""
    return {score or None: counts[score] for score in sorted(counts, reverse=True)}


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


def named(counts: CategoryCounts) -> dict[str, int]:
    """Counts with keys that JSON can hold: a category's name, or "NONE" for no hand."""
    return {"NONE" if category is None else category.name: n for category, n in counts.items()}
