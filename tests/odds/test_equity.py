"""Equity: exact against brute force, sampled against exact, and impossible questions."""

import itertools
import json
import math
import pickle
import random
import statistics

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from games.support import each_game, each_game_without_a_choice, with_house_rules

UNKNOWN, NONE = "??", 255
HOLDEM = wp.variant("holdem")
BASEBALL = ("baseball", "rainy-day-baseball", "night-baseball")
FIELDS = ("equity", "p_scoop", "p_high", "p_low")


def winners(hands):
    best = max(filter(None, hands), default=None)
    return [hand is not None and hand.score == best.score for hand in hands]


def fields(result):
    scoops = [share == 1 for share in result.shares]
    return result.shares, scoops, winners(result.high), winners(result.low)


def means(results):
    """The fields of an equity, from equally likely showdowns."""
    return np.array([*map(fields, results)], float).mean(axis=0)


def is_washed_out(game, hands):
    faces = game.compiled.outline.own
    up = (card for hand in hands for card, face in zip(hand, faces, strict=False) if face == "u")
    return game.options.get("washout") in [str(wp.Card(card)) for card in up]


def assert_matches(odds, expected, context=None):
    assert odds.exact
    assert set(odds.stderr) == {0}
    found = [getattr(odds, name) for name in FIELDS]
    assert np.allclose(found, expected, rtol=0, atol=1e-12), context


def in_baseball(game, hands, left, **more):
    """The fields of an equity, where each four in turn brings a card while there is one."""
    fours = [
        (at, seat) for seat, hand in enumerate(hands) for at, c in enumerate(hand) if c // 4 == 2
    ]
    seats = [seat for _, seat in sorted(fours)]
    owed = [it for n, it in enumerate(seats, 1) if seats[:n].count(it) > len(hands[it]) - 7]
    if not (owed and left):
        return means([game.showdown(hands, **more)])
    after = ([[*hand, *[c] * (n == owed[0])] for n, hand in enumerate(hands)] for c in left)
    found = [in_baseball(game, each, left - {each[owed[0]][-1]}, **more) for each in after]
    return np.mean(found, axis=0)


def brute_force(game, places, left, **more):
    """The fields of an equity for the hands and board in `places`, with `??` dealt from `left`."""
    found = []
    for drawn in itertools.permutations(left, sum(place.count(UNKNOWN) for place in places)):
        cards, rest = iter(drawn), set(left).difference(drawn)
        *hands, board = ([next(cards) if c == UNKNOWN else c for c in place] for place in places)
        if is_washed_out(game, hands):
            found.append(np.outer([1 / len(hands), 0, 0, 0], np.ones(len(hands))))
        elif game.id in BASEBALL:
            found.append(in_baseball(game, hands, rest, **more))
        else:
            found.append(means([game.showdown(hands, board, **more)]))
    return np.mean(found, axis=0)


def assert_exact(game, places, n_left, rng, **more):
    """Holds `equity` to brute force, with all but `n_left` of the unseen cards dead."""
    unseen = [card for card in game.compiled.deck if not any(card in place for place in places)]
    rng.shuffle(unseen)
    left, dead = unseen[:n_left], unseen[n_left:]
    odds = game.equity(places[:-1], places[-1], dead=dead, draw="pat", exact=True, **more)
    assert_matches(odds, brute_force(game, places, left, **more), (game, places, left))


def dealt(game, players, seed):
    """A deal's hands and board, in which nobody has had an extra card or been put out."""
    n_own = len(game.compiled.outline.own)
    for hands, board in zip(*game.deal(200, players, seed=seed), strict=True):
        if (hands[:, :n_own] != NONE).all() and (hands[:, n_own:] == NONE).all():
            return [*hands[:, :n_own].tolist(), board.tolist()]
    raise AssertionError(game)


def hide(places, n_cards, rng):
    cells = [(place, index) for place in places for index in range(len(place))]
    for place, index in rng.sample(cells, n_cards):
        place[index] = UNKNOWN
    return places


