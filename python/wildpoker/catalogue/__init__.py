"""The built-in games, and games as house rules in files."""
