"""An observation's parts, made slowly from the public fields of a view, as the manual has them."""

import numpy as np

from wildpoker.cards import RANKS, Card

MOVES = {"check": 0, "call": 1, "bet": 2, "raise": 2, "freeze": 2, "fold": 3}


def expected_parts(table, view, picked, shapes):
    parts = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
    seats, big_bet = len(view.stacks), view.stakes.big_bet

    def row(seat):
        return (seat - view.seat) % seats

    def columns(cards):
        return [table.card_names.index(str(card)) for card in cards if card]

    def number(target, cards):
        for place, card in enumerate(cards, 1):
            target[columns([card])] = place

    np.add.at(parts["down"], columns(view.down[view.seat]), 1)
    np.add.at(parts["offered"], columns(view.offered), 1)
    number(parts["picked"], picked)
    for place, column in enumerate(columns(view.board)):
        parts["board"][place, column] = 1
    for seat in range(seats):
        np.add.at(parts["up"][row(seat)], columns(view.up[seat]), 1)
        parts["stacks"][row(seat)] = view.stacks[seat] / big_bet
        parts["bets"][row(seat)] = view.bets[seat] / big_bet
        parts["dealer"][row(seat)] = seat == seats - 1
        parts["to_act"][row(seat)] = seat == view.to_act
        parts["folded"][row(seat)] = seat in view.folded
        parts["all_in"][row(seat)] = seat in view.all_in
        parts["declared"][row(seat)] = [
            view.declared[seat] in it for it in (("high", "both", "in"), ("low", "both", "out"))
        ]
    parts["pot"][0], parts["to_call"][0] = view.pot / big_bet, view.to_call / big_bet
    parts["fee"][0] = min(view.fee, view.pot + sum(view.stacks)) / big_bet

    discards = [0] * seats
    for event in view.events:
        if event.kind in MOVES and event.round is not None:
            moves = parts["betting"][min(event.round, len(parts["betting"]) - 1), row(event.seat)]
            moves[MOVES[event.kind]] += 1
            moves[4] = event.amount / big_bet if MOVES[event.kind] == 2 else moves[4]
        if event.kind in ("up", "take", "show", "expose") and not event.secret:
            parts["last_up"][:] = 0
            parts["last_up"][columns(event.cards[-1:])] = 1
        if event.kind in ("discard", "throw", "give", "offer", "take"):
            parts["gone"][columns(event.cards)] = event.kind != "take"
        if event.kind == "showdown":
            parts["shown"][row(event.seat), columns(event.cards)] = 1
        if event.kind == "discard":
            counts = parts["discarded"][row(event.seat)]
            counts[min(discards[event.seat], len(counts) - 1)] += len(event.cards)
            discards[event.seat] += 1
        if event.kind == "pay":
            parts["fees"][row(event.seat)] += event.amount / big_bet
        if event.kind == "arrange":
            number(parts["arranged"][row(event.seat)], event.cards)
    parts["gone"][columns(view.offered)] = 0

    # A view has no field for these, or one that differs after a showdown.
    seen = view._snapshot
    parts["step"][seen.deal.step] = 1
    for seat in range(seats):
        parts["n_down"][row(seat)] = len(seen.deal.down(seat) if view.over else view.down[seat])
        parts["put_in"][row(seat)] = seen.bank.put_in[seat] / big_bet
    in_hand, on_board = seen.wild_masks
    for contest, mask in enumerate(in_hand):
        for code in view.variant.compiled.deck:
            parts["wild"][contest, columns([Card(code)])] = code >= 52 or mask >> code & 1
    wild = [card for card in view.board if card.rank is None or on_board >> int(card) & 1]
    parts["wild_on_board"][columns(wild)] = 1
    for contest, hand in enumerate(view.variant.compiled.plan.best_so_far(seen.deal, view.seat)):
        if hand:
            parts["category"][contest, hand.category] = 1
            parts["ranks"][contest, : len(hand.ranks)] = [RANKS.index(it) + 2 for it in hand.ranks]
    parts["ranks"] /= 14
    return parts
