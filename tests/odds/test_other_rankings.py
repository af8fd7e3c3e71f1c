"""Odds under other rankings and from other decks, against enumeration."""

import itertools

import numpy as np
import pytest

import reference
import wildpoker as wp
from effort import effort
from play.chance import DECKS, RANKINGS

RAGGED = DECKS[-1]
KUHN = wp.Variant(id="kuhn", flow="d $", deck="Js Qs Ks")
LEDUC = wp.Variant(id="leduc", flow="d $ B1 $", deck="Js Jh Qs Qh Ks Kh")


def codes(text):
    return [int(card) for card in wp.parse_cards(text)]


def every_set(cards, size):
    return np.array(list(itertools.combinations(sorted(cards), size)), np.uint8)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("short-deck", {}),
        ("short-deck", {"wild": "7", "jokers": 1, "bug": True, "purity": True}),
        ("holdem", {"deck": RAGGED, "high": "three-card"}),
        ("holdem", {"deck": RAGGED, "pot": "split", "low": "badugi"}),
        ("omaha", {"deck": "short", "pot": "split", "low": "badugi-ace-high", "wild": "7"}),
        *(("holdem", {"deck": RAGGED, "high": it}) for it in effort(RANKINGS[::2], RANKINGS)),
    ],
)
def test_exact_equity_is_the_mean_over_every_board(name, options):
    game = wp.variant(name, **options)
    hands = game.deal(1, 2, seed=3).hands
    boards = every_set(set(game.compiled.deck) - set(hands.ravel().tolist()), 5)
    shares = game.showdown_many(hands.repeat(len(boards), 0), boards).shares
    assert game.equity(hands[0], exact=True).equity == pytest.approx(shares.mean(0), abs=1e-9)
    sampled = game.equity(hands[0], exact=False, samples=20_000, seed=1)
    assert sampled.equity == pytest.approx(shares.mean(0), abs=0.015)


@pytest.mark.parametrize("deck", ["short", RAGGED])
def test_exact_equity_in_razzdugi_is_the_mean_over_every_hand(deck):
    game = wp.variant("razzdugi", deck=deck)
    known, part = codes("Ah 7c 9d Qs 7h 8s Kd"), codes("As 9c")
    rest = every_set(set(game.compiled.deck) - {*known, *part}, 5)
    hands = np.hstack([np.tile(np.uint8(known + part), (len(rest), 1)), rest]).reshape(-1, 2, 7)
    expected = game.showdown_many(hands).shares.mean(0)
    assert game.equity([known, part], exact=True).equity == pytest.approx(expected, abs=1e-9)


def test_kuhn_and_leduc():
    assert [KUHN.equity([card, ""]).equity[0] for card in ("Js", "Qs", "Ks")] == [0, 0.5, 1]
    assert [row.cards for row in KUHN.starting_hands(samples=50, seed=1)] == ["Ks", "Qs", "Js"]
    assert LEDUC.equity(["Js", "Ks"]).equity == (0.25, 0.75)
    with_joker = LEDUC.with_options(jokers=1)
    assert with_joker.equity(["Js", "Ks"]).equity == pytest.approx((0.2, 0.8))
    assert with_joker.equity(["Xx", "Ks"]).equity == pytest.approx((0.9, 0.1))


@pytest.mark.parametrize(
    ("text", "count"), [("22+", 54), ("22-77", 12), ("A2s+", 32), ("100%", 630), ("76s-32s", 4)]
)
def test_a_span_of_a_range_stops_at_the_end_of_a_short_deck(text, count):
    assert len(wp.Range(text).hands(wp.variant("short-deck"))[0]) == count


def test_a_range_that_names_a_card_outside_the_deck_is_refused():
    with pytest.raises(wp.CardError, match="has 2, which is not in the deck"):
        wp.Range("AA, 22").hands(wp.variant("short-deck"))


@pytest.mark.parametrize(
    ("deck", "wild"), [("A 2 3", ""), ("Ac Ad 2c 2h 3d 3s 4h 4s 9c Kd Ks", "9")]
)
@pytest.mark.parametrize("draws", [1, 2])
def test_the_badugi_draw_is_the_best_against_the_hands_that_it_makes(deck, wild, draws):
    """Every hold of every hand is tried. As in the solver, no seat takes cards from another."""
    game = wp.variant("badugi", deck=deck, wild=wild, draws=draws)
    rows = every_set(game.compiled.deck, 4)
    hands = [frozenset(row) for row in rows.tolist()]
    rules = reference.Rules(wild=wild, ranking="badugi")
    orders = [reference.evaluate([str(wp.Card(it)) for it in hand], rules).order for hand in hands]
    levels = np.array([sorted(set(orders)).index(order) for order in orders])
    masks = np.array([sum(1 << card for card in hand) for hand in hands])

    def draw_to(hand, kept):
        reached = masks & sum(1 << card for card in hand) == sum(1 << card for card in kept)
        return reached / reached.sum()

    def chosen(left):
        thrown = game.discards_many(rows, draws_left=left)
        return np.array(
            [draw_to(h, r[~t].tolist()) for h, r, t in zip(hands, rows, thrown, strict=True)]
        )

    # With fewer draws left a new strategy is solved, so only the first draw of each is compared.
    moves = [chosen(left) for left in range(draws, 0, -1)]
    finished = np.linalg.multi_dot([np.ones(len(hands)) / len(hands), *moves])
    values = (1 + np.sign(levels[:, None] - levels)) / 2 @ finished
    # The deck can replace only as many cards as the two hands leave.
    kept = range(max(0, 4 - (len(game.compiled.deck) - 8)), 5)
    holds = [
        np.array([draw_to(hand, it) for n in kept for it in itertools.combinations(hand, n)])
        for hand in hands
    ]
    for _ in range(draws - 1):
        values = np.array([(each @ values).max() for each in holds])
    best = np.array([(each @ values).max() for each in holds])
    assert moves[0] @ values == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "deck", "hand", "opponents", "spare"),
    [("draw", "A K Q", "Ac Ad Kh Ks Qc", 1, 2), ("badugi", "A 2 3 4", "Ac Ad Ah As", 3, 0)],
)
def test_a_draw_is_within_what_a_small_deck_can_give(name, deck, hand, opponents, spare):
    game = wp.variant(name, deck=deck)
    found = game.discards(hand, opponents=opponents)
    assert max(len(it.discard) for it in found) == spare
    assert game.discards_many([hand], opponents=opponents).sum() == len(found[0].discard)
