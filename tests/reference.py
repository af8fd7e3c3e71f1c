"""A slow evaluator that is plainly right: it tries every five cards and every use of every wild.

It shares no code with the package. A card is its text, such as "Ks" or "Xx".
"""

import dataclasses
import functools
import itertools
from collections import Counter
from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CARDS = [rank + suit for rank in RANKS for suit in SUITS]
JOKERS = ["Xx"] * 6 + ["Xr", "Xb", "Xc", "Xd", "Xh", "Xs"]
JOKER_SUITS = {"x": SUITS, "r": "dh", "b": "cs", "c": "c", "d": "d", "h": "h", "s": "s"}

WORST_FIRST = [
    "HIGH_CARD",
    "ONE_PAIR",
    "TWO_PAIR",
    "THREE_OF_A_KIND",
    "STRAIGHT",
    "FLUSH",
    "DOUBLE_ACE_FLUSH",
    "FULL_HOUSE",
    "FOUR_OF_A_KIND",
    "STRAIGHT_FLUSH",
    "ROYAL_FLUSH",
    "FIVE_OF_A_KIND",
]
BY_GROUPS = {
    (): "HIGH_CARD",
    (2,): "ONE_PAIR",
    (2, 2): "TWO_PAIR",
    (3,): "THREE_OF_A_KIND",
    (3, 2): "FULL_HOUSE",
    (4,): "FOUR_OF_A_KIND",
    (5,): "FIVE_OF_A_KIND",
}
STRAIGHTS_AND_FLUSHES = {"STRAIGHT", "FLUSH", "DOUBLE_ACE_FLUSH", "STRAIGHT_FLUSH", "ROYAL_FLUSH"}


BADUGIS = ("badugi", "badugi-ace-high")
LOWS = ("ace-to-five", "ace-to-six", "deuce-to-seven", *BADUGIS)


class Order(NamedTuple):
    """A high ranking as data, with the best category and the best straight first."""

    order: tuple
    cards: int
    straights: tuple


def order(names, cards=5, straights=None):
    """The `Order` of the arguments of a `Ranking`."""
    usual = ["AKQJT98765432A"[top : top + cards] for top in range(15 - cards)]
    names = [name.upper().replace(" ", "_").replace("-", "_") for name in names]
    return Order((*names, "HIGH_CARD"), cards, tuple(straights or usual * (cards > 1)))


def _short_deck(*middle):
    best = ["five of a kind", "straight flush", "four of a kind", "flush", "full house"]
    straights = ["AKQJT", "KQJT9", "QJT98", "JT987", "T9876", "9876A"]
    return order([*best, *middle, "two pair", "one pair"], 5, straights)


USUAL_ORDER = [
    name for name in WORST_FIRST[:0:-1] if name not in ("ROYAL_FLUSH", "DOUBLE_ACE_FLUSH")
]
NAMED_ORDERS = {
    "short-deck": _short_deck("straight", "three of a kind"),
    "short-deck-trips": _short_deck("three of a kind", "straight"),
    "wheel-second": order(USUAL_ORDER, 5, ["AKQJT", "5432A", *order([]).straights[1:-1]]),
    "three-card": order(["straight flush", "three of a kind", "straight", "flush", "one pair"], 3),
}


def hand_size(ranking):
    ranking = NAMED_ORDERS.get(ranking, ranking)
    return ranking.cards if isinstance(ranking, Order) else 4 if ranking in BADUGIS else 5


@dataclasses.dataclass(frozen=True)
class Rules:
    """As the package's, but `wild` is only ranks and cards with spaces between them."""

    wild: str = ""
    ranking: str | Order = "high"
    bug: bool = False
    purity: bool | str = False
    double_ace_flush: bool = False
    five_of_a_kind: bool = True
    qualifier: int | None = None
    runs: str | None = None


class Value(NamedTuple):
    """The larger `strength` is the better hand, in a low too."""

    strength: tuple
    category: str
    ranks: str


class Best(NamedTuple):
    category: str
    ranks: str
    wilds_used: int
    order: tuple
    """Sorts as the score must."""


def is_joker(card):
    return card[0] == "X"


def is_wild(card, rules):
    return is_joker(card) or card in rules.wild.split() or card[0] in rules.wild.split()


def is_bug(card, rules):
    return card == "Xx" and rules.bug and rules.ranking not in LOWS


def height(rank, ranking):
    if rank == "A" and ranking in ("ace-to-five", "ace-to-six", "badugi"):
        return 1
    return RANKS.index(rank) + 2


