"""How seats are taken to choose their cards: draws, gifts, drops and the rest."""
