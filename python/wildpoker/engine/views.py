"""What one seat, or a spectator, may know of a hand."""

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from .._core import Deal, Hand, describe
from ..cards import DECK, FIRST_JOKER, RANKS, UNKNOWN, Card, cards_text
from ..display import html
from ..game import Variant
from ..hands import hand_html
from ..prose.board_diagram import board_html, draw_board
from ..prose.phrases import wild_now_words
from ..showdown.listing import hand_text
from .actions import Action, anonymous
from .chips.pots import Pot, build_pots
from .chips.stakes import Stakes
from .engine import Engine
from .state import State

BoardCard: TypeAlias = Card | Literal["??"]


@dataclass(frozen=True, kw_only=True)
class View:
    """All that `seat` may know of a hand, and nothing else. `str()` draws it.

    Cards that the seat cannot see are `??`. `wild` says in words what is wild for the seat now,
    and `wild_cards` are those of its own and the board's cards. `high` and `low` are its best
    hands so far. `prompt` is what is asked of the seat `to_act`, with `to_call` or `fee` chips at
    stake; `legal_actions` are listed for that seat only.
    `offered` are the cards on the table in U Pick, and `thrown` the seat's own discards.
    `wild_rank` is the rank that the count of players has named. `declared` and `settings` have
    each seat's declaration and two-card hand, where known. `payoffs` is `None` until the end.
    """

    variant: Variant = field(repr=False)
    stakes: Stakes = field(repr=False)
    seat: int | None
    to_act: int | None
    over: bool
    hands: tuple[str, ...]
    board: tuple[BoardCard, ...]
    offered: tuple[BoardCard, ...]
    thrown: str
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    pots: tuple[Pot, ...]
    pot: int
    folded: tuple[int, ...]
    all_in: tuple[int, ...]
    declared: tuple[str | None, ...]
    settings: tuple[str | None, ...]
    wild: str
    wild_cards: tuple[Card, ...]
    wild_rank: str | None
    high: Hand | None = field(repr=False)
    low: Hand | None = field(repr=False)
    prompt: str
    to_call: int
    fee: int
    legal_actions: tuple[Action, ...]
    payoffs: tuple[int, ...] | None
    log: tuple[str, ...] = field(repr=False)
    _best: tuple[Hand | None, ...] = field(repr=False)  # in each contest
    _starred_hands: tuple[str, ...] = field(repr=False)
    _wild_on_board: int = field(repr=False)
    _known_stacks: tuple[int | None, ...] = field(repr=False)
    _bets_without_limit: bool = field(repr=False)
    _deal: Deal = field(repr=False, compare=False)  # with nothing in it that the seat has not seen

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready values. Cards, actions and hands are their texts."""
        data = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if not name.startswith("_") and name != "stakes"
        }
        for name in ("board", "offered", "wild_cards", "legal_actions"):
            data[name] = [str(item) for item in getattr(self, name)]
        wagers = [action for action in self.legal_actions if action.amount is not None]
        return data | {
            "variant": self.variant.id,
            "stacks": list(self._known_stacks),
            "pots": [{"amount": amount, "seats": list(seats)} for amount, seats in self.pots],
            "high": _hand_words(self.high),
            "low": _hand_words(self.low),
            "max_amount": wagers[0].max_amount if wagers and not self._bets_without_limit else None,
        }

    def __str__(self) -> str:
        return "\n".join([self.variant._heading, *self._draw("Seat {}".format)])

    def _repr_html_(self) -> str:
        notes = [board_html(self.variant, self._deal.board, self._wild_on_board)]
        if self.offered:
            notes.append(html.listed(self._offer()))
        rows = (
            [
                f"Seat {seat}" + " ◂" * (seat == self.to_act),
                html.listed(self._starred_hands[seat]),
                html.join(map(html.listed, self._notes(seat)), ", "),
                "inf" if stack is None else f"{stack:,}",
            ]
            for seat, stack in enumerate(self._known_stacks)
        )
        head = ["seat", "cards", "", "chips"]
        after = self._state("Seat {}".format, lambda lead, hand: html.join([lead, hand_html(hand)]))
        return html.table(self.variant._heading, notes, head, rows, n_left=3, after=after)

    def _draw(self, name: Callable[[int], str]) -> list[str]:
        lines = draw_board(self.variant, self._deal.board, self._wild_on_board).splitlines()
        if self.offered:
            lines.append(self._offer())
        lines += self._seat_lines([name(seat) for seat in range(len(self.hands))])
        return [*lines, *self._state(name, lambda lead, hand: f"{lead}{_hand_words(hand)}")]

    def _offer(self) -> str:
        return f"On offer: {' '.join(map(str, self.offered))}"

    def _state(
        self, name: Callable[[int], str], hand_line: Callable[[str, Hand], str]
    ) -> Iterator[str]:
        """The lines below the seats."""
        if not self.over:
            sides = " + ".join(str(pot.amount) for pot in self.pots)
            yield f"Pot: {self.pot}" + (f" (pots of {sides})" if self.pots[1:] else "")
        yield f"Wild: {self.wild}"
        for contest, hand in zip(self.variant._contests, self._best, strict=False):
            if hand and contest.is_for_a_card:
                yield f"Your {contest.name}: {hand.cards[0]}"
            elif hand:
                kind = "hand" if contest.half == "high" else contest.hand_name
                yield hand_line(f"Your {contest.name if self.variant.contests else kind}: ", hand)
        if self.to_act is not None:
            yield f"{name(self.to_act)} to act: {self.prompt}"

    def _seat_lines(self, names: list[str]) -> list[str]:
        hands, longest = self._starred_hands, max(map(len, names))
        stacks = ["inf" if stack is None else str(stack) for stack in self._known_stacks]
        width, digits = max(map(len, hands)), max(map(len, stacks))
        return [
            f"{'>' if seat == self.to_act else ' '} {names[seat]:{longest}}  {hand:{width}}  "
            f"{stacks[seat]:>{digits}} chips{''.join(f', {n}' for n in self._notes(seat))}"
            for seat, hand in enumerate(hands)
        ]

    def _notes(self, seat: int) -> list[str]:
        payoff = self.payoffs[seat] if self.payoffs else 0
        notes = {
            "you": seat == self.seat,
            f"bet {self.bets[seat]}": self.bets[seat],
            "all in": seat in self.all_in,
            "folded": seat in self.folded,
            f"declared {self.declared[seat]}": self.declared[seat],
            f"set {self.settings[seat]} apart": self.settings[seat],
            f"{'won' if payoff > 0 else 'lost'} {abs(payoff)}": payoff,
        }
        return [note for note, holds in notes.items() if holds]


def make_view(engine: Engine, viewer: int | None) -> View:
    """The hand as a seat, or with `None` a spectator, sees it now."""
    state, decision = engine.state, engine.decision
    game, plan, bank, deal = state.game, state.plan, state.bank, state.deal
    seen, events = deal.seen_by(viewer), state.log.seen_by(viewer)
    own_wild, board_wild = plan.wild_now(seen, viewer)
    counted_rank, best = plan.counted_rank(seen), _best_hands(engine, seen, viewer)
    reported = dict(zip(game._reported, best, strict=False))
    discards = (e.cards for e in events if e.seat == viewer and e.kind in ("discard", "throw"))
    everyone, over = range(deal.players), engine.outcome is not None
    piles = [((deal if _sees(state, n, viewer) else seen).down(n), deal.up(n)) for n in everyone]
    known = _wild_as_known(state, viewer, own_wild)
    own = [] if viewer is None else _wild_among(seen.cards(viewer), known[viewer])
    return View(
        variant=game,
        stakes=state.stakes,
        seat=viewer,
        to_act=None if decision is None else decision.seat,
        over=over,
        hands=tuple(hand_text(game, *cards) for cards in piles),
        board=board_cards(seen.board),
        offered=board_cards(anonymous(bytes(state.offered))),
        thrown=cards_text(b"".join(discards)),
        stacks=tuple(bank.stacks),
        bets=tuple(bank.bets),
        pots=pots_of(engine),
        pot=bank.pot,
        folded=tuple(sorted(state.left_at)),
        all_in=tuple(seat for seat in state.live if bank.all_in[seat] and not over),
        declared=tuple(_declaration_seen(state, seat, viewer) for seat in everyone),
        settings=tuple(_setting_seen(state, seat, viewer) for seat in everyone),
        wild=wild_now_words(game, *own_wild),
        wild_cards=(*own, *_wild_among(seen.board, board_wild)),
        wild_rank=None if counted_rank is None else RANKS[counted_rank],
        high=reported.get("high"),
        low=reported.get("low"),
        prompt="" if decision is None else decision.prompt(),
        to_call=0 if decision is None else decision.to_call,
        fee=0 if decision is None else decision.fee,
        legal_actions=tuple(decision.actions) if decision and decision.seat == viewer else (),
        payoffs=engine.payoffs(),
        log=tuple([event.text() for event in events]),
        _best=best,
        _starred_hands=tuple(hand_text(game, *piles[seat], known[seat]) for seat in everyone),
        _wild_on_board=board_wild,
        _known_stacks=tuple(state.terms.where_known(bank.stacks)),
        _bets_without_limit=state.terms.bets_without_limit(viewer),
        _deal=seen,
    )


def _wild_as_known(state: State, viewer: int | None, own_wild: list[int]) -> list[int]:
    """For each seat, the mask of what the viewer knows to be wild for it in any contest."""
    others = {None, *state.shown_down} - {viewer}
    masks = {seat: state.plan.wild_now(state.deal, seat)[0] for seat in others} | {viewer: own_wild}
    seats = range(state.deal.players)
    return [functools.reduce(operator.or_, masks.get(seat, masks[None])) for seat in seats]


def _wild_among(codes: bytes, wild: int) -> list[Card]:
    return [DECK[c] for c in codes if c != UNKNOWN and (c >= FIRST_JOKER or wild >> c & 1)]


def _best_hands(engine: Engine, seen: Deal, viewer: int | None) -> tuple[Hand | None, ...]:
    """The viewer's hand in each contest as things stand or, after a showdown, as it was shown."""
    if viewer is None:
        return ()
    hands, result = (
        engine.state.plan.best_so_far(seen, viewer),
        engine.outcome and engine.outcome.result,
    )
    if not result:
        return tuple(hands)
    # A dead or mucked hand, or a low of four cards, is no hand at a showdown.
    return tuple(
        shown[viewer] and it for it, shown in zip(hands, result._ruling.hands, strict=True)
    )


def _hand_words(hand: Hand | None) -> str | None:
    """Without what each wild card plays as, which would read as a card that the seat has seen."""
    if hand is None:
        return None
    return f"{describe(hand.score)}: {' '.join(map(str, hand.cards))}"


def _sees(state: State, seat: int, viewer: int | None) -> bool:
    return seat == viewer or seat in state.shown_down


def _declaration_seen(state: State, seat: int, viewer: int | None) -> str | None:
    return state.declared[seat] if seat == viewer or seat in state.declared_openly else None


def _setting_seen(state: State, seat: int, viewer: int | None) -> str | None:
    two = state.deal.setting(seat)
    if two is None:
        return None
    return cards_text(two if _sees(state, seat, viewer) else state.as_others_see(seat, two))


def board_cards(codes: Sequence[int]) -> tuple[BoardCard, ...]:
    """Face-up cards, of which a history may not know some."""
    return tuple("??" if code == UNKNOWN else DECK[code] for code in codes)


def pots_of(engine: Engine) -> tuple[Pot, ...]:
    """The pots gathered so far or, at the end, those awarded."""
    state = engine.state
    if engine.outcome is not None:
        return engine.outcome.pots
    return tuple(build_pots(state.bank, state.live, state.left_at))
