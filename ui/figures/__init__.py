"""The scenes that each topic draws from its traces."""
