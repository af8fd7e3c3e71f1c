"""The dealer's log of a hand, from which histories and each seat's view of the past are made."""

from msgspec import Struct
from msgspec.structs import replace

from ..cards import UNKNOWN
from .actions import anonymous

UNKNOWN_HALF = "?"


# A Struct is made in a fifth of the time of a NamedTuple, and a hand makes dozens.
class Entry(Struct, frozen=True, gc=False):
    """One thing that happened. A decision has the `kind` of its action.

    `public` is `cards` as the other seats saw them, or `None` if all saw them. The `seat` and the
    `payee` see the `cards`, unless they are `dealer_only`. A `secret` choice is shown later by
    another entry. The other seats do not see a secret throw at all.
    """

    kind: str
    seat: int | None = None
    amount: int = 0
    cards: bytes = b""
    public: bytes | None = None
    secret: bool = False
    half: str = ""
    payee: int | None = None
    dealer_only: bool = False
    round: int | None = None

    @property
    def known_half(self) -> str | None:
        return None if self.half in ("", UNKNOWN_HALF) else self.half


def face_down(count: int) -> bytes:
    return bytes((UNKNOWN,)) * count


class Log(list[Entry]):
    """The dealer's entries, in order."""

    __slots__ = ("_choices", "_disclosed", "_has_jokers", "_private", "_public", "_unnoticed")

    def __init__(self, players: int, has_jokers: bool) -> None:
        self._has_jokers = has_jokers
        self._choices: dict[tuple[str, int], int] = {}
        # Entries that were revealed later, each with the seat that saw it, or `None` for all.
        self._disclosed: dict[int, tuple[Entry, int | None]] = {}
        # Filled in lazily: the entries as all saw them, and by index those that one seat saw fully.
        self._public: list[Entry] = []
        self._private: list[dict[int, Entry]] = [{} for _ in range(players)]
        self._unnoticed: list[int] = []

    def append_hidden_choice(self, choice: str, seat: int, entry: Entry) -> None:
        """Logs a choice that `disclose` may make public later, by the same name."""
        self._choices[choice, seat] = len(self)
        self.append(entry)

    def disclose(
        self, choice: str, seat: int, known: int | None = None, to: int | None = None
    ) -> None:
        """Notes that the seat's last such choice, or its first `known` cards, is now public.

        If it is disclosed `to` one seat, the others learn nothing.
        """
        index = self._choices[choice, seat]
        entry = self[index]
        cards = entry.cards[:known].ljust(len(entry.public or b""), face_down(1))
        self._disclosed[index] = replace(entry, cards=cards, public=None), to

    def disclose_card(self, index: int, card: int) -> None:
        """Makes public the one card of a `dealer_only` entry, which proved to be `card`."""
        self[index] = entry = replace(self[index], cards=bytes((card,)))
        self._disclosed[index] = replace(entry, public=None), None

    def seen_by(self, viewer: int | None, hindsight: bool = False) -> list[Entry]:
        """The entries as a seat or a spectator saw them.

        With `hindsight`, what was hidden is filled in as far as it has been shown since.
        """
        if len(self._public) < len(self):
            self._mask_new_entries()
        seen = self._public.copy()
        if hindsight:
            for index, (entry, to) in self._disclosed.items():
                if to in (None, viewer):
                    seen[index] = entry
        private = {} if viewer is None else self._private[viewer]
        for index in private:
            seen[index] = private[index]
        for index in self._unnoticed:
            if index not in private:
                del seen[index]
        return seen

    def _mask_new_entries(self) -> None:
        public = self._public
        for index in range(len(public), len(self)):
            entry = self[index]
            if self._has_jokers and entry.cards:
                others_saw = entry.public and anonymous(entry.public)
                entry = replace(entry, cards=anonymous(entry.cards), public=others_saw)
            if entry.public is not None or entry.secret:
                if entry.seat is not None and not entry.dealer_only:
                    self._private[entry.seat][index] = entry
                if entry.payee is not None:
                    self._private[entry.payee][index] = entry
                if entry.kind == "throw":
                    self._unnoticed.insert(0, index)  # Last first, so that each can be deleted.
                entry = replace(entry, cards=entry.public or b"", half=entry.half and UNKNOWN_HALF)
            public.append(entry)
