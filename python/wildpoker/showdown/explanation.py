"""The explanation of a showdown: each hand, and what decided the pot."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from .._core import POT_UNITS, Hand
from ..cards import RANK_NAMES, RANK_PLURALS, RANKS, cards_text
from ..parts._base import Finding, Reads, WildRule
from ..parts._contest import Contest
from ..parts.steps import board_steps
from ..prose.phrases import (
    joker_words,
    not_wild_notes,
    places_words,
    runs_words,
    scope_words,
    takers_words,
    way_words,
)
from ..rankings import order_of
from ..scores import Category, category_words
from ..text import ORDINALS, capitalized, counted, listing, number_word, sentence
from ..wilds.masks import card_words, mask_codes, wild_words
from .boards import named_boards
from .deal_input import entered_text
from .settlement import Settlement

_STRAIGHTS = {Category.STRAIGHT, Category.STRAIGHT_FLUSH}


class Made(NamedTuple):
    """The line of an explanation that gives a seat's hand in a contest, and where it came from."""

    contest: str
    hand: Hand
    source: str
    is_one_card: bool

    def __str__(self) -> str:
        words = self.hand.cards[0] if self.is_one_card else self.hand
        return f"{self.contest}: {words}{self.source}"


class Explanation:
    """Puts a settlement in words, with a name for each seat."""

    def __init__(self, settled: Settlement, names: list[str]) -> None:
        self.settled, self.names = settled, names
        self.game, self.deal, self.award = settled.game, settled.deal, settled.award
        self.details, self.board = settled.details, settled.details.board
        self.put_out = self.board.put_out
        plan = self.game.compiled.plan_with_any_five
        self.with_any_five = plan and plan.showdown(self.deal, self.details.mucked)

    def lines(self) -> Iterator[str]:
        for name, codes in named_boards(self.game, self.deal.board):
            yield f"{name}: {cards_text(codes)}"
        yield from self.setting()
        yield ""
        for seat in range(len(self.names)):
            yield from self._seat(seat)
        yield ""
        yield from self.outcome()

    def setting(self) -> Iterator[str]:
        """What the board did, and what was wild for everyone."""
        if len(self.deal.board) > self.game.compiled.outline.board:
            yield "The deck ran short, so the last card is common to all."
        for step in board_steps(self.game.flow):
            yield step._explain(self.deal.board, self.board.places)
        game, shared = self.game, self._wilds(self.details.contenders[0], personal=False)
        wilds = [words for words in (*shared, runs_words(game), joker_words(game)) if words]
        nothing = wild_words(0)
        has_own = any(reads.down or reads.up for reads in game.compiled.wild_reads)
        has_some = has_own or not all(words.startswith(nothing) for words in wilds)
        for words in wilds:
            if has_some and words.startswith(nothing):
                yield f"No other card is wild{words.removeprefix(nothing)}."
            else:
                yield f"Wild: {words}"
        shown = (seat for seat in range(len(self.names)) if not self.absence(seat))
        yield from map(sentence, not_wild_notes(game, b"".join(map(self.deal.cards, shown))))

    def outcome(self) -> Iterator[str]:
        """Who wins what, and why."""
        for seat in self.award.failed:
            yield f"{self.name(seat)} declared both and fails: {listing(self._failures(seat))}."
        yield from self._verdicts()
        losers = [self.names[n] for n in self.details.contenders if not self.award.units[n]]
        if (rule := self.game.settlement) and losers:
            yield f"To match the pot: {listing(losers)}."
        won = zip(self.award.units, self.names, strict=True)
        shares = (
            f"{'all' if n == POT_UNITS else Fraction(n, POT_UNITS)} to {name}"
            for n, name in won
            if n
        )
        limits = f", {rule._limit_words()}" if rule else ""
        yield f"Pot: {', '.join(shares)}{limits}."

    def _wilds(self, seat: int, personal: bool) -> Iterator[str]:
        """Each thing that was wild for one seat alone, or else for everyone, with its reason."""
        game, contests = self.game, self.game.compiled.contests
        for index, (rule, reads) in enumerate(
            zip(game.compiled.wild_rules, game.compiled.wild_reads, strict=True)
        ):
            if (reads.down or reads.up) != personal:
                continue
            by_contest = {
                it.name: self.details.wild(seat, number)[index]
                for number, it in enumerate(contests)
                if rule._holds_in(it)
            }
            # A rank that a seat chooses may differ from one contest to the next.
            is_alike = len(set(by_contest.values())) == 1
            for name, (cards, causes) in list(by_contest.items())[: 1 if is_alike else None]:
                found = Finding(cards, causes, self.deal.board, self.board.places, self.names)
                scope = scope_words(game, rule) if is_alike else f" for {name}"
                yield wild_words(cards) + scope + self._why(rule, reads, found)

    def _why(self, rule: WildRule, reads: Reads, found: Finding) -> str:
        reason = rule._explain(self.game.compiled.outline, found)
        if self.deal.wild_rank is not None and reads.is_remembered:
            reason = ", as the table remembers it"
        are_banned = found.cards and not found.cards & ~self.board.banned
        return reason + (", but they are thrown away" if are_banned else "")

    def name(self, seat: int) -> str:
        """A seat's name at the start of a line."""
        name = self.names[seat]
        return name.capitalize() if name == f"seat {seat}" else name

    def _seat(self, seat: int) -> Iterator[str]:
        if absence := self.absence(seat):
            yield f"{self.name(seat)}: {absence}"
            return
        declared = self.declaration(seat)
        yield f"{self.name(seat)}: {self.cards(seat)}" + (f", {declared}" if declared else "")
        yield from (f"  {line}" for line in self.holding(seat))

    def absence(self, seat: int) -> str:
        """Why a seat shows no hand, or nothing if it shows one."""
        # The table may be shown this, and never sees these seats' down cards.
        if not self.deal.is_in(seat):
            return "out" if self.game.compiled.has_in_or_out else "folded"
        if seat in self.put_out:
            return f"out of the hand, with {cards_text(self.deal.up(seat))} up"
        return "not shown" if seat in self.details.mucked else ""

    def cards(self, seat: int) -> str:
        """The cards of a seat that shows its hand."""
        return entered_text(self.game, self.deal, self.settled.labels, seat)

    def declaration(self, seat: int) -> str:
        """What a seat declared, if anything."""
        declared = self.settled.declared and self.settled.declared[seat]
        return f"declared {declared}" if declared else ""

    def holding(self, seat: int) -> Iterator[str | Made]:
        """What the cards of a seat that shows its hand come to."""
        if seat in self.details.dead:
            rank = mask_codes(self.board.banned)[0] // 4
            yield f"dead: they did not throw away their {RANK_PLURALS[rank]}"
            return
        yield from (f"own wild: {words}" for words in self._wilds(seat, personal=True))
        if seat in self.details.fouled:
            can_set = self.deal.legal_settings(seat)
            cause = "the five cards do not outrank the two" if can_set else "too few cards are down"
            yield f"fouled: {cause}"
            return
        for number, contest in enumerate(self.game.compiled.contests):
            if hand := self.settled.hands[number][seat]:
                yield Made(contest.name, hand, self._source(number, seat), contest.is_for_a_card)
            elif contest.is_for_a_card:
                yield f"{contest.name}: none"
            elif top := contest.rules.qualifier:
                yield f"{contest.name}: none that is {RANK_NAMES[top - 2]} or better"
            else:
                yield f"{contest.name}: none, with too few cards"
            yield from self._stopped(number, seat)

    def _stopped(self, number: int, seat: int) -> Iterator[str]:
        """Any better hand that the seat would have, but for the rule on using own cards."""
        if self.with_any_five is None:
            return
        contest = self.game.compiled.contests[number]
        better = self.with_any_five.hands()[number][seat]
        hand = self.settled.hands[number][seat]
        if better and (hand is None or better.score > hand.score):
            own = self.game.ways[contest.ways[self.with_any_five.origin(number, seat)[0]]].own
            assert own is not None, "a way that takes any five makes the same hand as before"
            yield f"  {stopped_words(better, own, contest.is_low)}"

    def _source(self, contest: int, seat: int) -> str:
        """The way and the line that a hand came from, where there was a choice."""
        if not (choices := self.game.compiled.contests[contest].ways):
            return ""
        chosen, line = self.details.origin(contest, seat)
        way, ways, words = choices[chosen], self.game.ways, ""
        lines = self.game.compiled.outline.lines(ways[way])
        if len(choices) > 1:
            size = self.game.compiled.contests[contest].size
            words += f", by the {ORDINALS[way]} way ({way_words(self.game, ways[way], size)})"
        if len(lines) > 1 and lines[line]:
            places = [self.board.places[place] for place in lines[line]]
            cards = cards_text([self.deal.board[place] for place in places])
            words += f", on line {places_words(places)} ({cards})"
        return words

    def _rivals(self, contest: int, left_out: list[int]) -> list[tuple[int, Hand]]:
        """The seats that claim a contest with a hand, best first."""
        hands = self.settled.hands[contest]
        seats = (seat for seat in self.award.claimants[contest] if seat not in left_out)
        return sorted(((n, it) for n in seats if (it := hands[n])), key=lambda it: -it[1].score)

    def _failures(self, seat: int) -> Iterator[str]:
        for number, contest in enumerate(self.game.compiled.contests):
            hand, rivals = self.settled.hands[number][seat], self._rivals(number, [seat])
            if hand is None:
                yield f"they have no {contest.name}"
            elif rivals and rivals[0][1].score >= hand.score:
                verb = "ties" if rivals[0][1].score == hand.score else "beats"
                yield f"{self.names[rivals[0][0]]} {verb} their {contest.name}"

    def _verdicts(self) -> Iterator[str]:
        if not any(self.award.winners):
            if self.details.contenders[0] in self.put_out:
                yield "Everyone left was put out together, so they share the pot."
            else:
                yield "Nobody has a hand that claims the pot, so all who are in it share it."
            return
        for number, contest in enumerate(self.game.compiled.contests):
            label, winners = capitalized(contest.name), self.award.winners[number]
            if not winners:
                yield f"{label}: {self._why_unclaimed(contest)}."
                continue
            rivals = self._rivals(number, self.award.failed)
            best, names = rivals[0][1], listing(self.names[seat] for seat in winners)
            hand = _card(best) if contest.is_for_a_card else _in_brief(best, contest.is_low)
            yield f"{label}: {names} {'wins' if len(winners) == 1 else 'tie'} with {hand}."
            for seat, beaten in rivals[len(winners) :][:1]:
                loss = _margin(best, beaten, contest)
                yield f"  Next is {self.names[seat]}: {loss}."

    def _why_unclaimed(self, contest: Contest) -> str:
        nobody = "nobody who declared for it" if self.settled.declared else "nobody"
        lacks = f"{nobody} has such a {'card' if contest.is_for_a_card else 'hand'}"
        if len(self.game.compiled.contests) == 2:
            return f"{lacks}, so the other half takes all"
        return f"{lacks}, so its share goes to {takers_words(self.game)}"


