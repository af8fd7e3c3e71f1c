"""Hands from real card rooms, and the habits of their files."""

import json
import tomllib
from decimal import Decimal

import pytest

import wildpoker as wp
from history.helpers import CHECKED_DOWN, DEALT, STUD, actions_of, money, phh
from wildpoker.history.reading import replay_each

SHOWDOWN = f"{DEALT}, p3 f, p1 cc, p2 cc, {CHECKED_DOWN}"
THIRD_STREET = "d dh p1 AsKs9h, d dh p2 QdQh3c, d dh p3 7c2dJs"
LOWBALL = {"variant": "N2L1D", "starting_stacks": [100, 100]}
FIVE_EACH = "d dh p1 7c5d4h3sKc, d dh p2 8c6d4s3cQc"


def tournament_hands(public_data):
    texts = [path.read_text() for path in sorted((public_data / "phh").rglob("*.phh"))]
    assert len(texts) > 50
    return texts


def test_every_tournament_hand_reaches_its_finishing_stacks(public_data):
    for text in tournament_hands(public_data):
        recorded, play = tomllib.loads(text), wp.replay(text)
        assert list(play.stacks) == recorded["finishing_stacks"], recorded["hand"]
        assert tomllib.loads(play.history())["variant"] == recorded["variant"]
        assert money(wp.replay(play.history())) == money(play)


def test_every_pluribus_hand_reaches_its_finishing_stacks(public_data):
    text = (public_data / "phh" / "pluribus" / "hands.phhs").read_text()
    hands = tomllib.loads(text).values()
    assert len(hands) > 1000
    for hand, play in zip(hands, wp.replay_all(text), strict=True):
        assert (play.over, play.scale) == (True, 1)
        assert play.stacks == pytest.approx(hand["finishing_stacks"], abs=0.5, rel=0)


def test_a_tournament_hand_may_stop_after_any_action(public_data):
    for text in tournament_hands(public_data):
        hand = tomllib.loads(text)
        for count, following in enumerate(hand["actions"]):
            cut = hand | {"actions": hand["actions"][:count]}
            play = wp.replay("\n".join(f"{key} = {json.dumps(cut[key])}" for key in cut))
            actor, verb = following.split()[:2]
            if verb in ("f", "cc", "cbr", "sd"):
                assert play.to_act == int(actor[1]) - 1
            assert play.over == all(" sm" in action for action in hand["actions"][count:])


@pytest.mark.parametrize(
    ("ending", "payoffs"),
    [
        ("p1 sm AsKs, p2 sm QdQh", (-2, 2, 0)),
        ("p1 sm -, p2 sm -", (-2, 2, 0)),
        ("p1 sm AsKs, p2 sm", (2, -2, 0)),
        ("p1 sm, p2 sm", (-2, 2, 0)),
        ("p1 sm AsKs, p1 sm KsAs, p2 sm QdQh, p3 sm 7c2d", (-2, 2, 0)),
        ("", (-2, 2, 0)),
    ],
)
def test_showing_and_mucking(ending, payoffs):
    assert wp.replay(phh(f"{SHOWDOWN}, {ending}")).payoffs == payoffs


@pytest.mark.parametrize(
    ("shown", "payoffs"),
    [("QdQh", (-2, 2, 0)), ("????", (2, -2, 0)), ("Qd??", None)],
)
def test_a_hand_dealt_unknown_wins_only_if_it_is_shown(shown, payoffs):
    actions = f"{SHOWDOWN.replace('QdQh', '????')}, p1 sm AsKs, p2 sm {shown}"
    assert wp.replay(phh(actions)).payoffs == payoffs


def test_a_hand_may_be_shown_before_the_deal_ends():
    actions = (
        "d dh p1 ????, d dh p2 ????, p2 cbr 100, p1 cc, p1 sm AsKs, p2 sm QdQh, "
        "d db 2c5h9d, d db Jc, d db Ad"
    )
    assert wp.replay(phh(actions, starting_stacks=[100, 100])).payoffs == (100, -100)


def test_a_side_pot_goes_to_the_last_to_muck():
    actions = f"{DEALT}, p3 cbr 10, p1 cbr 20, p2 cc, {CHECKED_DOWN}, p2 sm, p3 sm 7c2d, p1 sm"
    play = wp.replay(phh(actions, starting_stacks=[100, 100, 10]))
    assert play.payoffs == wp.replay(play.history()).payoffs == (0, -20, 20)


def test_heads_up_the_antes_and_blinds_apply_in_reverse():
    text = phh("d dh p1 AsKs, d dh p2 QdQh", starting_stacks=[100, 100], antes=[0, 3])
    play = wp.replay(text)
    assert (play.stacks, play.to_act) == ((95, 99), 1)
    assert tomllib.loads(play.history())["antes"] == [0, 3]


