"""The text under each view, as Markdown with $TeX$: one module for each page."""
