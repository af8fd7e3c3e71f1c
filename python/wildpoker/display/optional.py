"""Libraries that the package does not install, and imports only when they are used."""

import importlib
from types import ModuleType


def require(library: str, needed_by: str) -> ModuleType:
    """The library, or an `ImportError` that says how to get it."""
    try:
        return importlib.import_module(library)
    except ModuleNotFoundError as fault:
        if fault.name != library:
            raise  # It is installed, but something that it needs is not.
        message = f"{needed_by} needs {library}, which is not installed: pip install {library}"
        raise ModuleNotFoundError(message, name=library) from None
