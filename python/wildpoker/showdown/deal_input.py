"""Hands as people enter them, to and from a deal. Rust checks that they fit the game."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .._core import Deal, read_cards, read_usual_deal
from ..cards import NO_CARD, RANK_NAMES, UNKNOWN, CardsLike, cards_text
from ..checks import is_in_order, is_whole_number, whole_number, wrong_type
from ..errors import DealError
from ..parts import Ban
from ..parts._base import every
from ..spec.fields import MAX_PLAYERS
from ..spec.game import GameSpec
from ..text import quote
from .boards import in_turned_order
from .brackets import MOST_ITEMS, split_faces
from .labels import Entered, Label, Labels, split_name

_NOBODY = ()
_SEATS = tuple(f"seat {seat}" for seat in range(MAX_PLAYERS))


class DealInput(NamedTuple):
    """What a user entered: the deal, the codes of the dead cards, and how each seat was written."""

    deal: Deal
    dead: bytes = b""
    labels: Sequence[Label] = ()

    def codes(self) -> bytes:
        """Every card: the seats', the board and the dead cards, with any that are unknown."""
        deal = self.deal
        return b"".join([*map(deal.cards, range(deal.players)), deal.board, self.dead])


def per_seat(values: Any, name: str, wanted: str, players: int | None = None) -> list[Any]:
    """An argument that has an item for each seat, as a list."""
    if type(values) is list:
        items = values[:MOST_ITEMS]
    elif is_in_order(values):
        items = list(itertools.islice(values, MOST_ITEMS))
    else:
        raise wrong_type(name, f"a list with {wanted} for each seat", values)
    if players not in (None, len(items)):
        raise DealError(f"{name} must have {wanted} for each of {players} seats, not {len(items)}")
    return items


def check_players(game: GameSpec, players: int) -> None:
    """Refuses a number of players that the game does not seat."""
    if not 2 <= players <= game.max_players:
        fault = "too few" if players < 2 else "too many"
        raise DealError(
            f"{fault} players: {game.id} seats 2 to {game.max_players}, not {quote(players)}"
        )


def empty_deal(game: GameSpec, players: int, board: bytes = b"") -> Deal:
    """A deal in which no seat has a card known."""
    players = whole_number(players, "players")
    check_players(game, players)
    return game.compiled.plan.deal_from([b""] * players, [], board, b"", None, False)


def read_deal(
    game: GameSpec,
    hands: Sequence[CardsLike],
    board: CardsLike | None = None,
    folded: Iterable[int] | None = (),
    dead: CardsLike | None = None,
    wild_rank: int | None = None,
    is_complete: bool = False,
) -> DealInput:
    """A deal at any point or, if it `is_complete`, at its showdown."""
    given = per_seat(hands, "hands", "a hand")
    check_players(game, len(given))
    out = [] if folded is _NOBODY else read_folded(folded, len(given))
    for seat in out:
        if given[seat] is None:
            given[seat] = ""
    board, dead = in_turned_order(game, board), "" if dead is None else dead
    names: Sequence[str | None] = ()
    plan = game.compiled.plan
    if usual := read_usual_deal(plan, given, out, board, dead, wild_rank, is_complete):
        deal, entered, dead_codes = usual
    else:
        entered, names, board_codes, dead_codes = _read_in_full(game, given, _SEATS, board, dead)
        deal = plan.deal_from(entered, out, board_codes, dead_codes, wild_rank, is_complete)
    if not is_complete and game.compiled.has_street_rules:
        _check_none_was_thrown_away(game, deal, entered)
    return DealInput(deal, dead_codes, Labels(entered, names))


def read_hands(
    game: GameSpec, hands: Mapping[str, Any], board: CardsLike | None, dead: CardsLike | None
) -> tuple[list[Entered], list[str | None], bytes, bytes]:
    """The hands as `Plan.deal_from` takes them, their names, the board and the dead cards.

    Each key of `hands` is what an error calls that hand.
    """
    board, dead = in_turned_order(game, board), "" if dead is None else dead
    return _read_in_full(game, hands.values(), hands, board, dead)


