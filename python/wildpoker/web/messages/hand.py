"""A hand as one page shows it. All that is private in it comes from that seat's view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ...engine.events import Event
from ...engine.snapshot import Snapshot
from ...engine.steps.payout import pot_winners
from ...engine.views import View
from ...host.host import HandAtTable
from ...host.narration import narration
from ...prose.phrases import wild_summary
from ...prose.titles import title_with_options
from ...showdown.explanation import Made
from ...text import listing
from ..cards import board_places, faces, made_hand, showdown
from .decision import decision

_ENDINGS = frozenset(["showdown", "unopened", "washout", "win", "carry"])


def hand_message(
    hand: HandAtTable, viewer: str | None, explained: dict[str, Any] | None
) -> dict[str, Any]:
    """`explained` is its `showdown_message`, which is the same for every viewer."""
    view = hand.view(viewer)
    seen, game = view._snapshot, view.variant
    wild_on_board = seen.wild_masks[1]
    ghost = b"".join([entry.cards for entry in seen.entries if entry.kind == "ghost"])
    end = next((at for at, it in enumerate(view.events) if it.kind in _ENDINGS), len(view.events))
    events = [*view.events[:end], *_with_winnings_summed(view.events[end:])]
    return {
        "number": hand.number,
        "title": title_with_options(game),
        "dealer": hand.dealer,
        "is_over": view.over,
        "wild": view.wild,
        "wild_rule": wild_summary(game),
        "board": board_places(game, faces(seen.deal.board, wild_on_board)),
        "offered": faces(seen.offered_codes, wild_on_board),
        "ghost": faces(ghost, wild_on_board),
        "pot": view.pot,
        "pots": [pot.amount for pot in view.pots],
        "seats": _seats(view, hand.names),
        "to_act": None if view.to_act is None else hand.names[view.to_act],
        "best": _best_hands(seen),
        "decision": decision(view),
        "log": [*narration(game, events, slice(end), hand.names)],
        "ending": [*narration(game, events, slice(end, None), hand.names)],
        "showdown": explained,
    }


def _with_winnings_summed(events: Sequence[Event]) -> Iterator[Event]:
    """One win for each seat, however many pots it came from."""
    won = Counter[int | None]()
    for event in events:
        won[event.seat] += event.amount * (event.kind == "win")
    for event in events:
        if event.kind != "win":
            yield event
        elif event.seat in won:
            yield Event("win", event.seat, won.pop(event.seat))


def showdown_message(hand: HandAtTable) -> dict[str, Any] | None:
    """The explanation is of the main pot, so any others are added to it."""
    if (result := hand.play.result) is None:
        return None
    side_pots = {}
    for number, pot in enumerate(hand.play.pots[1:], 1):
        shares = pot_winners(hand.play._engine.state, result, pot)
        winners = sorted({seat for halves in shares for half in halves for seat in half})
        among = listing(hand.names[seat] for seat in pot.seats)
        side_pots[f"Side pot {number}, of {pot.amount:,} for {among}"] = winners
    return showdown(result, hand.names, side_pots)


def _seats(view: View, names: tuple[str, ...]) -> list[dict[str, Any]]:
    seen, notes = view._snapshot, _notes(view)
    return [
        {
            "name": names[seat],
            "chips": view.stacks[seat],
            "bet": view.bets[seat],
            "down": faces(seen.down_codes(seat), wild),
            "up": faces(seen.deal.up(seat), wild),
            "is_out": seat in view.folded,
            "note": ", ".join(notes[seat]),
            "payoff": view.payoffs and view.payoffs[seat],
        }
        for seat, wild in enumerate(seen.wild_by_seat)
    ]


def _notes(view: View) -> list[list[str]]:
    """For each seat, what a player at a real table would keep in mind."""
    last_move = {event.seat: event for event in view.events if event.round is not None}
    has_draws = bool(view.variant.compiled.draws)
    drawn = {it.seat: len(it.cards) for it in view.events if has_draws and it.kind == "discard"}
    now = view.events[-1].round if view.events else None
    notes = []
    for seat, declared in enumerate(view.declared):
        move = last_move.get(seat)
        holding = {
            f"drew {drawn.get(seat)}" if drawn.get(seat) else "pat": seat in drawn,
            "checks": move is not None and (move.kind, move.round) == ("check", now),
            "all in": seat in view.all_in,
            f"{declared}": declared is not None,
        }
        is_out = seat in view.folded
        notes.append([declared or "folded"] if is_out else [it for it in holding if holding[it]])
    return notes


def _best_hands(seen: Snapshot) -> list[dict[str, Any]]:
    hands = zip(seen.variant.compiled.contests, seen.best, strict=False)
    return [made_hand(Made(it.name, hand, "", it.is_for_a_card)) for it, hand in hands if hand]
