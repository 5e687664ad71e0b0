"""Making a lecture, and giving it to others. `ui/decks/` plays it."""
