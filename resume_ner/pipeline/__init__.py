"""The one place where the stages are wired, for the API, the commands and the workers."""

from resume_ner.pipeline.pipeline import Pipeline

__all__ = ["Pipeline"]
