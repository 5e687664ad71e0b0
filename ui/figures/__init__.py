"""The scenes that each topic draws from its traces, grouped as the navigation groups the pages."""
