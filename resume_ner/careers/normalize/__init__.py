"""One name for one place or body."""
