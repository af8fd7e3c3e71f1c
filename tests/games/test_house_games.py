"""House games in which cards are bought up, exposed or thrown away, or the deck runs short."""

import random

import pytest

import wildpoker as wp
from games.support import ranks, shares
from play.chance import random_action
from play.helpers import act, asked_to, legal, quietly, round_robin, start
from wildpoker import parts

BUY = parts.Down(may_buy_up=True)
QUEEN = parts.AfterUp("Q")
EXPOSED_FOUR = parts.ExtraCard("4", when_exposed=True)


def house(*flow, **fields):
    return wp.Variant(id="house", flow=flow, **fields)


def wild_line(result):
    return next(line for line in str(result).splitlines() if line.startswith("Wild"))


def test_the_card_after_the_queen_is_found_when_a_card_was_bought_up():
    game = house("dd $", BUY, "$ u $ u $", wild_rules=[QUEEN])
    play = start(game, deck="Kc 5d Kh 4h 7c 5s Qh Ks Kd 5c")
    quietly(act(play, "0 check, 1 check, 0 pay, 1 pass"))
    assert wild_line(play.result) == "Wild: kings, which followed the queen of hearts"
    assert play.hands == ("(Kc Kh) 7c Qh Kd", "(5d 4h 5s) Ks 5c")
    assert game.showdown(play.hands) == play.result
    assert game.equity(play.hands).equity == play.result.shares == (1, 0)


@pytest.mark.parametrize("flow", [("ddu $", BUY, "$ u $"), ("dddd $", BUY, "$")])
def test_a_card_bought_up_is_not_the_lowest_down_card(flow):
    game = house(*flow, wild_rules=[parts.OwnRank()])
    hands = ["(Jc Kd) 5d 7c 4s", "(9d Kh 2s) 3s 5c"]
    if "u" not in flow[0]:
        hands = ["(Jc Kd 5d 7c) 4s", "9d Kh 2s 3s 5c"]
    result = game.showdown(hands)
    assert result.high[0].ranks == ("KK754" if "u" in flow[0] else "KKJ74")
    assert game.equity(hands).equity == result.shares


def test_a_card_bought_up_early_is_the_one_left_out_of_the_hand_showing():
    game = house("dd", BUY, "u $")
    play = act(start(game, deck=round_robin("Kc Kh As 2c", "5d 4h 5s 9s")), "0 pay, 1 pass")
    assert play.to_act == 1


