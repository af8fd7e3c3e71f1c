"""`starting_hands`: its classes, its equities and its long runs."""

import collections
import itertools
import json
import math
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from games.support import GAMES
from wildpoker.odds.hand_classes import starting_hand_classes
from wildpoker.showdown.deal_input import hand_text

HOLDEM = wp.variant("holdem")
SHORT_DRAW = wp.Variant(id="short-draw", flow="dd $ ddd $ draw 3 $", wild="2")


@pytest.fixture(scope="module")
def holdem():
    return HOLDEM.starting_hands(samples=4000, seed=1)


def known_cards(row):
    return [str(card) for card in wp.parse_cards(row.cards.replace("(", "").replace(")", ""))]


def test_holdem_has_169_classes_best_first(holdem):
    assert collections.Counter(row.count for row in holdem) == {6: 13, 4: 78, 12: 78}
    assert [row.equity for row in holdem] == sorted((row.equity for row in holdem), reverse=True)
    assert [card[0] for card in known_cards(holdem[0])] == ["A", "A"]
    assert holdem[0].equity == pytest.approx(0.852, abs=4 * holdem[0].stderr)
    assert (holdem.players, holdem.samples) == (2, 4000)


@pytest.mark.parametrize(
    ("name", "options", "alike"),
    [
        ("holdem", {"wild": "2"}, ["cdhs"]),
        ("holdem", {"wild": "Js Jh"}, ["cd", "hs"]),
        ("holdem", {"wild": "Kd"}, ["chs"]),
        ("holdem", {"wild": "Kd Qs 2c"}, []),
        ("holdem", {"jokers": 2}, ["cdhs"]),
        ("stud5", {}, ["cdhs"]),
        *effort([], [("stud7", {"wild": "Js Jh"}, ["cd", "hs"])]),
    ],
)
def test_a_class_is_the_starts_whose_suits_the_game_cannot_tell_apart(name, options, alike):
    game = wp.variant(name, **options)
    n_down, n_up = (game.compiled.plan.starting_faces.count(face) for face in "du")
    orders = itertools.product(*map(itertools.permutations, alike))
    swaps = [str.maketrans("".join(alike), "".join(map("".join, order))) for order in orders]

    def kind(cards):
        forms = ([card.translate(swap) for card in cards] for swap in swaps)
        return min((*sorted(form[:n_down]), *form[n_down:]) for form in forms)

    deck = [str(wp.Card(code)) for code in range(52)] + ["Xx"] * options.get("jokers", 0)
    starts = (
        (*down, *up)
        for down in itertools.combinations(deck, n_down)
        for up in itertools.combinations([it for it in deck if it not in down], n_up)
    )
    rows = game.starting_hands(samples=1, seed=1)
    found = {kind(known_cards(row)): row.count for row in rows}
    assert len(found) == len(rows)
    assert found == collections.Counter(map(kind, starts))


# Anaconda's classes are slow to list, and test_percentages.py counts them too.
@pytest.mark.parametrize(
    "game", effort([it for it in GAMES if it.id != "anaconda"], GAMES), ids=repr
)
def test_every_start_is_in_one_class(game):
    if game.id == "night-baseball":
        with pytest.raises(wp.RulesError, match="no card to keep before the first bet"):
            game.starting_hands()
        return
    n_down, n_up = (game.compiled.plan.starting_faces.count(face) for face in "du")
    n_starts = math.comb(len(game.compiled.deck), n_down) * math.comb(
        len(game.compiled.deck) - n_down, n_up
    )
    assert starting_hand_classes(game, False)[1].sum() == n_starts


