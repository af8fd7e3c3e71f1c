"""What to throw: every discard from one hand, and the best from many."""

import bisect
import contextlib
import copy
import dataclasses
import functools
import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import Deal, EquityQuery, read_cards
from ..arrays import allocate, code_chunks, hand_rows, thread_count
from ..cards import DECK, UNKNOWN, Card, CardsLike
from ..checks import whole_number
from ..display.json_values import json_fields
from ..display.report import cards_or_nothing
from ..errors import Argument, CardError, DealError, RulesError
from ..parts import Board
from ..parts._base import WildRule
from ..prose.phrases import rule_words
from ..scores import CategoryCounts, by_category
from ..showdown.boards import in_turned_order
from ..showdown.deal_input import DealInput, empty_deal, read_hands
from ..spec.game import GameSpec
from .assumptions import assumptions
from .choices.draw_policies import (
    DrawLike,
    DrawPolicy,
    partial_deal,
    read_draw_policies,
    read_draws_left,
    step_of_the_draw,
)
from .odds_input import OddsInput
from .runner import MAX_EXACT_WORK, mean_share, standard_error

SAMPLES_FOR_EACH = 20_000
"""How many deals measure a discard where the draw is not solved."""
MAX_SAMPLED_DISCARDS = 1_024

_PAT = Argument("draw", "pat")
_ALL_PAT = "The opponents stand pat, and one draw is counted."


