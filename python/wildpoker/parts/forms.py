"""The usual forms of poker: a flow with its way of making a hand and its forced bet."""

from dataclasses import dataclass
from typing import Any, Literal

from ._base import Step
from ._part import Part
from .notation import flow
from .ways import ANY_FIVE, EXACTLY_TWO, Way

ForcedBet = Literal["ante", "blinds", "bring-in"]


@dataclass(frozen=True)
class Form(Part):
    """One value of a game's `form` option, and the fields of the game that it sets."""

    name: str
    flow: tuple[Step, ...]
    ways: tuple[Way, ...] = (ANY_FIVE,)
    forced_bet: ForcedBet = "ante"

    def _fields(self) -> dict[str, Any]:
        return {"flow": self.flow, "ways": self.ways, "forced_bet": self.forced_bet}


DRAW = Form("draw", flow("ddddd $ draw 3 $"))
STUD5 = Form("stud5", flow("du $ u $ u $ u $"))
STUD6 = Form("stud6", flow("du $ u $ u $ u $ d $"))
STUD7 = Form("stud7", flow("ddu $ u $ u $ u $ d $"))
HOLDEM = Form("holdem", flow("dd $ B3 $ B1 $ B1 $"), forced_bet="blinds")
OMAHA = Form("omaha", flow("dddd $ B3 $ B1 $ B1 $"), (EXACTLY_TWO,), "blinds")

FORMS = (DRAW, STUD5, STUD6, STUD7, HOLDEM, OMAHA)
