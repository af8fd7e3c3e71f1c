"""Discards, against dealing out every draw."""

import collections
import itertools
import json
import math

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from odds.support import every_hand

GAMES = [
    ("draw", {}, "7c 7d Ks 4h 2c", ""),
    ("deuces-wild", {"purity": True}, "2c Ah Kh Qh 7d", ""),
    ("one-eyed-jacks", {"max_draw": 2}, "Js Jd 9c 8c 2h", ""),
    ("deuces-jacks-axe", {"natural_sevens": True}, "7c 2d Kd 4h 9c", ""),
    ("low-card-wild", {}, "4c 4d 3s Kh Kc", ""),
    ("draw-joker", {}, "Xx Ah 9h 4h 4c", ""),
    ("lowball-joker", {"qualifier": 9}, "Xx Ah 9h 4h Kc", ""),
    ("lowball-27", {}, "7c 5c 4c 3c 2c", ""),
    ("spit-in-the-ocean", {}, "7c 7d Ks 4h", "Kd"),
    ("wild-widow", {}, "7c 7d Ks 4h 2c", "Kd"),
    ("bummer-draw", {}, "7c 7d Ks 4h 2c", "9c 4d"),
    ("k2-draw", {"pot": "low"}, "7c 7d Ks 4h 2c", ""),
]


def scores(game, hands, board):
    """The score of each hand, as the one seat in a showdown."""
    seats = np.stack([hands, np.full_like(hands, 255)], axis=1)
    result = game.showdown_many(seats, board)
    return (result.high if game.pot == "high" else result.low)[:, 0]


@pytest.mark.parametrize(("name", "options", "hand", "board"), effort(GAMES[4::2], GAMES), ids=str)
def test_every_discard_is_counted_exactly(name, options, hand, board):
    game, dead = wp.variant(name, **options), wp.parse_cards("As 6d")
    hand, board = wp.parse_cards(hand), np.array(wp.parse_cards(board), np.uint8)
    deck = np.setdiff1d(list(game.compiled.deck), board).astype(np.uint8)
    stub = np.setdiff1d(deck, [*map(int, hand + dead)]).astype(np.uint8)
    dealt = np.sort(scores(game, deck[every_hand(len(deck), len(hand))], board))

    found = game.discards(hand, board, dead=dead, opponents=3, draw="pat")
    sizes = range(game.options["max_draw"] + 1)
    legal = [cards for size in sizes for cards in itertools.combinations(hand, size)]
    assert sorted(each.discard for each in found) == sorted(legal)
    assert [each.strength for each in found] == sorted((e.strength for e in found), reverse=True)
    for each in found:
        assert each.keep == tuple(card for card in hand if card not in each.discard)
        drawn = stub[every_hand(len(stub), len(each.discard))]
        kept = np.tile(np.array(each.keep, np.uint8), (len(drawn), 1))
        made, n = np.unique(scores(game, np.hstack([kept, drawn]), board), return_counts=True)
        beats = (dealt.searchsorted(made) + dealt.searchsorted(made, "right")) / (2 * len(dealt))
        assert math.isclose(each.strength, np.average(beats**3, weights=n), rel_tol=1e-12)
        expected = collections.Counter()
        for number, count in zip(wp.categories(made), n, strict=True):
            expected[None if number == 255 else wp.Category(number)] += count
        assert each.frequencies == expected


def test_the_best_discard_prints_and_can_be_kept():
    best = wp.variant("deuces-wild").discards("2c 2d 2h 4s 9c")[0]
    assert str(best).startswith("discard 4s 9c, keep 2c 2d 2h: strength 0.97")
    assert next(iter(best.frequencies)) is wp.Category.FIVE_OF_A_KIND
    data = json.loads(json.dumps(best.to_dict()))
    assert (data["discard"], sum(data["frequencies"].values())) == (["4s", "9c"], 1081)