@each_game
def test_exact_equity_with_cards_unknown_anywhere(game):
    rng = random.Random(game.id)
    sizes = (1, effort(9, 52)), (2, effort(4, 9)), (4, 4)
    for seed, each in enumerate(with_house_rules(game)):
        if "forfeit" in each.options:
            each = each.with_options(forfeit=False)
        if game.id in BASEBALL and "spade" in each.options:
            each = each.with_options(spade=None)
        if game.id in BASEBALL:  # `in_baseball` knows who gets a last card only in most deals.
            each = each.with_options(deck="standard")
        for n_hidden, n_left in ((2, effort(3, 5)),) if seed else sizes:
            places = hide(dealt(each, 3, seed), n_hidden, rng)
            # A hand of which nothing is known has yet to drop its cards.
            while each.compiled.outline.dealt > len(places[0]) and [UNKNOWN] * 2 in places:
                places = hide(dealt(each, 3, seed), n_hidden, rng)
            assert_exact(each, places, n_left + 2 * (game.id in BASEBALL), rng)


@each_game_without_a_choice
def test_sampled_equity_agrees_with_bulk_showdowns_of_dealt_hands(game):
    n = 20_000
    shares = game.showdown_many(*game.deal(n, 3, seed=1)).shares
    odds = game.equity([""] * 3, draw="pat", samples=n, seed=2)
    assert (odds.exact, odds.n_deals) == (False, n)
    assert math.isclose(sum(odds.equity), 1)
    assert np.allclose(odds.p_scoop, (shares == 1).mean(axis=0), atol=0.022)
    assert np.allclose(odds.stderr, shares.std(axis=0) / math.sqrt(n), rtol=0.04)


@each_game
def test_sampled_equity_agrees_with_exact(game):
    rng = random.Random(game.id)
    *hands, board = hide(dealt(game, 3, 1), 2 if game.triggers else effort(2, 3), rng)
    # Its fours bring extra cards to any seat, which with a whole deck makes a billion deals.
    unseen = [card for card in game.compiled.deck if not any(card in hand for hand in hands)]
    dead = unseen[-14:] if game.id == "night-baseball" else None
    exact = game.equity(hands, board, dead=dead, draw="pat", exact=True)
    sampled = game.equity(hands, board, dead=dead, draw="pat", samples=20_000, seed=1)
    for seat in range(3):
        assert abs(sampled.equity[seat] - exact.equity[seat]) <= 4.5 * sampled.stderr[seat] + 3e-4


def test_ace_king_against_queens():
    odds = HOLDEM.equity(["AsKs", "QdQh"])
    assert (round(odds.equity[0], 6), odds.exact, odds.n_deals) == (0.462145, True, 1_712_304)
    assert odds.p_low == (0, 0)


@pytest.mark.parametrize(
    ("name", "hands", "board"),
    [
        ("holdem", ["AsKs", "QdQh"], "2s 7s Jd"),
        (
            "kings-and-commoners",
            ["Kc 2d 3h 4h 8d 9c", "Ad 3c 6h 6s Js Jd", "Ks 2s Qs 7d 5c 5d"],
            "",
        ),
    ],
)
def test_standard_errors_are_honest(name, hands, board):
    game = wp.variant(name)
    truth = game.equity(hands, board).equity[0]
    runs = [game.equity(hands, board, samples=500, seed=seed) for seed in range(1000)]
    errors = [(run.equity[0] - truth) / run.stderr[0] for run in runs]
    assert 930 <= sum(abs(error) <= 1.96 for error in errors) <= 970
    assert abs(statistics.mean(errors)) < 0.15


def unseen(*texts):
    known = " ".join(texts)
    return [str(card) for card in map(wp.Card, range(52)) if str(card) not in known]


def test_a_folded_seats_up_cards_still_name_the_wild_rank():
    game = wp.variant("follow-the-queen")
    hands = ["(Ks Kc 7d) 2d 9h 6h", "(4c 4d 5s) Jd 8c Ad", "(?? 3s) 5d Th Qh"]
    results = [
        game.showdown([f"{hands[0]} {one}", f"{hands[1]} {other}", hands[2]], folded=[2])
        for one, other in itertools.permutations(unseen(*hands), 2)
    ]
    odds = game.equity([f"{hands[0]} ??", f"{hands[1]} ??", hands[2]], folded=[2])
    assert_matches(odds, means(results))
    assert odds.n_deals == len(results)


def test_a_folded_seats_unknown_up_card_is_dealt():
    game = wp.variant("return-of-the-king")
    live = ["(Ks Kc 7d) 2d 9h 6h 3c", "(Qc Qd 5s) Jd 8c Ad Tc"]
    results = [game.showdown([*live, f"(?? ??) {up}"], folded=[2]) for up in unseen(*live)]
    assert_matches(game.equity([*live, "(?? ??) ??"], folded=[2]), means(results))
    with pytest.raises(wp.DealError, match="seat 2 folded"):
        game.equity([*live, ""], folded=[2])


