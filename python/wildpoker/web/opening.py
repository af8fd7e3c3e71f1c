"""A new evening, and what the command's flags change in one."""

import dataclasses
import time
from typing import Any, NamedTuple

from msgspec import structs

from ..checks import whole_number
from ..engine.config import stakes_for
from ..errors import RulesError
from ..game import Variant
from ..host.host import Host, Roster
from ..host.settings import HostSettings
from ..prose.titles import game_title
from ..spec.game import Origin, origin_of, with_origin
from ..table import Table
from ..table.settings import read_chip_value
from . import limits
from .evening import Evening, Links
from .people import People


def new_evening() -> Evening:
    host = Host(Table(time_source=time.monotonic), HostSettings(), Roster())
    return Evening(host, Links(), People())


class Flags(NamedTuple):
    """`stakes` has the fields of `HostSettings`. An evening keeps any flag that is not given."""

    games: list[Variant]
    bots: int | None
    stakes: dict[str, Any]
    chip_value: str | None

    def applied_to(self, evening: Evening) -> Evening:
        host = evening.host
        given = {flag: value for flag, value in self.stakes.items() if value is not None}
        host.settings = structs.replace(host.settings, **given).checked()
        whole_number(host.settings.chips, "--chips", 1, limits.CHIPS)
        if self.chip_value is not None:
            host.table._session.settings.chip_value = read_chip_value(self.chip_value)
        evening.offered = [*map(_titled, self.games)]
        for game in evening.offered:
            stakes_for(game, host.settings.stakes(), game.max_players)
        # The same flag again must not undo what the host has done since.
        if self.bots is not None and self.bots != evening.bots_flag:
            evening.bots_flag = whole_number(self.bots, "--bots", 0, evening.most_seats - 1)
            evening.set_bots(self.bots)
        if len(host.seated) > evening.most_seats:
            seats = f"{evening.offered[0].id} seats {evening.most_seats}"
            raise RulesError(f"{seats}, and the saved evening has {len(host.seated)} players")
        evening.advance()
        return evening


def _titled(game: Variant) -> Variant:
    """A title made from a file's name becomes the game's own, so that saved hands keep it."""
    titled = dataclasses.replace(game, title=game_title(game))
    return with_origin(titled, Origin(limit=origin_of(game).limit))
