"""The table that friends join from their phones. Its pages are in `static/`."""
