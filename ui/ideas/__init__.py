"""Questions on ideas: their text format, fresh numbers, pictures and marking."""
