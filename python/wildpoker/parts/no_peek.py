"""The step in which players turn cards that nobody has seen."""

from dataclasses import dataclass
from typing import Annotated, Any

from ..text import counted
from ._base import Effect, Faults, Outline, Reads, Step, reads_nothing
from .steps import Board, Down


@dataclass(frozen=True)
class NoPeek(Step):
    """Nobody looks at the cards dealt. In turn, players turn theirs until they lead, and all bet.

    It has all the betting of the hand, of which the first `small_rounds` are at the small bet.
    Every card turned sets off the game's triggers, and an extra card goes under the pile.
    """

    small_rounds: Annotated[int, range(101)] = 3

    _reads = reads_nothing

    def _to_plan(self, game: Outline) -> dict[str, Any]:
        return {"kind": "no-peek"}

    def _effect(self) -> Effect:
        return Effect(
            deals_up=True,
            bets=True,
            small_rounds=self.small_rounds,
            is_no_peek=True,
            puts_out="has turned every card, cannot beat {cards}, and is out",
        )

    def _describe(self, game: Outline) -> str:
        return (
            "nobody looks at them. From the dealer's left, each player who has cards to turn and "
            "is not alone in front turns them, in the order dealt, until they beat every other "
            f"{'high hand' if game.pot == 'split' else 'hand'} showing, "
            "and then starts a betting round. One who turns all and is still behind "
            "is out, unless the best hand showing is all in; a tie stays, and no round follows "
            "either. A card that is turned counts as dealt up, and an extra card goes under the "
            "pile. When nobody can turn, the cards still down are shown, and set nothing off. The "
            f"small bet holds for {counted(self.small_rounds, 'round')}"
        )

    def _faults(self, game: Outline) -> Faults:
        is_plain = all(step == Down() or isinstance(step, Board) for step in game.steps)
        if game.later or not is_plain:
            yield "must come last, after nothing but down cards and board cards"
        if [(way.own, game.lines(way)) for way in game.ways] != [(None, ((),))]:
            yield "needs hands of a player's own cards alone"
        for rule in (*game.wild_rules, *game.contest_rules):
            if rule._reads(game)._replace(board=(), any_order=False) != Reads():
                yield f"cannot go with {type(rule).__name__}, which reads more than the board"
