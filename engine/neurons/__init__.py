"""Single neurons, biological and artificial."""