@functools.cache
def value(ranks, suited, ranking, double_ace_flush):
    """What one to five ranks are worth, with no card wild; `suited` if they fill a flush."""
    counts = Counter(ranks)
    ordered = "".join(sorted(ranks, key=lambda r: (counts[r], height(r, ranking)), reverse=True))
    heights = [height(rank, ranking) for rank in ordered]
    category = BY_GROUPS[tuple(sorted((n for n in counts.values() if n > 1), reverse=True))]
    if isinstance(custom := NAMED_ORDERS.get(ranking, ranking), Order):
        plain = Value(tuple(heights), category, ordered)
        return value_in_order(plain, suited, custom, double_ace_flush)
    if ranking in BADUGIS:
        category = ["ONE_CARD", "TWO_CARD", "THREE_CARD", "BADUGI"][len(ranks) - 1]
        return Value((len(ranks), *(-each for each in heights)), category, ordered)
    if len(counts) == 5 and ranking != "ace-to-five":
        if ordered == "A5432" and ranking == "high":
            ordered, heights = "5432A", [5, 4, 3, 2, 1]
        straight = heights[0] - heights[4] == 4
        if straight and suited:
            category = "ROYAL_FLUSH" if ordered == "AKQJT" else "STRAIGHT_FLUSH"
        elif straight or suited:
            category = "STRAIGHT" if straight else "FLUSH"
    if ranking != "high":
        reverse = (-WORST_FIRST.index(category), *(-each for each in heights))
        return Value((len(ranks), *reverse), category, ordered)
    # With four or five aces the hand is better known by its groups.
    if double_ace_flush and suited and counts["A"] in (2, 3) and len(counts) == 6 - counts["A"]:
        category = "DOUBLE_ACE_FLUSH"
    return Value((WORST_FIRST.index(category), *heights), category, ordered)


def value_in_order(plain, suited, custom, double_ace_flush):
    """`plain` is the hand by its groups alone, with the heights of its ranks as its strength."""
    names, ranks = list(custom.order), plain.ranks
    if (
        double_ace_flush
        and custom.cards == 5
        and {"FLUSH"} == {"FLUSH", "DOUBLE_ACE_FLUSH"} & {*names}
    ):
        names.insert(names.index("FLUSH"), "DOUBLE_ACE_FLUSH")

    def listed(*readings):
        return [
            Value((-names.index(name), *strength), category, spelled)
            for name, category, strength, spelled in readings
            if name in names
        ]

    made = listed((plain.category, plain.category, plain.strength, ranks))
    if suited and ranks.count("A") in (2, 3) and len(set(ranks)) == 6 - ranks.count("A"):
        made += listed(("DOUBLE_ACE_FLUSH", "DOUBLE_ACE_FLUSH", plain.strength, ranks))
    if suited and plain.category == "HIGH_CARD":
        made += listed(("FLUSH", "FLUSH", plain.strength, ranks))
    for index, straight in enumerate(custom.straights):
        if sorted(straight) == sorted(ranks):
            made += listed(("STRAIGHT", "STRAIGHT", [-index], straight))
            category = "ROYAL_FLUSH" if ranks == "AKQJT" else "STRAIGHT_FLUSH"
            readings = [
                (name, category, [-index], straight) for name in (category, "STRAIGHT_FLUSH")
            ]
            if suited and listed(*readings):
                return listed(*readings)[0]
    return max(made)


def is_allowed(made, bug_ranks, rules):
    """Whether a hand may be made, where bugs play as `bug_ranks`."""
    if made.category == "FIVE_OF_A_KIND" and not rules.five_of_a_kind:
        return False
    if rules.qualifier is not None:
        unpaired = (made.category, len(made.ranks)) in (("HIGH_CARD", 5), ("BADUGI", 4))
        return unpaired and height(made.ranks[0], rules.ranking) <= rules.qualifier
    if set(bug_ranks) <= {"A"} or made.category in STRAIGHTS_AND_FLUSHES:
        return True
    return made.ranks == "AAAAK" and not rules.five_of_a_kind


@functools.cache
def best_filling(fixed_ranks, n_bugs, n_free, suitings, rules):
    """The best `Value` over every rank for every changed card, or `None`."""
    values = []
    for bugs in itertools.combinations_with_replacement(RANKS, n_bugs):
        for free in itertools.combinations_with_replacement(RANKS, n_free):
            ranks = "".join(sorted((*fixed_ranks, *bugs, *free)))
            if rules.ranking in BADUGIS and len(set(ranks)) < len(ranks):
                continue
            for suited in suitings:
                made = value(ranks, suited, rules.ranking, rules.double_ace_flush)
                if is_allowed(made, bugs, rules):
                    values.append(made)
    return max(values, default=None)