@dataclasses.dataclass(frozen=True, repr=False)
class Discard:
    """One way to draw.

    Attributes:
        discard: The cards thrown away.
        keep: The cards kept.
        frequencies: How many of all the draws make each category, best first; `None` is no hand.
            In Drawmaha they are of the draw hand.
        strength: The mean of F to the power of the opponents, where F is the chance that the
            finished hand beats one of theirs, a tie counting half. If it is sampled, the equity.
        stderr: The standard error of `strength`, which is 0 unless it is sampled.
        assumptions: What the players are taken to do, in short sentences.
    """

    discard: tuple[Card, ...]
    keep: tuple[Card, ...]
    frequencies: CategoryCounts = dataclasses.field(hash=False)
    strength: float
    stderr: float = 0.0
    assumptions: tuple[str, ...] = dataclasses.field(default=(), compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON: cards as text, categories by name, "NONE" for no hand."""
        names = "discard", "keep", "frequencies", "strength", "assumptions"
        return json_fields(self, *names, *["stderr"] * bool(self.stderr))

    def __str__(self) -> str:
        thrown, kept = cards_or_nothing(self.discard), cards_or_nothing(self.keep)
        error = f", standard error {self.stderr:.4f}" if self.stderr else ""
        return f"discard {thrown}, keep {kept}: strength {self.strength:.4f}{error}"

    def __repr__(self) -> str:
        return f"<Discard: {self}>"


def discards(
    game: GameSpec,
    hand: CardsLike,
    board: CardsLike | None,
    dead: CardsLike | None,
    opponents: int,
    draw: DrawLike,
    draws_left: int | None,
) -> list[Discard]:
    """`Variant.discards`."""
    opponents, left = _read_table(game, opponents, draws_left)
    hands, _, board_codes, dead_codes = read_hands(game, {"the hand": hand}, board, dead)
    deal = partial_deal(game, hands, board_codes, dead_codes)
    table = partial_deal(game, [*hands, *[b""] * opponents], board_codes, dead_codes)
    draw = "best" if draw is None else draw
    try:
        draws = read_draw_policies(game, table, draw, left, foreseen=True)
    except DealError as fault:
        whose = "draw is for the opponents too, who sit from seat 1: " if fault.seat else ""
        raise fault._around(fault, whose) from None
    deal.step = step_of_the_draw(game, left)
    _check_the_hand(game, deal)
    _check_the_wild_rank(game, deal.board, deal.step)
    if draws.is_all_pat:
        _check_one_order_ranks_them(game)
        _check_the_wild_rank(game, deal.board, deal.step, is_all_pat=True)
    spare = len(game.compiled.deck) - (1 + opponents) * len(deal.cards(0))
    spare -= game.compiled.outline.before(deal.step).board
    sizes = range(min(game.compiled.draws[-left].most, spare) + 1)
    throws = (bytes(some) for size in sizes for some in itertools.combinations(deal.down(0), size))
    counted, held, out = _without_more_rankings(game), deal, dead_codes
    if alone := _own_cards_alone(game):
        counted, out = alone, dead_codes + board_codes.replace(bytes([UNKNOWN]), b"")
        held = partial_deal(alone, hands, b"", out)
        held.step = step_of_the_draw(alone, left)
    queries = {
        it: EquityQuery(counted.compiled.plan, _after_drawing(held, it), out) for it in throws
    }
    any_hand = [_any_hand(game, board_codes)] if draws.is_all_pat else []
    _check_the_work(game, [*queries.values(), *any_hand])
    given, solved = OddsInput(game, DealInput(table, dead_codes), {}, draws), None
    if draws.boards and not (draws.is_all_pat or draws.has_other_ways):
        solved = given.query()
    elif not draws.is_all_pat and len(queries) > MAX_SAMPLED_DISCARDS:
        raise RulesError(
            f"{game.id} has {len(queries):,} discards, which are too many to sample: the limit is "
            f"{MAX_SAMPLED_DISCARDS:,}"
        )

    def strength(kept: bytes, counts: dict[int, int]) -> tuple[float, float]:
        if draws.is_all_pat:
            beats = _chance_to_win(game, board_codes)
            total = math.fsum(n * beats(score) ** opponents for score, n in counts.items())
            return total / sum(counts.values()), 0.0
        if solved is None:
            return _sampled_equity(given, kept)
        chance = solved.strength(kept)
        assert chance is not None, "the board is one of those solved"
        return chance, 0.0

    assumed = (_ALL_PAT,) if draws.is_all_pat else assumptions(given, given.unsolved_query())
    found = []
    for thrown, query in queries.items():
        counts, kept = query.count_scores(thread_count(None)), deal.cards(0).translate(None, thrown)
        discard, keep = (tuple(DECK[code] for code in codes) for codes in (thrown, kept))
        found.append(Discard(discard, keep, by_category(counts), *strength(kept, counts), assumed))
    # Of equal discards, the first is the one that "best" makes.
    played = solved and set(solved.throw())
    return sorted(found, key=lambda each: (-each.strength, set(map(int, each.discard)) != played))


def discards_many(
    game: GameSpec,
    hands: Any,
    board: CardsLike | None,
    opponents: int,
    draws_left: int | None,
    threads: int | None,
) -> NDArray[np.bool_]:
    """`Variant.discards_many`."""
    (opponents, left), n_threads = _read_table(game, opponents, draws_left), thread_count(threads)
    (board_codes,) = read_cards([in_turned_order(game, board)], ["the board"], True)
    table, step = empty_deal(game, 1 + opponents, board_codes), step_of_the_draw(game, left)
    _check_the_wild_rank(game, table.board, step)
    codes = hand_rows(hands, len(game.compiled.outline.before(step).own), game.id)
    draws = read_draw_policies(game, table, "best", left, foreseen=True)
    query = OddsInput(game, DealInput(table), {}, draws).query()
    thrown = allocate(codes.shape, np.bool_)
    for rows, (some,) in code_chunks(codes):
        query.throw_rows(some, thrown[rows], rows.start, n_threads)
    return thrown


def _read_table(game: GameSpec, opponents: int, draws_left: int | None) -> tuple[int, int]:
    if not game.compiled.draws:
        raise RulesError(f"{game.id} has no draw, so there is nothing to discard")
    opponents = whole_number(opponents, "opponents", 1, game.max_players - 1, DealError)
    return opponents, read_draws_left(game, draws_left, least=1)


def _check_one_order_ranks_them(game: GameSpec) -> None:
    if len(game.compiled.contests) > 1:
        advice = "" if game.contests else "set the option pot to 'high' or 'low', or "
        fault = f"{game.id} has a split pot, so no one order ranks its discards"
        raise RulesError(f"{fault}; {advice}leave out ", _PAT)


def _check_the_hand(game: GameSpec, deal: Deal) -> None:
    held, n_due = deal.cards(0), len(game.compiled.outline.before(deal.step).own)
    if UNKNOWN in held:
        raise CardError("the hand has ??, but all its cards must be known to choose a discard")
    if len(held) != n_due:
        raise DealError(f"the hand has {len(held)} cards, but {game.id} draws to {n_due}")


def _check_the_wild_rank(game: GameSpec, board: bytes, step: int, is_all_pat: bool = False) -> None:
    """The board cards that make a rank wild must be given, if they are turned before a step.

    Against opponents who all stand pat, the rank must not depend on anything still to come.
    """
    outline, before = game.compiled.outline, game.compiled.outline.before(step)
    turned = {place for place, card in enumerate(board) if card != UNKNOWN}
    known = {place for place in turned if outline.replacements.get(place, place) in turned}
    to_come = {*range(before.board, outline.board)}
    to_come |= outline.replacements.keys() - before.replacements.keys()
    for rule, reads in zip(game.compiled.wild_rules, game.compiled.wild_reads, strict=True):
        if not (known | to_come).issuperset(reads.board):
            raise RulesError(_not_known(game, rule), "; give the board once it has been turned")
        if is_all_pat and (reads.others or reads.players or not known.issuperset(reads.board)):
            raise RulesError(_not_known(game, rule), "; to draw before it is, leave out ", _PAT)


def _not_known(game: GameSpec, rule: WildRule) -> str:
    return f"the wild rank of {game.id} is not yet known: it is {rule_words(game, rule)}"


def _check_the_work(game: GameSpec, counts: list[EquityQuery]) -> None:
    if (work := sum(query.deals * query.cost for query in counts)) > MAX_EXACT_WORK:
        n_hands = sum(query.deals for query in counts)
        raise RulesError(
            f"the discards of {game.id} take {n_hands:,} hands, which are too many to count: the "
            f"limit here is {n_hands * MAX_EXACT_WORK // work:,}"
        )


def _sampled_equity(given: OddsInput, kept: bytes) -> tuple[float, float]:
    """Every discard has the same seed, so that luck favours none."""
    draws = given.draws
    own, *others = draws.policies
    own = DrawPolicy("keep-then-best" if own.kind == "best" else "keep", kept)
    query = given._replace(draws=draws._replace(policies=(own, *others))).query()
    units, squares, *_ = query.sum_equities(0, SAMPLES_FOR_EACH, 0, thread_count(None))[0]
    return mean_share(units, SAMPLES_FOR_EACH), standard_error(units, squares, SAMPLES_FOR_EACH)


def _own_cards_alone(game: GameSpec) -> GameSpec | None:
    """The game without its board, if a share of the pot is for own cards alone (Drawmaha)."""
    outline = game.compiled.outline
    own = [way for way in game.ways if outline.lines(way) == ((),)]
    has_its_own_share = own and len(game.compiled.contests[0].ways) < len(game.ways)
    reads_the_board = game.wild_rules or any(it._reads(outline).board for it in game.flow)
    if reads_the_board or not has_its_own_share:
        return None
    flow = [step for step in game.flow if not isinstance(step, Board)]
    return _changed(game, flow=flow, ways=own[:1], contests=(), layout=())


def _without_more_rankings(game: GameSpec) -> GameSpec:
    """Only the first contest is counted, and with a badugi beside it every suit would matter."""
    first, *others = game.compiled.contests
    if game.contests and all((it.hand, it.ways) == (first.hand, first.ways) for it in others):
        # Some other rule may need the split pot.
        with contextlib.suppress(RulesError):
            return _changed(game, contests=())
    return game


def _changed(game: GameSpec, **changes: Any) -> GameSpec:
    return GameSpec(**game.__getstate__() | changes)


def _after_drawing(deal: Deal, thrown: bytes) -> Deal:
    drawn = copy.copy(deal)
    drawn.remove(0, thrown)
    for _ in thrown:
        drawn.add(0, UNKNOWN, "down")
    return drawn


def _any_hand(game: GameSpec, board: bytes) -> EquityQuery:
    return EquityQuery(game.compiled.plan, partial_deal(game, [b""], board), b"")


@functools.lru_cache(maxsize=64)
def _chance_to_win(game: GameSpec, board: bytes) -> Callable[[int], float]:
    """For a score, the chance that it beats a hand dealt from the deck less the board."""
    counts = _any_hand(game, board).count_scores(thread_count(None))
    scores = sorted(counts)
    below = [0, *itertools.accumulate(counts[score] for score in scores)]

    def chance(score: int) -> float:
        worse, no_better = bisect.bisect_left(scores, score), bisect.bisect_right(scores, score)
        return (below[worse] + below[no_better]) / (2 * below[-1])

    return chance
