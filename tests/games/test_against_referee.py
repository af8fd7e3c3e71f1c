"""Random tables under random house rules, with folds, declarations and settings."""

import collections
import itertools
import random

import numpy as np
import pytest

import reference
import wildpoker as wp
from effort import effort
from games import referee
from play.chance import LOWS, OPTION_VALUES, with_option

TABLES = effort(3, 6)
_SWITCH = (False, True)
_DECLARING = ("simultaneous", "consecutive")
_VALUES = {
    "form": ("draw", "stud5", "stud6", "stud7", "holdem", "omaha"),
    "pot": ("high", "low", "split", "split"),
    "low": LOWS,
    "qualifier": (None, 8, 9),
    "wild": ("", "2", "7 Kd", "A", "Js Jh"),
    "jokers": (0, 1, 2, "Xr Xb", "Xx Xh"),
    "purity": (False, True, "natural"),
    "dealing": ("1-4-1", "2-4"),
    "hole_cards": (4, 5),
    **dict.fromkeys(("bug", "double_ace_flush", "five_of_a_kind", "natural_sevens"), _SWITCH),
    **dict.fromkeys(("aces_wild", "last_card_up", "buy_on_four", "forfeit"), _SWITCH),
    "auto_discard": _SWITCH,
    "ghost": _SWITCH,
    "cap": (None, 5),
    "spade": (None, "high", "low"),
    **{option: OPTION_VALUES[option] for option in ("high", "deck")},
}


def random_game(name, rng):
    game = wp.variant(name)
    for option, values in _VALUES.items():
        if option in game.options and rng.random() < 0.6:
            choices = [form.name for form in game.forms] if option == "form" else values
            game = with_option(game, option, rng.choice(choices))
    return game


def plain_options(game):
    options = game.options
    if isinstance(high := options.get("high"), wp.Ranking):
        names = [category.name for category in high.order]
        options["high"] = reference.order(names, high.cards, high.straights)
    return options


def stacked_deck(game, rng):
    """A shuffled deck with the jokers and a few ranks early, so that ties and oddities abound."""
    early = {"X", *rng.sample(reference.RANKS, rng.randrange(8))}
    early = set("2345") if game.id == "sequence" else early
    cards = [str(wp.Card(code)) for code in game.compiled.deck]
    return sorted(cards, key=lambda card: rng.random() * (0.4 if card[0] in early else 1))


