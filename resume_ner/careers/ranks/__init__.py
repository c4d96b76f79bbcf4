"""The administrative rank and the sector of each post."""