@functools.cache
def possible_suitings(choices, ranking):
    """Whether cards, each with its choice of suits, can be a flush, and can avoid it."""
    return frozenset(
        len(suits) == hand_size(ranking) and len(set(suits)) == 1
        for suits in itertools.product(*choices)
        if ranking not in BADUGIS or len(set(suits)) == len(suits)
    )


def suits_when_changed(card):
    return JOKER_SUITS[card[1]] if is_joker(card) else SUITS


def chains(cards, runs):
    """Every run of two or more of `cards`, long or short, as a set."""
    if runs is None:
        return
    step = {"leaners": 1, "jumpers": 2}[runs]
    for card in cards:
        chain = {card}
        while not is_joker(card):
            card = RANKS[(RANKS.index(card[0]) + step) % 13] + card[1]
            if card not in cards:
                break
            chain = chain | {card}
            yield chain


def changeable_sets(five, rules):
    """Each set of cards other than jokers that may be wild together."""
    always = {card for card in five if is_wild(card, rules) and not is_joker(card)}
    return [always, *(always | chain for chain in chains(five, rules.runs))]


def selections(cards, board, use, size=5):
    if use is None:
        return itertools.combinations([*cards, *board], min(size, len(cards) + len(board)))
    pairs = itertools.product(
        itertools.combinations(cards, use), itertools.combinations(board, size - use)
    )
    return (own + shared for own, shared in pairs)


def parts_played(chosen, rules):
    """Badugi plays any part of the cards chosen, and every other ranking all of them."""
    sizes = range(1, len(chosen) + 1) if rules.ranking in BADUGIS else [len(chosen)]
    return [part for size in sizes for part in itertools.combinations(chosen, size)]


def makings(five, wild_sets, rules):
    """For each choice of the cards that change, the best `Value` and minus their number."""
    ranking_rules = dataclasses.replace(rules, wild="", purity=False, runs=None)
    jokers = [card for card in five if is_joker(card)]
    n_bugs = sum(is_bug(card, rules) for card in jokers)
    for wild in {frozenset(wild & set(five)) for wild in wild_sets}:
        for size in range(len(wild) + 1):
            for chosen in itertools.combinations(wild, size):
                changed = [*jokers, *chosen]
                fixed = [card for card in five if card not in changed]
                choices = [*(card[1] for card in fixed), *map(suits_when_changed, changed)]
                suitings = possible_suitings(tuple(sorted(choices)), rules.ranking)
                ranks = "".join(sorted(card[0] for card in fixed))
                made = best_filling(ranks, n_bugs, len(changed) - n_bugs, suitings, ranking_rules)
                if made:
                    yield made, -len(changed)


def evaluate(cards, rules, board=(), use=None):
    """The `Best` hand of lists of card texts, or `None` if no low qualifies."""
    found = [
        each
        for chosen in selections(cards, board, use, hand_size(rules.ranking))
        for played in parts_played(chosen, rules)
        for each in makings(played, changeable_sets(chosen, rules), rules)
    ]
    if not found:
        return None
    made, minus_used = max(found)
    tie_break = {False: 0, True: minus_used, "natural": minus_used == 0}[rules.purity]
    return Best(made.category, made.ranks, -minus_used, (made.strength, tie_break))


def check_explanation(hand, cards, rules, board=(), use=None):
    """Asserts that a `Hand`'s cards, playing as it says, lawfully make the hand that it claims."""
    five, played = [str(card) for card in hand.cards], [str(card) for card in hand.plays_as]
    assert len(set(hand.cards)) == len(five) == len(played)
    around = [
        chosen
        for chosen in selections(cards, board, use, hand_size(rules.ranking))
        if sorted(five) in map(sorted, parts_played(chosen, rules))
    ]
    assert set(played) <= set(CARDS)
    assert "".join(card[0] for card in played) == hand.ranks

    changes = [(card, role) for card, role in zip(five, played, strict=True) if card != role]
    assert len(changes) == hand.wilds_used
    assert all(role[1] in suits_when_changed(card) for card, role in changes)
    changed = {card for card, _ in changes if not is_joker(card)}
    assert any(changed <= wild for it in around for wild in changeable_sets(it, rules))

    [suited] = possible_suitings(tuple(card[1] for card in played), rules.ranking)
    made = value(hand.ranks, suited, rules.ranking, rules.double_ace_flush)
    assert (made.category, made.ranks) == (hand.category.name, hand.ranks)
    assert is_allowed(made, [role[0] for card, role in changes if is_bug(card, rules)], rules)
