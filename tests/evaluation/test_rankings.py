"""Rankings given as data, Badugi and other decks."""

import collections
import itertools
import json
import pickle
from random import Random

import numpy as np
import pytest

import reference
import wildpoker as wp
from effort import effort
from evaluation.helpers import TESTS, all_hands, json_lines, score, texts
from evaluation.random_orders import ours, random_cards, random_rules

CASES = json_lines("cases/rankings.jsonl")
COUNTS = json.loads((TESTS / "cases/ranking_counts.json").read_text(encoding="utf-8"))
USUAL = [name.lower().replace("_", " ") for name in reference.USUAL_ORDER]
HOUSE = wp.Ranking(["royal flush", *USUAL])
SEEDS = range(effort(4, 40))


def test_every_stored_hand():
    assert len(CASES) == 2000
    for case in CASES:
        hand = wp.evaluate(case["cards"], **case["rules"])
        assert [hand.category.name, hand.ranks, hand.wilds_used] == [*case["hand"].values()], case
        assert wp.evaluate_many([case["cards"]], **case["rules"]).tolist() == [hand.score]


@pytest.mark.parametrize("case", COUNTS, ids=lambda case: f"{case['k']} {case['rules']}")
def test_the_stored_counts(case):
    counts = wp.frequencies(case["k"], jokers=case.get("jokers", 0), **case["rules"])
    assert {kind.name: count for kind, count in counts.items()} == case["counts"]


def test_the_usual_order_as_a_ranking_is_high_on_every_hand():
    usual, pairs = wp.Ranking(USUAL), set()
    for block in all_hands(54, 5):
        high, custom = wp.evaluate_many(block), wp.evaluate_many(block, ranking=usual)
        pairs.update(np.unique(high.astype(np.uint64) << 32 | custom).tolist())
    high, custom = np.divmod(sorted(pairs), 2**32)
    assert len(pairs) == 7462 + 13
    assert (np.diff(high) > 0).all()
    assert (np.diff(custom) > 0).all()
    assert not set(high) & set(custom)
    assert wp.describe(custom).tolist() == wp.describe(high).tolist()
    assert wp.categories(custom).tolist() == wp.categories(high).tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_random_orders_match_the_reference(seed):
    random = Random(seed)
    for _ in range(25):
        rules, ranked = random_rules(random), []
        size = reference.hand_size(rules.ranking)
        use = random.choice([None, None, None, random.randint(0, size)])
        for _ in range(5):
            cards = random_cards(random, random.randint(size if use is not None else 1, 7))
            cut = len(cards) if use is None else random.randint(use, len(cards) - size + use)
            own, board = cards[:cut], cards[cut:]
            expected = reference.evaluate(own, rules, board, use)
            hand = wp.evaluate(own, ours(rules), board=board, use=use)
            found = hand and (hand.category.name, hand.ranks, hand.wilds_used)
            assert found == (expected and expected[:3]), (own, board, use, rules)
            if hand is not None:
                reference.check_explanation(hand, own, rules, board, use)
                assert wp.categories([hand.score]).tolist() == [hand.category]
                assert hand.score < 2**31
                ranked.append((expected.order, hand.score))
        for (order, one), (other_order, other) in itertools.permutations(ranked, 2):
            assert (order < other_order) == (one < other), rules


@pytest.mark.parametrize("seed", SEEDS)
def test_many_hands_are_ranked_and_explained_as_one_is(seed):
    random = Random(seed)
    for _ in range(30):
        rules = random_rules(random)
        size, given = reference.hand_size(rules.ranking), ours(rules)
        use = random.choice([None, None, None, random.randint(0, size)])
        sizes = [random.randint(1, 12) if use is None else 10 for _ in range(70)]
        rows = [random_cards(random, size) for size in sizes]
        own, boards = [row[:5] for row in rows], [row[5:] for row in rows]
        many = wp.explain_many(own, given, board=boards, use=use)
        for row, (cards, board) in enumerate(zip(own, boards, strict=True)):
            hand = wp.evaluate(cards, given, board=board, use=use)
            assert many.score[row] == (hand.score if hand else 0), (cards, board, use, rules)
            if hand:
                played = many.plays_as[row][many.plays_as[row] != 255]
                assert played.tolist() == [int(card) for card in hand.plays_as]
                assert many.wilds_used[row] == hand.wilds_used


@pytest.mark.parametrize("seed", SEEDS)
def test_a_large_hand_is_the_best_of_its_parts(seed):
    random = Random(seed)
    for _ in range(25):
        rules, cards = random_rules(random), random_cards(random, random.randint(8, 16))
        parts = list(itertools.combinations(cards, reference.hand_size(rules.ranking)))
        assert score(cards, ours(rules)) == wp.evaluate_many(parts, ours(rules)).max(), rules
        if hand := wp.evaluate(cards, ours(rules)):
            reference.check_explanation(hand, cards, rules)


