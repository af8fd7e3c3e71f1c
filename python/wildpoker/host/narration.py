"""What a player is told of the moves of a hand, in the words of a card table."""

from collections.abc import Iterator, Sequence

from ..cards import RANK_NAMES, RANK_PLURALS, RANKS, Card
from ..engine.events import Event, event_words
from ..game import Variant
from ..prose.board_diagram import place_names
from ..spec.contests import IN_OR_OUT
from ..text import counted, listing, with_article

# The drawing of the table and the explanation of the showdown already show the cards. Everyone is
# asked a choice that depends on hidden cards, so most passes mean nothing.
_UNTOLD = ("up", "offer", "ante", "showdown", "pass")
_BEFORE_AN_EXTRA_CARD = ("up", "show", "expose", "pay")


def narration(
    game: Variant, events: Sequence[Event], span: slice, names: Sequence[str]
) -> Iterator[str]:
    """The lines for a `span` of a hand's events."""
    for index in range(len(events))[span]:
        event, who = events[index], names[events[index].seat or 0]
        if event.kind == "board":
            place = sum(len(it.cards) for it in events[:index] if it.kind == "board")
            yield from _board_lines(game, event, place)
        elif event.kind == "discard":
            if words := _discard_words(game, event, events[index + 1 :]):
                yield f"{who} {words}"
        elif event.kind == "down":
            if index and _brings_a_card(game, events[index - 1], event):
                yield f"{who} gets an extra card down"
        elif event.kind == "showdown" and any(it.kind == "ghost" for it in events):
            yield event_words(event, names.__getitem__)  # No explanation follows.
        elif words := _own_words(game, event):
            yield f"{who} {words}"
        elif event.kind not in _UNTOLD:
            yield event_words(event, names.__getitem__, _cards_words(event.cards))


def _own_words(game: Variant, event: Event) -> str:
    """The words for an event that a card table words differently from the log, or else nothing."""
    if event.kind == "declare" and event.secret and event.half not in IN_OR_OUT:
        return " ".join(filter(None, ["declares", event.half, "in secret"]))
    if event.kind == "out":
        words = next(it.puts_out for it in game.compiled.outline.effects if it.puts_out)
        return words.format(cards=_cards_words(event.cards))
    if event.kind == "arrange" and game.compiled.sets_hands and len(event.cards) == 2:
        return f"sets {_cards_words(event.cards)} apart"
    return ""


def _cards_words(cards: Sequence[Card | None]) -> str:
    """Hidden cards are counted."""
    seen, hidden = " ".join([str(card) for card in cards if card]), cards.count(None)
    if not hidden:
        return seen or "nothing"
    return f"{seen} and {counted(hidden, 'down card')}" if seen else counted(hidden, "card")


def _discard_words(game: Variant, discard: Event, later: Sequence[Event]) -> str:
    if not discard.cards:
        # Without a draw, this seat was asked for a banned card and had none.
        return "stands pat" if game.compiled.draws else ""
    thrown = f"throws away {_cards_words(discard.cards)}"
    following = next((event for event in later if event.kind != "reshuffle"), discard)
    if (following.kind, following.seat) != ("down", discard.seat):
        return thrown
    taken = f"takes {counted(len(discard.cards), 'card')}"
    return listing([thrown, taken]) if any(discard.cards) else taken


def _brings_a_card(game: Variant, before: Event, dealt: Event) -> bool:
    is_own = before.seat == dealt.seat and before.kind in _BEFORE_AN_EXTRA_CARD
    return is_own and game.compiled.outline.extra > 0


def _board_lines(game: Variant, event: Event, first_place: int) -> Iterator[str]:
    names, cards = place_names(game), dict(enumerate(event.cards, first_place))
    if plain := [card for place, card in cards.items() if place not in names]:
        yield f"The board gets {_cards_words(plain)}"
    for place, card in cards.items():
        if place in names and card:
            yield f"The {names[place]} is {card}: {_effect_words(names[place], card)}"


def _effect_words(name: str, card: Card) -> str:
    if card.rank is None:
        return "a joker names no rank"
    rank = RANKS.index(card.rank)
    return {
        "Good": f"{RANK_PLURALS[rank]} are wild",
        "Bad": f"{RANK_PLURALS[rank]} must be thrown away",
        "Ugly": f"whoever has {with_article(RANK_NAMES[rank])} up is out",
    }[name]
