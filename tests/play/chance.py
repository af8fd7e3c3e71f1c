"""Random house rules, stakes and moves, for the properties that hold in every game."""

import re
from random import Random

import wildpoker as wp
from evaluation.random_orders import our_ranking, random_order

# Between them these have every kind of part, and each family. The heavy properties start here.
TYPICAL_GAMES = (
    *("holdem", "omaha-8", "draw-joker", "k2-draw", "anaconda", "double-board-omaha"),
    *("king-tuts-revenge", "express-elevator", "west-cincinnati", "fill-your-crack"),
    *("black-mariah", "baseball", "night-baseball", "u-pick-stud5", "low-for-high-stud7"),
    *("pick-your-wild", "yankey-baseball", "follow-the-queen", "sequence", "count-down"),
    *("good-bad-ugly", "cow-pie-joker", "guts", "badacey"),
)

# Two of each size of hand.
_ORDERS = [our_ranking(random_order(Random(seed))) for seed in range(100)]
RANKINGS = [it for n in range(1, 6) for it in [it for it in _ORDERS if it.cards == n][:2]]
HIGHS = ("short-deck", "short-deck-trips", "wheel-second", "three-card", *RANKINGS)
LOWS = ("ace-to-five", "ace-to-six", "deuce-to-seven", "badugi", "badugi-ace-high")
DECKS = (
    *("short", "standard", "2 3 4 5 7 A", "all spades, all hearts", "4 Q A"),
    "2 4 7 9 Q 3c 3d 5h 6s 8c 8h 8s Td Jc Js Kd Ah As",
)
# Why a game may refuse another ranking or deck.
_MISFIT = re.compile(
    "deck is too small|cannot make .* exactly|(openers|two hands|low) needs? (a h|f)"
)

SWITCH = (False, True)
OPTION_VALUES = {
    "form": ("draw", "stud5", "stud6", "stud7", "holdem", "omaha"),
    "pot": ("high", "low", "split"),
    "declare": ("cards-speak", "simultaneous", "consecutive"),
    "low": LOWS,
    "qualifier": (None, 8, 6),
    "wild": ("", "2", "4 Kd", "black sevens"),
    "jokers": (0, 1, 3, "Xr Xb", "Xx Xx Xh Xs"),
    "bug": SWITCH,
    "purity": (False, True, "natural"),
    "double_ace_flush": SWITCH,
    "five_of_a_kind": SWITCH,
    "max_draw": (1, 3, 4, 5),
    "draws": (1, 2, 3),
    "openers": SWITCH,
    "natural_sevens": SWITCH,
    "aces_wild": SWITCH,
    "dealing": ("1-4-1", "2-4"),
    "roll": ("none", "first", "all"),
    "last_card_up": SWITCH,
    "fee": (0, 3, "small", "big", "pot"),
    "pay_on": ("3 9", "3", "9"),
    "buy_on_four": SWITCH,
    "queen_of_hearts": SWITCH,
    "hole_cards": (4, 5),
    "pay_for_wild": SWITCH,
    "forfeit": SWITCH,
    "replace": SWITCH,
    "auto_discard": SWITCH,
    "spade": (None, "high", "low"),
    "washout": (None, None, "Qs", "3h"),
    "ghost": SWITCH,
    "cap": (None, 1, 5),
    "high": ("high",) * len(HIGHS) + HIGHS,
    "deck": ("",) * len(DECKS) + DECKS,
}
RAKES = (None, None, wp.Rake(flat=2, min_pot=10), wp.Rake(share=0.1, cap=7))
ROYALTIES = (None, None, dict.fromkeys(list(wp.Category)[3:], 6))


def random_game(random, name, **values):
    """The game with most of its options set at random, from `values` if they are given."""
    game = wp.variant(name)
    for option, choices in (OPTION_VALUES | values).items():
        if option in game.options and random.random() < 0.7:
            value = random.choice(choices)
            if _can_take(game, option, value):
                game = with_option(game, option, value)
    return game


def with_option(game, option, value):
    """The game is left as it is if the value is a ranking, pot or deck that does not fit it."""
    try:
        return game.with_options(**{option: value})
    except wp.RulesError as error:
        if option not in ("pot", "low", "high", "deck") or not _MISFIT.search(str(error)):
            raise
        return game


def _can_take(game, option, value):
    if option == "form":
        return value in {form.name for form in game.forms}
    if option == "declare" and wp.parts.InOrOut() in game.flow:
        return value != "cards-speak"
    return option != "max_draw" or value < 5 or len(game.compiled.outline.own) == 5


def random_table(random, game):
    """The arguments of a `Play`, but for its cards."""
    players = random.choice((2, game.max_players, random.randint(2, game.max_players)))
    depths = random.choice(((3, 12), (12, 40), (3, 12, 40, 400), (400,)))
    return {
        "stacks": [random.randint(1, random.choice(depths)) for _ in range(players)],
        "stakes": _random_stakes(random, game, players),
        "carried": random.choice((0, 0, 7)),
    }


def _random_stakes(random, game, players):
    forced = [{}, {"ante": 0}, {"ante": 2}, {"ante": [random.randrange(4) for _ in range(players)]}]
    if not game.openers and game.compiled.outline.opens_with_betting:
        forced += [{"blinds": (1, 2)}, {"blinds": (2, 3, 6)[:players], "ante": 1}, {"blinds": (3,)}]
    deals_up = game.triggers and wp.parts.Up() in game.flow[:3]
    if "stud" in game.options.get("form", "") or game.forced_bet == "bring-in" or deals_up:
        forced += [{"bring_in": 1}, {"bring_in": 3, "ante": 1}]
    small_bet = random.choice((3, 4, 10))
    return wp.Stakes(
        limit=random.choice((None, "fixed", "spread", "pot", "no")),
        small_bet=small_bet,
        big_bet=small_bet * random.choice((1, 2, 5)),
        max_raises=random.choice((3, 3, 0, 1, None)),
        freezer=random.choice((None, None, 1, 8)),
        odd_chip=random.choice(("high", "carry")),
        rake=random.choice(RAKES),
        royalties=random.choice(ROYALTIES),
        **random.choice(forced),
    )


def random_action(random, play):
    """The text of a legal action. Folds and raises are rare, so that hands go to the end."""
    actions = play.legal_actions()
    weights = [{"fold": 0.1, "raise": 0.2, "bet": 0.3}.get(action.kind, 1) for action in actions]
    (action,) = random.choices(actions, weights)
    if action.amount is None:
        return str(action)
    least, most = action.amount, action.max_amount
    return f"{action.kind} {random.choice((least, least, most, random.randint(least, most)))}"
