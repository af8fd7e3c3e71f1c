"""In or out, and matching the pot: in Guts, and in house games made of its parts."""

import pytest

import wildpoker as wp
from play.helpers import act, legal, quietly, round_robin, start
from wildpoker import parts
from wildpoker.catalogue.toml_files import from_toml

THREE = (20, 20, 20)
DECK = round_robin("2c 2d", "As Kd", "9h 8h")
each_way_to_declare = pytest.mark.parametrize("declare", ["simultaneous", "consecutive"])


def declared(play, words):
    for seat, word in enumerate(words.split()):
        play.apply(f"declare {word}", seat=seat)
    return play


def guts(words, stacks=THREE, deck=DECK, carried=0, stakes=None, **options):
    return declared(start("guts", stacks, deck, carried, options, **stakes or {}), words)


def chips(play):
    return play.payoffs, play.carried


def house(*flow, **fields):
    return wp.Variant(id="house", flow=flow, **{"settlement": parts.MatchPot()} | fields)


def test_everyone_antes_unless_a_pot_was_carried_in():
    play = start("guts", THREE)
    assert (play.stacks, play.pot, legal(play)) == ((19, 19, 19), 3, "0: declare in, declare out")
    play = start("guts", THREE, carried=8)
    assert (play.stacks, play.pot) == (THREE, 8)


@each_way_to_declare
@pytest.mark.parametrize(
    ("words", "payoffs", "carried"),
    [
        ("in in in", (2, -4, -4), 6),
        ("out in in", (-1, 2, -4), 3),
        ("out out in", (-1, -1, 2), 0),
        ("out out out", (-1, -1, -1), 3),
    ],
)
def test_the_best_hand_in_takes_the_pot_and_the_others_match_it(declare, words, payoffs, carried):
    assert chips(guts(words, declare=declare)) == (payoffs, carried)


def test_equal_hands_share_the_pot_and_neither_matches_it():
    deck = round_robin("Ac Kc", "As Kd", "9h 8h")
    assert chips(guts("in in in", deck=deck, carried=7)) == ((4, 3, -7), 7)
    odd_chip_stays = guts("in in out", deck=deck, carried=7, stakes={"odd_chip": "carry"})
    assert chips(odd_chip_stays) == ((3, 3, 0), 1)


def test_only_those_who_are_in_show_and_not_one_who_is_alone():
    play = guts("in out in")
    assert play.view(None).hands == ("2c 2d", "?? ??", "9h 8h")
    assert play.view(None).declared == ("in", "out", "in")
    assert (play.folded, play.result.shares) == ((1,), (1, 0, 0))
    assert "To match the pot: seat 2." in str(play.result)
    alone = guts("in out out")
    assert (alone.result, set(alone.view(None).hands)) == (None, {"?? ??"})


@pytest.mark.parametrize(
    ("ghost", "payoffs", "carried"),
    [("Ac Qc", (-1, 2, -1), 0), ("Ac Kc", (-1, -4, -1), 6), ("3c 3d", (-1, -4, -1), 6)],
)
def test_a_player_in_alone_must_beat_the_ghost(ghost, payoffs, carried):
    play = guts("out in out", deck=DECK + ghost, ghost=True)
    assert chips(play) == (payoffs, carried)
    assert {f"The ghost has {ghost}", "Seat 1 shows As Kd"} <= set(play.view(0).log)
    for seat in (None, 0, 1):
        assert chips(wp.replay(play.history(seat))) == chips(play)


def test_two_who_are_in_meet_no_ghost():
    assert chips(guts("in in out", deck=DECK + "Ac Ad", ghost=True)) == ((2, -4, -1), 3)


def test_the_cap_is_the_most_that_is_won_or_matched():
    assert chips(guts("in in in", carried=12, cap=5)) == ((5, -5, -5), 17)
    assert chips(guts("out in out", carried=12, cap=5)) == ((0, 5, 0), 7)
    lost = guts("out out in", deck=DECK + "Ac Ad", carried=12, cap=5, ghost=True)
    assert chips(lost) == ((0, 0, -5), 17)


