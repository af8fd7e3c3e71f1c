"""The options of most games: the form, the pot, the wild cards and the draw."""

from typing import Any

from ..cards import PLAIN_JOKERS
from ..checks import one_of, whole_number
from ..errors import RulesError
from ..parts import BestCard, BestHand, Bet, Draw, Step, flow
from ..parts._base import Outline
from ..rankings import HIGHS, LOWS
from ..spec.game import GameSpec
from ..text import listing
from .home import unset_stud_options
from .option import Fields, Option, edited, field, indexes, offered

_MOST_DRAWS = 3
_POTS = ("high", "low", "split")
_WAYS_TO_DECLARE = ("cards-speak", "simultaneous", "consecutive")


def _form(game: GameSpec) -> str:
    return next(
        form.name for form in game.forms if Outline(form.flow).own == game.compiled.outline.own
    )


def _set_form(game: GameSpec, value: Any) -> Fields:
    forms = {form.name.lower(): form for form in game.forms}
    form = forms[one_of(value, "form", tuple(forms))]
    if form.name == _form(game):
        return {}
    unset = {} if "u" in Outline(form.flow).own else unset_stud_options(game)
    return form._fields() | {"openers": False} | unset


def _has_high(game: GameSpec) -> bool:
    return game.pot != "low"


def _has_low(game: GameSpec) -> bool:
    return game.compiled.has_low


def _has_one_hand(game: GameSpec) -> bool:
    return not game.compiled.sets_hands


def _set_pot(game: GameSpec, value: Any) -> Fields:
    """The pot, and the defaults of the options that no longer apply with it."""
    pot = one_of(value, "pot", _POTS)
    if pot == "high":
        return {"pot": pot, "low": "ace-to-five", "qualifier": None}
    unfit = (BestCard, BestHand) if pot == "split" else BestCard
    contests = [rule for rule in game.contests if not isinstance(rule, unfit)]
    # The deck stays, even if the name of the high ranking implied it.
    no_high = {"high": "high", "deck": game.compiled.deck_text} if pot == "low" else {}
    return {"pot": pot, "openers": False, "contests": contests} | no_high


def _set_declare(game: GameSpec, value: Any) -> Fields:
    declare = one_of(value, "declare", _WAYS_TO_DECLARE)
    if declare == "cards-speak" and game.compiled.has_in_or_out:
        raise RulesError(f"{game.id} has in or out, so declare is simultaneous or consecutive")
    return {"declare": declare}


def _held_at_the_draw(game: GameSpec) -> int:
    return Outline(game.flow[: indexes(game, Draw)[0]]).own.count("d")


def _set_max_draw(game: GameSpec, value: Any) -> Fields:
    most = whole_number(value, "max_draw", 1, _held_at_the_draw(game), RulesError)
    return edited(game, indexes(game, Draw), most=most)


def _draw_opening(game: GameSpec) -> tuple[Step, ...]:
    return flow("d" * len(game.compiled.outline.own) + " $")


def _in_draw_form(game: GameSpec) -> bool:
    draws = game.compiled.draws
    rounds = tuple(step for draw in draws for step in (draw, Bet()))
    return 1 <= len(draws) <= _MOST_DRAWS and game.flow == _draw_opening(game) + rounds


def _set_draws(game: GameSpec, value: Any) -> Fields:
    count = whole_number(value, "draws", 1, _MOST_DRAWS, RulesError)
    return {"flow": _draw_opening(game) + (game.compiled.draws[0], Bet()) * count}


def _takes_openers(game: GameSpec) -> bool:
    is_offered = "openers" in game.house_options and bool(game.compiled.draws)
    is_high_with_antes = game.pot == "high" and game.forced_bet != "blinds"
    is_high_with_antes &= game.compiled.outline.opens_with_betting
    return is_high_with_antes and (is_offered or _in_draw_form(game))


OPTIONS = (
    Option(
        "form",
        "plays the same wild rule in another form",
        lambda game: bool(game.forms),
        _form,
        _set_form,
        lambda game: (form.name for form in game.forms),
    ),
    Option("pot", "high, low or split", _has_one_hand, lambda game: game.pot, _set_pot).among(
        *_POTS
    ),
    Option(
        "declare",
        "how players declare, if they do: cards-speak, simultaneous or consecutive",
        lambda game: _has_one_hand(game) or game.compiled.has_in_or_out,
        lambda game: game.declare,
        _set_declare,
    ).among(*_WAYS_TO_DECLARE),
    field("high", f"the high's ranking: {', '.join(HIGHS)} or your own", _has_high).among(*HIGHS),
    field("low", f"the low's ranking: {listing(LOWS, 'or')}", _has_low).among(*LOWS),
    field("qualifier", "the highest top card of a low, such as 8, or none", _has_low).among(
        None, 9, 8, 7, 6, 5
    ),
    field("wild", "the cards that are always wild, in place of the game's own"),
    field("jokers", "the jokers in the deck: a count of plain ones, or their text").among(
        *range(len(PLAIN_JOKERS) + 1)
    ),
    field("deck", "the natural cards in use: standard, short, or a set such as J Q K"),
    field("bug", "a plain joker is only an ace, or completes a straight or a flush"),
    field("purity", "ties go to the fewest wild cards (true), or to none (natural)").among(
        False, True, "natural"
    ),
    field("double_ace_flush", "a flush may have two or more aces"),
    field("five_of_a_kind", "a wild card may make five of a kind"),
    Option(
        "max_draw",
        "the most cards exchanged in a draw",
        lambda game: bool(game.compiled.draws),
        lambda game: max(draw.most for draw in game.compiled.draws),
        _set_max_draw,
        lambda game: range(1, _held_at_the_draw(game) + 1),
    ),
    Option(
        "draws",
        "the number of draws, 1 to 3, each followed by betting",
        _in_draw_form,
        lambda game: len(game.compiled.draws),
        _set_draws,
    ).among(*range(1, _MOST_DRAWS + 1)),
    field("openers", "the first bet needs a pair of jacks or better", _takes_openers),
    field("natural_sevens", "exactly two real sevens beat every hand", offered("natural_sevens")),
)
