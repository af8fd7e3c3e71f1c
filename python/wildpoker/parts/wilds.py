"""Rules that make cards wild. A game has any number of them, and all of them hold."""

from collections.abc import Iterable
from typing import Any, Literal

from ..cards import NO_CARD, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUITS, UNKNOWN
from ..errors import RulesError
from ..text import listing, number_word, with_article
from ..wilds.masks import card_words, mask_codes, wild_words
from ..wilds.parsing import read_wild
from ._base import Faults, Finding, Outline, Reads, WildRule, reads_nothing
from ._fields import Among, Place, Rank, Ranks, Suits, WildText, colour_of, rank_words


def _ace_is_high(rule: WildRule, game: Outline) -> Iterable[str]:
    yield "in comparing ranks with the board, the ace is high"


def _card_at(found: Finding, place: int) -> str:
    number = found.places[place]
    return card_words(found.board[number] if number < len(found.board) else UNKNOWN)


class Fixed(WildRule):
    """These cards, whatever is dealt. Unlike a game's `wild`, they may hold in one half or way."""

    cards: WildText

    _reads = reads_nothing

    def _describe(self, game: Outline) -> str:
        return wild_words(read_wild(self.cards))

    def _explain(self, game: Outline, found: Finding) -> str:
        return ""


class BoardRank(WildRule):
    """The four cards of the rank at board `place`."""

    place: Place

    def _reads(self, game: Outline) -> Reads:
        return Reads(board=(self.place,))

    def _describe(self, game: Outline) -> str:
        card = "whichever card ends at place" if self.place in game.replacements else "board card"
        return f"the rank of {card} {self.place}"

    def _explain(self, game: Outline, found: Finding) -> str:
        return f", as board card {found.places[self.place]} is {_card_at(found, self.place)}"


class BoardCard(WildRule):
    """The card at board `place` alone."""

    place: Place

    def _reads(self, game: Outline) -> Reads:
        return Reads(board=(self.place,))

    def _describe(self, game: Outline) -> str:
        return f"board card {self.place} itself"

    def _explain(self, game: Outline, found: Finding) -> str:
        place = found.places[self.place]
        return f", as it is board card {place}" if found.cards else f", as card {place} is a joker"


class BoardExtreme(WildRule):
    """The lowest, or `highest`, rank on the board."""

    highest: bool = False

    _notes = _ace_is_high

    def _reads(self, game: Outline) -> Reads:
        return Reads(board=tuple(range(game.board)), any_order=True)

    def _describe(self, game: Outline) -> str:
        return f"the rank of the {'highest' if self.highest else 'lowest'} board card"

    def _explain(self, game: Outline, found: Finding) -> str:
        rank = f", the {'highest' if self.highest else 'lowest'} rank on the board"
        return rank if found.cards else ", as the board is all jokers"

    def _faults(self, game: Outline) -> Faults:
        if not game.board:
            yield "needs a board"


class OwnRank(WildRule):
    """A player's lowest, or `highest`, rank `among` their cards, for that player.

    Only cards of `suits` are looked at, and only they are wild. With `shown_by_next`, the next
    player to the left who is in at the showdown must have the rank up.
    """

    among: Among = "down"
    highest: bool = False
    ace: Literal["high", "low", "skipped"] = "high"
    suits: Suits = "cdhs"
    shown_by_next: bool = False

    def _reads(self, game: Outline) -> Reads:
        return Reads(down=self.among != "up", up=self.among != "down", others=self.shown_by_next)

    def _to_plan(self, game: Outline) -> dict[str, Any]:
        return super()._to_plan(game) | {"ace": self._ace(game)}

    def _describe(self, game: Outline) -> str:
        words = f"for each player, the rank of their {self._card(game)}"
        if self.suits != SUITS:
            words += f", in {colour_of(self.suits) or 'such'} cards only"
        if self.shown_by_next:
            words += ", if the next player to their left who is in at the showdown has that rank up"
        return words

    def _explain(self, game: Outline, found: Finding) -> str:
        card, left = self._card(game), found.causes[0]
        if not self.shown_by_next:
            return f", the rank of their {card}" if found.cards else f", as they have no {card}"
        if found.cards:
            return f", the rank of their {card}, which {found.names[left]} shows"
        lacks = "nobody else shows" if left == NO_CARD else f"{found.names[left]} does not show"
        return f", as {lacks} the rank of their {card}"

    def _notes(self, game: Outline) -> Iterable[str]:
        if self._ace(game) == "high" and self._compares_ranks(game):
            yield "the ace counts as high when finding a player's wild rank"

    def _takes_aces_wild(self) -> bool:
        return self.ace != "skipped"

    def _ace(self, game: Outline) -> str:
        return self.ace if game.aces_wild else "skipped"

    def _compares_ranks(self, game: Outline) -> bool:
        n_cards = len(game.own) if self.among == "all" else game.own.count(self.among[0])
        return self.suits != SUITS or n_cards != 1

    def _card(self, game: Outline) -> str:
        """The card that sets the rank: "lowest red down card"."""
        words = [("highest" if self.highest else "lowest") * self._compares_ranks(game)]
        words += [colour_of(self.suits), "" if self.among == "all" else self.among, "card"]
        if self.suits != SUITS and not colour_of(self.suits):
            words += ["in", listing((SUIT_NAMES[SUITS.index(suit)] for suit in self.suits), "or")]
        words += [{"low": "(ace low)", "skipped": "(not counting aces)"}.get(self._ace(game), "")]
        return " ".join(filter(None, words))


