"""Keeps a forked child from inheriting a lock that another thread of its parent holds.

A child has only the thread that forked, so it would wait for ever for anything that another held.
"""

import contextlib
import functools
import gc
import os
import sys
import threading
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Value = TypeVar("_Value")

# An import could be waiting for a lock that another library takes for the same fork.
_MOST_SECONDS_TO_WAIT = 10
_SECONDS_BETWEEN_LOOKS = 0.001

LOCK = threading.Condition()
"""Guards the caches that threads share. It is only ever held briefly, and a fork waits for it."""

_DELAYING: set[CodeType] = set()


def in_each_process(decorator: Callable[[Any], Any]) -> Callable[[_Function], _Function]:
    """Applies a decorator again in each child, so that it forgets the parent's calls under way."""

    def decorate(function: _Function) -> _Function:
        decorated = functools.cache(lambda process: decorator(function))

        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            return decorated(os.getpid())(*arguments, **keywords)

        return cast("_Function", call)

    return decorate


class cached_property(functools.cached_property[_Value]):
    """As in Python 3.12. In 3.11 it holds one lock for all instances while it works a value out."""

    def __init__(self, function: Callable[[Any], _Value]) -> None:
        super().__init__(function)
        self.lock = contextlib.nullcontext()


def delays_forks(function: _Function) -> _Function:
    """For a brief call in which Rust reads attributes: PyO3 makes each name under a lock, once."""
    _DELAYING.add(function.__code__)
    return function


def _holds_a_lock(frame: FrameType | None) -> bool:
    """Whether a thread is in a call that `delays_forks`, or in an import that this package made."""
    if frame and frame.f_code in _DELAYING:
        return True
    is_importing = False
    while frame:
        if is_importing and frame.f_globals.get("__name__", "").partition(".")[0] == __package__:
            return True
        is_importing |= frame.f_code.co_filename == "<frozen importlib._bootstrap>"
        frame = frame.f_back
    return False


def _others_hold_a_lock() -> bool:
    # In Python 3.11, collecting garbage while the frames are listed can deadlock.
    was_collecting = gc.isenabled()
    gc.disable()
    frames = sys._current_frames()
    if was_collecting:
        gc.enable()
    del frames[threading.get_ident()]
    return any(map(_holds_a_lock, frames.values()))


def _before_fork() -> None:
    LOCK.acquire()
    end = time.monotonic() + _MOST_SECONDS_TO_WAIT
    while _others_hold_a_lock() and time.monotonic() < end:
        LOCK.wait(_SECONDS_BETWEEN_LOOKS)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )
