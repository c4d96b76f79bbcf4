"""Ranking resumes for a posting."""