def test_a_player_wins_no_more_than_they_could_have_matched():
    assert chips(guts("in in in", (4, 20, 7), carried=12)) == ((4, -12, -7), 27)
    assert chips(guts("in out out", (4, 20, 7), carried=12)) == ((4, 0, 0), 8)
    # The ante takes all that seat 0 has, and there is no side pot for the second best hand.
    assert chips(guts("in in out", (1, 20, 20), stakes={"ante": 2})) == ((-1, -7, -2), 10)


def test_a_view_says_what_a_loss_would_cost():
    play = start("guts", (4, 20, 20), carried=12, options={"cap": 9})
    assert [play.view(0).fee, act(play, "0 declare in").view(1).fee] == [4, 9]
    assert play.view(1).prompt == "declare in or out, with 9 to match on a loss"


def test_the_rake_is_on_what_is_won_and_losers_match_the_pot_as_it_was():
    stakes = {"rake": wp.Rake(share=0.1)}
    play = guts("in in out", (50, 50, 50), carried=20, stakes=stakes)
    assert (*chips(play), play.rake) == ((18, -20, 0), 20, 2)
    assert guts("out out out", carried=20, stakes=stakes).rake == 0
    assert guts("out in out", deck=DECK + "Ac Ad", carried=20, stakes=stakes, ghost=True).rake == 0


def test_a_royalty_needs_a_hand_that_is_shown():
    stakes = {"royalties": {wp.Category.ONE_PAIR: 2}}
    assert chips(guts("in in out", stakes=stakes)) == ((6, -6, -3), 3)
    assert chips(guts("in out out", stakes=stakes)) == ((2, -1, -1), 0)
    haunted = guts("in out out", deck=DECK + "Ac Ad", stakes=stakes, ghost=True)
    assert chips(haunted) == ((0, -3, -3), 6)


def test_a_secret_choice_is_in_no_view_or_history_until_all_have_chosen():
    one, other = guts("in out"), guts("out in")
    for seat in (None, 2):
        assert one.view(seat) == other.view(seat)
        assert str(one.view(seat)) == str(other.view(seat))
    assert one.history(2) == other.history(2)
    assert wp.replay(one.history(2)).to_act == 2
    assert one.view(1).declared == (None, "out", None)


def test_in_turn_a_choice_is_heard_at_once_and_the_last_player_is_still_asked():
    play = guts("out out", declare="consecutive")
    assert (play.view(2).declared, play.folded) == (("out", "out", None), (0, 1))
    assert legal(play) == "2: declare in, declare out"


def test_a_forfeit_is_out_unless_the_table_has_heard_in():
    secret, aloud = guts("in in"), guts("in in", declare="consecutive")
    for play in (secret, aloud):
        play.forfeit(0)
        play.apply("declare out")
    assert (chips(secret), chips(aloud)) == (((-1, 2, -1), 0), ((-4, 2, -1), 3))
    nobody = start("guts")
    nobody.forfeit(0)
    nobody.forfeit(1)
    assert chips(nobody) == ((-1, -1), 2)


def test_a_history_is_not_settled_by_a_guess():
    text = guts("out in out", deck=DECK + "Ac Qc", ghost=True).history()
    assert wp.replay(text.replace("dt AcQc", "dt Ac??")).payoffs is None
    assert chips(wp.replay(text.replace("p2 sm AsKd", "p2 sm"))) == ((-1, -4, -1), 6)
    with pytest.raises(wp.HistoryError, match="depends on whether p2 is in or out"):
        wp.replay(text.replace("declare in", "declare ?"))


def test_a_showdown_takes_in_and_out():
    game, hands = wp.variant("guts"), ["2c 2d", "As Kd", "9h 8h"]
    assert game.showdown(hands, declared=["out", "in", "in"]) == game.showdown(hands, folded=[0])
    with pytest.raises(wp.DealError, match="nobody is in"):
        game.showdown(hands, declared=["out"] * 3)
    with pytest.raises(wp.DealError, match="unknown declaration of seat 0 'high'"):
        game.showdown(hands, declared=["high"] * 3)


def test_in_odds_everyone_is_in():
    odds = wp.variant("guts", ghost=True).equity(["Kc Kd", ""])
    # Of the 1,225 other hands, six are aces and one is the other kings.
    assert odds.equity[0] == pytest.approx(1218.5 / 1225)
    assert odds.assumptions == ("Everyone is in, and cards speak.", "The ghost is left out.")


