"""The wild rules, the listings and the options of the classic home games."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

import wildpoker as wp
from games.support import each_game, ranks
from wildpoker import parts
from wildpoker.prose.search import search_games

SAMPLES = Path(__file__).parents[1] / "samples"
NIGHT = wp.variant("night-baseball")


@pytest.mark.parametrize(
    ("up", "wild"),
    [
        ("3c 2d 9h 4s 3h Kd 8c 8d", "threes, as the three of hearts was the last"),
        ("3c 4d 9h 4s 3h Kd 8c 8d", "nothing, as no deuce was dealt up"),
        ("2c 3d 4h 2s 5h 3h 6c 7d", "sevens"),
    ],
)
def test_the_rank_of_sequence_climbs_in_turn(up, wild):
    first, second = (" ".join(up.split()[seat::2]) for seat in (0, 1))
    result = wp.variant("sequence").showdown([f"(As Ad Qc) {first}", f"(Js Jd Tc) {second}"])
    assert f"Wild: {wild}" in str(result)


def test_a_rank_climbs_no_higher_than_the_ace():
    game = wp.Variant(id="top", flow="du $ u $ u $ u $", wild_rules=[parts.ClimbingRank("K")])
    assert "Wild: aces" in str(game.showdown(["(5c) Kc 2d 3d 9s", "(6c) Ad 2h 3h 8s"]))


def test_a_folded_seats_cards_count_in_the_sequence():
    game, hands = wp.variant("sequence"), ["(As Ad Qc) 9c 3d 8h 7s", "(Js Jd Tc) Kc Kd 6h 6s"]
    assert "Wild: threes" in str(game.showdown([*hands, "(?? ??) 2c"], folded=[2]))
    with pytest.raises(wp.DealError, match="list its up cards"):
        game.showdown([*hands, ""], folded=[2])
    assert ranks(game.showdown([*hands, ""], folded=[2], wild_rank="3").high)[0] == "AAAQ9"


def test_a_player_picks_a_wild_rank_for_each_half():
    hands = ["(Kc Ah 2c) 2d 2h Kd 9s", "(5s Qs 7h) Td Tc 5d Jh"]
    result = wp.variant("pick-your-wild", pot="split").showdown(hands)
    assert (ranks(result.high)[0], ranks(result.low)[0]) == ("KKKKK", "9432A")
    assert "own wild: deuces for high" in str(result)
    assert "own wild: kings for low" in str(result)


@pytest.mark.parametrize(("name", "kept"), [("anaconda", 5), ("crazy-pineapple", 2)])
def test_a_showdown_lists_the_cards_that_a_seat_ends_with(name, kept):
    game = wp.variant(name)
    hands, board = game.deal(1, 3, seed=1)
    assert hands.shape == (1, 3, kept)
    spare = next(card for card in range(52) if card not in hands and card not in board)
    listed = [[*hands[0, 0], spare], *hands[0, 1:]]
    assert game.showdown(listed, board[0], folded=[0]).shares[0] == 0
    with pytest.raises(wp.DealError, match=f"leaves a player {kept}; list those that it keeps"):
        game.showdown(listed, board[0])


@pytest.mark.parametrize("players", [2, 7])
def test_every_four_of_night_baseball_brings_a_card_as_far_as_the_deck_goes(players):
    hands, _ = NIGHT.deal(3000, players, seed=1)
    extra, fours = (hands[..., 7:] != 255).sum(axis=2), (hands // 4 == 2).sum(axis=2)
    assert hands.shape[2] == 11
    assert (hands[..., 7:] // 4 == 2).any()
    assert (extra <= fours).all()
    assert (extra.sum(axis=1) == np.minimum(fours.sum(axis=1), 52 - 7 * players)).all()


def test_a_hand_of_night_baseball_has_seven_to_eleven_cards():
    other, cards = "Ks Kd Qh Jh 8c 7c 2d", "4c 4d 4h 4s 5c 6d 8h Tc Jc Qc Ac As".split()  # noqa: SIM905
    for count in range(7, 12):
        assert ranks(NIGHT.showdown([cards[:count], other]).high)[0].startswith("4444")
    for count, fault in ((6, "too few"), (12, "too many")):
        with pytest.raises(wp.DealError, match=fault):
            NIGHT.showdown([cards[:count], other])


def test_odds_give_a_listed_four_its_card():
    hands = ["4c 2c 5d 7h Jc Qd Ks", "8c 8d Th 6s 2d 5h Kd"]
    dead = "4d 4h 4s"
    odds = NIGHT.equity(hands, dead=dead)
    assert (odds.exact, odds.n_deals) == (True, 35)
    assert NIGHT.equity([hands[0] + " As", hands[1]], dead=dead).n_deals == 1


def test_a_washout_is_no_part_of_a_showdown_or_the_odds():
    hands = ["(Ks 4d 9c) Qs Ad Ah 2c", "(3s Js 7h) 7d 7c 2d 2h"]
    mariah, chicago = wp.variant("black-mariah"), wp.variant("chicago")
    assert mariah.showdown(hands) == chicago.showdown(hands)
    assert mariah.deal(50, 4, seed=1) == chicago.deal(50, 4, seed=1)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("holdem", {"spade": "high"}),
        ("razz", {"spade": "low"}),
        ("stud7", {"spade": "high", "pot": "split"}),
        ("dr-pepper", {"form": "draw", "spade": "high"}),
        ("draw", {"washout": "Qs"}),
        ("woolworth", {"fee": 3}),
    ],
)
def test_an_option_that_does_not_apply(name, options):
    with pytest.raises(wp.RulesError, match="does not apply"):
        wp.variant(name, **options)


def test_the_options_make_the_games_and_lapse_with_the_pot_or_the_form():
    def rules(game):
        return game.flow, game.triggers, game.contests

    assert rules(wp.variant("chicago", washout="qs")) == rules(wp.variant("black-mariah"))
    assert rules(wp.variant("chicago", spade="low")) == rules(wp.variant("low-chicago"))
    assert rules(wp.variant("baseball", washout="Qs")) == rules(wp.variant("rainy-day-baseball"))
    assert rules(wp.variant("black-mariah", spade=None, washout="none"))[1:] == ((), ())
    assert wp.variant("chicago", pot="split").contests == ()
    spaded = wp.variant("dr-pepper", spade="high", washout="Qs")
    assert spaded.with_options(form="draw") == wp.variant("dr-pepper", form="draw")


def test_the_stored_game_of_format_2():
    game = wp.load_variant(SAMPLES / "whole-game-2.toml")
    assert game.contests == (parts.EachWay(("top", "bottom")), parts.BestCard("h", highest=False))
    assert game.wild_rules == (parts.ClimbingRank("5"), parts.ChosenRank(way=1))
    assert game.triggers == (parts.PayOrFold("9", fee=3), parts.Washout("Qs"))
    assert game.flow == parts.flow("ddddu $ give 2 $ drop 1 B4 u $")
    stored = (SAMPLES / "whole-game-2.toml").read_text(encoding="utf-8")
    assert tomllib.loads(game.to_toml()) == tomllib.loads(stored) | {"format": 3}


@each_game
def test_the_rules_end_with_where_houses_differ_and_an_option_that_the_game_takes(game):
    line = game.rules_text().splitlines()[-1]
    named = [piece.partition(")")[0] for piece in line.split("(option ")[1:]]
    assert line.startswith("Houses differ on ")
    assert named
    assert set(named) <= set(game.options)


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("Chicago", "chicago low-chicago"),
        ("stud spade", "chicago low-chicago black-mariah rainy-day-baseball"),
        ("pass the TRASH", "anaconda"),
        ("baseb", "baseball rainy-day-baseball night-baseball yankey-baseball"),
        ("badugi", "badugi badacey badeucy razzdugi"),
        ("canasta", ""),
    ],
)
def test_a_search_finds_games_by_their_names_and_rules(search, found):
    assert [game.id for games in search_games(search).values() for game in games] == found.split()
