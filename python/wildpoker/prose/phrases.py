"""A game's wild cards and ways in words, for its rules and for its showdowns."""

import functools
from collections.abc import Iterable, Iterator

from ..cards import PLAIN_JOKERS, SUIT_NAMES, SUITS, card_text
from ..catalogue.registry import twin_with_wild
from ..parts import AfterUp, Way, WildRule
from ..parts._base import Reads, every
from ..spec.game import GameSpec
from ..text import ORDINALS, counted, listing, number_word
from ..wilds.masks import wild_words
from ..wilds.parsing import read_wild

_JOKER_KINDS = {"r": "red", "b": "black"} | {
    suit: name.removesuffix("s") for suit, name in zip(SUITS, SUIT_NAMES, strict=True)
}


def places_words(line: Iterable[int]) -> str:
    """A line of board places: "0-6-3"."""
    return "-".join(map(str, line))


def not_wild_notes(game: GameSpec, cards: bytes) -> Iterator[str]:
    """For any of `cards` that make the next card wild, and so are often taken to be wild too."""
    for rule in every(AfterUp, game.compiled.wild_rules):
        plain = read_wild(rule.ranks) & ~game.compiled.always_wild
        if any(plain >> card & 1 for card in cards):
            twin = twin_with_wild(game, rule.ranks)
            elsewhere = f" (they are in the game {twin})" if twin else ""
            yield f"{wild_words(plain)} are not wild{elsewhere}"


def joker_words(game: GameSpec) -> str:
    """The jokers in a deck, and what they may be; empty if there are none."""
    jokers = game.compiled.jokers
    n_plain = sum(joker in PLAIN_JOKERS for joker in jokers)
    role = ", as the bug" if game.bug and game.pot != "low" else ""
    names = [counted(n_plain, "joker") + role] if n_plain else []
    kinds = [_JOKER_KINDS[card_text(joker)[1]] for joker in jokers[n_plain:]]
    if kinds:
        names.append(f"the {listing(kinds)} joker{'s' if len(kinds) > 1 else ''}")
    return "; ".join(names)


def runs_words(game: GameSpec) -> str:
    """The chain that is wild; empty if there is none."""
    if game.runs is None:
        return ""
    apart = "one" if game.runs == "leaners" else "two"
    sizes = {contest.size for contest in game.compiled.contests if not contest.is_for_a_card}
    cards = counted(sizes.pop(), "card") if len(sizes) == 1 else "cards"
    return f"one chain among the {cards} played, of one suit and ranks {apart} apart"


def rule_words(game: GameSpec, rule: WildRule) -> str:
    """What a rule makes wild, in any deal."""
    scope = scope_words(game, rule)
    comma = "," if scope and rule._reads(game.compiled.outline) != Reads() else ""
    return rule._describe(game.compiled.outline) + comma + scope


def scope_words(game: GameSpec, rule: WildRule) -> str:
    """Where a rule holds, if not everywhere, to follow what it names."""
    scope = " in the players' own cards" if rule.own_only else ""
    if game.pot == "split" and rule.half:
        scope += f" for {rule.half if game.contests else game.compiled.reported[rule.half].name}"
    if rule.way is not None and len(game.ways) > 1:
        scope += f" in the {ORDINALS[rule.way]} way"
    return scope


def wild_list(game: GameSpec) -> list[str]:
    """Each thing that is wild in a game."""
    words = [rule_words(game, rule) for rule in game.compiled.wild_rules]
    return [item for item in (*words, runs_words(game), joker_words(game)) if item]


def wild_summary(game: GameSpec) -> str:
    """What is wild in a game, in one line."""
    return "; ".join(wild_list(game)) or "nothing"


def unshown_words(game: GameSpec) -> str:
    """The end of a title, where odds have figures for only some of a pot's contests."""
    count = number_word(len(game.compiled.contests))
    return f"; the first two of {count} contests are shown" if game.compiled.contests[2:] else ""


def takers_words(game: GameSpec) -> str:
    """Who gets a share that nobody wins, of a pot that has more than two."""
    return "the other half of its way" if game.pot == "split" else "the others"


def pot_summary(game: GameSpec) -> str:
    """What wins a game's pot, in a few words."""
    return ", ".join(it.name for it in game.compiled.contests) if game.contests else game.pot


@functools.lru_cache(maxsize=1024)
def wild_now_words(game: GameSpec, *masks: int) -> str:
    """What is wild in mid-hand, from the mask of the wild cards in each contest."""
    contests = zip(game.compiled.contests, masks, strict=True)
    by_name = {it.name: mask for it, mask in contests if not it.is_for_a_card}
    words = [wild_words(masks[0])] if masks[0] else []
    if len(set(by_name.values())) > 1:
        words = [f"{wild_words(mask)} for {name}" for name, mask in by_name.items()]
    if game.compiled.jokers:
        words.append("jokers" if len(game.compiled.jokers) > 1 else "the joker")
    if game.runs:
        words.append(f"one chain of {game.runs}")
    return "; ".join(words) or "nothing"


def way_words(game: GameSpec, way: Way, size: int) -> str:
    """The cards of which a way makes a hand of some size."""
    outline = game.compiled.outline
    lines = outline.lines(way)
    if lines == ((),) or way.own == size:
        n_own = len(outline.own) + outline.extra
        if n_own > size:
            return f"any {number_word(size)} of the player's own cards"
        return f"the player's own {counted(n_own, 'card') if n_own > 1 else 'card'}"
    if lines == (tuple(range(outline.board)),):
        source = "the board" if outline.board > 1 else "the board card"
    elif len(lines) == 1:
        source = f"board card{'s' if len(lines[0]) > 1 else ''} {listing(map(str, lines[0]))}"
    else:
        listed = ", ".join(places_words(line) or "none" for line in lines)
        source = f"one line of the board ({listed})"
    if way.own is None:
        exact = all(len(outline.own) + outline.extra + len(line) <= size for line in lines)
        return f"any {number_word(size)} of " * (not exact) + f"the player's own cards and {source}"
    n_shared = size - way.own
    whole = all(len(line) == n_shared for line in lines)
    shared = source if whole else f"{number_word(n_shared)} of {source}"
    return f"exactly {number_word(way.own)} of the player's own cards with {shared}"
