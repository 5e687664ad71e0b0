"""Homework: the pages on which it is set, done and marked, and its files for course platforms."""
