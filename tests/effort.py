"""How hard the tests try. `scripts/test --long` runs the long version of every test."""

import os

LONG = os.environ.get("WILDPOKER_LONG_TESTS") == "1"


def effort(quick, long):
    """The size of a test, or its list of cases, in each version."""
    return long if LONG else quick
