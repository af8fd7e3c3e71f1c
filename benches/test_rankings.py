"""Rankings given as data, and Badugi: in yardstick hands, and beside PokerKit's evaluators."""

from random import Random

import numpy as np
import pytest

import reference
import wildpoker as wp
from evaluation.random_orders import our_ranking, random_order
from harness import check_against_reference, dense_ranks, hand_texts

ORDER_COST, BADUGI_COST, READY_MILLISECONDS = 4, 2, 20
RANKINGS = {name: name for name in (*reference.NAMED_ORDERS, *reference.BADUGIS)}
RANKINGS["a royal first"] = reference.order(["ROYAL_FLUSH", *reference.USUAL_ORDER])
RANDOM_ORDERS = [random_order(Random(seed)) for seed in range(20)]


def measure(cost, yardstick, name, ranking, rows_checked):
    is_short = ranking in ("short-deck", "short-deck-trips")
    hands = (
        wp.random_hands(yardstick.rows, 7, deck="short", seed=0) if is_short else yardstick.hands
    )
    wild, out = "7" if is_short else "2", np.empty(yardstick.rows, np.uint32)
    rules = wp.Rules(wild=wild, ranking=our_ranking(ranking))
    result = cost(
        f"rankings, {name}",
        lambda: wp.evaluate_many(hands, rules, threads=1, out=out),
        yardstick.rows,
        BADUGI_COST if ranking in reference.BADUGIS else ORDER_COST,
        rounds=6,
    )
    check_against_reference(hands, result.ours, rows_checked, wild=wild, ranking=ranking)
    return result.figure


@pytest.mark.each_kernel
@pytest.mark.parametrize("name", RANKINGS)
def test_seven_cards(cost, yardstick, name):
    measure(cost, yardstick, name, RANKINGS[name], 40)


@pytest.fixture(scope="module")
def figures(report):
    """The figure of each random order. The median and the worst are reported if all were run."""
    found = []
    yield found
    if len(found) == len(RANDOM_ORDERS):
        found.sort(key=lambda figure: figure.value)
        report(**vars(found[len(found) // 2]) | {"name": "rankings, median random order"})
        report(**vars(found[-1]) | {"name": "rankings, worst random order"})


@pytest.mark.each_kernel
@pytest.mark.parametrize("seed", range(len(RANDOM_ORDERS)))
def test_a_random_order(cost, yardstick, figures, seed):
    figures.append(measure(cost, yardstick, f"random order {seed}", RANDOM_ORDERS[seed], 10))


def test_a_new_ranking(benchmark, report):
    random, hands = Random(1), wp.random_hands(1000, 7, seed=1)

    def rank(order):
        return order, wp.evaluate_many(hands, wild="2", ranking=our_ranking(order))

    order, scores = benchmark.pedantic(rank, setup=lambda: ((random_order(random),), {}), rounds=20)
    seconds = benchmark.stats["median"]
    report("rankings, a new one", seconds * 1e3, "ms", at_most=READY_MILLISECONDS, seconds=seconds)
    check_against_reference(hands, scores, 10, wild="2", ranking=order)


@pytest.mark.parametrize(
    ("name", "peer_name", "size", "deck"),
    [("short-deck", "ShortDeckHoldemHand", 7, "short"), ("badugi", "BadugiHand", 4, "standard")],
)
def test_one_text_beside_pokerkit(race, brief, name, peer_name, size, deck):
    peer, rules = getattr(pytest.importorskip("pokerkit"), peer_name), wp.Rules(ranking=name)
    texts = hand_texts(wp.random_hands(200 if brief else 2000, size, deck=deck, seed=1))
    result = race(
        f"rankings, {name} from text",
        lambda: [wp.evaluate(text, rules).score for text in texts],
        lambda: [peer.from_game(text) for text in texts],
        "PokerKit",
        units=len(texts),
        at_least=2,
    )
    places = {hand: place for place, hand in enumerate(sorted(set(result.peer)))}
    assert dense_ranks(result.ours) == [places[hand] for hand in result.peer]
