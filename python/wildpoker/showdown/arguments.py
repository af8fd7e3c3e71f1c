"""What a showdown is told beside the cards: a wild rank, declarations and settings."""

from .._core import Deal, read_cards
from ..cards import PLAIN_JOKERS, RANKS, CardsLike, card_text
from ..checks import one_of
from ..errors import DealError, RulesError
from ..spec.contests import DECLARATIONS, IN_OR_OUT
from ..spec.game import GameSpec
from ..text import counted, listing
from ..wilds.parsing import read_rank
from .deal_input import per_seat, read_folded


def read_wild_rank(game: GameSpec, wild_rank: object) -> int | None:
    if wild_rank is None:
        return None
    if isinstance(wild_rank, str) and wild_rank.strip().lower() in ("none", ""):
        rank = len(RANKS)
    else:
        try:
            rank = RANKS.index(read_rank(wild_rank))
        except (RulesError, TypeError) as fault:
            kind = TypeError if isinstance(fault, TypeError) else DealError
            raise kind(f"wild_rank: {fault}") from None
    if not any(reads.is_remembered for reads in game.compiled.wild_reads):
        raise DealError(
            f"wild_rank does not apply to {game.id}: it is for a rank that follows the order of "
            "the deal or the number of players; the wild option makes cards wild in any game"
        )
    return rank


def read_declared(game: GameSpec, declared: object, deal: Deal) -> list[str | None]:
    words = per_seat(declared, "declared", "high, low or both", deal.players)
    if not game.compiled.may_declare:
        best = listing(f"the best {it.name}" for it in game.compiled.contests)
        reason = "the hands that are set" if game.compiled.sets_hands else best
        raise DealError(f"nobody declares in {game.id}, where the pot goes by {reason}")
    out = game.compiled.plan.board_effects(deal).put_out
    return [
        _declaration(word, seat, DECLARATIONS) if deal.is_in(seat) and seat not in out else None
        for seat, word in enumerate(words)
    ]


def _declaration(word: object, seat: int, words: tuple[str, ...]) -> str:
    if word is None:
        fault = f"seat {seat} is in the hand, so it must declare {listing(words, 'or')}"
        raise DealError(fault, seat=seat)
    return one_of(word, f"declaration of seat {seat}", words, DealError)


def seats_out(declared: object, folded: object, players: int) -> list[int]:
    """The seats that have folded or have declared out."""
    out = read_folded(folded, players)
    for seat, word in enumerate(per_seat(declared, "declared", "in or out", players)):
        if seat not in out and _declaration(word, seat, IN_OR_OUT) == "out":
            out.append(seat)
    if len(out) == players:
        raise DealError("nobody is in, so there is no showdown and the pot is carried")
    return out


def check_no_ghost_is_due(game: GameSpec, deal: Deal) -> None:
    if game.compiled.outline.has_ghost and sum(map(deal.is_in, range(deal.players))) == 1:
        raise DealError(
            "a player who is in alone must beat the ghost: enter the ghost's cards as another "
            "seat, and count a tie as a loss"
        )


def set_hands(game: GameSpec, settings: object, deal: Deal) -> None:
    given = per_seat(settings, "settings", "two cards or None", deal.players)
    if not game.compiled.sets_hands:
        raise DealError(f"settings do not apply to {game.id}, where no hands are set")
    for seat, cards in enumerate(given):
        if cards is not None and deal.is_in(seat):
            deal.set_apart(seat, _setting(cards, deal, seat))


def _setting(cards: CardsLike, deal: Deal, seat: int) -> bytes:
    place, held = f"the setting of seat {seat}", deal.cards(seat)
    (named,) = read_cards([cards], [place], False)
    if len(named) != 2:
        fault = f"{place} must be its two-card hand, but has {counted(len(named), 'card')}"
        raise DealError(fault, seat=seat)
    held_jokers = [card for card in held if card in PLAIN_JOKERS]
    two = bytes(held_jokers.pop(0) if c in PLAIN_JOKERS and held_jokers else c for c in named)
    for index, card in enumerate(two):
        if card not in held or card in two[:index]:
            raise DealError(
                f"{place} has {card_text(card)}, which the seat does not hold", seat=seat
            )
    if not {two, two[::-1]} & {*deal.legal_settings(seat)}:
        raise DealError(f"{place} leaves a hand of all up cards: each needs a down card", seat=seat)
    return two
