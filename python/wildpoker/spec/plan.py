"""From a game's parts to the plan that Rust runs: the JSON of its `Spec`."""

import json
from typing import Any

from ..parts._base import Outline, WildRule
from ..parts._contest import Contest
from ..rules import rules_for_rust
from .fields import GameFields

_NO_WAY: dict[str, Any] = {"own": None, "lines": [[]], "wilds": []}


def plan_json(
    game: GameFields,
    deck: bytes,
    outline: Outline,
    wilds: tuple[WildRule, ...],
    contests: tuple[Contest, ...],
) -> str:
    """The plan of a game. `wilds` are those of its wild rules that hold in some contest."""

    def wild(rule: WildRule) -> dict[str, Any]:
        reads = rule._reads(outline)._asdict()
        return {"source": rule._to_plan(outline), "reads": reads, "own_only": rule.own_only}

    def way(index: int, contest: Contest) -> dict[str, Any]:
        given, here = game.ways[index], contest._replace(ways=(index,))
        numbers = [number for number, rule in enumerate(wilds) if rule._holds_in(here)]
        return {"own": given.own, "lines": outline.lines(given), "wilds": numbers}

    def share(contest: Contest) -> dict[str, Any]:
        rules = rules_for_rust(contest.rules)
        ways = [way(index, contest) for index in contest.ways] or [_NO_WAY]
        sevens = game.natural_sevens and not contest.is_low and not contest.is_for_a_card
        return {"rules": rules, "hand": contest.hand, "ways": ways, "natural_sevens": sevens}

    steps = [(step, outline.before(index)) for index, step in enumerate(outline.steps)]
    contest_rules = [(rule, outline) for rule in game.contests]
    spec = {
        "id": game.id,
        "deck": list(deck),
        "steps": [step._to_plan(before) for step, before in steps],
        "triggers": [trigger._to_plan(outline) for trigger in game.triggers],
        "reads": [part._reads(seen)._asdict() for part, seen in (*steps, *contest_rules)],
        "wilds": list(map(wild, wilds)),
        "contests": list(map(share, contests)),
        "is_split": game.pot == "split",
    }
    return json.dumps(spec)
