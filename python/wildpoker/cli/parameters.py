"""A function's annotated parameters as click's, so that each flag is declared once, with its type.

Typer does this too, but takes longer to load than the rest of a short command takes to run.
"""

import inspect
from collections.abc import Callable
from typing import Any, get_args, get_origin

import click


class Option:
    """Marks a flag, with the settings of `click.Option`. By default its name is the parameter's."""

    def __init__(self, *names: str, **settings: Any) -> None:
        self.names, self.settings = names, settings

    def parameter(self, name: str, default: object, is_list: bool) -> click.Parameter:
        word, is_switch = name.replace("_", "-"), isinstance(default, bool)
        names = self.names or [f"--{word}/--no-{word}" if is_switch else f"--{word}"]
        usual: dict[str, Any] = {"show_default": not self.names, "multiple": is_list}
        usual |= {"is_flag": True} if is_switch else {}
        return click.Option([name, *names], default=default, **usual | self.settings)


class Argument:
    """Marks an argument, with its `help` and the settings of `click.Argument`."""

    def __init__(self, **settings: Any) -> None:
        self.settings = settings

    def parameter(self, name: str, default: object, is_list: bool) -> click.Parameter:
        is_required, count = default is inspect.Parameter.empty, -1 if is_list else 1
        return click.Argument([name], required=is_required, nargs=count, **self.settings)


def parameters_of(function: Callable[..., None]) -> list[click.Parameter]:
    """Each is annotated as `Annotated[its type, an Option or an Argument]`."""
    parameters = []
    for name, given in inspect.signature(function).parameters.items():
        kind, marker = get_args(given.annotation)
        is_list = any(get_origin(it) is list for it in (kind, *get_args(kind)))
        parameters.append(marker.parameter(name, given.default, is_list))
    return parameters


def call(function: Callable[..., None], /, **given: Any) -> None:
    """Passes on what click has read, with several values as a list, and none as `None`."""
    function(**{name: [*it] or None if type(it) is tuple else it for name, it in given.items()})
