"""The steps of a hand. A game's flow is a tuple of them, taken in order."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar

from ..cards import RANK_PLURALS, RANKS, SUITS
from ..text import counted
from ..wilds.masks import card_words
from ._base import (
    FEES_ARE_PAID,
    NOTHING_IS_BOUGHT,
    Effect,
    Faults,
    Outline,
    Reads,
    Step,
    every,
    no_faults,
    reads_nothing,
)
from ._fields import MAX_BOARD, Place
from .ways import ANY_FIVE
from .wilds import UpBetween

_CHOICE = Effect(changes_cards=True, picks_down_card=True)


class Down(Step):
    """One card down to each player: `d`.

    With `may_buy_up`, each player first chooses whether to pay the fee and take it up. With
    `or_common`, a deck too short to serve everyone turns one board card for all instead.
    """

    may_buy_up: bool = False
    or_common: bool = False

    _reads = reads_nothing
    _noun = "a card for each player"

    def _effect(self) -> Effect:
        common = int(self.or_common)
        return Effect("d", 0, -common, common, changes_cards=True, charges_fee=self.may_buy_up)

    def _assumptions(self) -> Iterable[str]:
        return [NOTHING_IS_BOUGHT] if self.may_buy_up else []

    def _describe(self, game: Outline) -> str:
        words = "one card down to each player"
        if self.may_buy_up:
            return f"{words}, or up to those who first pay the fee"
        common = "; if the deck cannot serve them all, one board card is turned instead"
        return f"{words}{common}, for everyone" if self.or_common else words

    def _faults(self, game: Outline) -> Faults:
        if not self.or_common:
            return
        later = Outline(game.later)
        if self.may_buy_up or later.own or later.board:
            yield "may be a common card only if it is the last card and cannot be bought up"
        if game.extra or every(Draw, game.steps + game.later) or game.ways != (ANY_FIVE,):
            yield "is a common card, which needs a hand of any five, with no draw or extra cards"
        if game.board == MAX_BOARD:
            yield f"may add a card to a board that is at the limit of {MAX_BOARD}"


class Up(Step):
    """One card up to each player: `u`.

    If `rolled` it comes down, each player picks any down card, and the picks are shown together.
    """

    rolled: bool = False

    _choice_words = "Each seat turns up the card that leaves it the best chances."
    _reads, _faults = reads_nothing, no_faults
    _noun = "a card for each player"

    def _effect(self) -> Effect:
        return Effect("u", deals_up=True, changes_cards=True, picks_down_card=self.rolled)

    def _describe(self, game: Outline) -> str:
        rolled = "one card down to each player; all then turn up a down card of their choice"
        return rolled if self.rolled else "one card up to each player"


def _needs_a_down_card(step: Step, game: Outline) -> Faults:
    if game.down < 1:
        yield "needs a down card before it"


class Pick(Step):
    """Each player takes one of the cards `offered` on the table as an up card.

    Or they pay the fee, take the top of the deck down, and expose one of their down cards.
    """

    offered: Annotated[int, range(1, 6)] = 2

    _assumption = NOTHING_IS_BOUGHT
    _choice_words = "Each seat takes the card on the table that helps it most."
    _reads, _faults = reads_nothing, _needs_a_down_card
    _noun = "a card for each player"

    def _effect(self) -> Effect:
        return _CHOICE._replace(own="u", spare=self.offered, charges_fee=True)

    def _describe(self, game: Outline) -> str:
        return (
            f"from {counted(self.offered, 'card')} face up on the table, each player takes one, "
            "or pays the fee for a card down and turns up one of their down cards"
        )


class Board(Step):
    """Turns `count` board cards: `B3`."""

    count: Annotated[int, range(1, MAX_BOARD + 1)] = 1

    _word = "B"
    _reads, _faults = reads_nothing, no_faults

    def _effect(self) -> Effect:
        return Effect(board=self.count, is_public=True)

    def _describe(self, game: Outline) -> str:
        if self.count == 1:
            return f"board card {game.board} is turned"
        joint = "and" if self.count == 2 else "to"
        return f"board cards {game.board} {joint} {game.board + self.count - 1} are turned"


class Bet(Step):
    """A betting round: `$`. With `if_promoted`, only if the `Promote` before it took effect."""

    if_promoted: bool = False

    _reads = reads_nothing

    def _effect(self) -> Effect:
        return Effect(bets=not self.if_promoted, is_public=True)

    def _describe(self, game: Outline) -> str:
        return "betting, only if it did" if self.if_promoted else "betting"

    def _faults(self, game: Outline) -> Faults:
        if not game.own:
            yield "comes before any card is dealt"
        if self.if_promoted and not every(Promote, game.steps):
            yield "needs a Promote before it"


class Draw(Step):
    """Each player exchanges up to `most` cards: `draw 3`."""

    most: Annotated[int, range(1, 17)] = 3

    _word = "draw "
    _reads = reads_nothing
    _noun = "a draw"

    def _effect(self) -> Effect:
        return _CHOICE

    def _describe(self, game: Outline) -> str:
        return f"each player may exchange up to {counted(self.most, 'card')}"

    def _faults(self, game: Outline) -> Faults:
        if self.most > game.down:
            yield f"exchanges up to {self.most} cards, but players have {game.down} down"


class BoardStep(Step):
    """A step in which the board card at `place` does something other than play in a hand."""

    place: Place

    # What a drawing of the board calls that place.
    _place_name: ClassVar[str] = ""

    @abstractmethod
    def _explain(self, board: bytes, places: Sequence[int]) -> str:
        """Its line in a showdown's explanation. `places` has the card that ended at each place."""

    def _rank_words(self, board: bytes) -> str:
        rank = board[self.place] // len(SUITS)
        named = RANK_PLURALS[rank] if rank < len(RANKS) else "nothing"
        return f"{named}, as board card {self.place} is {card_words(board[self.place])}"

    def _faults(self, game: Outline) -> Faults:
        if self.place >= game.board:
            yield f"reads board card {self.place}, which has not been turned"


