"""The hands of one sitting, and what the person at the terminal sees of them."""

import contextlib
import random
from collections.abc import Callable

from ...catalogue.registry import variants
from ...engine.chips.stakes import Stakes
from ...engine.events import Event
from ...errors import IllegalActionError, RulesError, WildPokerError, with_names
from ...game import Variant, find_variant, variant
from ...play import Play, engine_of
from ...prose.phrases import wild_summary
from ...table import Table
from ..games import catalogue_text
from ..terminal import show
from .bot import Bot
from .prompts import HELP, Leaving, ask, choices_text, spelled_out

PERSON = "Player"
BOT_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo")

# The drawing of the table and the account of the showdown already have the cards. And where a
# choice depends on hidden cards all are asked, so most passes are no news.
_UNTOLD = ("down", "up", "table", "ante", "showdown", "pass")


class Sitting:
    """One person and some bots at a table. Without a `game`, the dealer chooses."""

    def __init__(
        self, game: Variant | None, bots: int, chips: int, stakes: Stakes, seed: int | None
    ) -> None:
        self._fixed_game = self._game = game
        self._chips = chips
        self._random = random.Random(seed)
        self._bot = Bot(self._random.getrandbits(64))
        self._table = Table(stakes, seed=seed)
        for name in (PERSON, *BOT_NAMES[:bots]):
            self._table.join(name, chips)
        self._pages: dict[str, Callable[[], str]] = {
            "help": lambda: HELP,
            "rules": lambda: self._game.rules_text() if self._game else "No game is named yet.",
            "games": catalogue_text,
            "ledger": lambda: str(self._table.ledger()),
        }

    def run(self, hands: int | None) -> None:
        """Plays so many hands, or until the person leaves, and then shows the ledger."""
        table = self._table
        table.draw_seats()
        show(f"You are {PERSON}. Type help at any prompt, or quit to leave.")
        try:
            with contextlib.suppress(Leaving):
                self._play_hand()
                while table.hands_played != hands:
                    ask("Enter deals the next hand; quit leaves.", self._pages)
                    self._play_hand()
        except KeyboardInterrupt:
            show()
        if table.play is not None:
            table.cancel()
            show("The hand is called off, and its chips go back.")
        show(f"\nLedger after {table.hands_played} hand{'s' * (table.hands_played != 1)}")
        show(str(table.ledger()))

    def _play_hand(self) -> None:
        table = self._table
        for name in [name for name, stack in table.stacks.items() if not stack]:
            table.buy(name, self._chips)
            show(f"{name} buys {self._chips:,} more chips.")
        game = self._game = self._fixed_game or self._dealers_choice()
        play = table.start(game)
        names = list(table.seats)
        seat = names.index(PERSON)
        show(f"\n=== Hand {table.hands_played + 1}: {table.dealer} deals {game._heading} ===")
        show(f"Wild in this game: {wild_summary(game)}")
        log, told = engine_of(play).state.log, 0
        while (actor := play.to_act) is not None:
            view = play.view(actor)
            if actor != seat or len(view.legal_actions) == 1:
                play.apply(self._bot.choose(view))
                continue
            events = log.seen_by(seat)
            _tell(events[told:], names)
            told = len(events)
            show("\n" + "\n".join(view._draw(names.__getitem__)))
            self._take_turn(play)
        _tell_ending(play, log.seen_by(seat)[told:], names)
        payoffs = table.finish(play)
        show("Result: " + ", ".join(f"{name} {payoffs[name]:+,}" for name in names) + "\n")

    def _take_turn(self, play: Play) -> None:
        actions = play.legal_actions()
        while True:
            text = spelled_out(ask(f"Type {choices_text(actions)}", self._pages), actions)
            try:
                if text:
                    return play.apply(text)
            except IllegalActionError as error:
                show(with_names(error, self._table.seats.__getitem__))

    def _dealers_choice(self) -> Variant:
        players = len(self._table.players)
        while self._table.dealer == PERSON:
            prompt = "Your deal. Name a game, or press Enter for any; games lists them."
            if not (name := ask(prompt, self._pages)):
                break
            try:
                return _seating(find_variant(name), players)
            except WildPokerError as error:
                show(str(error))
        games = map(variant, variants(wild=True))
        return self._random.choice([game for game in games if game.max_players >= players])


def _seating(game: Variant, players: int) -> Variant:
    if game.max_players < players:
        raise RulesError(f"{game.id} seats {game.max_players}, and there are {players} of you")
    return game


def _tell(log: list[Event], names: list[str]) -> None:
    for event in log:
        if event.kind not in _UNTOLD:
            show(event.text(names.__getitem__))


def _tell_ending(play: Play, log: list[Event], names: list[str]) -> None:
    shown = next((at for at, event in enumerate(log) if event.kind == "showdown"), len(log))
    _tell(log[:shown], names)
    if play.result is not None:
        show(f"\nShowdown of {play.result.explain(names)}\n")
    _tell(log[shown:], names)
