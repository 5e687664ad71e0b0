"""The scenes of the pages on images."""
