"""Video poker: what a pay table returns, what to hold, and what a simpler play costs.

>>> from wildpoker.video import pay_table
>>> table = pay_table("deuces-wild")
>>> table.analyze().expected_return
Fraction(32187682693, 31944279675)
"""

from .analysis import Analysis
from .holds import Hold, Holds
from .lines import Line
from .strategy import Mistake
from .table import PayTable, pay_table, pay_tables

__all__ = ["Analysis", "Hold", "Holds", "Line", "Mistake", "PayTable", "pay_table", "pay_tables"]
