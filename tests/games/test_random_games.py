"""Any game that is accepted is right everywhere: in play, showdowns, bulk, odds and storage."""

import itertools
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import wildpoker as wp
from effort import LONG, effort
from games.random_games import CONTESTS, CROWDED_GAMES, STEPS, TRIGGERS, WILD_RULES, games
from games.support import assert_agrees
from odds.support import ONE_THREAD
from play.chance import random_action
from wildpoker import parts
from wildpoker.cards import RANKS
from wildpoker.catalogue.toml_files import from_toml
from wildpoker.engine.steps import flow
from wildpoker.odds.odds_input import OddsArguments

NONE, UNKNOWN = 255, 254
MOST_DECISIONS = 2000
many_games = settings(max_examples=effort(80, 250), suppress_health_check=list(HealthCheck))
seeds = st.integers(0, 2**32)


def kinds(family):
    classes = [getattr(parts, name) for name in parts.__all__]
    return {it for it in classes if isinstance(it, type) and issubclass(it, family)} - {family}


def kinds_in(game):
    return set(map(type, (*game.steps, *game.wild_rules, *game.triggers, *game.contests)))


def test_every_part_is_in_the_strategy_and_in_a_crowded_game():
    assert {*STEPS, parts.Declare} == kinds(parts.Step) == set(flow.STEPS)
    assert (set(WILD_RULES), set(TRIGGERS)) == (kinds(parts.WildRule), kinds(parts.Trigger))
    assert set(CONTESTS) == kinds(parts.ContestRule)
    used = set().union(*map(kinds_in, CROWDED_GAMES.values()))
    assert used == {*flow.STEPS, *WILD_RULES, *TRIGGERS, *CONTESTS}


@pytest.mark.skipif(not LONG, reason="only the long version relies on chance for the rare parts")
def test_the_strategy_makes_games_of_every_part():
    used = set()

    @settings(many_games, max_examples=400)
    @given(games())
    def collect(game):
        used.update(kinds_in(game))

    collect()
    assert used == {*flow.STEPS, *WILD_RULES, *TRIGGERS, *CONTESTS}


def standing(play):
    return play.hands, [*map(str, play.board)], play.stacks, play.to_act, play.legal_actions()


def played_out(game, players, random):
    """A finished hand, which at some point on the way was saved and loaded."""
    stacks = [random.choice((3, 40, 400, 400)) for _ in range(players)]
    play = wp.Play(game, stacks, seed=random.getrandbits(32))
    pause = random.randrange(30)
    for number in range(MOST_DECISIONS):
        if number == pause:
            assert game.title in str(play.view(random.randrange(players)))
            before, play = standing(play), wp.Play.from_json(play.to_json())
            assert standing(play) == before
        if play.over:
            assert sum(play.payoffs) + play.carried == 0
            return play
        play.apply(random_action(random, play))
    raise AssertionError("the hand does not end")


def rank_by_the_log(play):
    """The rank that the game's one rule of the table names, worked out from the dealer's log."""
    game, log = play.variant, play._engine.state.log
    of_the_table = parts.AfterUp | parts.LastUp | parts.ClimbingRank | parts.PlayerCount
    halves = (None, "high", "low") if game.pot == "split" else (None, game.pot)
    rules = [it for it in game.wild_rules if isinstance(it, of_the_table) and it.half in halves]
    if len(rules) != 1:
        return None
    if isinstance(rule := rules[0], parts.PlayerCount):
        return play.view(None).wild_rank
    # A card that is exposed for an extra one, which its seat then gets, was not dealt up.
    dealt_up = [
        wp.Card(event.cards[0]).rank
        for event, after in itertools.pairwise(log)
        if event.kind in ("up", "take", "show")
        or (
            event.kind == "expose"
            and not event.secret
            and (after.kind, after.seat) != ("down", event.seat)
        )
    ]
    if isinstance(rule, parts.ClimbingRank):
        to_come, reached = iter(dealt_up), "none"
        for rank in RANKS[RANKS.index(rule.start) :]:
            reached = rank if rank in to_come else reached
        return reached
    signals = [index for index, rank in enumerate(dealt_up) if rank and rank in rule.ranks]
    if isinstance(rule, parts.LastUp):
        return dealt_up[signals[-1]] if signals else rule.default or "none"
    return (signals and [*dealt_up, None][signals[-1] + 1]) or "none"


def unless_it_cannot_tell(ask, *arguments, **keywords):
    """The answer for some hands or, if that is refused with what to add, `None`."""
    try:
        return ask(*arguments, **keywords)
    except wp.DealError as error:
        advice = ("list its up cards", "cannot be told", "do not tell", "shuffled back")
        if not any(words in str(error) for words in advice):
            raise
        return None


def final_equity(game, hands, board, folded=(), dead=None):
    """The exact equity of hands with all their cards, or `None` if odds would play them on."""
    if any(isinstance(it, parts.Washout | parts.Give) for it in (*game.triggers, *game.steps)):
        return None
    given = OddsArguments(game, hands, board, folded, draw="pat").read(ONE_THREAD)
    deal = given.cards.deal
    down = {wp.Card(it).rank for seat in range(deal.players) for it in deal.down(seat) if it < 52}
    may_expose = any(getattr(it, "when_exposed", False) and it.rank in down for it in game.triggers)
    if given.unsolved_query().turns or may_expose or game.options.get("auto_discard") is False:
        return None
    return game.equity(hands, board, folded=folded, dead=dead, draw="pat", exact=True).equity


