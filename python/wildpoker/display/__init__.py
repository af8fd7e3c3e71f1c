"""Results as text, notebook HTML, data frames, JSON and charts. Nothing here knows a game."""