class TestHandsThatCannotTell:
    game = house("d", BUY, "u", BUY, "u $", wild_rules=[QUEEN])
    other = "(2c 3c 4c) 8d 9d"

    def test_it_is_refused_with_what_to_add(self):
        with pytest.raises(
            wp.DealError, match="seat 0: .*order dealt.*or give wild_rank"
        ) as raised:
            self.game.showdown(["(As Ks) Qh 7c Jc", self.other])
        assert raised.value.seat == 0

    @pytest.mark.parametrize(
        ("hand", "wild"), [("(As) Qh 7c (Ks) Jc", "sevens"), ("(As) (Ks) Qh 7c Jc", "eights")]
    )
    def test_the_order_dealt_or_the_rank_settles_it(self, hand, wild):
        result = self.game.showdown([hand, self.other])
        assert wild_line(result).startswith(f"Wild: {wild}")
        assert result == self.game.showdown(["(As Ks) Qh 7c Jc", self.other], wild_rank=wild)

    def test_it_is_taken_if_every_order_comes_to_the_same(self):
        result = self.game.showdown(["(As Ks) 7c Jc Qh", self.other])
        assert wild_line(result).startswith("Wild: nines")

    def test_a_single_down_card_can_be_put_in_its_place(self):
        game = house("u", BUY, BUY, "u $", wild_rules=[QUEEN])
        hands = ["5h (As) 7c Jh", "5h 7c (As) Jh"]
        wild = [wild_line(game.showdown(["() 2c Qh 9d 3s", hand])) for hand in hands]
        assert [line.split(",")[0] for line in wild] == ["Wild: nines", "Wild: sevens"]

    def test_a_full_table_with_no_queen_needs_no_order(self):
        game = house("d", BUY, "u", BUY, "u", BUY, "$", wild_rules=[QUEEN])
        cards = [rank + suit for rank in "23456789TJKA" for suit in "cdhs"]
        hands = ["({} {} {}) {} {} {}".format(*cards[seat::8]) for seat in range(8)]
        assert wild_line(game.showdown(hands)) == "Wild: nothing, as no queen was dealt up"

    def test_a_card_that_may_have_been_exposed_is_listed_down(self):
        game = house("ddu $ u $ u $ u $", triggers=[EXPOSED_FOUR], wild_rules=[QUEEN])
        other = "(2c 3c) 9d Qh 8d 7d"
        with pytest.raises(wp.DealError, match="seat 1: .*exposed card among the down cards"):
            game.showdown([other, "(Ks Kd As) 5h 4c Jh 4d Th"])
        for hand, wild in [("4c) 5h Jh 4d Th", "jacks"), ("4d) 5h 4c Jh Th", "fours")]:
            assert wild in wild_line(game.showdown([other, f"(Ks Kd As {hand}"]))

    def test_a_stud_hand_that_is_full_may_have_folded_a_round_early(self):
        game = house("ddddu $ $", wild_rules=[parts.PlayerCount()])
        with pytest.raises(wp.DealError, match="seat 2 folded.*or give wild_rank"):
            game.showdown(["As Ks 2d 2h 7c", "3c 3d 5d 6d Jd", "?? ?? ?? ?? 9c"], folded=[2])

    def test_one_rank_is_not_offered_for_two_rules(self):
        game = house("ddddu $", wild_rules=[QUEEN, parts.LastUp("K")])
        with pytest.raises(wp.DealError, match="list its up cards$"):
            game.showdown(["(As Ks 2d 2h) 7c", "(3c 3d 5d 6d) Jd", ""], folded=[2])

    def test_a_banned_card_that_is_left_out_may_have_followed_the_queen(self):
        game = house("dd B1", parts.Ban(0), "uuu $", wild_rules=[QUEEN], ways=[parts.OWN_CARDS])
        with pytest.raises(wp.DealError, match="with any eight that it threw away in its place"):
            game.showdown(["(As Ks) Qh 7c Jc", "(2c 3c) 5d 9d"], "8s")
        listed = game.showdown(["(As Ks) Qh 7c Jc", "(2c 3c) 8d 5d 9d"], "8s")
        assert wild_line(listed).startswith("Wild: eights")

    def test_a_folded_seat_may_have_left_at_a_fee_before_the_players_were_counted(self):
        game = house(
            "dddd $ u $", triggers=[parts.PayOrFold("9")], wild_rules=[parts.PlayerCount()]
        )
        live = ["(As Ks 2d 2h) 7c", "(3c 3d 5d 6d) Jd"]
        with pytest.raises(wp.DealError, match="seat 2 folded.*or give wild_rank"):
            game.showdown([*live, "(?? ?? ?? ??) 9c"], folded=[2])
        assert "threes" in wild_line(game.showdown([*live, "(?? ?? ?? ??) 8c"], folded=[2]))


def test_an_exposed_card_was_not_dealt_up():
    game = house("dd u $ u $ u $", wild_rules=[QUEEN], triggers=[EXPOSED_FOUR])
    play = start(game, deck=round_robin("4c 2d 8h", "5d 6d Qs") + "Ac Kc")
    quietly(act(play, "0 expose 4c"))
    assert wild_line(play.result) == "Wild: kings, which followed the queen of spades"


def test_odds_take_a_seat_to_be_at_the_same_street_as_the_others():
    game = house("ddu $ u $", triggers=[EXPOSED_FOUR], wild_rules=[QUEEN])
    hands, dead = ["(Ks 9d) 5h 4c", "(Ac Ad) Qh"], "4d 4h 4s"
    spelled_out = [f"{hand} ??" for hand in hands]
    assert game.equity(hands, dead=dead) == game.equity(spelled_out, dead=dead)


