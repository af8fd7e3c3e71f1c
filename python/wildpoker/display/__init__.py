"""Plain data as data frames, notebook HTML and charts. Nothing here knows a game."""
