"""Odds: equity, outs, discards, starting hands, winning hands and frequencies.

Each of those has a module. An `OddsInput` becomes a query for Rust, which counts or samples the
deals in the chunks that a `Runner` hands out.
"""
