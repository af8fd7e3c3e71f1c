"""`NS` and `FB` mean what they mean to PokerKit, with the forced bets that short deck uses."""

import re
import tomllib
from itertools import combinations, combinations_with_replacement, cycle
from random import Random, seed

import pokerkit
import pytest

import wildpoker as wp
from effort import effort
from history.helpers import phh
from history.test_standard_codes import pokerkit_stacks
from play.helpers import quietly

pytestmark = pytest.mark.filterwarnings("ignore:Returning reserved", "ignore:A card being dealt")

UNIT = 2520  # Up to nine winners can share it, so there are no odd chips.
GAMES = {
    "NS": ("short-deck", pokerkit.NoLimitShortDeckHoldem, [2 * UNIT]),
    "FB": ("badugi", pokerkit.FixedLimitBadugi, [2 * UNIT, 4 * UNIT]),
}
# The antes and the blinds of so many players.
FORCED = {
    "blinds": lambda n: ([0] * n, [UNIT, 2 * UNIT] + [0] * (n - 2)),
    "antes": lambda n: ([UNIT] * n, [0] * n),
    "button blind": lambda n: ([UNIT] * n, [0] * (n - 1) + [2 * UNIT]),
    "button ante": lambda n: ([UNIT] * (n - 1) + [2 * UNIT], [0] * n),
}
CARD = re.compile("[2-9TJQKA][cdhs]")
UNSEEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"


def tables(code, forced):
    most = wp.variant(GAMES[code][0]).max_players
    for number, players in zip(range(effort(3, 24)), cycle((most, 2, 3, 6))):
        yield number, Random(f"{code} {forced} {number}"), players, *FORCED[forced](players)


def move_in_pokerkit(random, state):
    if (seat := state.stand_patter_or_discarder_index) is not None:
        state.stand_pat_or_discard(random.sample(state.hole_cards[seat], random.randint(0, 4)))
    elif state.checking_or_calling_amount and random.random() < 0.1:
        state.fold()
    elif state.can_complete_bet_or_raise_to() and random.random() < 0.2:
        least = state.min_completion_betting_or_raising_to_amount
        most = state.max_completion_betting_or_raising_to_amount
        state.complete_bet_or_raise_to(random.choice((least, least, most)))
    else:
        state.check_or_call()


def with_hidden_deals(text):
    return re.sub(r"'(d dh|p\d sd) [^']*'", lambda it: CARD.sub("??", it[0]), text)


@pytest.mark.parametrize("forced", FORCED)
@pytest.mark.parametrize("code", GAMES)
def test_we_reach_the_stacks_of_hands_that_pokerkit_plays(code, forced):
    _, rules, bets = GAMES[code]
    for number, random, players, antes, blinds in tables(code, forced):
        seed(number)  # PokerKit shuffles with the shared generator.
        trimmed = number % 2 == 0
        game = rules(tuple(pokerkit.Automation), trimmed, antes, blinds, *bets)
        state = game([random.randint(4, 40) * UNIT for _ in range(players)], players)
        while state.status:
            move_in_pokerkit(random, state)
        # PokerKit's writer does not take the trimming from the game.
        history = pokerkit.HandHistory.from_game_state(game, state, ante_trimming_status=trimmed)
        text = history.dumps()
        play = wp.replay(text)
        assert tomllib.loads(play.history())["variant"] == code
        for each in (play, wp.replay(play.history(0)), wp.replay(with_hidden_deals(text))):
            assert list(each.stacks) == state.stacks, text


@pytest.mark.parametrize("forced", FORCED)
@pytest.mark.parametrize("code", GAMES)
def test_pokerkit_reaches_the_stacks_of_hands_that_we_play(code, forced):
    for number, random, players, antes, blinds in tables(code, forced):
        stakes = wp.Stakes(ante=antes, blinds=blinds, small_bet=2 * UNIT)
        play = wp.Play(
            wp.variant(GAMES[code][0]), [99 * UNIT] * players, stakes=stakes, seed=number
        )
        while not play.over:
            actions = play.legal_actions()
            (action,) = random.choices(actions, [0.1 if a.kind == "fold" else 1 for a in actions])
            all_in = action.amount is not None and random.random() < 0.2
            play.apply(f"{action.kind} {action.max_amount}" if all_in else action)
        for text in (play.history(), play.history(seat=0)):
            assert tomllib.loads(text)["variant"] == code
            assert pokerkit_stacks(text) == play.stacks, text


def places(strengths):
    order = sorted(set(strengths))
    return list(map({strength: place for place, strength in enumerate(order)}.get, strengths))


def test_every_short_deck_hand_has_the_place_that_pokerkit_gives_it():
    mixed = (it for it in combinations_with_replacement("6789TJQKA", 5) if it[0] != it[4])
    hands = ["".join(map(str.__add__, ranks, "cdhsc")) for ranks in mixed]
    hands += ["s".join(ranks) + "s" for ranks in combinations("6789TJQKA", 5)]
    ours = [wp.evaluate(hand, ranking=wp.variant("short-deck").high).score for hand in hands]
    assert places(ours) == places(list(map(pokerkit.ShortDeckHoldemHand, hands)))


def test_badugi_hands_have_the_places_that_pokerkit_gives_them():
    random, deck = Random(1), [str(wp.Card(code)) for code in range(52)]
    hands = ["".join(random.sample(deck, 4)) for _ in range(effort(300, 3000))]
    ours = [wp.evaluate(hand, ranking=wp.variant("badugi").low).score for hand in hands]
    assert places(ours) == places(list(map(pokerkit.BadugiHand.from_game, hands)))


def test_heads_up_the_other_player_acts_before_a_blind_on_the_button():
    table = {"antes": [1, 1], "blinds_or_straddles": [2, 0], "starting_stacks": [50, 50]}
    play = wp.replay(phh("d dh p1 AsKs, d dh p2 QdQh, p1 cbr 6, p2 f", variant="NS", **table))
    assert (play.payoffs, tomllib.loads(play.history())["variant"]) == ((3, -3), "NS")


@pytest.mark.parametrize(
    "actions",
    [
        "d dh p1 As5c",
        "d dh p1 AsKs, d dh p2 QdQh, d dh p3 7c5c",
        f"{UNSEEN}, p3 f, p1 cc, p2 cc, d db 6c5c9d",
        f"{UNSEEN}, p3 f, p1 f, p3 sm 5c6c",
        "d dh p1 AsKs, d dh p2 QdQh, d dh p3 ????, p3 f, p1 f, p2 sm Qd5c",
    ],
)
def test_a_card_outside_the_short_deck_is_refused(actions):
    with pytest.raises(wp.HistoryError, match="5c is not in this game's deck") as caught:
        wp.replay(phh(actions, variant="NS"))
    assert caught.value.action == len(actions.split(", "))


def test_unknown_cards_are_filled_from_the_short_deck():
    unseen = [f"d dh p{player} ????" for player in range(1, 10)]
    play = quietly(wp.replay(phh(unseen, variant="NS", starting_stacks=[50] * 9)))
    cards = {str(card) for card in (*wp.parse_cards(" ".join(play.hands)), *play.board)}
    assert len(cards) == 23
    assert {card[0] for card in cards} <= set("6789TJQKA")
