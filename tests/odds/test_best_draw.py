"""The way to draw named "best": one choice in every call, and a good one."""

import math

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from odds.every_draw import all_dead_but
from wildpoker import Keep, parts

DEUCES, TRIPLE = wp.variant("deuces-wild"), wp.variant("lowball-27", draws=3)
BUMMER, WIDOW = wp.variant("bummer-draw"), wp.variant("wild-widow")
ACES = "Ac Ad Ks 7h 4c"


def house(flow, **fields):
    return wp.Variant(id="house", flow=flow, **fields)


SOLVED = {
    "high": (wp.variant("draw"), "", 1),
    "four-handed": (DEUCES, "", 3),
    "wild suits": (wp.variant("one-eyed-jacks", max_draw=2), "", 1),
    "own wild rank": (wp.variant("low-card-wild"), "", 1),
    "lowball": (wp.variant("lowball-27"), "", 1),
    "a joker for low": (wp.variant("lowball-joker"), "", 2),
    "the bug": (wp.variant("draw-joker"), "", 1),
    "a widow": (WIDOW, "9h", 1),
    "a spit": (wp.variant("spit-in-the-ocean"), "Kd", 2),
    "split": (wp.variant("k2-draw"), "", 1),
    "badugi": (wp.variant("badugi", draws=1), "", 1),
    "a short deck": (wp.variant("draw", high="short-deck"), "", 1),
    "three draws": (TRIPLE, "", 1),
    "own, two draws": (house("dddd $ draw 2 $ draw 1 $", wild="3", jokers=2), "", 1),
    "own, with a board": (house("ddd B2 $ draw 2 $"), "Ah 8h", 1),
}
# Each with the least lead that it must have. That is small where most pots are shared.
BY_RULE = {
    "wild after the draw": (BUMMER, 0.1),
    "wild by the players": (wp.variant("count-down", form="draw"), 0.17),
    "low": (wp.variant("bummer-draw", pot="low"), 0.16),
    "split": (wp.variant("bummer-draw", pot="split"), 0.015),
    "split, with a qualifier": (wp.variant("bummer-draw", pot="split", qualifier=8), 0.05),
    "stud": (house("ddu $ u $ draw 2 u $", wild_rules=[parts.OwnRank()]), 0.03),
    "seven cards": (house("ddddddd $ draw 3 $"), 0.2),
}
QUICK = ["four-handed", "own wild rank", "a joker for low", "a spit", "split"]
QUICK += ["badugi", "own, two draws", "own, with a board"]
each_solved = pytest.mark.parametrize(
    ("game", "board", "opponents"),
    [pytest.param(*SOLVED[name], id=name) for name in effort(QUICK, SOLVED)],
)


def some_hands(game, board, n):
    deck = np.setdiff1d(list(game.compiled.deck), list(map(int, wp.parse_cards(board))))
    decks = np.random.default_rng(1).permuted(np.tile(deck, (n, 1)), axis=1)
    hands = decks[:, : len(game.compiled.outline.own)]
    # Every list of cards numbers its plain jokers afresh.
    return np.array([list(map(int, wp.parse_cards(text(hand)))) for hand in hands], np.uint8)


def text(codes):
    return " ".join(str(wp.Card(int(code))) for code in codes)


@each_solved
def test_the_first_discard_is_what_is_thrown_from_many(game, board, opponents):
    hands = some_hands(game, board, effort(4, 8))
    thrown = game.discards_many(hands, board, opponents=opponents)
    assert thrown.any()
    for hand, marks in zip(hands, thrown, strict=True):
        first = game.discards(hand, board, opponents=opponents, draw="best")[0]
        assert (text(first.discard), first.stderr) == (text(hand[marks]), 0)


@each_solved
def test_equity_throws_the_same_cards(game, board, opponents):
    hands = some_hands(game, board, 20)
    thrown = game.discards_many(hands, board, opponents=opponents, draws_left=1)
    question = {"draws_left": 1, "samples": 2000, "seed": 1}
    for hand, marks in zip(hands, thrown, strict=True):
        seats, others = [text(hand), *[""] * opponents], ["best"] * opponents
        kept = game.equity(seats, board, draw=[Keep(text(hand[~marks])), *others], **question)
        assert game.equity(seats, board, draw="best", **question) == kept


@each_solved
def test_no_keep_does_clearly_better(game, board, opponents):
    """The solver leaves out that a seat's cards are not the others', which may cost a point."""
    for hand in some_hands(game, board, effort(1, 4)):

        def odds(way, hand=hand):
            seats, ways = [text(hand), *[""] * opponents], [way, *["best"] * opponents]
            return game.equity(seats, board, draw=ways, samples=20_000, seed=1)

        best = odds("best")
        for way in game.discards(hand, board, opponents=opponents, draw="best"):
            other = odds(Keep(way.keep))
            noise = 3 * math.hypot(best.stderr[0], other.stderr[0])
            assert other.equity[0] < best.equity[0] + 0.01 + noise, way


