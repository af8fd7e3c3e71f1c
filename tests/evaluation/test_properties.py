"""Random hands, rich in wild cards and near misses, against the brute-force reference."""

import dataclasses
import itertools
from typing import NamedTuple

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import reference
import wildpoker as wp
from effort import effort
from evaluation.helpers import RANKINGS, score
from reference import CARDS, JOKERS, RANKS, SUITS

NEAR_RANKS = [RANKS, "A2345", "A2345678", "TJQKA", "AKQ", "KA23", "3579J"]
SOME_JOKERS = [[], ["Xx"], ["Xx"] * 3, JOKERS, JOKERS[6:], ["Xh", "Xr", "Xb"]]
some_examples = settings(max_examples=effort(40, 100))


class Deal(NamedTuple):
    cards: list
    board: list
    use: int | None


@st.composite
def any_rules(draw):
    ranking = draw(st.sampled_from(["high", *RANKINGS]))
    wild = st.lists(st.sampled_from("2A" + RANKS) | st.sampled_from(CARDS), max_size=4)
    return reference.Rules(
        wild=" ".join(draw(wild)),
        ranking=ranking,
        bug=draw(st.booleans()),
        purity=draw(st.sampled_from([False, True, "natural"])),
        double_ace_flush=draw(st.booleans()),
        five_of_a_kind=draw(st.booleans()),
        qualifier=None if ranking == "high" else draw(st.none() | st.integers(5, 14)),
        runs=draw(st.sampled_from([None, None, None, "leaners", "jumpers"])),
    )


@st.composite
def deals(draw, most=8, uses=(None,) * 6 + (0, 1, 2, 3, 4, 5)):
    ranks, suits = draw(st.sampled_from(NEAR_RANKS)), draw(st.sampled_from([SUITS, "hs", "h"]))
    likely = [rank + suit for rank in ranks for suit in suits] + draw(st.sampled_from(SOME_JOKERS))
    own, random = draw(st.sampled_from(uses)), draw(st.randoms(use_true_random=True))
    size = draw(st.integers(5, most) if own is not None else st.integers(1, most) | st.just(5))
    others = [card for card in CARDS if card not in likely]
    cards = [*random.sample(likely, len(likely)), *random.sample(others, len(others))][:size]
    cut = random.randint(0, size) if own is None else random.randint(own, size - 5 + own)
    return Deal(cards[:cut], cards[cut:], own)


def ours(rules):
    wild = [wp.Card(it) if it in CARDS else it for it in dict.fromkeys(rules.wild.split())]
    return wp.Rules(**dataclasses.asdict(rules) | {"wild": wild})


def score_of(deal, rules):
    return score(deal.cards, ours(rules), board=deal.board, use=deal.use)


@settings(max_examples=effort(300, 600))
@given(deals(), any_rules())
def test_a_hand_and_its_explanation_match_the_reference(deal, rules):
    expected = reference.evaluate(deal.cards, rules, deal.board, deal.use)
    hand = wp.evaluate(deal.cards, ours(rules), board=deal.board, use=deal.use)
    assert (hand and (hand.category.name, hand.ranks, hand.wilds_used)) == (
        expected and expected[:3]
    )
    if hand is not None:
        reference.check_explanation(hand, deal.cards, rules, deal.board, deal.use)
        assert wp.categories([hand.score]).tolist() == [hand.category]


@settings(max_examples=effort(20, 60))
@given(st.lists(deals(most=6), min_size=4, max_size=6), any_rules())
def test_scores_order_hands_as_the_reference_does(some_deals, rules):
    ranked = []
    for deal in some_deals:
        best = reference.evaluate(deal.cards, rules, deal.board, deal.use)
        ranked.append((best.order if best else (), score_of(deal, rules)))
    for (order, one), (other_order, other) in itertools.permutations(ranked, 2):
        assert (order < other_order) == (one < other)


@settings(max_examples=effort(50, 150))
@given(deals(most=16, uses=[None]), any_rules())
def test_a_large_hand_is_its_best_five(deal, rules):
    cards = deal.cards + deal.board
    assume(len(cards) > 5)
    fives = wp.evaluate_many(list(itertools.combinations(cards, 5)), ours(rules))
    assert score_of(deal, rules) == fives.max()
    if hand := wp.evaluate(cards, ours(rules)):
        reference.check_explanation(hand, cards, rules)


@some_examples
@given(deals(most=16), any_rules(), st.randoms(use_true_random=True))
def test_the_order_of_the_cards_changes_nothing(deal, rules, random):
    cards, board = (random.sample(part, len(part)) for part in (deal.cards, deal.board))
    assert score_of(Deal(cards, board, deal.use), rules) == score_of(deal, rules)


@some_examples
@given(deals(most=16), any_rules(), st.permutations(SUITS))
def test_the_names_of_the_suits_change_nothing(deal, rules, suits):
    names = dict(zip(SUITS, suits, strict=True))
    if {names["d"], names["h"]} == {"c", "s"}:
        names |= {"r": "b", "b": "r"}
    elif {names["d"], names["h"]} != {"d", "h"}:
        assume(not {"Xr", "Xb"} & {*deal.cards, *deal.board})
    rename = str.maketrans(names)
    cards, board = ([card.translate(rename) for card in part] for part in deal[:2])
    renamed_rules = dataclasses.replace(rules, wild=rules.wild.translate(rename))
    assert score_of(Deal(cards, board, deal.use), renamed_rules) == score_of(deal, rules)


@some_examples
@given(deals(most=15), any_rules(), st.sampled_from(CARDS + JOKERS))
def test_one_more_card_never_makes_a_hand_worse(deal, rules, card):
    assume(card not in deal.cards + deal.board)
    before = score_of(deal, rules)
    assert score_of(deal._replace(cards=[*deal.cards, card]), rules) >= before
    assert score_of(deal._replace(board=[*deal.board, card]), rules) >= before


@some_examples
@given(deals(most=16), any_rules())
def test_one_more_wild_card_never_makes_a_hand_worse(deal, rules):
    for card in deal.cards + deal.board:
        wilder = dataclasses.replace(rules, wild=f"{rules.wild} {card}")
        assert score_of(deal, wilder) >= score_of(deal, rules)


@some_examples
@given(deals(most=16), any_rules())
def test_purity_only_breaks_ties(deal, rules):
    assert score_of(deal, rules) & ~0b111 == score_of(
        deal, dataclasses.replace(rules, purity=False)
    )


@some_examples
@given(st.data(), any_rules(), st.none() | st.integers(0, 5))
def test_bulk_equals_single(data, rules, use):
    rows = data.draw(st.lists(deals(most=12, uses=[use]), min_size=1, max_size=8))
    hands, boards = [row.cards for row in rows], [row.board for row in rows]
    scores = wp.evaluate_many(hands, ours(rules), board=boards, use=use)
    assert scores.tolist() == [score_of(row, rules) for row in rows]
