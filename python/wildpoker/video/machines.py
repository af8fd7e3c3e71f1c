"""The tables that were played last are kept ready, and a new one shares what it can of them."""

import threading

import cachetools

from .._core import Machine
from .spec import TableSpec

MAX_CACHED_BYTES = 32 << 20

# One that is too large for the cache takes all of it, since it is the dearest to make again.
_CACHE: cachetools.LRUCache[TableSpec, Machine] = cachetools.LRUCache(
    MAX_CACHED_BYTES, getsizeof=lambda machine: min(machine.nbytes, MAX_CACHED_BYTES)
)
_IN_USE = threading.Condition()


@cachetools.cached(_CACHE, condition=_IN_USE)
def machine_of(table: TableSpec) -> Machine:
    with _IN_USE:
        earlier = list(_CACHE.values())
    return Machine(table._plan, earlier)
