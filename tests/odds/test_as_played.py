"""By default, odds are those of the hand as it is played."""

import collections
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

import wildpoker as wp
from bots.sampling import played_down
from effort import effort
from games.random_games import games
from games.support import GAMES, has_choices
from odds.every_deal import all_but
from play.helpers import asked_to, quietly
from wildpoker import parts
from wildpoker.bots.odds import choice_of_cards

WITH_CHOICES = [game for game in GAMES if has_choices(game) or game.compiled.draws]
HOUSE_RULES = [
    wp.variant("low-hole-stud7", roll="all"),
    wp.variant("count-down", form="draw"),
    wp.variant("baseball", spade="low"),
    wp.variant("fill-your-crack", forfeit=True),
    wp.variant("good-bad-ugly", auto_discard=False),
    wp.variant("night-baseball", washout="Qs"),
]
# One game for each kind of choice.
EACH_CHOICE = [
    *map(wp.variant, ["deuces-wild", "triple-draw-27", "bummer-draw", "drawmaha", "anaconda"]),
    *map(wp.variant, ["crazy-pineapple", "baseball", "u-pick-stud5", "shifting-sands"]),
]
WITHOUT_CHOICES = [game for game in GAMES if game not in WITH_CHOICES]
ANY = ["", "", ""]


@pytest.mark.parametrize(
    ("name", "hands", "board", "equity"),
    [
        ("deuces-wild", ["Ac Ad Ks 7h 4c", *ANY], "", 0.247),
        ("triple-draw-27", ["Jc 8d 6h 5s 3c", "7c 4d 3h 2s Kc"], "", 0.416),
        ("baseball", ["(4c 4d) Kh", *ANY], "", 0.34),
        ("shifting-sands", ["(7c) Kd Kh 9s 4d", ""], "", 0.575),
        ("crazy-pineapple", ["9s 2d", ""], "Kc 9d 6h", 0.56),
    ],
)
def test_known_equities(name, hands, board, equity):
    odds = wp.variant(name).equity(hands, board, samples=100_000, seed=1)
    assert odds.equity[0] == pytest.approx(equity, abs=0.01)
    assert odds.assumptions


@pytest.mark.parametrize(
    ("name", "median"),
    [("anaconda", "Flush"), ("u-pick-stud5", "Four of a kind"), ("shifting-sands", "Straight,")],
)
def test_the_usual_winner_of_four(name, median):
    wins = wp.variant(name).winning_hands(4, samples=20_000, seed=1)
    assert wp.describe(wins.median_high).startswith(median)


def best_score(play, half):
    """It is 0 for no hand, and `None` if the last seat in won before it had all its cards."""
    result = play.result
    if play.carried and result is None:
        return 0
    if result is None and play.variant.compiled.outline.is_no_peek:
        result = play.variant.showdown(play.hands, play.board, folded=play.folded)
    return result and max((it.score for it in getattr(result, half) if it), default=0)


def assert_winners_are_those_of_play(game, players, n_played, n_sampled):
    game = wp.Variant(**game.__getstate__() | {"openers": False}) if game.openers else game
    plays = [played_down(game, seed, [choice_of_cards] * players) for seed in range(n_played)]
    wins = game.winning_hands(players, samples=n_sampled, seed=1)
    # Kolmogorov and Smirnov's bound, which one pair of fair samples in 30,000 exceeds.
    bound = 2.35 * math.sqrt(1 / n_played + 1 / n_sampled)
    for half in game.compiled.reported:
        scores = [best_score(play, half) for play in plays]
        played = np.sort([score for score in scores if score is not None])
        counts = collections.Counter(getattr(wins, f"{half}_scores"))
        sampled = np.sort([score or 0 for score in counts.elements()])
        gaps = sampled.searchsorted(sampled, "right") / n_sampled
        gaps -= played.searchsorted(sampled, "right") / n_played
        assert -bound < gaps.min() <= gaps.max() < bound + scores.count(None) / n_played, half


@pytest.mark.parametrize("game", effort(EACH_CHOICE, WITH_CHOICES) + HOUSE_RULES, ids=repr)
def test_the_winners_are_those_of_hands_that_are_played(game):
    assert_winners_are_those_of_play(game, 3, effort(200, 800), effort(4000, 20_000))


@pytest.mark.parametrize("game", WITHOUT_CHOICES, ids=repr)
def test_so_are_the_winners_of_games_with_no_choice(game):
    assert_winners_are_those_of_play(game, 3, effort(25, 150), effort(1000, 20_000))


@settings(max_examples=effort(6, 30), suppress_health_check=list(HealthCheck))
@given(games().filter(lambda game: has_choices(game) or game.compiled.draws))
def test_the_winners_of_house_games_are_those_of_hands_that_are_played(game):
    n_played, n_sampled = effort((100, 2000), (300, 5000))
    assert_winners_are_those_of_play(game, min(3, game.max_players), n_played, n_sampled)


