"""The scenes of the pages on learning."""
