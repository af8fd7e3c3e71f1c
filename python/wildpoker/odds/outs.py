"""Outs: the odds after each card that can come next on the board."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from .._core import WeighedCount
from ..cards import DECK, Card, CardsLike, card_text, cards_text
from ..checks import flag
from ..display import frames, html
from ..errors import Argument, DealError, RulesError
from ..prose.titles import title_with_options
from ..showdown.boards import named_boards
from ..showdown.deal_input import per_seat
from ..spec.game import GameSpec
from ..text import table
from .choices.draw_policies import DrawLike
from .equity import Equity, equity
from .odds_input import OddsInput, read_odds_input
from .ranges.seats import SeatLike
from .runner import MAX_EXACT_WORK, Runner, reporting

_MOST_ITEMS = 1000


class Outs(dict[Card, Equity]):
    """The `Equity` after each card that can be turned next. `str()` gives a table."""

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the players are taken to do, in short sentences."""
        return tuple(dict.fromkeys(words for odds in self.values() for words in odds.assumptions))

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each card, in a `DataFrame` of `"pandas"` or `"polars"`."""
        columns: dict[str, Any] = {"card": [str(card) for card in self]}
        for field in ("equity", "stderr"):
            seats = zip(*(getattr(odds, field) for odds in self.values()), strict=True)
            columns |= {f"{field}_{seat}": list(column) for seat, column in enumerate(seats)}
        return frames.to_frame(columns, library)

    def __str__(self) -> str:
        if not self:
            return "no cards"
        seats = zip(self._names(), self._any()._seats()[1:], strict=True)
        notes = [f"{name}: {', '.join(rest)}" for name, (_, *rest) in seats]
        notes += map(": ".join, self._other_cards())
        return "\n".join([self._heading(), *self.assumptions, *notes, *table(self._rows(), 1)])

    def _repr_html_(self) -> str | None:
        if not self:
            return None
        wild, (head, *rows) = self._any()._game.compiled.always_wild, self._rows()
        seats = zip(self._names(), self._any()._seats_html()[1:], strict=True)
        named = [(name, html.join(rest, ", ")) for name, (_, *rest) in seats]
        named += ((name, html.listed(text, wild)) for name, text in self._other_cards())
        notes = [*self.assumptions, *(html.join(note, ": ") for note in named)]
        drawn = [(html.listed(card, wild), *figures) for card, *figures in rows]
        return html.table(self._heading(), notes, head, drawn, most=len(drawn))

    def _any(self) -> Equity:
        return next(iter(self.values()))

    def _heading(self) -> str:
        odds, error = self._any(), max(max(each.stderr) for each in self.values())
        is_exact = all(each.exact for each in self.values())
        method = "exact" if is_exact else f"sampled to a standard error of {error:.2%}"
        return f"{title_with_options(odds._game)}: equity after each next card, {method}"

    def _other_cards(self) -> list[tuple[str, str]]:
        deal, dead, _ = self._any()._input
        others = *named_boards(self._any()._game, deal.board[:-1]), ("Dead", dead)
        return [(name, cards_text(codes)) for name, codes in others if codes]

    def _names(self) -> list[str]:
        return self._any()._names("seat {}")

    def _rows(self) -> list[list[str]]:
        """A row of headings, and then the cards from the best for the first seat."""
        ranked = sorted(self.items(), key=lambda item: (-item[1].equity[0], -int(item[0])))
        rows = ([str(card), *(f"{share:.2%}" for share in odds.equity)] for card, odds in ranked)
        return [["card", *self._names()], *rows]


def by_board(
    game: GameSpec,
    hands: Sequence[SeatLike],
    folded: Iterable[int] | None,
    dead: CardsLike | None,
    draw: DrawLike,
    draws_left: int | None,
    runner: Runner,
) -> Callable[[CardsLike | None], OddsInput]:
    """The situation with any board, from the other arguments of `Variant.outs`."""
    seats = [_kept(hand) for hand in per_seat(hands, "hands", "a hand")]
    folded, dead, draw = map(_kept, (folded, dead, draw))
    return lambda board: read_odds_input(game, seats, board, folded, dead, draw, draws_left, runner)


def _kept(argument: Any) -> Any:
    """An iterator would be empty for every board but the first."""
    is_read_once = isinstance(argument, Iterator)
    return list(itertools.islice(argument, _MOST_ITEMS)) if is_read_once else argument


def outs(
    now: OddsInput,
    with_board: Callable[[CardsLike], OddsInput],
    exact: bool | None,
    samples: int | None,
    seed: int | None,
    runner: Runner,
) -> Outs:
    """`Variant.outs`."""
    game, deal = now.game, now.cards.deal
    if not game.compiled.outline.board:
        raise RulesError(f"{game.id} has no board, so there is no next card to turn")
    board = deal.board[: now.turned]
    if board == deal.board and not game.compiled.plan.cards_to_deal(deal, None):
        raise DealError(f"the board has all its {len(board)} cards, so none comes next")
    now.unsolved_query()
    cards, found = game.compiled.deck.translate(None, now.cards.codes()), Outs()
    with reporting(runner.progress) as report:
        report(0, len(cards))
        for done, code in enumerate(cards, 1):
            after = with_board([*map(card_text, board), card_text(code)])._replace(
                turned=now.turned
            )
            if _has_a_deal(after):
                if not found and samples is None and exact is not None and flag(exact, "exact"):
                    _check_size(after, len(cards))
                quietly = runner._replace(progress=None)
                found[DECK[code]] = equity(after, exact, samples, seed, quietly)
            report(done, len(cards))
    return found


def _check_size(after: OddsInput, n_cards: int) -> None:
    """The limit of an exact count is for all the cards together."""
    query = after.query()
    work = query.deals * query.cost if query.is_plain else WeighedCount(query).work
    if work * n_cards > MAX_EXACT_WORK:
        deals = query.deals if query.is_plain else query.estimated_deals
        each, limit = (int(float(f"{n:.2g}")) for n in (deals, deals * MAX_EXACT_WORK / work))
        raise DealError(
            f"an exact count would take about {each:,} deals for each of {n_cards} cards, and the "
            f"limit here is about {limit:,} in all; sample instead, as with ",
            Argument("samples", 1_000_000),
        )


def _has_a_deal(given: OddsInput) -> bool:
    """A card cannot come if the ranges are sure to need it."""
    try:
        return not given.ranges or bool(given.unsolved_query())
    except DealError as fault:
        if "too few to find" in str(fault):
            raise
        return False
