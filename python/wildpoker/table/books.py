"""Each player's chips, and the rules for getting more."""

import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction

from ..checks import wrong_type
from ..engine.chips.stakes import MAX_CHIPS
from ..errors import IllegalActionError
from ..text import UNSAFE, quote
from .house import House
from .ledger import Account, Ledger

MAX_NAME = 60
MAX_MEMBERS = 10_000

_HOUR = 3600


@dataclass
class Member:
    """Someone who has sat down. `since` is when they last did, or `None` once they have left.

    `seconds` is the time that they had sat before then. Under the `once` rule, `tapped` says that
    they have used their all-in, and `barred` that they lost it.
    """

    bought: int = 0
    holds: int = 0
    lent: int = 0
    seconds: float = 0.0
    since: float | None = None
    tapped: bool = False
    barred: bool = False

    def seconds_at(self, now: float) -> float:
        """All the time that they have sat."""
        return self.seconds + (0 if self.since is None else max(now - self.since, 0))

    def stand_up(self, now: float) -> None:
        """Stops counting their time."""
        self.seconds, self.since = self.seconds_at(now), None


@dataclass
class Books:
    """Where every chip is between hands: the members hold what they bought, less the other two."""

    members: dict[str, Member] = field(default_factory=dict)
    raked: int = 0
    carried: int = 0

    def lend(self, lender: str, borrower: str, chips: int) -> None:
        """Moves chips between two members, as a debt."""
        giver, taker = self.members[lender], self.members[borrower]
        if giver is taker:
            raise IllegalActionError(f"{quote(lender)} cannot be both lender and borrower")
        if chips > giver.holds:
            raise IllegalActionError(f"{quote(lender)} has only {giver.holds:,} chips to lend")
        giver.holds, giver.lent = giver.holds - chips, giver.lent + chips
        taker.holds, taker.lent = taker.holds + chips, taker.lent - chips

    def ledger(self, house: House, now: float) -> Ledger:
        """The accounts, with the hourly charge up to `now`."""
        accounts = {
            name: Account(
                member.bought,
                member.holds,
                member.lent,
                int(Fraction(member.seconds_at(now)) * house.hourly / _HOUR),
            )
            for name, member in self.members.items()
        }
        kitty = self.raked + sum(account.charged for account in accounts.values())
        return Ledger(accounts, kitty, self.carried, house.chip_value)


def read_name(name: object) -> str:
    """A player's name, in the one form that every way of typing it has."""
    if not isinstance(name, str):
        raise wrong_type("a player's name", "text", name)
    clean = unicodedata.normalize("NFC", " ".join(name.split(None, MAX_NAME)))
    if not 0 < len(clean) <= MAX_NAME or UNSAFE.search(clean):
        raise IllegalActionError(
            f"a name is 1 to {MAX_NAME} printable characters, which {quote(name)} is not"
        )
    return clean


def sell(house: House, name: str, member: Member, amount: int) -> None:
    """Sells a member chips, if the table's rules allow it."""
    if amount and member.bought and house.tap_out == "freeze-out":
        raise IllegalActionError(f"{quote(name)} has bought once, and a freeze-out allows no more")
    if max(member.bought, member.holds) + amount > MAX_CHIPS:
        raise IllegalActionError(f"{quote(name)} cannot have more than 10**40 chips")
    member.bought += amount
    member.holds += amount
