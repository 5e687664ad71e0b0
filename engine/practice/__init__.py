"""Questions, marking and diagnosis, for every kind that can be worked by hand."""
