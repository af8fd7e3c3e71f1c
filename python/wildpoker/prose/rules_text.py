"""A game's rules in plain words, written from its parts so that they follow its options."""

import itertools
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from ..cards import PLAIN_JOKERS, RANK_NAMES
from ..decks import deck_mask, deck_words
from ..parts import Ban, Bet, Declare, Down, InOrOut, Step, Up
from ..parts._base import Reads, every
from ..parts._contest import Contest
from ..parts._fields import fee_words
from ..rankings import BADUGIS, HAND_SIZE, order_of, ranking_words
from ..scores import Category
from ..spec.game import GameSpec, usual_limit
from ..text import ORDINALS, counted, listing, number_word, sentence, with_article
from ..wilds.masks import wild_words
from .board_diagram import draw_places, place_names_words
from .phrases import not_wild_notes, takers_words, way_words, wild_list
from .titles import game_title

_WIDTH = 88
_DEALS = (Down(), Up())
_SHARES = {2: "half", 3: "a third", 4: "a quarter"}
_FORCED_BETS = {"ante": "an ante", "blinds": "blinds", "bring-in": "an ante and a bring-in"}


class Rulebook(NamedTuple):
    """The rules before they are laid out. `rounds` has the numbers of each, and its text."""

    summary: str
    wild: list[str]
    wild_notes: str
    rounds: list[tuple[str, str]]
    sections: dict[str, list[str]]

    def sentences(self) -> dict[str, list[str]]:
        """The deal and the sections that follow it, under their headings."""
        deal = {"Deal": [f"{numbers}. {text}" for numbers, text in self.rounds]}
        return deal | {name: [*map(sentence, items)] for name, items in self.sections.items()}


def rulebook(game: GameSpec) -> Rulebook:
    """What both the text and the HTML of the rules say."""
    players = "2 players" if game.max_players == 2 else f"2 to {game.max_players} players"
    stakes = f"usually {usual_limit(game)} limit with {_FORCED_BETS[game.forced_bet]}"
    if not any(effect.bets for effect in game.compiled.outline.effects):
        stakes = f"with {_FORCED_BETS[game.forced_bet]} and no betting"
    sections = {"Also": _table_rules(game), "Hand": _hand_rules(game), "Pot": _pot_rules(game)}
    return Rulebook(
        summary=f"{players}, {stakes}.",
        wild=wild_list(game) or ["nothing"],
        wild_notes=" ".join(map(sentence, dict.fromkeys(_wild_notes(game)))),
        rounds=list(_numbered(list(_rounds(game)))),
        sections={heading: list(items) for heading, items in sections.items()},
    )


def houses_differ(differences: list[str]) -> str:
    """A sentence with as many of the first `differences` as fit in one line."""
    lines = (
        f"Houses differ on {listing(differences[:count])}."
        for count in range(len(differences), 0, -1)
    )
    return next(line for line in lines if len(line) <= _WIDTH)


def rules_text(game: GameSpec, differences: list[str]) -> str:
    """`Variant.rules_text`."""
    words = rulebook(game)
    blocks = [f"{game_title(game)}\n{words.summary}", _section("Wild", words.wild)]
    if words.wild_notes:
        blocks[-1] += "\n" + _wrapped(words.wild_notes, "  ")
    if game.compiled.outline.board:
        drawing = textwrap.indent(draw_places(game), "  ")
        blocks.append(f"Board, numbered in the order turned:\n{drawing}")
    rounds = (_wrapped(text, f"{numbers:>5}. ") for numbers, text in words.rounds)
    blocks.append("\n".join(["Deal, round by round:", *rounds]))
    blocks += [_section(heading, items) for heading, items in words.sections.items() if items]
    return "\n\n".join([*blocks, houses_differ(differences)])


def _wrapped(text: str, lead: str) -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def _section(heading: str, items: list[str]) -> str:
    if len(items) == 1:
        return _wrapped(f"{items[0]}.", f"{heading}: ")
    return "\n".join([f"{heading}:", *(_wrapped(sentence(item), "  - ") for item in items)])