def lead_over_standing_pat(game, board, opponents):
    """What a seat gains by drawing, at a table of others who draw."""
    seats, ways = [""] * (1 + opponents), ["pat", *["best"] * opponents]
    odds = game.equity(seats, board, draw=ways, samples=40_000, seed=1)
    return 1 / len(seats) - odds.equity[0], str(odds)


@each_solved
def test_the_solved_draw_clearly_beats_standing_pat(game, board, opponents):
    lead, table = lead_over_standing_pat(game, board, opponents)
    assert "makes the solved draw" in table
    assert lead > 0.08


@pytest.mark.parametrize(("game", "least"), BY_RULE.values(), ids=BY_RULE)
def test_a_draw_by_rule_clearly_beats_standing_pat(game, least):
    lead, table = lead_over_standing_pat(game, "", 1)
    assert "a good draw, by rule" in table
    assert lead > least


@pytest.mark.parametrize("flow", ["ddddd $ draw 3 $", "ddddddddd $ draw 3 $"])
@pytest.mark.parametrize(("opponents", "wild"), [(1, "2c"), (2, "3d")])
def test_it_keeps_the_rank_that_the_players_will_make_wild(flow, opponents, wild):
    game = house(flow, wild_rules=[parts.PlayerCount()])
    hand = ["2c", "3d", "Ks", "Jh", "7c", "Qd", "8s", "6h", "9s"][: flow.index(" ")]
    assert not game.discards_many([hand], opponents=opponents)[0, hand.index(wild)]


def test_it_plays_against_hands_that_draw_and_not_against_hands_as_dealt():
    game, hand = wp.variant("lowball-27"), "Qc 7d 5h 3s 2c"
    assert game.discards(hand, draw="pat")[0].discard == ()
    assert text(game.discards(hand, opponents=3, draw="best")[0].discard) == "Qc"
    against = [game.discards(hand, opponents=3, draw=it)[0].strength for it in ("best", "pat")]
    assert against[0] < against[1] - 0.1


def test_by_default_every_draw_of_the_game_is_solved():
    def ask(**draws):
        return TRIPLE.equity(["Jc 7d 5h 3s 2c", ""], samples=2000, seed=1, **draws)

    assert ask() == ask(draws_left=3) != ask(draws_left=1)


def test_it_draws_more_with_more_draws_left_or_more_to_beat():
    def thrown(**table):
        return TRIPLE.discards_many(["Jc 7d 5h 3s 2c"], **table).sum()

    assert (thrown(draws_left=1), thrown(), thrown(draws_left=1, opponents=5)) == (0, 1, 1)


def test_it_does_not_see_the_other_seats_or_the_dead_cards():
    game, hands = wp.variant("draw"), ["Kh Qh 9h 4h 7c", "Kc Qc 9s 4s 6d"]
    # It is ahead, and every card left puts it behind.
    dead = all_dead_but(game, *hands, "2c 3c 5c 2d 3d 5d")
    assert game.equity(hands, dead=dead, draw="pat").equity == (1, 0)
    assert game.equity(hands, dead=dead, draw=["best", "pat"]).equity == (0, 1)


def test_in_equity_it_does_not_see_a_wild_card_that_is_turned_after_the_draw():
    def odds(way):
        return BUMMER.equity([ACES, "Kc Kd Kh 8h 3c"], "Jd 4s", draw=[way, "pat"])

    assert odds("best") == odds(Keep("Ac Ad Ks")) != odds(Keep("Ac Ad 4c"))
    assert text(BUMMER.discards(ACES, "Jd 4s", draw="best")[0].keep) == "Ac Ad 4c"


def test_the_strength_of_a_discard_is_near_its_equity():
    game = wp.variant("draw")
    for way in game.discards("9c 9d Kh 5h 3h", draw="best")[:6]:
        ways = [Keep(way.keep), "best"]
        odds = game.equity(["9c 9d Kh 5h 3h", ""], draw=ways, samples=100_000, seed=1)
        assert way.strength == pytest.approx(odds.equity[0], abs=0.015)


def test_dead_cards_change_the_strengths():
    def best(dead):
        return text(
            wp.variant("draw").discards("Jh Th 9h 4h 2c", dead=dead, draw="best")[0].discard
        )

    assert best("") == "2c"
    assert best("2h 3h 5h 6h 7h 8h Qh Kh Ah") != "2c"


def test_where_it_is_not_solved_a_discard_is_sampled():
    ways = BUMMER.discards(ACES, "5d", draw="best")
    assert len(ways) == 1 + 5 + 10
    for way in ways[0], ways[-1]:
        odds = BUMMER.equity([ACES, ""], "5d", draw=[Keep(way.keep), "best"], seed=1)
        assert 0 < way.stderr < 0.004
        assert abs(way.strength - odds.equity[0]) < 4 * math.hypot(way.stderr, odds.stderr[0])
        assert way.to_dict()["stderr"] == way.stderr