def _card(hand: Hand) -> str:
    return card_words(int(hand.cards[0]))


def stopped_words(better: Hand, own: int, is_low: bool) -> str:
    """Why a player does not have a hand that any five of the cards would make."""
    rule = f"exactly {counted(own, 'own card')}" if own else "only board cards"
    return f"not {_in_brief(better, is_low)}: a hand must use {rule}"


def _category(hand: Hand) -> str:
    words = category_words(hand.category)
    return (
        f"a {words}" if words.endswith(("straight", "flush", "house", "badugi", "hand")) else words
    )


def _ranks(hand: Hand) -> str:
    return "-".join(hand.ranks)


def _in_brief(hand: Hand, is_low: bool) -> str:
    if is_low and hand.category is Category.HIGH_CARD:
        return _ranks(hand)
    return f"{_category(hand)}, {_ranks(hand)}"


def _margin(best: Hand, beaten: Hand, contest: Contest) -> str:
    """The first difference between two hands."""
    if contest.is_for_a_card:
        return f"they have {_card(beaten)}"
    if best.category != beaten.category:
        return f"{_category(beaten)} loses to {_category(best)}"
    if best.ranks == beaten.ranks:
        used = counted(beaten.wilds_used, "wild card")
        fewer = number_word(best.wilds_used) if best.wilds_used else "none"
        return f"their hand is equal, but uses {used} against {fewer}"
    if best.category in _STRAIGHTS and order_of(contest.rules.ranking):
        # A house may put its straights in any order.
        return f"their {_ranks(beaten)} ranks below {_ranks(best)}"
    for index, (ours, theirs) in enumerate(zip(best.ranks, beaten.ranks, strict=False)):
        if ours != theirs:
            names = RANK_PLURALS if best.ranks.count(ours) > 1 else RANK_NAMES
            ranks = " against ".join(names[RANKS.index(rank)] for rank in (theirs, ours))
            where = f" at the {ORDINALS[index]} card" if index and names is RANK_NAMES else ""
            return f"their {_ranks(beaten)} loses, with {ranks}{where}"
    return f"their {_ranks(beaten)} loses, with fewer cards"
