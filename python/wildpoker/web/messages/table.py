"""All that a page shows of the table. Each message is whole, so a page can miss any."""

from typing import Any

from msgspec import Raw, json

from ...prose.phrases import wild_summary
from ...prose.titles import title_with_options
from ..evening import Evening
from ..people import Visitor
from .hand import hand_message, showdown_message

# For how many hands everyone is told that a seat was given to another browser.
_HANDS_OF_NOTICE = 2


class TableMessages:
    """The messages of one moment. What several pages share is made once."""

    def __init__(self, evening: Evening, fault: str = "") -> None:
        self._evening, host = evening, evening.host
        self._hand = host.hand or evening.last
        self._showdown = showdown_message(self._hand) if self._hand else None
        self._hands: dict[str | None, Raw] = {}
        since = host.table.hands_played - _HANDS_OF_NOTICE
        moved = [name for name, hand in evening.people.given_back.items() if hand > since]
        notices = [f"The host gave {name}'s seat to another browser." for name in moved]
        shared = {
            "position": host.position,
            "players": _players(evening),
            "most_seats": evening.most_seats,
            "bots": len(evening.seated_bots()),
            "buy_in": host.settings.chips,
            "seconds_left": host.table.time_left,
            "next": None if host.hand else _next_hand(evening),
            "notices": [fault, *notices] if fault else notices,
        }
        self._shared = Raw(json.encode(shared))

    def text_for(self, visitor: Visitor) -> str:
        evening, hand = self._evening, self._hand
        name, claim = evening.people.name_of(visitor), evening.people.claim_of(visitor)
        viewer = name if hand and name in hand.names else None
        if viewer not in self._hands:
            message = hand and hand_message(hand, viewer, self._showdown)
            self._hands[viewer] = Raw(json.encode(message))
        claims = evening.people.claims if visitor.is_host else []
        you = {
            "name": name,
            "is_host": visitor.is_host,
            "is_removed": name in evening.people.removed,
            "may_deal": evening.may_deal(visitor),
            "bought": evening.bought(name) if name else 0,
            "claim": claim and {"name": claim.name, "code": claim.code},
            "claims": [{"name": it.name, "code": it.code} for it in claims],
        }
        return json.encode(
            {"you": you, "table": self._shared, "hand": self._hands[viewer]}
        ).decode()


def _players(evening: Evening) -> list[dict[str, Any]]:
    """Clockwise, with the chips that each had when the last hand ended."""
    roster, present = evening.host.roster, evening.names_present
    return [
        {
            "name": name,
            "chips": chips,
            "is_away": name not in present and name not in roster.bots,
            "is_joining": name in roster.joining,
            "is_leaving": name in roster.leaving,
            "is_buying": name in roster.buying,
            "is_sitting_out": name in roster.sitting_out,
            "is_ready": name in evening.ready,
        }
        for name, chips in (evening.host.table.stacks | dict.fromkeys(roster.joining, 0)).items()
    ]


def _next_hand(evening: Evening) -> dict[str, Any]:
    game, host = evening.next_game, evening.host
    return {
        "title": title_with_options(game),
        "wild_rule": wild_summary(game),
        "dealer": host.next_dealer,
        "has_choice": evening.only_game is None,
        "players": len(host.playing),
        "carried": host.table.carried,
        "awaited": evening.awaited,
    }
