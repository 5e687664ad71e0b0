"""The second host: a static site, in which the same Python runs in the visitor's browser."""