class Promote(BoardStep):
    """The board card `by` takes over `place` if its rank is higher."""

    by: Place

    def _effect(self) -> Effect:
        return Effect(replaces=(self.place, self.by), only_once=True, is_public=True)

    def _reads(self, game: Outline) -> Reads:
        return Reads(board=(self.place, self.by))

    def _describe(self, game: Outline) -> str:
        return f"card {self.by} takes the place of card {self.place} if its rank is higher"

    def _explain(self, board: bytes, places: Sequence[int]) -> str:
        verb = "takes" if places[self.place] == self.by else "does not take"
        challenger, held = card_words(board[self.by]), card_words(board[self.place])
        return f"Card {self.by}, {challenger}, {verb} the place of {held}."

    def _faults(self, game: Outline) -> Faults:
        if self.place == self.by or max(self.place, self.by) >= game.board:
            yield f"needs two different board cards of the {game.board} turned by then"


class Ban(BoardStep):
    """Own cards of the rank at `place` are thrown away, now and whenever they come later.

    Unless it is `automatic`, players throw them themselves, and a hand that keeps one is dead.
    """

    automatic: bool = True

    _place_name = "Bad"

    def _effect(self) -> Effect:
        return Effect(changes_cards=True, only_once=True, is_public=self.automatic)

    def _assumptions(self) -> Iterable[str]:
        return [] if self.automatic else ["Each seat throws away every card of the banned rank."]

    def _reads(self, game: Outline) -> Reads:
        return Reads(board=(self.place,))

    def _describe(self, game: Outline) -> str:
        thrown = f"all cards of card {self.place}'s rank are thrown away, now and as they come"
        kept = "; a hand that still holds one at the showdown is dead"
        return thrown + ("" if self.automatic else kept)

    def _explain(self, board: bytes, places: Sequence[int]) -> str:
        return f"Thrown away: {self._rank_words(board)}"

    def _faults(self, game: Outline) -> Faults:
        yield from super()._faults(game)
        if self.automatic and any(step._effect().picks_down_card for step in game.later):
            yield "must come after every choice among down cards, which would show who threw one"


class KnockOut(BoardStep):
    """Everyone with the rank at `place` up is out of the hand."""

    _place_name = "Ugly"

    def _effect(self) -> Effect:
        return Effect(only_once=True, is_public=True, puts_out="is put out by the Ugly")

    def _reads(self, game: Outline) -> Reads:
        return Reads(board=(self.place,), up=True, order=True)

    def _describe(self, game: Outline) -> str:
        return f"everyone with the rank of card {self.place} up is out of the hand"

    def _explain(self, board: bytes, places: Sequence[int]) -> str:
        return f"Out if they are up: {self._rank_words(board)}"

    def _faults(self, game: Outline) -> Faults:
        yield from super()._faults(game)
        if "u" not in game.own:
            yield "needs an up card before it"
        follows = any(rule._reads(game).follows_the_deal for rule in game.wild_rules)
        if "u" in Outline(game.later).own and (game.triggers or follows):
            yield "must come after the last up card, where up cards bring cards or name a rank"


def board_steps(steps: Sequence[Step]) -> list[BoardStep]:
    """Those of a flow, in the order in which an explanation gives them."""
    return [*every(Promote, steps), *every(Ban, steps), *every(KnockOut, steps)]


