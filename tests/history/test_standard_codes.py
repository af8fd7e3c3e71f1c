"""A standard code is written only where it is exact, and PokerKit then agrees with us."""

import re
import tomllib
from random import Random, seed

import pytest
from pokerkit import Automation, FixedLimitDeuceToSevenLowballTripleDraw, HandHistory

import wildpoker as wp
from effort import effort
from history.helpers import play_on
from play.helpers import act, quietly, start

# PokerKit warns of whatever it doubts, and of every reshuffle.
pytestmark = pytest.mark.filterwarnings(
    "error::UserWarning", "ignore:Returning reserved", "ignore:A card being dealt"
)

EIGHT_OR_BETTER = {"pot": "split", "qualifier": 8}
# Chips go in 720s, which any number of winners can share: PokerKit has its own rule for odd ones.
UNIT = 720
BLINDS = {"blinds": (UNIT, 2 * UNIT)}
BRING_IN = {"ante": UNIT, "bring_in": UNIT, "small_bet": 2 * UNIT}
CODES = {
    "FT": (wp.variant("holdem"), BLINDS),
    "NT": (wp.variant("holdem"), BLINDS | {"limit": "no"}),
    "NS": (wp.variant("short-deck"), BLINDS | {"limit": "no"}),
    "PO": (wp.variant("omaha"), BLINDS | {"limit": "pot"}),
    "FO/8": (wp.variant("omaha", **EIGHT_OR_BETTER), BLINDS),
    "F7S": (wp.variant("stud7"), BRING_IN),
    "F7S/8": (wp.variant("stud7", **EIGHT_OR_BETTER), BRING_IN),
    "FR": (wp.variant("razz"), BRING_IN),
    "N2L1D": (wp.variant("lowball-27"), BLINDS | {"limit": "no"}),
    "F2L3D": (wp.variant("lowball-27", draws=3), BLINDS),
    "FB": (wp.variant("badugi"), BLINDS),
}
HANDS_OF_EACH_CODE = effort(6, 25)


def random_hand(code, number):
    random, (game, stakes) = Random(f"{code} {number}"), CODES[code]
    players = random.randint(2, 6)
    if "blinds" in stakes:
        antes = random.choice((0, UNIT, [0, UNIT, 0, 0, 0, 0][:players]))
        stakes = stakes | {"ante": antes}
        if players > 2 and number % 5 == 0:
            stakes |= {"blinds": (UNIT, 2 * UNIT, 4 * UNIT), "small_bet": 2 * UNIT}
    play = wp.Play(game, [400 * UNIT] * players, stakes=wp.Stakes(**stakes), seed=number)
    while not play.over:
        actions = play.legal_actions()
        (action,) = random.choices(actions, [0.2 if a.kind == "fold" else 1 for a in actions])
        all_in = action.amount is not None and random.random() < 0.1
        play.apply(f"{action.kind} {action.max_amount}" if all_in else action)
    return play


def pokerkit_stacks(text):
    *_, state = HandHistory.loads(text)
    assert not state.status
    return tuple(state.stacks)


@pytest.mark.parametrize("code", CODES)
def test_pokerkit_reaches_our_stacks(code):
    for number in range(HANDS_OF_EACH_CODE):
        play = random_hand(code, number)
        for text in (play.history(), play.history(seat=0)):
            fields = tomllib.loads(text)
            assert (fields["variant"], fields["finishing_stacks"]) == (code, list(play.stacks))
            assert not [key for key in fields if key.startswith("_")]
            assert pokerkit_stacks(text) == wp.replay(text).stacks == play.stacks, text


@pytest.mark.parametrize("code", CODES)
def test_we_reach_the_stacks_of_what_pokerkit_writes(code):
    for number in range(5):
        play = random_hand(code, number)
        history = HandHistory.loads(play.history())
        *_, state = history
        text = HandHistory.from_game_state(history.create_game(), state).dumps()
        assert wp.replay(text).stacks == play.stacks, text


def test_we_follow_pokerkit_when_it_deals_the_discards_of_the_same_draw():
    game = FixedLimitDeuceToSevenLowballTripleDraw(
        tuple(Automation), True, 0, (UNIT, 2 * UNIT), 2 * UNIT, 4 * UNIT
    )
    for number in range(15):
        seed(number)  # PokerKit shuffles with the shared generator.
        state = game(400 * UNIT, 6)
        while state.status:
            if (seat := state.stand_patter_or_discarder_index) is None:
                state.check_or_call()
            else:
                state.stand_pat_or_discard(state.hole_cards[seat][: 1 + (number + seat) % 5])
        play = wp.replay(HandHistory.from_game_state(game, state).dumps())
        copies = wp.replay(play.history()), wp.replay(play.history(0))
        for each in (play, *copies, wp.Play.from_json(play.to_json())):
            assert list(each.stacks) == state.stacks