@pytest.mark.parametrize(("folded", "equity"), [("(?? ??) ??", 1), ("(?? ?? ??) ?? ?? ?? ??", 0)])
def test_count_down_counts_a_folded_hand_that_is_full(folded, equity):
    hands = ["(2c 2d 7d) Kd 9h 6h Jc", "(3c 3d 5s) Qd 8c 6d Jd", folded]
    odds = wp.variant("count-down").equity(hands, folded=[2])
    assert (odds.equity[0], odds.n_deals) == (equity, 1)


@pytest.mark.parametrize(
    ("name", "options", "board", "hand", "filled"),
    [
        ("baseball", {}, "", "(Ac Kd) 4h 8s 7c Jd", "(Ac Kd {} {}) 4h 8s 7c Jd"),
        ("baseball", {}, "", "(Ac Kd Qs) 4h 8s 7c Jd", "(Ac Kd Qs {}) 4h 8s 7c Jd"),
        ("baseball", {}, "", "(Ac Kd) 5h 8s 7c Jd 4h", "(Ac Kd {}) 5h 8s 7c Jd 4h"),
        ("baseball", {}, "", "(Ac 4d) 5h 8s 7c Jd", "(Ac {} {}) 5h 8s 7c Jd 4d"),
        (
            "yankey-baseball",
            {"buy_on_four": True},
            "",
            "(Ac Kd) 4h 8s 7c Jd",
            "(Ac Kd {}) 4h 8s 7c Jd",
        ),
        (
            "low-hole-stud7",
            {"last_card_up": True},
            "",
            "(8c) 5h 8s 7c Jd 2c",
            "(8c {}) 5h 8s 7c Jd 2c",
        ),
        ("fill-your-crack", {"forfeit": True}, "3c Jc", "(Ac Kd 8s ??) 7c", "(Ac Kd 8s {}) 7c"),
    ],
)
def test_the_cards_still_to_come_follow_the_choices_made(name, options, board, hand, filled):
    game = wp.variant(name, **options)
    other = "(Qc Qd Th 6s 5d) 2h" if board else "(Qc Qd Th) 6s 5d 2h Td"
    # A four to come would bring one card more.
    fours = " ".join(card for card in unseen(hand, other, board) if card[0] == "4")
    results = [
        game.showdown([filled.format(*cards), other], board)
        for cards in itertools.combinations(unseen(hand, other, board, fours), filled.count("{}"))
    ]
    assert_matches(game.equity([hand, other], board, dead=fours), means(results))


def test_a_bought_extra_card_is_not_taken_for_the_last_card():
    game = wp.variant("yankey-baseball", buy_on_four=True)
    other = "(Qc Qd Th) 6s 5d 2h Td"
    bought = game.equity(["(Ac Kd Qs) 4h 8s 7c", other])
    assert bought == game.equity(["(Ac Kd Qs ??) 4h 8s 7c ??", other])
    assert bought.n_deals > 40


def test_eight_handed_stud_turns_a_common_card_only_if_the_deck_is_short():
    game = wp.variant("stud7")
    hands = game.deal(1, 8, seed=3).hands[0, :, :6].tolist()
    left = set(range(52)).difference(*hands)
    assert_matches(game.equity(hands), means([game.showdown(hands, [card]) for card in left]))
    places = [*([*hand, UNKNOWN] for hand in hands[:4]), *hands[4:], []]
    assert_exact(game, places, 4, random.Random(1), folded=range(4, 8))
    assert game.equity(hands, folded=range(4, 8)) == game.equity(places[:-1], folded=range(4, 8))


def test_the_cards_kept_in_a_draw_are_drawn_to():
    game = wp.variant("deuces-wild")
    odds = game.equity(["7c 7d 7h 2s", "Ac Kc Qc Jc Tc"], dead="4d")
    assert (odds.n_deals, odds.equity[0]) == (42, 4 / 42)