class _InTheGap(Step):
    """A step for players whose up card is in the gap of the game's first `UpBetween` rule."""

    def _to_plan(self, game: Outline) -> dict[str, Any]:
        return super()._to_plan(game) | {"gap": self._reads(game).board}

    def _reads(self, game: Outline) -> Reads:
        gaps = every(UpBetween, game.wild_rules)
        return gaps[0]._reads(game) if gaps else Reads()

    def _who(self, game: Outline) -> str:
        first, second = self._reads(game).board
        return f"a player whose up card ranks between board cards {first} and {second}"

    def _faults(self, game: Outline) -> Faults:
        if "u" not in game.own or max(self._reads(game).board, default=MAX_BOARD) >= game.board:
            yield "needs an UpBetween rule, with its board cards and an up card dealt before"


class PayForWild(_InTheGap):
    """Whoever has an up card in the gap of an `UpBetween` rule pays the fee or folds."""

    _assumption = FEES_ARE_PAID

    def _effect(self) -> Effect:
        return Effect(charges_fee=True)

    def _describe(self, game: Outline) -> str:
        return f"{self._who(game)} pays the fee or folds"


class Forfeit(_InTheGap):
    """Whoever has an up card in the gap of an `UpBetween` rule throws away a down card."""

    _choice_words = "A seat in the gap throws away the card that it needs least."
    _noun = "a discard"

    def _effect(self) -> Effect:
        return _CHOICE._replace(may_drop=1)

    def _describe(self, game: Outline) -> str:
        return f"{self._who(game)} discards a down card"

    def _faults(self, game: Outline) -> Faults:
        return (*_needs_a_down_card(self, game), *super()._faults(game))


class Replace(Step):
    """Anyone may pay the fee to exchange one down card."""

    _assumption = NOTHING_IS_BOUGHT
    _reads, _faults = reads_nothing, _needs_a_down_card
    _noun = "a draw"

    def _effect(self) -> Effect:
        return _CHOICE._replace(each=1, charges_fee=True)

    def _describe(self, game: Outline) -> str:
        return "anyone may pay the fee to exchange one down card"


def _needs_the_last_cards(step: Step, game: Outline) -> Faults:
    if any(later._effect().changes_cards for later in game.later):
        yield "must come after the last change to the players' cards"


class Arrange(Step):
    """Each player fixes the order in which `Show` turns their cards."""

    _reads, _faults = reads_nothing, _needs_the_last_cards

    def _effect(self) -> Effect:
        return Effect(only_once=True)

    def _describe(self, game: Outline) -> str:
        return "each player fixes the order in which to show their cards"


class Show(Step):
    """Each player shows the next `count` cards of their arrangement."""

    count: Annotated[int, range(1, 17)] = 1

    _reads = reads_nothing
    _noun = "the showing of cards"

    def _effect(self) -> Effect:
        return Effect()

    def _describe(self, game: Outline) -> str:
        return f"each player shows {counted(self.count, 'card')}"

    def _faults(self, game: Outline) -> Faults:
        if Arrange() not in game.steps or "u" in game.own:
            yield "needs an Arrange before it, of cards that are all down"
        if sum(step.count for step in every(Show, (*game.steps, self))) > game.down:
            yield "shows more cards than the players have"


class SetHands(Step):
    """Each player sets seven cards as a five-card and a two-card hand, which split the pot."""

    _assumption = "Each seat sets its best five cards, and then its best two."

    def _effect(self) -> Effect:
        return Effect(only_once=True)

    def _reads(self, game: Outline) -> Reads:
        return Reads(down=True)

    def _describe(self, game: Outline) -> str:
        return "each player sets a five-card hand and a two-card hand, each with a down card in it"

    def _faults(self, game: Outline) -> Faults:
        yield from _needs_the_last_cards(self, game)
        if len(game.own) != 7 or game.own.count("d") < 2:
            yield "needs seven cards, at least two of them down"
        loses_cards = every(Ban, game.steps) or {Forfeit(), Down(or_common=True)} & {*game.steps}
        if game.extra or loses_cards:
            yield "needs exactly seven cards for everyone"
        whole = Outline(game.steps + game.later)
        if [(way.own, whole.lines(way)) for way in game.ways] != [(None, ((),))]:
            yield "needs hands of a player's own cards alone"


class Declare(Step):
    """Players declare high, low or both. A game's `declare` puts it after the last `Bet`."""

    _assumption = "Cards speak: nobody declares."
    _reads = reads_nothing
    _noun = "a declaration"

    def _effect(self) -> Effect:
        return Effect()

    def _describe(self, game: Outline) -> str:
        how = "in secret" if game.declare == "simultaneous" else "aloud and in turn"
        return f"each player declares high, low or both, {how}"

    def _faults(self, game: Outline) -> Faults:
        yield "is not for a flow: declarations come from the declare option"


def last_round(steps: tuple[Step, ...]) -> int:
    """The index of the last step that may have betting."""
    return max(at for at, step in enumerate(steps) if isinstance(step, Bet) or step._effect().bets)
