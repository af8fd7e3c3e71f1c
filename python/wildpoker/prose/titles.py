"""The name under which a game is shown."""

from ..catalogue.registry import changed_options, has_borrowed_title
from ..rankings import Ranking
from ..spec.game import GameSpec, origin_of
from ..text import printable


def game_title(game: GameSpec) -> str:
    """Its title, or the name of its file if that changed the rules and gave no new title."""
    file = origin_of(game).untitled_file
    return f"House game ({file})" if file else game.title


def title_with_options(game: GameSpec) -> str:
    """Such as `Baseball (jokers=2)`, for a result that does not show the rules in another way."""
    words = house_rules_words(game)
    return f"{game_title(game)} ({words})" if words else game_title(game)


def option_words(value: object) -> str:
    """An option's value in a few words. The rules spell out a `Ranking`."""
    return "custom" if isinstance(value, Ranking) else str(value)


def option_as_typed(value: object) -> str:
    """An option's value as `--set` takes it, unless it is a `Ranking`."""
    return value if isinstance(value, str) else option_words(value).lower()


def house_rules_words(game: GameSpec) -> str:
    """The options that its title does not imply, such as `jokers=2, pot=split`."""
    changes = changed_options(game) if has_borrowed_title(game) else None
    return printable(
        ", ".join(f"{name}={option_words(value)}" for name, value in (changes or {}).items())
    )
