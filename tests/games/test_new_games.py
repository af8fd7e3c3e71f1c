"""Games made of parts: what they can do, and the ones that cannot work."""

import pytest

import wildpoker as wp
from games.support import DR_PEPPER, KINGS_AND_LITTLE_ONES, LAST_CARD_WILD, ranks
from wildpoker import parts

STUD7 = parts.STUD7.flow
HOLDEM = parts.HOLDEM.flow
NO_PEEK = parts.flow("ddddddd", parts.NoPeek())
TWO_WAYS = {"flow": HOLDEM, "ways": [parts.ANY_FIVE, parts.EXACTLY_TWO]}


def test_kings_and_each_players_lowest_down_card():
    result = KINGS_AND_LITTLE_ONES.showdown(["(5c Ks 9d) 5h 9h 2s Jc", "(4c Ad Th) 5s Qd 8c 2d"])
    assert ranks(result.high) == ["99999", "AAQT8"]


def test_tens_twos_and_fours():
    result = DR_PEPPER.showdown(["Tc 2d 4h 9s 9c", "Ac Ad 3h 5s Kc"])
    assert ranks(result.high) == ["99999", "AAK53"]


def test_the_last_board_cards_rank():
    result = LAST_CARD_WILD.showdown(["7c 7d Ks 3h 2c", "Ac Ad 9h 5s 4c"], "Kc Qd 8h 2s 7s")
    assert ranks(result.high) == ["KKKKK", "5432A"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"flow": "ddx $"}, "cannot read the flow from 'x"),
        ({"flow": "B3 $"}, "deals the players no cards"),
        ({"flow": "ddddd"}, "no betting round"),
        ({"flow": "$ ddddd"}, "before any card"),
        ({"flow": "d" * 27 + "$"}, "two players need 54 cards, and the deck has 52"),
        ({"flow": "d" * 17 + "$"}, "hand of 17 cards; the limit is 16"),
        ({"flow": "dd B9 B8 $", "ways": [parts.OWN_CARDS]}, "board has 17 cards"),
        ({"flow": "dd draw 3 $"}, "exchanges up to 3 cards, but players have 2"),
        ({"flow": "dd $", "pot": "low"}, "a low needs five"),
        ({"flow": HOLDEM, "ways": []}, "from 1 to 8 ways"),
        ({"flow": HOLDEM, "ways": [parts.Way(lines=[(0, 1, 5)])]}, r"\[0, 1, 5\] .* points off"),
        ({"flow": HOLDEM, "ways": [parts.Way(lines=[(0, 1, 1)])]}, "a card twice"),
        ({"flow": HOLDEM, "ways": [parts.Way(own=3)]}, "exactly 3 of a player's 2"),
        ({"flow": HOLDEM, "ways": [parts.Way(lines=[(0,)] * 150)] * 2}, "300 lines"),
        (
            {"flow": "dddddddd B8 $", "ways": [parts.Way(2, [range(8)] * 20)]},
            "31,360 ways to be chosen",
        ),
        ({"flow": HOLDEM, "wild_rules": [parts.BoardRank(5)]}, "numbered 0 to 4"),
        ({"flow": HOLDEM, "wild_rules": [parts.BoardRank(0, way=1)]}, "is for way 1"),
        ({"flow": HOLDEM, "wild_rules": [parts.AfterUp("Q")]}, "needs an up card"),
        ({"flow": STUD7, "wild_rules": [parts.BoardExtreme()]}, "needs a board"),
        ({"flow": STUD7, "wild_rules": [parts.LastUp("Q"), parts.PlayerCount()]}, "not both"),
        ({"flow": [*HOLDEM, parts.Promote(0, 1)]}, "which that card may take over"),
        (
            {"flow": ["du B1", parts.KnockOut(0), "u $"], "wild_rules": [parts.AfterUp("Q")]},
            "after the last up card",
        ),
        ({"flow": [*HOLDEM, parts.Ban(7)]}, "has not been turned"),
        *(
            ({"flow": ["ddd B1 $", parts.Ban(0), step, "$"]}, "would show who threw one")
            for step in ("draw 1", parts.Replace(), parts.Forfeit(), parts.Pick(), parts.Up(True))
        ),
        ({"flow": [*HOLDEM, parts.SetHands()]}, "needs seven cards"),
        ({"flow": [*HOLDEM, parts.Show()]}, "needs an Arrange"),
        ({"flow": HOLDEM, "triggers": [parts.ExtraCard("4")]}, "dealt up"),
        ({"flow": "dd give 3 $"}, "takes three cards, but players have 2 down"),
        ({"flow": "ddd $ drop 2 give 2 $"}, "takes two cards, but players have 1 down"),
        ({"flow": "dd $ drop 2"}, "leaves the players no cards"),
        ({"flow": "ddddddd $ draw 3 drop 2 $"}, "before any draw"),
        ({"flow": ["dd", parts.Down(may_buy_up=True), "drop 1 $"]}, "may be bought up"),
        ({"flow": "d" * 17 + "$ drop 12"}, "hand of 17 cards"),
        ({"flow": ["ddddu", parts.NoPeek()]}, "nothing but down cards"),
        ({"flow": ["ddddd", parts.NoPeek(), "$"]}, "must come last"),
        ({"flow": ["ddddd B1", parts.NoPeek()]}, "own cards alone"),
        ({"flow": NO_PEEK, "wild_rules": [parts.OwnRank()]}, "cannot go with OwnRank"),
        ({"flow": NO_PEEK, "contests": [parts.BestCard()]}, "cannot go with BestCard"),
        ({"flow": NO_PEEK, "triggers": [parts.ExtraCard("4", when_exposed=True)]}, "to expose"),
        ({"flow": HOLDEM, "triggers": [parts.Washout()]}, "dealt up"),
        ({"flow": STUD7, "triggers": [parts.ExtraCard("4", fee=2)]}, "needs for_fee"),
        ({"flow": HOLDEM, "wild_rules": [parts.ClimbingRank()]}, "needs an up card"),
        ({"flow": STUD7, "wild_rules": [parts.ChosenRank(), parts.ChosenRank("up")]}, "only one"),
        ({"flow": STUD7, "contests": [parts.BestCard()], "pot": "split"}, "needs a high pot"),
        ({"flow": STUD7, "contests": [parts.BestCard(ace="low")]}, "only for the lowest"),
        ({"flow": HOLDEM, "contests": [parts.BestCard(among="up")]}, "needs an up card"),
        ({"flow": STUD7, "contests": [parts.BestCard()] * 2}, "the same name"),
        ({"flow": STUD7, "contests": list(map(parts.BestCard, "cdhs"))}, "too many shares"),
        ({"flow": HOLDEM, "contests": [parts.EachWay()]}, "two ways or more"),
        ({**TWO_WAYS, "contests": [parts.EachWay(["top"])]}, "a name for each of the 2 ways"),
        ({**TWO_WAYS, "contests": [parts.BestCard(), parts.EachWay()]}, "must be the first"),
        ({**TWO_WAYS, "contests": [parts.EachWay()] * 200}, "must be the first"),
        ({"flow": "uuuuu $", "wild_rules": [parts.OwnRank()]}, "needs a down card"),
        ({"flow": ["dd $", parts.Arrange(), parts.Show(3)]}, "shows more cards"),
        ({"flow": [*HOLDEM, parts.Declare()]}, "is not for a flow"),
        ({"flow": [*STUD7, parts.SetHands()]}, "two hands need a split pot"),
        ({"flow": HOLDEM, "ways": [parts.Way(lines=[])]}, "has no line"),
        ({"flow": HOLDEM, "qualifier": 8}, "needs a low"),
        ({"flow": HOLDEM, "forced_bet": "bring-in"}, "needs an up card"),
        ({"flow": HOLDEM, "layout": ["0 1 2 3"]}, "each of the 5 board cards"),
        ({"flow": HOLDEM, "title": "red\x1b[31m"}, "printable"),
    ],
)
def test_a_game_that_cannot_work_is_refused_when_it_is_made(fields, message):
    with pytest.raises(wp.RulesError, match=message):
        wp.Variant(id="new", **fields)


def test_a_part_checks_its_own_fields():
    for make in (lambda: parts.Board(0), lambda: parts.AfterUp("Qh"), lambda: parts.Way(own=6)):
        with pytest.raises(wp.RulesError):
            make()
    with pytest.raises(TypeError, match="rank"):
        parts.ExtraCard(4)
    assert parts.LastUp("kings, queens") == parts.LastUp("Q K")
