"""Equity: each seat's mean share of the pot, counted or sampled."""

import dataclasses
import functools
import math
import operator
from typing import Any

from .._core import POT, Deal, Question
from ..cards import cards_text
from ..checks import flag
from ..errors import Argument, DealError, RulesError
from ..seeds import read_seed
from ..showdown.labels import seat_names
from ..showdown.listing import Listing, listed_text
from ..spec.contests import HALVES
from ..spec.game import GameSpec
from ..text import table
from .runs import MAX_EXACT_WORK, Runner, read_samples

QUICK_DEALS = 2_000_000
"""The most deals that are enumerated unasked."""

_UNCOUNTED = 2**128 - 1
_CHUNK_WORK = 1 << 26
_LEAST_CHUNK = 1 << 12
_LEAST_CHUNKS = 32

_Tally = list[tuple[int, ...]]


@dataclasses.dataclass(frozen=True, repr=False)
class Equity:
    """The odds of a deal, with a float for each seat. `str()` gives a table.

    Attributes:
        equity: The mean share of the pot.
        stderr: The standard error of `equity`, which is 0 if it is exact.
        p_scoop: The chance of the whole pot.
        p_high: The chance of the best high, alone or tied.
        p_low: The chance of the best low, alone or tied.
        exact: Whether every deal was counted, rather than a sample.
        n_deals: How many deals were counted.
    """

    equity: tuple[float, ...]
    stderr: tuple[float, ...]
    p_scoop: tuple[float, ...]
    p_high: tuple[float, ...]
    p_low: tuple[float, ...]
    exact: bool
    n_deals: int
    _game: GameSpec = dataclasses.field(compare=False)
    _listing: Listing = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        public = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in public.items()}

    def __str__(self) -> str:
        game, (deal, dead, _) = self._game, self._listing
        columns = {"equity": self.equity, "std err": self.stderr, "scoop": self.p_scoop}
        if self.exact:
            del columns["std err"]
        for contest in game._contests:
            name = contest.name if len(game._contests) > 1 else "win or tie"
            columns[name] = getattr(self, f"p_{contest.half}")
        rows = [("seat", "cards", *columns)]
        for number, name in enumerate(self._names()):
            cards = self._cards(number) + ("" if deal.is_in(number) else " folded")
            figures = (f"{column[number]:.2%}" for column in columns.values())
            rows.append((name, cards.strip() or "any", *figures))
        lines = [f"{game._heading}: {self._method()}"]
        for name, codes in (("Board", deal.board), ("Dead", dead)):
            lines += [f"{name}: {cards_text(codes)}"] if codes else []
        return "\n".join([*lines, *table(rows, 2)])

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.4f}" for share in self.equity)
        return f"<Equity in {self._game.id}: {shares}; {self._method()}>"

    def _cards(self, seat: int) -> str:
        return listed_text(self._game, self._listing.deal, self._listing.labels, seat)

    def _names(self) -> list[str]:
        return seat_names(self._listing.labels, len(self.equity), "{}")

    def _method(self) -> str:
        deals = f"{self.n_deals:,} deal{'' if self.n_deals == 1 else 's'}"
        return f"{'exact' if self.exact else 'sampled'}, {deals}"


def equity(
    game: GameSpec,
    listing: Listing,
    exact: bool | None,
    samples: int | None,
    seed: int | None,
    runner: Runner,
) -> Equity:
    """`Variant.equity`."""
    deal, dead, _ = listing
    question = Question(game._plan, deal, dead)
    n_samples, start = read_samples(samples), read_seed(seed)
    if _is_exact(question, exact, samples):
        n_deals, stream = question.deals, None
    else:
        n_deals, stream = n_samples, start

    def tally_here(first: int, count: int, threads: int) -> Any:
        return question.tally(first, count, stream, threads)

    sums: _Tally = [(0,) * 5] * deal.players

    def add(tally: _Tally) -> None:
        sums[:] = (tuple(map(operator.add, *pair)) for pair in zip(sums, tally, strict=True))

    chunk_size = max(1, runner.threads * _CHUNK_WORK // question.cost)
    if runner.executor is not None or runner.progress:
        chunk_size = min(chunk_size, max(_LEAST_CHUNK, -(-n_deals // _LEAST_CHUNKS)))
    if runner.executor is None:
        runner.run(tally_here, add, n_deals, chunk_size)
    else:
        job = functools.partial(_tally_elsewhere, game, deal, dead, stream)
        runner.run(job, add, n_deals, chunk_size)

    seats = (
        (
            parts / (POT * n_deals),
            0.0 if stream is None else _standard_error(parts, squares, n_deals),
            *(scoops / n_deals, first / n_deals, second / n_deals),
        )
        for parts, squares, scoops, first, second in sums
    )
    share, stderr, p_scoop, *wins = zip(*seats, strict=True)
    won = {contest.half: wins[number] for number, contest in enumerate(game._contests)}
    p_high, p_low = (won.get(half, (0.0,) * deal.players) for half in HALVES)
    return Equity(share, stderr, p_scoop, p_high, p_low, stream is None, n_deals, game, listing)


def _is_exact(question: Question, exact: bool | None, samples: int | None) -> bool:
    if exact is None:
        return samples is None and question.deals <= QUICK_DEALS
    if not flag(exact, "exact"):
        return False
    if samples is not None:
        raise RulesError("exact=True counts every deal, so it cannot be given with samples=")
    if question.deals * question.cost > MAX_EXACT_WORK:
        raise DealError(
            f"an exact count would take {'over ' if question.deals == _UNCOUNTED else ''}"
            f"{question.deals:,} deals, and the limit here is {MAX_EXACT_WORK // question.cost:,}; "
            "sample instead, as with ",
            Argument("samples", 1_000_000),
        )
    return True


def _tally_elsewhere(
    game: GameSpec, deal: Deal, dead: bytes, seed: int | None, first: int, count: int, threads: int
) -> Any:
    return Question(game._plan, deal, dead).tally(first, count, seed, threads)


def _standard_error(parts: int, squares: int, n: int) -> float:
    if n == 1:
        return 0.5  # One deal shows no spread, and a share's is at most this.
    return math.sqrt((n * squares - parts * parts) / (POT * POT * n * n * (n - 1)))