ACES, KINGS = "Ac Ad Ks 7h 4c", "Kc Kd 9s 8h 3c"
COUNTED = [
    ("deuces-wild", [ACES, KINGS], "", "2c 2d Ah Kh 9c 9d 5s 6s Th Jh"),
    ("triple-draw-27", ["Jc 8d 6h 5s 3c", "7c 4d 3h 2s Kc"], "", "2c 4c 5d 6d 7d 8c 9c Qd"),
    ("bummer-draw", [ACES, KINGS], "5d", "2c 5c Ah Kh 9c 9d 7s 6s"),
    ("drawmaha", [ACES, KINGS], "Qs 9h 2d", "2c 5c Ah Kh 9c 9d 7s 6s Qd"),
    ("crazy-pineapple", ["As Ad 7c", "Kh Qh ??"], "", "2h 7h 7d Kd Jh Tc 9c 3s 4s"),
    ("anaconda", ["As Ad Ah 9c 7d 4s ??", "Kc Kd 2c 3c 5d 6h ??"], "", "Ac Kh 4c 9d 8s"),
    ("baseball", ["(4c Ad) Kh 5s 7c", "(Qd Qs) 8h 2c Jd"], "", "4d 3c Ah Kd 6s Tc 2d 8s"),
    ("black-mariah", ["(As Ad) Kh 5s 7c", "(Qd Qh) 8h 2c Jd"], "", "Qs 3c Ah Kd 6s Tc Qc"),
    ("shifting-sands", ["(7c) Kd Kh", "(9c) 9d 2s"], "", "7d 3c Ah Ks 9s Tc 2d"),
    ("u-pick-stud5", ["(7c) Kd Kh", "(9c) 9d 2s"], "", "7d 3c Ah Ks 9s Tc 2d 5h 6h"),
]


@pytest.mark.parametrize(("name", "hands", "board", "left"), COUNTED, ids=[it[0] for it in COUNTED])
def test_exact_and_sampled_odds_agree(name, hands, board, left):
    game = wp.variant(name)
    dead = all_but(*(it.translate(dict.fromkeys(b"()?")) for it in hands), board, left)
    exact = game.equity(hands, board, dead=dead, exact=True)
    sampled = game.equity(hands, board, dead=dead, samples=40_000, seed=1)
    assert (exact.exact, sampled.exact, exact.assumptions) == (True, False, sampled.assumptions)
    assert 0 < abs(sampled.equity[0] - exact.equity[0]) < 4 * sampled.stderr[0]
    assert sampled.p_scoop == pytest.approx(exact.p_scoop, abs=0.01)


def test_one_seed_gives_one_answer_wherever_it_runs(processes):
    names = ["anaconda", "baseball", "black-mariah", "crazy-pineapple", "u-pick-stud5"]
    samples = effort(5000, 30_000)
    with ThreadPoolExecutor(3) as threads:
        ways = [{"threads": 1}, {"threads": 3}, {"executor": threads}, {"executor": processes}]
        for game in map(wp.variant, names):
            for ask, seats in ((game.equity, ANY), (game.winning_hands, 3)):
                first, *others = (ask(seats, samples=samples, seed=1, **way) for way in ways)
                assert others == [first] * 3, game
                assert first != ask(seats, samples=samples, seed=2)


def test_a_seat_is_listed_as_it_is_held():
    pineapple, anaconda = wp.variant("crazy-pineapple"), wp.variant("anaconda")
    before = pineapple.equity(["As Ad 7c", "Kh Qh Jh"], "Ac 9h 2h")
    assert before.equity == pineapple.equity(["As Ad", "Kh Qh"], "Ac 9h 2h", dead="7c Jh").equity
    hands = ["As Ad Ah Ac Kd Ks Kh", "Qs Qd Qh Qc Jd Js Jh"]
    # Each must pass three of its seven cards, but five are the cards that it ends with.
    assert "passes" in anaconda.equity(hands).assumptions[0]
    assert anaconda.equity([hand[:14] for hand in hands]).n_deals == 1
    with pytest.raises(wp.DealError, match="too many"):
        anaconda.equity(["As Ad Ah 9c 9d 4s 2c 3c", ""])


def test_the_cards_kept_are_drawn_to_against_a_hand_that_stands_pat():
    odds = wp.variant("lowball-27").equity(["7c 4d 3h 2s", "9c 8d 6h 5s 3c"])
    assert (odds.equity[0], odds.n_deals) == (12 / 43, 43)


def test_cards_of_an_early_street_are_not_taken_for_those_kept():
    game = wp.Variant(id="house", flow="ddu $ u $ d $ draw 2 $")
    short, whole = (game.equity([it, ""], seed=1) for it in ("(9s 2d) Kh", "(9s 2d ??) Kh ??"))
    assert short.equity == pytest.approx(whole.equity, abs=0.005)


def test_a_hand_listed_with_a_later_card_has_drawn():
    game, hands, board = wp.variant("drawmaha"), ["As Ad 7c 2d 3h", ""], "Kc 9d 6h 2s"
    drawn = game.equity(hands, board, seed=1)
    assert "seat 0 are those held after the draw" in drawn.assumptions[0]
    assert drawn.equity == game.equity(hands, board, draw=["pat", "best"], seed=1).equity
    assert "after the draw" not in str(game.equity(hands, board, draws_left=1, samples=1))


