"""Hand histories in PHH: writing a hand's, and playing one again."""
