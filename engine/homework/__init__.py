"""Homework: what students receive, what they hand in, and its marking."""
