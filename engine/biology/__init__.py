"""The biological neuron: its membrane, its spike and its axon."""
