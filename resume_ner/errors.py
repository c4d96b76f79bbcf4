"""Errors that a user can put right. Each message names the cause, and the fix if there is one."""


class ResumeNerError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(ResumeNerError):
    """A file or a text cannot be used as it is."""


class OutputError(ResumeNerError):
    """A result cannot be written where it was asked for."""


class ModelError(ResumeNerError):
    """A model folder is missing, damaged or of a kind that does not fit."""


class TrainingError(ResumeNerError):
    """Training cannot start or go on."""


def raise_error(error: ResumeNerError) -> None:
    """The `on_error` of a caller that stops at the first."""
    raise error
