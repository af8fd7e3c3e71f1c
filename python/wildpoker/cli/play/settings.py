"""What a session is played under, from the command's flags and from a saved session."""

from typing import Any

from msgspec import Struct, field, structs, to_builtins

from ...catalogue.house_rules import from_dict, to_dict
from ...checks import whole_number
from ...engine.chips.stakes import Stakes
from ...errors import RulesError
from ...files.json import read_as
from ...game import Variant
from ...host.host import BOT_NAMES
from ...host.settings import HostSettings
from ...spec.fields import MAX_PLAYERS
from ...table.session import read_name
from ...text import quote

_FIXED_FOR_A_SESSION = ("name", "bots", "seed")


class UnwrittenHand(Struct, forbid_unknown_fields=True):
    """A hand that the history may lack. It has a `number` there once writing it has begun."""

    text: str
    number: int | None = None


class Settings(HostSettings, frozen=True, kw_only=True):
    """The flags of `wildpoker play`. Without a `game` it is dealer's choice.

    `game_limit` is the limit that the game's name asked for, as `nlhe` does. A saved `history` is
    written only if the command names it again, and until then its hands wait in `unwritten`.
    """

    name: str = "Player"
    bots: int = 3
    seed: int | None = None
    game: Any = None
    game_limit: str | None = None
    history: str | None = None
    unwritten: list[UnwrittenHand] = field(default_factory=list)

    def with_flags(self, flags: dict[str, Any], *, is_saved: bool = False) -> "Settings":
        """These settings, but for the flags that were given."""
        given = {flag: value for flag, value in flags.items() if value is not None}
        if game := given.get("game"):
            given["game_limit"] = flags["game_limit"]
            if flags["game_limit"]:
                given["limit"] = flags["limit"]  # A saved --limit must not make `nlhe` fixed.
            if is_saved and game.max_players <= self.bots:
                seats = f"{game.id} seats {game.max_players}"
                raise RulesError(f"{seats}, and the saved session has {self.bots + 1} players")
            given.setdefault("bots", min(self.bots, game.max_players - 1))
        settings = structs.replace(self, **given).checked()
        for flag in _FIXED_FOR_A_SESSION if is_saved else ():
            if (old := getattr(self, flag)) != getattr(settings, flag):
                had = f"no --{flag}" if old is None else f"--{flag} {quote(old)}"
                raise RulesError(
                    f"the saved session has {had}, which cannot change: "
                    f"leave --{flag} out, or save to a new file"
                )
        return settings

    def checked(self) -> "Settings":
        if self.game is None:
            whole_number(self.bots, "--bots", 1, MAX_PLAYERS - 1)
        else:
            whole_number(self.bots, f"--bots for {self.game.id}", 1, self.game.max_players - 1)
        return structs.replace(super().checked(), name=read_name(self.name))

    def stakes(self, limit: str | None = None) -> Stakes:
        return super().stakes(limit or self.limit or self.game_limit)

    def players(self) -> list[str]:
        """The person, and then the bots, none of which has the person's name."""
        others = [name for name in BOT_NAMES if name.casefold() != self.name.casefold()]
        return [self.name, *others[: self.bots]]

    def to_dict(self) -> dict[str, Any]:
        """For a saved session, with the whole of the game's rules, since its file may change."""
        game = self.game and to_dict(self.game, whole=True)
        return dict(to_builtins(structs.replace(self, game=game)))

    @staticmethod
    def from_dict(data: object) -> "Settings":
        """What `to_dict` gave. A fault is a `WildPokerError` or a `TypeError`."""
        saved = read_as(Settings, data, "terminal")
        game = None if saved.game is None else from_dict(saved.game, Variant)
        return structs.replace(saved, game=game).checked()
