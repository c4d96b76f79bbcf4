"""Training and evaluation. These modules need the `train` extra."""
