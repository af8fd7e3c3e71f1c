"""All that follows from a game's fields, worked out once."""

import dataclasses
from typing import Any

from .._core import Plan
from ..cards import FIRST_JOKER, read_jokers
from ..forks import cached_property
from ..parts import (
    Ban,
    BestCard,
    Bet,
    Declare,
    Down,
    Draw,
    Fixed,
    Pick,
    SetHands,
    Show,
    Step,
    Up,
)
from ..parts._base import Outline, Reads, RulePart, WildRule, every
from ..parts._contest import Contest, Half
from ..parts.steps import last_round
from ..rules import Rules
from ..text import ORDINALS
from ..wilds import read_wild
from .contests import HALVES, MAX_CONTESTS, five_and_two, high_and_low
from .fields import MAX_PLAYERS, GameFields
from .plan import plan_json

MAX_PLAYERS_WITH_A_DRAW = 8
MAX_PLAYERS_WITH_THIRDS = 8


class CompiledGame:
    """A game as the rest of the library reads it: its deck, its contests and the plan for Rust."""

    def __init__(self, fields: GameFields) -> None:
        self._fields = fields

    @cached_property
    def max_players(self) -> int:
        """The most players that the game seats."""
        most = MAX_PLAYERS_WITH_A_DRAW if self.draws else MAX_PLAYERS
        if len(self.contests) > 2 and self._fields.pot != "split":
            most = min(most, MAX_PLAYERS_WITH_THIRDS)
        counts = range(min(most, self._fields.seats or most) + 1)
        return max((n for n in counts if self.outline.cards_needed(n) <= len(self.deck)), default=0)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The flow as it is played: with any declaration, after the last betting round."""
        has_betting = Outline(self._fields.flow).first_round is not None
        if not (self.declares and has_betting):
            return self._fields.flow
        end = last_round(self._fields.flow) + 1
        return (*self._fields.flow[:end], Declare(), *self._fields.flow[end:])

    @property
    def may_declare(self) -> bool:
        """Whether the pot has a high and a low to claim, or a hand and a card such as a spade."""
        has_a_card = [type(rule) for rule in self._fields.contests] == [BestCard]
        return has_a_card or (self._fields.pot == "split" and not self.sets_hands)

    @property
    def declares(self) -> bool:
        return self._fields.declare != "cards-speak" and self.may_declare

    @cached_property
    def boards(self) -> tuple[tuple[int, ...], ...]:
        """The places of each board, if the ways' lines part the board cards into several."""
        lines = {
            tuple(sorted(it)) for way in self._fields.ways for it in self.outline.lines(way) if it
        }
        places = sorted(place for line in lines for place in line)
        are_apart = 1 < len(lines) <= len(ORDINALS) and places == list(range(self.outline.board))
        return tuple(sorted(lines)) if are_apart else ()

    @cached_property
    def outline(self) -> Outline:
        parts = self.steps, self._fields.triggers, self._fields.wild_rules, self._fields.ways
        return Outline(
            *parts,
            self._fields.aces_wild,
            self._fields.declare,
            self._fields.pot,
            self._fields.contests,
        )

    @cached_property
    def jokers(self) -> bytes:
        return read_jokers(self._fields.jokers)

    @cached_property
    def deck(self) -> bytes:
        return bytes(range(FIRST_JOKER)) + self.jokers

    @cached_property
    def always_wild(self) -> int:
        """The mask of the cards of `wild`."""
        return read_wild(self._fields.wild)

    @cached_property
    def draws(self) -> tuple[Draw, ...]:
        return every(Draw, self._fields.flow)

    @cached_property
    def has_assumptions(self) -> bool:
        """Whether its odds may have anything to say of what the players do."""
        chooses = any(effect.picks_down_card for effect in self.outline.effects)
        says_more = any(any(part._assumptions()) for part in (*self.steps, *self._fields.triggers))
        return bool(chooses or says_more or self._fields.openers)

    @cached_property
    def sets_hands(self) -> bool:
        return SetHands() in self._fields.flow

    @cached_property
    def small_rounds(self) -> int:
        """A round that may not happen is not counted, nor is one added after the hands are set."""
        for effect in self.outline.effects:
            if effect.small_rounds is not None:
                return effect.small_rounds
        end = self._fields.flow.index(SetHands()) if self.sets_hands else None
        return self._fields.flow[:end].count(Bet()) // 2

    @cached_property
    def first_up_step(self) -> int:
        """The first step that gives every seat a card that all can see, or one past the end."""
        steps = enumerate(self.steps)
        return next((n for n, it in steps if isinstance(it, Up | Pick | Show)), len(self.steps))

    @cached_property
    def has_street_rules(self) -> bool:
        """Whether the cards of a street can set anything off."""
        return bool(self._fields.triggers or every(Ban, self._fields.flow))

    @cached_property
    def has_up_cards(self) -> bool:
        return "u" in self.outline.own or Down(may_buy_up=True) in self._fields.flow

    @cached_property
    def contests(self) -> tuple[Contest, ...]:
        shared = ("bug", "purity", "double_ace_flush", "five_of_a_kind", "runs")
        high = Rules(**{name: getattr(self._fields, name) for name in shared})
        ways = tuple(range(len(self._fields.ways)))
        if self.sets_hands:
            return five_and_two(high, ways)
        low = dataclasses.replace(high, ranking=self._fields.low, qualifier=self._fields.qualifier)
        contests = high_and_low(self._fields.pot, high, low, ways)
        for rule in self._fields.contests:
            # Past the limit the game is refused, which must not wait for them all to be made.
            contests = rule._divide(contests)[: MAX_CONTESTS + 1]
        return contests

    @cached_property
    def reported(self) -> dict[Half, Contest]:
        """The contests that results give as `high` and `low`: of several, the first two."""
        if len(self.contests) == 1:
            return {self.contests[0].half: self.contests[0]}
        return dict(zip(HALVES, self.contests, strict=False))

    @property
    def parts(self) -> tuple[RulePart, ...]:
        return (
            *self._fields.flow,
            *self._fields.triggers,
            *self._fields.wild_rules,
            *self._fields.contests,
        )

    @property
    def has_low(self) -> bool:
        return any(contest.is_low for contest in self.contests)

    @cached_property
    def wild_rules(self) -> tuple[WildRule, ...]:
        """Those of the plan: the game's `wild`, and then the rules that hold in some contest."""
        always = (Fixed(self._fields.wild),) if self._fields.wild else ()
        return always + tuple(
            rule for rule in self._fields.wild_rules if any(map(rule._holds_in, self.contests))
        )

    @property
    def has_wild_cards(self) -> bool:
        return bool(self.wild_rules or self.jokers or self._fields.runs)

    @cached_property
    def wild_reads(self) -> tuple[Reads, ...]:
        return tuple(rule._reads(self.outline) for rule in self.wild_rules)

    @cached_property
    def faces_matter(self) -> bool:
        """Whether a wild rule or a contest depends on which of a seat's cards are up."""
        reads = (*self.wild_reads, *(rule._reads(self.outline) for rule in self._fields.contests))
        return any(it.down or it.up or it.follows_the_deal for it in reads)

    @property
    def charges_fee(self) -> bool:
        by_step = any(effect.charges_fee for effect in self.outline.effects)
        return by_step or any(trigger._charges_fee() for trigger in self._fields.triggers)

    @property
    def plan_json(self) -> str:
        parts = self.outline, self.wild_rules, self.contests
        return plan_json(self._fields.id, self.jokers, *parts, self._fields.natural_sevens)

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.plan_json)

    @cached_property
    def plan_with_any_five(self) -> Plan | None:
        """The plan without the rule on how many own cards a hand uses, if there is such a rule."""
        ways = tuple(dataclasses.replace(way, own=None) for way in self._fields.ways)
        fields: dict[str, Any] = self._fields.__getstate__() | {"ways": ways}
        return None if ways == self._fields.ways else CompiledGame(GameFields(**fields)).plan