def test_suits_and_order_do_not_matter():
    hands = some_hands(DEUCES, "", 2000)
    thrown = DEUCES.discards_many(hands)
    assert np.array_equal(DEUCES.discards_many(hands[:, ::-1]), thrown[:, ::-1])
    # Equal cards may change places, so only the ranks thrown are compared.
    ranks = [np.sort(np.where(DEUCES.discards_many(it), it // 4, 99)) for it in (hands, hands ^ 1)]
    assert np.array_equal(*ranks)


@pytest.mark.parametrize(("game", "most"), [(DEUCES, 3), (BUMMER, 2), (TRIPLE, 5)])
def test_many_hands_keep_to_the_limit_on_any_threads(game, most):
    hands = wp.random_hands(100_000, 5, seed=1)
    thrown = game.discards_many(hands, threads=1)
    assert (thrown.shape, thrown.dtype, thrown.sum(axis=1).max()) == (hands.shape, bool, most)
    assert np.array_equal(game.discards_many(hands.astype(np.int64), threads=2), thrown)


TEXTS = [ACES, "2c 9h Th Jh 3s"]
ROWS = [text.split() for text in TEXTS]
CODES = [[int(wp.Card(word)) for word in row] for row in ROWS]
THROWN = [[False, False, True, True, True], [False, False, False, False, True]]


@pytest.mark.parametrize("hands", [TEXTS, ROWS, CODES], ids=["texts", "words", "codes"])
@pytest.mark.parametrize(
    "container",
    [
        "builtins.tuple",
        "numpy.array",
        "pandas.Series",
        "polars.Series",
        "pyarrow.array",
    ],
)
def test_many_hands_come_in_any_column(hands, container):
    library, name = container.split(".")
    column = getattr(pytest.importorskip(library), name)(hands)
    assert DEUCES.discards_many(column, opponents=3).tolist() == THROWN


@pytest.mark.parametrize("hands", [ROWS, CODES], ids=["words", "codes"])
@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_many_hands_come_in_a_table(hands, library):
    columns = dict(zip("abcde", zip(*hands, strict=True), strict=True))
    frame = pytest.importorskip(library).DataFrame(columns)
    assert DEUCES.discards_many(frame, opponents=3).tolist() == THROWN


@pytest.mark.parametrize("hands", [[], np.empty((0, 4), int)])
def test_no_hands_have_no_discards(hands):
    assert wp.variant("spit-in-the-ocean").discards_many(hands, "Kd").shape == (0, 4)


@pytest.mark.parametrize(
    ("game", "hands", "more", "error", "message"),
    [
        (wp.variant("stud5"), TEXTS, {}, wp.RulesError, "no draw"),
        (WIDOW, TEXTS, {}, wp.RulesError, "not yet known.*give the board"),
        (WIDOW, TEXTS, {"board": "3s"}, wp.DuplicateCardError, "row 1: 3s"),
        (DEUCES, TEXTS, {"board": "3d"}, wp.DealError, "board has too many"),
        (DEUCES, TEXTS, {"opponents": 8}, wp.DealError, "from 1 to 7"),
        (DEUCES, TEXTS, {"draws_left": 0}, wp.RulesError, "must be 1, not 0"),
        (TRIPLE, TEXTS, {"draws_left": 0}, wp.RulesError, "from 1 to 3, not 0"),
        (DEUCES, ACES, {}, TypeError, "a text for each hand"),
        (DEUCES, None, {}, TypeError, "hands"),
        (DEUCES, np.ones((2, 5)), {}, TypeError, "whole numbers"),
        (DEUCES, CODES[0], {}, wp.DealError, r"shape \(n, 5\).*not \(5,\)"),
        (DEUCES, [[1, 2, 3, 4]], {}, wp.DealError, r"not \(1, 4\)"),
        (DEUCES, [ACES, "Ac Ad"], {}, wp.DealError, "row 1: .*all its 5 cards"),
        (DEUCES, [ACES, "Ac Ad ?? 3c 4c"], {}, wp.CardError, "row 1: .*must be known"),
        (DEUCES, [ACES, "Ac Ad Xx 3c 4c"], {}, wp.DealError, "row 1: the joker"),
        (DEUCES, [*CODES, [1, 2, 3, 4, 4]], {}, wp.DuplicateCardError, "row 2: 3c"),
        (DEUCES, [*CODES, [1, 2, 3, 4, 261]], {}, wp.CardError, "row 2: 261"),
        (DEUCES, [*CODES, [1, 2, 3, 4, -1]], {}, wp.CardError, "row 2: -1"),
    ],
)
def test_many_hands_that_cannot_draw_are_refused(game, hands, more, error, message):
    with pytest.raises(error, match=message):
        game.discards_many(hands, **more)
