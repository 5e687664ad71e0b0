"""Ways to enter a problem: by drawing, typing or upload."""
