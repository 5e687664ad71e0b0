"""The scenes of the pages on memory and sequences."""
