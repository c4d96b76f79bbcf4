"""Labelled resumes made from templates. notation.py says how the templates are written."""
