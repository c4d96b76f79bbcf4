"""Trains the model that reads the layout of a resume."""
