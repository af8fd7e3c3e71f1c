"""How the seats draw: from the arguments `draw` and `draws_left` to a policy for each."""

import dataclasses
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..._core import Deal
from ...cards import (
    PLAIN_JOKERS,
    UNKNOWN,
    Card,
    CardsLike,
    cards_text,
    count_cards,
    parse_cards,
)
from ...checks import is_in_order, one_of, whole_number, wrong_type
from ...decks import STANDARD_DECK
from ...errors import Argument, CardError, DealError, RulesError
from ...hands import evaluate
from ...parts import Draw
from ...rankings import HAND_SIZE
from ...showdown.deal_input import per_seat
from ...spec.game import GameSpec
from ...text import quote
from ...wilds.masks import mask_codes

_DRAWS_LEFT, _UNTIL = Argument("draws_left"), Argument("until")
_FOLDED = "none"


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Keep:
    """A way to draw: keep `cards`, and throw all the others.

    That is done at each draw until the hand is as good as the hand `until`, or without `until` at
    the first draw only.
    """

    cards: tuple[Card, ...]
    until: tuple[Card, ...] | None

    def __init__(self, cards: CardsLike, until: CardsLike | None = None) -> None:
        object.__setattr__(self, "cards", parse_cards(cards))
        object.__setattr__(self, "until", None if until is None else parse_cards(until))
        if self.until == ():
            raise CardError("until has no cards: give a hand that is good enough, or None")

    def __str__(self) -> str:
        until = f" until {_text(self.until)}" if self.until else ""
        return f"keep {_text(self.cards) or 'nothing'}{until}"

    def __repr__(self) -> str:
        until = f", until={_text(self.until)!r}" if self.until else ""
        return f"Keep({_text(self.cards)!r}{until})"


DrawLike: TypeAlias = str | Keep | Sequence[str | Keep] | None


class DrawPolicy(NamedTuple):
    """One seat's way to draw, as Rust takes it."""

    kind: Literal["as-entered", "pat", "best", "keep", "keep-then-best"]
    cards: bytes = b""
    until: int | None = None


class DrawPolicies(NamedTuple):
    """The draws that a query plays. It is plain data, so that it can go to another process.

    Attributes:
        policies: One for each seat.
        ways: Each of those in words; "none" for a seat that has folded.
        left: How many draws are left, or `None` for those that the cards do not show to be past.
        boards: Those for which the best draw is solved, if it is.
        foreseen: Whether seats see the board cards that are given before their turn.
    """

    policies: tuple[DrawPolicy, ...]
    ways: tuple[str, ...]
    left: int | None
    boards: tuple[bytes, ...]
    foreseen: bool = False

    @property
    def opponents(self) -> int:
        """How many a seat that chooses well has to beat."""
        return max(1, len(self.ways) - self.ways.count(_FOLDED) - 1)

    @property
    def is_all_pat(self) -> bool:
        return self.left == 0 or all(policy.kind == "pat" for policy in self.policies)

    @property
    def has_other_ways(self) -> bool:
        """Whether the seats do not all draw best, nor all stand pat."""
        return not self.is_all_pat and not set(self.ways) <= {"best", _FOLDED}

    @property
    def notes(self) -> list[str]:
        """A line that says how each seat draws, unless the assumptions have said it all."""
        each = "; ".join(f"seat {seat} {way}" for seat, way in enumerate(self.ways))
        return [f"Draws: {each}"] if self.has_other_ways else []


def partial_deal(
    game: GameSpec, hands: Sequence[bytes | list[bytes]], board: bytes, dead: bytes = b""
) -> Deal:
    """The deal of some hands in mid-play, which need not be a whole table's."""
    return game.compiled.plan.deal_from(hands, [], board, dead, None, False)


def read_draws_left(game: GameSpec, draws_left: int | None, least: int = 0) -> int:
    """A checked number of draws, which is by default all that the game has."""
    if draws_left is None:
        return len(game.compiled.draws)
    left, most = whole_number(draws_left, "draws_left"), len(game.compiled.draws)
    if least <= left <= most:
        return left
    if not most:
        raise RulesError(f"{game.id} has no draw, so it takes no ", _DRAWS_LEFT)
    allowed = most if least == most else f"from {least} to {most}"
    raise RulesError(_DRAWS_LEFT, f" in {game.id} must be {allowed}, not {quote(left)}")


def step_of_the_draw(game: GameSpec, left: int) -> int:
    """Where in the flow the next draw is, with so many left."""
    return [at for at, step in enumerate(game.steps) if isinstance(step, Draw)][-left]


