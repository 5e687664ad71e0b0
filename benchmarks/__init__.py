"""Timings. They are never part of the tests."""