class ChosenRank(WildRule):
    """Whichever rank `among` a player's cards makes their hand best, for them, in each contest."""

    among: Among = "down"

    def _reads(self, game: Outline) -> Reads:
        return Reads(down=self.among != "up", up=self.among != "down", choice=True)

    def _to_plan(self, game: Outline) -> dict[str, Any]:
        return super()._to_plan(game) | {"aces": game.aces_wild}

    def _takes_aces_wild(self) -> bool:
        return True

    def _describe(self, game: Outline) -> str:
        cards = self._cards(game)
        return f"for each player, the rank of whichever of their {cards} makes their hand best"

    def _explain(self, game: Outline, found: Finding) -> str:
        cause = "the best pick of" if found.cards else "with no rank in"
        return f", {cause} their {self._cards(game)}"

    def _notes(self, game: Outline) -> Iterable[str]:
        if game.pot == "split":
            yield "a player may pick one rank for high and another for low"

    def _cards(self, game: Outline) -> str:
        cards = "cards" if self.among == "all" else f"{self.among} cards"
        return cards if game.aces_wild else f"{cards} (not counting aces)"


class UpBetween(WildRule):
    """The rank of a player's up card, for them, if it is strictly between two board ranks."""

    first: Place
    second: Place

    _notes = _ace_is_high

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.first == self.second:
            raise RulesError("a gap needs two different board cards")

    def _reads(self, game: Outline) -> Reads:
        return Reads(board=(self.first, self.second), any_order=True, up=True)

    def _describe(self, game: Outline) -> str:
        return (
            "for each player, the rank of their up card if it lies strictly between board "
            f"cards {self.first} and {self.second}"
        )

    def _explain(self, game: Outline, found: Finding) -> str:
        ends = f"{_card_at(found, self.first)} and {_card_at(found, self.second)}"
        return f", as their up card is {'' if found.cards else 'not '}between {ends}"


def _follows_the_deal(rule: WildRule, game: Outline) -> Reads:
    return Reads(order=True, others=True)


class AfterUp(WildRule):
    """The rank of the card dealt up right after the last card of `ranks` dealt up."""

    ranks: Ranks

    _reads = _follows_the_deal

    def _describe(self, game: Outline) -> str:
        signal = rank_words(self.ranks)
        return f"the rank of the card dealt up right after the last {signal} dealt up"

    def _explain(self, game: Outline, found: Finding) -> str:
        last, following = found.causes
        if last == NO_CARD:
            return f", as no {rank_words(self.ranks)} was dealt up"
        cause = "which" if found.cards else f"as {card_words(following)}"
        return f", {cause} followed {card_words(last)}"

    def _notes(self, game: Outline) -> Iterable[str]:
        signal = rank_words(self.ranks)
        when = f"if no {signal} is dealt up, or the last up card is {with_article(signal)}"
        yield f"{when}, no rank is wild by this rule"


class LastUp(WildRule):
    """The rank of the last card of `ranks` dealt up, or `default` until there is one."""

    ranks: Ranks
    default: Rank | None = None

    _reads = _follows_the_deal

    def _describe(self, game: Outline) -> str:
        until = f" ({RANK_PLURALS[RANKS.index(self.default)]} until then)" if self.default else ""
        plurals = [RANK_PLURALS[RANKS.index(rank)] for rank in self.ranks.split()]
        if len(plurals) == 1:
            return f"{plurals[0]}, once one is dealt up{until}"
        return f"whichever of {listing(plurals)} was dealt up last{until}"

    def _explain(self, game: Outline, found: Finding) -> str:
        signal, last = rank_words(self.ranks), found.causes[0]
        if last == NO_CARD:
            return f", as no {signal} was dealt up"
        return f", as {card_words(last)} was the last {signal} dealt up"


class ClimbingRank(WildRule):
    """`start` once it is dealt up; then the next rank instead, once that is dealt up, and so on."""

    start: Rank = "2"

    _reads = _follows_the_deal

    def _describe(self, game: Outline) -> str:
        def once(rank: int) -> str:
            return f"once {with_article(RANK_NAMES[rank])} is dealt up"

        first = RANKS.index(self.start)
        words = f"{RANK_PLURALS[first]} {once(first)}"
        if self.start == RANKS[-1]:
            return words
        second = f"{RANK_PLURALS[first + 1]} instead {once(first + 1)}"
        return f"{words}, then {second}, and so on up to aces"

    def _explain(self, game: Outline, found: Finding) -> str:
        if not found.cards:
            return f", as no {rank_words(self.start)} was dealt up"
        return f", as {card_words(found.causes[0])} was the last card to come up in sequence"

    def _notes(self, game: Outline) -> Iterable[str]:
        yield "a rank that is dealt up before its turn does not count"


class PlayerCount(WildRule):
    """The rank that the number of players names, when the last betting round starts."""

    def _reads(self, game: Outline) -> Reads:
        return Reads(players=True)

    def _describe(self, game: Outline) -> str:
        return "the rank equal to the number of players left when the last betting round starts"

    def _explain(self, game: Outline, found: Finding) -> str:
        if not found.cards:
            return ", by the count of players"
        count = number_word(mask_codes(found.cards)[0] // len(SUITS) + 2)
        return f", as {count} players were in for the last betting round"

    def _faults(self, game: Outline) -> Faults:
        if any(rule._reads(game).follows_the_deal for rule in game.wild_rules):
            yield "and another name the table's rank: by the deal or by the players, but not both"
