"""Ways to learn: with labels, with a few, with none, or from reward."""