def assert_showdown_agrees(play):
    game, result, view = play.variant, play.result, play.view(None)
    entered = {"hands": play.hands, "board": play.board, "folded": play.folded}
    choices = {"declared": view.declared if any(view.declared) else None}
    choices["settings"] = view.settings if parts.SetHands() in game.flow else None
    rank = rank_by_the_log(play)
    if rank is not None:
        told = unless_it_cannot_tell(game.showdown, **entered, **choices, wild_rank=rank)
        assert told == result or (told is None and "auto_discard" in game.options)
    # In a game without up cards, folded seats are not counted unless `wild_rank` says so.
    if view.wild_rank and play.folded and "u" not in game.compiled.outline.own:
        return
    assert unless_it_cannot_tell(game.showdown, **entered, **choices) in (result, None)
    cards_speak = unless_it_cannot_tell(game.showdown, **entered)
    # Odds deal a card in place of a banned one that is not listed, and one for a four never turned.
    if cards_speak and "auto_discard" not in game.options and not game.compiled.outline.is_no_peek:
        equity = unless_it_cannot_tell(final_equity, game, **entered)
        assert equity in (None, tuple(map(float, cards_speak.shares)))


def check_a_hand_plays_to_its_end_agrees_with_showdown_and_is_stored(game, seed):
    random = Random(seed)
    for players in {2, random.randint(2, game.max_players), game.max_players}:
        play = played_out(game, players, random)
        if play.result is not None:
            assert "Pot: " in str(play.result)
            assert_showdown_agrees(play)
        assert standing(wp.Play.from_json(play.to_json())) == standing(play)
        assert standing(wp.replay(play.history())) == standing(play)
        assert wp.replay(play.history(seat=0)).stacks == play.stacks


def check_showdowns_bulk_and_exact_equity_agree_on_dealt_hands(game, seed):
    for players in {2, game.max_players}:
        hands, boards = game.deal(6, players, seed=seed)
        assert_agrees(game, hands, boards)
        shares = game.showdown_many(hands, boards).shares.tolist()
        for seats, board, expected in zip(hands, boards, shares, strict=True):
            unpadded = [np.trim_zeros(seat + 1, "b") - 1 for seat in seats]
            assert [*map(float, game.showdown(unpadded, board).shares)] == expected
            assert final_equity(game, seats, board) in (None, tuple(expected))


@pytest.mark.parametrize(
    "steps", [["ddu B4 $ u $ d $ ddd", parts.KnockOut(0)], "dddu B2 $ u $ drop 1 drop 1"]
)
def test_equity_at_a_table_too_full_for_extra_cards(steps):
    game = wp.Variant(id="house", flow=steps, triggers=[parts.ExtraCard("4")])
    for seats, board in zip(*game.deal(100, game.max_players, seed=0), strict=True):
        shares = tuple(map(float, game.showdown(seats, board).shares))
        assert final_equity(game, seats, board) in (None, shares)


def check_exact_equity_is_the_mean_of_the_showdowns(game, seed, only_board=False):
    random, ((hands,), (board,)) = Random(seed), game.deal(1, 2, seed=seed)
    row = np.concatenate([hands.ravel(), board])
    bringers = {it.rank for it in game.triggers if isinstance(it, parts.ExtraCard)}
    idle = [card for card in game.compiled.deck if wp.Card(card).rank not in bringers]
    cells = [cell for cell, card in enumerate(row) if card in idle]
    cells = [cell for cell in cells if cell >= hands.size or not only_board]
    if (hands[:, : len(game.compiled.outline.own)] == NONE).any():
        return  # With other cards a seat that was put out would have been dealt more.
    hidden = random.sample(cells, min(3, len(cells)))
    spare = [card for card in idle if card not in row]
    left = [*row[hidden], *random.sample(spare, min(1, len(spare)))]
    rows = np.tile(row, (len(orders := list(itertools.permutations(left, len(hidden)))), 1))
    rows[:, hidden], row[hidden] = orders, UNKNOWN
    many = game.showdown_many(
        rows[:, : hands.size].reshape(-1, *hands.shape), rows[:, hands.size :]
    )
    dead = [card for card in game.compiled.deck if card not in row and card not in left]
    seats = row[: hands.size].reshape(hands.shape)
    equity = final_equity(game, seats, row[hands.size :], dead=dead)
    assert equity in (None, pytest.approx(many.shares.mean(axis=0)))


def check_a_game_is_told_stored_and_kept_by_its_own_options(game, seed):
    assert "Pot:" in game.rules_text()
    assert from_toml(game.to_toml(), wp.Variant) == game
    assert game.with_options(**game.options) == game


CHECKS = [
    check_a_hand_plays_to_its_end_agrees_with_showdown_and_is_stored,
    check_showdowns_bulk_and_exact_equity_agree_on_dealt_hands,
    check_exact_equity_is_the_mean_of_the_showdowns,
    check_a_game_is_told_stored_and_kept_by_its_own_options,
]


# Making the games takes longer than most of the checks, so in the quick version they share them.
@pytest.mark.parametrize("checks", effort([CHECKS], [[check] for check in CHECKS]))
@many_games
@given(games(), seeds)
def test_random_games(checks, game, seed):
    for check in checks:
        check(game, seed)


@pytest.mark.parametrize("name", CROWDED_GAMES)
def test_crowded_games(name):
    for check, seed in itertools.product(CHECKS, range(effort(3, 20))):
        check(CROWDED_GAMES[name], seed)


@pytest.mark.parametrize("name", ["board steps", "gap", "no peek"])
def test_exact_equity_swaps_no_board_card_that_a_rule_reads(name):
    for seed in range(30):
        check_exact_equity_is_the_mean_of_the_showdowns(CROWDED_GAMES[name], seed, only_board=True)