@pytest.mark.parametrize("order", [1, -1])
def test_a_seats_history_replays_where_hands_are_both_set_and_arranged(order):
    steps = (parts.SetHands(), parts.Arrange())[::order]
    play = quietly(start(house("d" * 7, *steps, parts.Show(1), "$", pot="split")))
    assert wp.replay(play.history(seat=0)).stacks == play.stacks


def test_extra_cards_leave_every_seat_a_card_to_pick():
    game = house("dddd u $", parts.Pick(4), "$", triggers=[parts.ExtraCard("4")])
    offers = set()
    for seed in range(60):
        play, chance = wp.Play(game, [99] * 8, seed=seed), random.Random(seed)
        while not play.over:
            offers.add(len(play.view(None).offered))
            play.apply(random_action(chance, play))
        assert all(
            len(hand.split()) >= 6 for n, hand in enumerate(play.hands) if n not in play.folded
        )
    assert {3, 4} <= offers


def test_a_row_without_its_padding_is_still_in_the_order_of_the_flow():
    steps = "ddd u B2 d", parts.KnockOut(1), parts.Forfeit(), "d $"
    game = house(*steps, wild_rules=[parts.UpBetween(0, 1)])
    hands, boards = game.deal(2000, 4, seed=1)
    many = game.showdown_many(hands, boards)
    assert (hands == 255).any()
    for seats, board, expected in zip(hands, boards, many.shares.tolist(), strict=True):
        result = game.showdown([seat[seat != 255] for seat in seats], board)
        assert [*map(float, result.shares)] == expected


@pytest.mark.parametrize("step", [parts.KnockOut(0), parts.Forfeit(), parts.Ban(0)])
def test_a_common_card_goes_with_the_steps_that_take_cards_away(step):
    flow = "dud B2", step, "$ uuu $", parts.Down(or_common=True), "$"
    game = house(*flow, wild_rules=[parts.UpBetween(0, 1)])
    hands, boards = game.deal(50, 8, seed=1)
    assert boards.shape == (50, 3)
    many = game.showdown_many(hands, boards)
    for seats, board, expected in zip(hands, boards, many.shares.tolist(), strict=True):
        result = game.showdown([seat[seat != 255] for seat in seats], board)
        assert [*map(float, result.shares)] == expected


def test_a_seat_whose_only_down_card_was_an_extra_one_may_have_forfeited_it():
    flow = "uuuu B2", BUY, parts.Forfeit(), "$"
    game = house(*flow, wild_rules=[parts.UpBetween(0, 1)], triggers=[parts.ExtraCard("Q")])
    hands, board = ["() 5d 8h Qc 3h Kd", "() 5c Kh 2c Ac 6d"], "3d 9s"
    result = game.showdown(hands, board)
    assert ranks(result.high) == ["3333K", "5432A"]
    assert game.equity(hands, board).n_deals == 1


def test_a_forfeited_card_is_a_gap_in_a_row():
    game = wp.variant("fill-your-crack", forfeit=True)
    hit, missed = (
        [int(card) for card in wp.parse_cards(text)]
        for text in ("Ac Kd 8s 2h 2d 7c", "Qc Qd Th 6s 5d 2c")
    )
    board, lacking = "3c Jc", [255, *hit[1:]]
    many = game.showdown_many([[lacking, missed]], board)
    assert many.high[0, 0] == game.showdown([hit[1:], missed], board).high[0].score
    with pytest.raises(wp.DealError, match="row 0: seat 1"):
        game.showdown_many([[hit, [255, *missed[1:]]]], board)


def test_a_seat_put_out_after_the_last_round_was_counted():
    game = house("dddd u $ B1", parts.KnockOut(0), wild_rules=[parts.PlayerCount()])
    result = game.showdown(["(As Ks 2d 2h) 7c", "(3c 3d 5d 6d) Jd", "(4c 4d 5s 6s) 9d"], "9c")
    assert wild_line(result) == "Wild: threes, as three players were in for the last betting round"


def test_a_ban_reads_the_card_that_was_turned_at_its_place():
    game = house("ddddd B2", parts.Promote(0, 1), parts.Ban(0), "$", ways=[parts.OWN_CARDS])
    play = quietly(start(game, deck=round_robin("3d Kd Kh 7c 8c", "Ac Qd 9h 7s 4c") + "3c Kc"))
    assert (play.hands[0], ranks(play.result.high)[0]) == ("Kd Kh 7c 8c", "KK87")


