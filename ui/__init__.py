"""Everything on the screen that pages share."""
