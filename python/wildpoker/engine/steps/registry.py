"""The function that plays each kind of step."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from ...parts import Step
from ..decisions import Interaction

# A step that asks nobody anything is a plain function, and gives None.
StepFunction: TypeAlias = Callable[[Any, Any], Interaction[None] | None]
_Function = TypeVar("_Function", bound=StepFunction)

STEPS: dict[type[Step], StepFunction] = {}


def plays(kind: type[Step]) -> Callable[[_Function], _Function]:
    """Makes a function the one that plays a kind of step."""

    def register(function: _Function) -> _Function:
        STEPS[kind] = function
        return function

    return register
