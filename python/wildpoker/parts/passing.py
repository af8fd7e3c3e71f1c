"""The steps in which every player parts with some down cards of their choice."""

from typing import Annotated

from ..text import counted
from ._base import Effect, Faults, Outline, Step, every, reads_nothing
from .steps import Ban, Down, Draw


def _lacks_down_cards(count: int, game: Outline) -> Faults:
    if every(Ban, game.steps) or set(every(Down, game.steps)) - {Down()}:
        yield "cannot follow a card that may be bought up, turned for all or thrown away"
    if count > game.down:
        yield f"takes {counted(count, 'card')}, but players have {game.down} down"


class Give(Step):
    """Each player secretly picks `count` down cards, which all move left at once: `give 3`."""

    count: Annotated[int, range(1, 17)] = 1

    _word = "give "
    _choice_words = "Each seat passes the cards that it needs least."
    _reads = reads_nothing
    _noun = "a pass"

    def _effect(self) -> Effect:
        return Effect(changes_cards=True, picks_down_card=True)

    def _describe(self, game: Outline) -> str:
        cards = counted(self.count, "down card")
        return f"all at once, each player passes {cards} to the next player still in on their left"

    def _faults(self, game: Outline) -> Faults:
        return _lacks_down_cards(self.count, game)


class Drop(Step):
    """Each player throws `count` down cards away unseen, for nothing in return: `drop 2`."""

    count: Annotated[int, range(1, 17)] = 1

    _word = "drop "
    _choice_words = "Each seat throws away the cards that it needs least."
    _reads = reads_nothing
    _noun = "a discard"

    def _effect(self) -> Effect:
        return Effect(drops=self.count, changes_cards=True, picks_down_card=True)

    def _describe(self, game: Outline) -> str:
        return f"each player discards {counted(self.count, 'down card')}, without replacement"

    def _faults(self, game: Outline) -> Faults:
        yield from _lacks_down_cards(self.count, game)
        if every(Draw, game.steps):
            yield "must come before any draw, whose odds know only the cards that are kept"
