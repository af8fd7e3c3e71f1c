"""An evening as JSON, without its finished hands and the games that its command offers."""

import time
from typing import Any

from msgspec import Struct, json

from ..catalogue.house_rules import from_dict, to_dict
from ..checks import whole_number
from ..errors import HistoryError, WildPokerError
from ..files.json import read_as, read_json
from ..game import Variant
from ..host.host import Host, Roster
from ..host.settings import HostSettings
from ..spec.fields import MAX_PLAYERS
from ..spec.game import Origin, origin_of, with_origin
from ..table import saved_session
from ..table.session import read_name
from ..table.table import restore
from .evening import Evening, Links
from .people import People, is_secret

FORMAT = 1
_MAX_CHARACTERS = 2 * saved_session.MAX_BYTES


class _Game(Struct, forbid_unknown_fields=True):
    """The whole of its rules, since its file may change."""

    rules: dict[str, Any]
    limit: str | None


class _Evening(Struct):
    format: int
    table: str
    settings: HostSettings
    bots: int
    roster: Roster
    people: People
    links: Links
    chosen: _Game | None


def dump(evening: Evening) -> str:
    host, chosen = evening.host, evening.chosen
    saved = _Evening(
        format=FORMAT,
        table=saved_session.dump(host.table._session),
        settings=host.settings,
        bots=evening.bots_flag,
        roster=host.roster,
        people=evening.people,
        links=evening.links,
        chosen=_saved_game(chosen) if chosen else None,
    )
    return json.encode(saved).decode()


def load(text: str) -> Evening:
    data = read_json(text, "a saved evening", FORMAT, _MAX_CHARACTERS)
    try:
        json.encode(data)  # A lone surrogate could not be saved again.
        saved = read_as(_Evening, data, "the evening")
        host = Host(restore(saved.table, time.monotonic), saved.settings.checked(), saved.roster)
        _check(host, saved)
        evening = Evening(host, saved.links, saved.people, saved.bots)
        evening.chosen = _game(saved.chosen) if saved.chosen else None
    except (WildPokerError, TypeError, UnicodeEncodeError) as error:
        raise HistoryError._around(error, "a saved evening is broken: ") from error
    return evening


def _saved_game(game: Variant) -> _Game:
    return _Game(to_dict(game, whole=True), origin_of(game).limit)


def _game(saved: _Game) -> Variant:
    return with_origin(from_dict(saved.rules, Variant), Origin(limit=saved.limit))


def _check(host: Host, saved: _Evening) -> None:
    roster, players, links = host.roster, {*host.table.players}, saved.links
    known = [*roster.bots, *saved.people.names.values()]
    if [*map(read_name, known)] != known or len({*known}) < len(known):
        raise HistoryError("its names are not all different and in their usual form")
    claimed = {claim.name for claim in saved.people.claims}
    is_sound = (
        {*roster.leaving, *roster.buying} <= players
        and len({*roster.leaving}) == len(roster.leaving)
        and len({*host.seated, *roster.leaving}) == len(players) + len(roster.joining)
        and len(host.seated) <= MAX_PLAYERS
        and {*players, *roster.joining} <= {*known}
        and claimed <= {*saved.people.names.values()}
    )
    if not is_sound:
        raise HistoryError("its people are not those at its table")
    if links.host == links.players or not all(map(is_secret, (links.host, links.players))):
        raise HistoryError("its links do not have secrets of their own")
    whole_number(links.port or 1, "its port", 1, 65535)
