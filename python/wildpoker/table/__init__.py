"""A session: seats, the moving deal, chips and the ledger, from hand to hand."""

from .ledger import Account, Ledger, Payment
from .table import Table

__all__ = ["Account", "Ledger", "Payment", "Table"]