@pytest.mark.parametrize("seed", SEEDS)
def test_frequencies_count_every_hand_of_any_deck(seed):
    random = Random(seed)
    for _ in range(25):
        rules, cards = ours(random_rules(random)), random_cards(random, random.randint(8, 17))
        if random.random() < 0.3:
            lows = ["high", "ace-to-five", "ace-to-six", "deuce-to-seven"]
            rules = wp.Rules(wild=rules.wild, purity=rules.purity, ranking=random.choice(lows))
        jokers = [card for card in cards if reference.is_joker(card)]
        deck = [wp.Card(card) for card in cards if card not in jokers] or [wp.Card("As")]
        codes, k = list(map(int, wp.parse_cards([*deck, *jokers]))), random.randint(1, 7)
        hands = np.array(list(itertools.combinations(codes, k)), np.uint8)
        expected = collections.Counter(wp.evaluate_many(hands, rules).tolist())
        found = wp.frequencies(k, rules, deck=deck, jokers=jokers, by="score")
        assert {key or 0: count for key, count in found.items()} == expected, (cards, k, rules)


@pytest.mark.parametrize(
    ("cards", "rules", "text"),
    [
        ("Ah 6h 7d 8c 9s", {"ranking": "short-deck"}, "Straight, 9-8-7-6-A: 9s 8c 7d 6h Ah"),
        ("Ah Kh Qh Xx Xx", {"ranking": HOUSE}, "Royal flush: Ah Kh Qh Xx(Jh) Xx(Th)"),
        ("Ah 2c 3d", {"ranking": "three-card"}, "Straight, three high: 3d 2c Ah"),
        ("Ac 2d 3h 3s", {"ranking": "badugi"}, "Three-card hand, 3-2-A: 3s 2d Ac"),
        ("Kc 2d 7h 2h", {"ranking": "badugi", "wild": "2"}, "Badugi, K-7-2-A: Kc 7h 2d 2h(As)"),
        ("Ac Kc", {"ranking": "badugi-ace-high"}, "One-card hand, K: Kc"),
    ],
)
def test_a_hand_in_words(cards, rules, text):
    assert str(wp.evaluate(cards, **rules)) == text


def test_a_wild_card_chooses_by_the_order():
    cards = "Ah Xx Xx Xx Xx"
    assert wp.evaluate(cards).category == wp.Category.FIVE_OF_A_KIND
    assert wp.evaluate(cards, ranking=HOUSE).category == wp.Category.ROYAL_FLUSH
    assert wp.evaluate("Qs Js Ts Ks As", ranking=HOUSE) > wp.evaluate(
        "Ac Ad Ah As Xx", ranking=HOUSE
    )


def test_the_order_of_badugi_hands():
    best_first = ["4c 3d 2h As", "Kc Qd Jh Ts", "7c 4d 2h 9h", "7c 5d Ah Kh", "Ac 2d", "Ac Ad"]
    hands = [wp.evaluate(cards, ranking="badugi") for cards in best_first]
    assert hands == sorted(set(hands), reverse=True)
    assert score("7c 4d 2h 9h", ranking="badugi") == score("7c 4d 2h Kh", ranking="badugi")


def test_a_straight_is_spelled_as_it_is_listed():
    ranking = wp.Ranking(USUAL, straights=["a 2 3 4 5", ["10", "J", "Q", "K", "A"]])
    wheel = wp.evaluate("5c 4d 3h 2s Xx", ranking=ranking)
    assert (wheel.ranks, texts(wheel.cards)) == ("A2345", "Xx 2s 3h 4d 5c")
    assert wp.describe(wheel.score) == "Straight, five high"
    assert wheel > wp.evaluate("Ac Kd Qh Js Ts", ranking=ranking)


def test_a_ranking_is_a_value():
    members = [wp.Category.ROYAL_FLUSH, *map(wp.Category.__getitem__, reference.USUAL_ORDER)]
    same = wp.Ranking(iter([*members, "High Card"]), straights=reference.order([]).straights)
    assert len({HOUSE, same, pickle.loads(pickle.dumps(HOUSE))}) == 1
    assert wp.Ranking(USUAL) != HOUSE
    short = wp.Ranking(["trips", "Straight", "pair"], cards=3, straights=["32A"])
    assert eval(repr(short), vars(wp)) == short
    with pytest.raises(AttributeError):
        HOUSE.cards = 4
    rules = wp.Rules(ranking=HOUSE, wild="2", deck="short")
    assert pickle.loads(pickle.dumps(rules)) == rules
    hand = wp.evaluate("Ah Kh Qh Xx Xx", rules)
    assert pickle.loads(pickle.dumps(hand)) == hand
    with pytest.raises(TypeError, match="different ranking"):
        assert hand > wp.evaluate("Ah Kh Qh Xx Xx", ranking=wp.Ranking(USUAL))


