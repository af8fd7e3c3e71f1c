"""A state machine that plays every game, under any options and stakes."""

import copy
import json
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import wildpoker as wp
from effort import effort
from play.chance import OPTION_VALUES, TYPICAL_GAMES, random_action, random_game, random_table

MOST_DECISIONS = 3000
PLAIN_ACTIONS = (
    *("fold", "check", "call", "freeze", "pay", "pass", "discard"),
    *("declare high", "declare low", "declare both", "declare in", "declare out"),
)


def snapshot(play):
    viewers = (None, play.to_act or 0)
    return play.hands, play.stacks, play.payoffs, [play.view(seat) for seat in viewers]


def unlisted_actions(play):
    """Texts that are near the legal ones, but are none of them."""
    actions = play.legal_actions()
    texts = [*PLAIN_ACTIONS]
    for kind in ("bet", "raise"):
        wager = next((action for action in actions if action.kind == kind), None)
        amounts = (wager.amount - 1, wager.max_amount + 1) if wager else (1, 4, 10, 20)
        texts += [f"{kind} {amount}" for amount in amounts]
    cards = ("2c", "4d", "9h", "As", "Xx")
    texts += [
        f"{kind} {card}"
        for kind in ("discard", "expose", "take", "give", "arrange")
        for card in cards
    ]
    return sorted(set(texts) - set(map(str, actions)))


class Hand(RuleBasedStateMachine):
    def __init__(self, name):
        super().__init__()
        self.name, self.play, self.decisions, self.has_forfeit = name, None, 0, False

    @initialize(random=st.randoms(use_true_random=True))
    def sit_down(self, random):
        self.random = random
        self.game = random_game(random, self.name)
        self.table = random_table(random, self.game)
        self.play = wp.Play(self.game, **self.table, seed=random.getrandbits(32))

    @rule(count=st.integers(1, 12))
    def play_on(self, count):
        for _ in range(count):
            if not self.play.over:
                assert self.play.to_act not in self.play.folded
                self.play.apply(random_action(self.random, self.play), seat=self.play.to_act)
                self.decisions += 1
                self.nothing_is_made_or_lost()

    @rule()
    def listed_actions_are_accepted(self):
        actions = self.play.legal_actions()
        assert len(set(map(str, actions))) == len(actions)
        for action in self.random.sample(actions, min(len(actions), 4)):
            assert wp.Action.parse(str(action)) == action
            copy.deepcopy(self.play).apply(action)

    @rule()
    def other_actions_are_refused(self):
        before = snapshot(self.play)
        for text in unlisted_actions(self.play):
            with pytest.raises(wp.IllegalActionError):
                self.play.apply(text)
        assert snapshot(self.play) == before

    @rule()
    def forfeit(self):
        seat = self.random.randrange(3 * len(self.play.stacks))
        if not self.play.over and seat < len(self.play.stacks) and seat not in self.play.folded:
            self.play.forfeit(seat)
            self.has_forfeit = True
            assert seat in self.play.folded

    @rule()
    def save_and_load(self):
        loaded = wp.Play.from_json(self.play.to_json())
        assert snapshot(loaded) == snapshot(self.play)
        self.play = loaded

    @rule()
    def look(self):
        view = self.play.view(self.random.randrange(len(self.play.stacks)))
        assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
        assert self.game.title in str(view)
        assert self.play.over or sum(view.bets) + sum(pot.amount for pot in view.pots) == view.pot

    @invariant()
    def nothing_is_made_or_lost(self):
        play, state = self.play, self.play._engine.state
        brought = sum(self.table["stacks"]) + self.table["carried"]
        assert sum(play.stacks) + play.pot + play.rake + play.carried == brought
        assert min(play.stacks) >= 0
        piles = (state.down_cards(seat) + state.deal.up(seat) for seat in range(len(play.stacks)))
        held = b"".join(piles)
        cards = [*held, *state.deal.board, *state.offered, *state.thrown, *state.deck._cards]
        assert sorted(cards) == list(self.game.compiled.deck)
        assert play.over == (play.to_act is None) == (not play.legal_actions())
        assert play.over == (play.payoffs is not None)

    def teardown(self):
        if self.play is None:
            return
        while not self.play.over:
            assert self.decisions < MOST_DECISIONS
            self.play_on(1)
        self.nobody_wins_more_than_they_risked()
        if self.play.result is not None:
            self.the_listed_showdown_agrees()

    def nobody_wins_more_than_they_risked(self):
        """Each seat wins from each opponent no more than it lost itself, and the dead money."""
        won, dead, given = Counter(), Counter(), Counter()
        antes = self.play.stakes.ante
        dead_kinds = ("pay", "ante") if isinstance(antes, tuple) and len({*antes}) > 1 else ("pay",)
        for event in self.play._engine.state.log:
            if event.kind == "win":
                won[event.seat] += event.amount
            elif event.kind in dead_kinds:
                dead[event.seat] += event.amount
            elif event.kind == "match":
                given[event.seat] -= event.amount
            elif event.kind in ("bounty", "royalty"):
                given[event.payee] += event.amount
                given[event.seat] -= event.amount
        payoffs = enumerate(self.play.payoffs)
        put_in = [won[seat] + given[seat] - dead[seat] - payoff for seat, payoff in payoffs]
        assert min(put_in) >= 0
        for seat, stake in enumerate(put_in):
            if self.game.settlement:
                assert won[seat] <= self.table["stacks"][seat] - stake - dead[seat]
            elif (
                not self.has_forfeit
            ):  # The last player left takes even the bets that they never met.
                reach = sum(min(stake, other) for other in put_in)
                assert won[seat] <= reach + dead.total() + self.table["carried"]

    def the_listed_showdown_agrees(self):
        play, players = self.play, range(len(self.play.stacks))
        declared = [play.view(seat).declared[seat] for seat in players]
        settings = [play.view(seat).settings[seat] for seat in players]
        listed = self.game.showdown(
            play.hands,
            play.board,
            folded=play.folded,
            declared=declared if any(declared) else None,
            settings=settings if any(settings) else None,
            wild_rank=play.view(None).wild_rank,
        )
        assert listed == play.result


@pytest.mark.parametrize("name", effort(TYPICAL_GAMES, wp.variants()))
def test_every_hand_ends_and_keeps_the_rules(name):
    run_state_machine_as_test(
        lambda: Hand(name), settings=settings(max_examples=8, stateful_step_count=20)
    )


def test_the_typical_games_have_every_kind_of_part():
    def kinds(names):
        games = map(wp.variant, names)
        return {
            type(it) for g in games for it in (*g.steps, *g.triggers, *g.wild_rules, *g.contests)
        }

    assert kinds(TYPICAL_GAMES) == kinds(wp.variants())


def test_every_option_is_tried():
    games = [wp.variant(name) for name in wp.variants()]
    assert {option for game in games for option in game.options} == set(OPTION_VALUES)
