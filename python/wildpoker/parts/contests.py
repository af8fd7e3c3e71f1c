"""Rules that divide a pot in a way other than one high hand and one low."""

import dataclasses
from typing import Annotated, Literal

from ..rankings import LOWS, RankingLike, ranking_words, read_ranking
from ..rules import Rules
from ..text import ORDINALS
from ._base import ContestRule, Faults, Outline, Reads, reads_nothing
from ._contest import Contest, Half
from ._fields import Among, Suits, cards_of_suits, suit_noun


class BestCard(ContestRule):
    """A share for the `highest`, or lowest, card of `suits` that is `among` a player's cards.

    It counts at face value, and a joker has no suit. For the lowest card the `ace` may be low.
    """

    suits: Suits = "s"
    highest: bool = True
    among: Among = "down"
    ace: Literal["high", "low"] = "high"

    def _reads(self, game: Outline) -> Reads:
        return Reads(down=self.among != "up", up=self.among != "down")

    def _divide(self, contests: tuple[Contest, ...]) -> tuple[Contest, ...]:
        # One card ranks as a hand of one, and a low puts the ace at either end.
        low: Literal["ace-to-five", "deuce-to-seven"]
        low = "ace-to-five" if self.ace == "low" else "deuce-to-seven"
        rules, name = Rules(ranking="high" if self.highest else low), self._name()
        hand = {"best-card": {"cards": cards_of_suits(self.suits), "among": self.among}}
        return (*contests, Contest("high", rules, name, name, (), hand))

    def _describe(self, game: Outline) -> str:
        noun, face = suit_noun(self.suits), "" if self.among == "all" else f"{self.among} "
        return (
            f"the {self._name()} is the {'highest' if self.highest else 'lowest'} {noun} among the "
            f"{face}cards, at face value and with the ace {self.ace}. A joker does not count, and "
            f"with no such {noun} there is no share for it"
        )

    def _faults(self, game: Outline) -> Faults:
        if game.pot != "high":
            yield "needs a high pot"
        if self.among != "all" and self.among[0] not in game.own:
            yield f"needs {'an up' if self.among == 'up' else 'a down'} card"
        if self.highest and self.ace == "low":
            yield "can count the ace low only for the lowest card"

    def _name(self) -> str:
        return f"{'high' if self.highest else 'low'} {suit_noun(self.suits)}"


class BestHand(ContestRule):
    """A share for the best hand under a `ranking` of its own, which `name` may name.

    Players make it of the same cards as their other hands, under the same house rules.
    """

    ranking: Annotated[RankingLike, read_ranking]
    name: str = ""

    _reads = reads_nothing

    def _divide(self, contests: tuple[Contest, ...]) -> tuple[Contest, ...]:
        rules = dataclasses.replace(contests[0].rules, ranking=self.ranking, qualifier=None)
        ways = tuple(dict.fromkeys(way for contest in contests for way in contest.ways))
        half: Half = "low" if self.ranking in LOWS else "high"
        return (*contests, Contest(half, rules, self._name(), self._name(), ways))

    def _describe(self, game: Outline) -> str:
        return f"for the {self._name()}, {ranking_words(self.ranking)}"

    def _faults(self, game: Outline) -> Faults:
        if game.pot == "split":
            yield "needs a high or a low pot: for three shares, give the low as a BestHand too"

    def _name(self) -> str:
        named = self.ranking if isinstance(self.ranking, str) else "house hand"
        return self.name.strip() or named


class EachWay(ContestRule):
    """An equal share for each of the game's ways, which `names` may name.

    If the pot is split, so is each share.
    """

    names: tuple[str, ...] = ()

    _reads = reads_nothing

    def _divide(self, contests: tuple[Contest, ...]) -> tuple[Contest, ...]:
        halves, names = contests, self.names or [f"{ordinal} way" for ordinal in ORDINALS]
        return tuple(
            half._replace(
                name=f"{name} {half.name}" if len(halves) > 1 else name,
                hand_name=f"{half.hand_name} for the {name}",
                ways=(way,),
            )
            for way, name in zip(halves[0].ways, names, strict=False)
            for half in halves
        )

    def _describe(self, game: Outline) -> str:
        return "a player may use different cards in each way"

    def _faults(self, game: Outline) -> Faults:
        if len(game.ways) < 2:
            yield "needs two ways or more"
        if self in game.contest_rules[1:]:
            yield "must be the first of the contests"
        if self.names and (
            len(self.names) != len(game.ways) or not all(map(str.strip, self.names))
        ):
            yield f"needs a name for each of the {len(game.ways)} ways, or no names"
