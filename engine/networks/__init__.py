"""The activations, losses, layers and trainer that every network shares. See docs/training.md."""
