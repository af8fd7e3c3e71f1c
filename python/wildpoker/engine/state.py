"""A hand as the dealer sees it, and the operations from which steps are built."""

from bisect import bisect_left
from collections.abc import Sequence

from .._core import Deal
from ..cards import UNKNOWN
from ..forks import cached_property
from ..text import counted
from .actions import Action
from .chips.bank import Bank
from .config import HandConfig
from .decisions import Choices, Interaction, ask, subsets
from .deck import BOARD, Deck, find
from .log import Entry, Log, face_down
from .replay_policy import ReplayPolicy

ONE_FACE_DOWN = face_down(1)
AS_BYTES = [bytes((code,)) for code in range(UNKNOWN + 1)]  # made once, for speed


class HandEnded(Exception):
    """Too few players are left, so the rest of the flow is not played."""


class PotStays(HandEnded):
    """The hand ends with no winner, as when nobody opens, and its pot goes to the next."""


class State:
    """The cards, chips and log of one hand."""

    def __init__(self, config: HandConfig, deck: Deck, policy: ReplayPolicy) -> None:
        self.config, self.deck, self.policy = config, deck, policy
        self.game, self.stakes = config.variant, config.stakes
        self.plan = self.game.compiled.plan
        players = len(config.stacks)
        self.restricts_stacks = bool(
            config.unknown_stacks or config.keep_behind or config.must_cover
        )
        self.bank = Bank.of(config.stacks, config.carried)
        self.log = Log(players, bool(self.game.compiled.jokers))
        self.deal = Deal(players)
        self.live = list(range(players))
        self.left_at: dict[int, int] = {}  # for each seat that is out, how many left before it
        self.offered = b""
        self.thrown = bytearray()
        # The seats that have set off a trigger, with its index. It is None between streets.
        self.triggered: list[tuple[int, int]] | None = None
        self.banned = 0  # the mask of the cards to be thrown away
        self.throws_banned = False
        self.has_brought_in = False
        self.aggressors: list[int | None] = []  # who last bet or raised in each round played
        self.orders: dict[int, bytes] = {}  # the cards that each seat has yet to show
        self.declared: list[str | None] = [None] * players
        self.shown_down: list[int] = []
        self.fewest_players = 2  # with whom the hand goes on
        self.anted = self.bank.put_in
        self.stayed_in: list[int] = []  # the seats that are known to have declared in
        self.faces_ghost = False
        self.ghost = b""

    @cached_property
    def public_config(self) -> HandConfig:
        """The configuration without the order of the deck."""
        return self.config.replace(key=b"", top=b"")

    @property
    def has_showdown(self) -> bool:
        """Whether the hand, which has ended, is decided by the cards."""
        return len(self.live) > 1 or bool(self.ghost)

    def clockwise(self, first: int) -> list[int]:
        """The seats still in, from `first` or the next one after it."""
        live = self.live
        if not first:
            return live.copy()
        place = bisect_left(live, first)
        return live[place:] + live[:place]

    def is_anyone_all_in(self) -> bool:
        """Such a player cannot ante again, so the pot cannot stay for the next hand."""
        return any(self.bank.all_in[seat] for seat in self.live)

    def fee(self, own: int | str | None = None) -> int:
        """What a rule asks for now: its `own` fee, or else the game's."""
        fee = self.game.fee if own is None else own
        if isinstance(fee, int):
            return fee
        sizes = {"small": self.stakes.small_bet, "big": self.stakes.big_bet, "pot": self.bank.pot}
        return sizes[fee]

    def pay_fee(self, seat: int, fee: int) -> None:
        self.log.append(Entry("pay", seat, self.bank.pay_dead(seat, fee)))

    def collect_bets(self) -> None:
        seat, uncalled = self.bank.collect()
        if uncalled:
            self.log.append(Entry("return", seat, uncalled))

    def leave(
        self, kind: str, seats: Sequence[int], cards: bytes = b"", round: int | None = None
    ) -> None:
        """Takes seats out of the hand together, which ends it unless enough are left."""
        for seat in seats:
            self.log.append(Entry(kind, seat, 0, cards, round=round))
        self.remove(seats)

    def remove(self, seats: Sequence[int]) -> None:
        """The same, where the log has told of it already."""
        moment = len(self.left_at)
        for seat in seats:
            self.live.remove(seat)
            self.left_at[seat] = moment
            self.deal.leave(seat)
        if len(self.live) < self.fewest_players:
            raise HandEnded

    def next_card(self, place: int) -> int:
        """The top of the deck. An empty deck is made up from the discards and folded hands."""
        if self.deck.needs_refill(place):
            for seat in sorted(self.left_at):
                self.thrown += self.deal.cards(seat)
                self.deal.gather(seat)
            self.deck.refill(bytes(self.thrown))
            self.thrown.clear()
            self.log.append(Entry("reshuffle"))
        return self.deck.draw(place)

    def cards_to_draw_from(self) -> int:
        """How many cards the deck can give, with a reshuffle."""
        folded = sum(len(self.deal.cards(seat)) for seat in self.left_at)
        return len(self.deck) + len(self.thrown) + folded

    def can_spare_card(self) -> bool:
        return self.plan.can_spare_card(self.deal, len(self.deck))

    def deal_down(self, seat: int, face: str = "down") -> None:
        card = self.next_card(seat)
        self.deal.add(seat, card, face)
        self.log.append(Entry("down", seat, 0, AS_BYTES[card], ONE_FACE_DOWN))
        if self.throws_banned:
            self.throw_banned(seat)

    def down_cards(self, seat: int) -> bytes:
        """The seat's down cards as the dealer knows them."""
        return self.deal.down(seat)

    def deal_up(self, seat: int, face: str = "up") -> int:
        card = self.next_card(seat)
        self.deal.add(seat, card, face)
        self.log.append(Entry("up", seat, 0, AS_BYTES[card]))
        if self.throws_banned:
            self.throw_banned(seat)
        return card

    def turn_board(self, count: int) -> None:
        cards = bytes([self.next_card(BOARD) for _ in range(count)])
        self.deal.turn_board(cards)
        self.log.append(Entry("board", None, 0, cards))

    def throw_banned(self, seat: int) -> None:
        """Throws away the seat's cards of the banned rank, the down ones unseen."""
        for pile, secret in ((self.deal.down(seat), True), (self.deal.up(seat), False)):
            if cards := bytes(card for card in pile if self.banned >> card & 1):
                self.deal.remove(seat, cards, unseen=secret)
                self.thrown += cards
                self.log.append(Entry("throw", seat, 0, cards, secret=secret))

    def held(self, seat: int, cards: bytes) -> bytes:
        """The seat's own codes for cards that it holds, which differ for plain jokers."""
        rest, codes = bytearray(self.deal.cards(seat)), bytearray()
        for card in cards:
            found = find(card, rest)
            assert found is not None, "a legal action names only cards that are held"
            rest.remove(found)
            codes.append(found)
        return bytes(codes)

    def as_others_see(self, seat: int, cards: bytes) -> bytes:
        """Some of the seat's cards, with the down ones masked."""
        up = self.deal.up(seat)
        return bytes(card if card in up else UNKNOWN for card in cards)

    def ask_for_down_cards(
        self, seat: int, kind: str, count: int = 1
    ) -> Interaction[Action | None]:
        """Has the seat choose so many of its down cards, if it has any, for a kind of action."""

        def choices() -> Choices:
            return subsets(kind, self.deal.down(seat), count, count)

        if not self.deal.down(seat):
            return None
        return (yield from ask(self.live, seat, f"{kind} {counted(count, 'down card')}", choices))

    def discard(self, seat: int, cards: bytes) -> bytes:
        """Takes the cards that the seat chose to throw away, and gives their codes."""
        codes = self.held(seat, cards)
        self.log.append(Entry("discard", seat, 0, codes, self.as_others_see(seat, codes)))
        self.deal.remove(seat, codes)
        return codes

    def exchange(self, seat: int, cards: bytes) -> None:
        """Replaces discards, which a reshuffle can reach only after that."""
        discards = self.discard(seat, cards)
        for _ in discards:
            self.deal_down(seat)
        self.thrown += discards

    def turn_up(self, kind: str, seat: int, cards: bytes, face: str) -> None:
        codes = self.held(seat, cards)
        self.deal.remove(seat, codes)
        for card in codes:
            self.deal.add(seat, card, face)
        self.log.append(Entry(kind, seat, 0, codes))