@pytest.mark.parametrize(("trimmed", "won"), [(True, 4), (False, 10)])
def test_a_player_short_of_the_ante_wins_it_all_unless_it_is_trimmed(trimmed, won):
    actions = f"d dh p1 4c4d, d dh p2 QdQh, d dh p3 AsAh, p1 cc, p2 cc, {CHECKED_DOWN}"
    fields = {"antes": [5] * 3, "starting_stacks": [100, 100, 2], "ante_trimming_status": trimmed}
    assert wp.replay(phh(actions, **fields)).payoffs[2] == won


@pytest.mark.parametrize(
    ("blinds", "raised", "scale", "payoffs"),
    [
        ([0.05, 0.1, 0], "0.35", 100, (-5, -10, 15)),
        ([0.5, 1.0, 0], "3", 10, (-5, -10, 15)),
        ([1, 2, 0], "4.125", 1000, (-1000, -2000, 3000)),
        ([1.0, 2.0, 0.0], "6.00", 1, (-1, -2, 3)),
    ],
)
def test_decimals_are_scaled_to_whole_chips(blinds, raised, scale, payoffs):
    actions = f"{DEALT}, p3 cbr {raised}, p1 f, p2 f"
    play = wp.replay(phh(actions, blinds_or_straddles=blinds, min_bet=blinds[1]))
    for each in (play, wp.replay(play.history())):
        assert (each.scale, each.payoffs) == (scale, payoffs)
    assert Decimal(actions_of(play.history())[3].split()[-1]) == Decimal(raised)


def test_a_straddle_sets_no_least_raise_for_the_whole_round():
    straddled = {"blinds_or_straddles": [1, 2, 4]}
    actions = f"{DEALT}, p1 cc, p2 cbr 6, p3 cc, p1 cbr 8, p2 cbr 11, p3 f"
    assert wp.replay(phh(f"{actions}, p1 f", **straddled)).payoffs == (-8, 14, -6)
    with pytest.raises(wp.HistoryError, match="'raise 13' is not legal"):
        wp.replay(phh(f"{actions}, p1 cbr 13", **straddled))


def test_a_newcomers_post_is_live_and_does_not_change_who_starts():
    table = {"blinds_or_straddles": [0.5, 1, 0, -1, 0], "min_bet": 1, "starting_stacks": [50] * 5}
    dealt = f"{DEALT}, d dh p4 ????, d dh p5 ????"
    play = wp.replay(phh(f"{dealt}, p3 f", **table))
    assert tomllib.loads(play.history())["variant"] == "NT"
    assert tomllib.loads(play.history())["blinds_or_straddles"] == table["blinds_or_straddles"]
    for each in (wp.Play.from_json(play.to_json()), wp.replay(play.history()), play):
        assert (each.to_act, each.pot, str(each.legal_actions()[0])) == (3, 25, "check")
    play.forfeit(3)
    assert money(wp.replay(play.history())) == money(play)
    folded = wp.replay(phh(f"{dealt}, p3 cbr 3, p4 f, p5 f, p1 f, p2 f", **table))
    assert folded.payoffs == (-5, -10, 25, -10, 0)


def test_a_card_rooms_hand_with_a_forfeit_keeps_its_scale_and_its_allowances():
    play = wp.replay(phh(f"{DEALT}, p3 cbr 4.5, p1 cc, p2 cc, d db 2c5h9d, p1 f"))
    play.forfeit(2)
    again = wp.replay(play.history())
    assert (again.scale, again.payoffs) == (10, (-45, 90, -45))


def test_an_unknown_stack_covers_any_bet():
    text = phh(f"{DEALT}, p3 cbr 5000, p1 f, p2 f").replace("[100, 100, 100]", "[inf, 9, inf]")
    assert wp.replay(text).payoffs == (-1, -2, 3)


def test_there_is_no_cap_on_raises():
    raises = ", ".join(f"p{2 - n % 2} cbr {4 + 2 * n}" for n in range(8))
    fields = {"variant": "FT", "small_bet": 2, "big_bet": 4, "starting_stacks": [100, 100]}
    play = wp.replay(phh(f"d dh p1 AsKs, d dh p2 QdQh, {raises}", **fields))
    assert [str(action) for action in play.legal_actions()] == ["fold", "call", "raise 20"]


def test_a_short_raise_may_put_every_opponent_all_in():
    actions = f"{DEALT}, p3 cbr 10, p1 f, p2 cbr 13"
    assert wp.replay(phh(actions, starting_stacks=[100, 100, 13])).pot == 24


def test_the_last_player_with_chips_may_check():
    actions = f"{DEALT}, p3 cc, p1 f, p2 cc, d db 2c5h9d, d db Jc, d db 3s"
    assert wp.replay(phh(actions, starting_stacks=[100, 100, 2])).payoffs == (-1, 3, -2)


@pytest.mark.parametrize(("opening", "pot"), [("p2 pb", 5), ("p2 cbr 2", 5), ("p2 cbr 5", 8)])
def test_a_bet_may_stand_for_the_bring_in(opening, pot):
    play = wp.replay(phh(f"{THIRD_STREET}, {opening}", **STUD))
    for each in (play, wp.replay(play.history())):
        assert (each.pot, each.to_act) == (pot, 2)


