"""An environment's numbered actions, and how they translate to the game's actions."""

from typing import Any

import numpy as np

from ..cards import AS_ONE_JOKER, card_text
from ..checks import whole_number
from ..engine.actions import CARD_KINDS, OUT, Action, codes_of, wager, with_cards
from ..engine.snapshot import SeatState
from ..errors import IllegalActionError
from ..spec.contests import DECLARATIONS, IN_OR_OUT
from ..spec.game import GameSpec
from ..text import listing

_POT_SHARES = {"bet half pot": 0.5, "bet pot": 1, "bet twice pot": 2}
_NAMES = (
    *("fold", "check", "call", "freeze", "bet min", *_POT_SHARES, "bet max", "pay", "pass"),
    *(f"declare {half}" for half in DECLARATIONS),
    "done",
)
# No game has both kinds of declaration, so they share their numbers.
_IN_OR_OUT = {f"declare {a}": f"declare {b}" for a, b in zip(DECLARATIONS, IN_OR_OUT, strict=False)}
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}
_NUMBERS |= {name: _NUMBERS[usual] for usual, name in _IN_OR_OUT.items()}
_BET_MIN, DONE = _NUMBERS["bet min"], _NUMBERS["done"]
_FIRST_CARD = len(_NAMES)
_INTEGERS = (int, np.int64)


def action_names(game: GameSpec, cards: bytes) -> tuple[str, ...]:
    """The numbered actions of a game, which end with one for each of its different `cards`."""
    renamed = _IN_OR_OUT if game.compiled.has_in_or_out else {}
    return (*(renamed.get(name, name) for name in _NAMES), *map(card_text, cards))


class Turn:
    """One decision of a seat, which may take several numbered actions: one for each card `picked`.

    `legal` has the game's action that each number makes, or `None` if more must follow it.
    """

    def __init__(self, cards: bytes, seen: SeatState) -> None:
        self.seen, self.picked = seen, b""
        self.legal: dict[int, Action | None] = {}
        self._cards = cards
        self._rests: set[bytes]
        card_kind = None
        for action in seen.legal_actions:
            if action.amount is not None:
                self.legal[_BET_MIN] = action
                if action.max_amount != action.amount:
                    self._list_larger_sizes(action)
            elif action.kind in CARD_KINDS:
                card_kind = action.kind
            else:
                self.legal[_NUMBERS[str(action) if action.half else action.kind]] = action
        if card_kind:
            self._list_first_cards(card_kind)

    def take(self, given: Any) -> Action | None:
        """The game's action once the numbers so far make one. An illegal number changes nothing."""
        number = given if type(given) in _INTEGERS and given in self.legal else self._checked(given)
        action = self.legal[number]
        if action is None:
            card = bytes([self._cards[number - _FIRST_CARD]])
            self.picked += card
            self._rests = {it.replace(card, b"", 1) for it in self._rests if card in it}
            self.legal.clear()
            self._list_next_cards()
        return action

    def giving_up(self) -> int:
        """What a player who gives up does: check, fold or go out, or else the first legal move."""
        if OUT in self.seen.legal_actions:
            return _NUMBERS[str(OUT)]
        return _NUMBERS["check"] if _NUMBERS["check"] in self.legal else min(self.legal)

    def _checked(self, given: object) -> int:
        names = action_names(self.seen.config.variant, self._cards)
        number = whole_number(given, "an action", 0, len(names) - 1, IllegalActionError)
        if number not in self.legal:
            choices = listing((f"{it} ({names[it]})" for it in sorted(self.legal)), "or")
            fault = f"action {number} ({names[number]}) is not legal now"
            raise IllegalActionError(f"{fault}: the mask allows {choices}", seat=self.seen.seat)
        return number

    def _list_larger_sizes(self, action: Action) -> None:
        least, most = action.amount, action.max_amount
        assert least is not None and most is not None
        totals = {most: "bet max"}
        for name, share in _POT_SHARES.items():
            if least < (total := self.seen.bank.pot_share_total(self.seen.to_call, share)) < most:
                totals.setdefault(total, name)
        for total, name in totals.items():
            self.legal[_NUMBERS[name]] = wager(action.kind, total, total)

    def _list_first_cards(self, kind: str) -> None:
        self._kind = kind
        choices = (codes_of(it) for it in self.seen.legal_actions if it.kind == kind)
        # What is left to pick of each legal set of cards, which may come in any order.
        self._rests = {cards.translate(AS_ONE_JOKER) for cards in choices}
        self._list_next_cards()

    def _list_next_cards(self) -> None:
        if b"" in self._rests:
            self.legal[DONE] = with_cards(self._kind, self.picked)
        may_go_on = b"".join(rest for rest in self._rests if len(rest) > 1)
        for card in set(b"".join(self._rests)):
            is_last = card not in may_go_on
            action = with_cards(self._kind, self.picked + bytes([card])) if is_last else None
            self.legal[_FIRST_CARD + self._cards.index(card)] = action
