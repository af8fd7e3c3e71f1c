"""Odds: equity, draws, ranges, starts, exact frequencies and what wins. The loops are in Rust."""