def _numbered(rounds: list[str]) -> Iterator[tuple[str, str]]:
    """Rounds with their numbers, and a run of like rounds once."""
    for text, group in itertools.groupby(enumerate(rounds, 1), lambda numbered: numbered[1]):
        numbers = [number for number, _ in group]
        yield f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0]), text


def _wild_notes(game: GameSpec) -> Iterator[str]:
    """What players argue about, where a rule of the game raises it."""
    if any(reads.follows_the_deal for reads in game.compiled.wild_reads):
        yield "cards count in the order dealt, across streets, even those of players who fold"
    for rule in game.compiled.wild_rules:
        yield from rule._notes(game.compiled.outline)
    yield from not_wild_notes(game, game.compiled.deck)
    if game.compiled.jokers and any(reads != Reads() for reads in game.compiled.wild_reads):
        yield "a joker has no rank, so it never names one"
    if absent := game.compiled.always_wild & ~deck_mask(game.compiled.deck_text):
        yield f"the deck lacks {wild_words(absent)}"
    if every(Ban, game.flow) and game.compiled.wild_rules:
        yield "a rank that is thrown away is not wild"


def _rounds(game: GameSpec) -> Iterator[str]:
    """The steps up to each betting round, and any after the last."""
    said: list[str] = []
    for dealing, group in itertools.groupby(enumerate(game.steps), lambda it: it[1] in _DEALS):
        if dealing:
            said.append(_cards_words([step for _, step in group]))
            continue
        for index, step in group:
            said.append(step._describe(game.compiled.outline.before(index)))
            if isinstance(step, Bet | InOrOut):
                yield " ".join(map(sentence, said))
                said = []
    if said:
        yield " ".join(map(sentence, said))


def _cards_words(steps: list[Step]) -> str:
    runs = [(step, len(list(same))) for step, same in itertools.groupby(steps)]
    words = [
        f"{number_word(count) if index else counted(count, 'card')} {type(step).__name__.lower()}"
        for index, (step, count) in enumerate(runs)
    ]
    return f"{listing(words)} to each player"


def _table_rules(game: GameSpec) -> Iterator[str]:
    if game.compiled.deck_text:
        yield f"the deck is {deck_words(game.compiled.deck_text)}"
    if names := place_names_words(game):
        yield names
    yield from (trigger._describe(game.compiled.outline) for trigger in game.triggers)
    if game.compiled.charges_fee:
        yield f"the fee is {fee_words(game.fee)}"
    if game.openers:
        yield "the first bet needs a pair of jacks or better"
        yield "if nobody opens, the pot stays, unless a bring-in is posted or a player is all in"
    if not game.checking:
        yield "there is no checking: with no bet to face, a player bets or folds"


def _unplayed_places(game: GameSpec) -> list[int]:
    outline = game.compiled.outline
    played = {place for way in game.ways for line in outline.lines(way) for place in line}
    played |= {card for place, card in outline.replacements.items() if place in played}
    return [place for place in range(outline.board) if place not in played]


def _way_for_each_hand(game: GameSpec, way: int) -> str:
    """Hands of different sizes take different cards."""
    names: dict[str, list[str]] = {}
    for contest in game.compiled.contests:
        if way in contest.ways:
            names.setdefault(way_words(game, game.ways[way], contest.size), []).append(contest.name)
    if len(names) == 1:
        return next(iter(names))
    return "; ".join(f"{words} for the {listing(hands)}" for words, hands in names.items())