@pytest.mark.parametrize("code", ["N2L1D", "F2L3D", "FB"])
def test_a_draw_ends_the_same_whatever_is_unknown_before_the_showdown(code):
    random = Random(code)

    def blur(line):
        return re.sub("[2-9TJQKA][cdhs]", lambda card: random.choice(("??", card[0])), line[0])

    for number in range(3 * HANDS_OF_EACH_CODE):
        play = random_hand(code, number)
        again = wp.replay(re.sub(r"'(d dh|p\d sd) [^']*'", blur, play.history()))
        for each in (again, wp.replay(again.history()), wp.Play.from_json(again.to_json())):
            assert each.stacks == play.stacks


def code_of(play):
    return tomllib.loads(play.history())["variant"]


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("holdem", {"options": {"wild": "2"}}),
        ("holdem", {"options": {"jokers": 1}}),
        ("holdem", {"options": {"pot": "low"}}),
        ("holdem", {"limit": "pot"}),
        ("holdem", {"limit": "spread"}),
        ("holdem", {"freezer": 4}),
        ("holdem", {"odd_chip": "carry"}),
        ("holdem", {"rake": wp.Rake(flat=1)}),
        ("holdem", {"royalties": {wp.Category.ROYAL_FLUSH: 9}}),
        ("holdem", {"carried": 3}),
        ("holdem", {"blinds": (2, 2)}),
        ("holdem", {"blinds": (2, 1), "stacks": [50] * 3}),
        ("holdem", {"ante": 0}),
        ("omaha", {}),
        ("omaha", {"options": {"pot": "split"}}),
        ("omaha", {"options": EIGHT_OR_BETTER | {"declare": "simultaneous"}}),
        ("stud7", {"ante": 1}),
        ("stud7", {"blinds": (1, 2)}),
        ("stud7", {"bring_in": 2}),
        ("razz", {"options": {"low": "ace-to-six"}}),
        ("lowball-27", {}),
        ("lowball-27", {"limit": "no", "options": {"max_draw": 3}}),
        ("stud5", {}),
        ("short-deck", {"limit": "fixed"}),
        ("short-deck", {"options": {"high": "short-deck-trips"}}),
        ("short-deck", {"options": {"wild": "6"}}),
        ("short-deck", {"ante": 1, "blinds": (2,)}),
        ("holdem", {"limit": "no", "options": {"deck": "short"}}),
        ("badugi", {"limit": "no"}),
        ("badugi", {"options": {"low": "badugi-ace-high"}}),
    ],
)
def test_anything_else_carries_its_rules(game, changes):
    play = quietly(start(game, **changes))
    fields = tomllib.loads(play.history())
    assert (fields["variant"], fields["_format"]) == ("wildpoker", 3)
    assert "flow" in fields["_rules"]
    again = wp.replay(play.history())
    assert (again.variant, again.stakes, again.stacks) == (play.variant, play.stakes, play.stacks)


def test_a_forfeit_has_no_standard_code():
    play = start("holdem", [50] * 3)
    assert code_of(play) == "FT"
    play.forfeit(1)
    assert code_of(play) == "wildpoker"


def test_a_common_card_keeps_the_code_only_if_nobody_had_folded():
    full = quietly(start("stud7", [400 * UNIT] * 8, **BRING_IN))
    assert (len(full.board), code_of(full)) == (1, "F7S")
    assert pokerkit_stacks(full.history()) == full.stacks

    play = start("stud7", [400 * UNIT] * 8, **BRING_IN)
    for action in ["call"] * 7 + ["check"] * 16 + [f"bet {4 * UNIT}", "fold"]:
        play.apply(action)
    quietly(play)
    assert (len(play.board), code_of(play)) == (1, "wildpoker")
    assert wp.replay(play.history()).history() == play.history()


def test_a_hand_in_progress_keeps_its_raise_cap():
    play = act(start("holdem", max_raises=1), "1 raise 4")
    assert code_of(play) == "FT"
    assert wp.replay(play.history()).legal_actions() == play.legal_actions()
    assert HandHistory.loads(play.history()).variant == "FT"


@pytest.mark.parametrize("code", CODES)
def test_short_stacks_come_back_from_a_standard_code(code):
    game, stakes = CODES[code]
    for number in range(effort(10, 40)):
        random = Random(f"{code} {number}")
        stacks = [random.randint(1, 8 * UNIT) for _ in range(random.randint(2, game.max_players))]
        play = play_on(random, wp.Play(game, stacks, stakes=wp.Stakes(**stakes), seed=number))
        common_card = "bring_in" in stakes and play.board
        assert code_of(play) == code or (common_card and play.folded)
        for seat in (None, 0):
            again = wp.replay(play.history(seat))
            assert (again.stacks, again.history(seat)) == (play.stacks, play.history(seat))


@pytest.mark.parametrize(("number", "matters"), [(1509, False), (1510, True)])
def test_our_rule_for_odd_chips_is_written_only_where_it_changed_the_payout(number, matters):
    stakes = wp.Stakes(blinds=(1, 3), small_bet=3)
    play = quietly(wp.Play(wp.variant("omaha-8"), [50] * 7, stakes=stakes, seed=number))
    assert ("_stakes.odd_chip = 'even'" in play.history()) == matters
    assert wp.replay(play.history()).stacks == play.stacks