def read_draw_policies(
    game: GameSpec,
    deal: Deal,
    draw: DrawLike = None,
    draws_left: int | None = None,
    foreseen: bool = False,
    ranges: Mapping[int, Callable[[], bytes]] | None = None,
) -> DrawPolicies:
    """The draws that a caller asks for, from the cards of a deal.

    For a seat with a range, `ranges` finds the cards that all its hands have.
    """
    if not game.compiled.draws and draw is None and draws_left is None:
        return _without_a_draw(tuple(map(deal.is_in, range(deal.players))))
    left = read_draws_left(game, draws_left)
    is_as_entered, is_given = draw is None, draw is not None or draws_left is not None
    if draw is None:
        draw = "best" if game.compiled.draws else "pat"
    wanted = '"best", "pat" or a Keep'
    given = per_seat(draw, "draw", wanted, deal.players) if is_in_order(draw) else [draw]
    ways = [_read_way(way, wanted) for way in given] * (deal.players // len(given))
    if not game.compiled.draws and set(ways) != {"pat"}:
        raise RulesError(f"{game.id} has no draw, so its seats have no way to draw")
    ways = [way if deal.is_in(seat) else "pat" for seat, way in enumerate(ways)]
    policies = []
    for seat, way in enumerate(ways):
        if isinstance(way, Keep):
            in_range = ranges[seat]() if ranges and seat in ranges and way.cards else b""
            kept = _cards_kept(seat, way, deal.cards(seat) + in_range)
            policies.append(DrawPolicy("keep", kept, _score_to_reach(game, deal, seat, way, left)))
        elif way == "best":
            policies.append(DrawPolicy("as-entered" if is_as_entered else "best"))
        else:
            policies.append(DrawPolicy("pat"))
    plan = game.compiled.plan
    boards = tuple(plan.boards_to_solve(deal.board, left, foreseen)) if "best" in ways else ()
    words = tuple(str(way) if deal.is_in(seat) else _FOLDED for seat, way in enumerate(ways))
    return DrawPolicies(tuple(policies), words, left if is_given else None, boards, foreseen)


@functools.cache
def _without_a_draw(are_in: tuple[bool, ...]) -> DrawPolicies:
    """Cached, since making it is a good share of the time of a small query."""
    ways = tuple("pat" if is_in else _FOLDED for is_in in are_in)
    return DrawPolicies((DrawPolicy("pat"),) * len(are_in), ways, None, ())


def _read_way(way: object, wanted: str) -> str | Keep:
    if isinstance(way, Keep):
        return way
    if not isinstance(way, str):
        raise wrong_type("a way to draw", wanted, way)
    if count_cards(way):
        raise RulesError(f"{quote(way)} is no way to draw; to keep those cards, give a Keep")
    return one_of(way, "way to draw", ("best", "pat"))


def _cards_kept(seat: int, way: Keep, held: bytes) -> bytes:
    # Each text numbers its plain jokers afresh.
    jokers, kept = [code for code in held if code in PLAIN_JOKERS], bytearray()
    for code in map(int, way.cards):
        if not (jokers if code in PLAIN_JOKERS else code in held):
            known = cards_text(held.replace(bytes([UNKNOWN]), b""))
            fault = f"its known cards are {known}" if known else "none of its cards is known"
            raise DealError(f"seat {seat} cannot keep {_text(way.cards)}: {fault}", seat=seat)
        kept.append(jokers.pop(0) if code in PLAIN_JOKERS else code)
    return bytes(kept)


def _score_to_reach(game: GameSpec, deal: Deal, seat: int, way: Keep, left: int) -> int | None:
    if way.until is None:
        return None
    if len(game.compiled.contests) > 1:
        raise RulesError(
            f"{game.id} has a split pot, so no one order says when a hand is as good as ", _UNTIL
        )
    board = deal.board[: game.compiled.outline.before(step_of_the_draw(game, max(1, left))).board]
    try:
        return _score(game, way.until, board)
    except (CardError, DealError) as fault:
        raise type(fault)(_UNTIL, f" of seat {seat}: {fault}", seat=seat) from None


def _score(game: GameSpec, hand: tuple[Card, ...], board: bytes) -> int:
    """A seat's whole hand is ranked with the board. Other cards take only its wild cards."""
    own, contest = bytes(map(int, hand)), game.compiled.contests[0]
    is_whole = len(own) == len(game.compiled.outline.own) and set(own).isdisjoint(board)
    n_cards = len(own) + is_whole * (len(board) - board.count(UNKNOWN))
    if contest.needs_five and n_cards < HAND_SIZE:
        raise DealError(f"{_text(hand)} is not five cards, so any whole low is as good")
    if is_whole:
        deal = partial_deal(game, [own], board)
        ranked = game.compiled.plan.best_so_far(deal, 0)[0]
    else:
        mask = game.compiled.plan.wild_now(partial_deal(game, [b"", b""], board), None)[0][0]
        wild = cards_text(mask_codes(mask & STANDARD_DECK))
        ranked = evaluate(
            hand, rules=dataclasses.replace(contest.rules, wild=wild, deck="standard")
        )
    if ranked is None:
        raise DealError(f"{_text(hand)} does not qualify in {game.id}, so any hand is as good")
    return ranked.score


def _text(cards: Sequence[Card]) -> str:
    return cards_text([int(card) for card in cards])
