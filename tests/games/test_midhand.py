"""What is wild, and which hand is best, before the showdown."""

import wildpoker as wp
from games.support import ranks
from play.helpers import quietly, start
from wildpoker.prose.phrases import wild_now_words
from wildpoker.showdown.deal_input import read_deal


def position(name, hands, board=None, folded=(), **options):
    game = wp.variant(name, **options)
    return game, read_deal(game, hands, board, folded)[0]


def wild_now(game, deal, viewer):
    return wild_now_words(game, *game.compiled.plan.wild_now(deal, viewer)[0])


def best_so_far(game, deal, viewer):
    return game.compiled.plan.best_so_far(deal, viewer)


def best_showing(game, deal):
    return game.compiled.plan.best_showing(deal)


def test_a_later_card_undercuts_the_wild_rank():
    early = position("low-in-the-high", ["(4c 4d) Qd Qc Ad", ""])
    assert ranks(best_so_far(*early, viewer=0)) == ["QQQQA", None]
    late = position("low-in-the-high", ["(4c 4d) Qd Qc Ad 2c", ""])
    assert wild_now(*late, viewer=0) == "deuces for high; queens for low"


def test_an_own_wild_rank_is_known_to_its_owner_alone():
    now = position("low-hole-stud7", ["(5c 9d) 5h Kd", "(3c Ad) 8h 8s"])
    assert [wild_now(*now, viewer) for viewer in (0, 1, None)] == ["fives", "threes", "nothing"]
    assert best_showing(*now) == 1


def test_a_rank_that_follows_the_deal_is_known_to_all():
    now = position("follow-the-queen", ["(?? ??) Qh", "(3c Ad) 5h Kd", "(3d Ah) 8h 8s"], folded=[0])
    assert wild_now(*now, None) == "fives"
    assert best_showing(*now) == 1


def test_master_baiter_is_read_as_things_stand():
    hands = ["(5c 9d) Kh", "(3c Ad) 8h", "(3d Ah) 5s"]
    assert wild_now(*position("master-baiter", hands), 0) == "nothing"
    now = position("master-baiter", hands, folded=[1])
    assert wild_now(*now, 0) == "fives"
    assert best_so_far(*now, 0)[0].ranks == "KK9"


def test_the_bad_outweighs_the_good():
    hands = ["(5c 9d) Kh 2c 3d", "(3c Ad) 8h 2d 7s"]
    assert wild_now(*position("good-bad-ugly", hands, "5h"), 0) == "fives"
    assert wild_now(*position("good-bad-ugly", hands, "5h 5d"), 0) == "nothing"


def test_players_are_not_counted_before_the_last_round():
    play = start("count-down")
    assert play.view(0).wild == "nothing"
    assert quietly(play).view(0).wild == "deuces"
