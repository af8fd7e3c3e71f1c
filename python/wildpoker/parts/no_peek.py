"""The step in which players turn cards that nobody has seen."""

from typing import Annotated, Any

from ..text import counted
from ._base import Effect, Faults, Outline, Reads, Step, reads_nothing
from .steps import Board, Down


class NoPeek(Step):
    """Nobody looks at the cards dealt. In turn, players turn theirs until they lead, and all bet.

    It has all the betting of the hand, of which the first `small_rounds` are at the small bet.
    Every card turned sets off the game's triggers, and an extra card goes under the pile.
    """

    small_rounds: Annotated[int, range(101)] = 3

    _reads = reads_nothing
    _noun = "the turning up of cards"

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
        hand = "high hand" if game.pot == "split" else "hand"
        return (
            "nobody looks at them. Starting on the dealer's left, each player who has cards left "
            "to turn and is not the sole leader turns them, in the order dealt, until they beat "
            f"every other {hand} showing, and then starts a betting round. A player who turns "
            "every card and is still behind is out, unless the leader is all in. A player who only "
            "ties stays in. Neither starts a betting round. A turned card counts as dealt up, and "
            "an extra card goes under the player's pile. When nobody can turn, the cards still "
            "down are shown, and bring no fees or extra cards. The small bet is used for "
            f"{counted(self.small_rounds, 'round')}, and then the big bet"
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
