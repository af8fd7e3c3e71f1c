"""Odds: equity, exact frequencies, the best discard and what wins. The loops are in Rust."""
