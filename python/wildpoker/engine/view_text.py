"""A seat's view drawn as text, or as a table for a notebook."""

from collections.abc import Callable, Iterator

from .._core import Hand, describe
from ..display import html
from ..display.report import Cards, Column, Report, Table, Text, joined
from ..hands import hand_html
from ..prose.board_diagram import board_html, draw_named_board
from ..prose.titles import game_title
from .snapshot import Snapshot

_NUMBERED = "Seat {}".format


def view_text(seen: Snapshot) -> str:
    """The game's name and the drawing, with numbered seats."""
    return "\n".join([game_title(seen.variant), *drawn_lines(seen, _NUMBERED, _with_wild_ranks)])


def drawn_lines(
    seen: Snapshot, name: Callable[[int], str], hand_words: Callable[[Hand], str]
) -> list[str]:
    """The board, the seats, and where the hand stands."""
    lines = draw_named_board(seen.variant, seen.deal.board, seen.wild_masks[1]).splitlines()
    if seen.offered:
        lines.append(_offer(seen))
    lines += _seat_lines(seen, [name(seat) for seat in seen.seats])
    return [*lines, *_state(seen, name, lambda lead, hand: lead + hand_words(hand))]


def view_html(seen: Snapshot) -> str:
    """The same with drawn cards."""
    board = board_html(seen.variant, seen.deal.board, seen.wild_masks[1])
    columns = [
        Column("seat", (_NUMBERED(seat) + " ◂" * (seat == seen.to_act) for seat in seen.seats)),
        Column("cards", map(Cards, seen.starred_hands)),
        Column("", (joined(map(Cards, _notes(seen, seat)), ", ") for seat in seen.seats)),
        Column("chips", ("inf" if it is None else f"{it:,}" for it in seen.known_stacks), ">"),
    ]
    notes: list[Text] = [board, Cards(_offer(seen))] if seen.offered else [board]
    state = _state(seen, _NUMBERED, lambda lead, hand: html.join([lead, hand_html(hand)]))
    return Report(game_title(seen.variant), notes, [Table(columns), *state]).html()


def _with_wild_ranks(hand: Hand) -> str:
    """A wild card shows only the rank that it plays as: with a suit, it would look dealt."""
    roles = zip(hand.cards, hand.plays_as, strict=True)
    cards = (f"{card}" if card == role else f"{card}({role.rank})" for card, role in roles)
    return f"{describe(hand.score)}: {' '.join(cards)}"


def _offer(seen: Snapshot) -> str:
    return f"On offer: {' '.join(map(str, seen.offered))}"


def _state(
    seen: Snapshot, name: Callable[[int], str], hand_line: Callable[[str, Hand], str]
) -> Iterator[str]:
    """The lines below the seats."""
    game = seen.variant
    if not seen.over:
        sides = [str(pot.amount) for pot in seen.pots]
        yield f"Pot: {seen.pot}" + (f" (pots of {' + '.join(sides)})" if sides[1:] else "")
    yield f"Wild: {seen.wild}"
    for contest, hand in zip(game.compiled.contests, seen.best, strict=False):
        if hand and contest.is_for_a_card:
            yield f"Your {contest.name}: {hand.cards[0]}"
        elif hand:
            kind = "hand" if contest.half == "high" else contest.hand_name
            yield hand_line(f"Your {contest.name if game.contests else kind}: ", hand)
    if seen.to_act is not None:
        yield f"{name(seen.to_act)} to act: {seen.prompt}"


def _seat_lines(seen: Snapshot, names: list[str]) -> list[str]:
    hands, longest = seen.starred_hands, max(map(len, names))
    stacks = ["inf" if stack is None else str(stack) for stack in seen.known_stacks]
    width, digits = max(map(len, hands)), max(map(len, stacks))
    return [
        f"{'>' if seat == seen.to_act else ' '} {names[seat]:{longest}}  {hand:{width}}  "
        f"{stacks[seat]:>{digits}} chips{''.join(f', {n}' for n in _notes(seen, seat))}"
        for seat, hand in enumerate(hands)
    ]


def _notes(seen: Snapshot, seat: int) -> list[str]:
    payoff = seen.payoffs[seat] if seen.payoffs else 0
    bet, declared, setting = seen.bets[seat], seen.declared[seat], seen.settings[seat]
    notes = {
        "you": seat == seen.seat,
        f"bet {bet}": bet,
        "all in": seat in seen.all_in,
        "folded": seat in seen.folded and declared != "out",
        f"declared {declared}": declared,
        f"set {setting} apart": setting,
        f"{'won' if payoff > 0 else 'lost'} {abs(payoff)}": payoff,
    }
    return [note for note, holds in notes.items() if holds]
