"""Decks of slides: the built-in lessons, and lecturers' own."""
