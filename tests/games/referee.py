"""A slow showdown of every built-in game, from its rules as players know them.

It shares no code with the package, and tries every five cards with the reference evaluator.
"""

import dataclasses
import itertools
from fractions import Fraction
from typing import NamedTuple

import reference
from reference import RANKS, is_joker

ACE_LOW = "A" + RANKS[:-1]
SEVENS = reference.Best("NATURAL_SEVENS", "77", 0, ((99,), 0))

_THROUGH_SIX = [(0, 6, 3), (1, 6, 4), (2, 6, 5)]
_PAY_LINES = [(0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
_RING = (0, 4, 1, 2, 5, 3)
_PYRAMID = [(base, middle, 5) for base in (0, 1, 2) for middle in (3, 4)]
_WINGS = [(o, i, 10) for o in range(6) for i in ((6, 7) if o < 3 else (8, 9))]

# How many own cards are played, or None for any, and the lines of the board.
_WAYS = {
    "wild-butterfly": (2, _WINGS),
    "king-tut": (2, _PYRAMID),
    "king-tuts-tomb": (2, _PYRAMID),
    "king-tuts-revenge": (2, _PYRAMID),
    "trinity": (2, _THROUGH_SIX),
    "slot-machine-omaha": (2, _PAY_LINES),
    "criss-cross": (None, [(0, 4, 2), (1, 4, 3)]),
    "iron-cross": (None, [(0, 4, 2), (1, 4, 3)]),
    **dict.fromkeys(("omaha-8", "big-o", "omaha5", "omaha6", "courchevel"), (2, [range(5)])),
    "express-elevator": (None, _THROUGH_SIX),
    "slot-machine-stud": (None, _PAY_LINES),
    "wild-hex": (None, [(_RING * 2)[start : start + 3] for start in range(6)]),
    "wild-widow": (None, [()]),
    "good-bad-ugly": (None, [()]),
}
# The games with half the pot for each of two hands.
_TWO_HANDS = {
    "double-board-omaha": [(2, [(0, 1, 2, 6, 8)]), (2, [(3, 4, 5, 7, 9)])],
    "drawmaha": [(2, [range(5)]), (None, [()])],
}
# The games with half the pot for a Badugi hand, unless the house splits it high and low.
_BADUGI_HALF = {"badacey": "badugi", "badeucy": "badugi-ace-high", "razzdugi": "badugi"}
_WILD_PLACE = {
    "spit-in-the-ocean": 0,
    "wild-widow": 0,
    "good-bad-ugly": 0,
    "bummer": 1,
    "bummer-draw": 1,
    "criss-cross": 4,
    "king-tut": 5,
    "king-tuts-revenge": 5,
    "king-tuts-tomb": 6,
    "trinity": 6,
}
_LOWEST_DOWN = {
    "low-card-wild",
    "hole-card-stud5",
    "u-pick-stud5",
    "low-hole-stud7",
    "low-hole-stud6",
    "kings-and-little-ones",
    "shifting-sands",
}


class Seat(NamedTuple):
    down: list[str]
    up: list[str]
    folded: bool = False
    declared: str | None = None
    setting: tuple[str, ...] | None = None


class Table(NamedTuple):
    """A deal. `options` has the value of every option of the game, in the reference's terms."""

    name: str
    options: dict
    seats: list[Seat]
    board: list[str]
    in_for_last_round: int


def showdown(table):
    """For each contest, each seat's hand as the reference's `Best` or `None`; and their shares."""
    out = [seat.folded or seat.declared == "out" or _is_ugly(table, seat) for seat in table.seats]
    seats = [n for n, gone in enumerate(out) if not gone]
    seats = seats or [n for n, seat in enumerate(table.seats) if not seat.folded]
    # The equal parts of the pot, each with the hands for its high and for its low.
    parts = []
    for way in _TWO_HANDS.get(table.name, [None]):
        hands = [(None, None) if gone else _hands(table, n, way) for n, gone in enumerate(out)]
        parts.append(list(zip(*hands, strict=True)))
    halves = {"high": [0], "low": [1]}.get(table.options.get("pot"), [0, 1])
    if table.options.get("spade"):
        spades = [None if gone else _spade(table, n) for n, gone in enumerate(out)]
        parts, halves = [[parts[0][0], spades]], [0, 1]
    elif table.name in _BADUGI_HALF and table.options["pot"] != "split":
        badugis = [None if gone else _badugi(table, n) for n, gone in enumerate(out)]
        parts, halves = [[parts[0][halves[0]], badugis]], [0, 1]
    winners = [[it for it in part if it] for part in _winners(table, parts, seats) if any(part)]
    winners = winners or [[seats]]
    shares = [
        sum(
            Fraction(n in it, len(winners) * len(part) * len(it)) for part in winners for it in part
        )
        for n in range(len(out))
    ]
    return [part[half] for part in parts for half in halves], shares


def guts(table, ghost, stacks, pot):
    """Each seat's gain from a pot, and the chips carried. `stacks` are after the antes."""
    price, gains = min(pot, table.options["cap"] or pot), [0] * len(stacks)
    are_in = [n for n, seat in enumerate(table.seats) if seat.declared == "in"]
    winners = are_in
    if len(are_in) > 1:
        winners = [n for n, share in enumerate(showdown(table)[1]) if share]
    elif are_in and table.options["ghost"]:
        duel = table._replace(seats=[table.seats[are_in[0]], Seat(ghost, [])])
        winners = are_in if showdown(duel)[1] == [1, 0] else []
    for n in are_in:
        gains[n] = -min(price, stacks[n])
    for place, n in enumerate(winners):
        gains[n] = min(price // len(winners) + (place < price % len(winners)), stacks[n])
    return gains, pot - sum(gains)


def _winners(table, parts, seats):
    def best(hands, rival, among):
        claims = {n: hands[n] for n in among if table.seats[n].declared != rival}
        top = max((hand.order for hand in claims.values() if hand), default=None)
        return [n for n, hand in claims.items() if hand and hand.order == top]

    def by_part(among):
        return [[best(high, "low", among), best(low, "high", among)] for high, low in parts]

    def sweeps(seat):
        return all(half == [seat] for part in by_part(seats) for half in part)

    return by_part([n for n in seats if table.seats[n].declared != "both" or sweeps(n)])


def _spade(table, number):
    seat = table.seats[number]
    bad = _rank(table.board[1]) if table.name == "good-bad-ugly" else None
    if bad and bad in map(_rank, seat.down + seat.up) and not table.options["auto_discard"]:
        return None
    spades = [card for card in seat.down if card[1] == "s" and _rank(card) not in (None, bad)]
    sign = 1 if table.options["spade"] == "high" else -1
    rank = _extreme(spades, max if sign > 0 else min)
    return rank and reference.Best("HIGH_CARD", rank, 0, sign * RANKS.index(rank))


def _badugi(table, number):
    options = table.options | {"low": _BADUGI_HALF[table.name], "qualifier": None}
    seat = table.seats[number]
    return _best(table._replace(options=options), number, seat.down + seat.up, "low", None)


def _rank(card):
    return None if is_joker(card) else card[0]


def _is_ugly(table, seat):
    if table.name != "good-bad-ugly":
        return False
    _, bad, ugly = map(_rank, table.board)
    return ugly not in (None, bad) and ugly in map(_rank, seat.up)


def _hands(table, number, way):
    options, seat = table.options, table.seats[number]
    own = seat.down + seat.up
    if table.name == "cow-pie-joker":
        return _two_hands(table, seat)
    if table.name == "good-bad-ugly":
        kept = [card for card in own if is_joker(card) or card[0] != table.board[1][0]]
        if kept != own and not options["auto_discard"]:
            return None, None
        own = kept
    high = None if options["pot"] == "low" else _best(table, number, own, "high", way)
    low = None if options["pot"] == "high" else _best(table, number, own, "low", way)
    sevens = [card for card in own if card[0] == "7" and "7" not in options["wild"].split()]
    if high and options.get("natural_sevens") and len(sevens) == 2:
        high = SEVENS
    is_whole = low and (len(low.ranks) == 5 or options["low"] in reference.BADUGIS)
    return high, low if is_whole else None


def _rules(table, half, cards, wild):
    options = table.options
    named = {*options["wild"].split(), *wild}
    return reference.Rules(
        wild=" ".join(card for card in cards if card in named or card[0] in named),
        ranking=options.get("high", "high") if half == "high" else options["low"],
        qualifier=None if half == "high" else options["qualifier"],
        runs=table.name if table.name in ("leaners", "jumpers") else None,
        **{key: options[key] for key in ("bug", "purity", "double_ace_flush", "five_of_a_kind")},
    )


def _best(table, number, own, half, way):
    board = list(table.board)
    if table.name == "king-tuts-revenge" and not any(map(is_joker, board[5:])):
        board[5] = max(board[5:], key=lambda card: RANKS.index(card[0]))
    if table.name == "triple-option":
        ways = [(None, board[:3], []), (None, [], map(_rank, board[3:5]))]
        ways.append((4, board[5:], [_rank(board[5])]))
    else:
        in_omaha = table.options.get("form", table.name) == "omaha"
        use, lines = way or _WAYS.get(table.name, (2 if in_omaha else None, [range(len(board))]))
        picks = [_wild(table, number, half, board)]
        if table.name == "pick-your-wild":
            barred = (None,) if table.options["aces_wild"] else (None, "A")
            ranks = map(_rank, table.seats[number].down)
            picks = [[rank] for rank in ranks if rank not in barred] or [[]]
        ways = [(use, [board[at] for at in line], wild) for line in lines for wild in picks]
    found = [
        reference.evaluate(own, _rules(table, half, own + line, wild), line, use)
        for use, line, wild in ways
    ]
    return max(filter(None, found), key=lambda best: (best.order, -best.wilds_used), default=None)


def _two_hands(table, seat):
    own = seat.down + seat.up
    rules = _rules(table, "high", own, [])
    plain = dataclasses.replace(rules, purity=False)
    pairs = [two for two in itertools.combinations(own, 2) if set(two) & set(seat.down)]

    def made(two, under):
        five = [card for card in own if card not in two]
        return reference.evaluate(five, under), reference.evaluate(two, under)

    def merit(two):
        five, pair = made(two, plain)
        return five.order, pair.order, -five.wilds_used

    two = seat.setting or max(pairs, key=merit)
    return made(two, rules) if merit(two)[0] > merit(two)[1] else (None, None)


def _extreme(cards, pick, order=RANKS, aces=True):
    ranks = [card[0] for card in cards if not is_joker(card) and (aces or card[0] != "A")]
    return pick(ranks, key=order.index, default=None)


def _wild(table, number, half, board):
    """The ranks and cards that the deal makes wild for a seat."""
    name, seat = table.name, table.seats[number]
    if name in _WILD_PLACE:
        return [_rank(board[_WILD_PLACE[name]])]
    match name:
        case "wild-butterfly":
            return [board[10], *(card for card in seat.down if card[0] == board[10][0])]
        case "wild-hex":
            return [card for card in seat.down if card[0] == board[6][0]]
        case "express-elevator":
            return [board[6]]
        case "west-cincinnati" | "cincinnati-liz":
            return [_extreme(board, min)]
        case "fill-your-crack":
            return [seat.up[0][0]] if hits_the_gap(seat.up[0], board) else []
        case "k2-draw" | "kings-and-commoners":
            return ["2" if half == "high" else "K"]
        case "count-down":
            return [RANKS[table.in_for_last_round - 2]]
    return _following_the_deal(table) or _own_wild(table, number, half)


def hits_the_gap(card, board):
    if any(map(is_joker, (card, *board))):
        return False
    bottom, top = sorted(RANKS.index(end[0]) for end in board)
    return bottom < RANKS.index(card[0]) < top


def _following_the_deal(table):
    streets = itertools.zip_longest(*(seat.up for seat in table.seats))
    dealt = [card[0] for street in streets for card in street if card]
    match table.name:
        case "yankey-baseball":
            return [rank for rank in dealt if rank in "3579"][-1:]
        case "sequence":
            reached = ""
            for rank in dealt:
                reached += rank if RANKS.startswith(reached + rank) else ""
            return list(reached[-1:])
        case "return-of-the-king":
            return ["Q", *(rank for rank in dealt if rank in "QK")][-1:]
        case "follow-the-queen" | "queens-and-subjects":
            followers = [b for a, b in itertools.pairwise([*dealt, "X"]) if a == "Q"]
            return [rank for rank in followers[-1:] if rank != "X"]
    return []


def _own_wild(table, number, half):
    seat, aces = table.seats[number], table.options.get("aces_wild")
    pick = min if half == "high" else max
    match table.name:
        case name if name in _LOWEST_DOWN:
            return [_extreme(seat.down, min, aces=aces)]
        case "low-for-high-stud7" | "low-for-high-stud6":
            return [_extreme(seat.down, pick, aces=aces)]
        case "low-in-the-high":
            return [_extreme(seat.down + seat.up, pick, aces=False)]
        case "wild-razz-berry":
            return [_extreme(seat.down, max, ACE_LOW, aces)]
        case "red-razz-berry" | "black-razz-berry":
            suits = "dh" if table.name == "red-razz-berry" else "cs"
            rank = _extreme([card for card in seat.down if card[1] in suits], max, ACE_LOW, aces)
            return [rank + suit for suit in suits] if rank else []
        case "master-baiter":
            rank = _extreme(seat.down, min, aces=aces)
            others = table.seats[number + 1 :] + table.seats[:number]
            left = next((other for other in others if not other.folded), None)
            return [rank] if left and rank in map(_rank, left.up) else []
    return []
