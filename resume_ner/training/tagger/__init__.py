"""Training and scoring taggers."""
