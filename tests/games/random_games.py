"""A strategy for house games. Every part belongs in it, which a test checks."""

import contextlib
import itertools

from hypothesis import strategies as st

import wildpoker as wp
from play.chance import DECKS, HIGHS, LOWS, RANKINGS
from wildpoker import parts

switches = st.booleans()
places = st.integers(0, 3)
one_rank = st.sampled_from("4Q7")
faces = st.sampled_from(["down", "up", "all"])
fees = st.sampled_from([None, None, 1, "pot"])
# Many ranks, so that rules and triggers take effect often.
some_ranks = st.sampled_from(["4", "Q", "3 9 A", "2 4 6 8 T Q"])
scope = {
    "half": st.sampled_from([None, None, None, "high", "low"]),
    "way": st.sampled_from([None, None, None, 0, 1]),
    "own_only": switches,
}

STEPS = {
    parts.Down: st.sampled_from([parts.Down(), parts.Down(True), parts.Down(or_common=True)]),
    parts.Up: st.builds(parts.Up, switches),
    parts.Pick: st.builds(parts.Pick, st.integers(1, 5)),
    parts.Board: st.builds(parts.Board, st.integers(1, 3)),
    parts.Bet: st.builds(parts.Bet, switches),
    parts.Draw: st.builds(parts.Draw, st.integers(1, 3)),
    parts.Give: st.builds(parts.Give, st.integers(1, 3)),
    parts.Drop: st.builds(parts.Drop, st.integers(1, 2)),
    parts.NoPeek: st.builds(parts.NoPeek, st.integers(0, 3)),
    parts.InOrOut: st.just(parts.InOrOut()),
    parts.Promote: st.builds(parts.Promote, places, places),
    parts.Ban: st.builds(parts.Ban, places, switches),
    parts.KnockOut: st.builds(parts.KnockOut, places),
    parts.PayForWild: st.just(parts.PayForWild()),
    parts.Forfeit: st.just(parts.Forfeit()),
    parts.Replace: st.just(parts.Replace()),
    parts.Arrange: st.just(parts.Arrange()),
    parts.Show: st.builds(parts.Show, st.integers(1, 3)),
    parts.SetHands: st.just(parts.SetHands()),
}
WILD_RULES = {
    parts.Fixed: st.builds(parts.Fixed, some_ranks, **scope),
    parts.BoardRank: st.builds(parts.BoardRank, places, **scope),
    parts.BoardCard: st.builds(parts.BoardCard, places, **scope),
    parts.BoardExtreme: st.builds(parts.BoardExtreme, switches, **scope),
    parts.UpBetween: st.builds(parts.UpBetween, st.just(0), st.integers(1, 3), **scope),
    parts.AfterUp: st.builds(parts.AfterUp, some_ranks, **scope),
    parts.LastUp: st.builds(parts.LastUp, some_ranks, st.sampled_from([None, "2"]), **scope),
    parts.ClimbingRank: st.builds(parts.ClimbingRank, st.sampled_from("2QA"), **scope),
    parts.ChosenRank: st.builds(parts.ChosenRank, faces, **scope),
    parts.PlayerCount: st.builds(parts.PlayerCount, **scope),
    parts.OwnRank: st.builds(
        parts.OwnRank,
        faces,
        switches,
        st.sampled_from(["high", "low", "skipped"]),
        st.sampled_from(["cdhs", "cdhs", "red", "s"]),
        switches,
        **scope,
    ),
}
TRIGGERS = {
    parts.PayOrFold: st.builds(parts.PayOrFold, some_ranks, fees),
    parts.ExtraCard: st.builds(parts.ExtraCard, one_rank, switches, switches, fees),
    parts.Bounty: st.builds(parts.Bounty, st.sampled_from(["Qh", "4c"]), one_rank),
    parts.Washout: st.builds(parts.Washout, st.sampled_from(["Qs", "4c"])),
}
CONTESTS = {
    parts.BestCard: st.builds(
        parts.BestCard,
        st.sampled_from(["s", "s", "red", "cdhs"]),
        switches,
        faces,
        st.sampled_from(["high", "high", "low"]),
    ),
    parts.BestHand: st.builds(parts.BestHand, st.sampled_from(["high", *LOWS, *HIGHS])),
    parts.EachWay: st.just(parts.EachWay()),
}
lines = st.sampled_from([None, [()], *([line] for line in itertools.combinations(range(4), 3))])
FIELDS = {
    "ways": st.lists(st.builds(parts.Way, st.sampled_from([None, 2, 3]), lines), max_size=3),
    "jokers": st.sampled_from([1, 3, "Xr Xs"]),
    "pot": st.sampled_from(["low", "split"]),
    "declare": st.sampled_from(["simultaneous", "consecutive"]),
    "low": st.sampled_from(LOWS[1:]),
    "high": st.sampled_from(HIGHS),
    "deck": st.sampled_from([*DECKS, "4c 4d Qh Qs 7s As"]),
    "settlement": st.builds(parts.MatchPot, switches, st.sampled_from([None, 3])),
    "qualifier": st.just(8),
    "runs": st.just("jumpers"),
    "purity": st.sampled_from([True, "natural"]),
    "forced_bet": st.sampled_from(["blinds", "bring-in"]),
    "fee": st.sampled_from([0, "pot"]),
    **dict.fromkeys(["bug", "natural_sevens", "openers"], st.just(True)),
    **dict.fromkeys(["aces_wild", "checking"], st.just(False)),
}

