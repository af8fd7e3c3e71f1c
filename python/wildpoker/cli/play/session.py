"""The hands of one session, and what the person at the terminal sees of them."""

import contextlib
import itertools
import random
from collections.abc import Callable
from dataclasses import replace

from ...bots import Bot
from ...catalogue.registry import limit_named, variants
from ...engine.chips.stakes import Stakes
from ...engine.view_text import drawn_lines
from ...engine.views import View
from ...errors import HistoryError, IllegalActionError, RulesError, WildPokerError, with_names
from ...game import Variant, variant
from ...play import Play
from ...prose.board_diagram import place_names_words
from ...prose.phrases import wild_summary
from ...prose.titles import title_with_options
from ...table import Table
from ...text import counted_in_digits, sentence
from ..flags import read_game
from ..games import catalogue_text
from ..terminal import show
from .advice import fouls, hint
from .narration import narration
from .prompts import HELP, Leaving, ask, choices_text, game_and_options, spelled_out
from .session_files import SessionFiles

_FOUL = (
    "That would foul: your five cards would not outrank your two, so you would have neither hand.\n"
    "Type yes to set them so anyway, or choose again."
)


class TerminalSession:
    """One person and some bots at a table."""

    def __init__(self, files: SessionFiles) -> None:
        self._files, self._settings, self._person = files, files.settings, files.settings.name
        self._game: Variant | None = files.settings.game
        self._pages: dict[str, Callable[[], str]] = {
            "help": lambda: HELP,
            "hint": lambda: "A hint is for your turn in a hand.",
            "rules": lambda: self._game.rules_text() if self._game else "No game is named yet.",
            "games": catalogue_text,
            "ledger": lambda: str(self._table.ledger()),
        }

    @property
    def _table(self) -> Table:
        return self._files.table

    def run(self, hands: int | None) -> None:
        """Plays so many more hands, or until the person leaves, and then shows the ledger."""
        files = self._files
        show(f"You are {self._person}. Type help at any prompt, or quit to leave.")
        if self._table.hands_played or self._table.play:
            show(f"The session goes on from {files.path}, after {self._hands_played()}.")
        if self._settings.history and files.history is None:
            waiting = "Give --history to add more: until then, the session keeps them."
            show(f"Its hands were added to {self._settings.history}. {waiting}")
        try:
            self._play_hands(hands)
            self._stop()
        except (OSError, HistoryError):
            files.go_back_to_saved()
            self._tell_unwritten()
            raise
        finally:
            show(f"\nLedger after {self._hands_played()}")
            show(str(self._table.ledger()))

    def _play_hands(self, hands: int | None) -> None:
        try:
            with contextlib.suppress(Leaving):
                for number in itertools.count() if hands is None else range(hands):
                    if number:
                        ask("Enter deals the next hand; quit leaves.", self._pages)
                    self._play_hand()
        except KeyboardInterrupt:
            show()
            self._files.go_back_to_saved()
            if self._files.unwritten:
                self._files.write_history()

    def _stop(self) -> None:
        if self._files.path is not None:
            with_hand = ", with the hand in progress" if self._table.play else ""
            show(f"The session is saved in {self._files.path}{with_hand}.")
        elif self._table.play is not None:
            self._table.cancel()
            show("The hand is called off, and its chips go back.")

    def _tell_unwritten(self) -> None:
        files = self._files
        if files.unwritten and files.path is not None:
            show(f"{files.path} keeps each hand that the history lacks, and adds it on resuming.")
            return
        for hand in files.unwritten:
            show(f"This hand could not be added to the history:\n\n{hand.text}")

    def _hands_played(self) -> str:
        return counted_in_digits(self._table.hands_played, "hand")

    def _seed(self, *place: int) -> int | None:
        """One for each choice of a bot, so that a session goes the same after a break."""
        if self._settings.seed is None:
            return None
        where = self._settings.seed, self._table.hands_played, *place
        return random.Random(str(where)).getrandbits(64)

    def _play_hand(self) -> None:
        table = self._table
        play = table.play or self._deal()
        game, names = play.variant, list(table.seats)
        self._game, seat, told = game, names.index(self._person), 0
        heading = title_with_options(game)
        show(f"\n=== Hand {table.hands_played + 1}: {table.dealer} deals {heading} ===")
        show(f"Wild in this game: {wild_summary(game)}")
        if places := place_names_words(game):
            show(sentence(places))
        while (actor := play.to_act) is not None:
            view = play.view(actor)
            if actor != seat or len(view.legal_actions) == 1:
                play.apply(Bot(self._seed(len(view.events))).choose(view))
                continue
            self._files.save()
            _tell(view, slice(told, None), names)
            told = len(view.events)
            show("\n" + "\n".join(drawn_lines(view._snapshot, names.__getitem__, str)))
            self._take_turn(play, view)
        # Saved before it is shown, so that no hand is played again by one who has seen its end.
        payoffs = self._files.finish(play).items()
        results = (f"{name} {chips:+,}" if chips else f"{name} 0" for name, chips in payoffs)
        try:
            self._files.write_history()
        finally:
            _tell_ending(play, play.view(seat), told, names)
            show(f"Result: {', '.join(results)}\n")

    def _deal(self) -> Play:
        table, settings = self._table, self._settings
        self._files.check_room()
        for name in [name for name, stack in table.stacks.items() if not stack]:
            table.buy(name, settings.chips)
            show(f"{name} buys {settings.chips:,} more chips.")
        if table.next_game is not None:
            show(f"The pot of {table.carried:,} is carried, so the same game is dealt again.")
            return table.start(table.next_game, stakes=self._stakes())
        if settings.game is not None:
            return table.start(settings.game, stakes=self._stakes())
        while table.dealer == self._person:
            prompt = "Your deal. Name a game, such as baseball pot=split, or press Enter for any."
            if not (answer := ask(f"{prompt} Type games for a list.", self._pages)):
                break
            try:
                name, options = game_and_options(answer)
                game, count = read_game(name, options), len(table.players)
                if game.max_players < count:
                    seats = f"{game.id} seats {game.max_players}"
                    raise RulesError(f"{seats}, and there are {count} of you")
                return table.start(game, stakes=self._stakes(limit_named(name)))
            except WildPokerError as error:
                show(str(error))
        games = [it for it in map(variant, variants(wild=True)) if it.max_players > settings.bots]
        return table.start(random.Random(self._seed()).choice(games), stakes=self._stakes())

    def _stakes(self, limit: str | None = None) -> Stakes:
        """No flag sets the rule for odd chips, so it stays the one that the table began with."""
        first = self._table._session.settings.stakes or Stakes()
        return replace(self._settings.stakes(limit), odd_chip=first.odd_chip)

    def _take_turn(self, play: Play, view: View) -> None:
        actions, pages = view.legal_actions, self._pages | {"hint": lambda: hint(view)}
        to_confirm = ""
        while True:
            answer = ask(_FOUL if to_confirm else f"Type {choices_text(actions)}", pages)
            if to_confirm and answer.lower() in ("y", "yes"):
                return play.apply(to_confirm)
            is_refused = to_confirm and answer.lower() in ("n", "no")
            text, to_confirm = "" if is_refused else spelled_out(answer, actions), ""
            try:
                if fouls(view, text):
                    to_confirm = text
                elif text:
                    return play.apply(text)
            except IllegalActionError as error:
                show(with_names(error, self._table.seats.__getitem__))


def _tell(view: View, span: slice, names: list[str]) -> None:
    for line in narration(view.variant, view.events, span, names):
        show(line)


def _tell_ending(play: Play, view: View, told: int, names: list[str]) -> None:
    kinds = [event.kind for event in view.events]
    shown = kinds.index("showdown") if "showdown" in kinds else len(kinds)
    _tell(view, slice(told, shown), names)
    if play.result is not None:
        show(f"\nShowdown of {play.result.explain(names)}\n")
    _tell(view, slice(shown, None), names)
