"""Any game as a PettingZoo environment, for learning players. It needs the extra `rl`."""

from ..display.optional import require

require("pettingzoo", "wildpoker.rl")

from .environment import Environment, env  # noqa: E402

__all__ = ["Environment", "env"]