def test_a_count_of_over_a_thousand_million_hands_is_within_the_limit():
    """An opponent's nine cards are one of 3,679,075,400 hands."""
    game = wp.Variant(id="nine", flow="d" * 9 + "draw 1 $")
    best = game.discards("Ac Kc Qc Jc Tc 2d 3h 7s 8s", draw="pat")[0]
    royals = wp.frequencies(9)[wp.Category.ROYAL_FLUSH]
    assert best.strength == pytest.approx(1 - royals / 2 / 3_679_075_400, abs=1e-12)


HAND, PAT = "7c 7d Ks 4h 2c", {"draw": "pat"}


@pytest.mark.parametrize(
    ("game", "hand", "more", "error", "message"),
    [
        (wp.variant("k2-draw"), HAND, PAT, wp.RulesError, "split pot"),
        (wp.variant("stud5"), HAND, {}, wp.RulesError, "no draw"),
        (wp.variant("wild-widow"), HAND, {}, wp.RulesError, "not yet known.*board card 0"),
        (wp.variant("wild-widow"), HAND, {"board": "??"}, wp.RulesError, "not yet known"),
        (wp.variant("bummer-draw"), HAND, PAT | {"board": "Kd"}, wp.RulesError, "not yet known"),
        (wp.variant("count-down", form="draw"), HAND, PAT, wp.RulesError, 'out draw="pat"'),
        (wp.variant("bummer-draw"), HAND, PAT, wp.RulesError, 'known.*leave out draw="pat"'),
        (wp.variant("wild-widow"), HAND, {"draw": "best"}, wp.RulesError, "give the board"),
        (wp.variant("draw"), HAND, {"draw": ["best"] * 3}, wp.DealError, "each of 2 seats"),
        (wp.variant("draw"), HAND, {"draws_left": 2}, wp.RulesError, "must be 1, not 2"),
        (wp.variant("draw"), "7c 7d Ks 4h", {}, wp.DealError, "has 4 cards"),
        (wp.variant("draw"), f"{HAND} 3c", {}, wp.DealError, "the hand has too many"),
        (wp.variant("draw"), "7c 7d Ks 4h ??", {}, wp.CardError, "must be known"),
        (wp.variant("draw"), "7c 7d Ks 4h Xx", {}, wp.DealError, "joker"),
        (wp.variant("draw"), HAND, {"board": "Kd"}, wp.DealError, "board"),
        (wp.variant("draw"), HAND, {"dead": "Ks"}, wp.DuplicateCardError, "Ks"),
        (wp.variant("draw"), HAND, {"opponents": 0}, wp.DealError, "from 1 to 7"),
        (wp.variant("draw"), HAND, {"opponents": 1.5}, TypeError, "opponents"),
        (wp.variant("draw"), list(range(5)), {"dead": range(5, 50)}, wp.DealError, "2 left"),
        (wp.Variant(id="big", flow="d" * 12 + "draw 9 $"), range(12), {}, wp.RulesError, "limit"),
    ],
)
def test_a_question_without_an_answer_is_refused(game, hand, more, error, message):
    with pytest.raises(error, match=message):
        game.discards(hand, **more)


@pytest.mark.parametrize(
    ("name", "options"), [("badeucy", {}), ("badacey", {"jokers": 1}), ("badacey", {"wild": "3"})]
)
def test_with_a_badugi_the_frequencies_are_those_of_the_low(name, options):
    game = wp.variant(name, deck="A 2 3 4 5 7 K", **options)
    hand = list(wp.parse_cards("7c 4d 3h 2s Kc"))
    unseen = [card for card in map(wp.Card, game.compiled.deck) if card not in hand]
    for found in (it for it in game.discards(hand) if len(it.discard) < 4):
        hands = [[*found.keep, *new] for new in itertools.combinations(unseen, len(found.discard))]
        scores = wp.evaluate_many(hands, ranking=game.low, wild=game.wild)
        assert found.frequencies == collections.Counter(wp.categories(scores).tolist())
