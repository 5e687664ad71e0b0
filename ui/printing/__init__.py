"""Worksheets on paper: HTML and LaTeX from the same content."""