def test_the_method_is_chosen_by_size_unless_it_is_given():
    small, large = ["AsKs", "QdQh"], ["AsKs", ""]
    assert HOLDEM.equity(small, "2c 3c 4c").exact
    for odds, n_deals in [
        (HOLDEM.equity(large), 200_000),
        (HOLDEM.equity(small, "2c 3c 4c", exact=False), 200_000),
        (HOLDEM.equity(small, "2c 3c 4c", samples=77), 77),
    ]:
        assert (odds.exact, odds.n_deals) == (False, n_deals)
    assert HOLDEM.equity(large, "2c 3c 4c", exact=True).n_deals == 1081 * 990
    assert HOLDEM.equity(large, samples=1).stderr == (0.5, 0.5)


def test_a_result_prints_and_can_be_kept():
    odds = wp.variant("leaners").equity(
        ["2d 3h 4h 8d", "Ad 3c 6h 6s", ""], "4s 5h 8s Jd", folded=[2]
    )
    lines = str(odds).splitlines()
    assert lines[:3] == [
        "Leaners: exact, 40 deals",
        "Board: 4s 5h 8s Jd",
        "seat  cards        equity  scoop    high     low",
    ]
    assert lines[3].split()[-4:] == [f"{getattr(odds, name)[0]:.2%}" for name in FIELDS]
    assert lines[5] == "2     folded        0.00%  0.00%   0.00%   0.00%"
    assert "sampled, 9 deals" in str(HOLDEM.equity(["", ""], samples=9))
    twin = pickle.loads(pickle.dumps(odds))
    assert (twin, str(twin)) == (odds, str(odds))
    data = json.loads(json.dumps(odds.to_dict()))
    assert set(data) == {*FIELDS, "stderr", "exact", "n_deals", "assumptions"}
    assert data["equity"] == list(odds.equity)


@pytest.mark.parametrize(
    ("hands", "more", "error", "message"),
    [
        (["AsKs", "QdQh"], {"dead": "Ks"}, wp.DuplicateCardError, "Ks.*seat 0.*dead"),
        ([""] * 10, {"dead": list(range(28))}, wp.DealError, "25 more cards.* 24 left"),
        ([""] * 11, {}, wp.DealError, "too many players"),
        (["AsKs"], {}, wp.DealError, "too few players"),
        (["AsKsQs", ""], {}, wp.DealError, "seat 0 has too many"),
        (["As Xx", ""], {}, wp.DealError, "joker"),
        (["", ""], {"board": "2c 3c 4c 5c 6c 7c"}, wp.DealError, "board has too many"),
        (["", ""], {"dead": "??"}, wp.CardError, "dead"),
        (["", ""], {"exact": True}, wp.DealError, "2,781,381,002,400 deals.*samples="),
        (["", ""], {"exact": True, "samples": 9}, wp.RulesError, "samples="),
        (["", ""], {"samples": 0}, wp.WildPokerError, "samples must be"),
        (["", ""], {"samples": 10**30}, wp.WildPokerError, "samples must be"),
        (["", ""], {"threads": 0}, wp.WildPokerError, "threads must be"),
        (["", ""], {"samples": 1e6}, TypeError, "samples must be"),
        (["", ""], {"exact": "no"}, TypeError, "exact must be"),
        (["", ""], {"seed": "one"}, TypeError, "seed must be"),
        (["", ""], {"executor": 4}, TypeError, "executor must be"),
        (["", ""], {"progress": "bar"}, TypeError, "progress must be"),
    ],
)
def test_an_impossible_question_is_refused(hands, more, error, message):
    with pytest.raises(error, match=message):
        HOLDEM.equity(hands, **more)


def test_a_count_beyond_all_counting_is_refused():
    with pytest.raises(wp.DealError, match="over [0-9,]+ deals.*samples="):
        wp.variant("follow-the-queen").equity([""] * 7, exact=True)


def test_a_seat_that_the_ugly_put_out_is_dealt_no_more():
    hands = ["(Ks As) 2d Qh 6h 6c", "(4c 4d 5s) Jd 5c Ad 2c", "(7c 7d) 3h 3s Th Jh"]
    game, board = wp.variant("good-bad-ugly"), "9c 8c Qd"
    assert game.equity(hands[:2], board).n_deals == 1
    odds = game.equity(hands, board)
    assert odds.n_deals == 52 - 19 - 3
    assert odds.equity == game.equity(hands, board, folded=[0]).equity
    both_out = game.equity([hands[0], "(4c 4d) Qs 5c Ad 2c"], board)
    assert both_out.equity == (0.5, 0.5)
