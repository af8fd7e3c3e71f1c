"""The accounts of a session, and who pays whom to close them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from decimal import Context, Decimal
from typing import Any, NamedTuple

from ..display.report import Column, Table

# Wide enough for every product of chips and cash, whatever precision the caller has set.
_EXACT = Context(prec=60)


@dataclass(frozen=True)
class Account:
    """One player's line in the ledger, in chips.

    `lent` is what they lent less what they borrowed, and `charged` is their hourly charge.
    """

    bought: int
    holds: int
    lent: int = 0
    charged: int = 0

    @property
    def owed(self) -> int:
        """What the player collects at the end or, if it is negative, pays."""
        return self.holds - self.bought + self.lent - self.charged


class Payment(NamedTuple):
    """One payment that helps to close the accounts. A `payee` of `None` is the kitty."""

    payer: str
    payee: str | None
    chips: int


@dataclass(frozen=True)
class Ledger:
    """Where a session stands. What the players are owed, `kitty` and `carried` sum to zero.

    `accounts` has everyone who has sat down, by name. `carried` is a pot that waits for the next
    hand. `str()` gives a table for people.
    """

    accounts: Mapping[str, Account]
    kitty: int
    carried: int
    chip_value: Decimal | None = None

    @property
    def payments(self) -> list[Payment]:
        """Who pays whom if the session ends now. A pot still carried goes to the kitty.

        Nobody both pays and is paid, and there are fewer payments than parties.
        """
        owed = {name: account.owed for name, account in self.accounts.items()}
        debts = {name: -chips for name, chips in owed.items() if chips < 0}
        claims: dict[str | None, int] = {name: chips for name, chips in owed.items() if chips > 0}
        if self.kitty + self.carried:
            claims[None] = self.kitty + self.carried
        return [*_cancel_equals(debts, claims), *_settle_largest_first(debts, claims)]

    def cash(self, chips: int) -> Decimal | None:
        """What `chips` are worth, or `None` if the table gave them no value."""
        return None if self.chip_value is None else _EXACT.multiply(chips, self.chip_value)

    def to_dict(self) -> dict[str, Any]:
        """The ledger and its payments, ready for JSON."""
        return {
            "accounts": {
                name: {**asdict(account), "owed": account.owed}
                for name, account in self.accounts.items()
            },
            "kitty": self.kitty,
            "carried": self.carried,
            "chip_value": None if self.chip_value is None else f"{self.chip_value:f}",
            "payments": [payment._asdict() for payment in self.payments],
        }

    def __str__(self) -> str:
        pots = {"(kitty)": self.kitty, "(carried)": self.carried}
        pots = {name: chips for name, chips in pots.items() if chips}
        columns = [Column("", [*self.accounts, *pots])]
        for key in ("bought", "holds", "lent", "charged"):
            amounts = [getattr(account, key) for account in self.accounts.values()]
            if any(amounts) or key in ("bought", "holds"):
                columns.append(Column(key, [f"{n:,}" for n in amounts] + [""] * len(pots), ">"))
        owed = [*(account.owed for account in self.accounts.values()), *pots.values()]
        table = Table([*columns, Column("", map(_balance_words, owed), ">")])
        return "\n".join([*table.lines(), *map(self._payment_line, self.payments)])

    def _payment_line(self, payment: Payment) -> str:
        line = f"{payment.payer} pays {payment.payee or 'the kitty'} {payment.chips:,}"
        cash = self.cash(payment.chips)
        return line if cash is None else f"{line} ({cash:,f} in cash)"


def _balance_words(owed: int) -> str:
    if not owed:
        return "is even"
    return f"is owed {owed:,}" if owed > 0 else f"owes {-owed:,}"


def _cancel_equals(debts: dict[str, int], claims: dict[str | None, int]) -> Iterator[Payment]:
    """Takes out each debt that meets a claim exactly, which saves a payment."""
    claimants = defaultdict(list)
    for payee, chips in claims.items():
        claimants[chips].append(payee)
    for payer, chips in list(debts.items()):
        if claimants[chips]:
            payee = claimants[chips].pop()
            del debts[payer], claims[payee]
            yield Payment(payer, payee, chips)


def _settle_largest_first(
    debts: dict[str, int], claims: dict[str | None, int]
) -> Iterator[Payment]:
    payees = sorted(claims, key=claims.__getitem__)
    for payer in sorted(debts, key=debts.__getitem__, reverse=True):
        while debts[payer]:
            payee = payees[-1]
            chips = min(debts[payer], claims[payee])
            debts[payer] -= chips
            claims[payee] -= chips
            if not claims[payee]:
                payees.pop()
            yield Payment(payer, payee, chips)
