"""The step in which players say whether they play on, and the price of playing on and losing."""

from collections.abc import Iterator
from typing import Annotated, Any

from ..text import counted
from ._base import Effect, Faults, Outline, RulePart, Step, every, reads_nothing
from ._fields import MAX_FEE
from .steps import Bet, Board, Down, Draw


class InOrOut(Step):
    """Each player declares in or out: all at once or, if the game's `declare` says so, in turn.

    Those who are out have folded. If nobody is in, the pot stays for the next hand.
    """

    _assumption = "Everyone is in, and cards speak."
    _reads = reads_nothing
    _noun = "a declaration"

    def _to_plan(self, game: Outline) -> dict[str, Any]:
        # To the cards it is a betting round: a street ends, and players may leave.
        return Bet()._to_plan(game)

    def _effect(self) -> Effect:
        return Effect(only_once=True, asks_who_stays=True)

    def _describe(self, game: Outline) -> str:
        how = "in turn from the dealer's left" if game.declare == "consecutive" else "all at once"
        alone = "" if game.has_ghost else " A player in alone takes the pot without showing."
        return (
            f"each player declares in or out, {how}.{alone} If nobody is in, the pot stays for "
            "the next hand"
        )

    def _faults(self, game: Outline) -> Faults:
        if not game.own:
            yield "comes before any card is dealt"
        counts_players = any(rule._reads(game).players for rule in game.wild_rules)
        if counts_players and Outline(game.later).first_round is None:
            yield "needs a betting round after it, at which the players name the wild rank"


class MatchPot(RulePart):
    """A game's `settlement`: each player who shows and loses pays as much as the pot was.

    Those chips are the next hand's pot, for which nobody antes. `cap` is the most that is won or
    matched in a hand. With `ghost`, a player who is in alone must beat a hand from the deck.
    """

    ghost: bool = False
    cap: Annotated[int, range(1, MAX_FEE + 1)] | None = None

    _reads = reads_nothing

    def _at_stake(self, pot: int) -> int:
        """The most of a pot that is won or matched."""
        return pot if self.cap is None else min(pot, self.cap)

    def _limit_words(self) -> str:
        """What may keep a winner from all of their share."""
        cap = "" if self.cap is None else f" and the cap of {self.cap:,}"
        return f"up to what they could have matched{cap}"

    def _describe(self, game: Outline) -> str:
        return (
            "each player who shows and wins no share matches the pot, and those chips are carried "
            "to the next hand"
        )

    def _notes(self) -> Iterator[str]:
        """The rest of its words in the game's rules."""
        if self.ghost:
            yield (
                "a player in alone must beat the ghost, a hand dealt from the deck. If they tie "
                "or lose, they match the pot, and all is carried"
            )
        if self.cap is not None:
            yield f"at most {counted(self.cap, 'chip')} may be won or matched in one hand"
        yield "a player wins no more than they could have matched, and the rest is carried"
        yield "while a pot is carried, the next dealer deals the same game, and nobody antes"

    def _faults(self, game: Outline) -> Faults:
        if self.ghost:
            yield from ghost_faults(game)


def ghost_faults(game: Outline) -> Faults:
    """Why a game can have no ghost, which makes no choice and has no card up."""
    if not every(InOrOut, game.steps):
        yield "has a ghost, which needs an InOrOut step"
    for step in game.steps:
        is_plain = step == Down() or isinstance(step, Board | Bet | Draw | InOrOut)
        if not (is_plain or step._effect().drops):
            yield (
                f"has a ghost, which cannot go with this {type(step).__name__} step: it needs a "
                "flow of plain down cards, board cards, draws, drops and betting"
            )
    if any(rule._reads(game).players for rule in game.wild_rules):
        yield "has a ghost, which cannot go with a wild rank that the number of players names"