def _hand_rules(game: GameSpec) -> Iterator[str]:
    if notes := [note for contest in game.compiled.contests for note in contest.notes]:
        yield from notes
    elif len(game.ways) == 1:
        yield _way_for_each_hand(game, 0)
    else:
        each = "the best" if len(game.compiled.contests[0].ways) > 1 else "a hand by each"
        yield f"each player has {each} of {number_word(len(game.ways))} ways"
        for index in range(len(game.ways)):
            yield f"the {ORDINALS[index]} is {_way_for_each_hand(game, index)}"
    if idle := _unplayed_places(game):
        cards, verb = ("cards", "are") if len(idle) > 1 else ("card", "is")
        yield f"board {cards} {listing(map(str, idle))} {verb} not played"
    if game.runs:
        yield "a chain is two cards or more, own or board, and may turn the corner at the ace"
        yield "only one chain is wild, and any card of it may play as itself"
    hands = [contest for contest in game.compiled.contests if not contest.is_for_a_card]
    if highs := [contest for contest in hands if not contest.is_low]:
        yield from _high_rules(game, highs, has_low=len(highs) < len(hands))
    if game.compiled.jokers.translate(None, bytes(PLAIN_JOKERS)):
        yield "a joker of one colour or suit is any card of that colour or suit"
    if not game.five_of_a_kind and any(contest.size == HAND_SIZE for contest in hands):
        yield "a wild card may not make five of a kind"
    if game.purity == "natural":
        yield "a hand that uses no wild card beats an equal hand that uses any"
    elif game.purity:
        yield "of equal hands, the one that uses fewer wild cards wins"


def _high_rules(game: GameSpec, highs: list[Contest], has_low: bool) -> Iterator[str]:
    for_high = " for high" if has_low else ""
    if game.high != "high":
        has_another = has_low or any(contest.rules.ranking != game.high for contest in highs)
        yield "for high, " * has_another + ranking_words(game.high)
    if game.bug and any(joker in PLAIN_JOKERS for joker in game.compiled.jokers):
        in_a_low = "; in a low it is any card" if has_low else ""
        yield f"the bug is an ace, or completes a straight or a flush{in_a_low}"
    if game.natural_sevens:
        yield f"a hand with exactly two real sevens beats all others{for_high}"
    orders = [order_of(it.rules.ranking) for it in highs if it.size == HAND_SIZE]
    if any(order and Category.DOUBLE_ACE_FLUSH in order.order for order in orders):
        yield "a double-ace flush is a flush with two or more aces"
    elif game.double_ace_flush and any(not it or Category.FLUSH in it.order for it in orders):
        yield f"a flush may have two or more aces, and then beats any other flush{for_high}"


def _pot_rules(game: GameSpec) -> Iterator[str]:
    best = [
        f"the {it.name}" if it.is_for_a_card else f"the best {it.hand_name}"
        for it in game.compiled.contests
    ]
    if len(best) == 1:
        yield f"{best[0]} hand wins"
    else:
        yield listing(f"{_SHARES[len(best)]} to {it}" for it in best)
    yield from (rule._describe(game.compiled.outline) for rule in game.contests)
    if len(best) > 1 and game.compiled.has_low:
        yield "a player makes their best hand for each half separately"
        if len(best) == 2:
            yield "if nobody wins one half, the other takes all"
        else:
            yield f"a share that nobody wins goes to {takers_words(game)}"
    if game.compiled.has_low:
        yield f"the low is {game.low}: {ranking_words(game.low)}"
    if game.qualifier is not None:
        top = with_article(RANK_NAMES[game.qualifier - 2])
        straights = "" if game.low == "ace-to-five" else "no straight or flush, and "
        cards = "four cards, " if game.low in BADUGIS else f"five different ranks, {straights}"
        yield f"a low qualifies only with {cards}none above {top}"
    if Declare() in game.steps:
        yield "a player competes only for what they declare"
        if (second := game.compiled.contests[1]).is_for_a_card:
            yield f"high claims the hand, and low claims the {second.name}"
        yield "one who declares both must win both halves outright, or wins nothing"
    if game.settlement is not None:
        yield game.settlement._describe(game.compiled.outline)
        yield from game.settlement._notes()
