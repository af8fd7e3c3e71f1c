"""Where a hand that follows a record may depart from our own rules. The rules ask only here."""

from collections.abc import Sequence

from .._core import Deal
from .actions import Action
from .decisions import Decision
from .deck import Deck


class Allowances:
    """Those of a hand that we deal ourselves, which are none.

    `mucked` are the seats that give up at the showdown, in order. With `completes_bring_in`, the
    seat that posts the bring-in goes on to bet at once.
    """

    mucked: tuple[int, ...] = ()
    completes_bring_in = False
    is_following_record = False

    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def bring_in_seat(self, deal: Deal, worst: int, with_chips: Sequence[int]) -> int:
        """Who posts the bring-in. `with_chips` runs clockwise from the seat with the worst card."""
        return worst

    def first_after_blinds(self, usual: int) -> int:
        """The seat that starts the first round."""
        return usual

    def opening_bet(self, due: int, posted: int) -> int:
        """What the others must call after the blinds or the bring-in, which may be posted short."""
        return due

    def tolerates(self, decision: Decision, action: Action) -> bool:
        """Whether an action may stand, though it is not legal."""
        return False

    def learn_from(self, deal: Deal, decision: Decision, action: Action) -> bool:
        """Names any unknown cards that an action shows its seat to hold. True if it tried to."""
        return False

    def as_received(self, seat: int, cards: bytes) -> bytes:
        """The cards that a seat gets from another, as the deal is to know them."""
        return cards

    def name_turned(self, card: int) -> int:
        """A card that nobody has seen, as it proves to be when it is turned."""
        return card

    def show_down(self, deal: Deal, seat: int, banned: int, throws_banned: bool) -> None:
        """Names any unknown cards that a seat shows at the end."""

    def shown_by(self, seat: int) -> bytes | None:
        """The cards that a record has the seat show, if it does. `UNKNOWN` is one kept hidden."""
        return None

    def end_record(self, thrown: bytearray) -> None:
        """From here on, play is by our own rules, with cards that no record has shown."""