def _read_in_full(
    game: GameSpec, hands: Iterable[Any], places: Iterable[str], board: Any, dead: Any
) -> tuple[list[Entered], list[str | None], bytes, bytes]:
    names, split, groups, group_places = [], [], [], []
    for given, place in zip(hands, places, strict=False):
        name, hand = split_name(given, place)
        pieces = split_faces(game, hand, place)
        names.append(name)
        split.append(pieces)
        groups += pieces
        group_places += [place] * len(pieces)
    group_places += "the board", "the dead cards"
    codes = iter(read_cards([*groups, board, dead], group_places, True))
    entered = [
        list(itertools.islice(codes, len(pieces)))
        if isinstance(pieces[0], str)
        else _with_gaps(pieces[0], next(codes))
        for pieces in split
    ]
    return entered, names, next(codes), next(codes)


def hand_text(game: GameSpec, down: bytes, up: bytes, wild: int = 0) -> str:
    """A seat's cards as `showdown` takes them, with a star on those in the mask `wild`."""
    will_turn_up = game.compiled.outline.ends_with_up_cards
    if (down and up) or (up and game.compiled.has_up_cards) or (down and will_turn_up):
        return f"({cards_text(down, wild)}) {cards_text(up, wild)}".rstrip()
    return cards_text(down or up, wild)


def entered_text(game: GameSpec, deal: Deal, labels: Sequence[Label], seat: int) -> str:
    """A seat's cards, without brackets that the user did not type."""
    if not game.compiled.has_up_cards:
        return cards_text(deal.cards(seat))
    label = labels[seat] if labels else Label()
    # Where it matters, brackets say which cards of a sequence were taken to be down.
    typed = None if label.is_sequence and game.compiled.faces_matter else label.cards(deal, seat)
    return hand_text(game, deal.down(seat), deal.up(seat)) if typed is None else typed


def _check_none_was_thrown_away(game: GameSpec, deal: Deal, entered: Sequence[Entered]) -> None:
    """Once a rank is banned, a card missing from a hand may be thrown away or only unknown."""
    hands = {n: it for n, it in enumerate(entered) if deal.is_in(n) and isinstance(it, list)}
    bans = every(Ban, game.flow)
    banned = game.compiled.plan.board_effects(deal).banned if bans and hands else 0
    if not banned & ~sum({1 << card for pieces in hands.values() for card in b"".join(pieces)}):
        return
    own = game.compiled.outline.before(game.steps.index(bans[0])).own
    n_up = max(own.count("u"), *(len(b"".join(pieces[::2])) for pieces in hands.values()))
    for seat, pieces in hands.items():
        up, down = b"".join(pieces[::2]), b"".join(pieces[1::2])
        is_short = 0 < len(down) < own.count("d") or 0 < len(up) < n_up
        if len(pieces) > 1 and is_short and (up + down).count(UNKNOWN) < len(up + down):
            rank = RANK_NAMES[(banned.bit_length() - 1) // 4]
            raise DealError(
                f"seat {seat} lacks a card, which may have been thrown away or be not known: list "
                f"any {rank} that it threw away in its place, and ?? for each card not known",
                seat=seat,
            )


def read_folded(folded: Any, players: int) -> list[int]:
    if folded is None:
        return []
    if isinstance(folded, str | bytes | Mapping) or not isinstance(folded, Iterable):
        raise wrong_type("folded", "a list of seat numbers", folded)
    out = {
        whole_number(seat, "a seat in folded", 0, players - 1, DealError)
        for seat in itertools.islice(folded, MOST_ITEMS)
    }
    if len(out) == players:
        raise DealError("every seat has folded: at least one must be in the hand")
    return list(out)


def _with_gaps(hand: Any, codes: bytes) -> bytes:
    """A sequence's codes with its padding put back, since a card's place gives its face."""
    if not hasattr(hand, "__len__") or len(hand) == len(codes):
        return codes
    cards = iter(codes)
    return bytes(NO_CARD if is_whole_number(it) and it == NO_CARD else next(cards) for it in hand)
