"""Showdowns: reading the cards that people list, settling one deal or many, and saying why."""
