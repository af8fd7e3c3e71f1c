"""Parquet, by way of polars. Only the modules in this folder import it."""