@pytest.mark.parametrize("poster", ["p1", "p2"])
def test_an_unknown_up_card_is_passed_over_unless_it_brings_in(poster):
    actions = f"{THIRD_STREET.replace('AsKs9h', '??????')}, {poster} pb"
    assert wp.replay(phh(actions, **STUD)).to_act == int(poster[1])


@pytest.mark.parametrize(("opening", "pot"), [("p2 pb", 3), ("p3 pb", 5), ("p3 cbr 5", 8)])
def test_the_bring_in_may_pass_a_player_whom_the_ante_put_all_in(opening, pot):
    play = wp.replay(phh(f"{THIRD_STREET}, {opening}", **STUD, starting_stacks=[100, 1, 100]))
    assert play.pot == wp.replay(play.history()).pot == pot


def test_a_bring_in_that_nobody_can_answer_comes_before_the_rest_of_the_deal():
    cards = wp.parse_cards("2c 3d 4h 5s 7c 8d Th Jc")
    rest = [f"d dh p{n % 2 + 1} {card}" for n, card in enumerate(cards)]
    actions = ["d dh p1 AsKs9h", "d dh p2 QdQh3c", "p2 pb", *rest]
    fields = STUD | {"antes": [1, 1], "starting_stacks": [1, 100]}
    assert wp.replay(phh(actions, **fields)).payoffs == (-1, 1)
    with pytest.raises(wp.HistoryError, match="p2 must be dealt first"):
        wp.replay(phh([actions[0], "p2 pb", actions[1], *rest], **fields))


def test_the_board_may_be_unknown_and_dealt_a_card_at_a_time():
    play = wp.replay(phh(f"{DEALT}, p3 f, p1 cc, p2 cc, d db 2c, d db ??, d db 9d, p1 cbr 2, p2 f"))
    assert ([str(card) for card in play.board], play.payoffs) == (["2c", "??", "9d"], (2, -2, 0))


def test_a_history_that_stops_where_cards_are_due_invents_none():
    play = wp.replay(phh(f"{DEALT}, p3 cbr 100, p1 cc, p2 f"))
    assert (play.over, play.to_act, play.board, play.pot) == (False, None, (), 202)
    assert money(wp.replay(play.history())) == money(play)


def test_replacements_that_are_not_yet_dealt_lose_no_showdown():
    actions = f"{FIVE_EACH}, p2 cbr 100, p1 cc, p1 sd Kc, p2 sd"
    assert not wp.replay(phh(actions, **LOWBALL)).over
    assert wp.replay(phh(f"{actions}, d dh p1 2d", **LOWBALL)).payoffs == (100, -100)


@pytest.mark.parametrize(
    "draw",
    [
        "p1 sd Kc, p2 sd Qc, d dh p1 2d, d dh p2 2h",
        "p1 sd Kc, d dh p1 2d, p2 sd Qc, d dh p2 2h",
        "p1 sd ??, p2 sd ??, d dh p1 ??, d dh p2 ??",
    ],
)
def test_the_ways_to_write_a_draw(draw):
    actions = f"{FIVE_EACH}, p2 cbr 100, p1 cc, {draw}, p1 sm 7c5d4h3s2d, p2 sm 8c6d4s3c2h"
    assert wp.replay(phh(actions, **LOWBALL)).payoffs == (100, -100)


def test_an_unknown_discard_is_no_card_that_is_shown_later():
    dealt = FIVE_EACH.replace("7c5d", "??5d")
    draw = "p1 sd ??, p2 sd Qc, d dh p1 2d, d dh p2 2h"
    text = phh(f"{dealt}, p2 cbr 100, p1 cc, {draw}, p1 sm 7c5d4h3s2d", **LOWBALL)
    assert wp.replay(text).payoffs == (100, -100)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\ufeff".encode().decode("cp1252") + text,
        lambda text: f"[1]\n\ufeff{text}",
        lambda text: "# A hand\n\n" + text + "author = '''\n[2]\n'''\n_notes = {a = 1}\n",
        lambda text: f'["last hand"] # only\n{text}',
        lambda text: text.replace('"p3 f"', '"", " # thinks", "  P3\\tF # at last"'),
        lambda text: text.replace("AsKs", "as ks").replace('"NT"', '"nt"'),
    ],
)
def test_a_history_as_people_type_it(retyped):
    text = retyped(phh(SHOWDOWN))
    assert [wp.replay(text).payoffs] == [p.payoffs for p in wp.replay_all(text)] == [(-2, 2, 0)]


def test_the_names_and_last_stacks_are_handed_on_but_not_trusted():
    named = phh(SHOWDOWN, players=["A", "B", "C"], finishing_stacks=[98, 101.5, 100])
    first, second = replay_each(f"[a]\n{named}[b]\n{phh(SHOWDOWN, players=[1, 2])}")
    assert (first.name, first.players) == ("a", ("A", "B", "C"))
    assert (first.finishing_stacks, first.engine.payoffs()) == ((98, 101.5, 100), (-2, 2, 0))
    assert (second.name, second.players, second.finishing_stacks) == ("b", None, None)