@pytest.mark.parametrize("dead", ["", "Kc 9h Jd", "Kc 9h Jd 2c 3h"])
def test_the_seat_after_a_finished_hand_is_passed_cards_however_short_the_deck(dead):
    hands = ["As Ad Ah Ac 7d", *[""] * 6]
    odds = wp.variant("anaconda").equity(hands, dead=dead, samples=10_000, seed=1)
    assert odds.equity[1:] == pytest.approx([(1 - odds.equity[0]) / 6] * 6, abs=0.02)


def test_no_seat_chooses_by_cards_that_it_cannot_see():
    """It keeps its flush draw, though every spade is dead."""
    game, flop, spades = wp.variant("crazy-pineapple"), "Qs Js 3d", "2s 3s 4s 5s 6s 7s 8s 9s Ts"
    odds = game.equity(["As Ks 3c", "Qd Qh 8c"], flop, dead=spades)
    assert odds.equity == game.equity(["As Ks", "Qd Qh"], flop, dead=f"{spades} 3c 8c").equity


def test_a_washout_ends_the_deal():
    game = wp.variant("black-mariah")
    odds = game.equity(["(As Ad) Qs", "(2c 7d) 9h", "(?? ??) 3c"], folded=[2])
    assert (odds.equity, odds.p_scoop, odds.p_high) == ((0.5, 0.5, 0), (0, 0, 0), (0, 0, 0))
    assert "washed out" in odds.assumptions[0]
    assert game.equity(["(As Qs) Ad", "(2c 7d) 9h"], seed=1).equity[0] > 0.85
    wins = game.winning_hands(4, samples=50_000, seed=1)
    assert wins.high[None] / wins.n_deals == pytest.approx(16 / 52, abs=0.01)


@pytest.mark.parametrize(
    ("options", "down", "exposed"),
    [({}, "4s Kd", "4s"), ({"spade": "low"}, "4s Kd", ""), ({"spade": "low"}, "4s 2s", "4s")],
)
def test_a_four_is_exposed_unless_it_is_worth_more_down(options, down, exposed):
    first, second = down.split()
    deck = f"{first} 7c {second} 8d Jh Qh"
    play = wp.Play(wp.variant("baseball", **options), [200, 200], deck=deck, seed=1)
    assert " ".join(map(str, choice_of_cards(play.view(0)).cards)) == exposed


def test_a_listing_that_cannot_tell_what_happened_is_refused():
    game = wp.Variant(
        id="house",
        flow=["ddddu B2", parts.Down(may_buy_up=True), "$"],
        triggers=[parts.ExtraCard("A", when_exposed=True)],
        wild_rules=[parts.LastUp("7 Q K A")],
    )
    for ask in (game.showdown, game.equity):
        with pytest.raises(wp.DealError, match="exposed and not dealt up.*cannot be told"):
            ask(["(8d 4c 9d Kd) 8c 7h", "(9h Qd 6h 4s 4d) Th As"], "2d 6c")


@pytest.mark.parametrize("game", effort(EACH_CHOICE, WITH_CHOICES), ids=lambda game: game.id)
def test_a_result_says_how_each_choice_was_made(game):
    for result in (game.equity(ANY, samples=1), game.winning_hands(3, samples=1)):
        assert result.assumptions
        assert result.to_dict()["assumptions"] == list(result.assumptions)
        assert "\n".join(result.assumptions) in str(result)


def test_a_seat_keeps_the_straight_flush_that_a_wild_card_is_sure_to_make():
    game, hands = wp.variant("bummer-draw"), ["7d As 5s 4s 6s", "", "", ""]
    kept = game.equity(hands, "2s", draw=[wp.Keep("4s 5s 6s"), *["best"] * 3], seed=1)
    assert game.equity(hands, "2s", seed=1).equity[0] > kept.equity[0] - 0.02


@pytest.mark.parametrize(
    ("offered", "best"), [("9d 5c", "5c"), ("5c 9d", "5c"), ("5c 2d", "2d"), ("2d 5c", "2d")]
)
def test_a_pick_puts_a_straight_flush_between_four_and_five_of_a_kind(offered, best):
    game, (hole, *up) = wp.variant("u-pick-stud5"), ["2s", "Ac", "2c", "2h"]
    # In each round the first seat takes a card, and the other takes the one that it left.
    rounds = [f"{up[0]} Kd 3h", f"{up[1]} Qd 4h", f"{up[2]} Jh 6h"]
    play = wp.Play(game, [200, 200], deck=f"{hole} 7s {' '.join(rounds)} {offered}", seed=1)
    for card in [it for cards in rounds for it in cards.split()[:2]]:
        quietly(play, asked_to("take")).apply(f"take {card}")
    view = quietly(play, asked_to("take")).view(0)
    assert str(choice_of_cards(view)) == f"take {best}"
