"""Shorter descriptions of a time series."""
