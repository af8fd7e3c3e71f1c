"""A cache of Rust's solvers for pay tables. A new one reuses what it can of the others' counts."""

import cachetools

from .._core import Machine
from ..forks import LOCK, in_each_process
from .spec import TableSpec

MAX_CACHED_BYTES = 32 << 20

# One that is too large for the cache takes all of it, since it is the slowest to make again.
_CACHE: cachetools.LRUCache[TableSpec, Machine] = cachetools.LRUCache(
    MAX_CACHED_BYTES, getsizeof=lambda machine: min(machine.nbytes, MAX_CACHED_BYTES)
)


@in_each_process(cachetools.cached(_CACHE, condition=LOCK))
def machine_of(table: TableSpec) -> Machine:
    with LOCK:
        # Drop an oversized one first, so that two are never in memory.
        oversized = (it for it in _CACHE.values() if it.nbytes > MAX_CACHED_BYTES)
        if not all(it.has_the_counts_of(table._plan) for it in oversized):
            _CACHE.clear()
        earlier = list(_CACHE.values())
    return Machine(table._plan, earlier)
