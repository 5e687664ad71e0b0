"""The scenes of the pages on graphs and series."""