@pytest.mark.parametrize(("cards", "listed"), [(5, 120), (7, 5040), (8, 1), (12, 1)])
def test_too_many_orders_are_listed_once(cards, listed):
    play = start(house("d" * cards, parts.Arrange(), parts.Show(1), "$"))
    assert len(play.view(0).legal_actions) == listed
    *others, last = play.hands[0].split()
    with pytest.raises(wp.IllegalActionError, match="arrange all down cards"):
        play.apply(f"arrange {last}")
    play.apply(f"arrange {last} {' '.join(others)}")
    play.apply(play.legal_actions()[0])
    assert play.hands[0].endswith(f") {last}")
    assert wp.replay(quietly(play).history(seat=1)).stacks == play.stacks


def test_a_player_who_bought_up_too_many_cards_to_set_two_hands_has_fouled():
    game = house("d", BUY, "uuuuu", parts.SetHands(), "$", pot="split")
    play = act(start(game), "0 pay, 1 pass")
    assert (play.to_act, asked_to("arrange")(play)) == (1, True)
    play.apply(max(play.legal_actions(), key=lambda action: -int(max(action.cards))))
    assert "fouled: too few cards are down" in str(quietly(play).result)
    assert shares(play.result) == "0 1"


def test_with_openers_only_a_good_hand_completes_the_bring_in():
    game = house("ddddu $ draw 3 $", openers=True, forced_bet="bring-in")
    hands = "2c 4d 6h 8s 3c", "2d 4h 6s 8c Td", "Jc Jd 5h 7s 9c"
    play = start(game, [50] * 3, round_robin(*hands))
    assert legal(play) == "1: fold, call"
    assert legal(act(play, "1 call")) == "2: fold, call, raise 2"
    assert asked_to("discard")(act(play, "2 call"))


def test_the_bring_in_waits_for_the_first_up_card():
    early = "dd B2", parts.Promote(0, 1), parts.Bet(if_promoted=True)
    game = house(*early, "u $", forced_bet="bring-in", ways=[parts.OWN_CARDS])
    play = act(start(game, deck="2c 2d 3c 3d 4c Kc 9c 8c"), "0 bet 4, 1 call")
    assert play.view(0).log[-1] == "Seat 1 brings in for 1"
    assert wp.replay(quietly(play).history()).stacks == play.stacks


@pytest.mark.parametrize(
    "game",
    [
        house("ddddd $ draw 3 $ draw 1 $"),
        house("dd u", parts.Up(rolled=True), "u $", wild_rules=[parts.OwnRank()]),
        house("ddd u $", triggers=[parts.PayOrFold("5")], house_options=["pay_on", "hole_cards"]),
    ],
)
def test_an_option_at_its_own_value_changes_nothing(game):
    assert game.with_options(**game.options) == game
    assert all(game.with_options(**{name: value}) == game for name, value in game.options.items())


def test_a_long_flow_is_written_so_that_it_can_be_read(tmp_path):
    game = house("ddddd $", *["draw 1"] * 150)
    (path := tmp_path / "long.toml").write_text(game.to_toml())
    assert wp.load_variant(path) == game


@pytest.mark.parametrize(
    ("part", "missing"),
    [
        *((parts.Fixed("2"), name) for name in ("_reads", "_describe", "_explain")),
        *((parts.Draw(), name) for name in ("_reads", "_describe", "_faults", "_effect")),
        (parts.PayOrFold("3"), "_describe"),
    ],
)
def test_a_part_that_leaves_out_an_answer_is_a_type_error(part, missing):
    family = next(it for it in (parts.WildRule, parts.Step, parts.Trigger) if isinstance(part, it))
    answers = {name: getattr(type(part), name) for name in family.__abstractmethods__}
    whole = type("Mine", (family,), answers)
    assert isinstance(whole(), family)
    del answers[missing]
    with pytest.raises(TypeError, match=missing):
        type("Mine", (family,), answers)()
