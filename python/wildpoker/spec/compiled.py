"""All that follows from a game's fields, worked out once."""

import dataclasses
from typing import Any

from .._core import Plan
from ..cards import read_jokers
from ..decks import deck_codes
from ..forks import cached_property
from ..parts import (
    Ban,
    BestCard,
    Bet,
    Declare,
    Down,
    Draw,
    Fixed,
    InOrOut,
    Pick,
    SetHands,
    Show,
    Up,
)
from ..parts._base import Outline, Reads, WildRule, every
from ..parts._contest import Contest, Half
from ..parts.steps import last_round
from ..rules import deck_for
from ..text import ORDINALS
from ..wilds.parsing import read_wild
from .contests import HALVES, pot_contests
from .fields import GameFields
from .plan import plan_json


class CompiledGame:
    """A game as the rest of the library reads it: its deck, its contests and the plan for Rust.

    It is made before the game is validated, so whatever needs a valid game waits until it is read.
    """

    def __init__(self, game: GameFields) -> None:
        self._game = game
        self.jokers = read_jokers(game.jokers)
        self.deck_text = deck_for(game.high, game.deck)
        self.deck = deck_codes(self.deck_text) + self.jokers
        self.draws = every(Draw, game.flow)
        self.sets_hands = bool(every(SetHands, game.flow))
        # Whether the cards of a street can set anything off.
        self.has_street_rules = bool(game.triggers or every(Ban, game.flow))
        # Players can declare for a high and a low, or for a hand and a card such as a spade.
        has_a_card = [type(rule) for rule in game.contests] == [BestCard]
        has_two_halves = has_a_card or (game.pot == "split" and not self.sets_hands)
        # A hand has one declaration, so where that is in or out, cards speak.
        self.has_in_or_out = InOrOut() in game.flow
        self.may_declare = has_two_halves and not self.has_in_or_out
        self.declares = self.may_declare and game.declare != "cards-speak"

    @cached_property
    def outline(self) -> Outline:
        """The cards that the steps deal. Its steps have any declaration, after the last round."""
        game, steps = self._game, self._game.flow
        if self.declares and Outline(steps).first_round is not None:
            end = last_round(steps) + 1
            steps = (*steps[:end], Declare(), *steps[end:])
        parts = steps, game.triggers, game.wild_rules, game.ways
        ghost = game.settlement is not None and game.settlement.ghost
        return Outline(
            *parts, game.aces_wild, game.declare, game.pot, game.contests, has_ghost=ghost
        )

    @cached_property
    def boards(self) -> tuple[tuple[int, ...], ...]:
        """The places of each board, in a game with several boards that share no card."""
        lines = {
            tuple(sorted(it)) for way in self._game.ways for it in self.outline.lines(way) if it
        }
        places = sorted(place for line in lines for place in line)
        are_apart = 1 < len(lines) <= len(ORDINALS) and places == list(range(self.outline.board))
        return tuple(sorted(lines)) if are_apart else ()

    @cached_property
    def always_wild(self) -> int:
        """The mask of the cards of `wild`."""
        return read_wild(self._game.wild)

    @cached_property
    def has_assumptions(self) -> bool:
        """Whether its odds may have to assume something about what the players do."""
        chooses = any(effect.picks_down_card for effect in self.outline.effects)
        parts = *self.outline.steps, *self._game.triggers
        return chooses or self._game.openers or any(any(part._assumptions()) for part in parts)

    @cached_property
    def small_rounds(self) -> int:
        """The rounds at the small bet: half of those sure to happen before hands are set."""
        for effect in self.outline.effects:
            if effect.small_rounds is not None:
                return effect.small_rounds
        end = self._game.flow.index(SetHands()) if self.sets_hands else None
        return self._game.flow[:end].count(Bet()) // 2

    @cached_property
    def first_up_step(self) -> int:
        """The first step that gives every seat a card that all can see, or one past the end."""
        are_up = [isinstance(step, Up | Pick | Show) for step in self.outline.steps]
        return [*are_up, True].index(True)

    @cached_property
    def has_up_cards(self) -> bool:
        """Whether a seat may be dealt a card up, so that its hand is written with brackets."""
        return "u" in self.outline.own or Down(may_buy_up=True) in self._game.flow

    @cached_property
    def contests(self) -> tuple[Contest, ...]:
        """The shares of the pot, each with the hand that wins it."""
        return pot_contests(self._game, self.sets_hands)

    @cached_property
    def reported(self) -> dict[Half, Contest]:
        """The contests that results give as `high` and `low`: of several, the first two."""
        if len(self.contests) == 1:
            return {self.contests[0].half: self.contests[0]}
        return dict(zip(HALVES, self.contests, strict=False))

    @property
    def has_low(self) -> bool:
        """Whether a share goes by the game's `low`."""
        return self._game.pot != "high" and not self.sets_hands

    @cached_property
    def wild_rules(self) -> tuple[WildRule, ...]:
        """The game's `wild` as a rule, and then its wild rules that hold in some contest."""
        always = (Fixed(self._game.wild),) if self._game.wild else ()
        return always + tuple(
            rule for rule in self._game.wild_rules if any(map(rule._holds_in, self.contests))
        )

    @property
    def has_wild_cards(self) -> bool:
        return bool(self.wild_rules or self.jokers or self._game.runs)

    @cached_property
    def wild_reads(self) -> tuple[Reads, ...]:
        """What each of `wild_rules` depends on."""
        return tuple(rule._reads(self.outline) for rule in self.wild_rules)

    @cached_property
    def faces_matter(self) -> bool:
        """Whether a wild rule or a contest depends on which of a seat's cards are up."""
        reads = (*self.wild_reads, *(rule._reads(self.outline) for rule in self._game.contests))
        return any(it.down or it.up or it.follows_the_deal for it in reads)

    @property
    def charges_fee(self) -> bool:
        by_step = any(effect.charges_fee for effect in self.outline.effects)
        return by_step or any(trigger._charges_fee() for trigger in self._game.triggers)

    @property
    def plan_json(self) -> str:
        return plan_json(self._game, self.deck, self.outline, self.wild_rules, self.contests)

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.plan_json)

    @cached_property
    def plan_with_any_five(self) -> Plan | None:
        """The plan without the rule on how many own cards a hand uses, if there is such a rule."""
        ways = tuple(dataclasses.replace(way, own=None) for way in self._game.ways)
        fields: dict[str, Any] = self._game.__getstate__() | {"ways": ways}
        return None if ways == self._game.ways else CompiledGame(GameFields(**fields)).plan
