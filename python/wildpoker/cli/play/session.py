"""The hands of one session, and what the person at the terminal sees of them."""

import contextlib
import itertools
from collections.abc import Callable, Sequence

from ...catalogue.registry import limit_named
from ...engine.view_text import drawn_lines
from ...engine.views import View
from ...errors import HistoryError, IllegalActionError, WildPokerError
from ...game import Variant
from ...host.choices import FOUL, fouls, is_ordering
from ...host.host import set_listed
from ...host.narration import narration
from ...play import Play
from ...prose.board_diagram import place_names_words
from ...prose.phrases import wild_summary
from ...prose.titles import title_with_options
from ...table import Table
from ...text import counted_in_digits, sentence
from ..flags import read_game
from ..games import catalogue_text
from ..terminal import show
from .advice import hint
from .prompts import HELP, Leaving, ask, choices_text, game_and_options, spelled_out
from .session_files import SessionFiles

_FOUL = f"{FOUL}\nType yes to set them so anyway, or choose again."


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
        return self._files.host.table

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

    def _play_hand(self) -> None:
        host = self._files.host
        if host.hand is None:
            self._deal()
        hand, told = host.hand_at(host.position), 0
        game, names = hand.play.variant, hand.names
        self._game = game
        show(f"\n=== Hand {hand.number}: {hand.dealer} deals {title_with_options(game)} ===")
        show(f"Wild in this game: {wild_summary(game)}")
        if places := place_names_words(game):
            show(sentence(places))
        while (actor := host.to_act) is not None:
            if choose := host.automatic_move():
                host.act(actor, choose(), host.position)
                continue
            view = hand.view(actor)
            # No bot learns from how soon a person answers.
            if len(view.legal_actions) == 1 and not is_ordering(view):
                host.act(actor, view.legal_actions[0], host.position)
                continue
            self._files.save()
            _tell(view, slice(told, None), names)
            told = len(view.events)
            show("\n" + "\n".join(drawn_lines(view._snapshot, names.__getitem__, str)))
            self._take_turn(view)
        # Saved before it is shown, so that no hand is played again by one who has seen its end.
        self._files.finish(hand)
        payoffs = zip(names, hand.play.payoffs or (), strict=True)
        results = (f"{name} {chips:+,}" if chips else f"{name} 0" for name, chips in payoffs)
        try:
            self._files.write_history()
        finally:
            _tell_ending(hand.play, hand.view(self._person), told, names)
            show(f"Result: {', '.join(results)}\n")

    def _deal(self) -> None:
        host, table, settings = self._files.host, self._table, self._settings
        self._files.check_room()
        set_listed(host.roster.buying, self._person, not table.stacks[self._person])
        for name in host.change_seats():
            show(f"{name} buys {settings.chips:,} more chips.")
        if table.next_game is not None:
            show(f"The pot of {table.carried:,} is carried, so the same game is dealt again.")
        if game := table.next_game or settings.game:
            return host.deal(game)
        while table.dealer == self._person:
            prompt = "Your deal. Name a game, such as baseball pot=split, or press Enter for any."
            if not (answer := ask(f"{prompt} Type games for a list.", self._pages)):
                break
            try:
                name, options = game_and_options(answer)
                host.check_game(game := read_game(name, options))
                return host.deal(game, limit_named(name))
            except WildPokerError as error:
                show(str(error))
        return host.deal(host.pick_game())

    def _take_turn(self, view: View) -> None:
        actions, pages = view.legal_actions, self._pages | {"hint": lambda: hint(view)}
        host, to_confirm = self._files.host, ""
        while True:
            answer = ask(_FOUL if to_confirm else f"Type {choices_text(actions)}", pages)
            if to_confirm and answer.lower() in ("y", "yes"):
                return host.act(self._person, to_confirm, host.position)
            is_refused = to_confirm and answer.lower() in ("n", "no")
            text, to_confirm = "" if is_refused else spelled_out(answer, actions), ""
            try:
                if fouls(view, text):
                    to_confirm = text
                elif text:
                    return host.act(self._person, text, host.position)
            except IllegalActionError as error:
                show(str(error))


def _tell(view: View, span: slice, names: Sequence[str]) -> None:
    for line in narration(view.variant, view.events, span, names):
        show(line)


def _tell_ending(play: Play, view: View, told: int, names: Sequence[str]) -> None:
    kinds = [event.kind for event in view.events]
    shown = kinds.index("showdown") if "showdown" in kinds else len(kinds)
    _tell(view, slice(told, shown), names)
    if play.result is not None:
        show(f"\nShowdown of {play.result.explain(names)}\n")
    _tell(view, slice(shown, None), names)
