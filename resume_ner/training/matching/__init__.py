"""Training and comparing matchers."""