@pytest.mark.parametrize(
    ("order", "more", "fault"),
    [
        (USUAL[1:], {}, "lacks .* five of a kind"),
        (["one pair"], {"cards": 4}, "lacks .* four of a kind, three of a kind, two pair$"),
        ([*USUAL, "flush"], {}, "repeats flush"),
        (["high card", *USUAL], {}, "high card is always last"),
        ([*USUAL, "badugi"], {}, "badugi is not a category"),
        (["flash", *USUAL], {}, "'flash'; did you mean 'flush'"),
        (USUAL, {"cards": 3}, "five of a kind, which needs 5 cards, but a hand has 3"),
        (USUAL, {"cards": 6}, "cards must be from 1 to 5"),
        (USUAL, {"straights": ["AKQJ"]}, "'AKQJ' has the wrong length"),
        (USUAL, {"straights": ["A" * 10**6]}, "wrong length"),
        (USUAL, {"straights": ["AKQJJ"]}, "repeats a rank"),
        (USUAL, {"straights": ["AKQJT", "TJQKA"]}, "'TJQKA' repeats an earlier straight"),
        (USUAL, {"straights": ["54321"]}, "not made of the ranks"),
        (USUAL, {"straights": []}, "there are no straights"),
        (USUAL, {"straights": ["AKQJT"] * 33}, "the limit is 32"),
        (["royal flush", *USUAL], {"straights": ["5432A"]}, "AKQJT is not a straight"),
        (itertools.repeat("flush"), {}, "over 100 items"),
    ],
)
def test_a_fault_in_an_order_is_named(order, more, fault):
    with pytest.raises(wp.RulesError, match=fault):
        wp.Ranking(order, **more)


@pytest.mark.parametrize("order", ["one pair", {"one pair"}, [1], None])
def test_an_order_is_a_list_of_categories(order):
    with pytest.raises(TypeError):
        wp.Ranking(order, cards=2)


def test_use_is_within_the_size_of_a_hand():
    for rank in (wp.evaluate, lambda cards, **rules: wp.evaluate_many([cards], **rules)):
        with pytest.raises(wp.RulesError, match="0 to 3"):
            rank("As Ks Qs Js", board="2c 3c", use=4, ranking="three-card")


@pytest.mark.parametrize(
    ("deck", "same"),
    [
        ("short", "6 7 8 9 T J Q K A"),
        ("J Q K", "face cards"),
        ("Js Qs Ks", [wp.Card("Ks"), "Js", "queen of spades"]),
        (None, "hearts, spades, clubs, diamonds"),
    ],
)
def test_decks_that_are_the_same_are_equal(deck, same):
    assert wp.Rules(deck=deck) == wp.Rules(deck=same) == wp.Rules(deck=wp.Rules(deck=same).deck)


@pytest.mark.parametrize(
    ("deck", "fault"),
    [
        ("J J Q Q K K", "names jacks twice"),
        ("J Q K Xx", "set jokers"),
        ("none", "has no cards"),
        ("shrot", "^deck: 'shrot' is not a rank"),
        ("2s 3s", "^deck: .* may be all the deuces"),
    ],
)
def test_a_fault_in_a_deck_is_named(deck, fault):
    with pytest.raises(wp.RulesError, match=fault):
        wp.Rules(deck=deck)


@pytest.mark.parametrize("rules", [{"deck": "short"}, {"ranking": "short-deck"}])
@pytest.mark.parametrize("more", [{}, {"runs": "leaners"}, {"purity": True}])
def test_a_card_outside_the_deck_is_refused(rules, more):
    hands = wp.random_hands(1000, 7, deck="short", jokers=1, seed=1)
    assert wp.evaluate_many(hands, **rules, **more).all()
    hands[700, 3] = int(wp.Card("5d"))
    with pytest.raises(wp.CardError, match="row 700: 5d is not in the deck of 36 cards"):
        wp.evaluate_many(hands, **rules, **more)
    with pytest.raises(wp.CardError, match="5d is not in the deck"):
        wp.evaluate(hands[700], **rules, **more)


def test_a_deck_that_is_given_replaces_the_implied_one():
    assert wp.evaluate("2c 3d 4h 5s Ac", ranking="short-deck", deck="standard").ranks == "A5432"


def test_random_hands_come_evenly_from_the_deck():
    hands = wp.random_hands(40_000, 2, deck="Js Qs Ks", jokers=1, seed=2)
    counts = collections.Counter(map(tuple, hands.tolist()))
    assert set(counts) == set(itertools.permutations([39, 43, 47, 52], 2))
    assert max(counts.values()) < 1.1 * min(counts.values())
    assert (wp.random_hands(9, 7, deck="standard", seed=3) == wp.random_hands(9, 7, seed=3)).all()
    with pytest.raises(wp.CardError, match="from 1 to 3"):
        wp.random_hands(1, 4, deck="Js Qs Ks")
