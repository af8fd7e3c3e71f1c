"""The chips of a hand: the stakes, the bank and the pots."""
