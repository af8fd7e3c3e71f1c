"""Playing one hand of any game, from the ante to the payout."""
