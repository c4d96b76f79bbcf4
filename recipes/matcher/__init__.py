"""How the shipped matcher is built."""
