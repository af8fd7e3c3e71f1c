"""What the dealer does and asks at each step of a game."""