@pytest.mark.parametrize(
    ("game", "players", "more"),
    [
        (HOLDEM, 4, {}),
        (wp.variant("holdem", wild="Js Jh", jokers=2, pot="split"), 3, {}),
        (wp.variant("hole-card-stud5"), 3, {}),
        (
            wp.Variant(
                id="up-first",
                flow="ud $ uuu $",
                wild_rules=wp.variant("hole-card-stud5").wild_rules,
            ),
            2,
            {},
        ),
        (SHORT_DRAW, 2, {"draw": "best"}),
    ],
    ids=["holdem", "split", "stud", "up first", "draw"],
)
def test_a_row_has_the_equity_of_its_cards(game, players, more):
    rows = game.starting_hands(players, samples=1000, seed=1, **more)
    errors = []
    for row in rows[:: len(rows) // 40]:
        odds = game.equity([row.cards, *[""] * (players - 1)], samples=4000, seed=2, **more)
        errors.append((row.equity - odds.equity[0]) / math.hypot(row.stderr, odds.stderr[0]))
    assert max(map(abs, errors)) < 4
    assert 0.7 < np.std(errors) < 1.4
    mean = np.average([row.equity for row in rows], weights=[row.count for row in rows])
    assert mean == pytest.approx(1 / players, abs=0.005)


@pytest.mark.parametrize("samples", [3, 70])
@pytest.mark.parametrize(
    "name", ["omaha-8", "stud7", "baseball", "crazy-pineapple", "badugi", "good-bad-ugly"]
)
def test_each_class_in_turn_takes_the_next_samples_of_the_seed(name, samples):
    game = wp.variant(name, deck="3 4 9 T J Q K A")
    rows = game.starting_hands(samples=samples, seed=3)
    by_cards = {row.cards: row for row in rows}
    faces = np.array([*game.compiled.plan.starting_faces])

    def pots_won(cards, n):
        return n and n * game.equity([cards, ""], samples=n, seed=3).equity[0]

    for number, codes in [*enumerate(starting_hand_classes(game, False)[0])][:120:17]:
        cards = hand_text(game, bytes(codes[faces == "d"]), bytes(codes[faces == "u"]))
        won = pots_won(cards, (number + 1) * samples) - pots_won(cards, number * samples)
        assert by_cards[cards].equity == pytest.approx(won / samples, abs=1e-9)


def test_the_seats_draw_as_they_are_told():
    def mean(draw):
        rows = SHORT_DRAW.starting_hands(draw=draw, samples=300, seed=1)
        return np.average([row.equity for row in rows], weights=[row.count for row in rows])

    assert mean(["pat", "best"]) < 0.4 < mean("pat") < 0.6 < mean(["best", "pat"])
    assert mean(None) == mean("best")


def answers(**where):
    return (
        HOLDEM.starting_hands(3, samples=301, seed=1, **where),
        wp.Variant(id="one", flow="d $ dddd $").starting_hands(samples=20_001, seed=1, **where),
    )


def test_one_seed_gives_one_answer_wherever_it_runs():
    expected, seen = answers(threads=1), []
    assert answers(threads=3) == answers(progress=lambda *both: seen.append(both)) == expected
    with ThreadPoolExecutor(3) as threads:
        assert answers(executor=threads) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert answers(executor=processes) == expected
    assert HOLDEM.starting_hands(3, samples=301, seed=2) != expected[0]


def test_progress_counts_the_deals_of_every_class():
    seen = []
    HOLDEM.starting_hands(samples=1000, progress=lambda *both: seen.append(both))
    assert (seen[0], seen[-1]) == ((0, 169_000), (169_000, 169_000))
    assert len(seen) > 10
    assert seen == sorted(set(seen))


def test_the_result_is_a_sequence(holdem):
    rows = list(holdem)
    assert (holdem[-1], holdem[5:1:-2], holdem[np.int64(3)]) == (rows[168], rows[5:1:-2], rows[3])
    assert holdem.index(rows[7]) == 7
    for index in (169, -170):
        with pytest.raises(IndexError):
            holdem[index]
    with pytest.raises(TypeError):
        holdem["AA"]


def test_the_result_can_be_kept(holdem):
    assert pickle.loads(pickle.dumps(holdem)) == holdem
    starts = json.loads(json.dumps(holdem.to_dict()))["starts"]
    assert starts == [vars(row) for row in holdem]


def test_the_table_says_what_share_of_all_starts_is_as_good(holdem):
    heading, head, first, *_, last = str(holdem).splitlines()
    assert heading.endswith("2 players: 169 classes of starting hands, 4,000 deals each")
    assert (head.split()[-1], first.split()[-1], last.split()[-1]) == ("top", "0.45%", "100.00%")
    assert str(wp.variant("stud5").starting_hands(samples=1)).endswith("... and 125 more")


@pytest.mark.parametrize(
    ("game", "arguments", "error", "message"),
    [
        (HOLDEM, {"players": 1}, wp.DealError, "too few players"),
        (HOLDEM, {"players": 99}, wp.DealError, "too many players"),
        (HOLDEM, {"players": "2"}, TypeError, "players"),
        (HOLDEM, {"samples": 0}, wp.WildPokerError, "samples for each of 169 classes"),
        (HOLDEM, {"samples": 10**18}, wp.WildPokerError, "samples for each of 169 classes"),
        (HOLDEM, {"draw": "best"}, wp.RulesError, "no draw"),
        (SHORT_DRAW, {"draw": wp.Keep("As")}, wp.WildPokerError, "As"),
        (wp.Variant(id="seven", flow="ddddddd $"), {}, wp.DealError, "133,784,560 starting hands"),
    ],
)
def test_what_is_refused(game, arguments, error, message):
    with pytest.raises(error, match=message):
        game.starting_hands(**arguments)


@pytest.mark.parametrize(
    ("name", "options", "classes"),
    [
        ("razz", {}, 91 * 13),
        ("razz", {"wild": "Kd"}, None),
        ("holdem", {"pot": "low", "low": "ace-to-five", "jokers": 2, "wild": "2"}, 91 + 13 + 1),
        ("holdem", {"pot": "low", "low": "deuce-to-seven"}, 169),
    ],
)
def test_only_ranks_make_a_class_where_suits_cannot_matter(name, options, classes):
    game = wp.variant(name, **options)
    starts, n = game.starting_hands(samples=1), len(game.compiled.deck)
    assert sum(row.count for row in starts) == math.comb(n, 2) * (n - 2 if name == "razz" else 1)
    assert len(starts) == classes if classes else len(starts) > 5083
    if name == "holdem":
        assert not np.isnan(starts._grid()[0]).any()


def test_a_percentage_of_razz_has_all_the_suits_of_its_ranks():
    hands = wp.Range("20%").hands(wp.variant("razz"))[0]
    counts = collections.Counter(map(tuple, (hands // 4).tolist()))
    assert counts[12, 0] == 16
    assert all(count == (6 if one == other else 16) for (one, other), count in counts.items())


def test_a_start_that_wins_every_sample_is_not_certain():
    best = HOLDEM.starting_hands(samples=4, seed=1)[0]
    assert (best.equity, best.stderr) == (1, 0.25)


def test_starts_are_the_cards_as_dealt():
    game = wp.variant("crazy-pineapple")
    rows = game.starting_hands(samples=300, seed=1)
    assert (len(rows), sum(row.count for row in rows)) == (1755, math.comb(52, 3))
    assert rows.assumptions == game.equity(["", ""], samples=1).assumptions
    for row in rows[::400]:
        odds = game.equity([row.cards, ""], samples=20_000, seed=1)
        assert row.equity == pytest.approx(odds.equity[0], abs=4 * row.stderr)
