"""Questions about the draw that have no answer, or too long a one."""

import math
import re

import pytest

import wildpoker as wp
from wildpoker import Keep
from wildpoker.odds.choices import strategies

DEUCES, HOLDEM = wp.variant("deuces-wild"), wp.variant("holdem")
TRIPLE, JOKER = wp.variant("lowball-27", draws=3), wp.variant("draw-joker")
ACES, KINGS = "Ac Ad Ks 7h 4c", "Kc Kd 9s 8h 3c"


@pytest.mark.parametrize(
    ("game", "hand", "keep", "message"),
    [
        (DEUCES, KINGS, Keep("Kc Kh"), f"cannot keep Kc Kh: its known cards are {KINGS}$"),
        (DEUCES, KINGS, Keep("Ac Ad"), "cannot keep Ac Ad"),
        (DEUCES, "Kc ?? ??", Keep("Kc Kd"), "its known cards are Kc$"),
        (DEUCES, "", Keep("Kc Kd"), "none of its cards is known"),
        (TRIPLE, wp.Range("KcKd, KcKh"), Keep("Kc Kd"), "its known cards are Kc$"),
        (JOKER, KINGS, Keep("Xx Kc Kd"), "cannot keep Xx Kc Kd"),
        (JOKER, "Xx Kc", Keep("Xx Xx"), "cannot keep Xx Xx"),
        (DEUCES, KINGS, Keep("Kc"), "would draw 4 cards, but the game allows 3"),
        (DEUCES, KINGS, Keep("Kc Kd", "Xx Kc Kd 3c 4d"), "until of seat 1: .*joker"),
        (TRIPLE, KINGS, Keep("3c", "9s"), "until of seat 1: 9s is not five cards"),
        (wp.variant("lowball-joker", qualifier=8), KINGS, Keep("3c", KINGS), "does not qualify"),
    ],
)
def test_a_keep_that_cannot_be_played_names_its_seat(game, hand, keep, message):
    with pytest.raises(wp.DealError, match=message) as caught:
        game.equity([ACES, hand], draw=["pat", keep])
    assert caught.value.seat == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["Ac ??"], "must be known"), (["Ac Ac"], "twice"), (["Ac", ""], "until has no cards")],
)
def test_a_keep_needs_cards(arguments, message):
    with pytest.raises(wp.CardError, match=message):
        Keep(*arguments)


@pytest.mark.parametrize(
    "ask",
    [
        lambda game, **more: game.equity(["", ""], **more),
        lambda game, **more: game.winning_hands(2, **more),
        lambda game, **more: game.starting_hands(2, **more),
    ],
    ids=["equity", "winning_hands", "starting_hands"],
)
@pytest.mark.parametrize(
    ("game", "more", "error", "message"),
    [
        (HOLDEM, {"draw": "best"}, wp.RulesError, "holdem has no draw"),
        (HOLDEM, {"draw": ["pat", Keep("")]}, wp.RulesError, "holdem has no draw"),
        (HOLDEM, {"draws_left": 1}, wp.RulesError, "takes no draws_left"),
        (DEUCES, {"draws_left": 2}, wp.RulesError, "from 0 to 1, not 2"),
        (TRIPLE, {"draw": "best", "draws_left": 4}, wp.RulesError, "from 0 to 3, not 4"),
        (TRIPLE, {"draw": "best", "draws_left": -1}, wp.RulesError, "from 0 to 3, not -1"),
        (TRIPLE, {"draw": "best", "draws_left": True}, TypeError, "draws_left"),
        (HOLDEM, {"draws_left": "1"}, TypeError, "draws_left"),
        (DEUCES, {"draw": []}, wp.DealError, "each of 2 seats, not 0"),
        (DEUCES, {"draw": ["best"]}, wp.DealError, "each of 2 seats, not 1"),
        (DEUCES, {"draw": ["best"] * 4}, wp.DealError, "each of 2 seats, not 4"),
        (DEUCES, {"draw": "bset"}, wp.RulesError, "did you mean 'best'"),
        (DEUCES, {"draw": "Ac Ad"}, wp.RulesError, "give a Keep"),
        (DEUCES, {"draw": True}, TypeError, "not bool"),
        (DEUCES, {"draw": ["best", None]}, TypeError, "not NoneType"),
        (DEUCES, {"draw": Keep("Ac Ad")}, wp.DealError, "seat 0 cannot keep"),
        (wp.variant("k2-draw"), {"draw": Keep("", ACES)}, wp.RulesError, "split pot.*until"),
    ],
)
def test_a_way_to_draw_must_fit_the_game(ask, game, more, error, message):
    with pytest.raises(error, match=message):
        ask(game, samples=1, **more)


@pytest.mark.parametrize(
    ("game", "hands", "draw"),
    [
        (DEUCES, ["", ""], "best"),
        (DEUCES, [ACES, "", ""], "best"),
        (DEUCES, ["AA", "", ""], "best"),
        (TRIPLE, [""] * 8, "best"),
        (TRIPLE, [ACES, KINGS], Keep("", "7c 5d 4h 3s 2c")),
        (wp.variant("wild-widow"), ["", ""], "best"),
        (wp.variant("bummer-draw"), ["", ""], "best"),
    ],
)
def test_an_endless_count_is_refused_before_any_solving(monkeypatch, game, hands, draw):
    monkeypatch.setattr(strategies, "solved_draw", lambda *_: pytest.fail("it solved the draw"))
    with pytest.raises(wp.DealError, match="samples=1_000_000") as caught:
        game.equity(hands, draw=draw, exact=True, progress=lambda *_: pytest.fail("it began"))
    size, limit = sizes_in(caught.value)
    assert size > 100 * limit > 0


def test_the_size_in_a_refusal_is_right_to_two_figures():
    with pytest.raises(wp.DealError) as caught:
        TRIPLE.equity([ACES, KINGS], draw=Keep(""), exact=True)
    assert sizes_in(caught.value)[0] == pytest.approx(math.comb(42, 5) * math.comb(37, 5), rel=0.05)


def test_a_count_that_the_solved_draws_make_small_is_not_refused():
    odds = TRIPLE.equity(["7c 5d 4h 3s 2c", "7d 6h 4s 3c 2d"], draw="best", exact=True)
    assert (odds.equity, odds.n_deals) == ((1, 0), 1)


def sizes_in(error):
    return [float(it.replace(",", "")) for it in re.findall(r"about ([\d,.e+]+)", str(error))]


def test_discards_says_that_its_way_to_draw_is_the_opponents_too():
    with pytest.raises(wp.DealError, match=r"for the opponents too.*seat 1 cannot keep Ac Ad"):
        DEUCES.discards(ACES, draw=Keep("Ac Ad"))
