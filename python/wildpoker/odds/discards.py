"""What to throw: every discard of a draw game, counted exactly."""

import bisect
import copy
import dataclasses
import functools
import itertools
import math
from collections.abc import Callable
from typing import Any

from .._core import Deal, Question
from ..arrays import thread_count
from ..cards import DECK, UNKNOWN, Card, CardsLike
from ..checks import whole_number
from ..errors import CardError, DealError, RulesError
from ..parts import Promote
from ..parts._base import every
from ..prose.phrases import rule_words
from ..showdown.listing import read_hands
from ..spec.game import GameSpec
from .counts import CategoryCounts, by_category, named
from .runs import MAX_EXACT_WORK


@dataclasses.dataclass(frozen=True, repr=False)
class Discard:
    """One way to draw.

    Attributes:
        discard: The cards thrown away.
        keep: The cards kept.
        frequencies: How many of all the draws make each category, best first; `None` is no hand.
        strength: The mean of F to the power of the opponents, where F is the chance that the
            finished hand beats a dealt one, a tie counting half.
    """

    discard: tuple[Card, ...]
    keep: tuple[Card, ...]
    frequencies: CategoryCounts = dataclasses.field(hash=False)
    strength: float

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON: cards as text, categories by name, "NONE" for no hand."""
        return {
            "discard": [str(card) for card in self.discard],
            "keep": [str(card) for card in self.keep],
            "frequencies": named(self.frequencies),
            "strength": self.strength,
        }

    def __str__(self) -> str:
        thrown, kept = (" ".join(map(str, some)) or "nothing" for some in (self.discard, self.keep))
        return f"discard {thrown}, keep {kept}: strength {self.strength:.4f}"

    def __repr__(self) -> str:
        return f"<Discard: {self}>"


def discards(
    game: GameSpec, hand: CardsLike, board: CardsLike | None, dead: CardsLike | None, opponents: int
) -> list[Discard]:
    """`Variant.discards`."""
    _check_game(game)
    opponents = whole_number(opponents, "opponents", 1, game.max_players - 1, DealError)
    listed, _, board_codes, dead_codes = read_hands({"the hand": hand}, board, dead)
    deal = game._plan.place(listed, [], board_codes, dead_codes, None, False)
    draw = game.steps.index(game._draws[0])
    _check_known(game, deal, draw)
    deal.step, sizes = draw, range(game._draws[0].most + 1)
    throws = (bytes(some) for size in sizes for some in itertools.combinations(deal.down(0), size))
    questions = {it: Question(game._plan, _after_drawing(deal, it), dead_codes) for it in throws}
    every_count = [*questions.values(), _any_hand(game, board_codes)]
    if (work := sum(question.deals * question.cost for question in every_count)) > MAX_EXACT_WORK:
        n_hands = sum(question.deals for question in every_count)
        raise RulesError(
            f"the discards of {game.id} take {n_hands:,} hands, which are too many to count: the "
            f"limit here is {n_hands * MAX_EXACT_WORK // work:,}"
        )
    beats = _chance_to_win(game, board_codes)
    found = []
    for thrown, question in questions.items():
        counts = question.scores(thread_count(None))
        strength = math.fsum(n * beats(score) ** opponents for score, n in counts.items())
        kept = deal.cards(0).translate(None, thrown)
        discard, keep = (tuple(DECK[code] for code in codes) for codes in (thrown, kept))
        found.append(Discard(discard, keep, by_category(counts), strength / question.deals))
    return sorted(found, key=lambda each: -each.strength)


def _check_game(game: GameSpec) -> None:
    if not game._draws:
        raise RulesError(f"{game.id} has no draw, so there is nothing to discard")
    if len(game._contests) > 1:
        raise RulesError(
            f"{game.id} has a split pot, so no one order ranks its discards; "
            "set the option pot to 'high' or 'low'"
        )


def _check_known(game: GameSpec, deal: Deal, draw: int) -> None:
    held, n_due = deal.cards(0), len(game._outline.before(draw).own)
    if UNKNOWN in held:
        raise CardError("the hand has ??, but all its cards must be known to choose a discard")
    if len(held) != n_due:
        raise DealError(f"the hand has {len(held)} cards, but {game.id} draws to {n_due}")
    turned = {place for place, card in enumerate(deal.board) if card != UNKNOWN}
    turned -= {step.place for step in every(Promote, game.flow) if step.by not in turned}
    for rule, reads in zip(game._wild_rules, game._wild_reads, strict=True):
        waits_for_others = reads.others or reads.players
        if waits_for_others or not turned.issuperset(reads.board):
            hint = "" if waits_for_others else "; give the board once it has been turned"
            raise RulesError(
                f"the wild rank of {game.id} is not yet known: it is {rule_words(game, rule)}{hint}"
            )


def _after_drawing(deal: Deal, thrown: bytes) -> Deal:
    drawn = copy.copy(deal)
    drawn.remove(0, thrown)
    for _ in thrown:
        drawn.add(0, UNKNOWN, "down")
    return drawn


def _any_hand(game: GameSpec, board: bytes) -> Question:
    return Question(game._plan, game._plan.place([b""], [], board, b"", None, False), b"")


@functools.lru_cache(maxsize=64)
def _chance_to_win(game: GameSpec, board: bytes) -> Callable[[int], float]:
    """For a score, the chance that it beats a hand dealt from the deck less the board."""
    counts = _any_hand(game, board).scores(thread_count(None))
    scores = sorted(counts)
    below = [0, *itertools.accumulate(counts[score] for score in scores)]

    def chance(score: int) -> float:
        worse, no_better = bisect.bisect_left(scores, score), bisect.bisect_right(scores, score)
        return (below[worse] + below[no_better]) / (2 * below[-1])

    return chance
