"""Graph mining."""
