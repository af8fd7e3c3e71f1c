"""A result that is slow to work out, and that several tests read."""

import functools

from wildpoker.video import pay_table


@functools.cache
def keeping_deuces(threads):
    """The analysis of Deuces Wild for a player who keeps nothing but the deuces."""
    return pay_table("deuces-wild").analyze(lambda hands: hands < 4, threads=threads)
