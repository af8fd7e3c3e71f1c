"""`wildpoker settle`: who pays whom after a game with real chips."""

import os
import sys
from typing import Annotated

from ..errors import WildPokerError
from ..files import decode, read_text
from ..text import printable, quote
from . import flags
from .parameters import Argument
from .terminal import show, show_json

MAX_BYTES = 1_000_000


def settle(
    players: Annotated[
        list[str],
        Argument(
            metavar="PLAYER...",
            help='Each as "NAME BOUGHT HOLDS"; or one CSV file of those, or - for standard input.',
        ),
    ],
    chip_value: flags.ChipValue = None,
    as_json: flags.Json = False,
) -> None:
    """Say who pays whom, from the chips that each player bought and now holds.

    \b
    Examples:
      wildpoker settle "Ann 100 138" "Bob 100 75" "Cy 100 87" --chip-value 0.25
      wildpoker settle friday.csv
    """
    from ..table import Ledger
    from ..table.settings import read_chip_value
    from .chip_counts import read_players, read_table

    cash = None if chip_value is None else read_chip_value(chip_value)
    first = players[0]
    if first == flags.STANDARD_STREAM and len(players) == 1:
        if len(data := sys.stdin.buffer.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise WildPokerError(f"the input is larger than the limit of {MAX_BYTES:,} bytes")
        accounts = read_table(decode(data), "the input")
    elif len(players) == 1 and (os.path.exists(first) or not first[-1:].isdigit()):
        accounts = read_table(read_text(first, MAX_BYTES, WildPokerError), printable(first))
    else:
        accounts = read_players(players)
    bought = sum(account.bought for account in accounts.values())
    held = sum(account.holds for account in accounts.values())
    if held != bought:
        fault = f"{abs(held - bought):,} too {'many' if held > bought else 'few'}"
        fault += f" ({held:,}, of {bought:,} bought)"
        for name in [it for it in accounts if it.split()[-1].isdigit()][:1]:
            fault += f"; {quote(name)} was read as a name, so write any rebuy as 100+50"
        raise WildPokerError(f"the chips are miscounted: the players hold {fault}")
    ledger = Ledger(accounts, 0, 0, cash)
    if as_json:
        show_json(ledger.to_dict())
    else:
        show(str(ledger))
