"""Practice, checking a hand calculation, and worksheets."""
