"""The parts that the figures of several groups have in common."""
