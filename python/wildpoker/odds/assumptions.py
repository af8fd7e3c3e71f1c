"""What odds take the players to do, in short sentences."""

from collections.abc import Iterator, Sequence

from .._core import EquityQuery
from ..cards import UNKNOWN
from ..parts import Draw
from ..text import counted, listing, sentence
from .odds_input import OddsInput


def assumptions(given: OddsInput, query: EquityQuery) -> tuple[str, ...]:
    game, deal, view = given.game, given.cards.deal, given.view
    if query.is_washed_out:
        return ("The hand is washed out, so the pot is shared equally.",)
    if not game.compiled.has_assumptions:
        return ()
    said = [game.steps[step]._choice_words for step, _ in query.turns]
    if game.compiled.draws:
        said += _of_the_draws(given, query)
    if view is None:
        said += _of_unknown_cards(given, query.turns)
    elif any(effect.picks_down_card for effect in game.compiled.outline.effects[: deal.step + 1]):
        said.append("Hidden cards are dealt to fit the choices that were seen.")
    may_wash_out = view is None or view.may_wash_out
    triggers = (it for it in game.triggers if may_wash_out or not it._ends_the_hand)
    said += (words for part in (*game.steps, *triggers) for words in part._assumptions())
    if game.compiled.outline.has_ghost:
        said.append("The ghost is left out.")
    if game.openers and view is None:
        said.append("Every deal is played, whether or not anyone can open.")
    return tuple(dict.fromkeys(filter(None, said)))


def _of_the_draws(given: OddsInput, query: EquityQuery) -> Iterator[str]:
    game, draws = given.game, given.draws
    turns = [(step, seat) for step, seat in query.turns if isinstance(game.steps[step], Draw)]
    left, to_draw = len({step for step, _ in turns}), {seat for _, seat in turns}
    if short := query.have_discarded:
        yield f"The cards listed for {_seats(short)} are those kept at the next draw."
    may_draw = {seat for seat, it in enumerate(draws.policies) if it.kind == "as-entered"}
    if given.view is None and left and (past := sorted(may_draw - to_draw - set(short))):
        yield f"The cards listed for {_seats(past)} are those held after the draw."
    if not (left or short):
        yield "Nobody draws." if draws.is_all_pat else "The draw is over."
    elif left:
        # A seat with a `Keep` may let some go by.
        due = draws.left or left
        yield sentence(f"{counted(due, 'draw')} {'is' if due == 1 else 'are'} to come")
    if left and query.draws_best:
        who = "A seat that draws best" if draws.has_other_ways else "Each seat"
        yield f"{who} makes {'the solved draw' if draws.boards else 'a good draw, by rule'}."


def _seats(seats: Sequence[int]) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listing(map(str, seats))}"


def _of_unknown_cards(given: OddsInput, ahead: list[tuple[int, int]]) -> Iterator[str]:
    deal, steps = given.cards.deal, enumerate(given.game.steps)
    choices = [at for at, step in steps if step._choice_words and step._effect().picks_down_card]
    for seat in filter(deal.is_in, range(deal.players)):
        cards = set(deal.cards(seat))
        has_chosen = any((step, seat) not in ahead for step in choices)
        if has_chosen and UNKNOWN in cards and cards != {UNKNOWN} and seat not in given.ranges:
            yield "A card listed as ?? is a random one, whatever its seat has chosen so far."
