"""One cache, of bounded size, for whatever is slow to work out and serves the next query."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import cachetools
import cachetools.keys

from ..forks import LOCK, in_each_process

MAX_CACHED_BYTES = 256 << 20
# Its key holds a game, and perhaps a long text.
_BYTES_OF_AN_ENTRY = 1 << 18

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _size(value: Any) -> int:
    items = value if isinstance(value, tuple) else [value]
    return _BYTES_OF_AN_ENTRY + sum(int(item.nbytes) for item in items)


_CACHE: cachetools.LRUCache[Any, Any] = cachetools.LRUCache(MAX_CACHED_BYTES, getsizeof=_size)


def cached(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Keeps results that have `nbytes`, or tuples of such. Threads that want one wait for it.

    Keyword arguments say only how the work is run, so they are no part of the key.
    """

    def key(*arguments: Any, **_: Any) -> Any:
        return cachetools.keys.hashkey(function, *arguments)

    return in_each_process(cachetools.cached(_CACHE, key=key, condition=LOCK))(function)