def test_the_explanation_does_not_promise_the_whole_pot():
    play = guts("in in in", (1, 20, 20), cap=2)
    assert play.payoffs[0] == -1
    assert "all to seat 0, up to what they could have matched and the cap of 2." in str(play.result)


@pytest.mark.parametrize("alone", [{"folded": [1]}, {"declared": ["in", "out"]}])
def test_a_showdown_does_not_skip_the_ghost(alone):
    assert wp.variant("guts").showdown(["3c 2d", "As Ad"], **alone).shares == (1, 0)
    with pytest.raises(wp.DealError, match="must beat the ghost"):
        wp.variant("guts", ghost=True).showdown(["3c 2d", "As Ad"], **alone)


def test_a_game_of_three_cards_in_toml():
    game = from_toml(
        'flow = ["ddd", {kind = "in-or-out"}]\nwild = "2"\nsettlement = {kind = "match-pot"}',
        wp.Variant,
    )
    assert (game.declare, game.options["ghost"]) == ("simultaneous", False)
    play = start(game, deck=round_robin("2c 5d 5h", "As Ad Kh"))
    assert chips(declared(play, "in in")) == ((1, -3), 2)


def test_a_lone_player_draws_and_sees_the_board_before_the_ghost_is_dealt():
    game = house("dd", parts.InOrOut(), "draw 1 B1", settlement=parts.MatchPot(ghost=True))
    play = declared(start(game, deck=round_robin("3c 7d", "4c 8d") + "Ks Kd As Qs"), "in out")
    assert chips(act(play, "0 discard 3c")) == ((1, -1), 0)
    assert "The ghost has As Qs" in play.view(1).log


def test_in_a_split_pot_cards_speak_and_only_those_with_no_share_match():
    deck = round_robin("Ac Ad Ah Kc Kd", "2c 3d 4h 5s 7c", "9c 9d Th Js Qc")
    play = start(house("ddddd", parts.InOrOut(), pot="split"), THREE, deck, carried=8)
    assert chips(declared(play, "in in in")) == ((4, 4, -8), 8)


def test_without_the_settlement_losing_costs_nothing():
    play = start(house("dd", parts.InOrOut(), settlement=None), THREE, DECK, carried=4)
    assert play.view(0).fee == 0
    assert chips(declared(play, "in in out")) == ((6, -1, -1), 0)


def test_with_betting_a_fold_escapes_and_a_bet_all_in_can_win():
    moves = "0 bet 4, 1 call, 2 fold"
    play = act(start(house("dd $"), (5, 20, 20), DECK, limit="no"), moves)
    # Seat 0 takes the bets, but has nothing left with which it could have matched the antes.
    assert chips(play) == ((3, -16, -1), 14)
    assert chips(quietly(start(house("dd $"), THREE, DECK))) == ((2, -4, -4), 6)


GHOST = {"settlement": parts.MatchPot(ghost=True)}


@pytest.mark.parametrize(
    ("flow", "fields", "fault"),
    [
        ([parts.InOrOut(), "dd"], {}, "comes before any card is dealt"),
        (["d", parts.InOrOut(), "d", parts.InOrOut()], {}, "only one InOrOut"),
        (["dd"], {}, "no betting round, and no in or out"),
        (["dd", parts.InOrOut()], {"forced_bet": "blinds"}, "need a betting round before"),
        (["dd", parts.InOrOut()], {"wild_rules": [parts.PlayerCount()]}, "betting round after"),
        (["dd $"], GHOST, "ghost, which needs an InOrOut"),
        (["du", parts.InOrOut()], GHOST, "ghost, which cannot go with this Up"),
    ],
)
def test_what_cannot_work_is_refused(flow, fields, fault):
    with pytest.raises(wp.RulesError, match=fault):
        house(*flow, **fields)


def test_options_and_stakes_that_cannot_work_are_refused():
    for options in ({"cap": 0}, {"declare": "cards-speak"}, {"pot": "low"}):
        with pytest.raises(wp.RulesError):
            wp.variant("guts", **options)
    with pytest.raises(wp.RulesError, match="no blinds or bring-in: use an ante"):
        start("guts", blinds=(1, 2))


def test_the_deck_keeps_a_hand_for_the_ghost():
    flow = "ddddd", parts.InOrOut()
    assert (house(*flow).max_players, house(*flow, **GHOST).max_players) == (10, 9)
