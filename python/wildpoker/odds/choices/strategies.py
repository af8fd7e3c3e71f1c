"""Playing a deal on: the strategies that make its choices, and what a result assumes of them."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..._core import Deal, Lookahead, Playing, Question, SolvedDraw, Strategies
from ...cards import UNKNOWN
from ...forks import delays_forks
from ...parts import Draw
from ...spec.game import GameSpec
from ...text import counted, listing, sentence
from ..cache import cached
from .draw_policies import DrawPolicies


class ViewInput(NamedTuple):
    """What a view knows beside its deal.

    Attributes:
        offered: The cards on the table, for a seat to take.
        gifts: For each pass, whom the viewer gave to, what, and what came back if that seat gave
            to the viewer.
        may_wash_out: Whether a washout would end the hand.
        skill: For each seat, the chance that it has made its choices well, and not at random.
    """

    offered: bytes
    gifts: tuple[tuple[int, bytes, bytes | None], ...]
    may_wash_out: bool
    skill: tuple[float, ...]


@delays_forks
def play_settings(draws: DrawPolicies, turned: int = 0, view: ViewInput | None = None) -> Playing:
    """How a deal goes on, from a listing with so many board cards `turned` or from a view."""
    return Playing(draws.policies, draws.left, draws.foreseen, turned, view)


@cached
def solved_draw(game: GameSpec, board: bytes, opponents: int, draws: int) -> SolvedDraw:
    """The best holds at a game's last `draws` draws."""
    return SolvedDraw(game.compiled.plan, board, opponents, draws)


@cached
def lookahead(game: GameSpec, opponents: int) -> Lookahead:
    """The tables for every choice but a solved draw."""
    return Lookahead(game.compiled.plan, opponents)


def strategies(
    game: GameSpec, draws: DrawPolicies, draws_best: bool, looks_ahead: bool
) -> Strategies:
    """What the best draw needs, and what the other choices need."""
    n_draws, boards = draws.left or len(game.compiled.draws), draws.boards if draws_best else ()
    solved = [solved_draw(game, board, draws.opponents, n_draws) for board in boards]
    needs_tables = looks_ahead or (draws_best and not solved)
    return Strategies(
        game.compiled.plan, solved, lookahead(game, draws.opponents) if needs_tables else None
    )


def assumptions(
    game: GameSpec,
    deal: Deal,
    draws: DrawPolicies,
    query: Question,
    ranged: Collection[int],
    view: ViewInput | None,
) -> tuple[str, ...]:
    """What the answer to a question takes the players to do."""
    if query.is_washed_out:
        return ("The hand is washed out, so the pot is shared equally.",)
    if not game.compiled.has_assumptions:
        return ()
    ahead = query.turns
    said = [game.steps[step]._choice_words for step, _ in ahead]
    if game.compiled.draws:
        said += _of_the_draws(game, draws, query, is_listed=view is None)
    if view is None:
        said += _of_unknown_cards(game, deal, ahead, ranged)
    elif any(effect.picks_down_card for effect in game.compiled.outline.effects[: deal.step + 1]):
        said.append("Hidden cards are dealt to fit the choices that were seen.")
    parts = [*game.steps, *game.triggers]
    if view is not None and not view.may_wash_out:
        parts = [*game.steps, *(it for it in game.triggers if not it._ends_the_hand)]
    said += (words for part in parts for words in part._assumptions())
    if game.openers and view is None:
        said.append("Every deal is played, whether or not anyone can open.")
    return tuple(dict.fromkeys(filter(None, said)))


def _of_the_draws(
    game: GameSpec, draws: DrawPolicies, query: Question, is_listed: bool
) -> Iterator[str]:
    turns = [(step, seat) for step, seat in query.turns if isinstance(game.steps[step], Draw)]
    left, to_draw = len({step for step, _ in turns}), {seat for _, seat in turns}
    if short := query.have_discarded:
        yield f"The cards listed for {_seats(short)} are those kept at the next draw."
    may_draw = {seat for seat, it in enumerate(draws.policies) if it.kind == "as-listed"}
    if is_listed and left and (past := sorted(may_draw - to_draw - set(short))):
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


def _of_unknown_cards(
    game: GameSpec, deal: Deal, ahead: list[tuple[int, int]], ranged: Collection[int]
) -> Iterator[str]:
    choices = [
        at
        for at, step in enumerate(game.steps)
        if step._choice_words and step._effect().picks_down_card
    ]
    for seat in filter(deal.is_in, range(deal.players)):
        cards = set(deal.cards(seat))
        has_chosen = any((step, seat) not in ahead for step in choices)
        if has_chosen and UNKNOWN in cards and cards != {UNKNOWN} and seat not in ranged:
            yield "A card listed as ?? is a random one, whatever its seat has chosen so far."
