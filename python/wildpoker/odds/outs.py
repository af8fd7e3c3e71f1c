"""Outs: the odds after each card that can come next on the board."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from .._core import EquityQuery, WeightedCount
from ..cards import DECK, Card, card_text
from ..checks import flag
from ..display.report import Column, Report, Table, Tabular, frame_only
from ..errors import DealError, RulesError
from ..prose.titles import title_with_options
from ..showdown.brackets import MOST_ITEMS
from ..showdown.deal_input import per_seat
from .equity import Equity, equity
from .equity_sums import too_many
from .odds_input import OddsArguments, OddsInput
from .runner import MAX_EXACT_WORK, Runner, reporting


class Outs(Tabular, dict[Card, Equity]):
    """The `Equity` after each card that can come next. `str()` and `to_frame()` give a table."""

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the players are taken to do, in short sentences."""
        return tuple(dict.fromkeys(words for odds in self.values() for words in odds.assumptions))

    def _report(self) -> Report:
        data: dict[str, Iterable[Any]] = {"card": map(str, self)}
        for field in ("equity", "stderr"):
            seats = zip(*(getattr(odds, field) for odds in self.values()), strict=True)
            data |= {f"{field}_{seat}": values for seat, values in enumerate(seats)}
        if not self:
            return Report("no cards", body=[Table(frame_only(data))])
        # The table starts with the card that is best for the first seat.
        cards = sorted(self, key=lambda card: (-self[card].equity[0], -int(card)))
        first = self[cards[0]]
        columns = [Column("card", (first._cards(str(card)) for card in cards))]
        for seat, name in enumerate(first._names("seat {}")):
            columns.append(Column(name, [self[card].equity[seat] for card in cards], ".2%"))
        error = max(max(odds.stderr) for odds in self.values())
        is_exact = all(odds.exact for odds in self.values())
        method = "exact" if is_exact else f"sampled to a standard error of {error:.2%}"
        title = f"{title_with_options(first._given.game)}: equity after each next card, {method}"
        board = first._given.cards.deal.board[:-1]
        known = *first._seat_lines("seat {}"), *first._board_and_dead(board)
        return Report(title, [*self.assumptions, *known], [Table([*columns, *frame_only(data)])])


def _reusable(argument: Any) -> Any:
    """An iterator as a list, since it would be empty for every board but the first."""
    is_read_once = isinstance(argument, Iterator)
    return list(itertools.islice(argument, MOST_ITEMS)) if is_read_once else argument


def outs(
    given: OddsArguments, exact: bool | None, samples: int | None, seed: int | None, runner: Runner
) -> Outs:
    """`Variant.outs`."""
    hands = [_reusable(hand) for hand in per_seat(given.hands, "hands", "a hand")]
    folded, dead, draw = map(_reusable, (given.folded, given.dead, given.draw))
    given = given._replace(hands=hands, folded=folded, dead=dead, draw=draw)
    now = given.read(runner)
    game, deal = now.game, now.cards.deal
    if not game.compiled.outline.board:
        raise RulesError(f"{game.id} has no board, so there is no next card to turn")
    board = deal.board[: now.turned]
    if board == deal.board and not game.compiled.plan.cards_to_deal(deal, None):
        raise DealError(f"the board has all its {len(board)} cards, so none comes next")
    now.unsolved_query()  # Refuses a deal that cannot be, whatever card comes.
    cards, found = game.compiled.deck.translate(None, now.cards.codes()), Outs()
    quiet = runner._replace(progress=None)
    with reporting(runner.progress) as report:
        report(0, len(cards))
        for done, code in enumerate(cards, 1):
            longer = list(map(card_text, [*board, code]))
            after = given._replace(board=longer).read(runner)._replace(turned=now.turned)
            if _has_a_deal(after):
                if not found and samples is None and exact is not None and flag(exact, "exact"):
                    _check_size(after.query(), len(cards))
                found[DECK[code]] = equity(after, exact, samples, seed, quiet)
            report(done, len(cards))
    return found


def _check_size(query: EquityQuery, n_cards: int) -> None:
    """The limit of an exact count is for all the cards together."""
    work = query.deals * query.cost if query.is_one_shuffle else WeightedCount(query).work
    if work * n_cards > MAX_EXACT_WORK:
        deals = query.deals if query.is_one_shuffle else query.estimated_deals
        each, limit = (int(float(f"{n:.2g}")) for n in (deals, deals * MAX_EXACT_WORK / work))
        size = f"about {each:,} deals for each of {n_cards} cards"
        raise too_many(size, f"about {limit:,} in all")


def _has_a_deal(given: OddsInput) -> bool:
    """A card cannot come if the ranges are sure to need it."""
    try:
        return not given.ranges or bool(given.unsolved_query())
    except DealError as fault:
        if "too few to find" in str(fault):
            raise
        return False
