"""The parts that games are made of. Give them to `wildpoker.Variant` to make a new game.

>>> import wildpoker as wp
>>> from wildpoker import parts
>>> game = wp.Variant(
...     id="kings-and-little-ones", flow=parts.STUD7.flow, wild="K", wild_rules=(parts.OwnRank(),)
... )
>>> game.max_players
7
"""

from ._base import ContestRule, Step, Trigger, WildRule
from .contests import BestCard, BestHand, EachWay
from .forms import DRAW, HOLDEM, OMAHA, STUD5, STUD6, STUD7, Form
from .in_or_out import InOrOut, MatchPot
from .no_peek import NoPeek
from .notation import flow
from .passing import Drop, Give
from .steps import (
    Arrange,
    Ban,
    Bet,
    Board,
    Declare,
    Down,
    Draw,
    Forfeit,
    KnockOut,
    PayForWild,
    Pick,
    Promote,
    Replace,
    SetHands,
    Show,
    Up,
)
from .triggers import Bounty, ExtraCard, PayOrFold, Washout
from .ways import ANY_FIVE, EXACTLY_TWO, OWN_CARDS, Way
from .wilds import (
    AfterUp,
    BoardCard,
    BoardExtreme,
    BoardRank,
    ChosenRank,
    ClimbingRank,
    Fixed,
    LastUp,
    OwnRank,
    PlayerCount,
    UpBetween,
)

__all__ = [
    "ANY_FIVE",
    "DRAW",
    "EXACTLY_TWO",
    "HOLDEM",
    "OMAHA",
    "OWN_CARDS",
    "STUD5",
    "STUD6",
    "STUD7",
    "AfterUp",
    "Arrange",
    "Ban",
    "BestCard",
    "BestHand",
    "Bet",
    "Board",
    "BoardCard",
    "BoardExtreme",
    "BoardRank",
    "Bounty",
    "ChosenRank",
    "ClimbingRank",
    "ContestRule",
    "Declare",
    "Down",
    "Draw",
    "Drop",
    "EachWay",
    "ExtraCard",
    "Fixed",
    "Forfeit",
    "Form",
    "Give",
    "InOrOut",
    "KnockOut",
    "LastUp",
    "MatchPot",
    "NoPeek",
    "OwnRank",
    "PayForWild",
    "PayOrFold",
    "Pick",
    "PlayerCount",
    "Promote",
    "Replace",
    "SetHands",
    "Show",
    "Step",
    "Trigger",
    "Up",
    "UpBetween",
    "Washout",
    "Way",
    "WildRule",
    "flow",
]