FOURS, EACH = parts.ExtraCard("4"), parts.EachWay()
# Some parts fit only a game that is nearly made for them.
STARTS = [
    {"flow": flow}
    for flow in ("d $", "ddd u $", "ddd u B2 $ u $", "dd u B4 $ u $ d $", "ddddd $ draw 2 $")
] + [
    {"flow": ["dd $", parts.Down(may_buy_up=True), "$ u B2 $ u $"]},
    {"flow": "ddd u B2 $ d $", "wild_rules": [parts.UpBetween(0, 1)]},
    {"flow": ["ddd u B2", parts.Forfeit(), "$"], "wild_rules": [parts.UpBetween(0, 1)]},
    {"flow": ["ddd u B2", parts.PayForWild(), "$"], "wild_rules": [parts.UpBetween(0, 1)]},
    {"flow": ["dd B2", parts.Promote(0, 1), "$ ddu $"], "ways": [parts.Way(lines=[[0]])]},
    {"flow": ["dddd B1 $", parts.Arrange(), parts.Show(1), "$"]},
    {"flow": ["dd", parts.Down(True), "$ uuuu", parts.SetHands(), "$"], "pot": "split"},
    {"flow": ["dud B2 $ uuu $", parts.Down(or_common=True), "$"]},
    {"flow": ["uu B2 $", parts.Down(may_buy_up=True), "u $"]},
    {"flow": ["ddddd B1", parts.NoPeek()], "ways": [parts.OWN_CARDS], "triggers": [FOURS]},
    {"flow": "ddd $ B3 $ B1 $", "ways": [parts.ANY_FIVE, parts.EXACTLY_TWO], "contests": [EACH]},
    {"flow": ["ddd", parts.InOrOut(), "B2"], "settlement": parts.MatchPot(ghost=True)},
    {"flow": "ddd $ draw 3 $", "pot": "split", "low": "badugi", "high": "three-card"},
    {"flow": "d $ B1 $", "deck": "4s 4h Qs Qh 7s 7h", "high": RANKINGS[2]},
]

# A few dozen random games miss some parts. Between them, these have every one.
_CROWDED = {
    "board steps": {
        "flow": [
            *("ddu $ B5", parts.Promote(0, 1), parts.Bet(if_promoted=True), parts.Ban(2)),
            *("uu $", parts.KnockOut(3), "d $"),
        ],
        "ways": [parts.Way(lines=[[0, 2]])],
        "wild_rules": [parts.BoardRank(0), parts.BoardCard(2), parts.ClimbingRank("2")],
    },
    "gap": {
        "flow": ["dddd u B2 $", parts.PayForWild(), parts.Forfeit(), parts.Replace(), "u $"],
        "wild_rules": [parts.UpBetween(0, 1), parts.AfterUp("2 4 6 8 T Q")],
        "triggers": [parts.Bounty("Qh", "4"), parts.PayOrFold("3 9 A")],
    },
    "no peek": {
        "flow": ["ddddd B2", parts.NoPeek(1)],
        "ways": [parts.OWN_CARDS],
        "wild_rules": [parts.BoardExtreme()],
        "triggers": [FOURS, parts.Washout("Qs")],
    },
    "two hands": {
        "flow": ["dd", parts.Down(True), "$ uuu", parts.Pick(), parts.SetHands(), "$"],
        "pot": "split",
        "wild_rules": [parts.OwnRank(half="high"), parts.LastUp("3 9 A", "2")],
    },
    "passing": {
        "flow": ["dddddd $ give 2 drop 1 B3 $ draw 2", parts.Arrange(), parts.Show(2), "$"],
        "ways": [parts.ANY_FIVE, parts.EXACTLY_TWO],
        "contests": [EACH],
        "wild_rules": [parts.Fixed("4", way=1), parts.PlayerCount()],
    },
    "declaring": {
        "flow": ["ddu $", parts.Up(rolled=True), "u $"],
        "contests": [parts.BestCard()],
        "declare": "consecutive",
        "wild_rules": [parts.ChosenRank()],
        "jokers": 1,
    },
    "in or out": {
        "flow": ["dddd B1", parts.InOrOut(), "draw 2"],
        "pot": "split",
        "settlement": parts.MatchPot(ghost=True, cap=5),
        "wild_rules": [parts.BoardRank(0)],
        "jokers": 2,
    },
    "rankings": {
        "flow": "ddd u $ B2 draw 2 $",
        "deck": DECKS[-1],
        "high": RANKINGS[-1],
        "contests": [parts.BestHand("badugi"), parts.BestHand(RANKINGS[4], "three")],
        "wild_rules": [parts.BoardRank(0)],
        "jokers": "Xr",
    },
}
CROWDED_GAMES = {name: wp.Variant(id="house", **fields) for name, fields in _CROWDED.items()}


def _any_of(strategies):
    return st.sampled_from(list(strategies.values())).flatmap(lambda strategy: strategy)


changes = st.one_of(
    st.tuples(st.just("flow"), _any_of(STEPS)),
    st.tuples(st.just("flow"), _any_of(STEPS)),
    st.tuples(st.just("wild_rules"), _any_of(WILD_RULES)),
    st.tuples(st.just("triggers"), _any_of(TRIGGERS)),
    st.tuples(st.just("contests"), _any_of(CONTESTS)),
    st.sampled_from(list(FIELDS)).flatmap(lambda name: st.tuples(st.just(name), FIELDS[name])),
)


@st.composite
def games(draw):
    """A small game, with each of many changes that leaves a game which is accepted."""
    fields = {"id": "house", **draw(st.sampled_from(STARTS))}
    game = wp.Variant(**fields)
    for name, value in draw(st.lists(changes, min_size=8, max_size=20)):
        if name in ("flow", "wild_rules", "triggers", "contests"):
            old = getattr(game, name)
            cut = len(old) - draw(st.integers(0, len(old)))
            value = (*old[:cut], value, *old[cut:])
        with contextlib.suppress(wp.RulesError):
            game = wp.Variant(**fields | {name: value})
            fields[name] = value
    return game
