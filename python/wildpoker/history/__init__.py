"""Stored hands: PHH histories and saved JSON, written and played again."""
