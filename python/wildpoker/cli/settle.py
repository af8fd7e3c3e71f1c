"""`wildpoker settle`: who pays whom after a game with real chips."""

import os
from typing import Annotated

from ..errors import WildPokerError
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
    if len(players) == 1 and (os.path.exists(first) or not first[-1:].isdigit()):
        text = flags.read_input(first, MAX_BYTES, WildPokerError)
        accounts = read_table(text, flags.input_name(first))
    else:
        accounts = read_players(players)
    bought = sum(account.bought for account in accounts.values())
    held = sum(account.holds for account in accounts.values())
    if held != bought:
        fault = f"{abs(held - bought):,} too {'many' if held > bought else 'few'}"
        fault += f" ({held:,}, of {bought:,} bought)"
        raise WildPokerError(f"the chips are miscounted: the players hold {fault}")
    ledger = Ledger(accounts, 0, 0, cash)
    if as_json:
        show_json(ledger.to_dict())
    else:
        show(str(ledger))
