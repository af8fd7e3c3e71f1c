"""Random rankings, with the cards that are hardest for them."""

import dataclasses

import reference
import wildpoker as wp
from reference import CARDS, JOKERS, RANKS, SUITS

NEEDS = {"ONE_PAIR": 2, "THREE_OF_A_KIND": 3, "TWO_PAIR": 4, "FOUR_OF_A_KIND": 4}
NEEDS |= {"FULL_HOUSE": 5, "FIVE_OF_A_KIND": 5}
OPTIONAL = {"STRAIGHT": 2, "FLUSH": 2, "STRAIGHT_FLUSH": 2}
NEAR_RANKS = [RANKS, "A2345", "A2345678", "TJQKA", "9TJQKA2", "AKQ", "KA23", "3579J"]
SOME_JOKERS = [[], [], ["Xx"], ["Xx"] * 3, JOKERS, JOKERS[6:], ["Xh"], ["Xh", "Xr", "Xb"]]


def random_order(random):
    cards = random.choice([1, 2, 3, 3, 4, 5, 5, 5, 5])
    names = [name for name, needs in NEEDS.items() if needs <= cards]
    names += [name for name, needs in OPTIONAL.items() if needs <= cards and random.random() < 0.8]
    if cards == 5:
        names += ["ROYAL_FLUSH"] * (random.random() < 0.4)
        names += ["DOUBLE_ACE_FLUSH"] * (random.random() < 0.1)
    random.shuffle(names)
    if cards == 1 or random.random() < 0.4:
        return reference.order(names, cards)
    runs = [(RANKS[::-1] * 2)[top : top + cards] for top in range(13)]
    skips = [(RANKS[::-1] * 2)[top : top + 2 * cards : 2] for top in range(13)]
    others = random.sample(runs[1:], random.randint(6, 12)) + skips[: random.choice([0, 5, 13])]
    straights = [it[:: random.choice([1, 1, -1])] for it in [runs[0], *others]]
    return reference.order(names, cards, random.sample(straights, len(straights)))


def random_rules(random):
    named = [*reference.NAMED_ORDERS, *reference.BADUGIS * 3]
    ranking = random.choice(named) if random.random() < 0.3 else random_order(random)
    wild = [random.choice([*"2A", *RANKS, *random.sample(CARDS, 8)]) for _ in range(3)]
    return reference.Rules(
        wild=" ".join(wild[: random.randint(0, 3)]),
        ranking=ranking,
        bug=random.random() < 0.4,
        purity=random.choice([False, True, "natural"]),
        double_ace_flush=random.random() < 0.3,
        five_of_a_kind=random.random() < 0.7,
        qualifier=random.choice([None, None, 8]) if ranking in reference.BADUGIS else None,
        runs=random.choice([None] * 8 + ["leaners", "jumpers"]),
    )


def random_cards(random, size):
    ranks, suits = random.choice(NEAR_RANKS), random.choice([SUITS, SUITS, "hs", "h"])
    likely = [rank + suit for rank in ranks for suit in suits] + random.choice(SOME_JOKERS)
    others = [card for card in CARDS if card not in likely]
    return [*random.sample(likely, len(likely)), *random.sample(others, len(others))][:size]


def our_ranking(ranking):
    if isinstance(ranking, str):
        return ranking
    return wp.Ranking(ranking.order, cards=ranking.cards, straights=ranking.straights)


def ours(rules):
    wild = [wp.Card(it) if it in CARDS else it for it in dict.fromkeys(rules.wild.split())]
    fields = {"wild": wild, "ranking": our_ranking(rules.ranking), "deck": "standard"}
    return wp.Rules(**dataclasses.asdict(rules) | fields)