def random_table(game, rng):
    outline, options, deck = game.compiled.outline, plain_options(game), stacked_deck(game, rng)
    players = min(rng.choice((2, 2, 3, 4, 10)), game.max_players)
    n_cards = min(len(outline.own), (len(deck) - outline.board) // players)
    n_board = outline.board + (n_cards < len(outline.own))
    dealt = deck[: n_board + players * n_cards]
    spare = deck[len(dealt) :]
    rng.shuffle(dealt)
    board, seats, n_full = dealt[:n_board], [], 0
    folded = rng.sample(range(players), rng.randrange(players - 1))
    has_halves = options.get("pot") == "split" or options.get("spade")
    declaring = has_halves and rng.random() < 0.5
    for number in range(players):
        cards = list(zip(outline.own[:n_cards], dealt[n_board + number :: players], strict=True))
        if number in folded and "u" in outline.own:
            del cards[rng.randint(outline.own.index("u") + 1, n_cards) :]
        n_full += number not in folded or ("u" in outline.own and len(cards) == n_cards)
        down, up = ([card for face, card in cards if face == side] for side in "du")
        seat = referee.Seat(down, up, number in folded)
        if not seat.folded:
            seat = with_choices(game, seat, board, spare, rng)
        declared = rng.choice(["high", "low", "both"])
        seats.append(seat._replace(declared=declared if declaring else None))
    return referee.Table(game.id, options, seats, board, n_full)


def with_choices(game, seat, board, spare, rng):
    options = game.options
    if options.get("last_card_up") and rng.random() < 0.5:
        seat.up.append(seat.down.pop())
    if options.get("forfeit") and referee.hits_the_gap(seat.up[0], board):
        seat.down.pop()
    if game.id in ("baseball", "rainy-day-baseball") or options.get("buy_on_four"):
        seat.down.extend(spare.pop() for card in seat.up if card[0] == "4" and spare)
    if game.id == "night-baseball":
        while spare and len(seat.down) < 7 + sum(card[0] == "4" for card in seat.down):
            seat.down.append(spare.pop())
    if game.id == "cow-pie-joker" and rng.random() < 0.5:
        first, second = rng.choice(list(itertools.product(seat.down[:2], seat.down[2:] + seat.up)))
        if (seat.down + seat.up).count("Xx") < 2:
            return seat._replace(setting=(first, second))
    return seat


def arguments(table):
    seats = table.seats
    hands = [f"({' '.join(s.down)}) {' '.join(s.up)}" if s.up else " ".join(s.down) for s in seats]
    given = {"hands": hands, "board": table.board}
    given["folded"] = [number for number, seat in enumerate(seats) if seat.folded]
    if seats[0].declared:
        given["declared"] = [seat.declared for seat in seats]
    if any(seat.setting for seat in seats):
        given["settings"] = [seat.setting for seat in seats]
    return given


def check(name, seed):
    rng = random.Random(f"{name} {seed}")
    game = random_game(name, rng)
    table = random_table(game, rng)
    result = game.showdown(**arguments(table))
    contests, shares = referee.showdown(table)
    context = f"{game!r} {arguments(table)}\n{result}"
    for contest, hands in zip(result.contests, contests, strict=True):
        for ours, theirs in zip(contest.hands, hands, strict=True):
            found = ours and (ours.category.name, ours.ranks, ours.wilds_used)
            assert found == (theirs and theirs[:3]), context
    reported = [hands for hands in (result.high, result.low) if any(hands)]
    assert reported == [it.hands for it in result.contests[:2] if any(it.hands)], context
    assert list(result.shares) == shares, context


@pytest.mark.parametrize("name", wp.variants())
def test_a_showdown_is_the_referees(name):
    for seed in range(TABLES):
        check(name, seed)


@pytest.mark.parametrize("name", [name for name in wp.variants() if name.endswith("guts")])
def test_a_hand_of_guts_pays_as_the_referee_does(name):
    rng = random.Random(name)
    for _ in range(effort(150, 1000)):
        game = random_game(name, rng).with_options(declare=rng.choice(_DECLARING))
        size, deck = len(game.flow) - 1, stacked_deck(game, rng)
        players = rng.randint(2, min(5, game.max_players))
        stacks = [rng.choice((1, 2, 6, 50)) for _ in range(players)]
        carried, words = rng.choice((0, 9)), rng.choices(["in", "out"], k=players)
        play = wp.Play(game, stacks, deck=deck, carried=carried)
        for word in words:
            play.apply(f"declare {word}")
        hands = [deck[seat : size * players : players] for seat in range(players)]
        seats = [referee.Seat(hand, [], declared=it) for hand, it in zip(hands, words, strict=True)]
        table, ante = referee.Table(name, plain_options(game), seats, [], players), int(not carried)
        ghost, behind = deck[size * players :][:size], [stack - ante for stack in stacks]
        gains, left = referee.guts(table, ghost, behind, carried or players)
        assert ([it + ante for it in play.payoffs], play.carried) == (gains, left), play.history()


@pytest.mark.parametrize("name", wp.variants())
def test_equity_with_a_down_card_unknown_is_the_mean_of_the_showdowns(name):
    rng = random.Random(name)
    game = random_game(name, rng)
    table = random_table(game, rng)
    seats = [seat._replace(declared=None, setting=None) for seat in table.seats]
    table = table._replace(seats=seats)
    down = rng.choice(seats).down
    down[0] = "??"
    listed = collections.Counter(table.board + [c for seat in seats for c in seat.down + seat.up])
    unseen = collections.Counter(stacked_deck(game, rng)) - listed
    dead = []
    if game.id.endswith("baseball"):
        # Without a four to come, no card comes after the one that is not known.
        dead = [card for card in unseen if card[0] == "4"]
        unseen -= collections.Counter(dead)
    odds, shares = game.equity(**arguments(table), dead=dead, draw="pat"), []
    if "auto_discard" in game.options:  # In odds, a banned card is always thrown away.
        game = game.with_options(auto_discard=True)
    for card in unseen.elements():
        down[0] = card
        shares.append(game.showdown(**arguments(table)).shares)
    assert odds.exact
    assert np.allclose(odds.equity, np.array(shares, float).mean(axis=0)), (game, table)
