"""The scenes of the pages on neurons."""
